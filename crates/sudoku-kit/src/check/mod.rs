//! Checking filled grids against their puzzles, and scoring them as predictions.

mod columns;
mod pairs;
mod score;
mod stream;

use std::fmt;

use sudoku_core::{Flaw, Shape, check_solution};
use sudoku_formats::{Held, Symbols};

use crate::{Invalid, ToPuzzle};
pub use pairs::Pairs;
pub use score::{Checker, Score, Summary, check_many};
pub use stream::Checked;

/// Checks that a grid is full, keeps the puzzle's givens and pencil marks, and repeats no digit.
///
/// ```
/// assert!(sudoku_kit::check("1.3..4.22.4..3.1", "1234341221434321").is_ok());
/// let wrong = sudoku_kit::check("2...............", "1234341221434321").unwrap_err();
/// assert_eq!(wrong.to_string(), "changed given: r1c1 holds 1, but the puzzle gives 2");
/// ```
pub fn check(puzzle: impl ToPuzzle, grid: impl ToPuzzle) -> Result<(), Wrong> {
    let puzzle = puzzle.to_puzzle().map_err(|it| Wrong::Puzzle(it.into()))?;
    let grid = grid.to_puzzle().map_err(|it| Wrong::Grid(it.into()))?;
    let (puzzle, grid) = (
        (puzzle.content(), puzzle.symbols),
        (grid.givens(), grid.symbols),
    );
    first_flaw(puzzle, Ok(grid), || false).map_or(Ok(()), Err)
}

/// The first flaw of a grid. Digits are in the symbols of the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Wrong {
    /// The puzzle itself is unreadable, or its givens clash.
    #[error(transparent)]
    Puzzle(Invalid),
    /// The grid is unreadable, or a house repeats a digit.
    #[error(transparent)]
    Grid(Invalid),
    /// The shape of the grid, and the puzzle's, which has another side.
    #[error("the grid is {}, but the puzzle is {}", .0.grid_name(), .1.grid_name())]
    Size(Shape, Shape),
    /// A cell, what it holds, and the given that it should hold.
    #[error("changed given: {0} holds {1}, but the puzzle gives {2}")]
    ChangedGiven(Cell, char, char),
    /// A cell that is not filled.
    #[error("{0} is blank")]
    Blank(Cell),
    /// A cell, and a digit in it that the puzzle's pencil marks rule out.
    #[error("{0} holds {1}, which is not among its pencil marks")]
    OutsideMarks(Cell, char),
}

/// A cell by its row and column, each from 1. It is displayed as `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u8, pub u8);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0, self.1)
    }
}

/// A grid that should be full, and the symbols that it was written in.
type Filled<'a> = (sudoku_core::Puzzle<'a>, Symbols);

/// `is_solvable` says whether the puzzle is known to have a solution. It is asked only for a wrong
/// grid, and saves looking for a clash among the givens.
fn first_flaw(
    (puzzle, given_in): (Held<'_>, Symbols),
    grid: Result<Filled<'_>, &Invalid>,
    is_solvable: impl FnOnce() -> bool,
) -> Option<Wrong> {
    let mut clash = None;
    if let (Held::Puzzle(givens), Ok((grid, symbols))) = (puzzle, grid)
        && (givens.shape(), given_in) == (grid.shape(), symbols)
    {
        // A solution shows that its puzzle is valid, so a right grid needs this pass and no more.
        if let Flaw::Clash(found) = check_solution(givens, grid.cells()).err()? {
            clash = Some(Invalid::of_clash(found, grid, symbols));
        }
    }
    if !is_solvable()
        && let Some(cause) = Invalid::find(puzzle, given_in)
    {
        return Some(Wrong::Puzzle(cause));
    }
    if clash.is_some() {
        return clash.map(Wrong::Grid);
    }
    match (puzzle, grid) {
        (_, Err(cause)) => Some(Wrong::Grid(cause.clone())),
        (Held::Marks(marks), Ok(filled @ (grid, symbols))) => {
            flaw_against((marks.givens().as_puzzle(), given_in), filled).or_else(|| {
                let mut cells = marks.sets().iter().zip(grid.cells());
                let cell = cells.position(|(set, digit)| set >> (digit - 1) & 1 == 0)?;
                let found = symbols.symbol(grid.cells()[cell]);
                Some(Wrong::OutsideMarks(name(grid.shape(), cell), found))
            })
        }
        (Held::Puzzle(givens), Ok(filled)) => flaw_against((givens, given_in), filled),
        _ => None,
    }
}

fn flaw_against((givens, given_in): Filled<'_>, (grid, found_in): Filled<'_>) -> Option<Wrong> {
    let shape = grid.shape();
    if givens.shape().side() != shape.side() {
        return Some(Wrong::Size(shape, givens.shape()));
    }
    // It compares symbols, since a sparse puzzle may not show which ones it is written in.
    let symbols = |(&given, &found)| (given_in.symbol(given), found_in.symbol(found));
    let pairs = || givens.cells().iter().zip(grid.cells());
    // A fold has no early exit, so it vectorises, and most wrong grids keep their givens.
    let differs = pairs().fold(false, |any, (&a, &b)| any | ((a != 0) & (a != b)));
    if (differs || given_in != found_in)
        && let Some((cell, (given, found))) = (pairs().map(symbols).enumerate())
            .find(|&(_, (given, found))| given != '.' && given != found)
    {
        return Some(Wrong::ChangedGiven(name(shape, cell), found, given));
    }
    let blank = || grid.cells().iter().position(|&digit| digit == 0);
    let clash = Invalid::find(Held::Puzzle(grid), found_in).map(Wrong::Grid);
    clash.or_else(|| Some(Wrong::Blank(name(shape, blank()?))))
}

fn name(shape: Shape, cell: usize) -> Cell {
    Cell(
        shape.row_of(cell) as u8 + 1,
        shape.column_of(cell) as u8 + 1,
    )
}
