//! What the contents of an array or an object mean.
//!
//! An array yields each puzzle in it at once. An object keeps its grids until it closes, to
//! choose among them by their keys.

use std::mem;

use sudoku_core::Shape;

use super::boundary::are_small_puzzles;
use super::cells::{as_character, read_tokens, shape_with_cells};
use super::expect::Expect;
use super::found::{Found, Output};
use super::grids::{read_as_line, read_grid};
use super::names::{puzzle_rank, solution_rank};
use super::oneline::{is_puzzle_field, read_field};
use super::row::Row;
use super::text::is_digit_or_blank;
use crate::Advice;
use crate::advice::Message;

/// An object with more grids than this is a collection of them, and need not be held.
const MAX_HELD_GRIDS: usize = 64;

/// A finished value, on its way to the brackets around it.
pub enum Value {
    Scalar(String),
    /// A few cells.
    Row(Row),
    /// More cells than a row has.
    Cells(Vec<String>),
    Rows(Vec<Row>),
    /// Its puzzles have been handed out.
    Records,
    EmptyObject,
    Nothing,
}

impl Value {
    fn is_puzzle(&self) -> bool {
        match self {
            Value::Scalar(text) => text.len() >= 10 && is_puzzle_field(text),
            Value::Row(row) => row.width() == 16,
            Value::Cells(_) | Value::Rows(_) => true,
            Value::Records | Value::EmptyObject | Value::Nothing => false,
        }
    }

    fn read(&self, expect: &Expect) -> Found {
        match self {
            Value::Scalar(text) => read_field(text, expect),
            Value::Row(row) => read_as_line(row, expect),
            Value::Rows(rows) => read_grid(rows, expect),
            Value::Cells(cells) => {
                let tokens: Vec<&str> = cells.iter().map(String::as_str).collect();
                let shape = shape_with_cells(tokens.len(), expect);
                let found = shape.and_then(|shape| read_tokens(&tokens, shape, expect));
                Found::or_unreadable(found, &tokens.join(" "))
            }
            Value::Records | Value::EmptyObject | Value::Nothing => {
                let cause = Message::new("the object holds no puzzle", Some(Advice::OtherKey));
                Found::unreadable("", cause)
            }
        }
    }

    /// Hands out a value that is in no brackets.
    pub fn emit_top_level(self, line: u64, output: &mut Output) {
        if self.is_puzzle() || matches!(self, Value::EmptyObject) {
            output.push(line, self.read(&output.expect));
        }
    }
}

struct Member {
    key: String,
    line: u64,
    value: Value,
}

/// An array or an object that is still open.
#[derive(Default)]
pub struct Container {
    pub closer: char,
    pub line: u64,
    /// The key of the puzzles, if the user named it and it is not above this container.
    wanted_key: Option<String>,
    /// Whether its grids only go with a puzzle, as solutions do, and so are no records.
    is_skipped: bool,
    /// Whether each element should be a record, if any is. A list within a list may be a table's row.
    is_collection: bool,
    /// The lines of the objects that held no puzzle.
    empty_objects: Vec<u64>,
    is_object: bool,
    key: Option<String>,
    members: Vec<Member>,
    scalars: Vec<String>,
    rows: Vec<Row>,
    has_records: bool,
}

impl Container {
    pub fn new(
        closer: char,
        line: u64,
        parent: Option<&Container>,
        column: Option<&str>,
    ) -> Container {
        let key = parent.and_then(|parent| parent.key.as_deref());
        let wanted_key = parent.map_or(column, |parent| parent.wanted_key.as_deref());
        let is_wanted = key
            .zip(wanted_key)
            .is_some_and(|(key, wanted)| key.eq_ignore_ascii_case(wanted));
        let is_skipped = parent.is_some_and(|parent| {
            parent.is_skipped
                || parent.named_puzzle().is_some()
                || key.is_some_and(|key| solution_rank(key).is_some())
        });
        Container {
            closer,
            line,
            wanted_key: wanted_key.filter(|_| !is_wanted).map(str::to_owned),
            is_skipped: is_skipped && !is_wanted,
            is_collection: closer == ']' && parent.is_none_or(|parent| parent.is_object),
            ..Container::default()
        }
    }

    /// An object in this list is about to give a record, so those before it that gave none are bad.
    pub fn expect_record(&mut self, line: u64, output: &mut Output) {
        self.has_records |= !self.is_skipped;
        self.report_non_puzzles(line, output);
    }

    /// Whether it is an object that will give a record when it closes.
    pub fn holds_record(&self) -> bool {
        !self.is_skipped && !self.puzzle_members().is_empty()
    }

    pub fn is_list_of_records(&self) -> bool {
        self.has_records && !self.is_object
    }

    pub fn may_take_key(&self) -> bool {
        self.closer == '}' && self.key.is_none()
    }

    pub fn set_key(&mut self, key: String) {
        self.is_object = true;
        self.key = Some(key);
    }

    pub fn add(&mut self, value: Value, line: u64, output: &mut Output) {
        self.has_records |= matches!(value, Value::Records);
        if !self.is_object {
            self.add_element(value, line, output);
            return self.report_non_puzzles(line, output);
        }
        let key = self.key.take().unwrap_or_default();
        if value.is_puzzle() || (self.rank(&key).is_some() && !matches!(value, Value::Records)) {
            self.members.push(Member { key, line, value });
        }
        if self.members.len() > MAX_HELD_GRIDS {
            self.emit_members(output);
        }
    }

