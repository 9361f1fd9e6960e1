//! Small sets as bit masks.

/// The positions of the bits that are set, ascending.
///
/// ```
/// assert!(sudoku_core::set_bits(0b1010_u32).eq([1, 3]));
/// ```
#[inline]
pub fn set_bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
