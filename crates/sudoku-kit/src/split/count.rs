//! Counting the solutions of some pieces on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use sudoku_core::{Engine, Limits, Outcome, ProblemBuf, Shape, Stop};
use sudoku_pipeline::Background;

use super::DEFAULT;

/// How often the caller's thread looks at the time-out and the cancel flag.
const POLL: Duration = Duration::from_millis(2);

/// Adds up the pieces' solutions, and writes any one. `None` if no thread can be started.
pub(super) fn count(
    engine: &Engine,
    shape: Shape,
    pieces: Vec<ProblemBuf>,
    threads: usize,
    limits: &Limits,
    solution: &mut [u8],
) -> Option<Outcome> {
    let started = Instant::now();
    let stop = Arc::new(AtomicBool::new(false));
    let total = Arc::new(AtomicU64::new(0));
    let (engine, sought) = (engine.clone(), limits.solutions());
    // The pieces stop at a flag of their own, which the sum sets too if it reaches the limit.
    let shared = (stop.clone(), total.clone());
    let new_worker = move || {
        let (stop, total) = shared.clone();
        let mut solver = engine.build(shape).expect("it built a solver before");
        move |piece: ProblemBuf| {
            let mut grid = vec![0; shape.cells()];
            let limits = Limits::new(sought - total.load(Relaxed)).with_cancel(stop.clone());
            let outcome = match stop.load(Relaxed) {
                true => Outcome::new(0, Stop::Cancelled),
                false => piece
                    .as_problem()
                    .solve(solver.as_mut(), &limits, &mut grid)
                    .expect(DEFAULT),
            };
            let add = |sum: u64| Some(sum.saturating_add(outcome.solutions).min(sought));
            if total.fetch_update(Relaxed, Relaxed, add).map(add) == Ok(Some(sought)) {
                stop.store(true, Relaxed);
            }
            (outcome, grid)
        }
    };
    let source = pieces.into_iter().peekable();
    let mut results = Background::start(Some(threads), source, new_worker).ok()?;
    let (mut cause, mut is_complete) = (Stop::Timeout, true);
    loop {
        if limits.is_cancelled() {
            cause = Stop::Cancelled;
        }
        if cause == Stop::Cancelled || limits.timeout().is_some_and(|it| started.elapsed() >= it) {
            stop.store(true, Relaxed);
        }
        if !results.wait(POLL) {
            continue;
        }
        let Some((outcome, grid)) = results.next() else {
            break;
        };
        is_complete &= outcome.stop == Stop::Exhausted;
        if outcome.solutions > 0 {
            solution.copy_from_slice(&grid);
        }
    }
    Some(match total.load(Relaxed) {
        total if total == sought => Outcome::new(total, Stop::SolutionLimit),
        total if is_complete => Outcome::new(total, Stop::Exhausted),
        total => Outcome::new(total, cause),
    })
}
