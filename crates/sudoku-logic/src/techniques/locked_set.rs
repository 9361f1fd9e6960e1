//! The search that subsets and fish share: `n` sets whose union has only `n` members.

use sudoku_core::set_bits;

/// Some of the sets, and their union.
#[derive(Clone, Copy, Default)]
pub struct LockedSet {
    /// A bit for the index of each set.
    pub chosen: u32,
    pub union: u32,
}

/// Visits each choice of `size` sets whose union has `size` members. Empty sets take no part.
pub fn for_each(sets: &[u32], size: u32, mut visit: impl FnMut(LockedSet)) {
    // Each locked set has a complement that removes the same candidates: a naked subset leaves a
    // hidden one, and a fish on rows leaves one on columns. If the complement is the smaller, an
    // easier technique finds it.
    let open = sets.iter().filter(|&&set| set != 0).count();
    if open < 2 * size as usize {
        return;
    }
    let small = sets.iter().rev().fold(0, |small, &set| {
        small << 1 | u32::from(set != 0 && set.count_ones() <= size)
    });
    extend(sets, size, small, LockedSet::default(), &mut visit);
}

fn extend(
    sets: &[u32],
    size: u32,
    choices: u32,
    so_far: LockedSet,
    visit: &mut impl FnMut(LockedSet),
) {
    let is_last = so_far.chosen.count_ones() + 1 == size;
    for index in set_bits(choices) {
        let extended = LockedSet {
            chosen: so_far.chosen | 1 << index,
            union: so_far.union | sets[index],
        };
        if extended.union.count_ones() > size {
            continue;
        }
        if is_last {
            visit(extended);
        } else {
            let later = choices & (u32::MAX << (index + 1));
            extend(sets, size, later, extended, visit);
        }
    }
}
