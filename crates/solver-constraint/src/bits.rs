//! Small sets as bit masks.

/// Whether a set is empty or has one member.
#[inline]
pub(crate) fn at_most_one(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// The members of any of some sets, and of more than one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub once: u32,
    pub twice: u32,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, set: u32) {
        self.twice |= self.once & set;
        self.once |= set;
    }
}
