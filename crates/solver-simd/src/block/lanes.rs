//! Sets of lanes, and a number for each lane.

use std::iter::zip;

use bytemuck::{cast_slice, cast_slice_mut};
use sudoku_core::set_bits;

use crate::vector::Plane;

/// The lanes of the widest backend.
pub const MAX_LANES: usize = 512;

/// A small number for each lane.
pub type LaneNumbers = [u16; MAX_LANES];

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
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline]
    pub fn toggle(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }

    #[inline]
    pub fn without(self, other: LaneSet) -> LaneSet {
        LaneSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn or(self, other: LaneSet) -> LaneSet {
        LaneSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn and(self, other: LaneSet) -> LaneSet {
        LaneSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// Those that pass a test. It tests the other lanes of their words too, which vectors do faster.
    #[inline(always)]
    pub fn filter(mut self, test: impl Fn(usize) -> bool) -> LaneSet {
        /// Gathers the low bits of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        for word in 0..self.0.len() {
            if self.0[word] != 0 {
                let flags = array!(64, |bit| u8::from(test(64 * word + bit)));
                // Otherwise the compiler tests one lane at a time.
                let flags: &[[u8; 8]] = std::hint::black_box(&flags).as_chunks().0;
                self.0[word] &= u64::from_le_bytes(array!(8, |byte| {
                    (u64::from_le_bytes(flags[byte]).wrapping_mul(GATHER) >> 56) as u8
                }));
            }
        }
        self
    }

    /// Adds to the numbers of these lanes, and wraps.
    #[inline(always)]
    pub fn add_to(&self, numbers: &mut LaneNumbers, amount: u16) {
        /// Each bit of a byte, as a word of ones or of zeros.
        static MASKS: [[u16; 8]; 256] = {
            let (mut masks, mut at) = ([[0; 8]; 256], 0);
            while at < 8 * 256 {
                let (byte, bit) = (at / 8, at % 8);
                masks[byte][bit] = u16::MAX * (byte >> bit & 1) as u16;
                at += 1;
            }
            masks
        };
        for (&bits, numbers) in self.0.iter().zip(numbers.as_chunks_mut::<64>().0) {
            if bits != 0 {
                for (numbers, byte) in zip(numbers.as_chunks_mut::<8>().0, bits.to_le_bytes()) {
                    let mask = MASKS[usize::from(byte)];
                    *numbers = array!(8, |at| numbers[at].wrapping_add(mask[at] & amount));
                }
            }
        }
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
