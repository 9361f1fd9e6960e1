//! 128-bit Arm registers.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Backend;
use super::pair::{Half, TwoHalves};
use crate::block::{self, Kernel};
use crate::single;
use crate::vector::{Bits, Plane, Words};

pub const BACKEND: Backend = Backend {
    block: Kernel {
        words: Neon::WORDS,
        step: block::step::<Neon>,
    },
    single: single::search::<TwoHalves<Neon>, false>,
    adaptive: single::search::<TwoHalves<Neon>, true>,
    subsets: crate::subsets::strike_at_root::<TwoHalves<Neon>>,
    load: crate::origin::load::<TwoHalves<Neon>>,
};

/// Its methods need NEON. They are sound because this module is built only for targets that have it.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint16x8_t);

plain_bits!(Neon);

impl Bits for Neon {
    operations! {
        fn and(self, other: Self) => vandq_u16(self.0, other.0);
        fn or(self, other: Self) => vorrq_u16(self.0, other.0);
        fn xor(self, other: Self) => veorq_u16(self.0, other.0);
        fn without(self, other: Self) => vbicq_u16(self.0, other.0);
    }
}

impl Plane for Neon {
    operations! {
        fn splat_word(word: u64) => cast([word; 2]);
        fn shift_left(self, bits: u32) => cast(vshlq_u64(cast(self), vdupq_n_s64(bits.into())));
        fn shift_right(self, bits: u32) => cast(vshlq_u64(cast(self), vdupq_n_s64(-i64::from(bits))));
        fn zip_low(self, other: Self) => cast(vzip1q_u8(cast(self), cast(other)));
        fn zip_high(self, other: Self) => cast(vzip2q_u8(cast(self), cast(other)));
    }
}

impl Words for Neon {
    operations! {
        fn splat(word: u16) => cast([word; 8]);
        fn add(self, other: Self) => vaddq_u16(self.0, other.0);
        fn sub(self, other: Self) => vsubq_u16(self.0, other.0);
        fn saturating_sub(self, other: Self) => vqsubq_u16(self.0, other.0);
        fn min(self, other: Self) => vminq_u16(self.0, other.0);
        fn max(self, other: Self) => vmaxq_u16(self.0, other.0);
        fn where_zero(self, test: Self) => vandq_u16(self.0, vceqzq_u16(test.0));
        fn where_nonzero(self, test: Self) => vandq_u16(self.0, vtstq_u16(test.0, test.0));
    }
}

impl Half for Neon {
    operations! {
        fn shuffle(self, sources: [u16; 8]) => {
            let byte_pairs: [u16; 8] = array!(8, |lane| 0x0100 + 0x0202 * sources[lane]);
            cast(vqtbl1q_u8(cast(self), cast(byte_pairs)))
        };
        fn middle_bands(self, other: Self) => vextq_u16::<4>(self.0, other.0);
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
    super::tests::check_operations::<Neon, TwoHalves<Neon>>();
}
