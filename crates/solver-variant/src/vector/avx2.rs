//! Vectors on AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{LANES, Lanes, Vector, VectorWork};

/// Proof that this machine has AVX2.
#[derive(Clone, Copy)]
pub(super) struct HasAvx2(());

impl HasAvx2 {
    pub fn detect() -> Option<HasAvx2> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(HasAvx2(()))
    }

    #[inline(always)]
    pub fn run<Work: VectorWork>(self, work: Work) -> Work::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<Work: VectorWork>(work: Work) -> Work::Output {
            work.run::<Avx2>()
        }
        // SAFETY: `detect` has found these features.
        unsafe { with_avx2(work) }
    }
}

/// It is private to this module, so it is used only where there is a `HasAvx2`.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! operations {
    ($($name:ident$(<const $constant:ident>)?($($argument:tt)*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name$(<const $constant: i32>)?($($argument)*) -> $result {
            // SAFETY: see `Avx2`. What is transmuted is plain bits of one size.
            unsafe { $body }
        }
    )*};
}

impl Vector for Avx2 {
    operations! {
        load(lanes: &Lanes) -> Self = transmute::<Lanes, Avx2>(*lanes);
        store(self) -> Lanes = transmute::<Avx2, Lanes>(self);
        splat(value: u16) -> Self = Avx2(_mm256_set1_epi16(value as i16));
        and(self, other: Self) -> Self = Avx2(_mm256_and_si256(self.0, other.0));
        or(self, other: Self) -> Self = Avx2(_mm256_or_si256(self.0, other.0));
        without(self, other: Self) -> Self = Avx2(_mm256_andnot_si256(other.0, self.0));
        add(self, other: Self) -> Self = Avx2(_mm256_add_epi16(self.0, other.0));
        sub(self, other: Self) -> Self = Avx2(_mm256_sub_epi16(self.0, other.0));
        min(self, other: Self) -> Self = Avx2(_mm256_min_epi16(self.0, other.0));
        max(self, other: Self) -> Self = Avx2(_mm256_max_epi16(self.0, other.0));
        equals(self, other: Self) -> Self = Avx2(_mm256_cmpeq_epi16(self.0, other.0));
        shift_right<const BITS>(self) -> Self = Avx2(_mm256_srli_epi16::<BITS>(self.0));
        // A set top bit clears the high byte of each lane.
        look_up(self, table: &[u8; 16]) -> Self = Avx2(_mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table)),
            self.or(Self::splat(0x8000)).0,
        ));
        totals(vectors: &[Lanes; LANES]) -> Self = {
            // Three rounds of adding neighbours leave two vectors, with a sum for each half of each.
            let mut sums = transmute::<[Lanes; LANES], [__m256i; LANES]>(*vectors);
            for count in [8, 4, 2] {
                for at in 0..count {
                    sums[at] = _mm256_hadd_epi16(sums[2 * at], sums[2 * at + 1]);
                }
            }
            let lower = Avx2(_mm256_permute2x128_si256::<0x20>(sums[0], sums[1]));
            lower.add(Avx2(_mm256_permute2x128_si256::<0x31>(sums[0], sums[1])))
        };
        least(self) -> u16 = {
            let [low, high] = transmute::<Avx2, [__m128i; 2]>(self);
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epi16(low, high))) as u16
        };
        union(self) -> u16 = {
            let [low, high] = transmute::<Avx2, [__m128i; 2]>(self);
            let [low, high] = transmute::<__m128i, [u64; 2]>(_mm_or_si128(low, high));
            let half = low | high | (low | high) >> 32;
            (half | half >> 16) as u16
        };
        signs(self) -> u16 = {
            let [low, high] = transmute::<Avx2, [__m128i; 2]>(self);
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u16
        };
    }
}
