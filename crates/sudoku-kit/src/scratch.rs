//! Engines and buffers that a job keeps between puzzles.

use std::fmt;
use std::sync::{Mutex, PoisonError};

/// Working memory that a clone does not share. So each thread of a batch clones the job's options.
#[derive(Default)]
pub(crate) struct Scratch<T>(Mutex<T>);

impl<T> Scratch<T> {
    /// The mutex is never locked: it is there to make the job `Sync`.
    #[inline]
    pub fn get(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Scratch<T> {
        Scratch::default()
    }
}

impl<T> fmt::Debug for Scratch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
