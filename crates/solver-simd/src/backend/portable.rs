//! 128 bits on any CPU, in whatever vectors the target has as a baseline: SSE2 on x86-64.

use bytemuck::cast;
use wide::{i16x8, u8x16, u64x2};

use super::Backend;
use super::pair::{Half, Pair};
use crate::block::{self, Kernel};
use crate::single;
use crate::vector::{Bits, Plane, Words};

pub const BACKEND: Backend = Backend {
    block: Kernel {
        words: Portable::WORDS,
        step: block::step::<Portable>,
    },
    single: single::search::<Pair<Portable>>,
};

/// A plain array would do, but the compiler vectorises only some of it, at under half the speed.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Portable(i16x8);

plain_bits!(Portable);

macro_rules! operations {
    ($($method:ident: |$a:ident, $b:ident| $result:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            Self($result)
        }
    )*};
}

impl Bits for Portable {
    operations! {
        and: |a, b| a & b,
        or: |a, b| a | b,
        xor: |a, b| a ^ b,
        without: |a, b| a & !b,
    }
}

impl Plane for Portable {
    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (cast(self), cast(other));
        cast([u8x16::unpack_low(a, b), u8x16::unpack_high(a, b)])
    }

    #[inline(always)]
    fn splat_word(word: u64) -> Self {
        cast([word; 2])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        cast(cast::<_, u64x2>(self) << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        cast(cast::<_, u64x2>(self) >> bits)
    }
}

impl Words for Portable {
    operations! {
        add: |a, b| a + b,
        sub: |a, b| a - b,
        min: |a, b| a.min(b),
        max: |a, b| a.max(b),
        where_zero: |a, test| a & test.simd_eq(i16x8::ZERO),
        where_nonzero: |a, test| a & !test.simd_eq(i16x8::ZERO),
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        cast([word; 8])
    }
}

impl Half for Portable {
    #[inline(always)]
    fn shuffle(self, sources: [u16; 8]) -> Self {
        let words: [u16; 8] = cast(self);
        cast::<[u16; 8], _>(array!(8, |lane| words[usize::from(sources[lane])]))
    }

    #[inline(always)]
    fn middle_bands(self, other: Self) -> Self {
        let both: [[u16; 8]; 2] = cast([self, other]);
        cast::<[u16; 8], _>(array!(8, |lane| both[lane / 4][(lane + 4) % 8]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.simd_eq(i16x8::ZERO).to_bitmask() == 0xff
    }

    #[inline(always)]
    fn highest(self) -> u16 {
        self.0.reduce_max() as u16
    }
}

#[test]
fn operations_match_plain_arithmetic() {
    super::tests::check_operations::<Portable, Pair<Portable>>();
}
