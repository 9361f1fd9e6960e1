//! What the records of an input do not show, and a scorer must know before it trusts them.

use std::collections::HashMap;
use std::sync::Arc;

use sudoku_core::Grid;

use super::columns::{ColumnKind, ColumnNames, KEY_WORDS};
use super::text::{is_heading, is_listed, words};
use crate::Record;

/// Only so many grids of an input's lists are remembered, which bounds their memory.
const MOST_REMEMBERED: usize = 1 << 14;

/// Why it may be open which grids of an input are a model's replies.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// Text was skipped that is more than a heading such as `Grid 2`.
    #[error("it is open whether this text is a title or a failed reply")]
    Title,
    /// A line may be a failed reply beside a grid, or a key among replies.
    #[error("it is open which grids of this text are replies, and which are the answer key")]
    Log,
    /// The JSON lists or dictionaries at these paths have rows of different kinds, or of the same puzzle.
    #[error("it is open whether the rows to check are those of `{0}` or of `{1}` after them")]
    Lists(String, String),
    /// Among objects that are one row each, one is read as several puzzles.
    #[error("it is open which grid of this row is its puzzle")]
    SplitRow,
    /// A row of JSON is past the limit of a record, and may hold a right reply.
    #[error("this row is over 1 MB, so its reply cannot be read")]
    TooLong,
    /// A table that is one JSON object is past the limit of a record, and its columns cannot be joined.
    #[error(
        "a table that is saved as one JSON object may have 1 MB: save it with orient=\"records\""
    )]
    LargeTable,
}

/// The lists of rows in a JSON input. `easy` and `hard` are parts of one table, but the results
/// of two models are not, nor is a list of failures.
#[derive(Default)]
pub struct RowLists {
    /// The columns of the latest list's first row.
    latest: Option<Arc<ColumnNames>>,
    /// The same for the list in which each grid came first.
    list_of: HashMap<Grid, Arc<ColumnNames>>,
}

impl RowLists {
    /// Takes the next row. There is a doubt if its list has other keys than the last, or an earlier list has its grid.
    pub fn compare(&mut self, row: &Record) -> Option<Doubt> {
        let own = row.columns.as_ref().filter(|it| it.list.is_some())?;
        let doubt =
            |other: &ColumnNames| Some(Doubt::Lists(other.list.clone()?, own.list.clone()?));
        if let Some(last) = self
            .latest
            .take_if(|it| own.starts_list || it.list != own.list)
            && last.list != own.list
            && !last
                .others
                .iter()
                .chain(&own.others)
                .any(|it| is_failure(it))
            && (&last.puzzle, &last.others) != (&own.puzzle, &own.others)
        {
            return doubt(&last);
        }
        let list = self.latest.get_or_insert_with(|| Arc::new(own.clone()));
        let grid = row.grid().filter(|_| !row.states_its_rules)?;
        if self.list_of.len() < MOST_REMEMBERED {
            self.list_of.entry(grid.clone()).or_insert(list.clone());
        }
        doubt(self.list_of.get(grid).filter(|it| !Arc::ptr_eq(it, list))?)
    }
}

/// Whether a word is what a log has in place of a reply.
pub fn is_failure(word: &str) -> bool {
    let failures = "error failed failure timeout refused refusal sorry";
    is_listed(failures, word.trim_end_matches('.'))
}

/// Whether a value is a flag, or a number that can be no grid.
pub fn is_measure(text: &str) -> bool {
    let is_flag = text.to_ascii_lowercase().parse::<bool>().is_ok();
    // Ids and times of up to 64 bits are as long as a 4x4, which has no digit above 4.
    let limit = if text.contains(['5', '6', '7', '8', '9']) {
        1e20
    } else {
        1e14
    };
    is_flag || text.parse::<f64>().is_ok_and(|it| it.abs() < limit)
}

/// Whether a line among predictions has a grid that it calls the key, or keeps apart from a reply.
pub fn holds_a_key(line: &str) -> bool {
    let is_grid = |word: &&str| word.len() >= 16 && word.starts_with(char::is_numeric);
    let mut grids = line.split(|c: char| !c.is_alphanumeric()).filter(is_grid);
    grids.any(|grid| {
        let (before, after) = line.split_once(grid).unwrap_or_default();
        // A model calls its own grid correct.
        let names_key = |word| is_listed(KEY_WORDS, word) && !is_listed("correct true", word);
        words(before).rev().take(2).any(names_key)
            || after.strip_prefix('\t').is_some_and(may_be_reply)
    })
}

/// Whether text among grids is neither a heading nor a fact about them, as `Clues: 24` is.
pub fn may_be_reply(text: &str) -> bool {
    let (name, value) = text.split_once([':', '=']).unwrap_or((text, ""));
    let is_sentence = name == text && words(name).count() > 2;
    match ColumnKind::of(name) {
        _ if is_heading(text) || words(text).next().is_none() => false,
        ColumnKind::Label | ColumnKind::Measure | ColumnKind::Context => is_sentence,
        ColumnKind::Key => is_sentence || !value.trim().is_empty(),
        ColumnKind::Prediction | ColumnKind::Unknown => true,
    }
}