    fn add_element(&mut self, value: Value, line: u64, output: &mut Output) {
        match value {
            Value::Row(row) => self.rows.push(row),
            Value::Scalar(text) if text.len() <= Shape::MAX_SIDE || !is_puzzle_field(&text) => {
                self.add_scalar(text, line, output);
            }
            Value::EmptyObject => self.empty_objects.push(line),
            Value::Records | Value::Nothing => {}
            value => self.emit(line, value.read(&output.expect), output),
        }
        let is_past_a_grid = self.rows.len() > Shape::MAX_SIDE || self.has_records;
        if is_past_a_grid && (self.has_records || are_small_puzzles(&self.rows, &output.expect)) {
            self.emit_rows(output);
        }
    }

    fn add_scalar(&mut self, text: String, line: u64, output: &mut Output) {
        let is_cell = as_character(&text, Shape::MAX_SIDE).is_some();
        let row = Row::read(&text, line).filter(|row| !is_cell && row.width() >= 4);
        match row {
            Some(row) => self.rows.push(row),
            _ if text.len() >= 10 && is_puzzle_field(&text) => {
                self.emit(line, read_field(&text, &output.expect), output);
            }
            _ => self.scalars.push(text),
        }
    }

    fn emit(&mut self, line: u64, found: Found, output: &mut Output) {
        if !self.is_skipped {
            self.has_records = true;
            self.report_non_puzzles(line, output);
            output.push(line, found);
        }
    }

    /// In a list of puzzles, an element that is none is a bad record.
    fn report_non_puzzles(&mut self, line: u64, output: &mut Output) {
        if !self.is_list_of_records() {
            return;
        }
        for line in self.empty_objects.drain(..) {
            output.push(line, Value::EmptyObject.read(&output.expect));
        }
        for text in self.scalars.drain(..).filter(|_| self.is_collection) {
            output.push(line, read_field(&text, &output.expect));
        }
    }

    fn emit_rows(&mut self, output: &mut Output) {
        for row in mem::take(&mut self.rows) {
            self.emit(row.line, read_as_line(&row, &output.expect), output);
        }
    }

    /// How surely a key stands for the puzzle: the lower the surer.
    fn rank(&self, key: &str) -> Option<usize> {
        match &self.wanted_key {
            Some(wanted) => key.eq_ignore_ascii_case(wanted).then_some(0),
            None => puzzle_rank(key),
        }
    }

    fn named_puzzle(&self) -> Option<usize> {
        self.best_member(|member| self.rank(&member.key).filter(|_| member.value.is_puzzle()))
    }

    fn best_member(&self, rank: impl Fn(&Member) -> Option<usize>) -> Option<usize> {
        let members = self.members.iter().enumerate();
        let ranked = members.filter_map(|(index, member)| Some((rank(member)?, index)));
        ranked.min().map(|(_, index)| index)
    }

    /// The members that are records: the one named as a puzzle, or else the grids not named as
    /// solutions, or else whatever stands where the puzzle should be.
    fn puzzle_members(&self) -> Vec<usize> {
        if let Some(named) = self.named_puzzle() {
            return vec![named];
        }
        let is_grid = |member: &Member| self.wanted_key.is_none() && member.value.is_puzzle();
        let is_unsolved = |&index: &usize| {
            is_grid(&self.members[index]) && solution_rank(&self.members[index].key).is_none()
        };
        let unnamed: Vec<usize> = (0..self.members.len()).filter(is_unsolved).collect();
        if !unnamed.is_empty() || self.has_records {
            return unnamed;
        }
        let named = self.best_member(|member| self.rank(&member.key));
        named
            .or_else(|| self.members.iter().position(is_grid))
            .into_iter()
            .collect()
    }

    fn emit_members(&mut self, output: &mut Output) {
        let puzzles = self.puzzle_members();
        let solution = self
            .best_member(|member| solution_rank(&member.key).filter(|_| member.value.is_puzzle()));
        let solution =
            solution.filter(|solution| puzzles.len() == 1 && !puzzles.contains(solution));
        let members = mem::take(&mut self.members);
        for Member { line, value, .. } in puzzles.into_iter().map(|index| &members[index]) {
            let mut found = value.read(&output.expect);
            if let Some(solution) = solution {
                found = found.with_solution(|expect| members[solution].value.read(expect));
            }
            self.emit(*line, found, output);
        }
    }

    pub fn close(mut self, output: &mut Output) -> Value {
        if self.is_object {
            self.emit_members(output);
        } else if are_small_puzzles(&self.rows, &output.expect) {
            self.emit_rows(output);
        }
        let is_cell = |text: &&String| {
            as_character(text, Shape::MAX_SIDE).is_some() || text.chars().all(is_digit_or_blank)
        };
        let are_cells = 2 * self.scalars.iter().filter(is_cell).count() > self.scalars.len();
        match (self.rows.len(), self.scalars.len()) {
            _ if self.has_records => Value::Records,
            _ if self.is_object => Value::EmptyObject,
            (2.., _) => Value::Rows(self.rows),
            (_, 2..=Shape::MAX_SIDE) if are_cells => Value::Row(Row {
                line: self.line,
                cells: self.scalars,
                ..Row::default()
            }),
            (_, 2..) if are_cells => Value::Cells(self.scalars),
            (1, _) if self.rows[0].width() >= 4 => Value::Rows(self.rows),
            _ => Value::Nothing,
        }
    }
}
