//! 256-bit registers.

use std::arch::x86_64::*;

use super::Backend;
use crate::frame::Frame;
use crate::vector::{Bits, BoxLanes, LAST_IN_BAND, NEXT_IN_BAND, Plane, Words};

pub fn detect() -> Option<Backend> {
    backend_if_detected!(Avx2, Avx2, "avx2", "bmi1", "popcnt")
}

/// Its methods need AVX2. They are sound because the type is named only in functions that enable
/// AVX2, which are called only once it is detected.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

plain_bits!(Avx2);

impl Bits for Avx2 {
    operations! {
        fn and(self, other: Self) => _mm256_and_si256(self.0, other.0);
        fn or(self, other: Self) => _mm256_or_si256(self.0, other.0);
        fn xor(self, other: Self) => _mm256_xor_si256(self.0, other.0);
        fn without(self, other: Self) => _mm256_andnot_si256(other.0, self.0);
    }
}

impl Plane for Avx2 {
    operations! {
        fn splat_word(word: u64) => _mm256_set1_epi64x(word as i64);
        fn shift_left(self, bits: u32) => _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        fn shift_right(self, bits: u32) => _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32));
        fn zip_low(self, other: Self) => _mm256_unpacklo_epi8(self.0, other.0);
        fn zip_high(self, other: Self) => _mm256_unpackhi_epi8(self.0, other.0);
    }
}

impl Words for Avx2 {
    operations! {
        fn splat(word: u16) => _mm256_set1_epi16(word as i16);
        fn add(self, other: Self) => _mm256_add_epi16(self.0, other.0);
        fn sub(self, other: Self) => _mm256_sub_epi16(self.0, other.0);
        fn min(self, other: Self) => _mm256_min_epi16(self.0, other.0);
        fn max(self, other: Self) => _mm256_max_epi16(self.0, other.0);
        fn where_zero(self, test: Self) =>
            _mm256_and_si256(self.0, _mm256_cmpeq_epi16(test.0, _mm256_setzero_si256()));
        // One instruction instead of two, since the test is never negative.
        fn where_nonzero(self, test: Self) => _mm256_sign_epi16(self.0, test.0);
    }
}

/// For each band and the mirror of band 0, the next band, and the one after that.
const NEXT_BAND: i32 = 0b01_00_10_01;
const LAST_BAND: i32 = 0b10_01_00_10;
/// The cells of a row at the same place in each box, and the mirror of the first.
const EVERY_THIRD: [u16; 8] = [0, 3, 6, 0, 0, 3, 6, 0];

impl BoxLanes for Avx2 {
    #[inline(always)]
    fn others_in_band(self) -> [Self; 2] {
        [self.shuffle(NEXT_IN_BAND), self.shuffle(LAST_IN_BAND)]
    }

    #[inline(always)]
    fn others_in_stack(self) -> [Self; 2] {
        // SAFETY: see the type.
        unsafe {
            [
                Self(_mm256_permute4x64_epi64::<NEXT_BAND>(self.0)),
                Self(_mm256_permute4x64_epi64::<LAST_BAND>(self.0)),
            ]
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: see the type.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    operations! {
        fn highest(self) => {
            let (low, high) = (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            // There is an instruction only for the lowest word.
            let inverses = _mm_xor_si128(_mm_max_epi16(low, high), _mm_set1_epi16(-1));
            let lowest_inverse = _mm256_broadcastw_epi16(_mm_minpos_epu16(inverses));
            _mm256_xor_si256(lowest_inverse, _mm256_set1_epi16(-1))
        };
        fn gather(frame: &Frame, place: usize) => {
            // Each pointer is to eight whole words, as the loads need.
            let band = |band: usize| frame.0[27 * band + place..][..8].as_ptr().cast();
            let even = Self(_mm256_loadu2_m128i(band(2), band(0))).shuffle(EVERY_THIRD);
            let odd = Self(_mm256_loadu2_m128i(band(0), band(1))).shuffle(EVERY_THIRD);
            _mm256_blend_epi32::<0b1100_1100>(even.0, odd.0)
        };
    }
}

impl Avx2 {
    /// Reorders the words of each 128-bit piece.
    #[inline(always)]
    fn shuffle(self, sources: [u16; 8]) -> Self {
        let byte_pairs = array!(16, |lane| 0x0100 + 0x0202 * sources[lane % 8]);
        // SAFETY: see the type.
        Self(unsafe { _mm256_shuffle_epi8(self.0, Self::from_array(byte_pairs).0) })
    }
}

#[test]
fn operations_match_plain_arithmetic() {
    match detect() {
        Some(_) => super::tests::check_operations::<Avx2, Avx2>(),
        None => println!("skipped: this CPU lacks avx2"),
    }
}
