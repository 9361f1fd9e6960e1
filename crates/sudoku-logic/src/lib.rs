//! Human solving techniques, for hints and grades, on every shape.
//!
//! A [`Board`] holds the digits and candidates of a position. [`Board::advance`] makes the
//! easiest step, and [`grade`] finds the lowest tier of techniques that solves a puzzle. For 9x9
//! puzzles, [`se`] rates and explains on the finer scale of Sudoku Explainer. A [`VariantBoard`] does
//! what a `Board` does under the rules of a variant, and [`grade_problem_up_to`] grades either kind.
//!
//! ```
//! use sudoku_core::Grid;
//! use sudoku_logic::{Board, Grade, grade};
//!
//! let puzzle: Grid = "1.....2..3.....4".parse()?;
//! assert_eq!(grade(puzzle.as_puzzle()), Grade::Easy);
//!
//! let mut board = Board::new(puzzle.as_puzzle());
//! while let Some(deduction) = board.advance() {
//!     println!("{} in {}", deduction.technique(), deduction.location());
//! }
//! assert!(board.is_solved());
//! # Ok::<(), sudoku_core::GridError>(())
//! ```
//!
//! # Why the order of steps does not matter
//!
//! A pattern can vanish when one of its candidates goes. What is left of it is then an easier
//! pattern with the same conclusion: a triple becomes a pair, an XYZ-wing becomes an XY-wing or a
//! pair, and a broken wing, colouring or chain falls to singles from the break outwards. So the
//! techniques up to any given one reach the same fixed point in any order, and every isomorph gets
//! the same [`Rating`]. A new technique must keep this: list it after all that it can decay into.

mod any_board;
mod bitboard;
mod bits;
mod board;
mod deduction;
mod grade;
mod lanes;
mod names;
mod path;
#[cfg(test)]
mod properties;
mod rating;
mod scope;
pub mod se;
mod techniques;
mod variant;
mod words;

pub use board::{Board, Candidate};
pub use deduction::Deduction;
pub use grade::Grade;
pub use lanes::have_grades;
pub use names::UnknownName;
pub use rating::{Rating, grade, grade_problem_up_to, grade_up_to};
pub use techniques::Technique;
pub use variant::{Breach, VariantBoard, VariantStep, breaches};
