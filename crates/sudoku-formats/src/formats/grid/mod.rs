//! From rows to grids.
//!
//! Rows are held until something else follows them, because where one grid ends depends on the
//! rows after it: a grid that lacks a row must not take the first row of the next.

pub mod boundary;
pub mod marked;
pub mod row;
mod sheet;
mod simple_sudoku;

use std::mem;

use sudoku_core::Shape;

use crate::content::cells::{as_character, count_cells, latin_square, read_string, read_tokens};
use crate::content::expect::Expect;
use crate::content::output::RecordQueue;
use crate::{Advice, Record, Symbols, Unreadable};
use boundary::{
    RowsAhead, are_small_puzzles, classify_rows, counts_up, givens, may_be_small_puzzles,
    remove_labels, side_of,
};
use row::{GridRow, is_filler};

/// Rows are read in runs of about this many, to bound the memory.
const MAX_HELD_ROWS: usize = 2000;
/// How many rows can bear on where a grid ends.
const LOOKAHEAD: usize = 2 * Shape::MAX_SIDE + 2;

#[derive(Default)]
pub struct GridRows {
    /// The rows since the last blank line.
    paragraph: Vec<GridRow>,
    /// The earlier rows, without padding.
    rows: Vec<GridRow>,
    /// The blank lines and borders since the last row.
    gap: usize,
    /// Whether the borders are Simple Sudoku's, where several grids may be one game.
    has_starred_border: bool,
    /// The finished grids that a later one may yet join.
    held: Vec<Record>,
    pub has_read_a_grid: bool,
}

impl GridRows {
    pub fn is_empty(&self) -> bool {
        self.paragraph.is_empty() && self.rows.is_empty() && self.held.is_empty()
    }

    /// Whether the last line was a row, of a grid that still lacks some.
    pub fn is_inside_grid(&self) -> bool {
        let is_filled = |row: &&GridRow| row.filler().is_none();
        let count = self.paragraph.iter().filter(is_filled).count();
        let last = self.paragraph.last().filter(is_filled);
        self.gap == 0
            && last.is_some_and(|row| row.width() >= 4 && count > 1 && count < row.width())
    }

    pub fn push(&mut self, mut row: GridRow, output: &mut RecordQueue) {
        // This many rows end on a whole grid, with or without a line between grids.
        let period = row.width() * (row.width() + 1);
        row.gap = mem::take(&mut self.gap);
        // A number between grids must not be counted when their empty rows are.
        if row.width() <= 3 && row.filler().is_none() {
            self.close_paragraph(output);
            self.rows.push(row);
            return;
        }
        self.paragraph.push(row);
        let held = self.paragraph.len();
        if held >= MAX_HELD_ROWS && (held.is_multiple_of(period) || held >= 2 * MAX_HELD_ROWS) {
            self.close_paragraph(output);
        }
    }

    pub fn rule(&mut self, line: &str) {
        self.has_starred_border |= line.starts_with("*-");
        self.gap += 1;
    }

    pub fn blank_line(&mut self, output: &mut RecordQueue) {
        self.close_paragraph(output);
        self.gap += 1;
    }

    /// The source is silent for now: hands out what no later row could change.
    pub fn pause(&mut self, output: &mut RecordQueue) {
        let expect = output.expect;
        // Padding is judged by whole paragraphs, so one that may hold some must not be split.
        let side = side_of(&self.paragraph, &expect);
        let is_whole = [0, self.rows.len()]
            .map(|earlier| (earlier + self.paragraph.len()).is_multiple_of(side));
        let mut cells = self.paragraph.iter().flat_map(|row| &row.cells);
        let may_be_padded = cells.any(|cell| is_filler(cell));
        if is_whole.contains(&true) || !may_be_padded || are_small_puzzles(&self.paragraph, &expect)
        {
            self.close_paragraph(output);
        }
        self.drain(output, |rest, start| match start {
            RowsAhead::Line => {
                are_small_puzzles(rest, &expect)
                    && (rest.len() > 16 || givens(&rest[0]).count() >= 3)
            }
            RowsAhead::Grid(rows) => {
                // A last row that stands apart may yet turn out to start the next grid, and 1 2 3 a heading.
                let is_doubtful =
                    (rest[rows - 1].gap > 0 && rest[1].gap == 0) || counts_up(rest[0].cells.iter());
                let is_complete = rows >= side_of(rest, &expect) && !is_doubtful;
                let is_apart = |next: &GridRow| next.gap > 0 || rest.len() > rows + 1;
                is_complete || rest.get(rows).is_some_and(is_apart)
            }
            RowsAhead::Heading => true,
            RowsAhead::Triples(_) => false,
        });
        output.extend(self.held.drain(..));
    }

