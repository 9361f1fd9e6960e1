//! Whether lines of ISS text are one puzzle or a puzzle each.
//!
//! Lines are held until one states again what another has: the size, a given, or many of the same
//! clues. Then the puzzles are parted at a blank line if that is enough, and else at every line.
//! Lines that never do are one puzzle if any of them needs the others.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{end_of_items, read_text, starts_text};
use crate::Record;
use crate::content::output::RecordQueue;
use crate::content::text::before_comment;
use crate::source::MAX_RECORD_BYTES;

/// Two lines of clues that share this many cells under the same kind of item are two puzzles.
const SHARED_CELLS: usize = 4;
/// With no givens, up to three rules are a whole puzzle only on so many cells, by their number.
const CELLS_OF_A_PUZZLE: [usize; 4] = [1, 30, 12, 12];

/// The lines that are held until it is known where their puzzle ends.
#[derive(Default)]
pub struct IssLines {
    /// Those above the last blank line, and those below it.
    earlier: Lines,
    latest: Lines,
    is_line_by_line: bool,
}

#[derive(Default)]
struct Lines {
    texts: Vec<(u64, String)>,
    bytes: usize,
    /// How many of them cannot be a puzzle alone.
    parts: usize,
    /// Hashes of what a puzzle states only once, and of each cell of a clue with its kind.
    once: HashSet<u64>,
    clues: HashSet<u64>,
}

impl IssLines {
    pub fn is_empty(&self) -> bool {
        self.earlier.texts.is_empty() && self.latest.texts.is_empty()
    }

    /// Holds a trimmed line if it is a part of a text. Any other line ends the text.
    pub fn takes(&mut self, line: &str, number: u64, output: &mut RecordQueue) -> bool {
        if self.is_line_by_line
            || (self.is_empty() && !matches!(line.as_bytes(), [b'.', b'~' | b'A'..=b'Z', ..]))
            || line.starts_with(['#', '/', '%'])
        {
            return false;
        }
        if line.is_empty() {
            self.earlier.append(std::mem::take(&mut self.latest));
            return false;
        }
        let line = before_comment(line).trim_end();
        if !self.belongs(line) {
            self.finish(output);
            return false;
        }
        let next = Lines::of(line, number);
        let parts = self.latest.parts + next.parts;
        if self.latest.is_restated_by(&next) && 2 * parts <= self.latest.texts.len() {
            std::mem::take(&mut self.earlier).emit(output);
            std::mem::take(&mut self.latest).emit_each(output);
            next.emit_each(output);
            self.is_line_by_line = true;
            return true;
        }
        if self.earlier.is_restated_by(&next) {
            std::mem::take(&mut self.earlier).emit(output);
        }
        self.latest.append(next);
        true
    }

    fn belongs(&self, line: &str) -> bool {
        let is_name = |it: &str| it.bytes().all(|it| it.is_ascii_alphabetic());
        let is_flag = matches!(line.as_bytes(), [b'.', b'A'..=b'Z', b'a'..=b'z', ..])
            && line.split('.').all(is_name);
        if starts_text(line) || is_flag {
            // One with a name or a solution after it is a whole puzzle, unless parts lead up to it.
            return end_of_items(line) == line.len() || self.earlier.parts + self.latest.parts > 0;
        }
        // The rest of an item that was wrapped.
        let is_end = (line.len() <= 7 || line.contains('_') && line.ends_with(char::is_numeric))
            && line.starts_with(|c: char| c.is_ascii_digit() || "_RrCc".contains(c));
        let is_word = !line.contains([' ', '\t', ',', '?', '/']);
        !self.is_empty() && (line.starts_with('~') || is_word && (is_end || line.contains('~')))
    }

    /// The source is silent: one line that may be a whole puzzle is taken to be one.
    pub fn pause(&mut self, output: &mut RecordQueue) {
        let both = [&self.earlier, &self.latest];
        if both
            .iter()
            .map(|it| it.texts.len() + it.parts)
            .sum::<usize>()
            == 1
        {
            self.finish(output);
        }
    }

    pub fn finish(&mut self, output: &mut RecordQueue) {
        if self.is_empty() {
            return;
        }
        self.earlier.append(std::mem::take(&mut self.latest));
        std::mem::take(&mut self.earlier).emit(output);
    }
}

