//! Finding the puzzle that each grid of an input should solve.

use sudoku_formats::{Content, Place, Record};

use super::{Wrong, check};
use crate::{Error, Puzzle, Records};

/// Grids to check, each with its puzzle.
#[doc(hidden)]
pub struct Pairs<'a> {
    grids: Records<'a>,
    /// Absent where each grid comes with its puzzle, or just after it.
    puzzles: Option<Records<'a>>,
    /// The puzzle of the last grid, if no other has come with it.
    only_puzzle: Option<Record>,
    is_first: bool,
}

impl<'a> Pairs<'a> {
    /// Each grid has the next of `puzzles`, or the only one, or else a puzzle among the grids.
    pub fn new(puzzles: Option<Records<'a>>, grids: Records<'a>) -> Pairs<'a> {
        Pairs {
            grids,
            puzzles,
            only_puzzle: None,
            is_first: true,
        }
    }

    /// Pairs two inputs if one holds puzzles alone, and otherwise takes them one after the other.
    pub fn of_either(mut one: Records<'a>, mut other: Records<'a>) -> Result<Vec<Self>, Error> {
        Ok(if one.peek()?.is_some_and(is_bare_puzzle) {
            vec![Pairs::new(Some(one), other)]
        } else if other.peek()?.is_some_and(is_bare_puzzle) {
            vec![Pairs::new(Some(other), one)]
        } else {
            vec![Pairs::new(None, one), Pairs::new(None, other)]
        })
    }

    /// Whether the next grid has arrived.
    pub fn has_more(&mut self) -> bool {
        self.grids.has_more()
    }

    /// Checks the next grid. With a flaw come its place and the reader's remark.
    pub fn check_next(&mut self) -> Result<Option<Result<(), Flawed>>, Error> {
        let Some(mut grid) = self.grids.next().transpose()? else {
            let unanswered = self.puzzles.as_mut().and_then(Iterator::next).transpose()?;
            return unanswered.map_or(Ok(None), |it| Err(Error::MorePuzzles(it.place)));
        };
        let is_filled =
            |it: &Record| matches!(&it.content, Content::Puzzle(it) if !it.cells().contains(&0));
        let mut puzzle = self.only_puzzle.clone().unwrap_or_else(|| grid.clone());
        if let (Some(puzzles), None) = (&mut self.puzzles, &self.only_puzzle) {
            puzzle = puzzles
                .next()
                .ok_or(Error::MoreGrids(grid.place.clone()))??;
            if std::mem::take(&mut self.is_first) && puzzles.peek()?.is_none() {
                self.only_puzzle = Some(puzzle.clone());
            }
        } else if self.puzzles.is_none()
            && is_bare_puzzle(&grid)
            && self.grids.peek()?.is_some_and(is_filled)
        {
            grid = self.grids.next().expect("it was peeked")?;
        }
        let result = match grid.solution.take() {
            Some(solution) => check(&puzzle, Puzzle::from_grid(solution, grid.symbols)),
            None => check(&puzzle, &grid),
        };
        Ok(Some(result.map_err(|wrong| match wrong {
            Wrong::Puzzle(_) => (wrong, puzzle.place, None),
            _ => (wrong, grid.place, grid.remark),
        })))
    }
}

type Flawed = (Wrong, Place, Option<String>);

/// Whether a record is a puzzle that came with no solution.
fn is_bare_puzzle(record: &Record) -> bool {
    record.solution.is_none() && record.givens().is_ok_and(|grid| grid.cells().contains(&0))
}
