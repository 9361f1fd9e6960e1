//! The digits that occur in some solution.

use std::ops::ControlFlow;

use sudoku_core::{Candidates, Limits, ProblemBuf, set_bits};

use super::Solver;
use crate::{Error, Puzzle, ToPuzzle};

/// Listing this many solutions settles most puzzles, and most candidates of the others.
const LISTED: u64 = 100;

/// The digits that each cell has in some solution. A setter reads from them what the clues force.
///
/// ```
/// let found = sudoku_kit::true_candidates("1234..122143..21")?;
/// assert_eq!(found.marks.candidates()[4], [3, 4]);
/// assert!(found.complete);
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn true_candidates(puzzle: impl ToPuzzle) -> Result<TrueCandidates, Error> {
    Solver::new().true_candidates(puzzle)
}

/// The digits that each cell has in some solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrueCandidates {
    /// The digits, as pencil marks. If there is no solution, no cell has any.
    pub marks: Puzzle,
    /// False if the time-out or the cancel flag cut a search short, so that there may be more.
    pub complete: bool,
}

impl Solver {
    /// Like [`true_candidates`]. The time-out is for each of its searches, and the first to pass it ends the job.
    pub fn true_candidates(&mut self, puzzle: impl ToPuzzle) -> Result<TrueCandidates, Error> {
        let puzzle = puzzle.to_puzzle()?;
        let (problem, shape) = (puzzle.without_clash()?, puzzle.shape());
        let (mut proved, mut grid) = (vec![0; shape.cells()], Vec::new());
        let prove = |proved: &mut [u32], grid: &[u8]| {
            proved
                .iter_mut()
                .zip(grid)
                .for_each(|(set, digit)| *set |= 1 << (digit - 1))
        };
        let seeking = |solutions| Limits::with_solutions(self.limits.clone(), solutions);
        let listed = self.cache.visit(problem, &seeking(LISTED), &mut |grid| {
            prove(&mut proved, grid);
            ControlFlow::Continue(())
        })?;
        let as_marks = |sets: &[u32]| {
            ProblemBuf::from(Candidates::new(shape, sets).expect("they are digits of the shape"))
        };
        // Each candidate that no solution so far has shown gets a search of its own.
        let (mut possible, mut complete) = (problem.candidate_sets(), listed.is_final());
        for cell in (0..shape.cells()).filter(|_| listed.solutions == LISTED) {
            while complete && let Some(bit) = set_bits(possible[cell] & !proved[cell]).next() {
                let mut sets = possible.clone();
                sets[cell] = 1 << bit;
                let marked = as_marks(&sets);
                let trial = problem.with_clues(marked.as_problem().ignoring_rules());
                let outcome = self.cache.solve(trial, &seeking(1), &mut grid)?;
                match outcome.solutions {
                    0 => possible[cell] &= !(1 << bit),
                    _ => prove(&mut proved, &grid),
                }
                complete = outcome.is_final() && !self.limits.is_cancelled();
            }
        }
        Ok(TrueCandidates {
            marks: Puzzle::new(as_marks(&proved), puzzle.symbols),
            complete,
        })
    }
}
