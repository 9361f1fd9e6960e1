//! Solving one puzzle, and the options for solving many.

mod answer;
mod many;
mod stream;
mod zeroed;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::{Engine, Feature, Grid, Limits, Outcome, Shape, Stop, Verdict};
use sudoku_formats::{Held, Symbols};

use crate::solver_cache::{SolverCache, shape_of};
use crate::split::Cores;
use crate::{Error, Invalid, Puzzle, ToPuzzle, Unsupported};
pub use answer::{Answer, Note};
pub use many::{Solutions, solve_many};

/// Enough puzzles to keep a batch engine full, and few enough to stay in cache.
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
    /// Why the verdict is `invalid`, if it is.
    pub cause: Option<Invalid>,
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
    fn new(content: Held<'_>, symbols: Symbols, outcome: &Outcome, solution: &[u8]) -> Solved {
        let shape = shape_of(content).filter(|_| outcome.solutions > 0);
        let grid = shape.and_then(|shape| Grid::new(shape, solution.to_vec()).ok());
        // Givens that clash have no solution, so only those with none need the check.
        let cause = (grid.is_none()).then(|| Invalid::find(content, symbols));
        cause.flatten().map(Solved::from).unwrap_or(Solved {
            verdict: outcome.verdict(),
            solution: grid.map(|grid| Puzzle::from_grid(grid, symbols)),
            count: outcome.solutions,
            cause: None,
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
            cause: Some(cause),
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
#[must_use]
pub struct Solver {
    engine: Option<Engine>,
    limits: Limits,
    threads: Option<usize>,
    has_stats: bool,
    cache: SolverCache,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver {
            engine: None,
            limits: Limits::default(),
            threads: None,
            has_stats: false,
            cache: SolverCache::new(None, Cores::new(None)),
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

    /// The time allowed for each puzzle, after which its verdict is `unknown` or `solved`.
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
        self.cache = self.new_cache();
        self
    }

    /// Reports each search's guesses and dead ends, which is how datasets state difficulty.
    pub fn stats(mut self, is_wanted: bool) -> Solver {
        self.has_stats = is_wanted;
        self.cache = self.new_cache();
        self
    }

    /// Solves with this engine, one of those that `sudoku solvers` lists.
    pub fn engine(mut self, name: &str) -> Result<Solver, Error> {
        let engine = sudoku_engines::find(name)?;
        if let Some(reason) = engine.unavailable_reason() {
            return Err(Unsupported::Machine(name.to_owned(), reason.to_owned()).into());
        }
        self.engine = Some(engine);
        self.cache = self.new_cache();
        Ok(self)
    }

    /// Like [`solve`].
    pub fn solve(&mut self, puzzle: impl ToPuzzle) -> Result<Solved, Error> {
        let (puzzle, mut solution) = (puzzle.to_puzzle()?, Vec::new());
        let content = puzzle.content();
        let outcome = self.cache.solve(content, &self.limits, &mut solution)?;
        Ok(Solved::new(content, puzzle.symbols, &outcome, &solution).keep_stats(self.has_stats))
    }

    /// One 9x9 with no allocation: the solutions found, up to `limit`, and the work.
    #[doc(hidden)]
    pub fn solve_classic(
        &mut self,
        cells: &[u8; 81],
        limit: u64,
        solution: &mut [u8; 81],
    ) -> Result<(u64, Stats), Error> {
        let puzzle = sudoku_core::Puzzle::new(Shape::CLASSIC, cells).map_err(Invalid::from)?;
        let limits = self.limits.clone().with_solutions(limit);
        let outcome = (self.cache.get(Shape::CLASSIC, &[])?).solve(puzzle, &limits, solution);
        Ok((outcome.solutions, Stats::from(&outcome)))
    }

    /// A solver with the same options, for one of the threads of a batch.
    fn for_threads(&self) -> impl Fn() -> Solver + Sync + use<> {
        let (engine, limits, has_stats) =
            (self.engine.clone(), self.limits.clone(), self.has_stats);
        let cores = self.cache.cores.clone();
        move || Solver {
            engine: engine.clone(),
            limits: limits.clone(),
            threads: Some(1),
            has_stats,
            cache: SolverCache::new(engine.clone(), cores.clone()),
        }
    }

    /// The solutions of a puzzle, up to the [limit](Solver::limit). Givens that clash are an error.
    ///
    /// ```
    /// assert_eq!(sudoku_kit::Solver::new().limit(5).solutions([0; 16])?.len(), 5);
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn solutions(&mut self, puzzle: impl ToPuzzle) -> Result<Vec<Puzzle>, Error> {
        let (puzzle, mut found) = (Puzzle::checked(puzzle)?, Vec::new());
        let mut keep = |cells: &[u8]| {
            let grid = Grid::new(puzzle.shape(), cells.to_vec()).expect("a solver writes digits");
            found.push(Puzzle::from_grid(grid, puzzle.symbols));
            std::ops::ControlFlow::Continue(())
        };
        (self.cache).visit(puzzle.content(), &self.limits, &mut keep)?;
        Ok(found)
    }

    fn new_cache(&self) -> SolverCache {
        // A search that is split has other counters, and a chosen engine is meant to run as it is.
        let may_split = self.engine.is_none() && !self.has_stats;
        SolverCache::new(
            self.engine.clone(),
            Cores::new(self.threads).filter(|_| may_split),
        )
    }

    /// The slower the puzzles are, the fewer a thread takes at a time.
    fn largest_block(&self) -> impl Fn(Shape) -> usize + use<> {
        let is_batched = self.engine.as_ref().is_none_or(|it| it.has(Feature::Batch));
        let is_quick = is_batched && self.limits.solutions() <= 2;
        move |shape| match shape.side() {
            ..=9 if is_quick => BATCH,
            ..=9 => 64,
            10..=16 => 8,
            _ => 1,
        }
    }
}

/// For a puzzle that was not searched.
const UNSEARCHED: Outcome = Outcome::new(0, Stop::Cancelled);
