//! Solving one puzzle, and the options for solving many.

mod answer;
mod many;
mod stream;
mod true_candidates;
mod zeroed;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::{Answers, Feature, Limits, Outcome, Problem, Shape, Verdict};
use sudoku_formats::Symbols;

use crate::scratch::Scratch;
use crate::solver_cache::SolverCache;
use crate::split::Cores;
use crate::{Error, Invalid, Puzzle, ToPuzzle, Unsupported};
pub use answer::{Answer, Note};
pub use many::{Solutions, solve_many};
pub use stream::AnswerSink;
pub use true_candidates::{TrueCandidates, true_candidates};

/// The most puzzles in a block for a batch engine. Smaller blocks lose more time to idle lanes at
/// their ends, and larger ones to page faults. Huge pages would spare those, but in a virtual
/// machine the first touch of one can take milliseconds.
const BATCH: usize = 4096;

/// Solves a puzzle, and finds out whether its solution is the only one.
///
/// Givens that clash are the verdict `invalid`. Input that is no puzzle at all is an error.
///
/// ```
/// let solved = sudoku_kit::solve("11..............")?;
/// assert_eq!(solved.verdict, sudoku_kit::Verdict::Invalid);
/// assert_eq!(solved.cause.unwrap().to_string(), "duplicate 1 in row 1 (r1c1, r1c2)");
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn solve(puzzle: impl ToPuzzle) -> Result<Solved, Error> {
    Solver::new().solve(puzzle)
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// What is known of the puzzle.
    pub verdict: Verdict,
    /// The first solution found.
    pub solution: Option<Puzzle>,
    /// How many solutions were found, up to the [limit](Solver::limit).
    pub count: u64,
    /// False if the time-out or the cancel flag cut the search short, so that `count` is only a lower bound.
    pub complete: bool,
    /// Why the verdict is `invalid`, if it is.
    pub cause: Option<Invalid>,
    /// What a variant has that the verdict does not cover, such as rules in prose.
    pub note: Option<String>,
    /// The work that the search took, if it was [asked for](Solver::stats).
    pub stats: Option<Stats>,
}

/// The work of one search. It depends on the engine and the limit, and on nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Choices made that logic did not force.
    pub guesses: u64,
    /// Contradictions met.
    pub dead_ends: u64,
}

impl From<&Outcome> for Stats {
    fn from(outcome: &Outcome) -> Stats {
        let (guesses, dead_ends) = (outcome.guesses, outcome.dead_ends);
        Stats { guesses, dead_ends }
    }
}

impl Solved {
    fn new(problem: Problem<'_>, symbols: Symbols, outcome: &Outcome, solution: &[u8]) -> Solved {
        let is_solved = outcome.solutions > 0;
        // Givens that clash have no solution, so only those with none need the check.
        let cause = (!is_solved).then(|| Invalid::find_clash(problem, symbols));
        cause.flatten().map(Solved::from).unwrap_or(Solved {
            verdict: outcome.verdict(),
            solution: is_solved.then(|| Puzzle::solution(problem.shape(), solution, symbols)),
            count: outcome.solutions,
            complete: outcome.is_final(),
            cause: None,
            note: None,
            stats: Some(outcome.into()),
        })
    }

    /// Without its stats unless they were asked for, since only then do they repeat.
    fn keep_stats(mut self, is_wanted: bool) -> Solved {
        self.stats = self.stats.filter(|_| is_wanted);
        self
    }
}

impl From<Invalid> for Solved {
    fn from(cause: Invalid) -> Solved {
        Solved {
            verdict: Verdict::Invalid,
            solution: None,
            count: 0,
            complete: true,
            cause: Some(cause),
            note: None,
            stats: None,
        }
    }
}

/// Solving with options. It keeps its engines between puzzles, so reuse one in a loop.
///
/// ```
/// let mut solver = sudoku_kit::Solver::new().limit(u64::MAX).engine("dlx")?;
/// assert_eq!(solver.solve([0; 16])?.count, 288);
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    limits: Limits,
    threads: Option<usize>,
    has_stats: bool,
    cache: SolverCache,
    answers: Scratch<Answers>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver {
            limits: Limits::default(),
            threads: None,
            has_stats: false,
            cache: SolverCache::new(None, Cores::new(None)),
            answers: Scratch::default(),
        }
    }
}

