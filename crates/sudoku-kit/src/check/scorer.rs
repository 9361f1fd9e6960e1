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
    /// If it has to wait, [`solve_waiting`](Scorer::solve_waiting) completes the score at `index`.
    #[inline(always)]
    pub fn score(
        &mut self,
        index: usize,
        (puzzle, key): (Posed<'_>, Option<&[u8]>),
        grid: Result<&Filled<'_>, &Invalid>,
        limits: &Limits,
    ) -> Score {
        let wrong = match grid.map(|grid| check_grid(puzzle, grid)) {
            Ok(Ok(())) => {
                let (wrong, blanks) = (None, Some([blanks(puzzle); 2].into()));
                return Score { wrong, blanks };
            }
            Ok(Err(wrong)) => wrong,
            Err(cause) => Wrong::Grid(cause.clone()),
        };
        let (problem, unread) = (puzzle.0, Filled::like(puzzle, &[]));
        let grid = grid
            .ok()
            .filter(|it| it.shape.side() == problem.shape().side());
        let (grid, mut wrong, mut blanks) = (grid.unwrap_or(&unread), Some(wrong), None);
        let is_usual = puzzle.1 == Symbols::Standard && grid.symbols == puzzle.1;
        if let Some(key) = key.filter(|key| problem.check(key).is_ok()) {
            blanks = Some(count_blanks(puzzle, grid, key));
        } else if is_usual && problem.is_plain() && problem.shape() == Shape::CLASSIC {
            let cells = grid.cells.try_into().unwrap_or([0; 81]);
            self.waiting.push((index, cells));
            self.waiting_puzzles.extend(givens(puzzle));
        } else if let Some(clash) = Invalid::find_clash(problem, puzzle.1) {
            wrong = Some(Wrong::Puzzle(clash));
        } else {
            let mut solution = Vec::new();
            let outcome = self.cache.solve(problem, limits, &mut solution);
            let is_unique = outcome.expect(DEFAULTS).verdict() == Verdict::Unique;
            blanks = is_unique.then(|| count_blanks(puzzle, grid, &solution));
        }
        Score { wrong, blanks }
    }

    /// Completes the scores that wait: counts their cells, or blames a puzzle whose givens clash.
    pub fn solve_waiting(&mut self, limits: &Limits, scores: &mut [Score]) {
        if self.waiting.is_empty() {
            return;
        }
        let batch = Batch::new(Shape::CLASSIC, &self.waiting_puzzles).expect("they are givens");
        let engine = self.cache.get(Shape::CLASSIC, &[]).expect(DEFAULTS);
        engine.solve_batch(batch, limits, &mut self.answers);
        for (at, (index, grid)) in self.waiting.drain(..).enumerate() {
            let puzzle = (batch.get(at).into(), Symbols::Standard);
            if self.answers.outcomes()[at].verdict() == Verdict::Unique {
                let (grid, solution) = (Filled::like(puzzle, &grid), self.answers.solution(at));
                scores[index].blanks = Some(count_blanks(puzzle, &grid, solution));
            } else if let Some(clash) = Invalid::find_clash(puzzle.0, puzzle.1) {
                scores[index].wrong = Some(Wrong::Puzzle(clash));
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
    let all = [givens(puzzle), grid.cells, solution];
    let is_same = |a, b| grid.symbols.symbol(a) == puzzle.1.symbol(b);
    let right = match grid.symbols == puzzle.1 {
        true => count_where_blank(all, |a, b| a == b),
        false => count_where_blank(all, is_same),
    };
    (right, blanks(puzzle))
}

#[inline]
fn blanks(puzzle: Posed<'_>) -> u32 {
    count_where_blank([givens(puzzle); 3], |_, _| true)
}

/// How many cells are blank in the first grid, and pass a test in the other two.
#[inline(always)]
fn count_where_blank(grids: [&[u8]; 3], test: impl Fn(u8, u8) -> bool) -> u32 {
    let passes = |((&given, &a), &b): ((&u8, &u8), &u8)| u8::from((given == 0) & test(a, b));
    match grids.map(<&[u8; 81]>::try_from) {
        // A sum of bytes of a fixed length is a few vector instructions.
        [Ok(givens), Ok(a), Ok(b)] => givens.iter().zip(a).zip(b).map(passes).sum::<u8>().into(),
        _ => (grids[0]
            .iter()
            .zip(grids[1])
            .zip(grids[2])
            .map(passes)
            .map(u32::from))
        .sum(),
    }
}
