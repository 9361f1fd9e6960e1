//! The form that a grid shares with its isomorphs.

use sudoku_core::Shape;
use sudoku_formats::Symbols;
use sudoku_generator::{CanonError, canonical_form};

use crate::batch::map_many;
use crate::{Invalid, Puzzle, ToPuzzle};

/// Why there is no canonical form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoForm {
    /// The input is not a puzzle, or its givens clash.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// Grids of this shape have none.
    #[error("{}", CanonError::Shape(*.0))]
    Shape(Shape),
    /// Only givens have one.
    #[error("pencil marks have no canonical form")]
    PencilMarks,
}

/// The least isomorph of a 4x4, 6x6 or 9x9 grid, read row by row with blanks first ("minlex").
///
/// Two grids have the same form exactly when one is a [`shuffle`](crate::shuffle()) of the other.
///
/// ```
/// let form = sudoku_kit::canon("3.....1..2.....4")?;
/// assert_eq!(form.to_string(), "...1.2....3.4...");
/// # Ok::<(), sudoku_kit::NoForm>(())
/// ```
pub fn canon(puzzle: impl ToPuzzle) -> Result<Puzzle, NoForm> {
    let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
    let clues = puzzle.problem().classic().map_err(Invalid::from)?;
    if clues.marks.is_some() {
        return Err(NoForm::PencilMarks);
    }
    let form = canonical_form(clues.givens).map_err(|_| {
        let clash = puzzle.classic().err();
        clash.map_or(NoForm::Shape(puzzle.shape()), NoForm::Invalid)
    })?;
    Ok(Puzzle::new(form, Symbols::Standard))
}

/// The [`canon`] of each puzzle, on so many threads or else on all cores.
pub fn canon_many(
    puzzles: &[impl ToPuzzle + Sync],
    threads: Option<usize>,
) -> Vec<Result<Puzzle, NoForm>> {
    map_many(puzzles, threads, |puzzle| canon(puzzle))
}
