//! Choosing the columns that hold the predictions. Where that is open, it is an error.

use std::borrow::Cow;
use std::iter;

use sudoku_core::{Grid, Shape};
use sudoku_formats::{
    Block, ColumnKind, Entry, is_failure, is_key_name, is_plain_prompt_name, is_puzzle_name,
    paths_in, read_cells, replies_at,
};

use super::rows::{
    entries, givens, has_blanks, is_full, keeps_most_givens, mostly, shape_of, solves,
};
use crate::{Error, NumberedBlock};

/// What the reader calls a line that is a list of replies.
const REPLIES: &str = "replies";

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

    /// Finds the labels of rows that are lists, and says whether the rest can only be samples.
    /// One may be the key if it is beside a puzzle, or is always valid where the others often fail.
    /// Text that is never a grid may be a label or a model that always fails.
    pub fn find_labels(&mut self, blocks: &[NumberedBlock]) -> bool {
        let list = |it| Some((it, self.replies(self.field(&it)?, shape_of(&it))));
        let lists = entries(blocks).filter(|_| self.key == REPLIES);
        let lists = Vec::from_iter(lists.filter_map(list));
        let width = lists.first().map_or(0, |it| it.1.len());
        // The places at which a test fails in fewer rows than `limit`, unless those are all.
        let places = |limit: usize, test: &dyn Fn(&Entry<'_>, &[u8]) -> bool| {
            let is_so = |&at: &usize| {
                let fails = |(entry, list): &&(_, Vec<Cow<'_, [u8]>>)| {
                    !list.get(at).is_some_and(|it| test(entry, it))
                };
                lists.iter().filter(fails).take(limit).count() < limit
            };
            let found = Vec::from_iter((0..width).filter(is_so));
            if found.len() < width {
                found
            } else {
                Vec::new()
            }
        };
        let labels = places(1, &|entry, it| self.is_label(it, shape_of(entry)));
        let puzzles = places(1, &|entry, it| {
            grid(entry, it).is_some_and(|it| it.contains(&0))
        });
        let valid = places(1, &is_solution);
        let has_key =
            valid.len() == 1 && valid == places(3, &is_solution) && width > labels.len() + 1;
        let texts = places(1, &|entry, it| grid(entry, it).is_none());
        let has_text = lists.len() > 2 && texts.len() > labels.len();
        self.labels = labels;
        puzzles.is_empty() && !has_key && !has_text
    }

    pub fn kind(&self) -> ColumnKind {
        ColumnKind::of(&self.name())
    }

    fn holds_grids(&self, blocks: &[NumberedBlock]) -> bool {
        (self.values(blocks)).any(|it| full_grid(&it.0, &it.1).is_some())
    }

    fn is_flawless(&self, blocks: &[NumberedBlock]) -> bool {
        self.values(blocks).all(|it| is_solution(&it.0, &it.1))
    }

    /// Whether it has values, and all are flags or numbers that are too short to be grids.
    fn holds_numbers(&self, blocks: &[NumberedBlock]) -> bool {
        self.holds_only(blocks, is_number)
    }

    /// Whether it has values, and all pass a test.
    fn holds_only(&self, blocks: &[NumberedBlock], test: impl Fn(&str) -> bool) -> bool {
        let mut values = self.values(blocks).filter(|it| !it.1.is_empty()).peekable();
        values.peek().is_some() && values.all(|it| test(&String::from_utf8_lossy(&it.1)))
    }

    /// Whether it could be a model's answers, even if not one of them is a grid. A failed call may
    /// leave a number or nothing, so only a name that its values bear out says otherwise.
    fn may_be_replies(&self, blocks: &[NumberedBlock]) -> bool {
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

fn is_number(text: &str) -> bool {
    let is_flag = text.to_ascii_lowercase().parse::<bool>().is_ok();
    is_flag || text.parse::<f64>().is_ok_and(|it| it.abs() < 1e14)
}

fn is_sentence(text: &str) -> bool {
    let spaced_words = text
        .split(' ')
        .filter(|it| it.starts_with(char::is_alphabetic));
    spaced_words.count() > 1 || !text.is_ascii() || is_failure(text)
}

fn is_name(text: &str) -> bool {
    text.len() < 40 && text.starts_with(char::is_alphabetic) && !is_sentence(text)
}

/// Every column of some blocks, and every path into one.
fn all(blocks: &[NumberedBlock]) -> Vec<FieldPath> {
    let mut columns = Vec::new();
    for key in blocks.last().into_iter().flat_map(|it| it.columns()) {
        let (whole, mut paths) = (FieldPath::new(key, ""), Vec::new());
        let fields = entries(blocks).filter_map(|it| whole.field(&it));
        for path in fields.filter(|it| !it.is_empty()).flat_map(paths_in) {
            if paths.len() < 256 && !path.is_empty() && !paths.contains(&path) {
                paths.push(path);
            }
        }
        // Among replies that are text, one that is an object is text too. A failed call is no such reply.
        let is_text = |(entry, value): (Entry<'_>, Cow<'_, [u8]>)| {
            paths_in(&value) == [""] && full_grid(&entry, &value).is_some()
        };
        match paths.is_empty() || whole.values(blocks).any(is_text) {
            true => columns.push(whole),
            false => columns.extend(paths.iter().map(|path| FieldPath::new(key, path))),
        }
    }
    columns
}

/// The column that the records' own grids come from, unless they lie at several paths inside it.
fn own(blocks: &[NumberedBlock]) -> Option<FieldPath> {
    let name = blocks.last()?.puzzle_column().unwrap_or(REPLIES);
    let (columns, start) = (all(blocks), format!("{name}."));
    let is_inside = |it: &FieldPath| it.name().starts_with(&start) && it.holds_grids(blocks);
    let kept = columns.iter().find(|it| it.name() == name).cloned();
    kept.or_else(|| (!columns.iter().any(is_inside)).then(|| FieldPath::new(name, "")))
}

/// The column with a name, or the only one that could hold replies whose path starts so.
pub(super) fn named(blocks: &[NumberedBlock], name: &str) -> Result<FieldPath, Error> {
    let own = own(blocks).filter(|it| it.key != REPLIES);
    let mut columns = Vec::from_iter(others(blocks).chain(own));
    if let Some(exact) = (columns.iter()).find(|it| it.name().eq_ignore_ascii_case(name)) {
        return Ok(exact.clone());
    }
    let start = name.to_lowercase() + ".";
    if !prefer(&mut columns, |it| {
        (it.name().to_lowercase() + ".").starts_with(&start)
    }) {
        return Err(Error::NoColumn(name.into(), names(&columns)));
    }
    prefer(&mut columns, |it| it.may_be_replies(blocks));
    prefer(&mut columns, |it| !it.holds_numbers(blocks));
    prefer_message(&mut columns, blocks);
    only(columns)
}

/// Every column but the one that the records' own grids come from.
fn others(blocks: &[NumberedBlock]) -> impl Iterator<Item = FieldPath> {
    let is_other = |it: &FieldPath| blocks.last().is_some_and(|last| !it.is_own(last));
    all(blocks).into_iter().filter(is_other)
}

/// Those of them that could hold replies.
fn rivals(blocks: &[NumberedBlock]) -> Vec<FieldPath> {
    Vec::from_iter(others(blocks).filter(|it| it.may_be_replies(blocks)))
}

/// The column that is named as a prediction, or else the only one that could hold replies.
///
/// `has_puzzles` says whether another input has the puzzles.
pub(super) fn choose(blocks: &[NumberedBlock], has_puzzles: bool) -> Result<FieldPath, Error> {
    let last = blocks.last().expect("an input has a block");
    let mut rivals = rivals(blocks);
    let is_unsolved =
        |it| mostly(blocks, has_blanks) && ColumnKind::of(it) != ColumnKind::Prediction;
    let is_puzzles = match last.puzzle_column() {
        Some(name) => {
            (is_unsolved(name) && !has_puzzles)
                || (is_puzzle_name(name) && !mostly(blocks, is_full))
        }
        // The second grid of a line is its own.
        None => entries(blocks).all(|it| it.solution.is_none() && !is_full(&it)),
    };
    if !is_puzzles || rivals.is_empty() {
        rivals.splice(..0, own(blocks));
    }
    let is_text = |it: &FieldPath| it.key != REPLIES && !it.holds_numbers(blocks);
    // A set for fine-tuning calls its key `completion` or `response`.
    let has_failed = |it: &FieldPath| {
        let is_surely_key = it.name() == "solution" || is_key_name(&it.name());
        let has_refusal = || {
            it.values(blocks)
                .any(|it| is_sentence(&String::from_utf8_lossy(&it.1)))
        };
        let may_be_model = it.kind() == ColumnKind::Key || it.holds_grids(blocks) || has_refusal();
        may_be_model && !is_surely_key && !is_failure(&it.key) && !it.is_flawless(blocks)
    };
    let is_named = |it: &FieldPath| it.kind() == ColumnKind::Prediction && is_text(it);
    let may_be_key = |it: &FieldPath| {
        is_named(it) && !it.name().to_lowercase().contains("pred") && it.is_flawless(blocks)
    };
    // `response_model` has the word of a prediction, and holds a name.
    let has_named = (rivals.iter()).any(|it| is_named(it) && !it.holds_only(blocks, is_name));
    if has_named && !(rivals.iter().any(may_be_key) && rivals.iter().any(has_failed)) {
        prefer(&mut rivals, is_named);
    }
    // Numbers yield to a model's grids, but never to the key.
    if !rivals.iter().any(|it| it.is_key(last)) {
        prefer(&mut rivals, |it| !it.holds_numbers(blocks));
    }
    prefer_message(&mut rivals, blocks);
    only(rivals)
}

/// Whether a grid with no puzzle has another beside it, which may be the key that it should match.
pub(super) fn lacks_puzzles(blocks: &[NumberedBlock]) -> bool {
    let grids = others(blocks)
        .chain(own(blocks))
        .filter(|it| it.is_own(&blocks[0]) || it.holds_grids(blocks));
    mostly(blocks, is_full) && grids.count() > 1
}

/// The first of some puzzles that comes with a failed attempt, which may be the model's.
pub(super) fn first_failure(blocks: &[NumberedBlock]) -> Option<Entry<'_>> {
    let is_wrong = |it: &Entry<'_>| {
        (it.content.is_ok() && it.solution.is_some_and(|grid| !solves(grid, it)))
            || it.record().is_some_and(|it| it.has_unreadable_solution)
    };
    let all_failed = entries(blocks).all(|it| it.solution.is_none()) && !rivals(blocks).is_empty();
    entries(blocks).find(|it| all_failed || is_wrong(it))
}

