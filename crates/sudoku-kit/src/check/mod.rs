//! Checking filled grids against their puzzles, and scoring them as predictions.

mod accuracy;
mod columns;
mod field_path;
mod ids;
mod pairs;
mod plan;
mod rows;
mod score;
mod scorer;
mod stream;

use sudoku_core::{BrokenRule, Flaw, Problem, Shape};
use sudoku_formats::Symbols;

use crate::{Cell, Invalid, Puzzle, ToPuzzle};
pub use accuracy::{Accuracies, Accuracy};
pub use pairs::{PairedBlock, Pairs};
pub use plan::Selection;
pub use score::{Checker, Score, Summary, check_many};
pub use stream::ScoredReply;

/// Checks that a grid is full, keeps the puzzle's givens and pencil marks, repeats no digit, and
/// breaks no rule of a variant. Text is read as a reply: see [`ToPuzzle::to_answer`].
///
/// ```
/// assert!(sudoku_kit::check("1.3..4.22.4..3.1", "1234341221434321").is_ok());
/// let wrong = sudoku_kit::check("2...............", "1234341221434321").unwrap_err();
/// assert_eq!(wrong.to_string(), "changed given: r1c1 holds 1, but the puzzle gives 2");
/// ```
pub fn check(puzzle: impl ToPuzzle, grid: impl ToPuzzle) -> Result<(), Wrong> {
    let puzzle = puzzle.to_puzzle().map_err(|it| Wrong::Puzzle(it.into()))?;
    let grid = grid
        .to_answer(&puzzle)
        .map_err(|it| Wrong::Grid(it.into()))?;
    let Err(wrong) = check_grid(puzzle.posed(), &grid.filled()) else {
        return Ok(());
    };
    // A solution shows that its puzzle is valid, so only a wrong grid needs this search.
    Err(puzzle.without_clash().map_or_else(Wrong::Puzzle, |_| wrong))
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
    /// A rule of a variant that the grid breaks.
    #[error(transparent)]
    Rule(BrokenRule),
}

/// A grid that should be full, and how it was written.
struct Filled<'a> {
    cells: &'a [u8],
    shape: Shape,
    symbols: Symbols,
}

/// A puzzle, and the symbols that it was written in.
type Posed<'a> = (Problem<'a>, Symbols);

impl<'a> Filled<'a> {
    #[inline]
    fn new(cells: &'a [u8], shape: Shape, symbols: Symbols) -> Filled<'a> {
        Filled {
            cells,
            shape,
            symbols,
        }
    }

    /// Cells in the shape and the symbols of a puzzle.
    #[inline]
    fn like((problem, symbols): Posed<'_>, cells: &'a [u8]) -> Filled<'a> {
        Filled::new(cells, problem.shape(), symbols)
    }
}

impl Puzzle {
    fn posed(&self) -> Posed<'_> {
        (self.problem(), self.symbols)
    }

    /// A grid is checked by the rules of its puzzle, and not by any of its own.
    fn filled(&self) -> Filled<'_> {
        Filled::like(self.posed(), self.cells())
    }
}

/// [`Problem::check`], in the symbols of the input.
#[inline]
fn check_grid((mut problem, given_in): Posed<'_>, grid: &Filled<'_>) -> Result<(), Wrong> {
    let (shape, givens) = (problem.shape(), problem.ignoring_rules().givens.cells());
    let as_puzzle = || sudoku_core::Puzzle::new(shape, grid.cells).expect("they fit the shape");
    let given = |cell: usize| given_in.symbol(givens[cell]);
    let found = |cell: usize| grid.symbols.symbol(grid.cells[cell]);
    let changed = |cell| Wrong::ChangedGiven(Cell::new(shape, cell), found(cell), given(cell));
    // A sparse puzzle may not show which symbols it is written in, so its givens are compared as text.
    if given_in != grid.symbols && grid.cells.len() == givens.len() {
        let differs = |&cell: &usize| givens[cell] != 0 && given(cell) != found(cell);
        if let Some(cell) = (0..shape.cells()).find(differs) {
            return Err(changed(cell));
        }
        problem = problem.with_givens(as_puzzle());
    }
    problem.check(grid.cells).map_err(|flaw| match flaw {
        Flaw::Length { .. } => Wrong::Size(grid.shape, shape),
        Flaw::Unfilled { cell, .. } if givens[cell] == 0 => Wrong::Blank(Cell::new(shape, cell)),
        Flaw::Unfilled { cell, .. } | Flaw::ChangedGiven { cell, .. } => changed(cell),
        Flaw::Clash(clash) => Wrong::Grid(Invalid::of_clash(clash, as_puzzle(), grid.symbols)),
        Flaw::NotCandidate { cell, .. } => Wrong::OutsideMarks(Cell::new(shape, cell), found(cell)),
        Flaw::Rule(broken) => Wrong::Rule(*broken),
    })
}
