//! The conformance suite that every solver passes.
//!
//! One line in a solver crate's `tests/conformance.rs` runs it on the crate's engines:
//!
//! ```no_run
//! # mod my_solver { pub fn engines() -> Vec<sudoku_core::Engine> { Vec::new() } }
//! sudoku_testkit::conformance!(my_solver::engines());
//! ```
//!
//! [`Suite`] gives the same as a [`Report`]. Every answer is judged against the naive solver in
//! [`mod@reference`], on seeded puzzles from a [`PuzzleMaker`] that a textbook backtracker can finish.
//!
//! ```
//! use sudoku_core::Shape;
//! use sudoku_testkit::{Kind, PuzzleMaker, reference};
//!
//! let puzzle = PuzzleMaker::new(Shape::CLASSIC, 7).make(Kind::ManySolutions);
//! assert_eq!(reference::count(puzzle.as_puzzle(), 2), 2);
//! ```

mod case;
mod checks;
mod maker;
pub mod reference;
mod report;
mod suite;
mod tester;

pub use maker::{Kind, PuzzleMaker};
pub use report::{Failure, Report};
pub use suite::{Suite, assert_conformance};

/// Defines a test that runs the suite on each of some engines: a `Vec` or an array of them.
#[macro_export]
macro_rules! conformance {
    ($engines:expr) => {
        #[test]
        fn conformance() {
            $crate::assert_conformance($engines);
        }
    };
}