impl Lines {
    fn of(line: &str, number: u64) -> Lines {
        let hash =
            |fact: (&str, &str)| BuildHasherDefault::<DefaultHasher>::default().hash_one(fact);
        let mut lines = Lines {
            texts: vec![(number, line.to_owned())],
            bytes: line.len(),
            ..Lines::default()
        };
        let (mut rules, mut cells, mut has_givens) = (0, 0, false);
        for item in line.split('.').skip(1).filter(|it| !it.is_empty()) {
            let mut arguments = item.split('~').map(str::trim);
            let name = arguments.next().unwrap_or_default();
            let places = arguments.filter(|it| it.starts_with(['R', 'r', 'C']));
            cells += places.clone().count();
            match name {
                "Shape" => _ = lines.once.insert(hash((name, ""))),
                "" => {
                    has_givens = true;
                    for (cell, digits) in places.filter_map(|it| it.split_once('_')) {
                        let facts = if digits.contains('_') {
                            &mut lines.clues
                        } else {
                            &mut lines.once
                        };
                        facts.insert(hash((name, cell)));
                    }
                }
                _ => {
                    rules += 1;
                    lines.clues.extend(places.map(|cell| hash((name, cell))));
                }
            }
        }
        if has_givens && rules > 0 {
            lines.once.insert(hash(("", "givens beside rules")));
        }
        let is_too_little =
            !has_givens && CELLS_OF_A_PUZZLE.get(rules).is_some_and(|&it| cells < it);
        if is_too_little || !line.starts_with('.') || line.ends_with('~') && rules <= 1 {
            lines.parts = usize::from(!line.starts_with(".Shape"));
        }
        if lines.parts > 0 || (rules == 1 && !has_givens) {
            // Clues of one puzzle share cells too, as the branches of a line do.
            lines.clues.clear();
        }
        lines
    }

    fn is_restated_by(&self, next: &Lines) -> bool {
        !self.once.is_disjoint(&next.once)
            || self.clues.intersection(&next.clues).count() >= SHARED_CELLS
    }

    fn append(&mut self, later: Lines) {
        if self.bytes <= MAX_RECORD_BYTES {
            self.texts.extend(later.texts);
            self.once.extend(later.once);
            self.clues.extend(later.clues);
        }
        (self.bytes, self.parts) = (self.bytes + later.bytes, self.parts + later.parts);
    }

    /// Whether some line needs the others: it is a part, it has the only givens and nothing else,
    /// or it goes on with the kind of item that the line before it ends in.
    fn are_one(&self) -> bool {
        let names = |text| {
            str::split(text, '.')
                .filter(|it| !it.is_empty())
                .filter_map(|it| it.split('~').next())
        };
        let texts = || self.texts.iter().map(|it| it.1.as_str());
        let with_givens = Vec::from_iter(texts().filter(|text| text.contains(".~")));
        let goes_on = |(above, below)| {
            names(above)
                .next_back()
                .filter(|it| !it.is_empty())
                .is_some_and(|it| names(below).next() == Some(it))
        };
        self.parts > 0
            || texts().any(|text| names(text).eq(["Shape"]))
            || matches!(with_givens[..], [text] if names(text).all(str::is_empty))
            || texts().zip(texts().skip(1)).any(goes_on)
    }

    fn emit(self, output: &mut RecordQueue) {
        let Some(&(first, _)) = self.texts.first() else {
            return;
        };
        let count = self.texts.len();
        if self.bytes > MAX_RECORD_BYTES {
            output.push(first, Record::too_long());
        } else if count == 1 || self.are_one() {
            let text = String::from_iter(self.texts.into_iter().map(|it| it.1));
            let mut found = read_text(&text, &output.expect);
            if count > 1 && 2 * self.parts < count - 1 {
                found.add_remark(&format!("{count} lines were read as one puzzle; if each is one, start each with its `.Shape`"));
            }
            output.push(first, found);
        } else {
            let warning = "each line was read as a puzzle; if they are one, put its `.Shape` on a line by itself";
            output.warning = Some(format!("{}:{first}: {warning}", output.source));
            self.emit_each(output);
        }
    }

    fn emit_each(self, output: &mut RecordQueue) {
        for (number, text) in self.texts {
            output.push(number, read_text(&text, &output.expect));
        }
    }
}
