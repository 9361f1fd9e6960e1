//! XYZ-wing: a pivot XYZ sees the pincers XZ and YZ. One of the three is Z, so no cell that sees
//! them all is.

use super::wing;
use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::words::Words;

pub fn find(board: &impl AnyBoard, found: &mut Findings) {
    wing::for_each(board, 3, |wing| {
        let seeing_all = wing
            .between_pincers(board)
            .filter(|candidate| board.sees(candidate.cell, wing.pivot));
        found.eliminate(seeing_all, || wing.pattern(board));
    });
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let [[pivot, first, second], [x, y, z]] = wing::names(pattern, words);
    format!(
        "{pivot} is {x}, {y} or {z}. If it is {x}, {first} is {z}; if it is {y}, {second} is {z}. \
         So no cell that sees all three is {z}."
    )
}
