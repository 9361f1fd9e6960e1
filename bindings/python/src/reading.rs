//! `read`, and the parsing behind `Puzzle`.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use sudoku_formats::{Block, Entry, Held};
use sudoku_kit::{Error, Invalid, Records, ToPuzzle};

use crate::arguments::{Answer, Batch, describe, parsed, read_options, value_error};

/// The one puzzle of a batch: as a line, its box, and its cells.
#[pyfunction]
pub fn parse(py: Python<'_>, puzzle: Batch<'_>) -> PyResult<Answer<(String, String, Vec<u8>)>> {
    let puzzle = puzzle.run(py, |items, _| items[0].to_puzzle().map_err(Invalid::from))?;
    Ok((puzzle.map(|it| (it.to_string(), it.shape().to_string(), it.cells().to_vec()))).into())
}

/// The line number, the puzzle or the unreadable text, its box, its solution, a note, and its fields.
type Record = (
    u64,
    String,
    Option<String>,
    Option<String>,
    Option<String>,
    Vec<String>,
);

#[pyclass]
pub struct Reader(Mutex<(Records<'static>, Receiver<String>)>);

#[pymethods]
impl Reader {
    /// Reads the file at `path`, or else `content`.
    #[new]
    fn new(
        path: Option<PathBuf>,
        content: Vec<u8>,
        shape: Option<&str>,
        symbols: Option<&str>,
        column: Option<String>,
        format: Option<&str>,
    ) -> PyResult<Reader> {
        let mut options = read_options(shape, symbols)?;
        (options.column, options.format) = (column, parsed("format", format)?);
        options.keep_fields = true;
        let (warn, warnings) = channel();
        let records = Records::new(&options).on_warning(move |warning| drop(warn.send(warning)));
        let records = match path {
            Some(path) => records.with_file(path),
            None => records.with_bytes(Cursor::new(content), "the input"),
        };
        Ok(Reader(Mutex::new((records, warnings))))
    }

    /// The names of the fields, the next records (none at the end), and any warnings.
    fn read(&self, py: Python<'_>) -> PyResult<(Vec<String>, Vec<Record>, Vec<String>)> {
        let read = py.detach(|| {
            let (records, warnings) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let mut block = Block::default();
            records.fill(&mut block, 1024)?;
            let rows = block
                .entries()
                .map(|entry| record(&entry, &block))
                .collect();
            Ok::<_, Error>((
                block.columns().to_vec(),
                rows,
                warnings.try_iter().collect(),
            ))
        });
        read.map_err(value_error)
    }
}

fn record(entry: &Entry<'_>, block: &Block) -> Record {
    let (text, shape) = match (entry.content, entry.to_puzzle()) {
        (_, Ok(puzzle)) => (puzzle.to_string(), Some(puzzle.shape().to_string())),
        (Held::Unreadable(unreadable), _) => (unreadable.text.clone(), None),
        _ => (String::new(), None),
    };
    let line = |cells: &[u8]| cells.iter().map(|&it| entry.symbols.symbol(it)).collect();
    let cause = Invalid::find(entry.content, entry.symbols);
    let note = cause
        .as_ref()
        .map(describe)
        .or(entry.remark.map(str::to_owned));
    let fields =
        (0..block.columns().len()).map(|it| String::from_utf8_lossy(entry.field(it)).into());
    (
        entry.place().line,
        text,
        shape,
        entry.solution.map(line),
        note,
        fields.collect(),
    )
}
