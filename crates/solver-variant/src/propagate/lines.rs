//! Rules that are read along a line. A pass forwards finds the states that can be reached, a bit
//! for each, and a pass backwards keeps the digits that lead on to the end.

use super::Propagation;
use crate::board::Propagated;
use crate::digits::{self, Digits};

impl<const W: usize> Propagation<'_, W> {
    /// A state is the highest value so far, and how many have been seen.
    pub(super) fn skyscraper(&mut self, cells: &[u8], seen: u32) -> Propagated {
        let (side, board) = (cells.len(), &mut self.node.board);
        let mut reached = [[0u32; 17]; 17];
        reached[0][0] = 1;
        // The cells so far are distinct, so there is room behind a height only while it is above their number.
        let hidden = |at: usize, height: usize| {
            if height > at {
                digits::between(1, height as i64 - 1)
            } else {
                0
            }
        };
        for (at, &cell) in cells.iter().enumerate() {
            let (own, mut lower) = (board.cell(cell.into()), reached[at][0]);
            for (height, counts) in reached[at].into_iter().enumerate().take(side + 1).skip(1) {
                let stays = if own & hidden(at, height) != 0 {
                    counts
                } else {
                    0
                };
                let rises = if own >> (height - 1) & 1 == 1 {
                    lower << 1
                } else {
                    0
                };
                reached[at + 1][height] = stays | rises;
                lower |= counts;
            }
        }
        let mut needed = [0u32; 17];
        needed[side] = 1u32.checked_shl(seen).unwrap_or(0) & reached[side][side];
        for (at, &cell) in cells.iter().enumerate().rev() {
            let (own, mut kept, mut higher) = (board.cell(cell.into()), 0, 0);
            for height in (0..=side).rev() {
                let next = needed[height];
                let stays = if own & hidden(at, height) != 0 {
                    next & reached[at][height]
                } else {
                    0
                };
                needed[height] = stays | higher & reached[at][height];
                kept |= if stays != 0 { hidden(at, height) } else { 0 };
                let lower = reached[at][..height]
                    .iter()
                    .fold(0, |any, counts| any | counts);
                if next >> 1 & lower != 0 && own >> (height - 1) & 1 == 1 {
                    kept |= 1 << (height - 1);
                    higher |= next >> 1;
                }
            }
            board.keep(cell.into(), kept)?;
        }
        Ok(())
    }

    /// A state is the sum of the run so far. A loop ends in the state that it starts in.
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
