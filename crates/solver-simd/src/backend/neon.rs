//! 128-bit Arm registers.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Backend;
use super::pair::{Half, Pair};
use crate::block::{self, Kernel};
use crate::single;
use crate::vector::{Bits, Plane, Words};

pub const BACKEND: Backend = Backend {
    block: Kernel {
        words: Neon::WORDS,
        step: block::step::<Neon>,
    },
    single: single::search::<Pair<Neon>>,
};

/// Its methods need NEON. They are sound because this module is built only for targets that have it.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint16x8_t);

plain_bits!(Neon);

impl Bits for Neon {
    binary_operations! {
        and: vandq_u16,
        or: vorrq_u16,
        xor: veorq_u16,
        without: vbicq_u16,
    }
}

impl Plane for Neon {
    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        // SAFETY: see the type.
        unsafe {
            let (a, b) = (vreinterpretq_u8_u16(self.0), vreinterpretq_u8_u16(other.0));
            [
                Self(vreinterpretq_u16_u8(vzip1q_u8(a, b))),
                Self(vreinterpretq_u16_u8(vzip2q_u8(a, b))),
            ]
        }
    }

    #[inline(always)]
    fn splat_word(word: u64) -> Self {
        cast([word; 2])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.shift(bits.into())
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }
}

impl Neon {
    /// Shifts each 64-bit word left, or right by a negative number of bits.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        // SAFETY: see the type.
        Self(unsafe {
            vreinterpretq_u16_u64(vshlq_u64(vreinterpretq_u64_u16(self.0), vdupq_n_s64(bits)))
        })
    }
}

impl Words for Neon {
    binary_operations! {
        add: vaddq_u16,
        sub: vsubq_u16,
        min: vminq_u16,
        max: vmaxq_u16,
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        cast([word; 8])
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

impl Half for Neon {
    #[inline(always)]
    fn shuffle(self, sources: [u16; 8]) -> Self {
        let byte_pairs: Self =
            cast::<[u16; 8], _>(array!(8, |lane| 0x0100 + 0x0202 * sources[lane]));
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
    super::tests::check_operations::<Neon, Pair<Neon>>();
}
