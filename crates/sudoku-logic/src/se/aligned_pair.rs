//! Aligned pair exclusion: [`aligned`] exclusion with a base of two cells.

use super::found::Found;
use super::{Score, Technique, aligned};
use crate::bitboard::{Bitboard, Cells, PEERS, cells, has_several, only};

pub fn find(grid: &Bitboard) -> Option<Found> {
    let (blanks, small) = (grid.cells_with_at_least()[0], grid.pairs());
    let mut first = Cells::MAX;
    for partner in cells(blanks).filter(|&cell| has_several(PEERS[cell] & small)) {
        aligned::for_each_loser(grid, &[partner], PEERS[partner] & small, |cell| {
            first = first.min(only(cell) | only(partner));
        });
    }
    let rated = (Technique::AlignedPair, Score(62));
    (first != Cells::MAX).then(|| aligned::found(grid, rated, first, small))
}
