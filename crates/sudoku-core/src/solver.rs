//! The trait that every solver implements.

use std::ops::ControlFlow;

use crate::{Answers, Batch, Candidates, Limits, Outcome, Problem, ProblemBuf, Puzzle, Step};

/// Receives each solution as it is found. Breaking stops the search, as [`Stop::Cancelled`](crate::Stop).
pub type Visitor<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// A solver for one shape. It owns its scratch memory, and no call depends on an earlier one.
///
/// Only [`solve`](Solver::solve) is required. The methods that return an `Option` are the optional
/// [`Feature`](crate::Feature)s, and decline with `None` by default.
///
/// Any method may panic when given another shape than the solver was built for, or a `solution`
/// that is not one byte a cell.
pub trait Solver: Send {
    /// Counts solutions up to the limit, and writes the first one found.
    ///
    /// Clashing givens are a puzzle with no solution. With none found, `solution` may hold anything.
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome;

    /// Solves each puzzle under its own copy of the limits. Override it to work on several at once.
    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        let (outcomes, solutions) = answers.slots_for(puzzles);
        let slots = outcomes
            .iter_mut()
            .zip(solutions.chunks_exact_mut(puzzles.shape().cells()));
        for (puzzle, (outcome, solution)) in puzzles.iter().zip(slots) {
            *outcome = self.solve(puzzle, limits, solution);
        }
    }

    /// Like `solve`, for pencil marks.
    fn solve_candidates(
        &mut self,
        _candidates: Candidates<'_>,
        _limits: &Limits,
        _solution: &mut [u8],
    ) -> Option<Outcome> {
        None
    }

    /// Like `solve`, for a problem with the rules of a variant.
    fn solve_rules(
        &mut self,
        _problem: Problem<'_>,
        _limits: &Limits,
        _solution: &mut [u8],
    ) -> Option<Outcome> {
        None
    }

    /// Like `solve_batch`, with one `(cell, digit)` for each puzzle that its solutions must avoid.
    /// Cells count from 0, and digits from 1.
    ///
    /// This asks whether a known solution is the only one, without the cost of finding it again.
    /// A solver that has `solve_candidates` has this too.
    fn solve_batch_avoiding(
        &mut self,
        puzzles: Batch<'_>,
        avoided: &[(usize, u8)],
        limits: &Limits,
        answers: &mut Answers,
    ) -> Option<()> {
        assert_eq!(
            avoided.len(),
            puzzles.len(),
            "one avoided candidate a puzzle"
        );
        let shape = puzzles.shape();
        let (outcomes, solutions) = answers.slots_for(puzzles);
        let slots = outcomes
            .iter_mut()
            .zip(solutions.chunks_exact_mut(shape.cells()));
        let mut sets = Vec::with_capacity(shape.cells());
        for ((puzzle, &(cell, digit)), (outcome, solution)) in
            puzzles.iter().zip(avoided).zip(slots)
        {
            sets.clear();
            sets.extend(puzzle.candidate_sets());
            sets[cell] &= !(1 << (digit - 1));
            let candidates = Candidates::new(shape, &sets).expect("a puzzle's sets fit its shape");
            *outcome = self.solve_candidates(candidates, limits, solution)?;
        }
        Some(())
    }

    /// Hands the visitor every solution up to the limit, once each.
    fn visit(
        &mut self,
        _puzzle: Puzzle<'_>,
        _limits: &Limits,
        _visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        None
    }

    /// Like `visit`, for pencil marks. A solver with both features has this too.
    fn visit_candidates(
        &mut self,
        _candidates: Candidates<'_>,
        _limits: &Limits,
        _visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        None
    }

    /// Like `visit`, for a problem with rules. A solver with both features has this too.
    fn visit_rules(
        &mut self,
        _problem: Problem<'_>,
        _limits: &Limits,
        _visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        None
    }

    /// Cuts a problem with rules into about so many, which together have each of its solutions once.
    /// This is how several threads share one search.
    fn cut_rules(&mut self, _problem: Problem<'_>, _wanted: usize) -> Option<Vec<ProblemBuf>> {
        None
    }

    /// Like `solve`, with the same solution and counters, and reports each step as it is made.
    fn trace(
        &mut self,
        _puzzle: Puzzle<'_>,
        _limits: &Limits,
        _solution: &mut [u8],
        _on_step: &mut dyn FnMut(Step),
    ) -> Option<Outcome> {
        None
    }
}
