//! 512-bit registers.

use std::arch::x86_64::*;

use super::Backend;
use super::avx2::Avx2;
use crate::vector::{Bits, Plane};

/// One puzzle fits in 256 bits. It still gains from 32 registers and from three-input logic.
pub fn detect() -> Option<Backend> {
    backend_if_detected!(
        Avx512, Avx2, "avx2", "avx512f", "avx512bw", "avx512vl", "bmi1", "popcnt"
    )
}

/// Its methods need AVX-512 F and BW. They are sound because the type is named only in a function
/// that enables those, which is called only once they are detected.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

plain_bits!(Avx512);

impl Avx512 {
    /// The compiler finds only some of these for itself.
    #[inline(always)]
    fn by_truth_table<const TABLE: i32>([a, b, c]: [Self; 3]) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}

impl Bits for Avx512 {
    operations! {
        fn and(self, other: Self) => _mm512_and_si512(self.0, other.0);
        fn or(self, other: Self) => _mm512_or_si512(self.0, other.0);
        fn xor(self, other: Self) => _mm512_xor_si512(self.0, other.0);
        fn without(self, other: Self) => _mm512_andnot_si512(other.0, self.0);
        fn union(words: [Self; 3]) => Self::by_truth_table::<0b1111_1110>(words).0;
        fn majority(words: [Self; 3]) => Self::by_truth_table::<0b1110_1000>(words).0;
        fn intersection(words: [Self; 3]) => Self::by_truth_table::<0b1000_0000>(words).0;
    }
}

impl Plane for Avx512 {
    operations! {
        fn splat_word(word: u64) => _mm512_set1_epi64(word as i64);
        fn shift_left(self, bits: u32) => _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        fn shift_right(self, bits: u32) => _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        fn zip_low(self, other: Self) => _mm512_unpacklo_epi8(self.0, other.0);
        fn zip_high(self, other: Self) => _mm512_unpackhi_epi8(self.0, other.0);
    }

    /// Two shifts and two selections, where exchanging the differences takes five instructions.
    #[inline(always)]
    fn swap_halves(self, other: Self, bits: u32) -> [Self; 2] {
        const FIRST_SELECTS: i32 = 0b1100_1010;
        let low_halves = Self::splat_word(u64::MAX / ((1 << bits) + 1));
        [
            Self::by_truth_table::<FIRST_SELECTS>([low_halves, self, other.shift_left(bits)]),
            Self::by_truth_table::<FIRST_SELECTS>([low_halves, self.shift_right(bits), other]),
        ]
    }
}

#[test]
fn operations_match_plain_arithmetic() {
    match detect() {
        Some(_) => super::tests::check_operations::<Avx512, Avx2>(),
        None => println!("skipped: this CPU lacks avx512"),
    }
}
