//! The `variant` solver: rules are lowered to a few propagators, under a search that learns which
//! guesses tell most. `docs/variant-engine.md` walks through it.
//!
//! ```text
//! cells    the digits that each cell may hold           r1c1: 1 2 . 4 . . . . .
//! places   the cells that each digit may fill           the same, a bit set for each digit
//! sets     the sets that each group of distinct cells may hold     a 7 cage: {1,6} {2,5} {3,4}
//!
//! for effort in: the rules alone, with the sums that they imply, with every first guess rated:
//!     search, and start again with more effort if that takes too many guesses
//! search:
//!     propagate until nothing changes
//!     take the cell, the group or the digit of a house whose options have left the least to do
//!     try one of its digits or sets, and then search without it
//! ```
//!
//! ```
//! use sudoku_core::{Grid, Limits, ProblemBuf, Rule, Rules, Shape};
//!
//! let shape = Shape::new(2, 2)?;
//! let cage = Rule::Cage { cells: vec![0, 1], sum: Some(3) };
//! let killer = ProblemBuf::from(Grid::empty(shape)).with_rules(Rules::new(shape, None, vec![cage])?);
//! let mut solver = solver_variant::engines()[0].build(shape)?;
//! let outcome = solver.solve_rules(killer.as_problem(), &Limits::new(Limits::ALL), &mut [0; 16]);
//! assert_eq!(outcome.map(|it| it.solutions), Some(48));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod board;
mod cell_set;
mod choice;
mod cut;
mod digits;
mod family;
mod lanes;
mod lower;
mod model;
mod propagate;
mod ratings;
mod search;
mod vector;

use sudoku_core::{
    Algorithm, Candidates, Engine, Feature, Observer, Problem, ProblemBuf, Puzzle, Rules, Search,
    Shape, Stop,
};

use search::Searcher;

/// The engines of this crate.
pub fn engines() -> Vec<Engine> {
    let summary = "Propagation over digit sets, sums and placements, for the rules of variants";
    let build = |shape: Shape| match shape.side() {
        ..=9 => Variant::Small(Box::new(Searcher::new(shape))),
        _ => Variant::Large(Box::new(Searcher::new(shape))),
    };
    let engine = Engine::new("variant", summary, build).with_sides(4..=Rules::MAX_SIDE);
    vec![engine.with_features(&[Feature::Candidates, Feature::Visit, Feature::Rules])]
}

/// The search is compiled for sets of cells of two words, and of four.
enum Variant {
    Small(Box<Searcher<2>>),
    Large(Box<Searcher<4>>),
}

impl Variant {
    fn run<O: Observer>(
        &mut self,
        problem: Problem<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        match self {
            Variant::Small(searcher) => searcher.solve(problem, search),
            Variant::Large(searcher) => searcher.solve(problem, search),
        }
    }
}

impl Algorithm for Variant {
    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        self.run(puzzle.into(), search)
    }

    fn search_candidates<O: Observer>(
        &mut self,
        marks: Candidates<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        Some(self.run(ProblemBuf::from(marks).as_problem(), search))
    }

    fn search_rules<O: Observer>(
        &mut self,
        problem: Problem<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        Some(self.run(problem, search))
    }

    fn cut(&mut self, problem: Problem<'_>, wanted: usize) -> Option<Vec<ProblemBuf>> {
        match self {
            Variant::Small(searcher) => searcher.cut(problem, wanted),
            Variant::Large(searcher) => searcher.cut(problem, wanted),
        }
    }
}
