//! Seeded puzzle generation for every shape, and the canonical form of a grid.
//!
//! ```text
//! fill a random full grid
//! for each cell, together with its images under the symmetry, in random order:
//!     blank them, and put them back unless the solution is proved to stay the only one
//! while a target is missed and effort is left:
//!     change a few clues of the puzzle, take clues out again, and keep the better puzzle
//! ```
//!
//! On a given pattern no clue can go, so a local search changes their digits instead. With
//! [`Options::rules`] the puzzles are variants, which are made one at a time.
//!
//! Simple rules settle most clues. The others go to a solver, from hundreds of puzzles at once,
//! since the fastest solver works on batches. Only its verdicts are used, and each puzzle has a
//! random stream of its own, so a seed gives the same puzzles on any CPU and thread count. The
//! targets are mixed into the seed, so each set of them starts from other full grids.
//!
//! ```
//! use sudoku_core::Shape;
//! use sudoku_generator::{Generator, Options, Symmetry};
//!
//! let mut options = Options::new(Shape::CLASSIC, 42);
//! options.symmetry = Symmetry::Rotate180;
//! options.clues = Some(30);
//! let checker = sudoku_engines::default_for(options.shape);
//! let generator = Generator::new(options, checker, sudoku_engines::find("constraint")?)?;
//! for generated in generator.stream(0..3, 1)? {
//!     assert_eq!(generated?.puzzle.as_puzzle().givens(), 30);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canon;
mod classic;
mod fill;
mod generated;
mod generator;
mod geometry;
mod guess_counter;
mod minimize;
mod options;
mod pattern_search;
mod quick_check;
mod random;
mod refusal;
mod removal;
mod removal_search;
mod sampling;
mod scorer;
mod se_range;
mod signals;
mod stream;
mod symmetry;
mod uniqueness;
mod variant;

pub use canon::{CanonError, canonical_form};
pub use generated::{Generated, Minimality, Miss};
pub use generator::Generator;
pub use minimize::{ClueTester, SpareClues};
pub use options::{Options, Solutions};
pub use refusal::Refusal;
pub use se_range::{BadSeRange, SeRange};
pub use stream::Stream;
pub use symmetry::Symmetry;
pub use variant::{RuleKind, VariantTester};
