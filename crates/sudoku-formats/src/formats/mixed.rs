//! Text in which one-line puzzles, grids and arrays follow one another, with titles between them.

use sudoku_core::Shape;

use super::array::ArrayReader;
use super::grid::GridRows;
use super::grid::boundary::are_small_puzzles;
use super::grid::row::GridRow;
use super::line_kind::{LineKind, is_caption, is_skipped};
use super::{FastPath, FormatReader, oneline};
use crate::content::doubt::{Doubt, is_failure, may_be_reply};
use crate::content::output::RecordQueue;
use crate::content::text::{
    before_comment, is_heading, is_label, is_listed, is_number, is_report, plain, without_quoting,
};
use crate::source::LinePart;
use crate::variant::iss::IssLines;
use crate::write::excerpt;
use crate::{Format, Record};

#[derive(Default)]
pub struct MixedReader {
    grids: GridRows,
    arrays: ArrayReader,
    iss_lines: IssLines,
    /// The first text, which is the one record of an input that holds nothing better.
    first_text: Option<(u64, String)>,
    /// A number above the first puzzle. The next line tells whether it is the first row of a grid.
    first_number: Option<GridRow>,
    /// That number, if it is no row, after its line: how many puzzles there are, or how large they are.
    stated_count: Option<(u64, u64)>,
    /// Whether the line above was a puzzle, so that text is a bad record and not a title.
    follows_puzzle: bool,
    /// Whether this is a section of a `.sdk` file that holds a player's progress.
    in_saved_state: bool,
}

impl FormatReader for MixedReader {
    fn read(&mut self, mut piece: LinePart<'_>, output: &mut RecordQueue) {
        if piece.is_whole() {
            piece.bytes = without_quoting(piece.bytes);
        }
        if self.arrays.takes(piece, output) {
            return self.read_brackets(piece, output);
        }
        if !piece.is_whole() {
            self.iss_lines.finish(output);
            self.push_puzzles(piece.line, Vec::new(), output);
            output.refuses_long_line(piece);
            return;
        }
        let text = plain(piece.bytes);
        let line = text.trim();
        if self.is_in_saved_state(line) {
            return;
        }
        if output.options.format.is_none() && self.iss_lines.takes(line, piece.line, output) {
            return self.push_puzzles(piece.line, Vec::new(), output);
        }
        if (self.grids.has_read_a_grid || !self.grids.is_empty()) && is_caption(line) {
            return self.grids.finish(output);
        }
        let kind = LineKind::of(&text, piece.line, output);
        match (kind, output.options.format) {
            (LineKind::Blank, _) => {
                self.follows_puzzle = false;
                self.grids.blank_line(output);
            }
            (LineKind::Comment, _) => {
                let is_at_top = output.count == 0 && self.grids.is_empty();
                let has_text = line.contains(char::is_alphanumeric);
                if output.options.strict && has_text && !is_skipped(line, is_at_top, output) {
                    self.read_text(line, piece.line, output);
                }
            }
            (LineKind::Puzzles(_), Some(Format::Grid)) => {
                let found = Record::unreadable(line, "the line is too long for a row of a grid");
                self.push_puzzles(piece.line, vec![found], output);
            }
            (LineKind::Brackets, _) | (_, Some(Format::Json | Format::Array)) => {
                self.read_brackets(piece, output);
            }
            (LineKind::Rule, _) => self.grids.rule(line),
            (LineKind::Puzzles(puzzles), _) => self.push_puzzles(piece.line, puzzles, output),
            (LineKind::Row(row), _) => self.push_row(row, line, output),
            (LineKind::Text, _) => self.read_text(line, piece.line, output),
        }
    }

    fn finish(&mut self, output: &mut RecordQueue) -> Result<(), String> {
        self.settle_first_number(None, output);
        self.grids.finish(output);
        self.arrays.finish(output);
        self.iss_lines.finish(output);
        let (source, found) = (&output.source, output.count);
        if let Some((line, text)) = self.first_text.take().filter(|_| found == 0) {
            output.push(line, Record::not_a_puzzle(&text));
        } else if let Some((line, count)) = self.stated_count
            && count > found
            && !self.is_size(count, output)
        {
            let warning =
                format!("{source} starts with a count of {count} puzzles, but holds {found}");
            output.warning = Some(warning);
            output.doubt(line, Doubt::Title, || true);
        }
        Ok(())
    }

    fn pause(&mut self, output: &mut RecordQueue) {
        self.grids.pause(output);
        self.iss_lines.pause(output);
    }

    fn fast_path(&self) -> Option<FastPath> {
        let is_idle = self.grids.is_empty() && !self.arrays.is_open() && !self.in_saved_state;
        (is_idle && self.iss_lines.is_empty() && self.follows_puzzle).then_some(FastPath::Lines)
    }
}

