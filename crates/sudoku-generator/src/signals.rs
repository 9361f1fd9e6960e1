//! What a stream and its threads share: the counts of attempts, and the flag that stops them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use sudoku_core::Limits;

#[derive(Default)]
pub(crate) struct Signals {
    pub(crate) attempts: AtomicU64,
    /// The most attempts that any one puzzle has had since the stream last set this to 0.
    pub(crate) most_attempts: AtomicU64,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn limits(&self) -> Limits {
        Limits::default().with_cancel(self.cancel.clone())
    }

    /// Counts more attempts at a puzzle, which has had `so_far` with them.
    pub(crate) fn count_attempts(&self, more: u64, so_far: u64) {
        self.attempts.fetch_add(more, Ordering::Relaxed);
        if so_far > self.most_attempts.load(Ordering::Relaxed) {
            self.most_attempts.store(so_far, Ordering::Relaxed);
        }
    }
}
