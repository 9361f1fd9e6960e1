//! The state of the machine during a solver's turns, which `compare` takes out of its times.
//!
//! A core slows through its clock, or a neighbour on the same hardware, and no CPU clock leaves
//! that out. It shows in a fixed piece of reference work on either side of each turn.

use std::hint::black_box;
use std::time::Duration;

use super::RunStage;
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
    /// Whether the times of the turns are free of waits for a core.
    skips_waits: bool,
}

impl DriftMeter {
    /// Runs a turn between two stretches of reference work.
    pub fn observe<T>(&mut self, stage: &RunStage<'_>, turn: impl FnOnce() -> T) -> T {
        if !stage.session.bench.measures_drift {
            return turn();
        }
        let clock = &stage.clock;
        self.skips_waits = clock.skips_waits && cfg!(target_os = "linux");
        self.work(clock, Duration::ZERO);
        let (result, took) = clock.time_solver(turn);
        // Where waits are in the times, the work must last long enough to be interrupted too.
        let length = took / if self.skips_waits { 25 } else { 3 };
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
        sample.waited_ns = self.skips_waits.then_some(0);
    }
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
