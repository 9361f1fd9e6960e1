//! Long work that leaves the interpreter free and stops on Ctrl-C.
//!
//! No thread outlives a call, so a forked process inherits nothing that is half done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

pub const POLL: Duration = Duration::from_millis(20);
/// Some solvers recurse once for each cell.
const STACK_BYTES: usize = 8 << 20;

pub type Cancel = Arc<AtomicBool>;

/// Runs `work` on another thread, while this one looks for signals, which only it can handle.
/// On a signal it sets `cancel`, and waits for the work to end.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (is_done, caller) = (AtomicBool::new(false), thread::current());
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || {
            let result = work();
            is_done.store(true, Ordering::Release);
            caller.unpark();
            result
        })?;
        let mut signals = Ok(());
        while signals.is_ok() && !is_done.load(Ordering::Acquire) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(POLL));
            signals = py.check_signals();
        }
        cancel.store(signals.is_err(), Ordering::Relaxed);
        let result = py.detach(|| worker.join());
        signals.map(|()| result.unwrap_or_else(|cause| std::panic::resume_unwind(cause)))
    })
}
