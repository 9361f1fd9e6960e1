//! What one line is, seen by itself.

use sudoku_core::ClassicLine;

use super::grid::marked;
use super::grid::row::{self, GridRow};
use super::{array, oneline};
use crate::Record;
use crate::content::cells::read_string;
use crate::content::output::RecordQueue;
use crate::content::prose;
use crate::content::text::{is_number, is_one_of};

pub enum LineKind {
    Blank,
    Comment,
    /// A border between rows.
    Rule,
    /// Whole records, good or bad.
    Puzzles(Vec<Record>),
    Row(GridRow),
    /// The start of an array, an object, or a comment of several lines.
    Brackets,
    Text,
}

impl LineKind {
    pub fn of(text: &str, number: u64, output: &RecordQueue) -> LineKind {
        let line = text.trim();
        // Tabs alone may be a spreadsheet's row of blank cells.
        if line.is_empty() && !text.contains('\t') {
            LineKind::Blank
        } else if ClassicLine::parse(line.as_bytes()).is_some() && !output.options.keep_fields {
            LineKind::Puzzles(vec![read_string(line, &output.expect)])
        } else if let Some(row) = marked::read_row(line, number) {
            LineKind::Row(row)
        } else if line.starts_with("/*") && !line.contains("*/") {
            LineKind::Brackets
        } else if let Some(found) = prediction_in_comment(line, output) {
            LineKind::Puzzles(vec![found])
        } else if is_comment(line) || is_saved_move(line) {
            LineKind::Comment
        } else if row::is_rule(line) {
            LineKind::Rule
        } else if is_failed_verdict(line) {
            let cause = "a verdict with no grid, not a puzzle";
            LineKind::Puzzles(vec![Record::unreadable(line, cause)])
        } else if line == "null" {
            LineKind::Puzzles(vec![Record::not_a_puzzle(line)])
        } else if line.starts_with(['[', '{']) {
            LineKind::Brackets
        } else if let Some(puzzles) = oneline::read_line(text, output) {
            LineKind::Puzzles(puzzles)
        } else if array::starts_here(line) {
            LineKind::Brackets
        } else if let Some(row) = GridRow::read(text, number) {
            LineKind::Row(row)
        } else if line.chars().all(|c| is_one_of(c, ",;\t\"| ")) {
            LineKind::Blank
        } else if let Some(found) = oneline::read_separated(text, &output.expect) {
            LineKind::Puzzles(vec![found])
        } else {
            LineKind::Text
        }
    }
}

fn is_comment(line: &str) -> bool {
    let marks = ["#", "//", "%", "/*", "```"];
    marks.iter().any(|mark| line.starts_with(mark))
}

/// The grid, good or damaged, of a prediction that starts as a comment does.
fn prediction_in_comment(line: &str, output: &RecordQueue) -> Option<Record> {
    if !output.options.strict || !is_comment(line) {
        return None;
    }
    let in_words = oneline::read_line(line, output).map(|mut found| found.swap_remove(0));
    in_words.or_else(|| prose::grids(line, &output.expect).pop())
}

/// Whether a line is a comment and no record. Among predictions, that takes a line with no grid
/// that is at the top of the input, or is the fence of a block of code.
pub fn is_skipped(line: &str, is_at_top: bool, output: &RecordQueue) -> bool {
    is_comment(line)
        && (!output.options.strict || is_at_top || line.starts_with("```"))
        && prediction_in_comment(line, output).is_none()
}

/// Whether a line is a move as Simple Sudoku saves them after the grid, such as `I0204`.
fn is_saved_move(line: &str) -> bool {
    (5..=6).contains(&line.len()) && line.strip_prefix(['I', 'E']).is_some_and(is_number)
}

/// Whether a line is what `sudoku solve` writes for a record that got no solution.
fn is_failed_verdict(line: &str) -> bool {
    matches!(line.split(':').next(), Some("invalid" | "none" | "unknown"))
}

/// Whether a line is what `sudoku solve` writes under a solution that it has drawn.
pub fn is_caption(line: &str) -> bool {
    let verdict = line.split(':').next();
    matches!(verdict, Some("unique" | "multiple" | "solved"))
}
