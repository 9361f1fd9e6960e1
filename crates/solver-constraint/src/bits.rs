//! Small sets as bit masks.

use std::ops::{BitAnd, BitOrAssign};

/// Whether a set is empty or has one member.
#[inline]
pub(crate) fn at_most_one(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// The members of any of some sets, and of more than one. `T` is a set, or a vector of sets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap<T = u32> {
    pub once: T,
    pub twice: T,
}

impl<T: Copy + BitAnd<Output = T> + BitOrAssign> Overlap<T> {
    /// The tally of no sets, given the empty set.
    #[inline(always)]
    pub fn new(none: T) -> Self {
        let (once, twice) = (none, none);
        Overlap { once, twice }
    }

    #[inline(always)]
    pub fn add(&mut self, set: T) {
        self.twice |= self.once & set;
        self.once |= set;
    }
}
