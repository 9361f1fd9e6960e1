//! Between the cells of a group and its sets of digits.

use super::Propagation;
use crate::board::Propagated;
use crate::digits::{self, Digits, is_single};
use crate::family::{Family, Sets};

impl<const W: usize> Propagation<'_, W> {
    #[inline(always)]
    pub(super) fn group(&mut self, index: usize) -> Propagated {
        let (group, board) = (&self.model.groups[index], &mut self.node.board);
        let (family, mut sets) = (&*group.family, self.node.sets[index]);
        let (mut open, mut open_count, mut any, mut placed) = ([0; 16], 0, 0, 0);
        for cell in group.set.iter() {
            let digits = board.cell(cell);
            sets &= family.meeting::<W>(digits);
            any |= digits;
            placed |= if is_single(digits) { digits } else { 0 };
            open[open_count % 16] = cell as u8;
            open_count += usize::from(!is_single(digits));
        }
        sets &= !family.meeting::<W>(!any);
        let open = &open[..open_count];
        // With more open cells, this costs more than it finds.
        if sets != 0 && (2..=3).contains(&open.len()) {
            for &cell in open {
                let others = open
                    .iter()
                    .filter(|&&it| it != cell)
                    .map(|&it| board.cell(it.into()));
                let (supported, digits) =
                    support::<W>(family, sets, board.cell(cell.into()), others, placed);
                sets = supported;
                board.keep(cell.into(), digits)?;
            }
        }
        self.keep_sets(index, sets)?;
        if open.is_empty() {
            return Ok(());
        }
        let ((possible, required), board) = (
            family.possible_and_required::<W>(sets),
            &mut self.node.board,
        );
        for digit in digits::each(any & !possible) {
            board.strike(digit, group.set)?;
        }
        for digit in digits::each(required & !placed) {
            board.require(digit, group.set, &self.model.peers)?;
        }
        Ok(())
    }
}

/// The sets, and the digits of one cell, that leave each of the other open cells a digit, and leave no
/// digit that they lack.
#[inline(always)]
fn support<const W: usize>(
    family: &Family,
    sets: Sets,
    own: Digits,
    others: impl Iterator<Item = Digits> + Clone,
    placed: Digits,
) -> (Sets, Digits) {
    let elsewhere = others.clone().fold(placed, |any, digits| any | digits);
    digits::each(own).fold((0, 0), |(supported, kept), digit| {
        let bit = 1 << digit;
        let fitting = sets & family.holding[digit % 16] & !family.meeting::<W>(!(elsewhere | bit));
        let fitting = others.clone().fold(fitting, |sets, digits| {
            sets & family.meeting::<W>(digits & !bit)
        });
        (
            supported | fitting,
            kept | Digits::from(fitting != 0) << digit,
        )
    })
}
