//! The sweep on AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::program::Program;
use super::sweep::{Grids, Swept, sweep};
use super::vector::{Lanes, Vector};

/// Proof that this machine has AVX2.
#[derive(Clone, Copy)]
pub(super) struct HasAvx2(());

impl HasAvx2 {
    pub fn detect() -> Option<HasAvx2> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(HasAvx2(()))
    }

    /// Whatever is inlined into `work` is compiled for AVX2.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` has found these features.
        unsafe { with_avx2(work) }
    }

    pub fn sweep(self, program: &Program, grids: &mut Grids) -> Swept {
        self.run(
            #[inline(always)]
            || sweep::<Avx2>(program, grids),
        )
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
    }
}
