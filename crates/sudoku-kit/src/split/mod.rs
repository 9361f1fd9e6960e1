//! Sharing one long search among the cores that have nothing else to do.
//!
//! ```text
//! search as usual for a few milliseconds, which nearly always ends it
//! otherwise: cut the puzzle into pieces, count their solutions on all idle cores, and add them up
//! ```
//!
//! The count does not depend on how the puzzle is cut. The solution that is reported is either the
//! only one, or the first that the usual search finds. So the answer is that of one thread, which
//! never comes here. Only the counters of work differ.

mod count;
mod pieces;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use sudoku_core::{
    Answers, Batch, Candidates, Engine, Limits, Outcome, Problem, ProblemBuf, Puzzle, Shape,
    Solver, Stop, Visitor,
};

use count::count;
use pieces::Cutter;

/// How far the search of a 9x9 or of a variant goes before it is cut up: some milliseconds.
const FIRST_GUESSES: u64 = 20_000;
/// The same for other shapes, whose engine searches differently under a budget of guesses.
const FIRST_TIME: Duration = Duration::from_millis(10);
/// With this many solutions by then, `simd` counts by tables.
const MANY_SOLUTIONS: u64 = 500;
/// Cutting is the work of one thread, so it must stay short.
const MOST_PIECES: usize = 128;
/// A larger batch comes from an input with enough puzzles to keep every thread busy.
const LARGEST_BATCH: usize = 16;

/// The threads that a job may use, and how many of them are at work.
#[derive(Debug)]
pub(crate) struct Cores {
    total: OnceLock<usize>,
    busy: AtomicUsize,
}

impl Cores {
    /// This many, or all that the machine has. `None` if there is nothing to share.
    pub fn new(threads: Option<usize>) -> Option<Arc<Cores>> {
        let has_threads = cfg!(all(feature = "threads", not(target_family = "wasm")));
        let total = threads.map_or_else(OnceLock::new, OnceLock::from);
        let busy = AtomicUsize::new(0);
        (has_threads && threads != Some(1)).then(|| Arc::new(Cores { total, busy }))
    }

    /// Does some work, during which this many threads count as busy.
    pub fn occupy<T>(cores: Option<&Cores>, threads: usize, work: impl FnOnce() -> T) -> T {
        cores.map(|cores| cores.busy.fetch_add(threads, Relaxed));
        let result = work();
        cores.map(|cores| cores.busy.fetch_sub(threads, Relaxed));
        result
    }

    /// Those beside the caller's own.
    fn idle(&self) -> usize {
        let total = self.total.get_or_init(sudoku_pipeline::all_cores);
        total.saturating_sub(self.busy.load(Relaxed).max(1))
    }

    /// To count the machine's cores takes longer than most puzzles, so a lone thread assumes some.
    fn may_have_idle(&self) -> bool {
        self.total.get().is_none() && self.busy.load(Relaxed) <= 1 || self.idle() > 0
    }
}

/// A shape's default solver, which calls on idle cores when a search proves long.
pub(crate) struct SplittingSolver {
    pub solver: Box<dyn Solver>,
    pub engine: Engine,
    pub shape: Shape,
    pub cores: Arc<Cores>,
}

impl SplittingSolver {
    /// The first solution is found by one thread in any case, so a limit of 1 gains nothing. Where
    /// the engine learns clauses a piece can be harder than the whole, so only a full count gains.
    #[inline]
    fn may_split(&self, learns: bool, limits: &Limits) -> bool {
        let least = if learns { Limits::ALL } else { 2 };
        limits.solutions() >= least && limits.guesses().is_none() && self.cores.may_have_idle()
    }

    /// Enough pieces that the threads finish together, though the pieces differ in size.
    fn cut(&mut self, whole: Problem<'_>, idle: usize, start: &Outcome) -> Option<Vec<ProblemBuf>> {
        let Ok(clues) = whole.classic() else {
            return self
                .solver
                .cut_rules(whole, (8 * (idle + 1)).min(MOST_PIECES));
        };
        // `simd` spends milliseconds on a piece before it is at full speed, and more on its tables.
        let (wanted, by_box) = match self.shape {
            Shape::CLASSIC if start.solutions >= MANY_SOLUTIONS => (2 * idle, true),
            Shape::CLASSIC => (4 * (idle + 1), false),
            _ => (16 * (idle + 1), false),
        };
        let pieces = Cutter::new(self.shape).cut(clues.sets(), wanted.min(MOST_PIECES), by_box);
        pieces
            .iter()
            .map(|sets| Some(Candidates::new(self.shape, sets).ok()?.into()))
            .collect()
    }

