//! 256-bit registers.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Backend;
use crate::frame::{CELLS, Frame};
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
        fn saturating_sub(self, other: Self) => _mm256_subs_epu16(self.0, other.0);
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

    /// Going by way of a frame would load across several fresh stores, which stalls.
    #[inline(always)]
    fn of_givens(digits: &[u8; CELLS]) -> [Self; 9] {
        const LOW_BYTES: [u8; 16] = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        const HIGH_BYTES: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
        array!(9, |place| {
            // Eight cells of a row reach all three boxes, if the last column starts one cell late.
            let (start, skipped) = (
                place / 3 * 9 + place % 3 / 2,
                place.min(1 + place / 3 * 3) % 3,
            );
            let rows = array!(4, |band| digits[27 * (band % 3) + start..]
                .as_chunks::<8>()
                .0[0]);
            let twice = array!(
                32,
                |byte| (byte / 8 % 2 * 8 + byte / 2 % 4 % 3 * 3 + skipped) as u8
            );
            // SAFETY: see the type.
            Self(unsafe {
                let twice = _mm256_shuffle_epi8(cast(rows), cast(twice));
                let low = _mm256_shuffle_epi8(cast([LOW_BYTES; 2]), twice);
                let high = _mm256_shuffle_epi8(cast([HIGH_BYTES; 2]), twice);
                _mm256_blendv_epi8(high, low, _mm256_set1_epi16(0xff))
            })
        })
    }

    #[inline(always)]
    fn write_solution(cells: [Self; 9], solution: &mut [u8; CELLS]) {
        /// Its products with the nine sets all differ in their top four bits.
        const SPREAD: u16 = 0x09af;
        const DIGITS: [u8; 16] = {
            let (mut digits, mut digit) = ([0; 16], 0);
            while digit < 9 {
                digits[(SPREAD << digit >> 12) as usize] = digit + 1;
                digit += 1;
            }
            digits
        };
        const WITHOUT_GAPS: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 0, 0, 0, 0, 0, 0, 0];
        for (row, sets) in cells.as_chunks::<3>().0.iter().enumerate() {
            // SAFETY: see the type.
            let bands: [[u8; 16]; 4] = unsafe {
                let [a, b, c]: [Self; 3] = array!(3, |column| {
                    let product = _mm256_mullo_epi16(sets[column].0, Self::splat(SPREAD).0);
                    Self(_mm256_srli_epi16::<12>(product))
                });
                let first_two = _mm256_or_si256(a.0, _mm256_slli_epi16::<8>(b.0));
                let triads = [
                    _mm256_unpacklo_epi16(first_two, c.0),
                    _mm256_unpackhi_epi16(first_two, c.0),
                ];
                cast(array!(2, |half| {
                    let hashes = _mm256_shuffle_epi8(triads[half], cast([WITHOUT_GAPS; 2]));
                    Self(_mm256_shuffle_epi8(cast([DIGITS; 2]), hashes))
                }))
            };
            for (band, digits) in [bands[0], bands[2], bands[1]].iter().enumerate() {
                solution[27 * band + 9 * row..][..9].copy_from_slice(&digits[..9]);
            }
        }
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
