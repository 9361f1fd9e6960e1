//! How often each digit occurs in some cells.

use sudoku_core::set_bits;

use super::Propagation;
use crate::board::{Board, Conflict, Propagated};
use crate::cell_set::CellSet;
use crate::model::Counts;

impl<const W: usize> Propagation<'_, W> {
    #[inline(always)]
    pub(super) fn counts(&mut self, counts: &Counts<W>) -> Propagated {
        let (side, board) = (self.model.side, &mut self.node.board);
        let (mut allowed, before) = (counts.allowed, *board);
        for list in &counts.lists {
            for (digit, allowed) in allowed[..side].iter_mut().enumerate() {
                let (least, most) = bounds(&before, digit, list);
                *allowed &=
                    (2 << most.min(side)) - (1 << least.min(side + 1)).min(2 << most.min(side));
            }
        }
        fill_exactly(&mut allowed[..side], counts.length)?;
        for list in &counts.lists {
            let cells = list.iter().fold(CellSet::EMPTY, |all, &piece| all | piece);
            for (digit, allowed) in allowed[..side].iter().enumerate() {
                let (least, most) = bounds(&before, digit, list);
                let (needed, room) = (allowed.trailing_zeros() as usize, allowed.ilog2() as usize);
                if room == least {
                    board.strike(digit, cells & before.open)?;
                } else if needed == most {
                    for &piece in list
                        .iter()
                        .filter(|piece| piece.meets(before.places(digit)))
                    {
                        board.require(digit, piece, &self.model.peers)?;
                    }
                } else if needed > least {
                    board.require(digit, cells & before.open, &self.model.peers)?;
                }
            }
        }
        Ok(())
    }
}

/// How often a digit is placed in a list, and how often it could be.
fn bounds<const W: usize>(board: &Board<W>, digit: usize, pieces: &[CellSet<W>]) -> (usize, usize) {
    let count = |cells: CellSet<W>| pieces.iter().filter(|piece| piece.meets(cells)).count();
    (
        count(board.places(digit) - board.open),
        count(board.places(digit)),
    )
}

/// Keeps the counts that can add up to the number of cells.
fn fill_exactly(allowed: &mut [u32], length: usize) -> Propagated {
    if length >= 128 {
        return if allowed.contains(&0) {
            Err(Conflict)
        } else {
            Ok(())
        };
    }
    let mut before = [1u128; 17];
    for (digit, &counts) in allowed.iter().enumerate() {
        before[digit + 1] = set_bits(counts).fold(0, |all, count| all | before[digit] << count);
    }
    let mut needed = 1u128 << length;
    for (digit, counts) in allowed.iter_mut().enumerate().rev() {
        let from = |count: usize| needed >> count & before[digit];
        *counts =
            set_bits(*counts).fold(0, |kept, count| kept | u32::from(from(count) != 0) << count);
        needed = set_bits(*counts).fold(0, |all, count| all | from(count));
    }
    if needed == 0 { Err(Conflict) } else { Ok(()) }
}
