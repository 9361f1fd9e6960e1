//! The search that subsets and fish share: `n` sets whose union has only `n` members.

use crate::bits;

/// Some of the sets, and their union.
#[derive(Clone, Copy, Default)]
pub struct LockedSet {
    /// A bit for the index of each set.
    pub chosen: u32,
    pub union: u32,
}

/// Whether a locked set of this size is worth seeking among `open` sets that are not empty.
///
/// Each locked set has a complement that removes the same candidates: a naked subset leaves a
/// hidden one, and a fish on rows leaves one on columns. If the complement is the smaller, an
/// easier technique finds it.
#[inline]
pub fn is_smaller_half(size: usize, open: usize) -> bool {
    2 * size <= open
}

/// Visits each choice of `SIZE` sets whose union has `SIZE` members, some of which another set has
/// too. Sets with fewer than two members take no part.
#[inline]
pub fn for_each<const SIZE: usize>(sets: &[u32], mut visit: impl FnMut(LockedSet)) {
    let small = sets.iter().rev().fold(0, |small, &set| {
        small << 1 | u32::from(!bits::at_most::<1>(set) & bits::at_most::<SIZE>(set))
    });
    if small.count_ones() as usize >= SIZE {
        extend::<SIZE>(sets, SIZE, small, LockedSet::default(), &mut visit);
    }
}

/// Adds `missing` more sets, from among the `choices`.
fn extend<const SIZE: usize>(
    sets: &[u32],
    missing: usize,
    mut choices: u32,
    so_far: LockedSet,
    visit: &mut impl FnMut(LockedSet),
) {
    while choices != 0 {
        let index = choices.trailing_zeros() as usize;
        choices &= choices - 1;
        let (chosen, union) = (so_far.chosen | 1 << index, so_far.union | sets[index]);
        if !bits::at_most::<SIZE>(union) {
            continue;
        }
        let larger = LockedSet { chosen, union };
        if missing > 1 && choices != 0 {
            extend::<SIZE>(sets, missing - 1, choices, larger, visit);
        } else if missing == 1 && sets.iter().filter(|&set| set & union != 0).count() > SIZE {
            visit(larger);
        }
    }
}