impl MixedReader {
    fn read_brackets(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) {
        self.settle_first_number(None, output);
        let (text, starts_value) = (plain(piece.bytes), !self.arrays.is_open());
        if starts_value && (text.contains("[[") || GridRow::read(&text, piece.line).is_none()) {
            self.grids.finish(output);
        }
        let count = output.count;
        let rows = self.arrays.read(piece, output);
        let is_alone =
            starts_value && piece.is_whole() && !self.arrays.is_open() && rows.is_empty();
        if is_alone && output.count == count {
            // The brackets may be an id or a remark beside a puzzle.
            if let Some(puzzles) = oneline::read_line(&text, output) {
                return self.push_puzzles(piece.line, puzzles, output);
            }
            if text.starts_with(['[', '{']) && (self.follows_puzzle || count == 0) {
                return self.read_text(text.trim(), piece.line, output);
            }
        }
        self.follows_puzzle = is_alone && output.count > count && text.starts_with(['[', '{']);
        for row in rows {
            self.grids.push(row, output);
        }
    }

    /// A `.sdk` file saves a game in progress, which is no second puzzle, under `[State]`.
    fn is_in_saved_state(&mut self, line: &str) -> bool {
        let section = line.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        if let Some(name) = section.filter(|name| name.chars().all(char::is_alphabetic)) {
            self.in_saved_state = is_listed("state pencilmarks colours colors", name);
        }
        self.in_saved_state
    }

    fn push_puzzles(&mut self, number: u64, puzzles: Vec<Record>, output: &mut RecordQueue) {
        self.settle_first_number(None, output);
        self.grids.finish(output);
        self.follows_puzzle = true;
        for found in puzzles {
            // One word after a puzzle and its solution is usually a name or a grade.
            if let (Some(_), [_, after]) = (&found.solution, &found.fields[..])
                && let after = before_comment(&format!(" {}", plain(after))).trim()
                && (after.contains([' ', ':', '=']) || is_failure(after))
                && output.options.format.is_none()
                && !output.options.strict
            {
                output.doubt(number, Doubt::Log, || may_be_reply(after));
            }
            output.push(number, found);
        }
    }

    fn push_row(&mut self, row: GridRow, line: &str, output: &mut RecordQueue) {
        self.settle_first_number(Some(&row), output);
        let is_above_puzzles = output.count == 0 && self.grids.is_empty();
        let is_count = is_number(line) && !line.starts_with('0') && line.len() <= 9;
        let may_be_triples = row.is_triple() && row.cells[0].as_str() < "3";
        if is_above_puzzles
            && is_count
            && self.first_number.is_none()
            && self.stated_count.is_none()
        {
            self.first_number = Some(row);
        } else if is_above_puzzles && row.width() < 4 && !may_be_triples {
            self.read_text(line, row.line, output);
        } else {
            self.follows_puzzle =
                row.width() == 16 && are_small_puzzles(std::slice::from_ref(&row), &output.expect);
            self.grids.push(row, output);
        }
    }

    /// The number on the first line is a row if the next line is a row of about its width.
    fn settle_first_number(&mut self, next: Option<&GridRow>, output: &mut RecordQueue) {
        let Some(number) = self.first_number.take() else {
            return;
        };
        if next.is_some_and(|next| number.width() >= 4 && next.width() <= number.width() + 2) {
            return self.grids.push(number, output);
        }
        let text = number.cells.concat();
        self.stated_count = text.parse().ok().map(|count| (number.line, count));
        self.first_text.get_or_insert((number.line, text));
    }

    /// Whether a number is the size of the only puzzle: its cells, its side, or the side of its boxes.
    fn is_size(&self, number: u64, output: &RecordQueue) -> bool {
        let fits = |shape: Shape| {
            let box_side = self.grids.has_read_a_grid.then_some(shape.box_rows());
            [Some(shape.cells()), Some(shape.side()), box_side].contains(&Some(number as usize))
        };
        output.count == 1 && output.expect.previous.is_some_and(fits)
    }

    fn read_text(&mut self, line: &str, number: u64, output: &mut RecordQueue) {
        self.settle_first_number(None, output);
        let is_strict = output.options.strict;
        let is_label = is_label(line) && !(is_strict && is_report(line));
        if self.grids.is_inside_grid() && !self.follows_puzzle && !is_label {
            let row = GridRow::new(number, [excerpt(line, 40)]);
            return self.grids.push(row, output);
        }
        if (self.follows_puzzle || is_strict) && !is_label {
            return self.push_puzzles(number, vec![Record::not_a_puzzle(line)], output);
        }
        self.grids.finish(output);
        output.doubt(number, Doubt::Title, || !is_heading(line));
        if output.count > 0 && !is_strict {
            output.doubt(number, Doubt::Log, || may_be_reply(line));
        }
        let is_code = line.ends_with(['{', '}', ')', ';']);
        if output.count > 0 && !is_label && !is_code && output.warning.is_none() {
            let warning = "text between puzzles was skipped as a title";
            output.warning = Some(format!("{}:{number}: {warning}", output.source));
        }
        self.first_text
            .get_or_insert_with(|| (number, line.to_owned()));
    }
}
