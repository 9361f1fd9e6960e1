//! Where to guess.

use sudoku_core::set_bits;

use super::MaskBoard;
use crate::bits::at_most_one;

/// The group with the fewest places: if possible, a cell of two candidates with many free peers.
pub(super) fn tightest_group(board: &MaskBoard) -> usize {
    let has_two = |group: usize| {
        let open = board.open(group);
        (open != 0) & at_most_one(open & open.wrapping_sub(1))
    };
    let cells = board.table.shape.cells();
    let pairs = (0..cells).step_by(64).flat_map(|first| {
        // A mask, where a filter would branch on every cell.
        let chunk = first..cells.min(first + 64);
        let mask = chunk.rfold(0, |mask, cell| mask << 1 | u64::from(has_two(cell)));
        set_bits(mask).map(move |offset| first + offset)
    });
    let groups = || 0..board.table.groups();
    pairs
        .max_by_key(|&cell| board.free_peers(cell))
        .or_else(|| groups().find(|&group| has_two(group)))
        .or_else(|| groups().min_by_key(|&group| board.open(group).count_ones().wrapping_sub(1)))
        .expect("a board has groups")
}
