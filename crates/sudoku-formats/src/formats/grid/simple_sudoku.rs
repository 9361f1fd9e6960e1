//! Simple Sudoku's clipboard: the givens, the filled cells if the player has added any, and the
//! candidates, as grids whose borders start with `*-`. Together they are one game in progress.

use crate::content::found::Found;
use crate::content::progress::{self, Cell, only_digit, with_singles_entered};

/// How many grids may come before the candidates of the same game.
pub const MAX_EARLIER_GRIDS: usize = 2;

/// Joins the last grid to those before it, if it is their candidates.
pub fn join_last(grids: &mut Vec<(u64, Found)>) {
    let Some(((_, last), earlier)) = grids.split_last() else {
        return;
    };
    let Some(marks) = last.marks() else {
        return;
    };
    let agrees = |(&digit, &set): (&u8, &u32)| digit == 0 || only_digit(set) == Some(digit);
    let same_game = earlier
        .iter()
        .rev()
        .take(MAX_EARLIER_GRIDS)
        .map_while(|(line, found)| {
            let grid = found
                .grid()
                .filter(|grid| grid.shape() == marks.shape() && found.struck.is_empty())?;
            grid.cells()
                .iter()
                .zip(marks.sets())
                .all(agrees)
                .then_some((*line, grid.cells()))
        });
    let same_game: Vec<(u64, &[u8])> = same_game.collect();
    let (Some(&(_, filled)), Some(&(line, givens))) = (same_game.first(), same_game.last()) else {
        return;
    };
    let cell = |index: usize| match (givens[index], filled[index]) {
        (0, 0) => Cell::Candidates(marks.sets()[index]),
        (0, digit) => Cell::Entered(digit),
        (digit, _) => Cell::Given(digit),
    };
    let cells: Vec<Cell> = (0..givens.len()).map(cell).collect();
    let game = progress::read(&with_singles_entered(&cells, marks.shape()), marks.shape());
    grids.truncate(earlier.len() - same_game.len());
    grids.push((line, game));
}
