//! The state of the machine during a solver's turns, which `compare` takes out of its times.
//!
//! A machine slows a solver in two ways. Other processes take its core away, which Linux reports
//! as time spent waiting. And the core itself slows, through its clock or a neighbour on the same
//! hardware, which shows in a fixed piece of reference work on either side of each turn.

use std::hint::black_box;
use std::time::Duration;

use crate::Bench;
use crate::clock::{Clock, nanos};
use crate::saved::Sample;

/// The placements in one unit of reference work: so few that most units run uninterrupted.
const PLACEMENTS: u32 = 80;
const FEWEST_UNITS: usize = 5;
const LONGEST_REFERENCE: Duration = Duration::from_millis(15);

/// What was seen around one solver's turns in one round.
#[derive(Clone, Default)]
pub(super) struct DriftMeter {
    /// The time of every unit, and the median of each stretch of them, which no interruption moves.
    units_ns: Vec<u64>,
    medians_ns: Vec<u64>,
    /// The time that the turns took, and the part of it that this thread waited for a core.
    waits: Option<(u64, u64)>,
}

impl DriftMeter {
    /// Runs a turn between two stretches of reference work.
    pub fn observe<T>(
        &mut self,
        bench: &Bench,
        on_this_thread: bool,
        turn: impl FnOnce() -> T,
    ) -> T {
        if !bench.measures_drift {
            return turn();
        }
        let clock = &bench.clock;
        self.work(clock, Duration::ZERO);
        let ((before, result, after), took) = clock.time(|| (waited_ns(), turn(), waited_ns()));
        let waited = before.zip(after).filter(|_| on_this_thread);
        let waited = waited.map(|(before, after)| after.saturating_sub(before));
        if let Some(waited) = waited {
            let (all, waiting) = self.waits.get_or_insert_default();
            *all += nanos(took);
            *waiting += waited;
        }
        // Where the waiting is unknown, the work must last long enough to be interrupted too.
        let length = match waited {
            Some(waited) => took.saturating_sub(Duration::from_nanos(waited)) / 25,
            None => took / 3,
        };
        self.work(clock, length.min(LONGEST_REFERENCE));
        result
    }

    fn work(&mut self, clock: &Clock, length: Duration) {
        let unit = || LatinSquare::new().fill(black_box(&mut { PLACEMENTS }));
        // The first finds the caches and the branch predictor cold.
        unit();
        let (end, first) = (clock.now() + length, self.units_ns.len());
        while self.units_ns.len() < first + FEWEST_UNITS || clock.now() < end {
            self.units_ns.push(nanos(clock.time(unit).1));
        }
        let stretch = &mut self.units_ns[first..];
        stretch.sort_unstable();
        self.medians_ns.push(stretch[stretch.len() / 2]);
    }

    /// Adds what it saw to a sample that has its time.
    pub fn add_to(self, sample: &mut Sample) {
        let mean = |times: &[u64]| times.iter().sum::<u64>().checked_div(times.len() as u64);
        sample.reference_mean_ns = mean(&self.units_ns);
        sample.reference_ns = mean(&self.medians_ns);
        sample.waited_ns = self
            .waits
            .map(|(all, waiting)| waited_within(sample.ns, all, waiting));
    }
}

/// The waiting within the `timed` calls of turns that took `all`, with `waiting` somewhere in them.
fn waited_within(timed: u64, all: u64, waiting: u64) -> u64 {
    let running = all.saturating_sub(waiting);
    // The calls are most of a turn's work, so if little of them would be left, some of the waiting
    // fell between them.
    match timed.saturating_sub(waiting) >= running / 4 * 3 {
        true => waiting.min(timed),
        false => timed.saturating_sub(running),
    }
}

/// How long this thread has been ready to run, but without a core.
fn waited_ns() -> Option<u64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    let figures: Vec<u64> = figures.split_whitespace().flat_map(str::parse).collect();
    // A kernel that does not keep count gives zeros, even for the times that the thread has run.
    matches!(figures[..], [_, _, runs] if runs > 0).then(|| figures[1])
}

/// The reference work: a search like a solver's, so that it slows when solvers do.
///
/// Saved runs hold its times, so it must never change, and it shares no code with a solver.
struct LatinSquare {
    filled: [u8; 81],
    /// The digits that each row and column holds, a bit for each.
    rows: [u16; 9],
    columns: [u16; 9],
}

impl LatinSquare {
    fn new() -> LatinSquare {
        LatinSquare {
            filled: [0; 81],
            rows: [0; 9],
            columns: [0; 9],
        }
    }

    /// Tries each digit in the cell that has the fewest, until the placements are used up.
    #[inline(never)]
    fn fill(&mut self, placements: &mut u32) {
        let (mut fewest, mut cell, mut untried) = (10, 0, 0);
        for other in 0..81 {
            let free = !(self.rows[other / 9] | self.columns[other % 9]) & 0x1ff;
            let count = free.count_ones() + 16 * u32::from(self.filled[other]);
            if count < fewest {
                (fewest, cell, untried) = (count, other, free);
            }
        }
        while untried != 0 && *placements > 0 {
            *placements -= 1;
            let digit = untried & untried.wrapping_neg();
            untried ^= digit;
            self.toggle(cell, digit);
            self.fill(placements);
            self.toggle(cell, digit);
        }
    }

    fn toggle(&mut self, cell: usize, digit: u16) {
        self.filled[cell] ^= 1;
        self.rows[cell / 9] ^= digit;
        self.columns[cell % 9] ^= digit;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_waiting_within_the_timed_calls_counts() {
        // The calls need 100, and the rest of the turn 5.
        assert_eq!(waited_within(100, 105, 0), 0);
        assert_eq!(waited_within(1000, 1005, 900), 900);
        assert_eq!(waited_within(100, 1005, 900), 0);
        assert_eq!(waited_within(500, 1005, 900), 395);
    }
}
