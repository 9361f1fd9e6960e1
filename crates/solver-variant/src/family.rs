//! The sets of digits that a group of distinct cells can hold.

use crate::digits::{self, Digits, Unions};

/// Some of a [`Family`]'s sets, a bit for each.
pub(crate) type Sets = u128;

/// Up to 128 sets of one size, by rising sum. Up to 9x9 that is every set of the size.
pub(crate) struct Family {
    pub sets: Vec<Digits>,
    sums: [u8; 128],
    /// For each digit, the sets that hold it.
    pub holding: [Sets; 16],
    meeting: Unions<Sets>,
    /// For each sum, the sets with a lower one.
    below: [Sets; Family::MAX_SUM + 2],
}

impl Family {
    pub const MAX_SUM: usize = 136;

    /// `None` if there are too many.
    pub fn new(side: usize, size: usize, is_wanted: impl Fn(Digits) -> bool) -> Option<Family> {
        let all = (0..1u32 << side).filter(|set| set.count_ones() as usize == size);
        let mut sets = Vec::from_iter(
            all.map(|set| set as Digits)
                .filter(|&set| is_wanted(set))
                .take(129),
        );
        if sets.len() > 128 {
            return None;
        }
        sets.sort_by_cached_key(|&set| digits::sum(set));
        let (mut sums, mut holding, mut below) = ([0; 128], [0; 16], [0; Family::MAX_SUM + 2]);
        for (index, &set) in sets.iter().enumerate() {
            sums[index] = digits::sum(set) as u8;
            digits::each(set).for_each(|digit| holding[digit] |= 1 << index);
            below[digits::sum(set) + 1] |= 1 << index;
        }
        (1..below.len()).for_each(|sum| below[sum] |= below[sum - 1]);
        let meeting = Unions::new(&holding);
        Some(Family {
            sets,
            sums,
            holding,
            meeting,
            below,
        })
    }

    pub fn all(&self) -> Sets {
        self.below[Family::MAX_SUM + 1]
    }

    pub fn such_that(&self, test: impl Fn(Digits) -> bool) -> Sets {
        (self.sets.iter().rev()).fold(0, |sets, &set| sets << 1 | Sets::from(test(set)))
    }

    /// The sets that hold any of these digits.
    #[inline(always)]
    pub fn meeting<const W: usize>(&self, digits: Digits) -> Sets {
        self.meeting.of::<W>(digits)
    }

    /// The sets whose sums are from `low` to `high`, which may be out of range.
    #[inline(always)]
    pub fn with_sums(&self, low: i64, high: i64) -> Sets {
        let below = |sum: i64| self.below[sum.clamp(0, Family::MAX_SUM as i64 + 1) as usize];
        below(high + 1) & !below(low)
    }

    /// The least and the greatest sum of some sets, of which there must be one.
    #[inline(always)]
    pub fn sum_range(&self, sets: Sets) -> [i64; 2] {
        let sum = |index: u32| i64::from(self.sums[index as usize % 128]);
        [
            sum(sets.trailing_zeros()),
            sum(127u32.wrapping_sub(sets.leading_zeros())),
        ]
    }

    /// The digits that any of these sets holds, and those that they all hold.
    #[inline(always)]
    pub fn possible_and_required<const W: usize>(&self, sets: Sets) -> (Digits, Digits) {
        let (mut possible, mut required) = (0, 0);
        for digit in 0..crate::cell_set::CellSet::<W>::DIGITS {
            possible |= Digits::from(sets & self.holding[digit] != 0) << digit;
            required |= Digits::from(sets & !self.holding[digit] == 0) << digit;
        }
        (possible, required)
    }
}
