//! When a search must stop, and the meter that finds out cheaply.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock, or on WebAssembly JavaScript's.
use web_time::Instant;

use crate::Stop;

/// How far to search each puzzle. The default seeks two solutions, which proves uniqueness.
#[derive(Clone, Debug)]
pub struct Limits {
    solutions: u64,
    guesses: Option<u64>,
    timeout: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::new(2)
    }
}

impl Limits {
    /// The solution limit that counts them all.
    pub const ALL: u64 = u64::MAX;

    /// Stops at this many solutions (at least one), with no budget.
    pub fn new(solutions: u64) -> Limits {
        Limits {
            solutions: solutions.max(1),
            guesses: None,
            timeout: None,
            cancel: None,
        }
    }

    /// The same budgets with another solution limit.
    #[must_use]
    pub fn with_solutions(self, solutions: u64) -> Limits {
        Limits {
            solutions: solutions.max(1),
            ..self
        }
    }

    /// Allows each puzzle this many guesses and no more.
    #[must_use]
    pub fn with_guesses(self, guesses: impl Into<Option<u64>>) -> Limits {
        Limits {
            guesses: guesses.into(),
            ..self
        }
    }

    /// Allows each puzzle this much time.
    #[must_use]
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Limits {
        Limits {
            timeout: timeout.into(),
            ..self
        }
    }

    /// Stops soon after the flag is set.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Limits {
        Limits {
            cancel: Some(flag),
            ..self
        }
    }

    /// The solutions sought.
    #[inline]
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The guesses allowed for each puzzle.
    #[inline]
    pub fn guesses(&self) -> Option<u64> {
        self.guesses
    }

    /// The time allowed for each puzzle.
    #[inline]
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// Whether the cancel flag is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// Watches the time-out and the cancel flag for one puzzle.
///
/// It polls on a count of work done, and starts the clock at the first poll, so that easy puzzles
/// never read it.
#[derive(Clone, Debug)]
pub struct Meter<'a> {
    limits: &'a Limits,
    work_until_poll: u64,
    started: Option<Instant>,
}

impl<'a> Meter<'a> {
    const WORK_PER_POLL: u64 = 128;

    /// A meter for a puzzle that has not been started.
    #[inline]
    pub fn new(limits: &'a Limits) -> Meter<'a> {
        Meter {
            limits,
            work_until_poll: Self::WORK_PER_POLL,
            started: None,
        }
    }

    /// Counts work, and polls now and then. A unit is about a guess: keep it under 20 µs.
    #[inline]
    pub fn work(&mut self, units: u64) -> Result<(), Stop> {
        self.work_until_poll = self.work_until_poll.saturating_sub(units);
        if self.work_until_poll == 0 {
            self.poll()
        } else {
            Ok(())
        }
    }

    /// Polls at once. The first call starts the clock.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.work_until_poll = Self::WORK_PER_POLL;
        if self.limits.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let mut elapsed = || self.started.get_or_insert_with(Instant::now).elapsed();
        match self.limits.timeout {
            Some(timeout) if elapsed() >= timeout => Err(Stop::Timeout),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_first_read_at_a_poll() {
        let limits = Limits::default().with_timeout(Duration::ZERO);
        let mut meter = Meter::new(&limits);
        assert_eq!(meter.work(Meter::WORK_PER_POLL - 1), Ok(()));
        assert_eq!(meter.started, None);
        assert_eq!(meter.work(1), Err(Stop::Timeout));
    }

    #[test]
    fn the_cancel_flag_stops_the_next_poll() {
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::default().with_cancel(flag.clone());
        let mut meter = Meter::new(&limits);
        assert_eq!(meter.poll(), Ok(()));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(meter.poll(), Err(Stop::Cancelled));
    }
}
