//! A set of cells, as bits.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSet<const W: usize>(pub [u64; W]);

impl<const W: usize> CellSet<W> {
    pub const EMPTY: Self = CellSet([0; W]);
    /// The most digits that a grid with sets of this size has. Loops over them unroll.
    pub const DIGITS: usize = if W == 2 { 9 } else { 16 };

    pub fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        cells
            .into_iter()
            .fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }

    /// With no indexing, the set stays in registers.
    #[inline(always)]
    pub fn only(cell: usize) -> Self {
        CellSet(array::from_fn(|word| {
            u64::from(cell / 64 == word) << (cell % 64)
        }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has(self, cell: usize) -> bool {
        self.meets(Self::only(cell))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Takes out the lowest cell.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if let [low, high] = self.0[..] {
            // As one integer, it takes no branch on which word the cell is in.
            let bits = u128::from(low) | u128::from(high) << 64;
            let rest = bits & bits.wrapping_sub(1);
            self.0[..2].copy_from_slice(&[rest as u64, (rest >> 64) as u64]);
            return (bits != 0).then(|| bits.trailing_zeros() as usize);
        }
        let (index, word) = self
            .0
            .iter_mut()
            .enumerate()
            .find(|(_, word)| **word != 0)?;
        let cell = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(cell)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const W: usize> BitAnd for CellSet<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        CellSet(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for CellSet<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        CellSet(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for CellSet<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for CellSet<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        CellSet(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
