//! Every way to add up to two clues to a grid so that it has one solution.
//!
//! Nine ways in ten leave several solutions, and most of those need no search of their own: two
//! solutions that share the added clues show it. So the ways are tried a few at a time, and each
//! solution that turns up rules out others.

use std::collections::HashSet;
use std::ops::ControlFlow;

use sudoku_core::{Limits, Shape, Solver, Stop, set_bits};

use super::parts::Part;
use super::{Cells, givens};

/// A set of candidates, by their numbers. An empty 9x9 has 729.
type Set = [u64; 12];

/// The ways are a table of bits, with a column for the last clue and a row for the one before it.
/// With fewer than two clues there is one row, and with none one column.
pub(super) struct Additions {
    shape: Shape,
    grid: Cells,
    /// The cell and the digit of each candidate, in that order.
    candidates: Vec<(u8, u8)>,
    /// Each cell that has candidates, and the number of each of those by its digit.
    numbers: Vec<(usize, [u16; 16])>,
    added: usize,
    /// The length of a row in words.
    width: usize,
    /// The ways that have not been taken, those that some solution has, and those that several have.
    open: Vec<u64>,
    seen: Vec<u64>,
    several: Vec<u64>,
    solutions: HashSet<Set>,
}

impl Additions {
    pub fn new(part: &Part, added: usize) -> Additions {
        let (shape, candidates) = (part.seed.shape, part.candidates());
        let mut numbers = Vec::new();
        let mut next = 0..;
        for in_cell in candidates.chunk_by(|a, b| a.0 == b.0) {
            let mut own = [0; 16];
            for (&(_, digit), number) in in_cell.iter().zip(&mut next) {
                own[usize::from(digit)] = number;
            }
            numbers.push((usize::from(in_cell[0].0), own));
        }
        let width = candidates.len() / 64 + 1;
        let row = |is_in: &dyn Fn((u8, u8)) -> bool| {
            let mut words = vec![0u64; width];
            for (at, &candidate) in candidates.iter().enumerate() {
                words[at / 64] |= u64::from(is_in(candidate)) << (at % 64);
            }
            words
        };
        let sees = |one: u8, other: u8| {
            let [one, other] = [one, other].map(|cell| shape.houses_of(cell.into()));
            one.iter().zip(other).any(|(&a, b)| a == b)
        };
        let open = match added {
            0 => vec![1],
            1 => row(&|_| true),
            _ => Vec::from_iter(candidates.iter().flat_map(|&(cell, digit)| {
                row(&|later| later.0 > cell && !(later.1 == digit && sees(cell, later.0)))
            })),
        };
        Additions {
            shape,
            grid: part.grid,
            candidates,
            numbers,
            added,
            width,
            seen: vec![0; open.len()],
            several: vec![0; open.len()],
            open,
            solutions: HashSet::new(),
        }
    }

    /// Takes about so many of the open ways, evenly spread, and hands over the number and the grid of each.
    pub fn take(&mut self, wanted: usize, mut ask: impl FnMut(usize, &Cells)) {
        (self.open.iter_mut().zip(&self.several)).for_each(|(open, several)| *open &= !several);
        let count: usize = self.open.iter().map(|it| it.count_ones() as usize).sum();
        let (stride, mut to_skip) = (count.div_ceil(wanted), 0);
        for (at, word) in self.open.iter_mut().enumerate() {
            let in_word = word.count_ones() as usize;
            if to_skip >= in_word {
                to_skip -= in_word;
                continue;
            }
            for bit in set_bits(*word).skip(to_skip).step_by(stride) {
                *word ^= 1 << bit;
                let mut grid = self.grid;
                let clues = [at % self.width * 64 + bit, at / self.width];
                for &(cell, digit) in clues[..self.added].iter().map(|&it| &self.candidates[it]) {
                    grid[usize::from(cell)] = digit;
                }
                ask(64 * at + bit, &grid);
                to_skip += stride;
            }
            to_skip -= in_word;
        }
    }

    /// Whether the grid is known to have several solutions with this one clue added.
    pub fn has_several_with(&self, clue: (u8, u8)) -> bool {
        let way = self.candidates.binary_search(&clue);
        self.added == 1 && way.is_ok_and(|way| self.several[way / 64] >> (way % 64) & 1 == 1)
    }

    /// Takes in a way's first solution, and rules out the ways that it shares with an earlier one.
    pub fn learn(&mut self, way: usize, solution: &[u8], has_several: bool) {
        self.several[way / 64] |= u64::from(has_several) << (way % 64);
        let set = self.set_of(solution);
        if self.added > 0 && self.solutions.insert(set) {
            self.count(set);
        }
    }

    /// Lists the grid's solutions up to the limit. If those are all, it settles every way, and hands
    /// over the grids with one solution.
    pub fn list(
        &mut self,
        solver: &mut dyn Solver,
        limits: &Limits,
        found: impl FnMut(usize, &Cells),
    ) {
        let grid = self.grid;
        // A list has no repeats, so it is counted by itself, which spares looking each one up.
        let earlier = std::mem::replace(&mut self.seen, vec![0; self.open.len()]);
        let outcome = solver.visit(givens(self.shape, &grid), limits, &mut |solution| {
            self.count(self.set_of(solution));
            ControlFlow::Continue(())
        });
        let listed = std::mem::replace(&mut self.seen, earlier);
        if outcome.is_some_and(|it| it.stop == Stop::Exhausted) {
            (self.open.iter_mut().zip(listed)).for_each(|(open, listed)| *open &= listed);
            self.take(usize::MAX, found);
        }
    }

    fn set_of(&self, solution: &[u8]) -> Set {
        let (mut set, mut word, mut at) = (Set::default(), 0, 0);
        // The numbers rise, so each word is finished in a register before the next is begun.
        for (cell, numbers) in &self.numbers {
            let number = usize::from(numbers[usize::from(solution[*cell]) % 16]);
            word = word & u64::from(number / 64 == at).wrapping_neg() | 1 << (number % 64);
            at = number / 64;
            set[at] = word;
        }
        set
    }

    /// The solution must be a new one.
    fn count(&mut self, set: Set) {
        let width = self.width;
        let mut update = |row: usize| {
            let (several, seen) = (
                &mut self.several[row * width..],
                &mut self.seen[row * width..],
            );
            for word in row / 64..width {
                several[word] |= seen[word] & set[word];
                seen[word] |= set[word];
            }
        };
        match self.added {
            1 => update(0),
            _ => (0..width).for_each(|at| set_bits(set[at]).for_each(|it| update(64 * at + it))),
        }
    }
}
