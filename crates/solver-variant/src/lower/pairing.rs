//! What the values of two cells may have to satisfy.

use sudoku_core::Mark;

use crate::digits::{self, Digits};

/// For each digit, those that may go with it.
pub(super) type Relation = [Digits; 16];

/// A test of two values. It is data, so that what follows from it is worked out once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DigitPairs {
    Less,
    AtMost,
    Equal,
    /// They differ by at least this much.
    Apart(u8),
    Marked(Mark),
    /// They are in different classes.
    Unlike(Classes),
    /// The first is the one value exactly if the second is the other.
    Together([u32; 2]),
    Listed(Relation),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Classes {
    Modulo(u8),
    /// Low, middle and high.
    Thirds,
}

impl Classes {
    /// They are numbered from 0.
    pub fn of(self, side: usize, value: i64) -> i64 {
        let (side, outer) = (side as i64, (side as i64 + 1) / 3);
        match self {
            Classes::Modulo(modulus) => value % i64::from(modulus),
            Classes::Thirds => i64::from(value > outer) + i64::from(value > side - outer),
        }
    }
}

impl DigitPairs {
    pub fn holds(self, side: usize, a: i64, b: i64) -> bool {
        match self {
            DigitPairs::Less => a < b,
            DigitPairs::AtMost => a <= b,
            DigitPairs::Equal => a == b,
            DigitPairs::Apart(least) => a.abs_diff(b) >= least.into(),
            DigitPairs::Marked(Mark::Difference(by)) => a.abs_diff(b) == u64::from(by),
            DigitPairs::Marked(Mark::Ratio(by)) => a == b * i64::from(by) || b == a * i64::from(by),
            DigitPairs::Marked(Mark::X) => a + b == 10,
            DigitPairs::Marked(Mark::V) => a + b == 5,
            DigitPairs::Unlike(classes) => classes.of(side, a) != classes.of(side, b),
            DigitPairs::Together([one, other]) => (a == i64::from(one)) == (b == i64::from(other)),
            DigitPairs::Listed(relation) => relation[a as usize - 1] >> (b - 1) & 1 == 1,
        }
    }

    /// The values have none of these marks' relations.
    pub fn without(side: usize, marks: &[Mark]) -> DigitPairs {
        let has = |a, b| {
            marks
                .iter()
                .any(|&it| DigitPairs::Marked(it).holds(side, a, b))
        };
        DigitPairs::Listed(relation(side, |a, b| !has(a, b)))
    }
}

pub(super) fn relation(side: usize, test: impl Fn(i64, i64) -> bool) -> Relation {
    let partners = |digit: usize| digits::such_that(side, |other| test(digit as i64 + 1, other));
    std::array::from_fn(|digit| if digit < side { partners(digit) } else { 0 })
}
