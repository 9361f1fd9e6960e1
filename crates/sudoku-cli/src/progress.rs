//! Showing that a long run is at work.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::exit::tell;
use crate::status_line;

/// How often the progress is redrawn while no puzzle comes.
pub const TICK: Duration = Duration::from_millis(100);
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
    /// The count of puzzles at the last look, and when the next report is due.
    seen: u64,
    due: Instant,
}

impl ProgressReport {
    pub fn new() -> ProgressReport {
        let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        ProgressReport {
            bar: status_line::bar(style),
            shares_screen: io::stdout().is_terminal(),
            drawn: false,
            done: 0,
            seen: 0,
            due: Instant::now() + PATIENCE,
        }
    }

    /// The puzzles so far.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// Call it before the puzzle is written.
    pub fn count_puzzle(&mut self) {
        self.done += 1;
        if self.shares_screen {
            self.erase();
        }
    }

    /// `line` words it, from the count of puzzles.
    pub fn show(&mut self, line: impl FnOnce(u64) -> String) {
        let now = Instant::now();
        let only_in_pauses = self.shares_screen || self.bar.is_hidden();
        if only_in_pauses && self.seen != self.done {
            (self.seen, self.due) = (self.done, self.due.max(now + PATIENCE));
        }
        if now < self.due {
            return;
        }
        if self.bar.is_hidden() {
            tell(line(self.done));
            self.due = now + LOG_INTERVAL;
        } else {
            self.bar.reset();
            self.bar.set_message(line(self.done));
            self.drawn = true;
        }
    }

    pub fn tell(&mut self, message: String) {
        self.erase();
        tell(message);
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