    /// Something else follows: hands out everything.
    pub fn finish(&mut self, output: &mut RecordQueue) {
        self.close_paragraph(output);
        self.drain(output, |_, _| true);
        output.extend(self.held.drain(..));
        self.has_starred_border = false;
    }

    fn close_paragraph(&mut self, output: &mut RecordQueue) {
        self.rows
            .extend(sheet::without_padding(mem::take(&mut self.paragraph)));
        if self.rows.len() >= MAX_HELD_ROWS {
            self.drain(output, |rest, _| rest.len() > LOOKAHEAD);
        }
    }

    fn drain(
        &mut self,
        output: &mut RecordQueue,
        is_settled: impl Fn(&[GridRow], RowsAhead) -> bool,
    ) {
        let mut start = 0;
        while start < self.rows.len() {
            let rest = &mut self.rows[start..];
            remove_labels(rest);
            let first = classify_rows(rest, output);
            if !is_settled(rest, first) {
                break;
            }
            let (rows, found) = match first {
                RowsAhead::Heading => (1, None),
                RowsAhead::Line => (1, Some(read_as_line(&rest[0], &output.expect))),
                RowsAhead::Triples(rows) => (rows, Some(Record::triples())),
                RowsAhead::Grid(rows) => (rows, Some(read_grid(&rest[..rows], &output.expect))),
            };
            start += rows;
            self.has_read_a_grid |= rows > 1;
            self.held.extend(found.map(|found| found.at(rest[0].line)));
            let mut may_join = 0;
            if self.has_starred_border {
                simple_sudoku::join_last(&mut self.held);
                may_join = simple_sudoku::MAX_EARLIER_GRIDS;
            }
            output.extend(self.held.drain(..self.held.len().saturating_sub(may_join)));
        }
        self.rows.drain(..start);
    }
}

fn read_as_line(row: &GridRow, expect: &Expect) -> Record {
    let symbol = |cell: &String| as_character(cell, 9).map_or(cell.clone(), String::from);
    read_string(&row.cells.iter().map(symbol).collect::<String>(), expect)
}

/// Reads exactly these rows as one grid.
pub fn read_grid(rows: &[GridRow], expect: &Expect) -> Record {
    let cells = rows.iter().flat_map(|row| &row.cells);
    let tokens: Vec<&str> = cells.map(String::as_str).collect();
    let is_square = expect.shape.is_none() && rows.iter().all(|row| row.width() == rows.len());
    if is_square && let Some(square) = latin_square(&tokens.concat()) {
        return Record::new(Ok(square), Symbols::Standard);
    }
    let found = shape_of(rows, expect).and_then(|shape| read_tokens(&tokens, shape, expect));
    let found = found.map(|found| marked::with_entries(found, rows));
    found.unwrap_or_else(|cause| {
        // With its rows set apart, the echo cannot be read back as a good puzzle of shifted cells.
        let rows: Vec<String> = rows.iter().map(GridRow::echo).collect();
        Record::unreadable(&rows.join("/"), cause)
    })
}

fn shape_of(rows: &[GridRow], expect: &Expect) -> Result<Shape, Unreadable> {
    let side = expect.shape.map_or(side_of(rows, expect), Shape::side);
    let (count, width) = (rows.len(), rows[0].width());
    let is_ragged = rows.iter().any(|row| row.width() != width);
    if is_ragged && let Some(index) = rows.iter().position(|row| row.width() != side) {
        let (number, line) = (index + 1, rows[index].line);
        let cells = count_cells(rows[index].width());
        return Err(format!("row {number} (line {line}) has {cells}, expected {side}").into());
    }
    let agree = |&columns: &usize| rows.iter().all(|row| row.box_columns == Some(columns));
    let drawn = rows[0].box_columns.filter(agree);
    let drawn = drawn.and_then(|columns| Shape::new(side / columns, columns).ok());
    let told = expect.shape.or(drawn.filter(|shape| shape.side() == side));
    let size = format!("{count} rows of {width} cells");
    let Some(shape) = told.or(Shape::with_side(side)).filter(|_| width == side) else {
        let likely = expect.likely_cells(count * count).isqrt();
        return Err(format!("{size}, expected {likely} rows of {likely}").into());
    };
    if count != side {
        return Err(format!("{size}, expected {side} rows").into());
    }
    if side == 16 && told.is_none() && !expect.is_drawn && may_be_small_puzzles(rows) {
        let cause = "16 lines of 16 cells with no digit past 4";
        return Err(Unreadable::advised(
            cause,
            Some(Advice::OneLargeOrManySmall),
        ));
    }
    Ok(shape)
}
