//! The one source of time, which the tests replace.

use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone)]
pub(crate) struct Clock {
    /// Reads the time since some fixed moment.
    pub read: Arc<dyn Fn() -> Duration + Send + Sync>,
    /// Whether a solver's waits for a core are left out of its time.
    pub skips_waits: bool,
}

impl Clock {
    pub fn real() -> Clock {
        let origin = Instant::now();
        Clock {
            read: Arc::new(move || origin.elapsed()),
            skips_waits: true,
        }
    }

    pub fn now(&self) -> Duration {
        (self.read)()
    }

    /// Times the work of a solver. Budgets go by [`Clock::time`].
    pub fn time_solver<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        match self.skips_waits {
            true => sudoku_runner::time_on_core(work),
            false => self.time(work),
        }
    }

    pub fn until(&self, deadline: Duration) -> Duration {
        deadline.saturating_sub(self.now())
    }

    pub fn time<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        let start = self.now();
        let result = work();
        (result, self.now() - start)
    }
}

/// Whole nanoseconds, as the result files have them.
pub(crate) fn nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}
