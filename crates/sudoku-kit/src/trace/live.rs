//! A search on a thread of its own, which goes only as fast as its steps are taken.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use sudoku_core::{Outcome, Step};

use super::{Replay, Tracer};
use crate::{Error, ToPuzzle};

/// How far a solver may run ahead. This is all the memory that its steps take.
const STEPS_AHEAD: usize = 16_384;

/// A search whose steps are taken one at a time, as an animation needs. Dropping it stops it.
#[derive(Debug)]
pub struct LiveTrace {
    replay: Replay,
    steps: Receiver<Step>,
    thread: Option<JoinHandle<Option<Outcome>>>,
    cancel: Arc<AtomicBool>,
}

impl Tracer {
    /// Starts the search on a new thread.
    pub fn start(&self, puzzle: impl ToPuzzle) -> Result<LiveTrace, Error> {
        let (replay, search) = self.prepare(puzzle.to_puzzle()?)?;
        let (sender, steps) = sync_channel(STEPS_AHEAD);
        let send = move |step| match sender.send(step) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        Ok(LiveTrace {
            replay,
            steps,
            cancel: search.cancel.clone(),
            thread: Some(thread::spawn(|| search.run(send))),
        })
    }
}

impl LiveTrace {
    /// The state after the steps taken so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Waits at most this long for the next step or the end, and says whether the replay changed.
    pub fn advance(&mut self, timeout: Duration) -> bool {
        // Trying first spares a look at the clock for nearly every step.
        match (self.steps.try_recv()).or_else(|_| self.steps.recv_timeout(timeout)) {
            Ok(step) => self.replay.apply(step),
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => match self.thread.take().map(JoinHandle::join) {
                Some(Ok(outcome)) => self.replay.finish(outcome),
                Some(Err(panic)) => std::panic::resume_unwind(panic),
                None => return false,
            },
        }
        true
    }
}

impl Drop for LiveTrace {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