    fn search(&mut self, problem: Problem<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        let whole = |solver: &mut dyn Solver, limits: &Limits, grid: &mut [u8]| {
            problem.solve(solver, limits, grid).expect(DEFAULT)
        };
        let learns = self.shape != Shape::CLASSIC && problem.rules().is_none();
        if !self.may_split(learns, limits) {
            return whole(self.solver.as_mut(), limits, solution);
        }
        let deadline = limits
            .timeout()
            .and_then(|it| Instant::now().checked_add(it));
        let time_left = || deadline.map(|it| it.saturating_duration_since(Instant::now()));
        let rest = || limits.clone().with_timeout(time_left());
        let brief = match learns {
            false => limits.clone().with_guesses(FIRST_GUESSES),
            true => {
                (limits.clone()).with_timeout(time_left().unwrap_or(FIRST_TIME).min(FIRST_TIME))
            }
        };
        let is_over = |outcome: &Outcome| {
            outcome.is_final() || limits.is_cancelled() || time_left() == Some(Duration::ZERO)
        };
        let mut start = whole(self.solver.as_mut(), &brief, solution);
        if learns && start.solutions < 2 && !is_over(&start) {
            // A proof of uniqueness is quicker whole, since all that it learns stays of use.
            start = whole(self.solver.as_mut(), &rest().with_solutions(2), solution);
            if start.stop != Stop::SolutionLimit {
                return start;
            }
        } else if start.is_final() || start.stop != Stop::GuessLimit && is_over(&start) {
            return start;
        }
        let (idle, mut found) = (self.cores.idle(), solution.to_vec());
        let counted = (idle > 0).then(|| {
            let pieces = self.cut(problem, idle, &start)?;
            let (engine, shape) = (&self.engine, self.shape);
            let add_up = || count(engine, shape, pieces, idle + 1, &rest(), &mut found);
            Cores::occupy(Some(&self.cores), idle, add_up)
        });
        let Some(mut outcome) = counted.flatten() else {
            return whole(self.solver.as_mut(), &rest(), solution);
        };
        // Of several solutions, report the one that the usual search comes to first.
        let mut guesses = FIRST_GUESSES;
        while start.solutions == 0 && outcome.solutions > 1 && !is_over(&start) {
            guesses = guesses.saturating_mul(4);
            start = whole(
                self.solver.as_mut(),
                &rest().with_guesses(guesses),
                solution,
            );
        }
        if start.solutions == 0 {
            solution.copy_from_slice(&found);
        }
        outcome.solutions = outcome.solutions.max(start.solutions);
        outcome
    }
}

const DEFAULT: &str = "the default engines take what they are given";

impl Solver for SplittingSolver {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        self.search(puzzle.into(), limits, solution)
    }

    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        if puzzles.len() > LARGEST_BATCH || !self.may_split(self.shape != Shape::CLASSIC, limits) {
            return self.solver.solve_batch(puzzles, limits, answers);
        }
        let (outcomes, grids) = answers.slots_for(puzzles);
        for (index, grid) in grids.chunks_mut(self.shape.cells()).enumerate() {
            outcomes[index] = self.solve(puzzles.get(index), limits, grid);
        }
    }

    fn solve_candidates(
        &mut self,
        marks: Candidates<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        if !self.may_split(self.shape != Shape::CLASSIC, limits) {
            return self.solver.solve_candidates(marks, limits, solution);
        }
        let givens = marks.givens();
        Some(self.search(
            Problem::with_marks(givens.as_puzzle(), marks),
            limits,
            solution,
        ))
    }

    fn solve_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        solution: &mut [u8],
    ) -> Option<Outcome> {
        Some(self.search(problem, limits, solution))
    }

    fn visit_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        each: Visitor<'_>,
    ) -> Option<Outcome> {
        self.solver.visit_rules(problem, limits, each)
    }

    fn visit(&mut self, puzzle: Puzzle<'_>, limits: &Limits, each: Visitor<'_>) -> Option<Outcome> {
        self.solver.visit(puzzle, limits, each)
    }

    fn visit_candidates(
        &mut self,
        marks: Candidates<'_>,
        limits: &Limits,
        each: Visitor<'_>,
    ) -> Option<Outcome> {
        self.solver.visit_candidates(marks, limits, each)
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use sudoku_core::{Grid, Isomorph};

    use super::*;

    /// Arto Inkala's Everest less its last given. `brute` is slow enough to be split on it.
    const LOOSE: &str =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9.......";

    #[test]
    fn a_first_solution_that_comes_late_is_that_of_the_whole_search() {
        let (shape, loose) = (Shape::CLASSIC, LOOSE.parse::<Grid>().unwrap());
        let brute = || sudoku_engines::find("brute").unwrap().build(shape).unwrap();
        let mut splitting = SplittingSolver {
            solver: brute(),
            engine: sudoku_engines::default_for(shape),
            shape,
            cores: Cores::new(Some(3)).unwrap(),
        };
        let mut late = 0;
        for stream in 0..12 {
            let grid = Isomorph::random(shape, 1, stream).apply(loose.as_puzzle());
            let (mut first, mut reported) = ([0; 81], [0; 81]);
            let whole = brute().solve(grid.as_puzzle(), &Limits::new(1), &mut first);
            late += u32::from(whole.guesses > FIRST_GUESSES);
            let outcome = splitting.solve(grid.as_puzzle(), &Limits::new(2), &mut reported);
            assert_eq!((outcome.solutions, reported), (2, first), "{grid}");
        }
        assert!(late > 0);
    }
}
