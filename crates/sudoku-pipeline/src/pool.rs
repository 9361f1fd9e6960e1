//! Buffers that are used again, since a fresh one costs more in page faults than filling it does.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use crate::ordered::lock;

/// The buffers that are not in use.
#[derive(Debug, Default)]
pub struct Pool<T>(Arc<Mutex<Vec<T>>>);

/// A buffer that goes back to its [`Pool`] when it is dropped, on any thread.
#[derive(Debug)]
pub struct Pooled<T: Default>(T, Pool<T>);

impl<T: Default> Pool<T> {
    /// A buffer as its last user left it, or else a new one.
    pub fn take(&self) -> Pooled<T> {
        Pooled(
            lock(&self.0).pop().unwrap_or_default(),
            Pool(self.0.clone()),
        )
    }
}

impl<T: Default> Drop for Pooled<T> {
    fn drop(&mut self) {
        lock(&self.1.0).push(std::mem::take(&mut self.0));
    }
}

impl<T: Default> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Default> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
