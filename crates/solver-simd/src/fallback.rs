//! Turns for a second solver, of another kind, during a long search.
//!
//! Depth-first search can take forever over a contradiction that clause learning finds at once. So
//! the second solver tries the whole puzzle now and then, each time with a larger budget. The turns
//! are set by counters, never by the clock, so the result is the same on every run.

use std::ops::ControlFlow;

use sudoku_core::{Candidates, Engine, Limits, Shape, Solver, Stop};

use crate::frame::{CELLS, Frame};
use crate::task::Effort;

/// The dead ends before the first turn, about a millisecond's worth.
pub const FIRST_TURN: u64 = 8192;
/// How many times longer the search has run at each turn than at the one before.
pub const GROWTH: u64 = 3;

/// The guesses of a turn that comes after this many dead ends.
///
/// It is fitted to `constraint`, which makes some 500 cheap guesses before it starts to learn, so
/// that a turn takes about two fifths of the time so far. With less, the whole search could take
/// more than ten times what the second solver needs alone. With more, hard pencil marks slow down.
fn budget(dead_ends: u64) -> u64 {
    600 + dead_ends.isqrt() + dead_ends / 230
}

pub struct Fallback {
    engine: Engine,
    /// Built when it is first needed.
    solver: Option<Box<dyn Solver>>,
}

impl Fallback {
    pub fn new(engine: Engine) -> Fallback {
        Fallback {
            engine,
            solver: None,
        }
    }

    /// Tries to search all of a frame, on which the search has met this many dead ends. If it
    /// does, it counts the solutions beyond the `found` ones, and returns true.
    pub fn take_turn(
        &mut self,
        frame: &Frame,
        dead_ends: u64,
        found: u64,
        progress: &mut Effort<'_, '_>,
    ) -> Result<bool, Stop> {
        if progress.visitor.is_some() && progress.visited.len() as u64 != found {
            return Ok(false);
        }
        let build = || {
            self.engine
                .build(Shape::CLASSIC)
                .expect("the fallback solves 9x9 grids")
        };
        let solver = self.solver.get_or_insert_with(build);
        let sets: [u32; CELLS] = std::array::from_fn(|cell| frame.0[cell].into());
        let candidates = Candidates::new(Shape::CLASSIC, &sets).expect("a frame has nine digits");
        let (counters, limits) = (&mut progress.counters, progress.limits);
        let allowed = limits
            .guesses()
            .map_or(u64::MAX, |most| most - counters.guesses);
        // A turn has its own clock, and must not overrun the puzzle's time by much.
        let limits: Limits = (limits.clone())
            .with_solutions(limits.solutions() - counters.solutions + found)
            .with_guesses(allowed.min(budget(dead_ends)))
            .with_timeout(limits.timeout().map(|timeout| timeout / 8));

        let mut solution = [0; CELLS];
        let outcome = solver.solve_candidates(candidates, &limits, &mut solution);
        let outcome = outcome.expect("the fallback takes pencil marks");
        counters.guesses += outcome.guesses;
        counters.dead_ends += outcome.dead_ends;
        if !outcome.is_final() {
            return Ok(false);
        }
        if progress.visitor.is_none() {
            if progress.wants_digits() {
                *progress.solution = solution;
            }
            (progress.counters).count_solutions(outcome.solutions - found, progress.limits)?;
            return Ok(true);
        }
        let (visited, mut result) = (progress.visited.clone(), Ok(true));
        let limits = progress.limits.clone().with_guesses(None);
        let listing = solver.visit_candidates(candidates, &limits, &mut |solution| {
            if !visited.iter().any(|seen| seen == solution) {
                progress.solution.copy_from_slice(solution);
                result = progress.count_solution().map(|()| true);
            }
            result.map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        });
        match listing.expect("the fallback takes a visitor").stop {
            Stop::Exhausted => result,
            stop => result.and(Err(stop)),
        }
    }
}
