//! What the grids of some rows are to each other: puzzles, solutions or attempts.

use std::collections::BTreeSet;
use std::iter;

use sudoku_core::{Grid, Shape, find_clash};
use sudoku_formats::{ColumnKind, Entry};

use super::field_path::FieldPath;
use crate::NumberedBlock;

pub(super) fn entries(blocks: &[NumberedBlock]) -> impl Iterator<Item = Entry<'_>> {
    blocks.iter().flat_map(|it| it.entries())
}

pub(super) fn mostly(blocks: &[NumberedBlock], is_so: fn(&Entry<'_>) -> bool) -> bool {
    2 * entries(blocks).filter(is_so).count() > entries(blocks).count()
}

/// The cells of a record. An unreadable one has none.
#[inline]
pub(super) fn givens<'a>(entry: &Entry<'a>) -> &'a [u8] {
    (entry.content).map_or(&[], |it| it.ignoring_rules().givens.cells())
}

#[inline]
pub(super) fn shape_of(entry: &Entry<'_>) -> Shape {
    entry.content.map_or(Shape::CLASSIC, |it| it.shape())
}

#[inline]
pub(super) fn has_blanks(entry: &Entry<'_>) -> bool {
    let clues = entry.content.map(|it| it.ignoring_rules());
    clues.is_ok_and(|it| it.marks.is_some() || it.givens.cells().contains(&0))
        && solved_from_zero(entry).is_none()
}

pub(super) fn is_full(entry: &Entry<'_>) -> bool {
    entry.content.is_ok() && !has_blanks(entry)
}

/// The finished grid that a record is if 0 is a digit, as `solve` writes it for such a puzzle.
#[inline]
pub(super) fn solved_from_zero<'a>(entry: &Entry<'a>) -> Option<&'a Grid> {
    let grid = entry.record()?.from_zero.as_ref()?;
    (entry.solution.is_none() && find_clash(grid.as_puzzle()).is_none()).then_some(grid)
}

pub(super) fn solves(grid: &[u8], puzzle: &Entry<'_>) -> bool {
    puzzle.content.is_ok_and(|it| it.check(grid).is_ok())
}

pub(super) fn keeps_most_givens(givens: &[u8], grid: &[u8]) -> bool {
    let pairs = iter::zip(givens, grid).filter(|it| *it.0 != 0);
    2 * pairs.clone().filter(|(a, b)| a == b).count() > pairs.count()
}

/// Whether a grid has all the givens of another, which has some, and more.
pub(super) fn fills_in(grid: &Entry<'_>, puzzle: &Entry<'_>) -> bool {
    let mut pairs = iter::zip(givens(puzzle), givens(grid))
        .filter(|it| *it.0 != 0)
        .peekable();
    givens(puzzle) != givens(grid) && pairs.peek().is_some() && pairs.all(|(a, b)| a == b)
}

/// Whether every row is a puzzle beside a grid that solves it, as in a test set.
pub(super) fn are_keyed(blocks: &[NumberedBlock]) -> bool {
    let is_keyed =
        |it: Entry<'_>| has_blanks(&it) && it.solution.is_some_and(|key| solves(key, &it));
    entries(blocks).all(is_keyed)
}

/// The first record that solves the puzzle before it.
pub(super) fn key_among_puzzles(blocks: &[NumberedBlock]) -> Option<Entry<'_>> {
    let mut pairs = entries(blocks).zip(entries(blocks).skip(1));
    let key = pairs
        .find(|(puzzle, next)| is_full(next) && has_blanks(puzzle) && solves(givens(next), puzzle));
    key.map(|it| it.1)
}

/// Whether some finished grid has no puzzle before it, so that one with blanks may be a reply too.
pub(super) fn has_lone_grids(blocks: &[NumberedBlock]) -> bool {
    let follows_puzzle = iter::once(false).chain(entries(blocks).map(|it| has_blanks(&it)));
    entries(blocks)
        .zip(follows_puzzle)
        .any(|(it, follows)| is_full(&it) && !follows)
}

/// Whether lines give a puzzle two grids, of which one may be the key. Beside another input's
/// puzzles, a grid with blanks is only a reply.
pub(super) fn has_unnamed_rivals(blocks: &[NumberedBlock], is_alone: bool) -> bool {
    let lines = Vec::from_iter(entries(blocks));
    let has_two = |lines: &[Entry<'_>]| {
        let (puzzle, next) = (&lines[0], &lines[1..]);
        let next = &next[..next.len() - usize::from(puzzle.solution.is_some())];
        let mut grids = next.iter().map(givens).chain(puzzle.solution);
        has_blanks(puzzle) && !next.iter().any(has_blanks) && grids.any(|it| solves(it, puzzle))
    };
    let puzzles = lines.iter().filter(|it| has_blanks(it)).count();
    // A log has a third label if it has keys, and a second for grids with blanks if a reply has any.
    let labels = |is_counted: fn(&Entry<'_>) -> bool| {
        let label = |it: &Entry<'_>| {
            let text = FieldPath::new("before", "").field(it).unwrap_or_default();
            let letters = String::from_utf8_lossy(text).replace(|c: char| !c.is_alphabetic(), " ");
            letters.trim().to_owned()
        };
        BTreeSet::from_iter(lines.iter().filter(|it| is_counted(it)).map(label))
    };
    let is_log = || {
        let all = labels(|_| true);
        (all.len() > 2 && all.iter().any(|it| ColumnKind::of(it) == ColumnKind::Key))
            || labels(|it| has_blanks(it) && it.solution.is_none()).len() == 2
    };
    mostly(blocks, |it| is_full(it) && it.solution.is_some())
        || (is_alone && (is_log() || (puzzles > 1 && lines.windows(3).any(has_two))))
}
