//! Tables, whose rows are filtered whole: a row is one or two vectors.

use super::Propagation;
use crate::board::Propagated;
use crate::model::Table;
use crate::vector::{Lanes, Vector};

/// The lanes past the last cell hold this in every row. No grid that leaves a lane free has the digit.
pub(crate) const SPARE_LANE: u16 = 1 << 15;

impl<const W: usize> Propagation<'_, W> {
    #[inline(always)]
    pub(super) fn table<V: Vector>(&mut self, table: &Table) -> Propagated {
        let board = &mut self.node.board;
        let (mut current, mut supported) = (Lanes([SPARE_LANE; _]), V::splat(0));
        for (lane, &cell) in current.0.iter_mut().zip(&table.cells) {
            *lane = board.cell(cell.into());
        }
        for &row in &*table.rows {
            let common = V::load(&Lanes(row)).and(V::load(&current));
            if common.is_zero().signs() == 0
                && (table.required == 0 || table.required & !common.union() == 0)
            {
                supported = supported.or(common);
            }
        }
        self.agenda.runs += table.rows.len() as u64 / 64;
        table
            .cells
            .iter()
            .zip(supported.store().0)
            .try_for_each(|(&cell, digits)| board.keep(cell.into(), digits))
    }
}
