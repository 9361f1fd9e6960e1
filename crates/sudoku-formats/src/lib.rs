//! Reading and writing puzzle files.
//!
//! A [`Reader`] detects the format and yields one [`Record`] for each puzzle. A record that cannot
//! be read says why, and leaves its neighbours alone. For millions of puzzles, [`Reader::fill`]
//! packs the same records into a reused [`Block`].
//!
//! Inside, `source` turns bytes into lines, `detect` chooses a format from the first of them, a
//! module of `formats` finds the cells, and `content` makes them a record. `variant` has the
//! formats that state rules. The default features
//! `json`, `xml`, `gzip` and `encodings` each add what their libraries read.
//!
//! ```
//! use sudoku_formats::{ReadOptions, Reader};
//!
//! let text = "# two puzzles\n1.3....4....21.. easy\n5.3007E+80\n";
//! let records: Vec<_> = Reader::new(text.as_bytes(), "mine.txt", &ReadOptions::default())
//!     .collect::<Result<_, _>>()?;
//! assert_eq!(records[0].givens()?.to_string(), "1.3....4....21..");
//! assert!(records[1].givens().unwrap_err().to_string().starts_with("mine.txt:3: "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod block;
mod content;
mod detect;
mod formats;
mod options;
mod reader;
mod record;
mod source;
mod symbols;
mod variant;
mod write;

pub use advice::{Advice, Setting};
pub use block::{Block, Entry};
pub use content::columns::{
    ColumnKind, depends_on_clues, depends_on_layout, is_key_name, is_plain_prompt_name,
    is_puzzle_name, may_name_a_model,
};
pub use content::doubt::{Doubt, is_failure, is_measure};
pub use formats::array::paths::{paths_in, replies_at};
pub use formats::field::read_cells;
pub use options::{Format, ReadOptions, UnknownFormat};
pub use reader::{BorrowedReader, ReadError, Reader};
pub use record::{Fault, Place, Record, Unreadable, clash_advice};
pub use symbols::{Symbols, UnknownSymbols};
pub use variant::iss::write as iss_text;
#[cfg(feature = "json")]
pub use variant::json::{fpuzzles_link, sudokupad_link};
pub use write::{
    CannotHold, append_line, drawn_grid, drawn_marks, drawn_solution, line, problem_line,
    solution_line, without_formula,
};
