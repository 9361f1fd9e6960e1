//! Exactly one record for each line: a file of predictions, or one that is said to be lines.

use super::array::ArrayReader;
use super::array::paths::opens_words;
use super::field::{read_answer, read_field};
use super::line_kind::is_skipped;
use super::{FastPath, FormatReader, oneline};
use crate::Record;
use crate::content::doubt::{Doubt, holds_a_key};
use crate::content::output::RecordQueue;
use crate::content::reply;
use crate::content::text::plain;
use crate::source::LinePart;

#[derive(Default)]
pub struct LinesReader {
    /// A first line of JSON that holds several predictions, with its number. If it stays the only
    /// line they are the input's rows, and otherwise they are the replies to one puzzle.
    held: Option<(Vec<u8>, u64)>,
    /// Under a header that names each cell: the name of an index before them, and the delimiter.
    index: Option<(String, char)>,
}

impl FormatReader for LinesReader {
    fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) {
        if output.refuses_long_line(piece) {
            return;
        }
        let text = plain(piece.bytes);
        let (line, is_strict) = (text.trim(), output.options.strict);
        if self.held.is_some() && line.is_empty() {
            return;
        }
        self.read_held(true, output);
        if is_skipped(line, output.count == 0, output)
            || (line.is_empty() && !output.options.strict)
        {
            return;
        }
        if let Some((name, delimiter)) = &self.index
            && let Some((index, cells)) = text.split_once(*delimiter)
        {
            let mut found = read_field(cells, &output.expect);
            found.keep(name, index.trim_matches('"'), false);
            return output.push(piece.line, found);
        }
        if line.starts_with(['[', '{']) && !(is_strict && opens_words(line)) {
            if is_strict && output.count == 0 {
                let mut trial = RecordQueue::new("", &output.options);
                ArrayReader::read_alone(piece, false, &mut trial);
                self.held = (trial.count > 1).then(|| (piece.bytes.to_vec(), piece.line));
            }
            if self.held.is_some() || ArrayReader::read_alone(piece, is_strict, output) {
                return;
            }
        }
        // A log has its key in every row, so one reply that speaks of a key stops nothing.
        if is_strict && output.count == 0 {
            output.doubt(piece.line, Doubt::Log, || holds_a_key(line));
        }
        if is_strict && reply::final_part(line).len() < line.len() {
            return output.push(piece.line, read_answer(line, &output.expect));
        }
        let found = match oneline::read_line(&text, output) {
            Some(mut found) if found[0].is_readable() => found.swap_remove(0),
            _ if line.is_empty() => Record::unreadable("", "the line is blank"),
            _ => read_field(&text, &output.expect),
        };
        output.push(piece.line, found);
    }

    fn finish(&mut self, output: &mut RecordQueue) -> Result<(), String> {
        self.read_held(false, output);
        Ok(())
    }

    fn fast_path(&self) -> Option<FastPath> {
        self.held.is_none().then_some(FastPath::Lines)
    }
}

impl LinesReader {
    pub fn of_cells(index: Option<(String, char)>) -> LinesReader {
        LinesReader { held: None, index }
    }

    fn read_held(&mut self, is_row: bool, output: &mut RecordQueue) {
        if let Some((bytes, line)) = self.held.take() {
            ArrayReader::read_alone(LinePart::whole(&bytes, line), is_row, output);
        }
    }
}
