//! The [`Solver`] methods, in terms of a lone search and a batch.

use sudoku_core::{
    Answers, Batch, Candidates, Engine, Limits, Outcome, Puzzle, Shape, Solver, Visitor,
};

use crate::backend::Backend;
use crate::batch::{Job, Lanes};
use crate::frame::{CELLS, Frame};
use crate::lone::Lone;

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
        let mut job = Job {
            puzzles: puzzles.cells().as_chunks().0,
            avoided,
            limits,
            outcomes,
            solutions: solutions.as_chunks_mut().0,
            lone: &mut self.lone,
        };
        let kernel = self.backend.block;
        // A block costs the same however few of its lanes are busy.
        if puzzles.len() < 12 * kernel.words {
            (0..puzzles.len()).for_each(|puzzle| job.solve_alone(puzzle));
        } else {
            self.lanes
                .get_or_insert_with(|| Lanes::new(kernel))
                .run(&mut job);
        }
    }
}

#[inline(always)]
fn givens(puzzle: Puzzle<'_>) -> Frame {
    Frame::of_givens(puzzle.cells().try_into().expect("simd solves 9x9 grids"))
}

#[inline]
fn grid(solution: &mut [u8]) -> &mut [u8; CELLS] {
    solution.try_into().expect("a solution has 81 cells")
}

impl Solver for Simd {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        self.lone
            .solve(givens(puzzle), limits, grid(solution), None)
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
        Some(self.lone.solve(root, limits, grid(solution), None))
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
        let root = givens(puzzle);
        Some(
            self.lone
                .solve(root, limits, &mut [0; CELLS], Some(visitor)),
        )
    }

    fn visit_candidates(
        &mut self,
        candidates: Candidates<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Option<Outcome> {
        let root = Frame::of_candidates(candidates);
        Some(
            self.lone
                .solve(root, limits, &mut [0; CELLS], Some(visitor)),
        )
    }
}
