//! Choosing the columns that hold the predictions. Where that is open, it is an error.

use std::borrow::Cow;
use std::iter;

use sudoku_formats::{ColumnKind, Entry, is_failure, is_key_name, is_puzzle_name, paths_in};

use super::field_path::{FieldPath, REPLIES, full_grid};
use super::rows::{entries, has_blanks, is_full, mostly, solves};
use crate::error::MOST_COLUMNS_SHOWN;
use crate::{Error, NumberedBlock};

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
    if rivals.len() > MOST_COLUMNS_SHOWN {
        rivals.sort_by_cached_key(|it| (it.is_key(last), !it.holds_grids(blocks), it.name().len()));
    }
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
