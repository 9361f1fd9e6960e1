//! Random numbers: one ChaCha stream for each puzzle.
//!
//! The sampling is done here, so that a seed gives the same puzzles with any version of `rand`.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// For each set of nine bits: how many members it has, and those at four bits each, ascending.
static SMALL_SETS: [(usize, u64); 512] = {
    let mut table = [(0, 0); 512];
    let mut set = 1;
    while set < table.len() {
        let (count, members) = table[set & (set - 1)];
        table[set] = (count + 1, members << 4 | set.trailing_zeros() as u64);
        set += 1;
    }
    table
};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// The numbers for the puzzle at `index`. Each `redraw` gives that index another puzzle.
    pub(crate) fn new(seed: u64, index: u64, redraw: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&redraw.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index);
        Random(rng)
    }

    /// The numbers for one of the attempts at the same puzzle, from a part of the stream of its own.
    pub(crate) fn for_attempt(mut self, attempt: u64) -> Random {
        self.0.set_word_pos(u128::from(attempt) << 24);
        self
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. Our bounds are small, so the bias is a few parts in a million at most.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// The position of one bit of a set that is not empty.
    #[inline]
    pub(crate) fn member(&mut self, mut set: u32) -> u8 {
        // The fill of a 9x9 spends most of its time here, and a table has no branch to miss.
        if let Some(&(count, members)) = SMALL_SETS.get(set as usize) {
            return (members >> (4 * self.below(count))) as u8 & 0xf;
        }
        for _ in 0..self.below(set.count_ones() as usize) {
            set &= set - 1;
        }
        set.trailing_zeros() as u8
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
