//! The threads of a pipeline.
//!
//! Each thread takes an item, works on it and delivers the result, so the data stays in one core's
//! cache. A result that is ready before its turn is left for the thread that delivers the one
//! before it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use crate::{Source, all_cores};

/// How many results may wait for a slow one before the other threads pause.
const MAX_WAITING: usize = 128;
/// Some solvers recurse once for each cell.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Works on each item of `source`, and gives `deliver` the results in order, until it fails.
///
/// `new_worker` is called once on each thread, so a worker can own solvers and buffers. The
/// caller's thread is the first, and the others (up to `threads`, or all cores) start only when
/// there is an item for them. All have ended when this returns.
pub fn run<S: Source, W: FnMut(S::Item) -> T, T: Send, E: Send>(
    threads: Option<usize>,
    source: S,
    new_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    if !cfg!(feature = "threads") {
        return source.map(new_worker()).try_for_each(deliver);
    }
    let pipeline = Pipeline {
        input: Mutex::new(Input {
            source: Some(source),
            taken: 0,
            threads,
            started_threads: 1,
        }),
        output: Mutex::new(Output {
            deliver,
            delivered: 0,
            waiting: BTreeMap::new(),
            result: Ok(()),
        }),
        new_worker,
        is_stopped: AtomicBool::new(false),
        has_room: Condvar::new(),
    };
    thread::scope(|scope| pipeline.work(scope));
    std::mem::replace(&mut lock(&pipeline.output).result, Ok(()))
}

struct Pipeline<S, N, D, T, E> {
    input: Mutex<Input<S>>,
    output: Mutex<Output<D, T, E>>,
    new_worker: N,
    is_stopped: AtomicBool,
    has_room: Condvar,
}

struct Input<S> {
    /// Dropped at its end, so that it is not asked again.
    source: Option<S>,
    taken: u64,
    /// Counting the cores takes time, so it waits until there is a second item.
    threads: Option<usize>,
    started_threads: usize,
}

struct Output<D, T, E> {
    deliver: D,
    delivered: u64,
    waiting: BTreeMap<u64, T>,
    result: Result<(), E>,
}

impl<S, N, W, D, T, E> Pipeline<S, N, D, T, E>
where
    S: Source,
    N: Fn() -> W + Sync,
    W: FnMut(S::Item) -> T,
    D: FnMut(T) -> Result<(), E> + Send,
    T: Send,
    E: Send,
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = OnPanic(|| self.stop(&lock(&self.output)));
        let mut worker = (self.new_worker)();
        while let Some((number, item)) = self.take(scope) {
            self.put(number, worker(item));
        }
    }

    /// The next item and its number. It starts a thread if there is more to do.
    fn take<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) -> Option<(u64, S::Item)> {
        let input = &mut *lock(&self.input);
        let is_running = !self.is_stopped.load(Ordering::Relaxed);
        let mut source = input.source.take().filter(|_| is_running)?;
        let item = source.next()?;
        if input.threads != Some(input.started_threads)
            && source.has_more()
            && input.started_threads < *input.threads.get_or_insert_with(all_cores)
        {
            input.started_threads += 1;
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            // If the system has no more threads to give, those at work will do.
            let _ = builder.spawn_scoped(scope, || self.work(scope));
        }
        input.source = Some(source);
        input.taken += 1;
        Some((input.taken - 1, item))
    }

    fn put(&self, number: u64, result: T) {
        let mut guard = lock(&self.output);
        let output = &mut *guard;
        output.waiting.insert(number, result);
        while !self.is_stopped.load(Ordering::Relaxed)
            && let Some(result) = output.waiting.remove(&output.delivered)
        {
            output.delivered += 1;
            output.result = (output.deliver)(result);
            if output.result.is_err() {
                self.stop(output);
            }
        }
        self.has_room.notify_all();
        drop(self.has_room.wait_while(guard, |output| {
            output.waiting.len() > MAX_WAITING && !self.is_stopped.load(Ordering::Relaxed)
        }));
    }

    /// The caller holds the output's lock, so no thread can start to wait and miss this.
    fn stop(&self, _locked: &Output<D, T, E>) {
        self.is_stopped.store(true, Ordering::Relaxed);
        self.has_room.notify_all();
    }
}

/// Keeps the other threads from waiting for the result of a worker that panicked.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.0)();
        }
    }
}

/// The scope passes a panic on, so a poisoned lock needs no second one.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
