//! Puzzles for audits: those of a corpus, altered to have another number of solutions.
//!
//! A corpus in which every puzzle has one solution cannot tell a solver that proves this from one
//! that assumes it. These can. Where it is cheap, they keep their number of givens, so that they
//! look like the rest.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Candidates, Shape, find_clash, set_bits};
use sudoku_runner::PuzzleList;

use super::Stage;
use super::verifier::Verifier;

pub(super) const MOST_PUZZLES: usize = 24;
/// The first few are made however long that takes: one for each number of solutions.
pub(super) const KINDS: usize = 3;
/// Above limit 2 a puzzle gets fewer solutions than this, so that a slow solver can count them.
const MOST_SOLUTIONS: u64 = 64;
/// The changes that are tried only to get a puzzle's number of givens back.
const TRIES_TO_RESTORE: usize = 6;
/// The part of the budget that goes to altering puzzles is one in this many.
const BUDGET_PARTS: u32 = 25;

/// Alters puzzles of the corpus for a share of the budget. There are fewer if the references time out.
pub(super) fn make(stage: &Stage<'_>) -> PuzzleList {
    let (session, corpus, limit) = (
        stage.session,
        stage.corpus.puzzles,
        stage.limits.solutions(),
    );
    let share = session.settings.budget() / BUDGET_PARTS / session.corpora.len() as u32;
    let deadline = session.clock.now() + share;
    let mut editor = Editor {
        shape: corpus.shape(),
        marks: corpus.marks().is_some(),
        verifier: &stage.corpus.verifier,
        limit: limit.clamp(2, MOST_SOLUTIONS),
        rng: ChaCha8Rng::seed_from_u64(session.settings.seed),
    };
    let mut list = PuzzleList::new(corpus.shape());
    for number in 0..MOST_PUZZLES {
        let has_time = || session.clock.now() < deadline;
        if number >= KINDS && !has_time() {
            break;
        }
        // At limit 1 a solution proves itself, and the only false claim left is that there is none.
        let wanted = if limit == 1 {
            1
        } else {
            [2, 0, 1][number % KINDS]
        };
        let source = corpus.get(editor.rng.random_range(0..corpus.len()));
        if let Some(sets) = editor.alter(source.sets(), wanted, has_time) {
            list.push_sets(&sets, editor.marks);
        }
    }
    list
}

/// It works on the candidates of each cell, which serve for grids and for pencil marks.
struct Editor<'a> {
    shape: Shape,
    marks: bool,
    verifier: &'a Verifier<'a>,
    /// How far solutions are counted.
    limit: u64,
    rng: ChaCha8Rng,
}

/// A puzzle, its count of solutions, and the first of them.
struct Solved {
    sets: Vec<u32>,
    count: u64,
    solution: Vec<u8>,
}

impl Editor<'_> {
    /// A puzzle close to this one with no solution, one, or (if 2 are `wanted`) several.
    fn alter(
        &mut self,
        sets: Vec<u32>,
        wanted: u64,
        has_time: impl Fn() -> bool,
    ) -> Option<Vec<u32>> {
        let (original, mut puzzle) = (givens(&sets), self.solve(sets)?);
        // A faulty reference may never find enough. The empty grid is then as good an audit.
        while puzzle.count < wanted
            && let Some(looser) = self.open_a_cell(&puzzle)
        {
            puzzle = self.solve(looser)?;
        }
        let most = match wanted {
            2 => (self.limit - 1).max(2),
            _ => wanted,
        };
        for _ in 0..self.shape.cells() {
            if puzzle.count <= most {
                break;
            }
            let tighter = self.fill_a_cell(&puzzle, wanted == 0)?;
            let tighter = self.solve(tighter)?;
            if tighter.count >= wanted {
                puzzle = tighter;
            }
        }
        for _ in 0..TRIES_TO_RESTORE {
            let changed = match givens(&puzzle.sets) {
                now if now == original || self.marks || !has_time() => None,
                now if now < original && wanted > 0 => self.fill_a_cell(&puzzle, false),
                _ => self.open_a_cell(&puzzle),
            };
            let Some(changed) = changed.and_then(|sets| self.solve(sets)) else {
                break;
            };
            if (wanted..=most).contains(&changed.count) {
                puzzle = changed;
            }
        }
        Some(puzzle.sets)
    }

    /// Gives a cell all its candidates back.
    fn open_a_cell(&mut self, puzzle: &Solved) -> Option<Vec<u32>> {
        let (all, mut sets) = (self.shape.all_digits(), puzzle.sets.clone());
        *(sets.iter_mut().filter(|set| **set != all)).choose(&mut self.rng)? = all;
        Some(sets)
    }

    /// Adds a given from the solution, or a `wrong` one, which clashes with no other if it can.
    fn fill_a_cell(&mut self, puzzle: &Solved, wrong: bool) -> Option<Vec<u32>> {
        let open = (0..self.shape.cells()).filter(|&cell| puzzle.sets[cell].count_ones() > 1);
        let mut filled = None;
        for _ in 0..self.shape.cells() {
            let cell = open.clone().choose(&mut self.rng).unwrap_or(0);
            let right: u32 = 1 << (puzzle.solution.get(cell)?.checked_sub(1)?);
            let others = match puzzle.sets[cell] & !right {
                0 => self.shape.all_digits() & !right,
                others => others,
            };
            let digit = set_bits(if wrong { others } else { right }).choose(&mut self.rng)?;
            let sets = filled.insert(puzzle.sets.clone());
            sets[cell] = 1 << digit;
            if find_clash(Candidates::new(self.shape, sets).ok()?.givens().as_puzzle()).is_none() {
                break;
            }
        }
        filled
    }

    fn solve(&self, sets: Vec<u32>) -> Option<Solved> {
        let mut list = PuzzleList::new(self.shape);
        list.push_sets(&sets, self.marks);
        let (count, solution) = self
            .verifier
            .solve(list.as_puzzles().get(0).into(), self.limit)?;
        Some(Solved {
            sets,
            count,
            solution,
        })
    }
}

fn givens(sets: &[u32]) -> usize {
    sets.iter().filter(|set| set.is_power_of_two()).count()
}
