//! A segment's batches, indexed by cell and digit in bit sets.
//!
//! ```text
//!             batch  0 1 2 3 ...  63 | 64 ...
//! r1c2 = 3           1 1 0 0      0  | 1          a block is 64 batches: a word for each candidate
//! r1c2 = 4           0 0 1 1      1  | 0
//! survivors          1 0 0 0      0  | 1          nothing supports r1c2 = 4 any more
//! ```

use sudoku_core::set_bits;

use super::parts::NoFilling;
use crate::bits::at_most_one;

/// One digit in one cell, and its word within a block.
#[derive(Clone, Copy)]
struct CellDigit {
    cell: u16,
    word: u16,
    digit: u32,
}

/// The batches of a table that the search has not struck.
#[derive(Default)]
pub(super) struct Survivors {
    /// Where a block starts, and its surviving batches, for each block that has any.
    blocks: Vec<(usize, u64)>,
    /// The candidates that they may still use.
    entries: Vec<CellDigit>,
}

impl Survivors {
    pub fn count(&self) -> u64 {
        self.blocks
            .iter()
            .map(|&(_, batches)| u64::from(batches.count_ones()))
            .sum()
    }

    /// A copy that keeps its memory.
    pub fn copy_from(&mut self, other: &Survivors) {
        self.blocks.clone_from(&other.blocks);
        self.entries.clone_from(&other.entries);
    }
}

#[derive(Default)]
pub(super) struct BatchTable {
    side: usize,
    /// The cells in which batches can differ.
    cells: Vec<usize>,
    words: Vec<u64>,
    pub batches: usize,
    scratch: Vec<CellDigit>,
}

impl BatchTable {
    /// Empties the table, to take batches of these cells.
    pub fn reset(&mut self, side: usize, cells: impl Iterator<Item = usize>, sets: &[u32]) {
        self.side = side;
        self.cells.clear();
        self.cells
            .extend(cells.filter(|&cell| !at_most_one(sets[cell])));
        self.words.clear();
        self.batches = 0;
    }

    fn block_size(&self) -> usize {
        self.cells.len() * self.side
    }

    /// Adds a batch, given as a set of one digit for each cell.
    #[inline]
    pub fn push(&mut self, chosen: &[u32]) {
        let start = self.batches / 64 * self.block_size();
        if self.batches.is_multiple_of(64) {
            self.words.resize(start + self.block_size(), 0);
        }
        let (block, bit) = (&mut self.words[start..], 1 << (self.batches % 64));
        for (index, &cell) in self.cells.iter().enumerate() {
            block[index * self.side + chosen[cell].trailing_zeros() as usize] |= bit;
        }
        self.batches += 1;
    }

    /// Lets every batch survive.
    pub fn start(&self, sets: &[u32], survivors: &mut Survivors) {
        survivors.blocks.clear();
        survivors
            .blocks
            .extend((0..self.batches).step_by(64).map(|first| {
                let unused = (first + 64).saturating_sub(self.batches);
                (first / 64 * self.block_size(), u64::MAX >> unused)
            }));
        survivors.entries.clear();
        for (index, &cell) in self.cells.iter().enumerate() {
            survivors
                .entries
                .extend(set_bits(sets[cell]).map(|digit| CellDigit {
                    cell: cell as u16,
                    word: (index * self.side + digit) as u16,
                    digit: 1 << digit,
                }));
        }
    }

    /// Strikes the batches that use a struck candidate, then the candidates that no batch uses.
    pub fn revise(&mut self, survivors: &mut Survivors, sets: &mut [u32]) -> Result<(), NoFilling> {
        let word = |start: usize, entry: &CellDigit| self.words[start + usize::from(entry.word)];
        let is_struck = |entry: &mut CellDigit| sets[usize::from(entry.cell)] & entry.digit == 0;
        let struck = &mut self.scratch;
        struck.clear();
        struck.extend(survivors.entries.extract_if(.., is_struck));
        survivors.blocks.retain_mut(|(start, batches)| {
            *batches &= !struck
                .iter()
                .fold(0, |any, entry| any | word(*start, entry));
            *batches != 0
        });
        if survivors.blocks.is_empty() {
            return Err(NoFilling);
        }
        survivors.entries.retain(|entry| {
            let mut blocks = survivors.blocks.iter();
            let supported = blocks.any(|&(start, batches)| batches & word(start, entry) != 0);
            if !supported {
                sets[usize::from(entry.cell)] &= !entry.digit;
            }
            supported
        });
        Ok(())
    }
}
