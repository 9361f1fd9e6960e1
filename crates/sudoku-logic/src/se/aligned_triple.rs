//! Aligned triple exclusion: [`aligned`] exclusion with a base of three cells.

use super::found::Found;
use super::{Score, Technique, aligned};
use crate::bitboard::{Bitboard, Cells, PEERS, cells, has_several, only, peer_order, set_of};

pub fn find(grid: &Bitboard) -> Option<Found> {
    let [blanks, two, _, four] = grid.cells_with_at_least();
    let small = two & !four;
    let mut bases = Vec::new();
    for second in cells(blanks) {
        for first in cells(blanks & (only(second) - 1)) {
            let excluders = PEERS[first] & PEERS[second] & small;
            if has_several(excluders) {
                aligned::for_each_loser(grid, &[first, second], excluders, |cell| {
                    bases.push(set_of([first, second, cell]));
                });
            }
        }
    }
    let ordered = bases
        .into_iter()
        .filter_map(|base| Some((scan_order(base, small)?, base)));
    let rated = (Technique::AlignedTriple, Score(75));
    Some(aligned::found(grid, rated, ordered.min()?.1, small))
}

/// The scale takes each pair of cells, and adds a `small` cell that one of them sees. So it never
/// meets some bases.
fn scan_order(base: Cells, small: Cells) -> Option<(Cells, usize, usize)> {
    let orders = cells(base & small).filter_map(|third| {
        let pair = base ^ only(third);
        let seen_by = cells(pair & PEERS[third]).next()?;
        Some((pair, seen_by, peer_order(seen_by, third)))
    });
    orders.min()
}
