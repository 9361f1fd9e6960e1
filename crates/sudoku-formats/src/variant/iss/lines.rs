//! Whether lines of ISS text are one puzzle or a puzzle each.
//!
//! They are one until a line states again what another has: the size, a given, or many of the same
//! clues. Then the puzzles are parted at a blank line if that is enough, and else at every line.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{end_of_items, read_text, starts_text};
use crate::Record;
use crate::content::output::RecordQueue;
use crate::source::MAX_RECORD_BYTES;

/// Two lines of clues that share this many cells under the same kind of item are two puzzles.
const SHARED_CELLS: usize = 4;
/// A lone rule on fewer cells than this is no whole puzzle.
const CELLS_OF_A_PUZZLE: usize = 20;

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
            || (self.is_empty() && !line.starts_with('.'))
            || line.starts_with('#')
        {
            return false;
        }
        if line.is_empty() {
            self.earlier.append(std::mem::take(&mut self.latest));
            return false;
        }
        let line = line.split(" #").next().unwrap_or(line).trim_end();
        if !self.belongs(line) {
            self.finish(output);
            return false;
        }
        let next = Lines::of(line, number);
        let parts = self.latest.parts + next.parts;
        if self.latest.is_restated_by(&next) && 2 * parts <= self.latest.texts.len() {
            std::mem::take(&mut self.earlier).emit(output);
            for (number, text) in std::mem::take(&mut self.latest)
                .texts
                .into_iter()
                .chain(next.texts)
            {
                output.push(number, read_text(&text, &output.expect));
            }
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
            return end_of_items(line) == line.len();
        }
        // The rest of an item that was wrapped.
        let is_end = line.len() <= 7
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
        let is_lone_rule = !has_givens && rules <= 1 && cells < CELLS_OF_A_PUZZLE;
        if is_lone_rule || !line.starts_with('.') || line.ends_with('~') && rules <= 1 {
            // Branches of a line, for one, share cells.
            lines.clues.clear();
            lines.parts = usize::from(!(rules == 1 && line.starts_with(".Shape")));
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

    fn emit(self, output: &mut RecordQueue) {
        let Some(&(first, _)) = self.texts.first() else {
            return;
        };
        if self.bytes > MAX_RECORD_BYTES {
            return output.push(first, Record::too_long());
        }
        let count = self.texts.len();
        let mut found = read_text(
            &String::from_iter(self.texts.into_iter().map(|it| it.1)),
            &output.expect,
        );
        if count > 1 && self.parts == 0 {
            found.add_remark(&format!("{count} lines were read as one puzzle; if each is one, start each with its `.Shape`"));
        }
        output.push(first, found);
    }
}
