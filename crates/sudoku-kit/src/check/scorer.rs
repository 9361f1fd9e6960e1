//! The score of one grid. A wrong one may need its puzzle solved.

use sudoku_core::{Answers, Batch, Limits, Shape, Verdict};
use sudoku_formats::Symbols;

use super::{Filled, Posed, Score, Wrong, check_grid};
use crate::Invalid;
use crate::solver_cache::SolverCache;

const DEFAULTS: &str = "the default engines take every puzzle";

/// The 9x9 puzzles wait to go through the engine together, which is twice as fast.
#[derive(Default)]
pub(super) struct Scorer {
    /// The index of each score that waits, and its grid, which is blank if it is unreadable.
    pub waiting: Vec<(usize, [u8; 81])>,
    waiting_puzzles: Vec<u8>,
    cache: SolverCache,
    answers: Answers,
}

impl Scorer {
    /// Scores a grid. The `key` that came with its puzzle is ignored if it is wrong.
    ///
    /// If it has to wait, [`solve_waiting`](Scorer::solve_waiting) gives its cells under `index`.
    #[inline(always)]
    pub fn score(
        &mut self,
        index: usize,
        (puzzle, key): (Posed<'_>, Option<&[u8]>),
        grid: Result<&Filled<'_>, &Invalid>,
        limits: &Limits,
    ) -> Score {
        let (problem, unread) = (puzzle.0, Filled::like(puzzle, &[]));
        let mut wrong = match grid {
            Ok(grid) => check_grid(puzzle, grid).err(),
            Err(cause) => Some(Wrong::Grid(cause.clone())),
        };
        let grid = grid
            .ok()
            .filter(|it| it.shape.side() == problem.shape().side());
        let grid = grid.unwrap_or(&unread);
        let is_usual = puzzle.1 == Symbols::Standard && grid.symbols == puzzle.1;
        let mut blanks = None;
        if wrong.is_none() {
            blanks = Some([count(givens(puzzle).iter().map(|&it| it == 0)); 2].into());
        } else if let Some(key) = key.filter(|key| problem.check(key).is_ok()) {
            blanks = Some(count_blanks(puzzle, grid, key));
        } else if let Some(clash) = Invalid::find_clash(problem, puzzle.1) {
            wrong = Some(Wrong::Puzzle(clash));
        } else if is_usual && problem.is_plain() && problem.shape() == Shape::CLASSIC {
            let cells = grid.cells[..].try_into().unwrap_or([0; 81]);
            self.waiting.push((index, cells));
            self.waiting_puzzles.extend(givens(puzzle));
        } else {
            let mut solution = Vec::new();
            let outcome = self.cache.solve(problem, limits, &mut solution);
            let is_unique = outcome.expect(DEFAULTS).verdict() == Verdict::Unique;
            blanks = is_unique.then(|| count_blanks(puzzle, grid, &solution));
        }
        Score { wrong, blanks }
    }

    /// Gives `settle` the index and the [`blanks`](Score::blanks) of each score that waits.
    pub fn solve_waiting(&mut self, limits: &Limits, mut settle: impl FnMut(usize, (u32, u32))) {
        if self.waiting.is_empty() {
            return;
        }
        let batch = Batch::new(Shape::CLASSIC, &self.waiting_puzzles).expect("they are givens");
        let engine = self.cache.get(Shape::CLASSIC, &[]).expect(DEFAULTS);
        engine.solve_batch(batch, limits, &mut self.answers);
        for (at, (index, grid)) in self.waiting.drain(..).enumerate() {
            if self.answers.outcomes()[at].verdict() == Verdict::Unique {
                let puzzle = (batch.get(at).into(), Symbols::Standard);
                let (grid, solution) = (Filled::like(puzzle, &grid), self.answers.solution(at));
                settle(index, count_blanks(puzzle, &grid, solution));
            }
        }
        self.waiting_puzzles.clear();
    }
}

#[inline]
fn givens(puzzle: Posed<'_>) -> &[u8] {
    puzzle.0.ignoring_rules().givens.cells()
}

/// The puzzle's blank cells that the grid has as `solution` does, and all its blank cells.
#[inline]
fn count_blanks(puzzle: Posed<'_>, grid: &Filled<'_>, solution: &[u8]) -> (u32, u32) {
    let cells = givens(puzzle).iter().zip(&*grid.cells).zip(solution);
    let is_same = |a, b| grid.symbols.symbol(a) == puzzle.1.symbol(b);
    let right = match grid.symbols == puzzle.1 {
        true => count(cells.map(|((&given, a), b)| (given == 0) & (a == b))),
        false => count(cells.map(|((&given, &a), &b)| given == 0 && is_same(a, b))),
    };
    (right, count(givens(puzzle).iter().map(|&it| it == 0)))
}

/// How many cells pass a test. Sums of narrow numbers vectorise.
#[inline]
fn count(tests: impl Iterator<Item = bool>) -> u32 {
    tests.map(u16::from).sum::<u16>().into()
}
