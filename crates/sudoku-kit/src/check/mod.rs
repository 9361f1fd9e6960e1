//! Checking a filled grid against its puzzle.

mod pairs;

use sudoku_core::Shape;

use crate::{Invalid, Puzzle, ToPuzzle};
pub use pairs::Pairs;

/// Checks that a grid is full, keeps the puzzle's givens and pencil marks, and repeats no digit.
///
/// ```
/// assert!(sudoku_kit::check("1.3..4.22.4..3.1", "1234341221434321").is_ok());
/// let wrong = sudoku_kit::check("2...............", "1234341221434321").unwrap_err();
/// assert_eq!(wrong.to_string(), "changed given: r1c1 holds 1, but the puzzle gives 2");
/// ```
pub fn check(puzzle: impl ToPuzzle, grid: impl ToPuzzle) -> Result<(), Wrong> {
    let grid = grid.to_puzzle().map_err(|it| Wrong::Grid(it.into()))?;
    let puzzle = Puzzle::checked(puzzle).map_err(Wrong::Puzzle)?;
    let shape = grid.shape();
    if puzzle.shape().side() != shape.side() {
        return Err(Wrong::Size(shape, puzzle.shape()));
    }
    let found = |cell: usize| grid.symbols.symbol(grid.cells()[cell]);
    let name = |cell| shape.cell_name(cell);
    // It compares symbols, since a sparse puzzle may not show which ones it is written in.
    let given = |cell: usize| puzzle.symbols.symbol(puzzle.cells()[cell]);
    let cells = || 0..shape.cells();
    if let Some(cell) = cells().find(|&cell| given(cell) != '.' && given(cell) != found(cell)) {
        return Err(Wrong::ChangedGiven(name(cell), found(cell), given(cell)));
    }
    if let Some(clash) = Invalid::find(grid.content(), grid.symbols) {
        return Err(Wrong::Grid(clash));
    }
    if let Some(cell) = cells().find(|&cell| found(cell) == '.') {
        return Err(Wrong::Blank(name(cell)));
    }
    let mut marks = puzzle
        .pencil_marks()
        .into_iter()
        .flatten()
        .zip(grid.cells());
    let outside = marks.position(|(set, digit)| set >> (digit - 1) & 1 == 0);
    outside.map_or(Ok(()), |cell| {
        Err(Wrong::OutsideMarks(name(cell), found(cell)))
    })
}

/// The first flaw of a grid. Cells are named like `r1c2`, and digits are in the input's symbols.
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
    ChangedGiven(String, char, char),
    /// A cell that is not filled.
    #[error("{0} is blank")]
    Blank(String),
    /// A cell, and a digit in it that the puzzle's pencil marks rule out.
    #[error("{0} holds {1}, which is not among its pencil marks")]
    OutsideMarks(String, char),
}
