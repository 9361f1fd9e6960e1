//! The [`Solver`] methods, in terms of a lone search and a batch.

use sudoku_core::{
    Answers, Batch, Candidates, Engine, Limits, Outcome, Puzzle, Shape, Solver, Visitor,
};

use crate::backend::Backend;
use crate::batch::{BatchCall, Lanes, fewest_busy};
use crate::frame::{CELLS, Frame};
use crate::lone::Lone;
use crate::task::{Counters, Effort};

pub struct Simd {
    backend: Backend,
    lone: Lone,
    /// Built for the first batch, so that a lone puzzle does not pay for them.
    lanes: Option<Lanes>,
}

impl Simd {
    pub fn new(backend: Backend, fallback: Option<Engine>) -> Simd {
        Simd {
            backend,
            lone: Lone::new(backend, fallback),
            lanes: None,
        }
    }

    fn run_batch(
        &mut self,
        puzzles: Batch<'_>,
        avoided: &[(usize, u8)],
        limits: &Limits,
        answers: &mut Answers,
    ) {
        assert_eq!(puzzles.shape(), Shape::CLASSIC, "simd solves 9x9 grids");
        let (outcomes, solutions) = answers.slots_for(puzzles);
        let mut job = BatchCall {
            puzzles: puzzles.cells().as_chunks().0,
            avoided,
            limits,
            outcomes,
            solutions: solutions.as_chunks_mut().0,
            lone: &mut self.lone,
        };
        let kernel = self.backend.block;
        if puzzles.len() < fewest_busy(kernel) {
            (0..puzzles.len()).for_each(|puzzle| job.solve_alone(puzzle));
        } else {
            self.lanes
                .get_or_insert_with(|| Lanes::new(kernel))
                .run(&mut job);
        }
    }
}

#[inline(always)]
fn givens(puzzle: Puzzle<'_>) -> &[u8; CELLS] {
    puzzle.cells().try_into().expect("simd solves 9x9 grids")
}

#[inline(always)]
fn start<'a, 'v>(
    limits: &'a Limits,
    solution: &'a mut [u8],
    visitor: Option<Visitor<'v>>,
) -> Effort<'a, 'v> {
    let solution = solution.try_into().expect("a solution has 81 cells");
    Effort::new(Counters::default(), limits, solution, visitor)
}

impl Solver for Simd {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        self.lone
            .solve_givens(givens(puzzle), start(limits, solution, None))
    }

    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        self.run_batch(puzzles, &[], limits, answers);
    }

    fn solve_candidates(
        &mut self,
        candidates: Candidates<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        let root = Frame::of_candidates(candidates);
        Some(self.lone.solve_marks(&root, start(limits, solution, None)))
    }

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
        self.run_batch(puzzles, avoided, limits, answers);
        Some(())
    }

    fn visit(
        &mut self,
        puzzle: Puzzle<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        let solution = &mut [0; CELLS];
        let progress = start(limits, solution, Some(visitor));
        Some(self.lone.solve_givens(givens(puzzle), progress))
    }

    fn visit_candidates(
        &mut self,
        candidates: Candidates<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        let (root, solution) = (Frame::of_candidates(candidates), &mut [0; CELLS]);
        let progress = start(limits, solution, Some(visitor));
        Some(self.lone.solve_marks(&root, progress))
    }
}
