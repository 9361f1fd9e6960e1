//! The same puzzle in another format.

use std::fmt;
use std::str::FromStr;

use sudoku_core::{Candidates, Problem};
use sudoku_formats::{CannotHold, Symbols, drawn_grid, drawn_marks, iss_text, problem_line};

use crate::{Drawing, Error, ToPuzzle};

/// A format that [`convert`] writes. It is displayed and parsed as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The text of the Interactive Sudoku Solver, which holds every puzzle.
    Iss,
    /// A link to f-puzzles.
    #[cfg(feature = "json")]
    Fpuzzles,
    /// A link to SudokuPad.
    #[cfg(feature = "json")]
    SudokuPad,
    /// One line of cells or of pencil marks, or the ISS text of a variant.
    Line,
    /// The givens, drawn with borders.
    Grid,
    /// The candidates of each cell, drawn as forums do.
    Marks,
    /// The [`Drawing`] of any puzzle. It does not read back.
    Svg,
}

const NAMES: &[(Target, &str)] = &[
    (Target::Iss, "iss"),
    #[cfg(feature = "json")]
    (Target::Fpuzzles, "fpuzzles"),
    #[cfg(feature = "json")]
    (Target::SudokuPad, "sudokupad"),
    (Target::Line, "line"),
    (Target::Grid, "grid"),
    (Target::Marks, "marks"),
    (Target::Svg, "svg"),
];

/// Text that names no [`Target`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", Vec::from_iter(NAMES.iter().map(|it| it.1)).join(", "))]
#[non_exhaustive]
pub struct UnknownTarget;

/// Writes a puzzle so that it reads back with the same solutions, or names what the format cannot hold.
///
/// ```
/// use sudoku_kit::{Target, convert};
///
/// let text = convert("2x2x:1n4", Target::Iss)?;
/// assert_eq!(text, ".Shape~4x4.Diagonal~1.Diagonal~-1.~R1C1_1~R4C4_4");
/// assert!(convert(text.as_str(), Target::Grid).is_err());
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn convert(puzzle: impl ToPuzzle, target: Target) -> Result<String, Error> {
    let puzzle = puzzle.to_puzzle()?;
    Ok(target.write(puzzle.problem(), puzzle.symbols(), None)?)
}

impl Target {
    /// The text of a problem, with no line ending after its last line. A link carries the solution
    /// too, if one is given and it is right.
    pub fn write(
        self,
        problem: Problem<'_>,
        symbols: Symbols,
        solution: Option<&[u8]>,
    ) -> Result<String, CannotHold> {
        let classic = || problem.classic().map_err(|rules| CannotHold(rules.0));
        #[cfg_attr(not(feature = "json"), allow(unused_variables))]
        let solution = || {
            let right = solution.filter(|grid| problem.check(grid).is_ok())?;
            sudoku_core::Puzzle::new(problem.shape(), right).ok()
        };
        let mut text = match self {
            Target::Iss => iss_text(problem),
            #[cfg(feature = "json")]
            Target::Fpuzzles => sudoku_formats::fpuzzles_link(problem, solution())?,
            #[cfg(feature = "json")]
            Target::SudokuPad => sudoku_formats::sudokupad_link(problem, solution())?,
            Target::Line => problem_line(problem, symbols),
            Target::Svg => Drawing::new(problem, symbols, None).to_string(),
            Target::Grid if classic()?.marks.is_some() => {
                return Err(CannotHold(vec!["pencil marks"]));
            }
            Target::Grid => drawn_grid(classic()?.givens, symbols),
            Target::Marks => {
                let (shape, sets) = (classic()?.givens.shape(), problem.candidate_sets());
                drawn_marks(
                    Candidates::new(shape, &sets).expect("they are its own sets"),
                    None,
                    symbols,
                )
            }
        };
        text.truncate(text.trim_end().len());
        Ok(text)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(text: &str) -> Result<Target, UnknownTarget> {
        let named = NAMES.iter().find(|it| it.1.eq_ignore_ascii_case(text));
        named.map(|it| it.0).ok_or(UnknownTarget)
    }
}
