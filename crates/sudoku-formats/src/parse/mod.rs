//! From lines to records: which format each line belongs to.
//!
//! A table or XML is known at its first record and lasts to the end. Lines, grids and arrays may
//! follow one another in any order.

mod arrays;
mod boundary;
mod cells;
mod container;
mod expect;
mod fields;
mod found;
mod grids;
mod header;
mod hodoku;
mod line;
mod names;
mod oneline;
mod row;
mod sheet;
mod table;
mod text;
mod tokens;
mod xml;

use std::mem;
use std::sync::Arc;

use sudoku_core::Shape;

use crate::source::Piece;
use crate::{ReadOptions, Symbols};
use arrays::Arrays;
use found::{Found, MAX_RECORD_BYTES, Output};
use grids::Grids;
use header::Preamble;
use line::Line;
use row::Row;
use table::Table;
use xml::Xml;

pub use table::Layout;

/// Up to this many lines that look like rows of a grid may still be the title of a table.
const MAX_TITLE_ROWS: usize = 2;

/// The kind of line that a block can take without the parser.
#[derive(Clone, Copy)]
pub enum FastPath {
    /// 81 digits or dots.
    Lines,
    /// The rows of a table.
    Rows(Layout),
}

/// What is done with a line that is longer than the buffer, and so comes in pieces.
#[derive(Default)]
enum LongLine {
    #[default]
    None,
    Gathered(Vec<u8>),
    Streamed,
    Refused,
}

pub struct Parser {
    pub output: Output,
    long_line: LongLine,
    grids: Grids,
    arrays: Arrays,
    table: Option<Table>,
    xml: Option<Xml>,
    preamble: Preamble,
    /// The first text, which is the one record of an input that holds nothing better.
    first_text: Option<(u64, String)>,
    /// A number on the first line: the count of puzzles, or the first row of a grid.
    first_number: Option<Row>,
    /// The count of puzzles that the first line announced.
    announced: Option<u64>,
    /// The first line of text after a record that was skipped, though it is no usual label.
    skipped_text: Option<u64>,
    /// Whether the line above was a puzzle, so that text is a bad record and not a title.
    after_one_line_puzzle: bool,
    /// Whether this is a section of a `.sdk` file that holds a player's progress.
    in_saved_state: bool,
}

impl Parser {
    pub fn new(name: &str, options: &ReadOptions) -> Parser {
        Parser {
            output: Output::new(name, options),
            long_line: LongLine::None,
            grids: Grids::default(),
            arrays: Arrays::new(options.column.clone()),
            table: None,
            xml: None,
            preamble: Preamble::new(options.column.clone()),
            first_text: None,
            first_number: None,
            announced: None,
            skipped_text: None,
            after_one_line_puzzle: false,
            in_saved_state: false,
        }
    }

    pub fn other_columns(&self) -> Option<&Arc<[String]>> {
        self.table.as_ref().map(|table| &table.other_columns)
    }

    /// The place of the solution's column among the other columns.
    pub fn solution_column(&self) -> Option<usize> {
        let layout = self.table.as_ref()?.layout;
        layout
            .solution
            .map(|at| at - usize::from(at > layout.puzzle))
    }

    /// How the next line can be read without the parser, if it is a plain 9x9.
    pub fn fast_path(&self) -> Option<FastPath> {
        let expect = &self.output.expect;
        let is_idle = self.output.records.is_empty()
            && self.grids.is_empty()
            && !self.arrays.is_open()
            && !self.in_saved_state
            && expect.shape.is_none_or(|shape| shape == Shape::CLASSIC)
            && expect
                .symbols
                .is_none_or(|symbols| symbols == Symbols::Standard);
        match &self.table {
            Some(table) => {
                (is_idle && table.is_between_rows()).then_some(FastPath::Rows(table.layout))
            }
            None => (is_idle && self.after_one_line_puzzle).then_some(FastPath::Lines),
        }
    }

    /// Reads a piece. An error is the cause for which the whole input cannot be read.
    pub fn read(&mut self, piece: Piece<'_>) -> Result<(), String> {
        if piece.starts_line && self.stream_if_nested(piece) {
            self.long_line = LongLine::Streamed;
        } else if piece.starts_line && piece.ends_line {
            return self.read_line(piece.bytes, piece.line);
        } else if piece.starts_line {
            self.long_line = LongLine::Gathered(Vec::new());
        }
        match &mut self.long_line {
            LongLine::Streamed => self.read_nested(piece),
            LongLine::Gathered(line) if line.len() + piece.bytes.len() > MAX_RECORD_BYTES => {
                self.long_line = LongLine::Refused;
                self.push_line_records(piece.line, vec![Found::too_long()]);
            }
            LongLine::Gathered(line) => line.extend(piece.bytes),
            LongLine::Refused | LongLine::None => {}
        }
        match piece.ends_line.then(|| mem::take(&mut self.long_line)) {
            Some(LongLine::Gathered(line)) => self.read_line(&line, piece.line),
            _ => Ok(()),
        }
    }

