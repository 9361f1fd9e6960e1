//! The steps of a solver's search: as a list, as a stream, or on demand from another thread.

#[cfg(feature = "serde")]
mod event;
#[cfg(feature = "threads")]
mod live;
mod replay;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sudoku_core::{Engine, Feature, Grid, Limits, Outcome, Solver, Step};

use crate::{Error, Puzzle, ToPuzzle, Unsupported};
#[cfg(feature = "threads")]
pub use live::LiveTrace;
pub use replay::{CellState, Replay, StepCounts};

/// The steps that the `dlx` solver takes on a puzzle. [`Tracer`] takes another solver.
///
/// The search starts from the filled cells, without pencil marks. Givens that clash are an error.
///
/// ```
/// use sudoku_kit::{Step, Verdict};
///
/// let trace = sudoku_kit::trace("1.3..4.22.4..3.1")?;
/// assert!(matches!(trace.steps[0], Step::Deduce { .. }));
/// assert_eq!(trace.end.outcome().verdict(), Verdict::Unique);
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn trace(puzzle: impl ToPuzzle) -> Result<Trace, Error> {
    Tracer::new("dlx")?.trace(puzzle)
}

/// A recorded search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The steps in order.
    pub steps: Vec<Step>,
    /// The board, the counts and the outcome after the last of them.
    pub end: Replay,
}

/// Tracing with options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tracer {
    engine: Engine,
    limits: Limits,
    max_steps: Option<u64>,
}

impl Tracer {
    /// The steps that a [`Trace`] holds unless told otherwise, since a search can take billions.
    pub const DEFAULT_MAX_STEPS: u64 = 100_000;

    /// Traces the solver with this name, with a limit of 2 and no time-out.
    pub fn new(solver: &str) -> Result<Tracer, Error> {
        let mut engines = sudoku_engines::all();
        let is_known = engines.iter().any(|engine| engine.name() == solver);
        engines.retain(|engine| engine.has(Feature::Trace));
        let Some(engine) = engines.iter().find(|engine| engine.name() == solver) else {
            let names = Vec::from_iter(engines.iter().map(Engine::name)).join(", ");
            return Err(Error::from(match is_known {
                true => Unsupported::Trace(solver.to_owned(), names),
                false => Unsupported::UnknownTrace(solver.to_owned(), names),
            }));
        };
        Ok(Tracer {
            engine: engine.clone(),
            limits: Limits::default(),
            max_steps: None,
        })
    }

    /// The solutions sought: 1 skips the proof of uniqueness, and `u64::MAX` finds them all.
    pub fn limit(mut self, solutions: u64) -> Tracer {
        self.limits = self.limits.with_solutions(solutions);
        self
    }

    /// The time allowed for each search.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Tracer {
        self.limits = self.limits.with_timeout(timeout);
        self
    }

    /// Cuts each search short after this many steps.
    pub fn max_steps(mut self, steps: impl Into<Option<u64>>) -> Tracer {
        self.max_steps = steps.into();
        self
    }

    /// Like [`trace`]. It keeps [`DEFAULT_MAX_STEPS`](Self::DEFAULT_MAX_STEPS) unless told more.
    pub fn trace(&self, puzzle: impl ToPuzzle) -> Result<Trace, Error> {
        let max_steps = self.max_steps.unwrap_or(Self::DEFAULT_MAX_STEPS);
        let mut steps = Vec::new();
        let end = self.clone().max_steps(max_steps).stream(puzzle, |replay| {
            steps.extend(replay.last_step.filter(|_| !replay.has_ended()));
            ControlFlow::Continue(())
        })?;
        Ok(Trace { steps, end })
    }

    /// Shows `visit` the replay at the start, after each step and at the end, and keeps no step.
    ///
    /// When `visit` breaks, the search is cut short and `visit` is not called again.
    pub fn stream(
        &self,
        puzzle: impl ToPuzzle,
        mut visit: impl FnMut(&Replay) -> ControlFlow<()>,
    ) -> Result<Replay, Error> {
        let (mut replay, search) = self.prepare(puzzle.to_puzzle()?)?;
        let mut flow = visit(&replay);
        let outcome = search.run(|step| {
            flow?;
            replay.apply(step);
            flow = visit(&replay);
            flow
        });
        replay.finish(outcome);
        if flow.is_continue() {
            let _ = visit(&replay);
        }
        Ok(replay)
    }

    fn prepare(&self, puzzle: Puzzle) -> Result<(Replay, TracedSearch), Error> {
        let givens = puzzle.classic()?.givens.to_grid();
        let puzzle = Puzzle::new(givens.clone(), puzzle.symbols);
        let refusal = |_| Unsupported::Shape(self.engine.name().to_owned(), puzzle.shape());
        let search = TracedSearch {
            solver: self.engine.build(puzzle.shape()).map_err(refusal)?,
            givens,
            limits: self.limits.clone(),
            max_steps: self.max_steps.unwrap_or(u64::MAX),
            cancel: Arc::default(),
        };
        Ok((Replay::new(self.engine.clone(), puzzle), search))
    }
}

/// A search that is ready to run, on this thread or another.
struct TracedSearch {
    solver: Box<dyn Solver>,
    givens: Grid,
    limits: Limits,
    max_steps: u64,
    cancel: Arc<AtomicBool>,
}

impl TracedSearch {
    /// The solver's outcome, or `None` if `on_step` or the most steps allowed cut it short.
    fn run(mut self, mut on_step: impl FnMut(Step) -> ControlFlow<()>) -> Option<Outcome> {
        let limits = self.limits.with_cancel(self.cancel.clone());
        let mut solution = vec![0; self.givens.cells().len()];
        let (givens, mut steps) = (self.givens.as_puzzle(), 0);
        // A solver looks at the flag only now and then, so the steps after it is set are dropped.
        let outcome = self
            .solver
            .trace(givens, &limits, &mut solution, &mut |step| {
                steps += 1;
                if limits.is_cancelled() || steps > self.max_steps || on_step(step).is_break() {
                    self.cancel.store(true, Ordering::Relaxed);
                }
            });
        outcome.filter(|_| !limits.is_cancelled())
    }
}
