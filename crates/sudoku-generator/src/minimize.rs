//! Finding the spare clues of puzzles that were made elsewhere, and taking them out.

use sudoku_core::{Engine, Grid, Limits, Puzzle, Shape};

use crate::Symmetry;
use crate::layout::Layout;
use crate::random::Random;
use crate::removal::Removal;
use crate::uniqueness::{Method, UniquenessChecker};

/// A puzzle with its only solution.
#[doc(hidden)]
pub type Proper<'a> = (Puzzle<'a>, Grid);

/// Tests the clues of puzzles of one shape.
#[doc(hidden)]
pub struct ClueTester {
    layout: Layout,
    checker: UniquenessChecker,
    passes: u32,
}

/// The cells of the clues that are spare, and of those that a search could not settle.
#[doc(hidden)]
pub type Findings = (Vec<usize>, Vec<usize>);

impl ClueTester {
    /// The engines are as for [`Generator::new`](crate::Generator::new). Past 16x16, each clue gets
    /// up to `passes` searches with growing budgets.
    pub fn new(shape: Shape, engines: [&Engine; 2], limits: &Limits, passes: u32) -> ClueTester {
        let method = Method::of(shape, None);
        let solver = method.choose(engines).build(shape);
        let solver = solver.expect("the engines take every shape");
        ClueTester {
            layout: Layout::new(shape, Symmetry::None),
            checker: UniquenessChecker::new(shape, method, solver, limits),
            passes: if method == Method::Budget { passes } else { 1 },
        }
    }

    /// The shape that it takes.
    pub fn shape(&self) -> Shape {
        self.layout.shape
    }

    /// Takes the spare clues out of each puzzle one by one, in an order that the seed and the
    /// puzzle's index fix, and lists them in that order.
    pub fn minimize<'a>(
        &mut self,
        seed: u64,
        puzzles: impl Iterator<Item = (u64, Proper<'a>)>,
    ) -> Vec<Findings> {
        let start = |(index, (puzzle, solution)): (u64, Proper<'_>)| {
            let mut order: Vec<u16> = clues(puzzle).collect();
            // Index 0 of `generate` with this seed must not share its order.
            Random::new(seed, index, u64::MAX).shuffle(&mut order);
            Removal::of_puzzle(&self.layout, puzzle, solution, order)
        };
        let mut removals: Vec<_> = puzzles.map(start).collect();
        let blanks: Vec<_> = removals.iter().map(|it| it.holes().count()).collect();
        finish(&mut removals, &mut self.checker, self.passes);
        let findings = |(removal, blanks): (&Removal<'_>, usize)| {
            let spare = removal.holes().skip(blanks).collect();
            (spare, removal.unsettled().collect())
        };
        removals.iter().zip(blanks).map(findings).collect()
    }

    /// The clues that could each go alone, in reading order.
    pub fn spare_clues(&mut self, (puzzle, solution): Proper<'_>) -> Findings {
        let whole = Removal::of_puzzle(&self.layout, puzzle, solution, Vec::new());
        let mut removals: Vec<_> = clues(puzzle).map(|cell| whole.trying(cell)).collect();
        finish(&mut removals, &mut self.checker, self.passes);
        let blanks = whole.holes().count();
        let spare = removals.iter().flat_map(|it| it.holes().skip(blanks));
        let unsettled = removals.iter().flat_map(Removal::unsettled);
        (spare.collect(), unsettled.collect())
    }
}

fn clues(puzzle: Puzzle<'_>) -> impl Iterator<Item = u16> {
    let cells = (0..).zip(puzzle.cells());
    cells.filter_map(|(cell, &digit)| (digit != 0).then_some(cell))
}

/// Takes the removals to their ends side by side, so that their checks form batches.
fn finish(removals: &mut [Removal<'_>], checker: &mut UniquenessChecker, passes: u32) {
    let mut active: Vec<_> = removals.iter_mut().collect();
    while !active.is_empty() {
        active.retain_mut(|removal| {
            loop {
                if let Some(avoided) = removal.advance() {
                    checker.ask(removal, avoided);
                    return true;
                }
                if removal.unsettled().next().is_none() || removal.retries + 1 >= passes {
                    return false;
                }
                removal.retry_unsettled();
            }
        });
        for (removal, &status) in active.iter_mut().zip(checker.answer()) {
            removal.settle(status);
        }
    }
}