    /// Whether a line belongs to XML or to brackets, where records do not go by lines.
    fn stream_if_nested(&mut self, piece: Piece<'_>) -> bool {
        if self.table.is_some() {
            return false;
        }
        let line = text::plain(piece.bytes);
        if self.arrays.is_open() {
            self.arrays.recover(&line, &mut self.output);
        }
        if self.xml.is_none() && self.is_at_start() && xml::starts_here(line.trim_start()) {
            self.xml = Some(Xml::default());
        }
        self.xml.is_some()
            || self.arrays.is_open()
            || (!piece.ends_line && arrays::starts_here(line.trim()))
    }

    fn read_nested(&mut self, piece: Piece<'_>) {
        let text = text::plain(piece.bytes) + if piece.ends_line { "\n" } else { "" };
        if let Some(xml) = &mut self.xml {
            return xml.read(&text, piece.line, &mut self.output);
        }
        let is_one_row =
            piece.ends_line && Row::read(&text, piece.line).is_some() && !text.contains("[[");
        if !is_one_row && !self.arrays.is_open() {
            self.grids.finish(&mut self.output);
        }
        let is_whole = piece.ends_line && !self.arrays.is_open() && text.starts_with(['[', '{']);
        let count = self.output.count;
        self.arrays.read(&text, piece.line, &mut self.output);
        let is_one_line = is_whole && !self.arrays.is_open() && self.arrays.loose_rows.is_empty();
        if is_one_line && self.after_one_line_puzzle && self.output.count == count {
            return self.read_text(text.trim(), piece.line);
        }
        self.after_one_line_puzzle = is_one_line && self.output.count > count;
        for row in self.arrays.loose_rows.drain(..) {
            self.grids.push(row, &mut self.output);
        }
    }

    fn is_at_start(&self) -> bool {
        self.output.count == 0 && self.table.is_none() && self.grids.filled_rows() <= MAX_TITLE_ROWS
    }

    fn read_line(&mut self, bytes: &[u8], number: u64) -> Result<(), String> {
        if self.read_table_row(bytes, number) {
            return Ok(());
        }
        let text = text::plain(bytes);
        if self.is_in_saved_state(text.trim()) {
            return Ok(());
        }
        let line = Line::classify(&text, number, &self.output.expect);
        if self.is_at_start() && self.read_preamble(bytes, number, &line)? {
            return Ok(());
        }
        match line {
            Line::Blank => {
                self.after_one_line_puzzle = false;
                self.grids.blank_line(&mut self.output);
            }
            Line::Comment => {}
            Line::Rule => self.grids.rule(),
            Line::Puzzles(puzzles) => self.push_line_records(number, puzzles),
            Line::Row(row) => self.push_row(row, text.trim()),
            Line::Brackets => {
                self.settle_first_number(None);
                self.read_nested(Piece {
                    bytes,
                    line: number,
                    starts_line: true,
                    ends_line: true,
                });
            }
            Line::Text => self.read_text(text.trim(), number),
        }
        Ok(())
    }

    fn read_table_row(&mut self, bytes: &[u8], number: u64) -> bool {
        let table = self.table.as_mut();
        table.is_some_and(|table| table.read_line(bytes, number, &mut self.output))
    }

    /// A `.sdk` file saves a game in progress, which is no second puzzle, under `[State]`.
    fn is_in_saved_state(&mut self, line: &str) -> bool {
        let section = line
            .strip_prefix('[')
            .and_then(|line| line.strip_suffix(']'));
        if let Some(name) = section.filter(|name| name.chars().all(char::is_alphabetic)) {
            let saved = ["State", "PencilMarks", "Colours", "Colors"];
            self.in_saved_state = saved.iter().any(|saved| saved.eq_ignore_ascii_case(name));
        }
        self.in_saved_state
    }

