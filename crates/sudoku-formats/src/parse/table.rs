//! The rows of a CSV or TSV table.

use std::sync::Arc;

use super::fields::{Fields, Splitter, has_open_quote, split_text, texts, used_width};
use super::found::{Found, MAX_RECORD_BYTES, Output};
use super::oneline::{is_puzzle_field, read_field, read_words};
use super::text::{excerpt, is_comment, is_label, is_report, plain};

/// Where the fields of a row are.
#[derive(Clone, Copy)]
pub struct Layout {
    pub delimiter: u8,
    /// How many columns count. Rows may have empty fields after them.
    pub width: usize,
    pub puzzle: usize,
    pub solution: Option<usize>,
}

pub struct Table {
    pub layout: Layout,
    /// The names of the columns but the puzzle's.
    pub other_columns: Arc<[String]>,
    header: Option<Vec<String>>,
    splitter: Splitter,
    /// The line and the size so far of a row with an open quote.
    open_row: Option<(u64, usize)>,
}

impl Table {
    pub fn new(layout: Layout, header: Option<Vec<String>>, other_columns: Arc<[String]>) -> Table {
        Table {
            layout,
            other_columns,
            header,
            splitter: Splitter::new(layout.delimiter),
            open_row: None,
        }
    }

    pub fn is_between_rows(&self) -> bool {
        self.open_row.is_none()
    }

    /// Reads a line. With no header to go by, it declines a label or a puzzle laid out otherwise.
    pub fn read_line(&mut self, bytes: &[u8], line: u64, output: &mut Output) -> bool {
        if self.open_row.is_some() && self.is_whole_row(bytes) {
            self.finish(output);
        }
        let (first_line, size) = self.open_row.take().unwrap_or((line, 0));
        let text = plain(bytes);
        let is_skipped =
            text.trim().is_empty() || (is_comment(&text) && !self.is_marked_row(bytes));
        if size == 0 && is_skipped {
            return true;
        }
        let size = size + bytes.len() + 1;
        match self.splitter.push(bytes) {
            Some(fields) => return self.read_row(fields, first_line, output),
            None if size <= MAX_RECORD_BYTES => self.open_row = Some((first_line, size)),
            None => {
                self.splitter.abandon();
                output.push(first_line, Found::too_long());
            }
        }
        true
    }

    /// Whether a line is a row by itself, and so not the rest of a quoted field.
    fn is_whole_row(&self, line: &[u8]) -> bool {
        !has_open_quote(line) && self.holds_puzzle(&split_text(line, self.layout.delimiter))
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

    /// Gives up on a row whose quote is still open.
    pub fn finish(&mut self, output: &mut Output) {
        if let Some((line, _)) = self.open_row.take() {
            let text = texts(&self.splitter.abandon()).join(",");
            output.push(
                line,
                Found::unreadable(&text, "a quote is opened and never closed"),
            );
        }
    }

    fn read_row(&self, mut fields: Fields, line: u64, output: &mut Output) -> bool {
        let Layout {
            width,
            puzzle,
            solution,
            ..
        } = self.layout;
        let row = texts(&fields);
        let used = used_width(&row);
        if used == 0 || (used == 1 && is_report(&row[0])) || self.header.as_ref() == Some(&row) {
            return true;
        }
        if self.header.is_none() && (row.len() < width || used > width) && !self.holds_puzzle(&row)
        {
            let text = row.join(",");
            if is_label(&text) || read_words(&text, &output.expect).is_some() {
                return false;
            }
        }
        let mut found = match row.get(puzzle) {
            Some(_) => read_field(&plain(&fields[puzzle]), &output.expect),
            None => {
                let cause = format!("the row ends before column {}, the puzzle's", puzzle + 1);
                Found::unreadable(&row.join(","), cause)
            }
        };
        if let Some(text) = solution
            .and_then(|index| row.get(index))
            .filter(|text| !text.is_empty())
        {
            found = found.with_solution(|expect| read_field(text, expect));
        }
        if used > width {
            let extra = excerpt(&row[width..used].join(","), 200);
            found.add_remark(format!(
                "the row has {used} fields for {width} columns; the rest is `{extra}`"
            ));
        }
        fields.resize(width, Vec::new());
        fields.remove(puzzle);
        output.push(line, Found { fields, ..found });
        true
    }

    fn holds_puzzle(&self, row: &[String]) -> bool {
        row.get(self.layout.puzzle)
            .is_some_and(|field| is_puzzle_field(field))
    }
}
