//! Rating puzzles by the techniques that they need.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::{CLASSIC_ONLY, Limits};
use sudoku_logic::se::{Ladder, Rating as SeRating, Score};
use sudoku_logic::{Board, Grade, Rating, VariantBoard};

use crate::batch::map_many;
use crate::scratch::Scratch;
use crate::solver_cache::SolverCache;
use crate::{Invalid, Refusal, ToPuzzle};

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

/// The rating of a 9x9 puzzle on the scale of Sudoku Explainer, from 1.0 to about 11.9.
///
/// ```
/// let puzzle = ".......6.5...2.....78.3.......2.8..5....7..1.73.9...2.98...47....15....6........4";
/// let rating = sudoku_kit::rate_se(puzzle)?;
/// assert_eq!(rating.er.to_string(), "7.3");
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
pub fn rate_se(puzzle: impl ToPuzzle) -> Result<SeRating, Refusal> {
    Rater::new().rate_se(puzzle)
}

/// Denis Berthier's trial-and-error depth. It is 0 if singles solve the puzzle. Depth n strikes each
/// candidate whose assumption leads to a contradiction at depth n - 1.
///
/// ```
/// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// assert_eq!(sudoku_kit::rate_te(puzzle)?, 2);
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
pub fn rate_te(puzzle: impl ToPuzzle) -> Result<u32, Refusal> {
    Rater::new().rate_te(puzzle)
}

/// Rating with options. It keeps its engines between puzzles, so reuse one in a loop.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Rater {
    limits: Limits,
    threads: Option<usize>,
    ceiling: Option<Score>,
    cache: SolverCache,
    ladder: Scratch<Option<Box<Ladder>>>,
}

impl Rater {
    /// No time-out, and all cores.
    pub fn new() -> Rater {
        Rater::default()
    }

    /// The time allowed for showing that a puzzle has one solution, and again for its Sudoku
    /// Explainer rating, its depth or a variant's grade.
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

    /// Gives up on a Sudoku Explainer rating as soon as it is known to be above this.
    pub fn ceiling(mut self, ceiling: impl Into<Option<Score>>) -> Rater {
        self.ceiling = ceiling.into();
        self
    }

    /// Like [`rate`].
    pub fn rate(&mut self, puzzle: impl ToPuzzle) -> Result<Rating, Refusal> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        let problem = puzzle.without_clash()?;
        let rating = match problem.rules().and_then(|_| VariantBoard::new(problem)) {
            Some(board) if !CLASSIC_ONLY => {
                (board.rate(Grade::Extreme, &self.limits)).map_err(|_| Refusal::Unproven)?
            }
            _ => Board::from(problem.ignoring_rules()).rate(),
        };
        // Logic that fills the grid has also proved that there is no other solution.
        if rating.grade == Grade::Extreme {
            self.cache.only_solution(problem, &self.limits)?;
        }
        Ok(rating)
    }

    /// Like [`rate_se`].
    pub fn rate_se(&mut self, puzzle: impl ToPuzzle) -> Result<SeRating, Refusal> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        let clues = puzzle.classic()?;
        puzzle.check_9x9()?;
        // Some of the techniques take uniqueness for granted.
        self.cache.only_solution(clues, &self.limits)?;
        let (ladder, ceiling) = (self.ladder.get().get_or_insert_default(), self.ceiling);
        Ok(ladder.rate(clues.into(), ceiling.unwrap_or(Score::MAX), &self.limits)?)
    }

    /// Like [`rate_te`].
    pub fn rate_te(&mut self, puzzle: impl ToPuzzle) -> Result<u32, Refusal> {
        let depth = self.depth_up_to(puzzle, u32::MAX)?;
        Ok(depth.expect("a depth for each blank solves any puzzle"))
    }

    /// The same, or `None` if it is above the ceiling.
    pub(crate) fn depth_up_to(
        &mut self,
        puzzle: impl ToPuzzle,
        ceiling: u32,
    ) -> Result<Option<u32>, Refusal> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        let clues = puzzle.classic()?;
        let solution = self.cache.only_solution(clues, &self.limits)?;
        crate::depth::depth(clues, &solution, ceiling, &self.limits).map_err(Refusal::DepthStopped)
    }

    /// Like [`rate_many`].
    pub fn rate_many<P: ToPuzzle + Sync>(&self, puzzles: &[P]) -> Vec<Result<Rating, Refusal>> {
        let mut rater = self.clone();
        map_many(puzzles, self.threads, move |puzzle| rater.rate(puzzle))
    }

    /// Like [`rate_se`], for each puzzle, on all cores.
    pub fn rate_se_many<P: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
    ) -> Vec<Result<SeRating, Refusal>> {
        let mut rater = self.clone();
        map_many(puzzles, self.threads, move |puzzle| rater.rate_se(puzzle))
    }

    /// Like [`rate_te`], for each puzzle, on all cores.
    pub fn rate_te_many<P: ToPuzzle + Sync>(&self, puzzles: &[P]) -> Vec<Result<u32, Refusal>> {
        let mut rater = self.clone();
        map_many(puzzles, self.threads, move |puzzle| rater.rate_te(puzzle))
    }
}
