//! The portable operations on x86-64.

use std::arch::x86_64::*;

pub type Raw = __m128i;

operations! {
    and(a: Raw, b: Raw) => _mm_and_si128(a, b);
    or(a: Raw, b: Raw) => _mm_or_si128(a, b);
    xor(a: Raw, b: Raw) => _mm_xor_si128(a, b);
    without(a: Raw, b: Raw) => _mm_andnot_si128(b, a);
    add(a: Raw, b: Raw) => _mm_add_epi16(a, b);
    sub(a: Raw, b: Raw) => _mm_sub_epi16(a, b);
    min(a: Raw, b: Raw) => _mm_min_epi16(a, b);
    max(a: Raw, b: Raw) => _mm_max_epi16(a, b);
    ones_where_zero(a: Raw) => _mm_cmpeq_epi16(a, _mm_setzero_si128());
    shift_left(a: Raw, bits: u32) => _mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32));
    shift_right(a: Raw, bits: u32) => _mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
    zip_low(a: Raw, b: Raw) => _mm_unpacklo_epi8(a, b);
    zip_high(a: Raw, b: Raw) => _mm_unpackhi_epi8(a, b);
}
