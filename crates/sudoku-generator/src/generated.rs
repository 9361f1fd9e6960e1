//! What the generator hands back.

use sudoku_core::{Grid, Rules};
use sudoku_logic::Grade;
use sudoku_logic::se::{Rating, Score};

use crate::SeRange;

/// A generated puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its place among the puzzles of its seed, from 0.
    pub index: u64,
    /// The givens.
    pub puzzle: Grid,
    /// The rules of a variant.
    pub rules: Option<Rules>,
    /// Its solution, or one of them. A puzzle that was made to have none has none here.
    pub solution: Option<Grid>,
    /// The blank cells, in the order that they were taken out. With the solution, they are hints.
    pub holes: Vec<usize>,
    /// Whether any more clues could go.
    pub minimality: Minimality,
    /// Its grade, if it was made to have one or `with_grade` was set.
    pub grade: Option<Grade>,
    /// Its Sudoku Explainer rating, if it was made to have one.
    pub se: Option<Rating>,
}

sudoku_logic::named_enum! {
    /// What is proved about the clues of a puzzle. Its name answers "is it minimal?".
    #[non_exhaustive]
    pub enum Minimality {
        /// Without any one clue it has several solutions.
        Minimal = "yes",
        /// No clue can go together with its images under the symmetry, though one might go alone.
        Symmetric = "symmetric",
        /// No given can go, with its images if there is a symmetry, though a cage or another drawn clue might.
        Givens = "givens",
        /// It may have clues to spare.
        Unproved = "unproved",
    }
}

/// A puzzle that was not found with the effort allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// Every attempt kept too many clues.
    #[error("no puzzle with {wanted} clues in {}: the nearest had {nearest}", counted(*.attempts))]
    Clues {
        /// The clues asked for.
        wanted: usize,
        /// The fewest reached.
        nearest: usize,
        /// The attempts made.
        attempts: u64,
    },
    /// No attempt had the grade.
    #[error("no {wanted} puzzle in {}: the nearest was {nearest}", counted(*.attempts))]
    Grade {
        /// The grade asked for.
        wanted: Grade,
        /// The nearest grade reached.
        nearest: Grade,
        /// The attempts made.
        attempts: u64,
    },
    /// Every puzzle drawn was an isomorph of an earlier one.
    #[error("no more distinct puzzles after {found}: the next {draws} were all isomorphs of those")]
    Distinct {
        /// The distinct puzzles so far.
        found: usize,
        /// The puzzles drawn in vain.
        draws: u64,
    },
    /// Every puzzle tried on the pattern had several solutions.
    #[error(
        "no puzzle on this pattern with one solution in {}: the nearest had {}",
        counted(*.attempts),
        .nearest.map_or("too many to count".into(), |count| format!("{count} solutions"))
    )]
    Pattern {
        /// The fewest solutions reached, unless there were always too many to count.
        nearest: Option<u64>,
        /// The attempts made.
        attempts: u64,
    },
    /// No attempt gave a variant with all that it must have.
    #[error("no {lack} in {}", counted(*.attempts))]
    Variant {
        /// What was not found, such as a full grid.
        lack: String,
        /// The attempts made.
        attempts: u64,
    },
    /// No attempt had a Sudoku Explainer rating in the range.
    #[error("no puzzle rated {wanted} in {}: the nearest was {nearest}", counted(*.attempts))]
    Se {
        /// The range asked for.
        wanted: SeRange,
        /// The nearest rating reached.
        nearest: Score,
        /// The attempts made.
        attempts: u64,
    },
}

fn counted(attempts: u64) -> String {
    format!("{attempts} attempt{}", if attempts == 1 { "" } else { "s" })
}
