//! A running solver, and the only place where one is timed.

use std::any::Any;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use sudoku_core::{Answers, Batch, Limits, Outcome, Puzzle, Shape, Solver, Stop};
use sudoku_runner::{Program, PuzzleKind, Puzzles, Runner, timeouts};

use crate::clock::{Clock, nanos};
use crate::file_job;
use crate::saved::{FailureKind, Slice, SolverFailure};

/// A solver leaves a corpus, in each model, after this many time-outs.
pub(crate) const TIMEOUTS_TO_LEAVE: usize = 2;

/// Which entry point of a solver is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    /// One call on all the puzzles.
    Batch,
    /// One call on each.
    Each,
    /// From a file of the puzzles to a file of their solutions.
    File,
}

/// A solver that is ready for puzzles of one shape.
pub(crate) enum Instance {
    Engine {
        solver: Box<dyn Solver>,
        /// The puzzles of a batch run side by side, and so do their time-outs.
        overlaps: bool,
    },
    External(Box<Runner>),
    Program(Program),
}

impl Instance {
    /// Times the calls, from parsed grids to written solutions. The answers are cleared first.
    ///
    /// The slices end early if the solver timed out too often to be given the rest.
    pub fn time(
        &mut self,
        call: Call,
        puzzles: Puzzles<'_>,
        limits: &Limits,
        answers: &mut Answers,
        clock: &Clock,
    ) -> Result<Vec<Slice>, SolverFailure> {
        answers.reset(puzzles.givens());
        let times = match (&mut *self, call) {
            (Instance::Engine { solver, .. }, Call::Each) => {
                contain(|| solve_each(solver.as_mut(), puzzles, limits, answers, clock))??
            }
            (Instance::External(runner), Call::Each) => {
                runner.solve_each(puzzles, limits, answers)?
            }
            (Instance::Program(_), _) | (_, Call::Batch) => {
                vec![self.time_batch(puzzles, limits, answers, clock)?]
            }
            (_, Call::File) => {
                let time_batch = |block: Puzzles<'_>, answers: &mut Answers| {
                    self.time_batch(block, limits, answers, clock)
                };
                vec![file_job::run(puzzles, answers, clock, time_batch)?]
            }
        };
        // A solver that shrank the answers gets blanks for the rest, which are wrong.
        let (outcomes, _) = answers.slots_for(puzzles.givens());
        // A child, and a batch that is solved one by one, are given up after some time-outs.
        let may_end_early = self.runner().is_some() || puzzles.kind() != PuzzleKind::Grids;
        let has_ended = |it: &Outcome| may_end_early && it.stop == Stop::Cancelled;
        let ended = outcomes.iter().position(has_ended);
        let started = ended
            .filter(|&at| timeouts(&outcomes[..at]) > 0)
            .unwrap_or(outcomes.len());
        let length = if call == Call::Each { 1 } else { puzzles.len() };
        let calls = outcomes[..started].chunks(length).zip(times);
        Ok(calls
            .map(|(outcomes, time)| self.slice(outcomes, time, limits))
            .collect())
    }

    /// Times one call on all the puzzles.
    fn time_batch(
        &mut self,
        puzzles: Puzzles<'_>,
        limits: &Limits,
        answers: &mut Answers,
        clock: &Clock,
    ) -> Result<Duration, SolverFailure> {
        match self {
            // Engines have a batch call for grids only.
            Instance::Engine { solver, .. } if puzzles.kind() != PuzzleKind::Grids => {
                let times =
                    contain(|| solve_each(solver.as_mut(), puzzles, limits, answers, clock));
                Ok(times??.iter().sum())
            }
            Instance::Engine { solver, .. } => {
                let solve = || solver.solve_batch(puzzles.givens(), limits, answers);
                contain(|| clock.time_solver(solve).1)
            }
            Instance::External(runner) => Ok(runner.solve(puzzles, limits, answers)?),
            Instance::Program(program) => Ok(program.solve(puzzles, limits, answers)?),
        }
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        match self {
            Instance::External(runner) => Some(runner),
            _ => None,
        }
    }

    /// The threads that its last call was seen to use.
    pub fn threads(&self) -> usize {
        match self {
            Instance::Engine { .. } => 1,
            Instance::External(runner) => runner.threads(),
            Instance::Program(program) => program.threads(),
        }
    }

    /// The time that a program takes to start, which is not in its times.
    pub fn start_up(&self) -> Option<Duration> {
        match self {
            Instance::Program(program) => Some(program.start_up()),
            _ => None,
        }
    }

    /// A solver that claims time-outs is charged for them in full, so giving up early gains nothing.
    fn slice(&self, outcomes: &[Outcome], time: Duration, limits: &Limits) -> Slice {
        let charged = match self {
            Instance::Engine { overlaps: true, .. } => timeouts(outcomes).min(1),
            _ => timeouts(outcomes),
        };
        let timeout = nanos(limits.timeout().unwrap_or_default());
        Slice {
            puzzles: outcomes.len(),
            ns: nanos(time).max(timeout.saturating_mul(charged as u64)),
        }
    }

    pub fn writes_solutions(&self, limits: &Limits) -> bool {
        match self {
            Instance::External(runner) => runner.writes_solutions(limits),
            _ => true,
        }
    }
}

