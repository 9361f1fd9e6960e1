//! A search in parts, each of which is a grid that lacks at most its last two clues.

use std::iter::once;

use sudoku_core::{Problem, set_bits};

use super::{Cells, Seed, clue_cells, givens};

/// [`Additions`](super::additions::Additions) finds this many clues together.
pub(super) const LAST_CLUES: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub seed: Seed,
    pub grid: Cells,
    /// A bit for each cell of the grid that has a clue.
    pub clues: u128,
    /// A bit for each cell that may be changed next.
    cells: u128,
}

pub(super) type Parts = Box<dyn Iterator<Item = Part> + Send>;

/// The parts of a seed's vicinity. With `pattern`, clues go only where the seed has one.
pub(super) fn parts(seed: Seed, remove: usize, add: usize, pattern: bool) -> Parts {
    let grid = seed.cells;
    let clues = clue_cells(&grid);
    let cells = if pattern { clues } else { u128::MAX };
    let bases = Part {
        seed,
        grid,
        clues,
        cells: clues,
    }
    .without(remove);
    Box::new(bases.flat_map(move |it| Part { cells, ..it }.with(add.saturating_sub(LAST_CLUES))))
}

impl Part {
    /// The clues that can go in without a clash, by cell and then by digit.
    pub fn candidates(&self) -> Vec<(u8, u8)> {
        let sets = Problem::from(givens(self.seed.shape, &self.grid)).candidate_sets();
        let is_free = |&cell: &usize| self.cells >> cell & 1 == 1 && self.grid[cell] == 0;
        let clues = |cell: usize| set_bits(sets[cell]).map(move |bit| (cell as u8, bit as u8 + 1));
        (0..sets.len()).filter(is_free).flat_map(clues).collect()
    }

    /// Changing cells in rising order meets each set of them once.
    fn set(mut self, cell: usize, digit: u8) -> Part {
        self.grid[cell] = digit;
        self.clues ^= 1 << cell;
        self.cells &= u128::MAX << (cell + 1);
        self
    }

    fn without(self, count: usize) -> Parts {
        if count == 0 {
            return Box::new(once(self));
        }
        let clues = (0..self.grid.len()).filter(move |&cell| self.cells >> cell & 1 == 1);
        Box::new(clues.flat_map(move |cell| self.set(cell, 0).without(count - 1)))
    }

    fn with(self, count: usize) -> Parts {
        if count == 0 {
            return Box::new(once(self));
        }
        let clues = self.candidates().into_iter();
        Box::new(clues.flat_map(move |(cell, digit)| self.set(cell.into(), digit).with(count - 1)))
    }
}
