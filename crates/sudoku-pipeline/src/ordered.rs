//! The threads of a pipeline.
//!
//! Each thread takes an item, works on it and delivers the result, so the data stays in one core's
//! cache. A result that is ready before its turn is left for the thread that delivers the one
//! before it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use crate::{STACK_BYTES, Source, all_cores};

/// How many results may wait for a slow one before the other threads pause.
const MAX_WAITING: usize = 128;
/// They also pause once the waiting results are this large.
const MAX_WAITING_BYTES: usize = 16 << 20;
const LAST: u64 = u64::MAX;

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
    let new_worker = || {
        let mut worker = new_worker();
        move |item, _: &dyn Fn(T) -> bool| worker(item)
    };
    run_in_pieces(threads, source, new_worker, |_| 0, deliver)
}

/// Like [`run`], for a result that may have no end. The worker can hand over pieces of it before
/// the last, with a function that waits if it is far ahead, and is false once `deliver` has failed.
///
/// `bytes` tells the size of a piece, so that fewer large ones wait behind a slow item.
pub fn run_in_pieces<S: Source, W: FnMut(S::Item, &dyn Fn(T) -> bool) -> T, T: Send, E: Send>(
    threads: Option<usize>,
    source: S,
    new_worker: impl Fn() -> W + Sync,
    bytes: fn(&T) -> usize,
    deliver: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let pipeline = Pipeline {
        input: Mutex::new(SharedSource {
            source: Some(source),
            taken: 0,
            threads,
            started_threads: 1,
        }),
        output: Mutex::new(Output {
            deliver,
            delivered: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            result: Ok(()),
        }),
        new_worker,
        bytes,
        is_stopped: AtomicBool::new(false),
        has_room: Condvar::new(),
    };
    thread::scope(|scope| pipeline.work(scope));
    std::mem::replace(&mut lock(&pipeline.output).result, Ok(()))
}

struct Pipeline<S, N, D, T, E> {
    input: Mutex<SharedSource<S>>,
    output: Mutex<Output<D, T, E>>,
    new_worker: N,
    bytes: fn(&T) -> usize,
    is_stopped: AtomicBool,
    has_room: Condvar,
}

struct SharedSource<S> {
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
    /// By the number of the item, and then of the piece, in which the last is `LAST`.
    waiting: BTreeMap<(u64, u64), T>,
    waiting_bytes: usize,
    result: Result<(), E>,
}

impl<S, N, W, D, T, E> Pipeline<S, N, D, T, E>
where
    S: Source,
    N: Fn() -> W + Sync,
    W: FnMut(S::Item, &dyn Fn(T) -> bool) -> T,
    D: FnMut(T) -> Result<(), E> + Send,
    T: Send,
    E: Send,
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = OnPanic(|| self.stop(&lock(&self.output)));
        let mut worker = (self.new_worker)();
        while let Some((number, item)) = self.take(scope) {
            let pieces = Cell::new(0);
            let put_piece = |piece| self.put((number, pieces.replace(pieces.get() + 1)), piece);
            self.put((number, LAST), worker(item, &put_piece));
        }
    }

    /// The next item and its number. It starts a thread if there is more to do.
    fn take<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) -> Option<(u64, S::Item)> {
        let input = &mut *lock(&self.input);
        let is_running = !self.is_stopped.load(Ordering::Relaxed);
        let mut source = input.source.take().filter(|_| is_running)?;
        let item = source.next()?;
        if cfg!(feature = "threads")
            && input.threads != Some(input.started_threads)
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

    /// Says whether more is wanted.
    fn put(&self, key: (u64, u64), result: T) -> bool {
        let is_running = || !self.is_stopped.load(Ordering::Relaxed);
        let mut guard = lock(&self.output);
        let output = &mut *guard;
        output.waiting_bytes += (self.bytes)(&result);
        output.waiting.insert(key, result);
        while is_running()
            && let Some(first) = output.waiting.first_entry()
            && first.key().0 == output.delivered
        {
            output.delivered += u64::from(first.key().1 == LAST);
            output.waiting_bytes -= (self.bytes)(first.get());
            output.result = (output.deliver)(first.remove());
            if output.result.is_err() {
                self.stop(output);
            }
        }
        self.has_room.notify_all();
        // The item whose turn it is must go on, since all the others wait for it.
        drop(self.has_room.wait_while(guard, |output| {
            let is_full =
                output.waiting.len() > MAX_WAITING || output.waiting_bytes > MAX_WAITING_BYTES;
            is_full && output.delivered != key.0 && is_running()
        }));
        is_running()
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

/// Locks a mutex, poisoned or not: the panic that poisoned it is passed on or contained elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
