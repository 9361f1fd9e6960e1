//! What a caller may tell the reader.

use std::fmt;
use std::str::FromStr;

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
    /// The format of the input.
    pub format: Option<Format>,
    /// Gives one record for each line, table row or JSON element, as a file of predictions needs.
    ///
    /// A blank line or a sentence is then an unreadable record. So is a comment, unless it is at the
    /// top and holds no grid. A table's header and code fences are still skipped, and so are labels
    /// and blank lines between drawn grids.
    pub strict: bool,
    /// Keeps as [`fields`](crate::Record::fields) the text `before` and `after` a one-line puzzle.
    /// The fields of a table's row and the keys of a JSON object are always kept.
    pub keep_fields: bool,
    /// Reads an f-puzzles or SudokuPad puzzle by its typed rules, although its drawings may be clues.
    pub ignore_drawings: bool,
}

/// How an input is laid out. It is displayed and parsed as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One puzzle a line, which may be a HoDoKu line, a Solo ID, a variant or a link.
    Lines,
    /// Grids with one row a line, of digits or of pencil marks.
    Grid,
    /// A table, split at commas, semicolons, tabs or bars.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// The array literals of C, Python, JavaScript and the like.
    Array,
    /// The files of OpenSudoku and KSudoku.
    Xml,
}

const NAMES: [(Format, &str); 6] = [
    (Format::Lines, "lines"),
    (Format::Grid, "grid"),
    (Format::Csv, "csv"),
    (Format::Json, "json"),
    (Format::Array, "array"),
    (Format::Xml, "xml"),
];

/// Text that names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected lines, grid, csv, json, array or xml")]
#[non_exhaustive]
pub struct UnknownFormat;

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Format, UnknownFormat> {
        let named = NAMES.iter().find(|it| it.1.eq_ignore_ascii_case(text));
        named.map(|&(format, _)| format).ok_or(UnknownFormat)
    }
}
