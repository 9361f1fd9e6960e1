//! Why logic has nothing to say of a puzzle.

use sudoku_core::{Limits, Problem, Shape, Verdict};
use sudoku_logic::se::Unrated;

use crate::solver_cache::SolverCache;
use crate::{Invalid, Puzzle};

/// Why a puzzle gets no rating or no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It is not a puzzle, or its givens clash.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// It has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has more than one solution.
    #[error("the puzzle has more than one solution")]
    SeveralSolutions,
    /// The search for its solutions was stopped by the time-out or the cancel flag.
    #[error("the time ran out before the puzzle was shown to have one solution")]
    Unproven,
    /// The search for a variant's steps was stopped by the time-out or the cancel flag.
    #[error("the time ran out before the steps were found")]
    StepsUnfinished,
    /// Minimizing takes givens only.
    #[error("pencil marks have no clues to take out")]
    PencilMarks,
    /// It has no rating on the Sudoku Explainer scale, or none was reached.
    #[error(transparent)]
    Unrated(#[from] Unrated),
    /// The time-out or the cancel flag stopped the trials. The depth is at least this.
    #[error("the time ran out, at a depth of {0} or more")]
    DepthStopped(u32),
    /// The player's position cannot be read.
    #[error(transparent)]
    InvalidPosition(Invalid),
    /// The player's position has the first shape, and the puzzle has the second.
    #[error("the position is {}, but the puzzle is {}", .0.grid_name(), .1.grid_name())]
    PositionShape(Shape, Shape),
}

impl Refusal {
    /// Whether the time-out or the cancel flag is the cause.
    pub fn is_cut_short(&self) -> bool {
        matches!(
            self,
            Refusal::Unproven
                | Refusal::StepsUnfinished
                | Refusal::DepthStopped(_)
                | Refusal::Unrated(Unrated::Stopped(_))
        )
    }

    /// What is known of the puzzle's solutions.
    pub fn verdict(&self) -> Verdict {
        match self {
            Refusal::NoSolution => Verdict::None,
            Refusal::SeveralSolutions => Verdict::Multiple,
            Refusal::Unproven | Refusal::Unrated(Unrated::Shape(_)) => Verdict::Unknown,
            Refusal::Unrated(_) | Refusal::StepsUnfinished | Refusal::DepthStopped(_) => {
                Verdict::Unique
            }
            _ => Verdict::Invalid,
        }
    }
}

impl Puzzle {
    /// Refuses a shape that the Sudoku Explainer scale is not for, before any time goes on solving.
    pub(crate) fn check_9x9(&self) -> Result<(), Unrated> {
        let shape = self.shape();
        (shape == Shape::CLASSIC)
            .then_some(())
            .ok_or(Unrated::Shape(shape))
    }
}

impl SolverCache {
    /// The solution of a puzzle that has exactly one.
    pub(crate) fn only_solution<'a>(
        &mut self,
        problem: impl Into<Problem<'a>>,
        limits: &Limits,
    ) -> Result<Vec<u8>, Refusal> {
        let mut solution = Vec::new();
        let outcome = self.solve(problem.into(), limits, &mut solution);
        match outcome
            .expect("the default solvers take every puzzle")
            .verdict()
        {
            Verdict::Unique => Ok(solution),
            Verdict::None => Err(Refusal::NoSolution),
            Verdict::Multiple => Err(Refusal::SeveralSolutions),
            _ => Err(Refusal::Unproven),
        }
    }
}
