//! What a caller may tell the reader.

use sudoku_core::Shape;

use crate::Symbols;

/// Settles what an input leaves open. The default detects everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every puzzle.
    pub shape: Option<Shape>,
    /// The symbols of every puzzle.
    pub symbols: Option<Symbols>,
    /// The column of a table (a name, or a number from 1) or the JSON key that holds the puzzles.
    pub column: Option<String>,
}
