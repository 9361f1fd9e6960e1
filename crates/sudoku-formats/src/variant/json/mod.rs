//! The JSON of f-puzzles and SudokuPad, which their links hold packed.

mod fpuzzles;
mod packing;
mod sudokupad;
mod write;

use std::borrow::Cow;
use std::str::FromStr;

use serde_json::Value;
use sudoku_core::Grid;

use super::draft::{Draft, record, refuse_unknown};
use super::link::Schema;
use crate::content::expect::Expect;
use crate::content::normal_rules::states_normal_rules;
use crate::write::excerpt;
use crate::{Advice, Record, Unreadable};
pub use write::{fpuzzles_link, sudokupad_link};

/// Reads the packed data at the start of a text.
pub fn read_packed(schema: Schema, packed: &str, expect: &Expect) -> Record {
    let read = |text: String| {
        let parsed = match schema {
            Schema::Fpuzzles => serde_json::from_str(&text),
            Schema::SudokuPad => serde_json::from_str(&sudokupad::as_json(&text)),
        };
        let puzzle = parsed.map_err(|_| packing::DAMAGED)?;
        match schema {
            Schema::Fpuzzles => fpuzzles::read(&puzzle, expect),
            Schema::SudokuPad => sudokupad::read(&puzzle, expect),
        }
    };
    into_record(packing::unpack(packed).and_then(read), expect)
}

/// Reads a JSON object, if it is an f-puzzles file and not another program's grid of cell objects.
pub fn read_object(text: &str, expect: &Expect) -> Option<Record> {
    let puzzle = serde_json::from_str(text).ok().filter(fpuzzles::is_file)?;
    Some(into_record(fpuzzles::read(&puzzle, expect), expect))
}

/// A draft, with what its file has besides the rules that were read.
struct Reading {
    draft: Draft,
    unknown: Vec<String>,
    /// The kinds of drawing that may be clues.
    drawings: Vec<&'static str>,
}

impl Reading {
    fn new(side: usize, expect: &Expect) -> Result<Reading, String> {
        Ok(Reading {
            draft: Draft::new(side, expect)?,
            unknown: Vec::new(),
            drawings: Vec::new(),
        })
    }

    /// Notes the keys of an object that say something and are not among these.
    fn expect_keys(&mut self, name: &str, object: &Value, known: &[&[&str]]) {
        let is_known = |key: &str| known.iter().any(|keys| keys.contains(&key));
        let others = members(object)
            .filter(|(key, value)| !is_known(key) && **value != "" && !value.is_null());
        self.unknown
            .extend(others.map(|(key, _)| format!("{name}.{key}")));
    }

    fn note_prose(&mut self, rules: &Value) {
        let text = text(rules);
        if !text.is_empty() && !states_normal_rules(&text) && !text.starts_with("No rules provided")
        {
            self.note_unread("rules in prose");
        }
    }

    fn note_fog(&mut self) {
        self.draft
            .remark("it has fog, so hints may use clues that a player cannot see yet");
    }

    fn note_unread(&mut self, what: &'static str) {
        if !self.draft.unread.contains(&what) {
            self.draft.unread.push(what);
        }
    }

    /// Takes a list or a string of digits as the solution, if it fills the grid.
    fn take_solution(&mut self, solution: &Value) {
        let shape = self.draft.shape;
        let grid = match solution {
            Value::Array(digits) => Result::from_iter(digits.iter().map(number))
                .ok()
                .and_then(|it| Grid::new(shape, it).ok()),
            digits => Grid::parse(shape, &text(digits)).ok(),
        };
        self.draft.solution = grid.filter(|grid| !grid.cells().contains(&0));
    }

    /// Reads a cage that is only a carrier of text such as `rules: …`, and says whether it is one.
    fn take_text_cage(&mut self, label: &str) -> bool {
        let (key, value) = label.split_once(':').unwrap_or((label, ""));
        match key.trim() {
            "FOW" | "FOGLIGHT" | "foglight" => self.note_fog(),
            "rules" => self.note_prose(&value.trim().into()),
            "solution" => self.take_solution(&value.trim().into()),
            "title" => self.draft.title = Some(value.trim().to_owned()),
            "author" | "source" | "msgcorrect" | "msgincorrect" | "msgvalid" | "msginvalid" => {}
            _ => return false,
        }
        true
    }
}

fn into_record(reading: Result<Reading, String>, expect: &Expect) -> Record {
    let mut reading = match reading {
        Ok(reading) => reading,
        Err(cause) => return record(Err(cause)),
    };
    if let Err(cause) = refuse_unknown(
        "the puzzle",
        reading.unknown.iter().map(String::as_str).collect(),
    ) {
        return record(Err(cause));
    }
    reading.drawings.sort_unstable();
    reading.drawings.dedup();
    let kinds = reading.drawings.join(", ");
    if !kinds.is_empty() {
        reading.note_unread("drawings");
    }
    let mut found = record(Ok(reading.draft));
    if !kinds.is_empty() && !expect.ignores_drawings && found.is_readable() {
        let cause = format!("the puzzle has drawings that may be clues ({kinds})");
        found.content = Err(Unreadable::advised(&cause, Some(Advice::IgnoreDrawings)));
        (found.solution, found.remark) = (None, None);
    }
    found
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| (key.as_str(), value))
}

/// The elements of a list, which may be absent.
fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(elements) => Ok(elements),
        Value::Null => Ok(&[]),
        other => Err(misfit(other, "a list")),
    }
}

/// Whether a value is anything but absent, false or empty.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(_) => true,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(elements) => !elements.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}

fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.trim().into(),
        other => other.to_string().into(),
    }
}

/// A whole number, which may be written as a string.
fn number<T: FromStr>(value: &Value) -> Result<T, String> {
    let text = text(value);
    (text.strip_suffix(".0").unwrap_or(&text))
        .parse()
        .map_err(|_| misfit(value, "a whole number in range"))
}

fn optional_number<T: FromStr>(value: &Value) -> Result<Option<T>, String> {
    is_set(value).then(|| number(value)).transpose()
}

fn misfit(found: &Value, expected: &str) -> String {
    match excerpt(&text(found), 20) {
        found if found.is_empty() => format!("found nothing, expected {expected}"),
        found => format!("found `{found}`, expected {expected}"),
    }
}
