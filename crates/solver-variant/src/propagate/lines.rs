//! Rules that are read along a line. A pass forwards finds the states that can be reached, a bit
//! for each, and a pass backwards keeps the digits that lead on to the end.

use super::Propagation;
use crate::board::Propagated;
use crate::digits::{self, Digits};

impl<const W: usize> Propagation<'_, W> {
    /// For each number of cells that are seen, a state is the highest value so far.
    #[inline(always)]
    pub(super) fn skyscraper(&mut self, cells: &[u8], seen: u32) -> Propagated {
        let (side, board) = (cells.len(), &mut self.node.board);
        let seen = (seen as usize).min(side + 1);
        let above_lowest = |values: u32| values ^ values.wrapping_neg();
        let below_highest = |values: u32| u32::MAX >> 1 >> (values | 1).leading_zeros();
        // The cells so far are distinct, so there is room behind a height only while it is above their number.
        let hiding = |at: usize, own: u32| above_lowest(own) & !1 << at;
        let mut reached = [[0u32; 19]; 17];
        reached[0][0] = 1;
        for (at, &cell) in cells.iter().enumerate() {
            let own = u32::from(board.cell(cell.into())) << 1;
            for count in 0..=seen {
                reached[at + 1][count] |= reached[at][count] & hiding(at, own);
                reached[at + 1][count + 1] = own & above_lowest(reached[at][count]);
            }
        }
        let mut needed = [0u32; 19];
        needed[seen] = reached[side][seen] & 1 << side;
        for (at, &cell) in cells.iter().enumerate().rev() {
            let (own, mut kept) = (u32::from(board.cell(cell.into())) << 1, 0);
            for (count, &heights) in reached[at][..=seen].iter().enumerate() {
                let stays = needed[count] & heights & hiding(at, own);
                let rises = needed[count + 1] & own & above_lowest(heights);
                needed[count] = stays | heights & below_highest(rises);
                kept |= rises | below_highest(stays);
            }
            board.keep(cell.into(), (kept >> 1) as Digits)?;
        }
        Ok(())
    }

    /// A state is the sum of the run so far. A loop ends in the state that it starts in.
    #[inline(always)]
    pub(super) fn sum_line(&mut self, cells: &[u8], sum: u32, is_loop: bool) -> Propagated {
        let (board, states) = (&mut self.node.board, &mut self.agenda.states);
        let (full, partial) = (1u128 << sum, (1u128 << sum) - 1);
        let mut kept: [Digits; sudoku_core::Rules::MAX_CELLS] = [0; _];
        for start in 0..if is_loop { sum } else { 1 } {
            states.clear();
            let mut reached = 1u128 << start;
            for &cell in cells {
                states.push(reached);
                let next = digits::each(board.cell(cell.into()))
                    .fold(0, |all, digit| all | reached << (digit + 1));
                reached = next & partial | u128::from(next & full != 0);
            }
            let mut needed = reached & 1 << start;
            for (at, &cell) in cells.iter().enumerate().rev() {
                let ends = needed & !1 | (needed & 1) << sum;
                needed = 0;
                for digit in digits::each(board.cell(cell.into())) {
                    let from = ends >> (digit + 1) & states[at];
                    kept[at] |= Digits::from(from != 0) << digit;
                    needed |= from;
                }
            }
            self.agenda.runs += cells.len() as u64 / 8;
        }
        cells
            .iter()
            .zip(kept)
            .try_for_each(|(&cell, digits)| board.keep(cell.into(), digits))
    }
}
