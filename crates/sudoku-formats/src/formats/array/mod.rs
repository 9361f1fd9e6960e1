//! JSON, JSON Lines and the array literals of programming languages.
//!
//! [`Scanner`] finds where each outermost value ends, and cuts a huge list into parts. [`parser`]
//! makes a tree of the value, and [`meaning`] finds its puzzles.

mod fpuzzles;
pub mod layout;
mod meaning;
mod node;
mod parser;
pub mod paths;
mod scanner;

use super::grid::row::GridRow;
use crate::content::output::RecordQueue;
use crate::content::text::{before_comment, is_digit_or_blank, is_one_of, plain};
use crate::source::{LinePart, MAX_RECORD_BYTES};
use crate::{Doubt, Format, Record};
use layout::ObjectLayout;
use meaning::{Interpreter, Meaning};
use scanner::{MAX_DEPTH, ScanEnd, Scanner};

/// Whether a line opens an array or an object, alone or as a value in a program.
pub fn starts_here(line: &str) -> bool {
    let Some(start) = line.find(['[', '{', '(']) else {
        return false;
    };
    let (before, from) = line.split_at(start);
    let opens_tuples = from.starts_with("((") || (from == "(" && before.contains('='));
    if from.starts_with('(') && !opens_tuples && !from.contains(['[', '{']) {
        return false;
    }
    let nested_starts = ["[[", "{{", "([", ": ["];
    before.is_empty()
        || line.contains('=')
        || nested_starts.iter().any(|start| line.contains(start))
}

#[derive(Default)]
pub struct ArrayReader {
    scanner: Scanner,
    /// The brackets that began the open value, and the last value that took one line. Another
    /// line that begins so is the next record of JSON Lines, even if this one is broken.
    openings: [Option<String>; 2],
    /// Set once the open value has proved to be a list of records.
    cut: Option<Cut>,
    /// Whether the rest of a refused value is being passed over.
    is_skipping: bool,
    /// Whether each outermost value is one prediction, whatever it holds.
    reads_rows: bool,
    /// The layout of the value that was last read, if it has one.
    layout: Option<ObjectLayout>,
    /// The line of the first object that gave several puzzles, and was no row.
    split_row: Option<u64>,
    /// Whether some outermost list gave several records, and may have been one row.
    has_split_list: bool,
    /// Whether the open value has had the key that the user named. A deeper one is then not that key.
    has_wanted_key: bool,
}

/// What is known of the start of a long value, whose records have been emitted.
#[derive(Clone, Copy, Default)]
struct Cut {
    /// It was last cut in an inner list, so that the next row starts none.
    is_inside: bool,
    /// Most records before its first cut were puzzles.
    began_with_puzzles: bool,
}

impl ArrayReader {
    /// Reads a line that must hold whole values, and says whether it gave any record.
    /// If it `is_row`, a list is the replies to one puzzle.
    pub fn read_alone(piece: LinePart<'_>, is_row: bool, output: &mut RecordQueue) -> bool {
        let (mut arrays, count) = (ArrayReader::default(), output.count);
        arrays.reads_rows = is_row;
        arrays.read(piece, output);
        arrays.finish(output);
        output.count > count
    }

    pub fn is_open(&self) -> bool {
        self.is_skipping || self.scanner.is_open()
    }

    /// Whether a piece belongs to a value. It ends the open one if the line plainly starts another.
    pub fn takes(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) -> bool {
        if !piece.starts_line || (piece.ends_line && !self.is_open()) {
            return self.is_open();
        }
        let line = plain(piece.bytes);
        let opening = opening_of(&line);
        let starts_another = if self.is_skipping {
            line.starts_with(|c: char| !c.is_whitespace() && !is_one_of(c, "]}),"))
        } else {
            let is_bare_puzzle = line.len() >= 36 && line.trim_end().chars().all(is_digit_or_blank);
            let is_like_earlier = self.openings.iter().flatten().any(|it| it == opening);
            (is_bare_puzzle && !self.scanner.is_in_comment())
                || (is_like_earlier && !self.scanner.lists_values_that_open_with(opening))
        };
        if starts_another {
            self.finish(output);
        }
        self.is_open() || (!piece.ends_line && starts_here(line.trim()))
    }

