//! The portable operations on x86-64.

use std::arch::x86_64::*;

use super::Portable;
use crate::vector::{Bits, Plane, Words};

pub type Raw = __m128i;

impl Bits for Portable {
    operations! {
        fn and(self, other: Self) => _mm_and_si128(self.0, other.0);
        fn or(self, other: Self) => _mm_or_si128(self.0, other.0);
        fn xor(self, other: Self) => _mm_xor_si128(self.0, other.0);
        fn without(self, other: Self) => _mm_andnot_si128(other.0, self.0);
    }
}

impl Plane for Portable {
    operations! {
        fn splat_word(word: u64) => _mm_set1_epi64x(word as i64);
        fn shift_left(self, bits: u32) => _mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        fn shift_right(self, bits: u32) => _mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        fn zip_low(self, other: Self) => _mm_unpacklo_epi8(self.0, other.0);
        fn zip_high(self, other: Self) => _mm_unpackhi_epi8(self.0, other.0);
    }
}

impl Words for Portable {
    operations! {
        fn splat(word: u16) => _mm_set1_epi16(word as i16);
        fn add(self, other: Self) => _mm_add_epi16(self.0, other.0);
        fn sub(self, other: Self) => _mm_sub_epi16(self.0, other.0);
        fn saturating_sub(self, other: Self) => _mm_subs_epu16(self.0, other.0);
        fn min(self, other: Self) => _mm_min_epi16(self.0, other.0);
        fn max(self, other: Self) => _mm_max_epi16(self.0, other.0);
        fn where_zero(self, test: Self) =>
            _mm_and_si128(self.0, _mm_cmpeq_epi16(test.0, _mm_setzero_si128()));
        fn where_nonzero(self, test: Self) =>
            _mm_andnot_si128(_mm_cmpeq_epi16(test.0, _mm_setzero_si128()), self.0);
    }
}
