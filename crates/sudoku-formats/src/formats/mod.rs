//! One module for each format.
//!
//! A table or XML lasts to the end of its input. [`mixed`] lets lines, grids and arrays follow one
//! another. [`programs`] knows the one-line formats of other programs.

pub mod array;
pub mod field;
pub mod grid;
mod hodoku;
pub mod line_kind;
pub mod lines;
pub mod mixed;
pub mod oneline;
mod programs;
mod sudokuwiki;
pub mod table;
pub mod tag;
#[cfg(feature = "xml")]
pub mod xml;

use crate::content::output::RecordQueue;
use crate::source::LinePart;

/// Turns the lines of an input into records.
pub trait FormatReader: Send {
    /// Reads a line, or a piece of one that is longer than a record may be.
    fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue);

    /// The source has ended: emits everything. An error is about the whole input.
    fn finish(&mut self, _output: &mut RecordQueue) -> Result<(), String> {
        Ok(())
    }

    /// The source is silent for now: emits what no later line could change.
    fn pause(&mut self, _output: &mut RecordQueue) {}

    /// The kind of line that could come next and be read without this reader.
    fn fast_path(&self) -> Option<FastPath> {
        None
    }
}

/// The kind of line that a block can take by itself.
#[derive(Clone, Copy)]
pub enum FastPath {
    /// 81 digits or dots, with a solution or a rating after them or not.
    Lines,
    /// The rows of a table.
    Rows(table::RowFields),
}
