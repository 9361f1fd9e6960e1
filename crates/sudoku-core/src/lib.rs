//! Shapes, grids, the [`Solver`] trait, limits, verification and symmetries.
//!
//! Cells are numbered from 0 in row-major order. A grid holds one byte a cell: 0 for a blank, or a
//! digit from 1 to the side. A candidate set is a `u32` in which bit `d - 1` stands for digit `d`.
//!
//! A [`Problem`] is a puzzle of any kind, and [`Problem::check`] is the one test of a solution.
//!
//! A solver implements [`Solver::solve`], and is published as an [`Engine`]. A depth-first search
//! can implement [`Algorithm`] instead, and gets budgets, counters, traces and the solution visitor
//! from [`Search`].
//!
//! ```
//! use sudoku_core::{Grid, Problem};
//!
//! let puzzle: Grid = "1.3....2.14....1".parse()?;
//! let solution: Grid = "1234341221434321".parse()?;
//! assert_eq!(puzzle.shape().side(), 4);
//! assert_eq!(Problem::from(puzzle.as_puzzle()).check(solution.cells()), Ok(()));
//! # Ok::<(), sudoku_core::GridError>(())
//! ```

mod algorithm;
mod batch;
mod bits;
mod classic_line;
mod engine;
mod grid;
mod house_table;
mod isomorph;
mod limits;
mod outcome;
mod problem;
mod rules;
mod search;
mod shape;
mod solver;
mod trace;
mod verify;

pub use algorithm::Algorithm;
pub use batch::{Answers, Batch, BatchBuf};
pub use bits::set_bits;
pub use classic_line::ClassicLine;
pub use engine::{Engine, Feature, Unsupported};
pub use grid::{Candidates, Grid, GridError, Puzzle, symbol};
pub use house_table::HouseTable;
pub use isomorph::{Isomorph, VariantIsomorph};
pub use limits::{Limits, Meter};
pub use outcome::{Outcome, Stop, Verdict};
pub use problem::{Clues, HasRules, Problem, ProblemBuf};
pub use rules::{
    BrokenRule, Groups, Indexing, Line, Mark, Negative, Outside, Rule, Rules, RulesError,
};
pub use search::Search;
pub use shape::{House, Shape, ShapeError};
pub use solver::{Solver, Visitor};
pub use trace::{Observer, Step};
pub use verify::{Clash, Flaw, check_solution, find_clash};

/// Whether this is the build for `sudoku-kit/classic`, the small JavaScript module. It has one solver, and
/// no variants, traces, lists, patterns, fast paths or Sudoku Explainer scale.
///
/// The module's functions could reach all of those, so the linker cannot drop them unless the one branch
/// that leads to each tests this constant. `--cfg sudoku_classic` sets it. A Cargo feature must only add.
#[doc(hidden)]
pub const CLASSIC_ONLY: bool = cfg!(sudoku_classic);
