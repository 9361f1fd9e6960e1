//! The portable operations on any other target, on plain arrays.

use bytemuck::cast;

pub type Raw = [u64; 2];

operations! {
    and(a: Raw, b: Raw) => [a[0] & b[0], a[1] & b[1]];
    or(a: Raw, b: Raw) => [a[0] | b[0], a[1] | b[1]];
    xor(a: Raw, b: Raw) => [a[0] ^ b[0], a[1] ^ b[1]];
    without(a: Raw, b: Raw) => [a[0] & !b[0], a[1] & !b[1]];
    add(a: Raw, b: Raw) => by_word(a, b, u16::wrapping_add);
    sub(a: Raw, b: Raw) => by_word(a, b, u16::wrapping_sub);
    min(a: Raw, b: Raw) => by_word(a, b, u16::min);
    max(a: Raw, b: Raw) => by_word(a, b, u16::max);
    ones_where_zero(a: Raw) => by_word(a, a, |a, _| u16::from(a == 0).wrapping_neg());
    shift_left(a: Raw, bits: u32) => [a[0] << bits, a[1] << bits];
    shift_right(a: Raw, bits: u32) => [a[0] >> bits, a[1] >> bits];
    zip_low(a: Raw, b: Raw) => zip(a[0], b[0]);
    zip_high(a: Raw, b: Raw) => zip(a[1], b[1]);
}

#[inline(always)]
fn by_word(a: Raw, b: Raw, operation: fn(u16, u16) -> u16) -> Raw {
    let [a, b]: [[u16; 8]; 2] = cast([a, b]);
    cast::<[u16; 8], _>(array!(8, |lane| operation(a[lane], b[lane])))
}

#[inline(always)]
fn zip(a: u64, b: u64) -> Raw {
    let both = [a.to_le_bytes(), b.to_le_bytes()];
    let half = |first: usize| u64::from_le_bytes(array!(8, |at| both[at % 2][first + at / 2]));
    [half(0), half(4)]
}
