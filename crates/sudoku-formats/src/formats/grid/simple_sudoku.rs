//! Simple Sudoku's clipboard: the givens, the filled cells if the player has added any, and the
//! candidates, as grids whose borders start with `*-`. Together they are one game in progress.

use crate::Record;
use crate::content::progress::{self, SavedCell, only_digit, with_singles_entered};

/// How many grids may come before the candidates of the same game.
pub const MAX_EARLIER_GRIDS: usize = 2;

/// Joins the last grid to those before it, if it is their candidates.
pub fn join_last(grids: &mut Vec<Record>) {
    let Some(marks) = grids.last().and_then(Record::marks) else {
        return;
    };
    let agrees = |(&digit, &set): (&u8, &u32)| digit == 0 || only_digit(set) == Some(digit);
    let earlier = grids.iter().rev().skip(1).take(MAX_EARLIER_GRIDS);
    let same_game = earlier.map_while(|found| {
        let grid = found.grid().filter(|grid| grid.shape() == marks.shape())?;
        let is_same = found.struck.is_empty() && grid.cells().iter().zip(marks.sets()).all(agrees);
        is_same.then_some(grid.cells())
    });
    let same_game: Vec<&[u8]> = same_game.collect();
    let (Some(filled), Some(givens)) = (same_game.first(), same_game.last()) else {
        return;
    };
    let cell = |index: usize| match (givens[index], filled[index]) {
        (0, 0) => SavedCell::Candidates(marks.sets()[index]),
        (0, digit) => SavedCell::Entered(digit),
        (digit, _) => SavedCell::Given(digit),
    };
    let cells: Vec<SavedCell> = (0..givens.len()).map(cell).collect();
    let game = progress::read(&with_singles_entered(&cells, marks.shape()), marks.shape());
    let first = grids.len() - 1 - same_game.len();
    grids[first] = game.at(grids[first].place.line);
    grids.truncate(first + 1);
}
