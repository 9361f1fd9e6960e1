//! The portable operations on any other target, on plain arrays.

use bytemuck::cast;

use super::Portable;
use crate::vector::{Bits, Plane, Words};

pub type Raw = [u64; 2];

impl Bits for Portable {
    operations! {
        fn and(self, other: Self) => array!(2, |at| self.0[at] & other.0[at]);
        fn or(self, other: Self) => array!(2, |at| self.0[at] | other.0[at]);
        fn xor(self, other: Self) => array!(2, |at| self.0[at] ^ other.0[at]);
        fn without(self, other: Self) => array!(2, |at| self.0[at] & !other.0[at]);
    }
}

impl Plane for Portable {
    operations! {
        fn splat_word(word: u64) => [word; 2];
        fn shift_left(self, bits: u32) => array!(2, |at| self.0[at] << bits);
        fn shift_right(self, bits: u32) => array!(2, |at| self.0[at] >> bits);
        fn zip_low(self, other: Self) => zip(self.0[0], other.0[0]);
        fn zip_high(self, other: Self) => zip(self.0[1], other.0[1]);
    }
}

impl Words for Portable {
    operations! {
        fn splat(word: u16) => cast([word; 8]);
        fn add(self, other: Self) => by_word(self.0, other.0, u16::wrapping_add);
        fn sub(self, other: Self) => by_word(self.0, other.0, u16::wrapping_sub);
        fn saturating_sub(self, other: Self) => by_word(self.0, other.0, u16::saturating_sub);
        fn min(self, other: Self) => by_word(self.0, other.0, u16::min);
        fn max(self, other: Self) => by_word(self.0, other.0, u16::max);
        fn where_zero(self, test: Self) =>
            by_word(self.0, test.0, |word, test| word & u16::from(test == 0).wrapping_neg());
        fn where_nonzero(self, test: Self) =>
            by_word(self.0, test.0, |word, test| word & u16::from(test != 0).wrapping_neg());
    }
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