fn solve_each(
    solver: &mut dyn Solver,
    puzzles: Puzzles<'_>,
    limits: &Limits,
    answers: &mut Answers,
    clock: &Clock,
) -> Result<Vec<Duration>, SolverFailure> {
    let (outcomes, solutions) = answers.slots_for(puzzles.givens());
    let slots = (outcomes.iter_mut()).zip(solutions.chunks_exact_mut(puzzles.shape().cells()));
    let (mut times, mut timeouts) = (Vec::with_capacity(puzzles.len()), 0);
    for (problem, (slot, solution)) in puzzles.iter().zip(slots) {
        let (outcome, time) = clock.time_solver(|| problem.solve(solver, limits, solution));
        if let (None, Some(rules)) = (outcome, problem.rules()) {
            let reason = format!("declined a variant ({})", rules.names().join(", "));
            return Err(SolverFailure::new(FailureKind::Unsupported, reason));
        }
        // Otherwise a solver that declines has given no final answer.
        *slot = outcome.unwrap_or(Outcome::new(0, Stop::Cancelled));
        times.push(time);
        timeouts += usize::from(slot.stop == Stop::Timeout);
        if timeouts == TIMEOUTS_TO_LEAVE {
            break;
        }
    }
    Ok(times)
}

/// The time a puzzle of a solver that does nothing, timed as `throughput` times the others.
pub(crate) fn harness_ns_per_puzzle(clock: &Clock) -> f64 {
    const PUZZLES: usize = 256;
    struct Idle;

    impl Solver for Idle {
        fn solve(&mut self, puzzle: Puzzle<'_>, _: &Limits, solution: &mut [u8]) -> Outcome {
            black_box((puzzle, solution));
            Outcome::new(0, Stop::Exhausted)
        }
    }

    let cells = vec![0; PUZZLES * Shape::CLASSIC.cells()];
    let puzzles = Batch::new(Shape::CLASSIC, &cells).expect("blank grids are a batch");
    let (limits, mut answers) = (Limits::default(), Answers::new());
    let mut solver: Box<dyn Solver> = black_box(Box::new(Idle));
    let mut solve = || solver.solve_batch(puzzles, &limits, &mut answers);
    let mut times: Vec<u64> = (0..99)
        .map(|_| nanos(clock.time_solver(&mut solve).1))
        .collect();
    times.sort_unstable();
    times[times.len() / 2] as f64 / PUZZLES as f64
}

impl From<sudoku_runner::Failure> for SolverFailure {
    fn from(failure: sudoku_runner::Failure) -> SolverFailure {
        use sudoku_runner::Failure::{Crash, Declined, Hang, Lie, NotARunner, Rubbish, Slow};
        match failure {
            Crash(cause) => SolverFailure::new(FailureKind::Crashed, cause),
            Hang(cause) => SolverFailure::new(FailureKind::Hung, cause),
            Rubbish(cause) => SolverFailure::new(FailureKind::Garbled, cause),
            Declined(_) => SolverFailure::new(FailureKind::Unsupported, failure),
            Lie(_) => SolverFailure::new(FailureKind::Lied, failure),
            NotARunner => SolverFailure::new(FailureKind::NotARunner, failure),
            Slow(cause) => {
                SolverFailure::new(FailureKind::Skipped, format!("{cause}; raise --timeout"))
            }
            other => SolverFailure::new(FailureKind::Crashed, other),
        }
    }
}

/// Turns a panic into a failure. The caller drops the solver, so nothing sees its broken state.
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, SolverFailure> {
    let message = |payload: Box<dyn Any + Send>| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        SolverFailure::new(FailureKind::Panicked, text.unwrap_or("no message"))
    };
    catch_unwind(AssertUnwindSafe(work)).map_err(message)
}
