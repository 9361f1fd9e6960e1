//! Scoring predictions: which grids are right, and how many of their blank cells.

use std::fmt;
use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::Limits;

use super::Wrong;
use super::scorer::Scorer;
use crate::batch::map_parts;
use crate::scratch::Scratch;
use crate::{Error, Invalid, Puzzle, ToPuzzle};

/// Scores each grid against the puzzle at its index, on all cores. The lengths must be equal.
///
/// ```
/// let puzzles = ["1.3..4.22.4..3.1"; 3];
/// let grids = ["1234341221434321", "1234341221434311", "I cannot solve this"];
/// let summary: sudoku_kit::Summary = sudoku_kit::check_many(&puzzles, &grids)?.iter().collect();
/// assert_eq!((summary.right, summary.blanks_right, summary.blanks), (1, 8 + 7, 3 * 8));
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn check_many(
    puzzles: &[impl ToPuzzle + Sync],
    grids: &[impl ToPuzzle + Sync],
) -> Result<Vec<Score>, Error> {
    Checker::new().check_many(puzzles, grids)
}

/// How one grid did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Its first flaw, unless it solves the puzzle.
    pub wrong: Option<Wrong>,
    /// How many of the puzzle's blank cells it fills rightly, and how many there are.
    ///
    /// It needs a solution: the grid itself if it is right, or else the one that came with the
    /// puzzle, or else the puzzle's only one.
    pub blanks: Option<(u32, u32)>,
}

impl Score {
    /// The score of a grid whose puzzle has no known solution.
    pub(super) fn of(checked: Result<(), Wrong>) -> Score {
        let (wrong, blanks) = (checked.err(), None);
        Score { wrong, blanks }
    }
}

/// The totals of some [`Score`]s. It is displayed as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The grids checked.
    pub grids: u64,
    /// Those that are right.
    pub right: u64,
    /// Those that could not be read.
    pub unreadable: u64,
    /// Those that are wrong because their puzzle is invalid.
    pub invalid_puzzles: u64,
    /// Those whose puzzle has a known solution.
    pub with_solution: u64,
    /// The blank cells of those puzzles.
    pub blanks: u64,
    /// The blank cells that are filled rightly.
    pub blanks_right: u64,
}

impl Summary {
    /// Counts one more grid.
    #[inline]
    pub fn add(&mut self, score: &Score) {
        let (blanks_right, blanks) = score.blanks.unwrap_or_default();
        self.grids += 1;
        self.right += u64::from(score.wrong.is_none());
        let is_clash = |cause: &Invalid| matches!(cause, Invalid::Clash { .. });
        self.unreadable +=
            u64::from(matches!(&score.wrong, Some(Wrong::Grid(it)) if !is_clash(it)));
        self.invalid_puzzles += u64::from(matches!(score.wrong, Some(Wrong::Puzzle(_))));
        self.with_solution += u64::from(score.blanks.is_some());
        self.blanks += u64::from(blanks);
        self.blanks_right += u64::from(blanks_right);
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Summary) {
        self.grids += other.grids;
        self.right += other.right;
        self.unreadable += other.unreadable;
        self.invalid_puzzles += other.invalid_puzzles;
        self.with_solution += other.with_solution;
        self.blanks += other.blanks;
        self.blanks_right += other.blanks_right;
    }
}

impl<'a> FromIterator<&'a Score> for Summary {
    fn from_iter<I: IntoIterator<Item = &'a Score>>(scores: I) -> Summary {
        let mut summary = Summary::default();
        scores.into_iter().for_each(|score| summary.add(score));
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: u64, whole: u64, what: &str| {
            // Rounded down, so that 100% means all.
            let percent = (u128::from(part) * 10_000 / u128::from(whole.max(1))) as f64 / 100.0;
            format!("{part} of {whole} {what} right ({percent:.2}%)")
        };
        f.write_str(&share(self.right, self.grids, "grids"))?;
        if self.unreadable > 0 {
            write!(f, ", {} unreadable", self.unreadable)?;
        }
        if self.blanks > 0 {
            let cells = share(self.blanks_right, self.blanks, "blank cells");
            write!(f, "; {cells}")?;
        }
        let (known, invalid) = (self.with_solution, self.invalid_puzzles);
        if self.blanks > 0 && known < self.grids {
            write!(f, ", counting the {known} with a known solution")?;
        }
        if invalid > 0 {
            write!(f, "; {invalid} wrong because the puzzle is invalid")?;
        }
        Ok(())
    }
}

/// Scoring with options.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    pub(super) limits: Limits,
    threads: Option<usize>,
    pub(super) scorer: Scratch<Scorer>,
}

impl Checker {
    /// No time-out, and all cores.
    pub fn new() -> Checker {
        Checker::default()
    }

    /// The time allowed for solving a puzzle whose grid is wrong. Past it, its cells are not scored.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Checker {
        self.limits = self.limits.with_timeout(timeout);
        self
    }

    /// Stops every search soon after the flag is set.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Checker {
        self.limits = self.limits.with_cancel(flag);
        self
    }

    /// The most threads to use. The results are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Checker {
        self.threads = threads.into();
        self
    }

    /// Like [`check_many`].
    pub fn check_many<P: ToPuzzle + Sync, G: ToPuzzle + Sync>(
        &self,
        puzzles: &[P],
        grids: &[G],
    ) -> Result<Vec<Score>, Error> {
        if puzzles.len() != grids.len() {
            return Err(Error::Lengths(puzzles.len(), grids.len()));
        }
        let mut checker = self.clone();
        Ok(map_parts(puzzles, self.threads, move |start, puzzles| {
            let (scorer, limits) = (checker.scorer.get(), &checker.limits);
            let score = |(index, (puzzle, grid)): (usize, (&P, &G))| match puzzle.to_puzzle() {
                Ok(puzzle) => {
                    let grid = grid.to_answer(&puzzle).map_err(Invalid::from);
                    let grid = grid.as_ref().map(Puzzle::filled);
                    let grid = grid.as_ref().map_err(|cause| *cause);
                    scorer.score(index, (puzzle.posed(), None), grid, limits)
                }
                Err(cause) => Score::of(Err(Wrong::Puzzle(cause.into()))),
            };
            let pairs = puzzles.iter().zip(&grids[start..]);
            let mut scores = Vec::from_iter(pairs.enumerate().map(score));
            scorer.solve_waiting(limits, &mut scores);
            scores
        }))
    }
}
