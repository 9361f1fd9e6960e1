//! A pipeline as an iterator.

use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, panic};

use crate::{Source, run};

/// The results of [`run`], worked out a little ahead of the reader.
///
/// Once it is dropped, each thread ends with the item that it has. Without the `threads` feature,
/// each result is worked out when it is asked for.
pub struct Background<T> {
    results: Results<T>,
    arrived: Option<T>,
}

enum Results<T> {
    FromThreads(Receiver<T>, Option<JoinHandle<()>>),
    OnDemand(Box<dyn Iterator<Item = T> + Send>),
}

impl<T: Send + 'static> Background<T> {
    /// Starts the work. It fails only if no thread can be started.
    pub fn start<S: Source + 'static, W: FnMut(S::Item) -> T + Send + 'static>(
        threads: Option<usize>,
        source: S,
        new_worker: impl Fn() -> W + Send + Sync + 'static,
    ) -> io::Result<Background<T>> {
        let results = if cfg!(feature = "threads") {
            let (sender, receiver) = sync_channel(4);
            // Sending fails only when the reader is gone, and then nobody wants the rest.
            let work = move || drop(run(threads, source, new_worker, |it| sender.send(it)));
            let builder = thread::Builder::new().stack_size(crate::STACK_BYTES);
            Results::FromThreads(receiver, Some(builder.spawn(work)?))
        } else {
            Results::OnDemand(Box::new(source.map(new_worker())))
        };
        let arrived = None;
        Ok(Background { results, arrived })
    }

    /// Waits at most this long, and tells whether the next result, or the end, has come.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        match &mut self.results {
            _ if self.arrived.is_some() => {}
            Results::OnDemand(results) => self.arrived = results.next(),
            Results::FromThreads(receiver, thread) => match receiver.recv_timeout(timeout) {
                Ok(result) => self.arrived = Some(result),
                Err(RecvTimeoutError::Timeout) => return false,
                // A worker's panic must not pass for the end of the results.
                Err(RecvTimeoutError::Disconnected) => {
                    if let Some(Err(cause)) = thread.take().map(JoinHandle::join) {
                        panic::resume_unwind(cause);
                    }
                }
            },
        }
        true
    }
}

impl<T: Send + 'static> Iterator for Background<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while !self.wait(Duration::MAX) {}
        self.arrived.take()
    }
}
