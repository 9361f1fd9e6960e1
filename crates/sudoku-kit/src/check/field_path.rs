//! One column of the rows, and what its values are.

use std::borrow::Cow;
use std::iter;

use sudoku_core::{Grid, Shape};
use sudoku_formats::{
    Block, ColumnKind, Entry, is_failure, is_measure, is_plain_prompt_name, read_cells, replies_at,
};

use super::rows::{entries, givens, has_blanks, keeps_most_givens, shape_of};
use crate::NumberedBlock;

/// What the reader calls a line that is a list of replies.
pub(super) const REPLIES: &str = "replies";

/// A column, or a path of keys into one. If the records have no such field, it is their own grid.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FieldPath {
    pub key: String,
    pub path: String,
    /// The places at which rows that are lists have an id or a score, and so no sample.
    labels: Vec<usize>,
}

impl FieldPath {
    pub fn new(key: &str, path: &str) -> FieldPath {
        let (key, path, labels) = (key.to_owned(), path.to_owned(), Vec::new());
        FieldPath { key, path, labels }
    }

    pub fn name(&self) -> String {
        format!("{}{}", self.key, self.path)
    }

    /// Whether it is named as the key, or holds the solutions under a name that says nothing.
    pub fn is_key(&self, block: &Block) -> bool {
        let holds_solutions = block.solution_column() == Some(&self.name());
        self.kind() == ColumnKind::Key || (holds_solutions && self.kind() != ColumnKind::Prediction)
    }

    pub fn is_own(&self, block: &Block) -> bool {
        self.name() == block.puzzle_column().unwrap_or(REPLIES)
    }

    /// Its field in a record, unless the record's own grid stands for it.
    #[inline(always)]
    pub fn field<'a>(&self, entry: &Entry<'a>) -> Option<&'a [u8]> {
        let field = entry.field(entry.columns().iter().position(|it| *it == self.key)?);
        (!field.is_empty() || self.key != REPLIES).then_some(field)
    }

    /// The replies in its field of a record.
    pub fn replies<'a>(&self, field: &'a [u8], shape: Shape) -> Vec<Cow<'a, [u8]>> {
        let mut replies = replies_at(field, &self.path, shape);
        for &place in self.labels.iter().rev() {
            if replies
                .get(place)
                .is_some_and(|it| self.is_label(it, shape))
            {
                replies.remove(place);
            }
        }
        replies
    }

    /// Its values in some records, each with its record.
    pub fn values<'a>(
        &'a self,
        blocks: &'a [NumberedBlock],
    ) -> impl Iterator<Item = (Entry<'a>, Cow<'a, [u8]>)> {
        entries(blocks).flat_map(|entry| {
            let values = (self.field(&entry)).map(|it| self.replies(it, shape_of(&entry)));
            iter::repeat(entry).zip(values.unwrap_or_default())
        })
    }

    /// Whether a value is one word such as an id or a number, or a small object, and tells of no failure.
    /// At a path, the other elements of a list have no value.
    fn is_label(&self, value: &[u8], shape: Shape) -> bool {
        let text = String::from_utf8_lossy(value);
        let is_word = (1..=64).contains(&text.len()) && !text.contains(' ');
        let has_few_digits = text.matches(char::is_numeric).count() < shape.cells().min(40);
        (is_word || text.starts_with('{') || (text.is_empty() && !self.path.is_empty()))
            && has_few_digits
            && text.len() != shape.cells()
            && !text.split(|c: char| !c.is_alphabetic()).any(is_failure)
    }

    /// The rows that are lists.
    fn lists<'a>(&self, blocks: &'a [NumberedBlock]) -> Vec<ListRow<'a>> {
        let list = |it| Some((it, self.replies(self.field(&it)?, shape_of(&it))));
        let rows = entries(blocks).filter(|_| self.key == REPLIES);
        rows.filter_map(list).collect()
    }

    /// Leaves out the places at which rows that are lists have labels.
    pub fn pass_over_labels(&mut self, blocks: &[NumberedBlock]) {
        let lists = self.lists(blocks);
        self.labels = places(&lists, 1, |entry, it| self.is_label(it, shape_of(entry)));
    }

    /// Whether some place of rows that are lists may be no sample: a puzzle, a key that is always
    /// valid where the others often fail, or text that is never a grid.
    pub fn may_hold_other_data(&self, blocks: &[NumberedBlock]) -> bool {
        let lists = self.lists(blocks);
        let is_puzzle =
            |entry: &Entry<'_>, it: &[u8]| grid(entry, it).is_some_and(|it| it.contains(&0));
        let valid = places(&lists, 1, is_solution);
        let texts = places(&lists, 1, |entry, it| grid(entry, it).is_none());
        !places(&lists, 1, is_puzzle).is_empty()
            || (valid.len() == 1 && valid == places(&lists, 3, is_solution))
            || (!texts.is_empty() && lists.len() > 2)
    }

    pub fn kind(&self) -> ColumnKind {
        ColumnKind::of(&self.name())
    }

    pub fn holds_grids(&self, blocks: &[NumberedBlock]) -> bool {
        (self.values(blocks)).any(|it| full_grid(&it.0, &it.1).is_some())
    }

    pub fn is_flawless(&self, blocks: &[NumberedBlock]) -> bool {
        self.values(blocks).all(|it| is_solution(&it.0, &it.1))
    }

    /// Whether it has values, and all are flags or numbers that can be no grids.
    pub fn holds_numbers(&self, blocks: &[NumberedBlock]) -> bool {
        self.holds_only(blocks, is_measure)
    }

    /// Whether it has values, and all pass a test.
    pub fn holds_only(&self, blocks: &[NumberedBlock], test: impl Fn(&str) -> bool) -> bool {
        let mut values = self.values(blocks).filter(|it| !it.1.is_empty()).peekable();
        values.peek().is_some() && values.all(|it| test(&String::from_utf8_lossy(&it.1)))
    }

    /// Whether it could be a model's answers, even if not one of them is a grid. A failed call may
    /// leave a number or nothing, so only a name that its values bear out says otherwise.
    pub fn may_be_replies(&self, blocks: &[NumberedBlock]) -> bool {
        let kind = self.kind();
        let is_bare_grid = |(entry, value): (Entry<'_>, Cow<'_, [u8]>)| {
            value.len() < 3 * shape_of(&entry).cells() && full_grid(&entry, &value).is_some()
        };
        // `long_prompt` or `after` may name how a model was run, unless it holds the puzzle.
        let is_table = blocks.iter().any(|it| it.puzzle_column().is_some());
        let is_qualified = is_table && !is_plain_prompt_name(&self.name());
        let is_reply = |(entry, value): &(Entry<'_>, Cow<'_, [u8]>)| {
            let starts_word = |it: &&[u8]| matches!(it, [b' ', b'a'..=b'z', b'a'..=b'z']);
            let later_words = value.windows(3).filter(starts_word);
            let may_be_sentence =
                || kind == ColumnKind::Label || (is_qualified && grid(entry, value).is_none());
            // A prompt's example does not keep the givens.
            let is_attempt = |grid: Vec<u8>| keeps_most_givens(givens(entry), &grid);
            (later_words.count() > 1 && may_be_sentence())
                || str::from_utf8(value).is_ok_and(is_failure)
                || full_grid(entry, value).is_some_and(is_attempt)
        };
        // `solve` explains its verdicts in a `note`.
        let has_verdict = |it: &NumberedBlock| it.columns().iter().any(|name| name == "verdict");
        match kind {
            _ if self.key == "note" && blocks.iter().any(has_verdict) => false,
            ColumnKind::Label | ColumnKind::Context => {
                self.values(blocks).any(is_bare_grid)
                    || 2 * self.values(blocks).filter(is_reply).count() > entries(blocks).count()
            }
            // `solve` counts a puzzle's `solutions`.
            ColumnKind::Measure | ColumnKind::Key => !self.holds_numbers(blocks),
            ColumnKind::Prediction | ColumnKind::Unknown => true,
        }
    }
}