impl Solver {
    /// The fastest engine for each shape, a limit of 2, no time-out and all cores.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// The solutions sought: 1 skips the proof of uniqueness, and `u64::MAX` counts them all.
    pub fn limit(mut self, solutions: u64) -> Solver {
        self.limits = self.limits.with_solutions(solutions);
        self
    }

    /// The time allowed for each puzzle, after which its result is not [`complete`](Solved::complete).
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Solver {
        self.limits = self.limits.with_timeout(timeout);
        self
    }

    /// Stops every search soon after the flag is set.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Solver {
        self.limits = self.limits.with_cancel(flag);
        self
    }

    /// The most threads to use, for many puzzles or for one long search. The results are the same for any number.
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Solver {
        self.threads = threads.into();
        self.with_new_cache()
    }

    /// Reports each search's guesses and dead ends, which is how datasets state difficulty.
    pub fn stats(mut self, is_wanted: bool) -> Solver {
        self.has_stats = is_wanted;
        self.with_new_cache()
    }

    /// Solves with this engine, one of those that `sudoku solvers` lists.
    pub fn engine(mut self, name: &str) -> Result<Solver, Error> {
        let engine = sudoku_engines::find(name)?;
        if let Some(reason) = engine.unavailable_reason() {
            return Err(Unsupported::Machine(name.to_owned(), reason.to_owned()).into());
        }
        self.cache.chosen = Some(engine);
        Ok(self.with_new_cache())
    }

    /// Like [`solve`].
    pub fn solve(&mut self, puzzle: impl ToPuzzle) -> Result<Solved, Error> {
        let (puzzle, mut solution) = (puzzle.to_puzzle()?, Vec::new());
        let problem = puzzle.problem();
        let outcome = self.cache.solve(problem, &self.limits, &mut solution)?;
        let mut solved = Solved::new(problem, puzzle.symbols, &outcome, &solution);
        solved.note = puzzle.note;
        Ok(solved.keep_stats(self.has_stats))
    }

    /// Solves one 9x9 with no allocation, seeking `limit` solutions, and writes the first.
    pub fn solve_classic(
        &mut self,
        cells: &[u8; 81],
        limit: u64,
        solution: &mut [u8; 81],
    ) -> Result<Outcome, Error> {
        let puzzle = sudoku_core::Puzzle::new(Shape::CLASSIC, cells).map_err(Invalid::from)?;
        let limits = self.limits.clone().with_solutions(limit);
        Ok((self.cache.get(Shape::CLASSIC, &[])?).solve(puzzle, &limits, solution))
    }

    /// The solutions of a puzzle, up to the [limit](Solver::limit). Givens that clash are an error,
    /// and so is a list that is [cut short](Error::CutShort).
    ///
    /// ```
    /// assert_eq!(sudoku_kit::Solver::new().limit(5).solutions([0; 16])?.len(), 5);
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn solutions(&mut self, puzzle: impl ToPuzzle) -> Result<Vec<Puzzle>, Error> {
        let (puzzle, mut found) = (puzzle.to_puzzle()?, Vec::new());
        let mut keep = |cells: &[u8]| {
            found.push(Puzzle::solution(puzzle.shape(), cells, puzzle.symbols));
            std::ops::ControlFlow::Continue(())
        };
        let outcome = (self.cache).visit(puzzle.without_clash()?, &self.limits, &mut keep)?;
        match outcome.is_final() {
            true => Ok(found),
            false => Err(Error::CutShort(found)),
        }
    }

    /// How many puzzles of a shape a thread should take at a time: the slower they are, the fewer.
    fn block_size(&self) -> impl Fn(Shape) -> usize + Send + use<> {
        let is_quick = self.has_batches() && self.limits.solutions() <= 10;
        move |shape| match shape.side() {
            ..=9 if is_quick => BATCH,
            ..=9 => 64,
            10..=16 => 8,
            _ => 1,
        }
    }

    fn has_batches(&self) -> bool {
        (self.cache.chosen.as_ref()).is_none_or(|engine| engine.has(Feature::Batch))
    }

    fn with_new_cache(mut self) -> Solver {
        // A search that is split has other counters, and a chosen engine is meant to run as it is.
        let may_split = self.cache.chosen.is_none() && !self.has_stats;
        let cores = Cores::new(self.threads).filter(|_| may_split);
        self.cache = SolverCache::new(self.cache.chosen, cores);
        self
    }
}
