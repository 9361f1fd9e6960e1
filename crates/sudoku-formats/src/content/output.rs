//! The queue that the reader of each format puts its records into.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;

use sudoku_core::Shape;

use super::columns::ColumnNames;
use super::doubt::RowLists;
use super::expect::Expect;
use crate::formats::array::layout::ObjectLayout;
use crate::source::LinePart;
use crate::{Doubt, Format, Place, ReadOptions, Record};

/// Keys that come after this many different ones are not kept.
pub const MAX_KEPT_KEYS: usize = 256;

/// The records that are finished and not yet handed out.
#[derive(Default)]
pub struct RecordQueue {
    pub source: Arc<str>,
    pub options: ReadOptions,
    pub expect: Expect,
    pub columns: Arc<ColumnNames>,
    pub records: VecDeque<Record>,
    /// How many records the input has given so far.
    pub count: u64,
    /// How the last JSON object was written, if the next ones may be read by that alone.
    pub object_layout: Option<ObjectLayout>,
    /// What to tell the user about the input as a whole.
    pub warning: Option<String>,
    pub doubts: Vec<(Place, Doubt)>,
    lists: RowLists,
    /// Whether some line was not UTF-8, so that a replacement character may stand for its bytes.
    pub has_other_encoding: bool,
}

impl RecordQueue {
    pub fn new(name: &str, options: &ReadOptions) -> RecordQueue {
        RecordQueue {
            source: name.into(),
            expect: Expect {
                shape: options.shape,
                symbols: options.symbols,
                is_drawn: options.format == Some(Format::Grid),
                ignores_drawings: options.ignore_drawings,
                previous: None,
            },
            options: options.clone(),
            ..RecordQueue::default()
        }
    }

    pub fn push(&mut self, line: u64, mut record: Record) {
        if self.options.keep_fields
            && let Some(doubt) = self.lists.compare(&record)
        {
            self.doubt(line, doubt, || true);
        }
        if let Some(own) = record.columns.take() {
            self.arrange(own, &mut record);
        }
        // A field that was not UTF-8 must not pass for text that is.
        for field in record.fields.iter_mut().filter(|_| self.has_other_encoding) {
            if let Ok(text) = str::from_utf8(field) {
                *field = Vec::from_iter(text.split('\u{fffd}').map(str::as_bytes)).join(&0xff);
            }
        }
        self.object_layout = None;
        (record.place.source, record.place.line) = (self.source.clone(), line);
        self.expect.previous = record.shape().or(self.expect.previous);
        self.count += 1;
        self.records.push_back(record);
    }

    /// Notes a doubt about a line, if it is the first of its kind and `applies`.
    pub fn doubt(&mut self, line: u64, doubt: Doubt, applies: impl FnOnce() -> bool) {
        let is_new = (self.doubts.iter()).all(|it| discriminant(&it.1) != discriminant(&doubt));
        if self.options.keep_fields && is_new && applies() {
            let source = self.source.clone();
            self.doubts.push((Place { source, line }, doubt));
        }
    }

    /// Pushes records that know their lines.
    pub fn extend(&mut self, records: impl IntoIterator<Item = Record>) {
        for record in records {
            self.push(record.place.line, record);
        }
    }

    /// Puts a record's fields in the order of the input's columns, which grow as new names appear.
    fn arrange(&mut self, own: ColumnNames, record: &mut Record) {
        if self.columns.puzzle.is_none() && own.puzzle.is_some() {
            let columns = Arc::make_mut(&mut self.columns);
            (columns.puzzle, columns.solution) = (own.puzzle, own.solution);
        }
        // A key that an object lacks is `null`.
        let is_object = !record.json_fields.is_empty();
        let mut fields = vec![(Vec::new(), is_object); self.columns.others.len()];
        record.json_fields.resize(record.fields.len(), false);
        let values = record.fields.drain(..).zip(record.json_fields.drain(..));
        for (name, value) in own.others.into_iter().zip(values) {
            match self.columns.others.iter().position(|known| *known == name) {
                Some(column) => fields[column] = value,
                None if fields.len() < MAX_KEPT_KEYS => {
                    Arc::make_mut(&mut self.columns).others.push(name);
                    fields.push(value);
                }
                None => {
                    let cause = format!("only the first {MAX_KEPT_KEYS} different keys are kept");
                    self.warning = Some(format!("{}: {cause}", self.source));
                }
            }
        }
        (record.fields, record.json_fields) = fields.into_iter().unzip();
    }

    /// Whether a piece is part of a line that is too long. The first such piece gives a bad record.
    pub fn refuses_long_line(&mut self, piece: LinePart<'_>) -> bool {
        if piece.starts_line && !piece.ends_line {
            self.doubt(piece.line, Doubt::TooLong, || piece.bytes.starts_with(b"{"));
            self.push(piece.line, Record::too_long());
        }
        !piece.is_whole()
    }

    /// Counts 9x9 puzzles that went straight into a block.
    pub fn count_classic(&mut self, puzzles: usize) {
        if puzzles > 0 {
            self.expect.previous = Some(Shape::CLASSIC);
            self.count += puzzles as u64;
        }
    }
}
