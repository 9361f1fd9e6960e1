//! Many records packed together, and the fast path that fills them in.

use std::ops::Range;
use std::sync::Arc;

use sudoku_core::{Batch, BatchBuf, ClassicLine, Problem, Shape};

use crate::content::columns::ColumnNames;
use crate::formats::array::layout::ObjectLayout;
use crate::formats::table::RowFields;
use crate::variant::may_be_layout;
use crate::{Doubt, Place, Record, Symbols, Unreadable};

const CELLS: usize = Shape::CLASSIC.cells();
/// A block takes no more records once their other fields fill this much.
const MAX_FIELD_BYTES: usize = 256 << 10;

/// Consecutive records of one input, whose puzzles have one shape. Reusing one avoids allocation.
#[derive(Debug, Default)]
pub struct Block {
    pub(crate) source: Arc<str>,
    pub(crate) columns: Arc<ColumnNames>,
    pub(crate) doubts: Vec<(Place, Doubt)>,
    /// Whether a 9x9 with no 9 is left to the parser, which notes if its zeros may be digits.
    pub(crate) wants_nines: bool,
    shape: Option<Shape>,
    len: usize,
    /// The number of records up to the last that is givens alone.
    end_of_givens: usize,
    runs: Vec<Run>,
    puzzles: BatchBuf,
    /// The solutions that the fast path read, by the record's index, up to the last that has one.
    solutions: Vec<Option<ClassicLine>>,
    field_bytes: Vec<u8>,
    field_ends: Vec<usize>,
    json_fields: Vec<bool>,
}

/// One parsed record, or else the 9x9s that the fast path read, one from each of these lines.
#[derive(Debug)]
struct Run {
    lines: Range<u64>,
    record: Option<Box<Record>>,
}

/// One record of a [`Block`]. See [`Record`] for its parts.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The puzzle, or why there is none. A plain one is the next of [`Block::puzzles`].
    pub content: Result<Problem<'a>, &'a Unreadable>,
    /// The symbols that it was written in.
    pub symbols: Symbols,
    /// The cells of the solution that came with it.
    pub solution: Option<&'a [u8]>,
    /// Something to tell the user that does not make the record invalid.
    pub remark: Option<&'a str>,
    record: Option<&'a Record>,
    line: u64,
    block: &'a Block,
    index: usize,
}

impl<'a> Entry<'a> {
    /// Where it starts.
    pub fn place(&self) -> Place {
        Place {
            source: self.block.source.clone(),
            line: self.line(),
        }
    }

    /// The name of its input.
    #[inline]
    pub fn source(&self) -> &'a str {
        &self.block.source
    }

    /// The line on which it starts.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The [`columns`](Block::columns) of its block.
    #[inline]
    pub fn columns(&self) -> &'a [String] {
        self.block.columns()
    }

    /// Which of the block's [`columns`](Block::columns) its solution was read from, if any.
    pub fn solution_column(&self) -> Option<usize> {
        let solution = self.block.columns.solution.as_ref()?;
        self.columns().iter().position(|name| name == solution)
    }

    /// The whole record, without its fields. A plain 9x9 has none.
    pub fn record(&self) -> Option<&'a Record> {
        self.record
    }

    /// Its field in one of the block's [`columns`](Block::columns). Panics if there is no such column.
    #[inline]
    pub fn field(&self, column: usize) -> &'a [u8] {
        let (width, ends) = (self.block.columns().len(), &self.block.field_ends);
        assert!(column < width, "no column {column}");
        let field = self.index * width + column;
        let start = field.checked_sub(1).map_or(0, |before| ends[before]);
        &self.block.field_bytes[start..ends[field]]
    }

    /// Whether that field is JSON, such as a number or a list, and not text. If so, and it is
    /// empty, it is `null`.
    #[inline]
    pub fn is_json(&self, column: usize) -> bool {
        self.block.json_fields[self.index * self.block.columns().len() + column]
    }
}

impl Block {
    /// How many records it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds no record.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The shape of its puzzles and pencil marks, if it has any.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// Whether every record is a 9x9 in the usual symbols that came with no solution or remark.
    pub fn is_plain(&self) -> bool {
        let is_bare = |record: &Record| {
            record.symbols == Symbols::Standard
                && record.solution.is_none()
                && record.remark.is_none()
        };
        let mut parsed = self.runs.iter().filter_map(|run| run.record.as_deref());
        self.puzzles().shape() == Shape::CLASSIC
            && self.puzzles().len() == self.len
            && self.solutions.is_empty()
            && parsed.all(is_bare)
    }

