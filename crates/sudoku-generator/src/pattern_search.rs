//! A local search for digits that make a given pattern of clues a puzzle with one solution.
//!
//! ```text
//! start from the digits that a random full grid has on the pattern
//! repeat:
//!     take the best puzzle that has not been taken yet
//!     make a batch of neighbours, each with a clue or two changed, and count their solutions
//!     keep those that have any: the fewer the better, and with one, the nearer the difficulty
//!     start again if the best has long stayed the same
//! ```

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use sudoku_core::{Answers, BatchBuf, Grid, Limits, Solver};

use crate::fill::{self, Fill};
use crate::geometry::Geometry;
use crate::random::Random;
use crate::scorer::{Distance, Scorer};
use crate::signals::Signals;
use crate::{Generated, Minimality, Miss};

/// Past this side, a search can take hours, so each has a budget of guesses.
pub(crate) const MAX_SIDE_UNBUDGETED: usize = 9;
const BUDGET: u64 = 500;

/// Solutions are counted no further than this.
pub(crate) const MAX_SOLUTIONS: u64 = 1000;
/// A batch is so large that it could have about this many solutions in all.
const SOLUTIONS_PER_BATCH: u64 = 8192;
const LARGEST_BATCH: u64 = 256;
/// Where two cells in five are clues, few changes leave a solution, but a new grid often has just
/// one. So each batch in search of a difficulty gets this many new grids too.
const FRESH_IF_DENSE: usize = 64;
/// The batches without a better puzzle after which the search starts again.
const PATIENCE: u64 = 200;

/// The search for the puzzle at one index.
pub(crate) struct PatternSearch<'a> {
    geometry: &'a Geometry,
    /// The cells of the pattern.
    cells: Vec<usize>,
    index: u64,
    random: Random,
    /// The puzzles whose neighbours are still to be tried. Of equally good ones, the latest is first.
    queue: BinaryHeap<(Reverse<Distance>, usize, Grid)>,
    seen: HashSet<Grid>,
    best: Option<(Distance, Grid)>,
    /// The best distance since the last fresh start, and the batches since it was reached.
    recent: Option<(Distance, u64)>,
    attempts: u64,
}

impl<'a> PatternSearch<'a> {
    pub(crate) fn new(geometry: &'a Geometry, pattern: &Grid, index: u64, random: Random) -> Self {
        let cells = (0..geometry.shape.cells()).filter(|&cell| pattern.cells()[cell] != 0);
        PatternSearch {
            geometry,
            cells: cells.collect(),
            index,
            random,
            queue: BinaryHeap::new(),
            seen: HashSet::new(),
            best: None,
            recent: None,
            attempts: 0,
        }
    }

    /// An attempt is a batch, or else each puzzle in it that is slow to score: for `se` or `hardest`.
    pub(crate) fn run(
        mut self,
        solver: &mut dyn Solver,
        scorer: &mut Scorer<'_>,
        signals: &Signals,
    ) -> Result<Generated, Miss> {
        let shape = self.geometry.shape;
        let budget = (shape.side() > MAX_SIDE_UNBUDGETED).then_some(BUDGET);
        let limits = signals.limits().with_guesses(budget);
        let (mut batch, mut answers) = (BatchBuf::new(shape), Answers::new());
        while !self.is_over(scorer) && !limits.is_cancelled() {
            let limit = self.fill_batch(&mut batch);
            let limits = limits.clone().with_solutions(limit);
            solver.solve_batch(batch.as_batch(), &limits, &mut answers);
            let before = self.attempts;
            for (puzzle, outcome) in batch.as_batch().iter().zip(answers.outcomes()) {
                // One that reaches a lower limit than the highest is much worse than its parent.
                let solutions = match outcome.solutions {
                    0 => continue,
                    count if count == limit && limit < MAX_SOLUTIONS => continue,
                    count if outcome.is_final() => count,
                    _ => MAX_SOLUTIONS,
                };
                if !self.is_over(scorer) {
                    self.consider(puzzle.to_grid(), solutions, scorer);
                }
            }
            self.attempts = self.attempts.max(before + 1);
            signals.count_attempts(self.attempts - before, self.attempts);
        }
        self.outcome(solver, &limits, scorer)
    }

