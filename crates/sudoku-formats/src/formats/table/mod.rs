//! The rows of a CSV or TSV table.

pub mod fields;

use super::field::{is_puzzle_field, read_answer, read_field};
use super::line_kind::is_skipped;
use super::mixed::MixedReader;
use super::oneline::read_words;
use super::{FastPath, FormatReader};
use crate::Record;
use crate::content::columns::is_puzzle_name;
use crate::content::output::RecordQueue;
use crate::content::text::{has_open_quote, is_label, is_report, plain};
use crate::content::variants::{self, Role};
use crate::source::{LinePart, MAX_RECORD_BYTES};
use crate::write::excerpt;
use fields::{Fields, Splitter, split_text, texts, used_width};

/// Where the fields of a row are.
#[derive(Clone, Copy)]
pub struct RowFields {
    pub delimiter: u8,
    /// How many columns count. Rows may have empty fields after them.
    pub width: usize,
    pub puzzle: usize,
    pub solution: Option<usize>,
}

pub struct TableReader {
    layout: RowFields,
    header: Option<Vec<String>>,
    /// The name of each column, and what it may say about the rules.
    roles: Vec<(String, Role)>,
    splitter: Splitter,
    /// The line and the size so far of a row with an open quote.
    open_row: Option<(u64, usize)>,
    /// Reads the lines that are no rows, in an input that only started like a table.
    other_lines: MixedReader,
}

impl FormatReader for TableReader {
    fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) {
        if !output.refuses_long_line(piece) && !self.read_line(piece.bytes, piece.line, output) {
            self.other_lines.read(piece, output);
            self.other_lines.pause(output);
        }
    }

    fn finish(&mut self, output: &mut RecordQueue) -> Result<(), String> {
        self.abandon_open_row(output);
        self.other_lines.finish(output)
    }

    fn fast_path(&self) -> Option<FastPath> {
        // It would not look at a column of rules.
        let is_plain = self.roles.iter().all(|(_, role)| *role == Role::Other);
        (is_plain && self.open_row.is_none()).then_some(FastPath::Rows(self.layout))
    }
}

impl TableReader {
    pub fn new(layout: RowFields, header: Option<Vec<String>>, names: &[String]) -> TableReader {
        TableReader {
            roles: names.iter().map(|it| (it.clone(), Role::of(it))).collect(),
            layout,
            header,
            splitter: Splitter::new(layout.delimiter),
            open_row: None,
            other_lines: MixedReader::default(),
        }
    }

    /// Reads a line. With no header to go by, it declines a label or a puzzle laid out otherwise.
    fn read_line(&mut self, bytes: &[u8], line: u64, output: &mut RecordQueue) -> bool {
        if self.open_row.is_some() && self.is_whole_row(bytes) {
            self.abandon_open_row(output);
        }
        let (first_line, size) = self.open_row.take().unwrap_or((line, 0));
        let text = plain(bytes);
        if size == 0 && text.trim().is_empty() {
            // In a table of one column, a blank line is a row with an empty field.
            return self.layout.width > 1 || self.read_row(vec![Vec::new()], line, output);
        }
        if size == 0 && is_skipped(&text, false, output) && !self.is_marked_row(bytes) {
            return true;
        }
        let size = size + bytes.len() + 1;
        match self.splitter.push(bytes) {
            Some(fields) => return self.read_row(fields, first_line, output),
            None if size <= MAX_RECORD_BYTES => self.open_row = Some((first_line, size)),
            None => {
                self.splitter.abandon();
                output.push(first_line, Record::too_long());
            }
        }
        true
    }

    /// Whether a line is a row by itself, and so not the rest of a quoted field.
    fn is_whole_row(&self, line: &[u8]) -> bool {
        let row = split_text(line, self.layout.delimiter);
        !has_open_quote(line) && row.len() >= self.layout.width.max(2) && self.holds_puzzle(&row)
    }

    /// Whether a line that starts like a comment is a row, with an id `#7` or a cell `#VALUE!`.
    fn is_marked_row(&self, line: &[u8]) -> bool {
        let row = split_text(line, self.layout.delimiter);
        let is_error_cell = || matches!(line, [b'#', b'#' | b'A'..=b'Z', ..]);
        row.len() >= self.layout.width
            && row.iter().any(|field| is_puzzle_field(field))
            && (self.layout.puzzle > 0 || is_error_cell())
            && !line.starts_with(b"# ")
    }

    fn abandon_open_row(&mut self, output: &mut RecordQueue) {
        if let Some((line, _)) = self.open_row.take() {
            let text = texts(&self.splitter.abandon()).join(",");
            let cause = "a quote is opened and never closed";
            output.push(line, Record::unreadable(&text, cause));
        }
    }

    fn read_row(&self, mut fields: Fields, line: u64, output: &mut RecordQueue) -> bool {
        let (width, puzzle) = (self.layout.width, self.layout.puzzle);
        let row = texts(&fields);
        let used = used_width(&row);
        let is_strict = output.options.strict;
        let is_filler = used == 0 || (used == 1 && is_report(&row[0]));
        if (is_filler && !is_strict) || self.header.as_ref() == Some(&row) {
            return true;
        }
        let is_misfit = row.len() < width || used > width;
        if self.header.is_none() && !is_strict && is_misfit && !self.holds_puzzle(&row) {
            let text = row.join(",");
            if is_label(&text) || read_words(&text, &output.expect).is_some() {
                return false;
            }
        }
        let is_answer = is_strict && !is_puzzle_name(&self.roles[puzzle].0);
        let mut found = match row.get(puzzle) {
            Some(text) if is_answer => read_answer(text, &output.expect),
            Some(text) if text.len() == fields[puzzle].len() => read_field(text, &output.expect),
            // The spaces around it may be blanks.
            Some(_) => read_field(&plain(&fields[puzzle]), &output.expect),
            None => {
                let cause = format!("the row ends before column {}, the puzzle's", puzzle + 1);
                Record::unreadable(&row.join(","), cause)
            }
        };
        let solution = self.layout.solution.and_then(|index| row.get(index));
        if let Some(text) = solution.filter(|text| !text.is_empty()) {
            found = found.with_solution(|expect| read_answer(text, expect));
        }
        let values = self.roles.iter().zip(&row);
        let rules = values.flat_map(|((name, role), value)| role.rules_in(name, value));
        variants::apply_stated(&mut found, rules.collect());
        if used > width {
            let extra = excerpt(&row[width..used].join(","), 200);
            let cause = format!("the row has {used} fields for {width} columns");
            found.add_remark(&format!("{cause}; the rest is `{extra}`"));
        }
        fields.resize(width, Vec::new());
        fields.remove(puzzle);
        found.fields = fields;
        output.push(line, found);
        true
    }

    fn holds_puzzle(&self, row: &[String]) -> bool {
        row.get(self.layout.puzzle)
            .is_some_and(|field| is_puzzle_field(field))
    }
}