/// A record, and the elements of the list that it is.
type ListRow<'a> = (Entry<'a>, Vec<Cow<'a, [u8]>>);

/// The places at which lists fail a test fewer than `limit` times, unless those are all.
fn places(
    lists: &[ListRow<'_>],
    limit: usize,
    test: impl Fn(&Entry<'_>, &[u8]) -> bool,
) -> Vec<usize> {
    let width = lists.first().map_or(0, |it| it.1.len());
    let is_so = |&at: &usize| {
        let fails = |(entry, list): &&ListRow<'_>| !list.get(at).is_some_and(|it| test(entry, it));
        lists.iter().filter(fails).take(limit).count() < limit
    };
    let found = Vec::from_iter((0..width).filter(is_so));
    if found.len() < width {
        found
    } else {
        Vec::new()
    }
}

fn grid(entry: &Entry<'_>, value: &[u8]) -> Option<Vec<u8>> {
    let (shape, mut cells) = (shape_of(entry), Vec::new());
    let is_read =
        value.len() >= shape.cells() && read_cells(value, shape, entry.symbols, &mut cells).is_ok();
    is_read.then_some(cells)
}

pub(super) fn full_grid(entry: &Entry<'_>, value: &[u8]) -> Option<Vec<u8>> {
    grid(entry, value).filter(|it| !it.contains(&0))
}

/// Whether a value is a finished grid that breaks no house, and solves its row's puzzle if it has one.
fn is_solution(entry: &Entry<'_>, value: &[u8]) -> bool {
    let empty = Grid::empty(shape_of(entry));
    let puzzle = entry.content.ok().filter(|_| has_blanks(entry));
    let puzzle = puzzle.unwrap_or(empty.as_puzzle().into());
    full_grid(entry, value).is_some_and(|grid| puzzle.check(&grid).is_ok())
}
