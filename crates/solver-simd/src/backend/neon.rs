//! Eight lanes in a 128-bit Arm register.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::Backend;
use super::interleave::Interleave;
use super::pair::{Half, Pair};
use crate::frame::Frame;
use crate::vector::{PuzzleLanes, Words, by_lane};
use crate::{batch, single};

pub const BACKEND: Backend = Backend {
    batch: batch::run::<Neon, 8>,
    single: single::search::<Pair<Neon>>,
};

/// Its methods need NEON. They are sound because this module is built only for targets that have it.
#[derive(Clone, Copy)]
struct Neon(uint16x8_t);

impl Words for Neon {
    binary_operations! {
        and: vandq_u16,
        or: vorrq_u16,
        xor: veorq_u16,
        without: vbicq_u16,
        add: vaddq_u16,
        sub: vsubq_u16,
        min: vminq_u16,
        max: vmaxq_u16,
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::from_array([word; 8])
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        // SAFETY: see the type.
        self.and(Self(unsafe { vceqzq_u16(test.0) }))
    }

    #[inline(always)]
    fn where_nonzero(self, test: Self) -> Self {
        // SAFETY: see the type.
        self.and(Self(unsafe { vtstq_u16(test.0, test.0) }))
    }
}

impl PuzzleLanes<8> for Neon {
    #[inline(always)]
    fn to_array(self) -> [u16; 8] {
        // SAFETY: both types are 128 plain bits.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let bits = Self::from_array([1, 2, 4, 8, 16, 32, 64, 128]).where_zero(self);
        // SAFETY: see the type.
        u32::from(unsafe { vaddvq_u16(bits.0) })
    }

    #[inline(always)]
    fn load_pieces(frames: &[&mut Frame; 8], first: usize, cell: usize) -> Self {
        Self::from_array(*frames[first].chunk(cell))
    }

    #[inline(always)]
    fn store_pieces(self, frames: &mut [&mut Frame; 8], first: usize, cell: usize) {
        *frames[first].chunk_mut(cell) = self.to_array();
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        Self::shuffle_three_times(rows)
    }
}

impl Interleave for Neon {
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: see the type.
        unsafe {
            [
                Self(vzip1q_u16(self.0, other.0)),
                Self(vzip2q_u16(self.0, other.0)),
            ]
        }
    }
}

impl Half for Neon {
    #[inline(always)]
    fn from_array(words: [u16; 8]) -> Self {
        // SAFETY: both types are 128 plain bits.
        Self(unsafe { transmute::<[u16; 8], uint16x8_t>(words) })
    }

    #[inline(always)]
    fn shuffle(self, sources: [u16; 8]) -> Self {
        let byte_pairs = Self::from_array(by_lane!(|lane| 0x0100 + 0x0202 * sources[lane]));
        // SAFETY: see the type.
        Self(unsafe {
            vreinterpretq_u16_u8(vqtbl1q_u8(
                vreinterpretq_u8_u16(self.0),
                vreinterpretq_u8_u16(byte_pairs.0),
            ))
        })
    }

    #[inline(always)]
    fn middle_bands(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vextq_u16::<4>(self.0, other.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.highest() == 0
    }

    #[inline(always)]
    fn highest(self) -> u16 {
        // SAFETY: see the type.
        unsafe { vmaxvq_u16(self.0) }
    }
}

#[test]
fn operations_match_plain_arithmetic() {
    super::tests::check_operations::<Neon, 8>();
}
