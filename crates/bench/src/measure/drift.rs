//! The state of the machine during a solver's turns, which `compare` takes out of its times.
//!
//! A machine slows a solver in two ways. Other processes take its core away, which Linux reports
//! as time spent waiting. And the core itself slows, through its clock or a neighbour on the same
//! hardware, which shows in a fixed piece of reference work that follows each turn.

use std::hint::black_box;
use std::time::Duration;

use crate::Bench;
use crate::clock::nanos;
use crate::saved::Sample;

/// The placements in one unit of reference work: so few that most units run uninterrupted.
const PLACEMENTS: u32 = 200;
const FEWEST_UNITS: usize = 5;
const LONGEST_REFERENCE: Duration = Duration::from_millis(15);

/// What was seen around one solver's turns in one round.
#[derive(Clone, Default)]
pub(super) struct DriftMeter {
    units_ns: Vec<u64>,
    /// The time that the turns took, and the part of it that this thread waited for a core.
    waits: Option<(u64, u64)>,
}

impl DriftMeter {
    /// Runs a turn, and then the reference work.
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
        let ((before, result, after), took) = clock.time(|| (waited_ns(), turn(), waited_ns()));
        let waited = before.zip(after).filter(|_| on_this_thread);
        if let Some((before, after)) = waited {
            let (all, waiting) = self.waits.get_or_insert_default();
            *all += nanos(took);
            *waiting += after.saturating_sub(before);
        }
        // Where the waiting is unknown, the work must last long enough to be interrupted too.
        let length = took / if waited.is_some() { 20 } else { 3 };
        let end = clock.now() + length.min(LONGEST_REFERENCE);
        let fewest = self.units_ns.len() + FEWEST_UNITS;
        while self.units_ns.len() < fewest || clock.now() < end {
            let unit = || LatinSquare::new().fill(black_box(&mut { PLACEMENTS }));
            self.units_ns.push(nanos(clock.time(unit).1));
        }
        result
    }

    /// Adds what it saw to a sample that has its time.
    pub fn add_to(mut self, sample: &mut Sample) {
        let (count, total) = (self.units_ns.len(), self.units_ns.iter().sum::<u64>());
        self.units_ns.sort_unstable();
        sample.reference_ns = self.units_ns.get(count / 2).copied();
        sample.reference_mean_ns = total.checked_div(count as u64);
        // A turn is a little longer than its timed calls, so they get their share of the waiting.
        sample.waited_ns = self.waits.map(|(all, waiting)| {
            (sample.ns as f64 * (waiting as f64 / all.max(1) as f64).min(1.0)) as u64
        });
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
