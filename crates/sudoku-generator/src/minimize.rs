//! Finding the spare clues of puzzles that were made elsewhere, and taking them out.

use sudoku_core::{Engine, Grid, Limits, Puzzle, Rule, Shape};

use crate::Symmetry;
use crate::geometry::Geometry;
use crate::random::Random;
use crate::removal::Removal;
use crate::uniqueness::{Method, UniquenessChecker};

/// Tests the clues of puzzles of one shape.
pub struct ClueTester {
    geometry: Geometry,
    checker: UniquenessChecker,
    passes: u32,
}

/// The clues of a puzzle that are not proved to be needed. Givens are cells from 0 in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpareClues {
    /// Any one of these can go.
    pub spare: Vec<usize>,
    /// The searches for these were cut short.
    pub unproved: Vec<usize>,
    /// The cages, dots, lines and other drawn clues of a variant, of which any one can go.
    pub spare_rules: Vec<Rule>,
    /// The drawn clues whose searches were cut short.
    pub unproved_rules: Vec<Rule>,
}

impl SpareClues {
    /// Whether no clue can go, if that is known.
    pub fn is_minimal(&self) -> Option<bool> {
        let has_spare = !self.spare.is_empty() || !self.spare_rules.is_empty();
        (has_spare || self.is_settled()).then_some(!has_spare)
    }

    /// Whether no search was cut short.
    pub fn is_settled(&self) -> bool {
        self.unproved.is_empty() && self.unproved_rules.is_empty()
    }
}

impl ClueTester {
    /// The engines are as for [`Generator::new`](crate::Generator::new). Past 16x16, each clue gets
    /// up to `passes` searches with growing budgets.
    pub fn new(shape: Shape, engines: [&Engine; 2], limits: &Limits, passes: u32) -> ClueTester {
        let method = Method::of(shape, None);
        let solver = method.choose(engines).build(shape);
        let solver = solver.expect("the engines take every shape");
        ClueTester {
            geometry: Geometry::new(shape, Symmetry::None),
            checker: UniquenessChecker::new(shape, method, solver, limits),
            passes: if method == Method::Budget { passes } else { 1 },
        }
    }

    /// The shape that it takes.
    pub fn shape(&self) -> Shape {
        self.geometry.shape
    }

    /// Takes the spare clues out of each puzzle one by one, in an order that the seed and the
    /// puzzle's index fix, and lists them in that order. Each comes with its only solution.
    pub fn minimize<'a>(
        &mut self,
        seed: u64,
        puzzles: impl Iterator<Item = (u64, Puzzle<'a>, Grid)>,
    ) -> Vec<SpareClues> {
        let start = |(index, puzzle, solution)| {
            let mut order: Vec<u16> = clues(puzzle).collect();
            // Index 0 of `generate` with this seed must not share its order.
            Random::new(seed, index, u64::MAX).shuffle(&mut order);
            Removal::of_puzzle(&self.geometry, puzzle, solution, order)
        };
        let mut removals: Vec<_> = puzzles.map(start).collect();
        let blanks: Vec<_> = removals.iter().map(|it| it.holes().count()).collect();
        finish(&mut removals, &mut self.checker, self.passes);
        let found = removals.chunks(1).zip(blanks);
        found.map(|(it, blanks)| gather(it, blanks)).collect()
    }

    /// The clues that could each go alone, of a puzzle with this solution and no other.
    pub fn spare_clues(&mut self, puzzle: Puzzle<'_>, solution: Grid) -> SpareClues {
        let whole = Removal::of_puzzle(&self.geometry, puzzle, solution, Vec::new());
        let mut removals: Vec<_> = clues(puzzle).map(|cell| whole.trying(cell)).collect();
        finish(&mut removals, &mut self.checker, self.passes);
        gather(&removals, whole.holes().count())
    }
}

/// What some removals found in a puzzle that had so many blanks to begin with.
fn gather(removals: &[Removal<'_>], blanks: usize) -> SpareClues {
    SpareClues {
        spare: Vec::from_iter(removals.iter().flat_map(|it| it.holes().skip(blanks))),
        unproved: removals.iter().flat_map(Removal::unsettled).collect(),
        ..SpareClues::default()
    }
}

fn clues(puzzle: Puzzle<'_>) -> impl Iterator<Item = u16> {
    let cells = (0..).zip(puzzle.cells());
    cells.filter_map(|(cell, &digit)| (digit != 0).then_some(cell))
}

/// Runs each removal, and runs it again on its unsettled clues, up to `passes` times in all.
fn finish(removals: &mut [Removal<'_>], checker: &mut UniquenessChecker, passes: u32) {
    let retry =
        |removal: &mut Removal<'_>| removal.retries + 1 < passes && removal.retry_unsettled();
    checker.run(removals, |removal| removal, retry);
}
