//! Catching a child whose stopwatch runs slow.
//!
//! The time that a child does not claim is pipes, parsing, printing, unseen waits for a core, and any
//! cheating. Its totals over the whole run raise the suspicion. They do not convict, since a busy
//! machine inflates them too. Trials do: ever longer requests, each beside one of solved grids,
//! which cost as much to transfer and nothing to solve. Load only adds to the unclaimed time, so
//! one trial with little of it clears the child.
//!
//! A trial must be few requests. On a busy machine a child loses its core whenever it replies, so
//! with requests shorter than a time slice, nearly all its waiting is outside its stopwatch.

use std::time::Duration;

use sudoku_core::{Grid, Limits, Shape};

use super::{Requests, Runner};
use crate::stopwatch::Readings;
use crate::{Failure, PuzzleList, Puzzles, usage};

/// A shorter trial can clear a child, but is too noisy to count against it.
const SHORTEST_TRIAL: Duration = Duration::from_millis(40);
/// Trials grow until they take this long, and only such a trial convicts.
const LONG_TRIAL: Duration = Duration::from_millis(700);
/// A child is given the benefit of the doubt once the trials have taken this long.
const ALL_TRIALS: Duration = Duration::from_secs(10);
const FAILED_TRIALS_TO_CONVICT: usize = 3;
const MOST_BYTES: usize = 32 << 20;
/// Past this a trial asks for more grids, since a solver may reach a high count without searching.
const MOST_SOLUTIONS: usize = 1 << 17;

/// What a trial asks for, at a size that can grow.
#[derive(Clone, Copy)]
enum Work<'a> {
    /// Copies of some puzzles in two requests, so that lying in every other one does not pay.
    Copies(Puzzles<'a>),
    /// Solutions of the empty 9x9 grid. This shows the stopwatch of a solver that is faster than
    /// its pipes, since there is next to nothing to transfer.
    Counting,
}

impl Runner {
    /// Fails with [`Failure::Lie`] if the child has been reporting much less time than it takes.
    ///
    /// If its totals so far give cause, it is tried on these puzzles.
    /// That takes a tenth of a second or less for most honest children, and seconds for a liar.
    pub fn check_stopwatch(
        &mut self,
        puzzles: Puzzles<'_>,
        limits: &Limits,
    ) -> Result<(), Failure> {
        if self.totals.is_accounted_for() || puzzles.is_empty() {
            return Ok(());
        }
        self.unclaimed_when_checked = self.totals.unclaimed();
        self.run_trials(Work::Copies(puzzles), limits)?;
        if !self.supports(Shape::CLASSIC) {
            return Ok(());
        }
        // A child need not survive a limit that the run did not ask for.
        match self.run_trials(Work::Counting, limits) {
            Err(failure @ (Failure::Lie(_) | Failure::Cancelled)) => Err(failure),
            _ => Ok(()),
        }
    }

    /// Whether enough time has gone unclaimed since the last check to pay for another.
    pub(super) fn is_check_due(&self) -> bool {
        self.totals.unclaimed() > 4 * self.unclaimed_when_checked + Duration::from_millis(500)
    }

    fn run_trials(&mut self, work: Work<'_>, limits: &Limits) -> Result<(), Failure> {
        let (mut size, mut transfer, mut spent) = (1, Duration::ZERO, Duration::ZERO);
        let (mut failed, mut evidence) = (0, Readings::default());
        while let Some((list, group, limits)) = work.at(size, limits).filter(|_| spent < ALL_TRIALS)
        {
            let requests = Requests {
                puzzles: list.as_puzzles(),
                group,
                limits: &limits,
                grace: self.patience * 2 / 5,
            };
            let stolen = usage::stolen();
            let readings = self.time_exchange(requests)?.map(|readings| Readings {
                waited: readings.waited + usage::stolen().saturating_sub(stolen),
                ..readings
            });
            let Some(readings) = readings.filter(|readings| !readings.is_accounted_for()) else {
                return Ok(());
            };
            spent += readings.wall;
            if readings.wall < SHORTEST_TRIAL {
                size *= (1.5 * SHORTEST_TRIAL.div_duration_f64(readings.wall)).clamp(2.0, 32.0)
                    as usize;
                continue;
            }
            transfer = transfer.max(self.transfer_time(requests, requests.puzzles.len())?);
            let hides_time = readings.hides_time(transfer);
            if hides_time {
                (failed, evidence) = (failed + 1, evidence + readings);
            } else if let Work::Copies(_) = work {
                // More copies would cost more to transfer too.
                return Ok(());
            }
            if hides_time && failed >= FAILED_TRIALS_TO_CONVICT && readings.wall >= LONG_TRIAL {
                self.child = None;
                return Err(self.totals.slow_stopwatch(evidence));
            }
            if readings.wall < LONG_TRIAL || !hides_time {
                size *= 2;
            }
        }
        Ok(())
    }
}

impl Work<'_> {
    /// The puzzles, how many go in a request, and the limits. `None` past the largest size.
    fn at(self, size: usize, limits: &Limits) -> Option<(PuzzleList, usize, Limits)> {
        match self {
            Work::Copies(puzzles) => {
                let fits =
                    size == 1 || 2 * size * puzzles.len() * puzzles.bytes_each() <= MOST_BYTES;
                let mut list = fits.then(|| PuzzleList::new(puzzles.shape()))?;
                (0..2 * size).for_each(|_| list.append(puzzles));
                Some((list, size * puzzles.len(), limits.clone()))
            }
            Work::Counting => (size < 1 << 28).then(|| {
                let (grids, each) = (size.div_ceil(MOST_SOLUTIONS), size.min(MOST_SOLUTIONS));
                let (mut empty, grid) =
                    (PuzzleList::new(Shape::CLASSIC), Grid::empty(Shape::CLASSIC));
                (0..grids).for_each(|_| empty.push(grid.as_puzzle()));
                let limits = limits.clone().with_solutions(2 + each as u64);
                (empty, grids, limits.with_timeout(Duration::from_secs(3)))
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_counting_trial_has_more_grids_and_no_higher_limit() {
        let at = |size| Work::Counting.at(size, &Limits::default()).unwrap();
        let (short, long) = (at(MOST_SOLUTIONS), at(100 * MOST_SOLUTIONS));
        assert_eq!((short.1, long.1, long.0.as_puzzles().len()), (1, 100, 100));
        assert_eq!(short.2.solutions(), long.2.solutions());
    }
}
