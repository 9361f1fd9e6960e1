//! The scores of many grids, of which the wrong ones need their puzzles solved.

use sudoku_core::{Answers, Batch, Limits, Outcome, Shape, Verdict};
use sudoku_formats::Symbols;

use super::{Filled, Posed, Score, Wrong, check_grid};
use crate::Invalid;
use crate::solver_cache::SolverCache;

const DEFAULTS: &str = "the default engines take every puzzle";

/// The 9x9 puzzles wait to go through the engine together, which is twice as fast.
#[derive(Default)]
pub(super) struct ScoreSheet {
    /// They are complete after [`solve_waiting`](ScoreSheet::solve_waiting).
    pub scores: Vec<Score>,
    /// The index of each score that waits, and its grid, which is blank if it is unreadable.
    waiting: Vec<(usize, [u8; 81])>,
    waiting_puzzles: Vec<u8>,
    cache: SolverCache,
    answers: Answers,
}

impl ScoreSheet {
    #[inline]
    pub fn push(&mut self, wrong: Option<Wrong>, blanks: Option<(u32, u32)>) {
        self.scores.push(Score { wrong, blanks });
    }

    /// Scores cells in a puzzle's own symbols if they solve it, and says whether they do. For the
    /// usual grid this is a tenth faster than [`add`](ScoreSheet::add).
    #[inline(always)]
    pub fn add_if_right(&mut self, puzzle: Posed<'_>, cells: &[u8]) -> bool {
        let is_right = puzzle.0.check(cells).is_ok();
        if is_right {
            self.push(None, Some([blanks(puzzle); 2].into()));
        }
        is_right
    }

    /// Scores a grid. The `key` that came with its puzzle is ignored if it is wrong.
    #[inline]
    pub fn add(
        &mut self,
        puzzle: Posed<'_>,
        grid: Result<Filled<'_>, &Invalid>,
        key: Option<&[u8]>,
        limits: &Limits,
    ) {
        let wrong = match grid.map(|grid| check_grid(puzzle, grid)) {
            Ok(Ok(())) => return self.push(None, Some([blanks(puzzle); 2].into())),
            Ok(Err(wrong)) => wrong,
            Err(cause) => Wrong::Grid(cause.clone()),
        };
        let (problem, index) = (puzzle.0, self.scores.len());
        let (none, standard) = (Filled::like(puzzle, &[]), Symbols::Standard);
        let grid = grid
            .ok()
            .filter(|it| it.shape.side() == problem.shape().side());
        let grid = grid.unwrap_or(none);
        let key = key.map(|it| Filled::like(puzzle, it));
        let key = key.filter(|&key| check_grid(puzzle, key).is_ok());
        self.push(Some(wrong), key.map(|key| count_blanks(puzzle, grid, key)));
        let is_usual =
            (problem.shape(), puzzle.1, grid.symbols) == (Shape::CLASSIC, standard, standard);
        match problem.plain() {
            _ if key.is_some() => {}
            Some(givens) if is_usual => {
                self.waiting
                    .push((index, grid.cells.try_into().unwrap_or([0; 81])));
                self.waiting_puzzles.extend(givens.cells());
            }
            _ => {
                let mut solution = Vec::new();
                let outcome = self.cache.solve(problem, limits, &mut solution);
                let found = (&outcome.expect(DEFAULTS), &solution[..]);
                settle(&mut self.scores[index], puzzle, grid, found);
            }
        }
    }

    pub fn solve_waiting(&mut self, limits: &Limits) {
        if self.waiting.is_empty() {
            return;
        }
        let batch = Batch::new(Shape::CLASSIC, &self.waiting_puzzles).expect("they are givens");
        let engine = self.cache.get(Shape::CLASSIC, &[]).expect(DEFAULTS);
        engine.solve_batch(batch, limits, &mut self.answers);
        for (at, (index, grid)) in self.waiting.drain(..).enumerate() {
            let puzzle = (batch.get(at).into(), Symbols::Standard);
            let found = (&self.answers.outcomes()[at], self.answers.solution(at));
            settle(
                &mut self.scores[index],
                puzzle,
                Filled::like(puzzle, &grid),
                found,
            );
        }
        self.waiting_puzzles.clear();
    }
}

/// Completes the score of a wrong grid by what the search for its puzzle's solution has found.
#[inline]
fn settle(score: &mut Score, puzzle: Posed<'_>, grid: Filled<'_>, found: (&Outcome, &[u8])) {
    if found.0.verdict() == Verdict::Unique {
        score.blanks = Some(count_blanks(puzzle, grid, Filled::like(puzzle, found.1)));
    } else if let Some(clash) = Invalid::find_clash(puzzle.0, puzzle.1) {
        score.wrong = Some(Wrong::Puzzle(clash));
    }
}

#[inline]
fn blanks((problem, _): Posed<'_>) -> u32 {
    count(
        problem
            .ignoring_rules()
            .givens
            .cells()
            .iter()
            .map(|&it| it == 0),
    )
}

/// The puzzle's blank cells that the grid has as `solution` does, and all its blank cells.
#[inline]
fn count_blanks(puzzle: Posed<'_>, grid: Filled<'_>, solution: Filled<'_>) -> (u32, u32) {
    let givens = puzzle.0.ignoring_rules().givens.cells();
    let cells = givens.iter().zip(grid.cells).zip(solution.cells);
    let is_same = |a, b| grid.symbols.symbol(a) == solution.symbols.symbol(b);
    let right = match grid.symbols == solution.symbols {
        true => count(cells.map(|((&given, a), b)| (given == 0) & (a == b))),
        false => count(cells.map(|((&given, &a), &b)| given == 0 && is_same(a, b))),
    };
    (right, blanks(puzzle))
}

/// How many cells pass a test. Sums of narrow numbers vectorise.
#[inline]
fn count(tests: impl Iterator<Item = bool>) -> u32 {
    tests.map(u16::from).sum::<u16>().into()
}
