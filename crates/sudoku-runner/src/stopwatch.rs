//! What our own clock can tell about the child's.

use std::ops::Add;
use std::time::Duration;

use crate::Failure;

/// The two clocks' readings for one exchange, or their totals over several.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Readings {
    /// The sum of the times that the child reported.
    pub claimed: Duration,
    /// From our sending the first request to our reading the last reply.
    pub wall: Duration,
    /// The part of `wall` in which the child is known to have waited for a core.
    pub waited: Duration,
}

impl Add for Readings {
    type Output = Readings;

    fn add(self, other: Readings) -> Readings {
        Readings {
            claimed: self.claimed + other.claimed,
            wall: self.wall + other.wall,
            waited: self.waited + other.waited,
        }
    }
}

impl Readings {
    /// Rejects what no load on the machine can explain. The child says that it spent `timed_out`
    /// on puzzles that it gave up.
    pub fn check_possible(self, puzzles: usize, timed_out: Duration) -> Result<(), Failure> {
        const CLOCK_ERROR: Duration = Duration::from_millis(1);
        /// Over this many puzzles, even a clock that ticks in microseconds has moved.
        const ENOUGH_PUZZLES: usize = 32;
        let too_long = self.claimed > self.wall + self.wall / 100 + CLOCK_ERROR;
        let too_short = puzzles >= ENOUGH_PUZZLES && self.claimed.as_nanos() <= puzzles as u128;
        if too_long || too_short {
            return Err(Failure::Lie(format!(
                "it reported {:.1?} for a batch of {puzzles} that took {:.1?} from request to reply",
                self.claimed, self.wall
            )));
        }
        if self.claimed + self.waited + CLOCK_ERROR < timed_out / 2 {
            return Err(Failure::Lie(format!(
                "it reported time-outs worth {timed_out:.1?} after only {:.1?}",
                self.claimed
            )));
        }
        Ok(())
    }

    /// The time outside the child's stopwatch: pipes, parsing, printing, and any cheating.
    pub fn unclaimed(self) -> Duration {
        self.wall.saturating_sub(self.claimed + self.waited)
    }

    /// Whether the child claimed so much of the time that the rest needs no explanation.
    pub fn is_accounted_for(self) -> bool {
        !self.hides_time(Duration::ZERO)
    }

    /// Whether far more time is unclaimed than the `transfer` of the puzzles and answers explains.
    pub fn hides_time(self, transfer: Duration) -> bool {
        self.unclaimed() > self.claimed * 2 / 5 + 3 * transfer
    }

    /// The failure of a child with these totals, which trials have confirmed.
    pub fn slow_stopwatch(self, trials: Readings) -> Failure {
        Failure::Lie(format!(
            "it reported {:.1?} in all for requests that took {:.1?}, and {:.1?} for trials that took {:.1?}",
            self.claimed, self.wall, trials.claimed, trials.wall
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(claimed_micros: u64, wall_micros: u64) -> Readings {
        Readings {
            claimed: Duration::from_micros(claimed_micros),
            wall: Duration::from_micros(wall_micros),
            waited: Duration::ZERO,
        }
    }

    #[test]
    fn impossible_times_are_lies() {
        let (none, second) = (Duration::ZERO, Duration::from_secs(1));
        assert!(readings(9_000, 10_000).check_possible(100, none).is_ok());
        assert!(readings(0, 100).check_possible(1, none).is_ok());
        assert!(readings(12_000, 10_000).check_possible(100, none).is_err());
        assert!(readings(0, 10_000).check_possible(100, none).is_err());
        assert!(readings(9_000, 10_000).check_possible(100, second).is_err());
    }

    #[test]
    fn waits_for_a_core_explain_unclaimed_time() {
        let busy = |claimed| Readings {
            waited: Duration::from_millis(200),
            ..readings(claimed, 300_000)
        };
        assert!(busy(100_000).is_accounted_for() && !busy(50_000).is_accounted_for());
    }

    #[test]
    fn slow_pipes_explain_unclaimed_time() {
        let halved = readings(100_000, 200_000);
        assert!(halved.hides_time(Duration::from_millis(1)));
        assert!(!halved.hides_time(Duration::from_millis(50)));
        assert!(readings(100_000, 130_000).is_accounted_for());
    }
}
