//! The conformance suite that every solver passes.
//!
//! One line in a solver crate's `tests/conformance.rs` runs it on the crate's engines:
//!
//! ```no_run
//! # mod my_solver { pub fn engines() -> Vec<sudoku_core::Engine> { Vec::new() } }
//! sudoku_testkit::conformance!(my_solver::engines());
//! ```
//!
//! [`Suite`] gives the same as a [`Report`]. Every answer is judged against a naive
//! solver, on seeded puzzles from a [`PuzzleMaker`] that a textbook backtracker can finish.
//!
//! ```
//! use sudoku_core::Shape;
//! use sudoku_testkit::{Kind, PuzzleMaker};
//!
//! let puzzle = PuzzleMaker::new(Shape::CLASSIC, 7).make(Kind::Clashing);
//! assert!(sudoku_core::find_clash(puzzle.as_puzzle()).is_some());
//! ```

mod case;
mod checks;
mod maker;
mod reference;
mod report;
mod rule_maker;
mod suite;
mod tester;

pub use maker::{Kind, PuzzleMaker};
pub use report::{FailedCheck, Question, Report};
pub use rule_maker::RuleMaker;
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
