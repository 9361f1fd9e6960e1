//! Showing that a long run is at work.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::exit::tell;

/// A shorter run, or a shorter pause between puzzles, needs no report.
const PATIENCE: Duration = Duration::from_secs(1);
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// A line that is redrawn on a terminal. Elsewhere it is logged, when the puzzles stop coming.
pub struct ProgressReport {
    bar: ProgressBar,
    /// Puzzles then scroll past, and the line must make way for each.
    shares_screen: bool,
    drawn: bool,
    done: u64,
    total: u64,
    /// The count of puzzles at the last look, and when the next report is due.
    seen: u64,
    due: Instant,
}

impl ProgressReport {
    pub fn new(indices: Range<u64>) -> ProgressReport {
        let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        ProgressReport {
            bar: ProgressBar::no_length().with_style(style),
            shares_screen: io::stdout().is_terminal(),
            drawn: false,
            done: 0,
            total: indices.end - indices.start,
            seen: 0,
            due: Instant::now() + PATIENCE,
        }
    }

    /// Call it before the puzzle is written.
    pub fn count_puzzle(&mut self) {
        self.done += 1;
        if self.shares_screen {
            self.erase();
        }
    }

    pub fn show(&mut self, effort_spent: Option<f64>) {
        let now = Instant::now();
        let only_in_pauses = self.shares_screen || self.bar.is_hidden();
        if only_in_pauses && self.seen != self.done {
            (self.seen, self.due) = (self.done, self.due.max(now + PATIENCE));
        }
        if now < self.due {
            return;
        }
        if self.bar.is_hidden() {
            tell(self.line(effort_spent));
            self.due = now + LOG_INTERVAL;
        } else {
            self.bar.reset();
            self.bar.set_message(self.line(effort_spent));
            self.drawn = true;
        }
    }

    pub fn tell(&mut self, message: String) {
        self.erase();
        tell(message);
    }

    fn line(&self, effort_spent: Option<f64>) -> String {
        let [done, total] = [self.done, self.total].map(HumanCount);
        let percent = effort_spent.map(|share| (100.0 * share) as u32);
        let effort = percent.map(|percent| format!("; the next has had {percent}% of its effort"));
        format!("made {done} of {total}{}", effort.unwrap_or_default())
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.drawn) {
            self.bar.finish_and_clear();
        }
    }
}

impl Drop for ProgressReport {
    fn drop(&mut self) {
        self.erase();
    }
}
