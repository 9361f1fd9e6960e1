//! Exactly one record for each line: a file of predictions, or one that is said to be lines.

use super::array::ArrayReader;
use super::field::read_field;
use super::line_kind::is_skipped;
use super::{FastPath, FormatReader, oneline};
use crate::Record;
use crate::content::output::RecordQueue;
use crate::content::text::plain;
use crate::source::LinePart;

pub struct LinesReader;

impl FormatReader for LinesReader {
    fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) {
        if output.refuses_long_line(piece) {
            return;
        }
        let text = plain(piece.bytes);
        let line = text.trim();
        if is_skipped(line, output.count == 0, output)
            || (line.is_empty() && !output.options.strict)
        {
            return;
        }
        if line.starts_with(['[', '{']) && ArrayReader::read_alone(piece, output) {
            return;
        }
        let found = match oneline::read_line(&text, output) {
            Some(mut found) if found[0].is_readable() => found.swap_remove(0),
            _ if line.is_empty() => Record::unreadable("", "the line is blank"),
            _ => read_field(&text, &output.expect),
        };
        output.push(piece.line, found);
    }

    fn fast_path(&self) -> Option<FastPath> {
        Some(FastPath::Lines)
    }
}