/// An error if a column after the `known` ones could have been chosen in place of `chosen`.
pub(super) fn refuse_late_rival(
    block: &NumberedBlock,
    known: usize,
    chosen: &FieldPath,
) -> Result<(), Error> {
    let blocks = std::slice::from_ref(block);
    let is_rival = |it: &FieldPath| {
        block.columns()[known..].contains(&it.key)
            && ![&chosen.key, REPLIES].contains(&&*it.key)
            && (it.kind() == ColumnKind::Prediction || chosen.kind() != ColumnKind::Prediction)
            && (chosen.is_key(block) || !it.holds_numbers(blocks))
    };
    let rivals = rivals(blocks)
        .into_iter()
        .chain(own(blocks))
        .filter(is_rival);
    only(iter::once(chosen.clone()).chain(rivals).collect()).map(drop)
}

/// Keeps only the columns that pass a test if there are any, and says whether there are.
fn prefer(columns: &mut Vec<FieldPath>, test: impl Fn(&FieldPath) -> bool) -> bool {
    let has_any = columns.iter().any(&test);
    columns.retain(|it| !has_any || test(it));
    has_any
}

/// Among the paths into one column, keeps that at which the services of models put a reply, unless
/// a grid is elsewhere too, as in the call of a tool.
fn prefer_message(columns: &mut Vec<FieldPath>, blocks: &[NumberedBlock]) {
    let ends = [
        ".message.content",
        ".content.text",
        ".parts.text",
        ".choices.text",
    ];
    let is_message = |it: &FieldPath| ends.iter().any(|end| it.path.ends_with(end));
    let yields =
        |it: &FieldPath| is_message(it) || it.path.contains("reasoning") || !it.holds_grids(blocks);
    if columns
        .iter()
        .all(|it| it.key == columns[0].key && yields(it))
    {
        prefer(columns, is_message);
    }
}

