//! The portable operations on WebAssembly with `simd128`.

use std::arch::wasm32::*;

pub type Raw = v128;

operations! {
    and(a: Raw, b: Raw) => v128_and(a, b);
    or(a: Raw, b: Raw) => v128_or(a, b);
    xor(a: Raw, b: Raw) => v128_xor(a, b);
    without(a: Raw, b: Raw) => v128_andnot(a, b);
    add(a: Raw, b: Raw) => i16x8_add(a, b);
    sub(a: Raw, b: Raw) => i16x8_sub(a, b);
    min(a: Raw, b: Raw) => i16x8_min(a, b);
    max(a: Raw, b: Raw) => i16x8_max(a, b);
    ones_where_zero(a: Raw) => i16x8_eq(a, i16x8_splat(0));
    shift_left(a: Raw, bits: u32) => u64x2_shl(a, bits);
    shift_right(a: Raw, bits: u32) => u64x2_shr(a, bits);
    zip_low(a: Raw, b: Raw) =>
        u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b);
    zip_high(a: Raw, b: Raw) =>
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b);
}
