//! Whether lines of ISS text are one puzzle or a puzzle each.
//!
//! The text has no mark for the end of a puzzle, so lines are held and searched for signs of
//! either. With signs of both or of neither they are refused. `docs/variants.md` states the rule.

use std::collections::{HashMap, HashSet};

use super::{FLAGS, end_of_items, read_text, starts_text};
use crate::content::output::RecordQueue;
use crate::content::text::{before_comment, is_listed};
use crate::source::MAX_RECORD_BYTES;
use crate::{Advice, Record, Unreadable};

/// The fewest givens of a 9x9 with one solution. One kind of clue on fewer cells is no puzzle.
const FEWEST_CELLS: usize = 17;
/// What a clue outside the grid counts as.
const CELLS_OF_A_ROW: usize = 9;
/// Clues of one kind on this many of the same cells, either side of a blank line, may be two puzzles'.
const SHARED_CELLS: usize = 3;
const PART_IN_A_LIST: &str = "this line of ISS text may be a puzzle or a part of one";

/// The lines that are held until it is known where their puzzle ends.
#[derive(Default)]
pub struct IssLines {
    held: Held,
    /// The last line, which the next may continue in the middle of an item.
    last: Option<HeldLine>,
    /// The lines above were a puzzle each, so the next ones are too.
    is_list: bool,
    /// A blank line has come since the last one.
    has_gap: bool,
}

struct HeldLine {
    number: u64,
    text: String,
    is_wrapped: bool,
    follows_gap: bool,
}

#[derive(Default)]
struct Held {
    lines: Vec<HeldLine>,
    bytes: usize,
    /// The kind and the place of each item so far, and how many gaps came before the first.
    clues: HashMap<(String, String), usize>,
    gaps: usize,
    /// How many clues repeat one from before a gap, and how many cells of cages repeat at all.
    shared: usize,
    caged_twice: usize,
    has_flag_twice: bool,
    has_part: bool,
    /// How many lines have givens beside rules.
    whole_lines: usize,
    has_repeat: bool,
}

impl IssLines {
    pub fn is_empty(&self) -> bool {
        self.last.is_none()
    }

    /// Holds a trimmed line if it is a part of a text. Any other line ends the text.
    pub fn takes(&mut self, line: &str, number: u64, output: &mut RecordQueue) -> bool {
        self.has_gap |= line.is_empty();
        if (self.is_empty() && !matches!(line.as_bytes(), [b'.', b'~' | b'A'..=b'Z', ..]))
            || line.is_empty()
            || line.starts_with(['#', '/', '%'])
        {
            return false;
        }
        let text = before_comment(line).trim_end();
        if !self.belongs(text) {
            self.finish(output);
            return false;
        }
        if let Some(last) = self.last.as_mut().filter(|_| !text.starts_with('.')) {
            last.is_wrapped = true;
            if last.text.len() <= MAX_RECORD_BYTES {
                last.text += text;
            }
            return true;
        }
        let line = HeldLine {
            number,
            text: text.to_owned(),
            is_wrapped: false,
            follows_gap: std::mem::take(&mut self.has_gap),
        };
        self.hold_last(output);
        if line.starts_with_size() && self.held.first_is(HeldLine::starts_with_size) {
            self.finish(output);
        }
        self.last = Some(line);
        true
    }

    fn belongs(&self, line: &str) -> bool {
        let is_name = |it: &str| it.bytes().all(|it| it.is_ascii_alphabetic());
        let is_flag = matches!(line.as_bytes(), [b'.', b'A'..=b'Z', b'a'..=b'z', ..])
            && line.split('.').all(is_name);
        if starts_text(line) || is_flag {
            // One with a name or a solution after it is a whole puzzle, unless parts lead up to it.
            return end_of_items(line) == line.len()
                || self.held.has_part
                || self.last.as_ref().is_some_and(HeldLine::is_part);
        }
        // The rest of an item that was wrapped.
        let is_end = (line.len() <= 7 || line.contains('_') && line.ends_with(char::is_numeric))
            && line.starts_with(|c: char| c.is_ascii_digit() || "_RrCc".contains(c));
        let is_word = !line.contains([' ', '\t', ',', '?', '/']);
        !self.is_empty() && (line.starts_with('~') || is_word && (is_end || line.contains('~')))
    }

    fn hold_last(&mut self, output: &mut RecordQueue) {
        let Some(line) = self.last.take() else {
            return;
        };
        if self.is_list {
            match (line.is_part(), line.starts_with_size()) {
                (false, _) => return line.emit(output),
                (true, false) => return line.refuse(PART_IN_A_LIST, output),
                (true, true) => self.is_list = false,
            }
        }
        self.held.push(line);
        if self.held.has_repeat && !self.held.has_part {
            std::mem::take(&mut self.held).emit_each(output);
            self.is_list = true;
        }
    }

    /// The source is silent: one line that may be a whole puzzle is taken to be one.
    pub fn pause(&mut self, output: &mut RecordQueue) {
        let may_be_whole =
            |it: &HeldLine| !it.is_part() || it.starts_with_size() && !it.is_only_size();
        if self.held.lines.is_empty() && self.last.as_ref().is_some_and(may_be_whole) {
            self.is_list = true;
            self.finish(output);
        }
    }

    pub fn finish(&mut self, output: &mut RecordQueue) {
        self.hold_last(output);
        if !self.held.lines.is_empty() {
            std::mem::take(&mut self.held).emit(output);
        }
    }
}

