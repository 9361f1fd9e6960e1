//! Generating variants, and minimizing them.
//!
//! ```text
//! fill a random grid that keeps the global rules, and for a jigsaw trade cells between its regions
//! draw lines, dots and sandwich sums that the grid makes true
//! for a killer: cut the grid into cages, and cut again wherever a second solution differs
//! take out the givens, and then the lines and dots, that the proof does not need
//! start again unless the grade is right and each rule is needed
//! ```
//!
//! Every budget counts guesses of the `variant` engine, which are the same on any CPU.

mod attempt;
mod cages;
mod draft;
mod drawing;
mod filling;
mod killer;
mod kind;
mod lines;
mod minimize;
mod prover;
mod regions;
mod search;

pub(crate) use filling::has_no_grid;
pub use kind::RuleKind;
pub use minimize::VariantTester;
pub(crate) use search::VariantSearch;

/// Up to this side, a killer has no givens and a search has the larger budget.
const MAX_SMALL_SIDE: usize = 9;