    /// Looks for a table at the start of the input, and says whether the line is dealt with.
    fn read_preamble(&mut self, bytes: &[u8], number: u64, line: &Line) -> Result<bool, String> {
        let text = text::plain(bytes);
        let fits_header = self.preamble.fits_named_header(bytes);
        if line.is_padding() || (arrays::starts_here(text.trim()) && !fits_header) {
            return Ok(false);
        }
        if fits_header || !matches!(line, Line::Comment) {
            self.table = self.preamble.table_with(bytes, &mut self.output)?;
        }
        if self.table.is_some() || self.preamble.take_named_header(bytes) {
            // What looked like the start of a grid was a title.
            (self.grids, self.first_number) = (Grids::default(), None);
            self.read_table_row(bytes, number);
            return Ok(true);
        }
        let is_numbering = text::is_number(text.trim().trim_end_matches('.'));
        let is_text = match line {
            Line::Row(row) => {
                fits_header || (row.width() < 4 && !is_numbering && self.grids.is_empty())
            }
            Line::Comment => fits_header,
            line => matches!(line, Line::Text),
        };
        if is_text {
            self.preamble.hold(bytes, number);
            self.read_text(text.trim(), number);
        }
        Ok(is_text)
    }

    fn push_line_records(&mut self, number: u64, puzzles: Vec<Found>) {
        self.settle_first_number(None);
        self.grids.finish(&mut self.output);
        self.after_one_line_puzzle = true;
        for found in puzzles {
            self.output.push(number, found);
        }
    }

    fn push_row(&mut self, row: Row, line: &str) {
        self.settle_first_number(Some(&row));
        let is_first = self.output.count == 0 && self.grids.is_empty() && self.announced.is_none();
        if is_first && text::is_number(line) && !line.starts_with('0') && line.len() <= 9 {
            self.first_number = Some(row);
        } else {
            self.after_one_line_puzzle = row.width() == 16
                && boundary::are_small_puzzles(std::slice::from_ref(&row), &self.output.expect);
            self.grids.push(row, &mut self.output);
        }
    }

    /// The number on the first line is a row if the next line is a row of about its width.
    fn settle_first_number(&mut self, next: Option<&Row>) {
        let Some(number) = self.first_number.take() else {
            return;
        };
        if next.is_some_and(|next| number.width() >= 4 && next.width() <= number.width() + 2) {
            self.grids.push(number, &mut self.output);
        } else {
            self.first_text
                .get_or_insert((number.line, number.cells.concat()));
            self.announced = number.cells.concat().parse().ok();
        }
    }

    fn read_text(&mut self, line: &str, number: u64) {
        self.settle_first_number(None);
        let is_label = text::is_label(line);
        if self.after_one_line_puzzle && !is_label {
            return self.push_line_records(number, vec![Found::not_a_puzzle(line)]);
        }
        if self.grids.is_inside_grid() && !is_label {
            let row = Row {
                line: number,
                cells: vec![text::excerpt(line, 40)],
                ..Row::default()
            };
            return self.grids.push(row, &mut self.output);
        }
        self.grids.finish(&mut self.output);
        if self.output.count > 0 && !is_label {
            self.skipped_text.get_or_insert(number);
        }
        self.first_text
            .get_or_insert_with(|| (number, line.to_owned()));
    }

    /// What to tell the user about a whole input that has been read.
    pub fn warning(&self) -> Option<String> {
        let Output { source, count, .. } = &self.output;
        match (self.announced, self.skipped_text) {
            (Some(announced), _) if announced > *count => Some(format!(
                "{source} starts with a count of {announced} puzzles, but holds {count}"
            )),
            (_, Some(line)) => Some(format!(
                "{source}:{line}: text between puzzles was skipped as a title"
            )),
            _ => None,
        }
    }

    /// The source is silent for now: hands out what looks finished.
    pub fn pause(&mut self) {
        self.grids.pause(&mut self.output);
    }

    /// The source has ended: hands out everything.
    pub fn finish(&mut self) -> Result<(), String> {
        self.settle_first_number(None);
        if self.is_at_start() && self.grids.filled_rows() == 0 {
            self.table = self.preamble.table_of_bad_rows(&mut self.output)?;
        }
        self.grids.finish(&mut self.output);
        self.arrays.finish(&mut self.output);
        if let Some(xml) = &mut self.xml {
            xml.finish(&mut self.output);
        }
        if let Some(table) = &mut self.table {
            table.finish(&mut self.output);
        }
        if self.output.count == 0
            && self.table.is_none()
            && let Some((line, text)) = self.first_text.take()
        {
            self.announced = None;
            self.output.push(line, Found::not_a_puzzle(&text));
        }
        Ok(())
    }
}