impl HeldLine {
    /// The kind of each item, which is empty for givens, and the cells or rows that it names.
    fn items(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        let is_place = |it: &&str| match it.as_bytes() {
            [b'R' | b'r', _, b'C' | b'c', _] | [b'R' | b'r', _, b'C' | b'c', _, b'_', ..] => true,
            [b'R' | b'r' | b'C' | b'c', number @ ..] => matches!(number, [_] | [b'1', _]),
            _ => false,
        };
        let items = self.text.split('.').filter(|it| !it.trim().is_empty());
        items.map(move |item| {
            let mut arguments = item.split('~').map(str::trim);
            let kind = arguments.next().unwrap_or_default();
            (kind, arguments.filter(is_place))
        })
    }

    fn starts_with_size(&self) -> bool {
        self.text.starts_with(".Shape")
    }

    fn is_only_size(&self) -> bool {
        self.items().map(|it| it.0).eq(["Shape"])
    }

    /// Whether it cannot be a puzzle alone.
    fn is_part(&self) -> bool {
        let (mut cells, mut first, mut is_mixed) = (0, None, false);
        for (kind, places) in self.items() {
            is_mixed |= kind != *first.get_or_insert(kind);
            let size = |place: &str| match (kind, place.len()) {
                ("LittleKiller", _) | (_, 2 | 3) => CELLS_OF_A_ROW,
                ("Quad", _) => 4,
                _ => 1,
            };
            cells += places.map(size).sum::<usize>();
        }
        self.is_wrapped || cells == 0 || (cells < FEWEST_CELLS && !is_mixed)
    }

    fn emit(self, output: &mut RecordQueue) {
        output.push(self.number, read_text(&self.text, &output.expect));
    }

    fn refuse(&self, doubt: &str, output: &mut RecordQueue) {
        let cause = format!(
            "{doubt}: start each puzzle with its size, as `.Shape~9x9`, on a line by itself if \
             the puzzle has more lines"
        );
        let cause = Unreadable::advised(&cause, Some(Advice::PuzzleOnEachLine));
        output.push(self.number, Record::unreadable(&self.text, cause));
    }
}

impl Held {
    fn first_is(&self, test: fn(&HeldLine) -> bool) -> bool {
        self.lines.first().is_some_and(test)
    }

    fn push(&mut self, line: HeldLine) {
        self.bytes += line.text.len();
        if self.bytes > MAX_RECORD_BYTES && !self.lines.is_empty() {
            return;
        }
        let (mut rules, mut has_givens, mut clues) = (0, false, HashSet::new());
        for (kind, places) in line.items() {
            let clue = |kind: &str, place: &str| (kind.to_owned(), place.to_ascii_lowercase());
            has_givens |= kind.is_empty();
            rules += usize::from(!kind.is_empty() && kind != "Shape");
            if kind == "Shape" {
                self.has_repeat |= self.clues.insert(clue(kind, ""), 0).is_some();
            } else if is_listed(FLAGS, kind) {
                self.has_flag_twice |= self.clues.insert(clue(kind, ""), 0).is_some();
            }
            clues.extend(places.map(|place| match place.split_once('_') {
                Some((cell, digits)) if digits.contains('_') => clue("candidates", cell),
                Some((cell, _)) => clue("", cell),
                None => clue(kind, place),
            }));
        }
        let is_part = line.is_part();
        let repeated = || clues.iter().filter(|&it| self.clues.contains_key(it));
        self.gaps += usize::from(line.follows_gap);
        self.shared += repeated().filter(|&it| self.clues[it] < self.gaps).count();
        self.caged_twice += repeated().filter(|(kind, _)| kind == "Cage").count();
        // The clues of one puzzle share cells too, so a single one repeats nothing.
        let is_many_clues = !is_part && (has_givens || rules > 1);
        self.has_repeat |= repeated().any(|(kind, _)| kind.is_empty())
            || (is_many_clues && 2 * repeated().count() >= clues.len());
        self.has_part |= is_part;
        self.whole_lines += usize::from(has_givens && rules > 0 && !is_part);
        self.has_repeat |= self.whole_lines > 1;
        for clue in clues {
            self.clues.entry(clue).or_insert(self.gaps);
        }
        self.lines.push(line);
    }

    fn emit(self, output: &mut RecordQueue) {
        let first = &self.lines[0];
        let may_be_several = self.whole_lines > 0
            || self.has_flag_twice
            || self.shared >= SHARED_CELLS
            || self.caged_twice >= FEWEST_CELLS;
        let is_one = !self.has_repeat
            && self.has_part
            && (!may_be_several || self.first_is(HeldLine::is_only_size));
        if self.bytes > MAX_RECORD_BYTES {
            output.push(first.number, Record::too_long());
        } else if is_one || self.lines.len() == 1 {
            let text = String::from_iter(self.lines.iter().map(|it| it.text.as_str()));
            output.push(first.number, read_text(&text, &output.expect));
        } else if self.whole_lines > 0 && !self.has_part {
            let warning = "each line was read as a puzzle; if they are one, start it with its \
                           `.Shape` on a line by itself";
            output.warning = Some(format!("{}:{}: {warning}", output.source, first.number));
            self.emit_each(output);
        } else {
            let count = self.lines.len();
            let doubt = format!("these {count} lines of ISS text may be one puzzle or several");
            first.refuse(&doubt, output);
        }
    }

    fn emit_each(self, output: &mut RecordQueue) {
        self.lines.into_iter().for_each(|line| line.emit(output));
    }
}
