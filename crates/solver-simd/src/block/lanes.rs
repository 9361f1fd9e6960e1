//! Sets of lanes.

use bytemuck::{cast_slice, cast_slice_mut};
use sudoku_core::set_bits;

use crate::vector::Plane;

/// The lanes of the widest backend.
pub const MAX_LANES: usize = 512;

/// A bit for each lane, as in a plane.
#[derive(Clone, Copy, Default)]
pub struct LaneSet(pub [u64; MAX_LANES / 64]);

impl LaneSet {
    /// The lanes below `count`.
    #[inline]
    pub fn first(count: usize) -> LaneSet {
        let below = |word: usize| !(u128::MAX << count.saturating_sub(64 * word).min(64)) as u64;
        LaneSet(std::array::from_fn(below))
    }

    #[inline(always)]
    pub fn of<V: Plane>(plane: V) -> LaneSet {
        let mut set = LaneSet::default();
        set.0[..V::WORDS].copy_from_slice(cast_slice(&[plane]));
        set
    }

    #[inline(always)]
    pub fn to_plane<V: Plane>(self) -> V {
        let mut plane = [V::splat_word(0)];
        cast_slice_mut(&mut plane).copy_from_slice(&self.0[..V::WORDS]);
        plane[0]
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == [0; _]
    }

    #[inline]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline]
    pub fn toggle(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }

    #[inline]
    pub fn without(self, other: LaneSet) -> LaneSet {
        LaneSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Faster than [`LaneSet::iter`] in a long loop, whose state then stays in registers.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (word, &bits) in self.0.iter().enumerate() {
            set_bits(bits).for_each(|bit| visit((64 * word + bit) % MAX_LANES));
        }
    }

    /// The lanes, ascending.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, set_bits(self.0[0]));
        std::iter::from_fn(move || {
            loop {
                if let Some(bit) = bits.next() {
                    return Some(64 * word + bit);
                }
                word += 1;
                bits = set_bits(*self.0.get(word)?);
            }
        })
    }
}
