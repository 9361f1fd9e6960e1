//! Rating puzzles by the techniques that they need.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::Limits;
use sudoku_logic::{Board, Grade, Rating};

use crate::solver_cache::SolverCache;
use crate::{Puzzle, Refusal, ToPuzzle};

/// The grade of a puzzle, and the hardest technique that it needs. Pencil marks count as part of it.
///
/// ```
/// use sudoku_kit::{Grade, Refusal};
///
/// assert_eq!(sudoku_kit::rate("1.....2..3.....4")?.grade, Grade::Easy);
/// assert_eq!(sudoku_kit::rate([0; 16]), Err(Refusal::SeveralSolutions));
/// # Ok::<(), Refusal>(())
/// ```
pub fn rate(puzzle: impl ToPuzzle) -> Result<Rating, Refusal> {
    Rater::new().rate(puzzle)
}

/// Rates each puzzle on all cores.
///
/// ```
/// let ratings = sudoku_kit::rate_many(&["1.....2..3.....4", "1.3"]);
/// assert!(ratings[0].is_ok() && ratings[1].is_err());
/// ```
pub fn rate_many(puzzles: &[impl ToPuzzle + Sync]) -> Vec<Result<Rating, Refusal>> {
    Rater::new().rate_many(puzzles)
}

/// Rating with options. It keeps its engines between puzzles, so reuse one in a loop.
#[derive(Default)]
#[must_use]
pub struct Rater {
    limits: Limits,
    threads: Option<usize>,
    cache: SolverCache,
}

impl Rater {
    /// No time-out, and all cores.
    pub fn new() -> Rater {
        Rater::default()
    }

    /// The time allowed for showing that a puzzle has one solution.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Rater {
        self.limits = self.limits.with_timeout(timeout);
        self
    }

    /// Stops every search soon after the flag is set.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Rater {
        self.limits = self.limits.with_cancel(flag);
        self
    }

    /// The most threads to use. The results are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Rater {
        self.threads = threads.into();
        self
    }

    /// Like [`rate`].
    pub fn rate(&mut self, puzzle: impl ToPuzzle) -> Result<Rating, Refusal> {
        let puzzle = Puzzle::checked(puzzle)?;
        let rating = puzzle.board().rate();
        // Logic that fills the grid has also proved that there is no other solution.
        if rating.grade == Grade::Extreme {
            self.cache.only_solution(&puzzle, &self.limits)?;
        }
        Ok(rating)
    }

    /// Like [`rate_many`].
    pub fn rate_many<P: ToPuzzle + Sync>(&self, puzzles: &[P]) -> Vec<Result<Rating, Refusal>> {
        let (limits, mut ratings) = (&self.limits, Vec::with_capacity(puzzles.len()));
        let new_worker = || {
            let mut rater = Rater::new();
            rater.limits = limits.clone();
            move |part: &[P]| Vec::from_iter(part.iter().map(|puzzle| rater.rate(puzzle)))
        };
        let parts = puzzles.chunks((puzzles.len() / 32).clamp(1, 32)).peekable();
        let Ok(()) = sudoku_pipeline::run(self.threads, parts, new_worker, |part| {
            ratings.extend(part);
            Ok::<(), Infallible>(())
        });
        ratings
    }
}

impl Puzzle {
    /// Its givens, with the candidates that they and its pencil marks allow.
    pub(crate) fn board(&self) -> Board {
        let mut board = Board::new(self.givens());
        for (cell, &set) in self.marks.iter().flatten().enumerate() {
            board.restrict(cell, set);
        }
        board
    }
}
