//! Sets of digits. Inside this crate a digit is its bit, from 0, and its value is one more.

use std::ops::BitOr;

pub(crate) type Digits = u16;

#[inline(always)]
pub(crate) fn each(digits: Digits) -> impl Iterator<Item = usize> + Clone {
    sudoku_core::set_bits(digits)
}

/// Whether there is at most one.
#[inline(always)]
pub(crate) fn is_single(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// The digits whose values are from `low` to `high`, which may be out of range.
#[inline(always)]
pub(crate) fn between(low: i64, high: i64) -> Digits {
    let up_to = |value: i64| ((1u32 << value.clamp(0, 16)) - 1) as Digits;
    up_to(high) & !up_to(low - 1)
}

/// The digits of a side whose values pass a test.
pub(crate) fn such_that(side: usize, test: impl Fn(i64) -> bool) -> Digits {
    (0..side).fold(0, |digits, bit| {
        digits | Digits::from(test(bit as i64 + 1)) << bit
    })
}

pub(crate) fn sum(digits: Digits) -> usize {
    each(digits).map(|bit| bit + 1).sum()
}

/// For any set of digits, the union of a value for each. Up to 9x9 that is one look-up.
pub(crate) struct Unions<T> {
    low: [T; 512],
    high: [T; 128],
}

impl<T: Copy + Default + BitOr<Output = T>> Unions<T> {
    pub fn new(values: &[T; 16]) -> Unions<T> {
        let fill = |table: &mut [T], values: &[T]| {
            for (bit, &value) in values.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut()
                    .zip(without)
                    .for_each(|(with, without)| *with = *without | value);
            }
        };
        let (mut low, mut high) = ([T::default(); 512], [T::default(); 128]);
        fill(&mut low, &values[..9]);
        fill(&mut high, &values[9..]);
        Unions { low, high }
    }

    #[inline(always)]
    pub fn of<const W: usize>(&self, digits: Digits) -> T {
        let low = self.low[usize::from(digits) % 512];
        if W == 2 {
            low
        } else {
            low | self.high[usize::from(digits) / 512]
        }
    }
}
