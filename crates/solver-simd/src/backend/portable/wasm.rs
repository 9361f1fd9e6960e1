//! The portable operations on WebAssembly with `simd128`.

use std::arch::wasm32::*;

use super::Portable;
use crate::vector::{Bits, Plane, Words};

pub type Raw = v128;

impl Bits for Portable {
    operations! {
        fn and(self, other: Self) => v128_and(self.0, other.0);
        fn or(self, other: Self) => v128_or(self.0, other.0);
        fn xor(self, other: Self) => v128_xor(self.0, other.0);
        fn without(self, other: Self) => v128_andnot(self.0, other.0);
    }
}

impl Plane for Portable {
    operations! {
        fn splat_word(word: u64) => u64x2_splat(word);
        fn shift_left(self, bits: u32) => u64x2_shl(self.0, bits);
        fn shift_right(self, bits: u32) => u64x2_shr(self.0, bits);
        fn zip_low(self, other: Self) =>
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(self.0, other.0);
        fn zip_high(self, other: Self) =>
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(self.0, other.0);
    }
}

impl Words for Portable {
    operations! {
        fn splat(word: u16) => u16x8_splat(word);
        fn add(self, other: Self) => i16x8_add(self.0, other.0);
        fn sub(self, other: Self) => i16x8_sub(self.0, other.0);
        fn saturating_sub(self, other: Self) => u16x8_sub_sat(self.0, other.0);
        fn min(self, other: Self) => i16x8_min(self.0, other.0);
        fn max(self, other: Self) => i16x8_max(self.0, other.0);
        fn where_zero(self, test: Self) => v128_and(self.0, i16x8_eq(test.0, i16x8_splat(0)));
        fn where_nonzero(self, test: Self) => v128_andnot(self.0, i16x8_eq(test.0, i16x8_splat(0)));
    }
}
