//! The one source of time, which the tests replace.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sudoku_pipeline::lock;

/// Making up for waits makes a run at most this many times as long.
pub(crate) const MOST_STRETCH: u32 = 4;

#[derive(Clone)]
pub(crate) struct Clock {
    /// Reads the time since some fixed moment.
    pub read: Arc<dyn Fn() -> Duration + Send + Sync>,
    /// Whether a solver's waits for a core are left out of its time.
    pub skips_waits: bool,
    /// The time that budgets are not charged for.
    pub excused: Arc<Mutex<Duration>>,
}

impl Clock {
    pub fn real() -> Clock {
        let origin = Instant::now();
        Clock {
            read: Arc::new(move || origin.elapsed()),
            skips_waits: true,
            excused: Arc::default(),
        }
    }

    /// The time that budgets go by.
    pub fn now(&self) -> Duration {
        (self.read)() - *lock(&self.excused)
    }

    /// Does some work whose waits for a core are not charged.
    pub fn excusing_waits<T>(&self, work: impl FnOnce() -> T) -> T {
        let ((result, waited), took) = self.time(|| sudoku_runner::with_waits(work));
        *lock(&self.excused) += waited.min(took - took / MOST_STRETCH);
        result
    }

    /// Times the work of a solver.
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
        let start = (self.read)();
        let result = work();
        (result, (self.read)() - start)
    }
}

/// Whole nanoseconds, as the result files have them.
pub(crate) fn nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}