    /// The names of a table's columns, but for the puzzle's.
    pub fn columns(&self) -> &[String] {
        &self.columns.others
    }

    /// The name of the column or key that its puzzles come from.
    pub fn puzzle_column(&self) -> Option<&str> {
        self.columns.puzzle.as_deref()
    }

    /// The name of the column or key that its solutions come from.
    pub fn solution_column(&self) -> Option<&str> {
        self.columns.solution.as_deref()
    }

    /// The first doubt of each kind about its input so far, if the options keep fields.
    pub fn doubts(&self) -> &[(Place, Doubt)] {
        &self.doubts
    }

    /// The records that are givens alone, in order.
    pub fn puzzles(&self) -> Batch<'_> {
        self.puzzles.as_batch()
    }

    /// How many records come after the last that is givens alone.
    pub fn len_after_givens(&self) -> usize {
        self.len - self.end_of_givens
    }

    /// Every record, in order.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut puzzles = self.puzzles().iter();
        let records = self.runs.iter().flat_map(|run| {
            let lines = run.lines.clone();
            lines.map(|line| (line, run.record.as_deref()))
        });
        records.enumerate().map(move |(index, (line, record))| {
            let content = match record.map(Record::problem) {
                Some(own) if !own.is_ok_and(Problem::is_plain) => own,
                _ => Ok(puzzles.next().expect("each puzzle was packed").into()),
            };
            let solution = match record {
                Some(record) => record.solution.as_ref().map(|grid| grid.cells()),
                None => (self.solutions.get(index)).and_then(|it| Some(&it.as_ref()?[..])),
            };
            Entry {
                content,
                symbols: record.map_or(Symbols::Standard, |record| record.symbols),
                solution,
                remark: record.and_then(|record| record.remark.as_deref()),
                record,
                line,
                block: self,
                index,
            }
        })
    }

    /// Removes the records and keeps the memory.
    pub fn clear(&mut self) {
        (self.shape, self.len, self.end_of_givens) = (None, 0, 0);
        self.runs.clear();
        self.puzzles.clear();
        self.pack_for(Shape::CLASSIC);
        self.solutions.clear();
        self.field_bytes.clear();
        self.field_ends.clear();
        self.json_fields.clear();
    }

    pub(crate) fn has_room(&self, limit: usize) -> bool {
        self.len() < limit && self.field_bytes.len() + 8 * self.field_ends.len() < MAX_FIELD_BYTES
    }

    /// Makes room for up to `limit` 9x9s at once, since growing by copies touches more memory.
    pub(crate) fn reserve_for_run(&mut self, limit: usize) {
        /// A caller's limit may be far more than its input holds.
        const MOST: usize = 4096;
        // Rounding up lets the memory serve the next block too, if that is a little longer.
        let room = limit.min(MOST).next_power_of_two();
        self.puzzles.reserve(room.saturating_sub(self.len));
    }

    pub(crate) fn takes(&self, shape: Shape) -> bool {
        self.shape.is_none_or(|own| own == shape)
    }

    fn pack_for(&mut self, shape: Shape) {
        if self.puzzles().shape() != shape {
            self.puzzles = BatchBuf::new(shape);
        }
    }

    pub(crate) fn push(&mut self, mut record: Record) {
        self.shape = self.shape.or(record.shape());
        self.pack_for(self.shape.unwrap_or(Shape::CLASSIC));
        if let Some(givens) = record.problem().ok().and_then(Problem::plain) {
            self.puzzles.push(givens);
            self.end_of_givens = self.len + 1;
        }
        for (column, field) in std::mem::take(&mut record.fields).iter().enumerate() {
            self.push_field(field, record.json_fields.get(column) == Some(&true));
        }
        self.len += 1;
        self.fit_fields(false);
        self.runs.push(Run {
            lines: record.place.line..record.place.line + 1,
            record: Some(Box::new(record)),
        });
    }

    #[inline]
    fn push_field(&mut self, field: &[u8], is_json: bool) {
        self.json_fields.push(is_json);
        self.field_bytes.extend_from_slice(field);
        self.field_ends.push(self.field_bytes.len());
    }

    /// Gives the last records an empty field in each column that they lack, which is JSON's `null`
    /// if `pads_with_null`. It removes the fields of an object or a row that was begun, and then declined.
    #[inline]
    fn fit_fields(&mut self, pads_with_null: bool) {
        let fields = self.len * self.columns().len();
        self.field_ends.resize(fields, self.field_bytes.len());
        self.json_fields.resize(fields, pads_with_null);
        (self.field_bytes).truncate(self.field_ends.last().map_or(0, |&end| end));
    }

    #[inline(always)]
    fn push_classic(&mut self, cells: &ClassicLine, solution: Option<&ClassicLine>) -> Option<()> {
        let has_nine = || {
            cells
                .iter()
                .fold(0, |has, &digit| has | u8::from(digit == 9))
                != 0
        };
        if self.wants_nines && solution.is_none() && !has_nine() {
            return None;
        }
        self.puzzles.push(cells.as_puzzle());
        if solution.is_some() {
            self.solutions.resize(self.len, None);
            self.solutions.push(solution.copied());
        }
        self.len += 1;
        Some(())
    }

    /// Takes a line that starts with 81 digits or dots from the start of `text`, and returns the
    /// rest. After a space it may have a full grid, or a rating if no fields are being kept.
    #[inline]
    pub(crate) fn take_line<'a>(&mut self, text: &'a [u8], keeps_fields: bool) -> Option<&'a [u8]> {
        let (cells, mut rest) = split_classic(text)?;
        let mut solution = None;
        if let [b' ', after @ ..] = rest {
            (solution, rest) = match split_classic(after) {
                Some((full, rest)) if !full.contains(&0) && !may_be_layout(&*full) => {
                    (Some(full), rest)
                }
                _ if keeps_fields => return None,
                _ => (None, skip_rating(after)),
            };
        }
        let rest = after_line_ending(rest)?;
        self.push_classic(&cells, solution.as_ref())?;
        Some(rest)
    }

    /// The same for a JSON object that is written as the last one was.
    pub(crate) fn take_object<'a>(
        &mut self,
        text: &'a [u8],
        layout: &ObjectLayout,
    ) -> Option<&'a [u8]> {
        let row = layout.read(text, |field, is_json| self.push_field(field, is_json))?;
        let rest = after_line_ending(row.rest)?;
        self.push_classic(&row.puzzle, row.solution.as_ref())?;
        self.fit_fields(true);
        Some(rest)
    }

    /// Like `take_line`, for a row with no quotes whose puzzle and solution are 81 digits or dots.
    #[inline]
    pub(crate) fn take_row<'a>(
        &mut self,
        mut rest: &'a [u8],
        layout: RowFields,
    ) -> Option<&'a [u8]> {
        // The parser decides whether these start a comment, and fills in any further columns.
        if b"#/%`".contains(rest.first()?) || self.columns().len() + 1 != layout.width {
            return None;
        }
        let (mut puzzle, mut solution) = (None, None);
        for column in 0..layout.width {
            if column > 0 {
                rest = rest.strip_prefix(&[layout.delimiter])?;
            }
            let start = rest;
            if column == layout.puzzle {
                (puzzle, rest) = split_classic(rest).map(|(cells, rest)| (Some(cells), rest))?;
                continue;
            }
            if Some(column) == layout.solution {
                (solution, rest) = split_classic(rest).map(|(cells, rest)| (Some(cells), rest))?;
            } else {
                rest = &rest[memchr::memchr3(layout.delimiter, b'\n', b'\r', rest)?..];
                // A list may be groups of cells, and so state a rule.
                if matches!(start[0], b'"' | b'[' | b'{') {
                    return None;
                }
            }
            self.push_field(&start[..start.len() - rest.len()], false);
        }
        let rest = after_line_ending(rest.strip_prefix(&[layout.delimiter]).unwrap_or(rest))?;
        self.push_classic(&puzzle?, solution.as_ref())?;
        Some(rest)
    }

    /// Completes the records that the `take_` calls took from these lines, and drops what is left of
    /// one that they declined.
    pub(crate) fn end_run(&mut self, lines: Range<u64>) {
        self.fit_fields(false);
        if !lines.is_empty() {
            (self.shape, self.end_of_givens) = (Some(Shape::CLASSIC), self.len);
            self.runs.push(Run {
                lines,
                record: None,
            });
        }
    }
}

/// The digits of the 81 digits or dots at the start of a text, and what follows them.
#[inline(always)]
fn split_classic(text: &[u8]) -> Option<(ClassicLine, &[u8])> {
    let (cells, rest) = text.split_at_checked(CELLS)?;
    Some((ClassicLine::parse(cells)?, rest))
}

/// Skips text such as `7.2` or `ED=7.2/1.2/1.2`, which is too short to be another puzzle.
fn skip_rating(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix(b"ED=").unwrap_or(text);
    let is_rating = |byte: &&u8| matches!(byte, b'.'..=b'9' | b' ');
    let rating = text.iter().take(Shape::MAX_SIDE).take_while(is_rating);
    &text[rating.count()..]
}

#[inline]
fn after_line_ending(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}