fn only(mut columns: Vec<FieldPath>) -> Result<FieldPath, Error> {
    let one = (columns.len() == 1).then(|| columns.remove(0));
    one.ok_or_else(|| Error::SeveralColumns(names(&columns)))
}

fn names(columns: &[FieldPath]) -> Vec<String> {
    let name = |it: &FieldPath| match it.key == REPLIES {
        true => "the grid of each line".to_owned(),
        false => it.name(),
    };
    columns.iter().map(name).collect()
}

fn grid(entry: &Entry<'_>, value: &[u8]) -> Option<Vec<u8>> {
    let (shape, mut cells) = (shape_of(entry), Vec::new());
    let is_read =
        value.len() >= shape.cells() && read_cells(value, shape, entry.symbols, &mut cells).is_ok();
    is_read.then_some(cells)
}

fn full_grid(entry: &Entry<'_>, value: &[u8]) -> Option<Vec<u8>> {
    grid(entry, value).filter(|it| !it.contains(&0))
}

/// Whether a value is a finished grid that breaks no house, and solves its row's puzzle if it has one.
fn is_solution(entry: &Entry<'_>, value: &[u8]) -> bool {
    let empty = Grid::empty(shape_of(entry));
    let puzzle = entry.content.ok().filter(|_| has_blanks(entry));
    let puzzle = puzzle.unwrap_or(empty.as_puzzle().into());
    full_grid(entry, value).is_some_and(|grid| puzzle.check(&grid).is_ok())
}
