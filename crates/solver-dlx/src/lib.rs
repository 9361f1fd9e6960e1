//! Knuth's Algorithm X on dancing links: a general [`ExactCover`] solver, and `dlx` on top of it.
//!
//! An exact cover of a matrix of 0s and 1s is a set of rows that has one 1 in each column. For
//! Sudoku, a row is a digit in a cell, and a column is a rule that must be met exactly once.
//!
//! ```text
//! search():
//!     choose the uncovered column with the fewest rows; with none left, the rows chosen are a cover
//!     for each row of that column:
//!         cover the row's columns, and unlink every row that has one of them
//!         search()
//!         link them back, last first
//! ```
//!
//! Each 1 of the matrix is a node, and all nodes are in one array. An unlinked node keeps its own links, which is all
//! that it takes to put it back.
//!
//! ```text
//! heads   [0]   [1]   [2]      each column is a ring, linked up and down through its head
//!          |     |     |
//! row 0   (3)---------(4)      each row is a ring, linked to the right
//!                |     |
//! row 1         (5)---(6)
//! ```
//!
//! ```
//! use sudoku_core::{Grid, Limits, Verdict};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let engines = solver_dlx::engines();
//! let engine = engines.iter().find(|engine| engine.name() == "dlx").unwrap();
//! let mut solver = engine.build(puzzle.shape())?;
//! let mut solution = [0; 81];
//! let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution);
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! assert_eq!(solution[..9], [8, 1, 2, 7, 5, 3, 6, 4, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dlx;
mod exact_cover;
mod links;

use sudoku_core::{Engine, Feature};

pub use exact_cover::{ExactCover, MatrixError};

/// The engines of this crate: `dlx`.
pub fn engines() -> Vec<Engine> {
    let summary = "Knuth's Algorithm X on dancing links";
    let features = [Feature::Candidates, Feature::Visit, Feature::Trace];
    vec![Engine::new("dlx", summary, dlx::Dlx::new).with_features(&features)]
}
