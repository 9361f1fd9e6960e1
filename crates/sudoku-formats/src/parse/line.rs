//! What one line is, seen by itself.

use super::expect::Expect;
use super::found::Found;
use super::row::{self, Row};
use super::{arrays, oneline, text};

pub enum Line {
    Blank,
    Comment,
    /// A border between rows.
    Rule,
    /// Whole records, good or bad.
    Puzzles(Vec<Found>),
    Row(Row),
    /// The start of an array or an object.
    Brackets,
    Text,
}

impl Line {
    pub fn classify(text: &str, number: u64, expect: &Expect) -> Line {
        let line = text.trim();
        // Tabs alone may be a spreadsheet's row of blank cells.
        if line.is_empty() && !text.contains('\t') {
            Line::Blank
        } else if text::is_comment(line) || text::is_saved_move(line) {
            Line::Comment
        } else if row::is_rule(line) {
            Line::Rule
        } else if text::is_failed_verdict(line) {
            let cause = "a verdict with no grid, not a puzzle";
            Line::Puzzles(vec![Found::unreadable(line, cause)])
        } else if line.starts_with(['[', '{']) {
            Line::Brackets
        } else if let Some(puzzles) = oneline::read_words(text, expect) {
            Line::Puzzles(puzzles)
        } else if arrays::starts_here(line) {
            Line::Brackets
        } else if let Some(row) = Row::read(text, number) {
            Line::Row(row)
        } else if line.chars().all(|c| ",;\t\"| ".contains(c)) {
            Line::Blank
        } else if let Some(found) = oneline::read_separated(text, expect) {
            Line::Puzzles(vec![found])
        } else {
            Line::Text
        }
    }

    /// Whether it may be no more than the space around something else.
    pub fn is_padding(&self) -> bool {
        match self {
            Line::Row(row) => row.filler().is_some(),
            line => matches!(line, Line::Blank | Line::Rule),
        }
    }
}
