//! Tables, whose rows are filtered whole: a row is one or two vectors.

use std::array;

use super::Propagation;
use crate::board::Propagated;
use crate::model::{Row, Table};

/// The lanes past the last cell hold this in every row. No grid that leaves a lane free has the digit.
pub(crate) const SPARE_LANE: u16 = 1 << 15;

impl<const W: usize> Propagation<'_, W> {
    pub(super) fn table(&mut self, table: &Table) -> Propagated {
        let board = &mut self.node.board;
        let (mut current, mut supported): (Row, Row) = ([SPARE_LANE; 16], [0; 16]);
        current
            .iter_mut()
            .zip(&table.cells)
            .for_each(|(lane, &cell)| *lane = board.cell(cell.into()));
        for row in &*table.rows {
            let common: Row = array::from_fn(|lane| row[lane] & current[lane]);
            let is_filled = common.iter().fold(true, |all, &digits| all & (digits != 0));
            if is_filled && table.required & !common.iter().fold(0, |any, digits| any | digits) == 0
            {
                supported = array::from_fn(|lane| supported[lane] | common[lane]);
            }
        }
        self.agenda.runs += table.rows.len() as u64 / 64;
        table
            .cells
            .iter()
            .zip(supported)
            .try_for_each(|(&cell, digits)| board.keep(cell.into(), digits))
    }
}
