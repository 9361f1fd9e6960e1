//! `read`, and the parsing behind `Puzzle`.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use sudoku_kit::{Blocks, Entry, Error, Invalid, Puzzle, Records, ToPuzzle};

use crate::arguments::{Batch, OrFailure, describe, parsed, read_options, value_error};

/// The one puzzle of a batch, as a line.
#[pyfunction]
pub fn parse(puzzle: Batch<'_>) -> PyResult<OrFailure<String>> {
    let line = puzzle.run(|items, _| items[0].to_puzzle().map(|it| it.to_string()));
    Ok(line?.into())
}

/// Its cells, unless it is a variant. A prime side never has boxes, so their lack is no rule to lose.
#[pyfunction]
pub fn cells(puzzle: Batch<'_>) -> PyResult<OrFailure<Vec<u8>>> {
    let cells = puzzle.run(|items, _| {
        let puzzle = items[0].to_puzzle()?;
        match puzzle.problem().classic() {
            Err(rules) if puzzle.shape().has_boxes() || rules.0 != ["noboxes"] => {
                Err(Invalid::from(rules).into())
            }
            _ => Ok::<_, Error>(puzzle.cells().to_vec()),
        }
    });
    Ok(cells?.into())
}

/// Its drawing as SVG, filled in with a solution if one is given.
#[pyfunction]
pub fn draw(puzzle: Batch<'_>, solution: Option<&str>) -> PyResult<OrFailure<String>> {
    let drawing = puzzle.run(|items, _| match solution {
        Some(solution) => sudoku_kit::draw_solution(&items[0], solution),
        None => sudoku_kit::draw(&items[0]),
    });
    Ok(drawing?.map(|it| it.to_string()).into())
}

/// The fields of Python's `Record` and what it takes to give them their types, as a `dict`.
#[derive(IntoPyObject)]
struct RecordFields {
    line: u64,
    text: String,
    is_puzzle: bool,
    is_variant: bool,
    solution: Option<String>,
    note: Option<String>,
    /// The text of each, and whether that is JSON.
    fields: Vec<(String, bool)>,
}

#[pyclass]
pub struct Reader(Mutex<(Blocks<'static>, Receiver<String>)>);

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
        ignore_drawings: bool,
    ) -> PyResult<Reader> {
        let mut options = read_options(shape, symbols)?;
        (options.column, options.format) = (column, parsed("format", format)?);
        (options.keep_fields, options.ignore_drawings) = (true, ignore_drawings);
        let (warn, warnings) = channel();
        let records = Records::new(&options).on_warning(move |warning| drop(warn.send(warning)));
        let records = match path {
            Some(path) => records.with_file(path),
            None => records.with_bytes(Cursor::new(content), "the input"),
        };
        Ok(Reader(Mutex::new((records.blocks(|_| 1024), warnings))))
    }

    /// The names of the fields, the next records (none at the end), and any warnings.
    fn read(&self, py: Python<'_>) -> PyResult<(Vec<String>, Vec<RecordFields>, Vec<String>)> {
        let read = py.detach(|| {
            let (blocks, warnings) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let block = blocks.next().transpose()?;
            let names = block.as_ref().map_or(&[][..], |it| it.columns()).to_vec();
            let entries = block.iter().flat_map(|it| it.entries());
            let rows = entries.map(|entry| record(&entry)).collect();
            Ok::<_, Error>((names, rows, warnings.try_iter().collect()))
        });
        read.map_err(value_error)
    }
}

fn record(entry: &Entry<'_>) -> RecordFields {
    let text = match entry.content {
        Ok(problem) => Puzzle::new(problem.to_buf(), entry.symbols).to_string(),
        Err(unreadable) => unreadable.text.clone(),
    };
    let line = |cells: &[u8]| cells.iter().map(|&it| entry.symbols.symbol(it)).collect();
    let cause = match entry.content {
        Ok(problem) => Invalid::find_clash(problem, entry.symbols),
        Err(unreadable) => Some(unreadable.into()),
    };
    let field = |at| {
        (
            String::from_utf8_lossy(entry.field(at)).into(),
            entry.is_json(at),
        )
    };
    RecordFields {
        line: entry.line(),
        text,
        is_puzzle: entry.content.is_ok(),
        is_variant: entry.content.is_ok_and(|it| it.rules().is_some()),
        solution: entry.solution.map(line),
        note: (cause.as_ref().map(describe)).or(entry.remark.map(str::to_owned)),
        fields: (0..entry.columns().len()).map(field).collect(),
    }
}