    /// Emits the records that a piece completes. It returns the arrays that may be rows of a grid.
    pub fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) -> Vec<GridRow> {
        let (starts_value, count) = (!self.is_open(), output.count);
        let line = plain(piece.bytes);
        if starts_value {
            self.openings[0] = Some(opening_of(&line).to_owned()).filter(|start| !start.is_empty());
        }
        // Typographic quotes are text inside a JSON string, and stand for quotes where there is none.
        let has_string = piece.bytes.contains(&b'"') || !piece.is_whole();
        let bytes = if has_string {
            piece.bytes
        } else {
            line.as_bytes()
        };
        let mut rows = Vec::new();
        for mut rest in [bytes, if piece.ends_line { b"\n" } else { b"" }] {
            while !self.is_skipping
                && let Some(stop) = self.scanner.scan(&mut rest, piece.line)
            {
                self.act_on(stop, &mut rows, output);
            }
        }
        if starts_value && !self.is_open() && output.count > count {
            self.openings[1] = self.openings[0].take();
        }
        // A line that ends by opening something is laid out over many lines on purpose.
        if self.is_open() && before_comment(&line).trim_end().ends_with(['[', '{', '(']) {
            self.openings[0] = None;
        }
        rows
    }

    fn act_on(&mut self, stop: ScanEnd, rows: &mut Vec<GridRow>, output: &mut RecordQueue) {
        let line = self.scanner.first_line();
        match stop {
            ScanEnd::Closed => {
                let text = self.scanner.take_value();
                let meaning = self.interpret(&text, line, false, output);
                self.note_split_rows(&meaning, text[0], line, output);
                match meaning {
                    Meaning::Row(row) if row.width() >= 4 => rows.push(row),
                    Meaning::NoPuzzle if self.cut.is_some() => {}
                    meaning => output.extend(meaning.into_records(line, &output.expect)),
                }
                if let Some(line) = self.split_row.filter(|_| output.columns.puzzle.is_some()) {
                    output.doubt(line, Doubt::SplitRow, || true);
                }
                (self.cut, output.object_layout) = (None, self.layout.take());
            }
            ScanEnd::TooLong if self.emit_finished_records(output) => {}
            ScanEnd::TooLong => {
                output.doubt(line, Doubt::TooLong, || true);
                self.refuse(line, Record::too_long(), output);
            }
            ScanEnd::TooDeep => {
                self.emit_finished_records(output);
                let cause = format!("arrays or objects are nested past the limit of {MAX_DEPTH}");
                let line = self.scanner.first_line();
                self.refuse(line, Record::unreadable("", cause), output);
            }
        }
    }

    /// Notes a value that gives several records, though it may be one row of a log.
    fn note_split_rows(
        &mut self,
        meaning: &Meaning,
        opener: u8,
        line: u64,
        output: &mut RecordQueue,
    ) {
        let Meaning::Records(records) = meaning else {
            return;
        };
        let are_bare = records.iter().filter(|it| it.columns.is_none()).count() > 1;
        let are_replies = || are_bare && records.iter().all(|it| it.is_full() || !it.is_readable());
        // A request and its response have their grids under different keys.
        let mut keys = records
            .iter()
            .filter_map(|it| it.columns.as_ref()?.puzzle.as_ref());
        if opener == b'{' && are_bare {
            self.split_row.get_or_insert(line);
        } else if opener == b'['
            && !output.options.strict
            && (are_replies() || keys.next().is_some_and(|first| keys.any(|it| it != first)))
            && std::mem::replace(&mut self.has_split_list, true)
        {
            output.doubt(line, Doubt::Log, || true);
        }
    }

    /// What a value means, or the finished start of one if it `is_part`.
    fn interpret(
        &mut self,
        bytes: &[u8],
        line: u64,
        is_part: bool,
        output: &mut RecordQueue,
    ) -> Meaning {
        let mut text = String::from_utf8_lossy(bytes);
        let error = parser::json_error(&text);
        if let Some(error) = &error {
            let must_be_json = match cfg!(feature = "json") {
                true => output.options.format == Some(Format::Json),
                false => text.contains("\":"),
            };
            if must_be_json {
                return Meaning::Records(vec![Record::unreadable(&text, error).at(line)]);
            }
            text = plain(bytes);
        }
        let node = parser::parse(&text, line, error.is_none());
        let wanted = output.options.column.as_deref();
        let has_key = wanted.is_some_and(|key| node.member(&[key]).is_some());
        self.has_wanted_key = has_key || (self.has_wanted_key && self.cut.is_some());
        if self.has_wanted_key && !has_key {
            return Meaning::NoPuzzle;
        }
        let follows_puzzles = self.cut.is_some_and(|it| it.began_with_puzzles);
        if (is_part || self.cut.is_some()) && meaning::needs_whole_table(&node, follows_puzzles) {
            output.doubt(line, Doubt::LargeTable, || true);
            self.refuse(
                line,
                Record::unreadable("", Doubt::LargeTable.to_string()),
                output,
            );
            return Meaning::Nothing;
        }
        let interpreter = Interpreter::new(output);
        let mut meaning = interpreter.outermost(&node, self.reads_rows);
        let has_missed_replies = interpreter.misses_replies(&node, &meaning);
        // The list that the user named may come after another long one.
        if is_part && interpreter.passes_over_records(&node, &meaning) {
            self.cut.get_or_insert_default();
        }
        output.doubt(line, Doubt::Log, || has_missed_replies);
        if let Meaning::Records(records) = &mut meaning
            && let Some(first) = records.iter_mut().find_map(|it| it.columns.as_mut())
        {
            first.starts_list &= !self.cut.is_some_and(|it| it.is_inside);
        }
        if let Meaning::Records(records) = &meaning
            && let ([record], None) = (&records[..], error)
        {
            self.layout = ObjectLayout::of(&node, record, &output.columns);
        }
        meaning
    }

    /// Emits the finished elements of an open list of records, and says whether there is one.
    fn emit_finished_records(&mut self, output: &mut RecordQueue) -> bool {
        let Some(part) = self.scanner.finished_part() else {
            return false;
        };
        let records = match self.interpret(&part.text, self.scanner.first_line(), true, output) {
            _ if self.is_skipping => return true,
            Meaning::Records(records) => records,
            _ => Vec::new(),
        };
        // One record may be an object with a long list of its own.
        let readable = records.iter().filter(|found| found.is_readable());
        if self.cut.is_none() && readable.clone().count() <= usize::from(!part.is_outermost_list) {
            return false;
        }
        let has_puzzles = 2 * readable.filter(|it| !it.is_full()).count() > records.len();
        self.cut = Some(Cut {
            is_inside: !part.is_outermost_list,
            began_with_puzzles: self.cut.map_or(has_puzzles, |it| it.began_with_puzzles),
        });
        output.extend(records);
        self.scanner.remove(&part);
        self.scanner.len() <= MAX_RECORD_BYTES
    }

    fn refuse(&mut self, line: u64, found: Record, output: &mut RecordQueue) {
        output.push(line, found);
        (self.scanner, self.cut, self.is_skipping) = (Scanner::default(), None, true);
    }

    /// Gives up on a value that is still open.
    pub fn finish(&mut self, output: &mut RecordQueue) {
        if let Some((closer, line)) = self.scanner.missing_closer() {
            self.emit_finished_records(output);
            let cause = format!("a bracket is opened and its `{closer}` is missing");
            self.refuse(line, Record::unreadable("", cause), output);
        }
        (self.scanner, self.openings[0], self.is_skipping) = (Scanner::default(), None, false);
    }
}

/// The brackets that a line starts with.
fn opening_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['[', '{']).len()]
}
