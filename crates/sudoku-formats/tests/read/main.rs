//! Reads texts as people bring them. Every text goes through both the iterator and the blocks.

mod arrays;
mod conversions;
mod grids;
mod iss;
mod json;
mod lines;
mod named_formats;
mod predictions;
mod programs;
mod properties;
mod setters;
mod streams;
mod tables;
mod variants;

use std::io::Cursor;

use sudoku_core::{Grid, ProblemBuf, Puzzle, Shape};
use sudoku_formats::{
    Block, BorrowedReader, ReadOptions, Reader, Record, Symbols, drawn_grid, line, problem_line,
};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Its first row is blank.
const SPARSE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SMALL: &str = "1.3....2.14....1";

fn records_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Record> {
    let reader = || Reader::new(Cursor::new(bytes.as_ref().to_vec()), "in", options);
    let records: Vec<Record> = reader().collect::<Result<_, _>>().unwrap();
    assert_blocks_hold(reader(), &records);
    records
}

fn assert_blocks_hold(mut reader: Reader, records: &[Record]) {
    let (mut block, mut records) = (Block::default(), records.iter());
    while reader.fill(&mut block, 5).is_ok() && !block.is_empty() {
        for entry in block.entries() {
            let record = records.next().expect("no more entries than records");
            assert_eq!(entry.content, record.problem());
            assert_eq!(
                (entry.place(), entry.symbols),
                (record.place.clone(), record.symbols)
            );
            assert_eq!(entry.solution, record.solution.as_ref().map(Grid::cells));
            assert_eq!(entry.remark, record.remark.as_deref());
            for (column, field) in record.fields.iter().enumerate() {
                assert_eq!(entry.field(column), field);
            }
        }
    }
    assert_eq!(records.next(), None);
}

fn first_block(text: &str, options: &ReadOptions) -> Block {
    let mut block = Block::default();
    let mut reader = BorrowedReader::new(text.as_bytes(), "in", options);
    reader.fill(&mut block, 1).unwrap();
    block
}

fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    records_with(bytes, &ReadOptions::default())
}

/// A record in its own symbols, or `line: cause`.
fn summary(record: &Record) -> String {
    match &record.content {
        Ok(_) => record.text(),
        Err(bad) => format!("{}: {}", record.place.line, bad.cause),
    }
}

/// Each expectation is a whole puzzle, or the start of `line: cause`.
#[track_caller]
fn assert_reads_with(text: impl AsRef<[u8]>, options: &ReadOptions, expected: &[&str]) {
    let found: Vec<String> = records_with(&text, options).iter().map(summary).collect();
    let agrees = |(found, expected): (&String, &&str)| {
        found == expected || (expected.contains(':') && found.starts_with(expected))
    };
    let shown = String::from_utf8_lossy(text.as_ref());
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(agrees),
        "{shown:.3000}\nread as {found:#?}\nexpected {expected:#?}"
    );
}

#[track_caller]
fn assert_reads(text: impl AsRef<[u8]>, expected: &[&str]) {
    assert_reads_with(text, &ReadOptions::default(), expected);
}

fn options(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

/// The rows of a puzzle, with `between` between the cells.
fn rows(puzzle: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(String::from).collect();
    cells
        .chunks(cells.len().isqrt())
        .map(|row| row.join(between))
        .collect()
}

fn grid(puzzle: &str, between: &str) -> String {
    rows(puzzle, between).join("\n") + "\n"
}

/// A valid grid of any shape, with every `nth` cell blank.
fn pattern(shape: Shape, nth: usize) -> Grid {
    let digit = |cell: usize| {
        let (row, column) = (shape.row_of(cell), shape.column_of(cell));
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        u8::from(!(cell + 1).is_multiple_of(nth)) * (1 + (shift + column) % shape.side()) as u8
    };
    let cells: Vec<u8> = (0..shape.cells()).map(digit).collect();
    Puzzle::new(shape, &cells).unwrap().to_grid()
}

fn large(side: usize) -> Grid {
    pattern(Shape::with_side(side).unwrap(), 7)
}

fn fill_in(template: &str) -> String {
    template
        .replace("@P", PUZZLE)
        .replace("@Q", SPARSE)
        .replace("@S", SOLUTION)
}

/// A puzzle as an array of arrays.
fn nested(puzzle: &str, [open, close]: [&str; 2], blank: &str, newline: &str) -> String {
    let rows = rows(puzzle, ", ").join(&format!("{close},{newline}{open}"));
    format!(
        "{open}{newline}{open}{}{close}{newline}{close}",
        rows.replace('.', blank)
    )
}

fn json(puzzle: &str) -> String {
    nested(puzzle, ["[", "]"], "0", "")
}

fn drawn(puzzle: &str) -> String {
    drawn_grid(
        puzzle.parse::<Grid>().unwrap().as_puzzle(),
        Symbols::Standard,
    )
}

/// Asserts that a puzzle's line gives it back with no options: alone, in a table and in JSON.
#[track_caller]
fn assert_reads_back(puzzle: &ProblemBuf, symbols: Symbols) {
    let line = problem_line(puzzle.as_problem(), symbols);
    for form in [
        "@\n@\n",
        "id,puzzle\n1,@\n2,@\n",
        "{\"puzzle\":\"@\"}\n[\"@\"]\n",
    ] {
        let text = form.replace('@', &line);
        let read: Vec<_> = records(&text).into_iter().map(|it| it.content).collect();
        assert_eq!(read, [Ok(puzzle.clone()), Ok(puzzle.clone())], "{text}");
    }
}

/// The error that ends an input.
fn error_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    let mut reader = BorrowedReader::new(bytes.as_ref(), "in", options);
    reader.find_map(Result::err).expect("an error").to_string()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    error_with(bytes, &ReadOptions::default())
}

/// Asserts the records of a text, and that there is nothing to warn of.
#[track_caller]
fn assert_reads_quietly(text: &str, expected: &[&str]) {
    assert_reads(text, expected);
    let mut reader = BorrowedReader::new(text.as_bytes(), "in", &ReadOptions::default());
    assert!(
        reader
            .by_ref()
            .all(|record| record.unwrap().remark.is_none()),
        "{text}"
    );
    assert_eq!(reader.warning(), None, "{text}");
}