    fn is_over(&self, scorer: &Scorer<'_>) -> bool {
        let is_met = matches!(&self.best, Some((distance, _)) if distance.meets_targets());
        is_met && !scorer.options.hardest || self.attempts >= scorer.options.attempts()
    }

    /// Fills the batch with the next puzzles to try, and says how far to count their solutions.
    fn fill_batch(&mut self, batch: &mut BatchBuf) -> u64 {
        batch.clear();
        let is_stuck = self.recent.as_mut().is_some_and(|(_, batches)| {
            *batches += 1;
            *batches > PATIENCE
        });
        let Some((Reverse(distance), _, parent)) = self.queue.pop().filter(|_| !is_stuck) else {
            (self.queue, self.seen, self.recent) = Default::default();
            self.push_fresh(batch);
            return MAX_SOLUTIONS;
        };
        let limit = (4 * distance.excess + 16).min(MAX_SOLUTIONS);
        let mut fill = Fill::of_puzzle(self.geometry, parent.as_puzzle(), &mut self.random);
        for _ in 0..(SOLUTIONS_PER_BATCH / limit).min(LARGEST_BATCH) {
            fill.with_changed_clues(&self.cells, |neighbour| batch.push(neighbour));
        }
        let shape = self.geometry.shape;
        if distance.excess == 0 && shape.side() <= 9 && 5 * self.cells.len() >= 2 * shape.cells() {
            (0..FRESH_IF_DENSE).for_each(|_| self.push_fresh(batch));
        }
        limit
    }

    /// Adds the digits that a random full grid has on the pattern.
    fn push_fresh(&mut self, batch: &mut BatchBuf) {
        let full = fill::full_grid(self.geometry, &mut self.random);
        let mut puzzle = Grid::empty(self.geometry.shape);
        (self.cells.iter()).for_each(|&cell| puzzle.set(cell, full.cells()[cell]));
        batch.push(puzzle.as_puzzle());
    }

    fn consider(&mut self, puzzle: Grid, solutions: u64, scorer: &mut Scorer<'_>) {
        if !self.seen.insert(puzzle.clone()) {
            return;
        }
        let best = self.best.as_ref().map(|best| best.0);
        let distance = if solutions > 1 {
            Distance::of_excess(solutions - 1)
        } else {
            self.attempts += u64::from(scorer.options.se.is_some() || scorer.options.hardest);
            scorer.distance(self.index, &puzzle, best, &mut self.random)
        };
        if best.is_none_or(|best| distance < best) {
            self.best = Some((distance, puzzle.clone()));
        }
        if self.recent.is_none_or(|recent| distance < recent.0) {
            self.recent = Some((distance, 0));
        }
        self.queue
            .push((Reverse(distance), self.seen.len(), puzzle));
    }

    fn outcome(
        self,
        solver: &mut dyn Solver,
        limits: &Limits,
        scorer: &mut Scorer<'_>,
    ) -> Result<Generated, Miss> {
        let (shape, attempts) = (self.geometry.shape, self.attempts);
        let unsolved = || (Distance::of_excess(MAX_SOLUTIONS - 1), Grid::empty(shape));
        let (distance, puzzle) = self.best.unwrap_or_else(unsolved);
        if distance.excess > 0 {
            let nearest = Some(distance.excess + 1).filter(|&count| count < MAX_SOLUTIONS);
            return Err(Miss::Pattern { nearest, attempts });
        }
        if !distance.meets_targets() {
            return Err(scorer.miss(self.index, &puzzle, attempts));
        }
        let mut solution = vec![0; shape.cells()];
        solver.solve(puzzle.as_puzzle(), limits, &mut solution);
        Ok(Generated {
            index: self.index,
            solution: Grid::new(shape, solution).ok(),
            holes: (0..shape.cells())
                .filter(|&cell| puzzle.cells()[cell] == 0)
                .collect(),
            puzzle,
            minimality: Minimality::Unproved,
            grade: None,
            se: None,
            rules: None,
        })
    }
}
