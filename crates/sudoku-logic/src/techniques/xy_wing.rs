//! XY-wing: a pivot XY sees the pincers XZ and YZ. One pincer is Z, so no cell that sees both is.

use super::wing;
use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::words::Words;

pub fn find(board: &impl AnyBoard, found: &mut Findings) {
    wing::for_each(board, 2, |wing| {
        found.eliminate(wing.between_pincers(board), || wing.pattern(board));
    });
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let [[pivot, first, second], [x, y, z]] = wing::names(pattern, words);
    format!(
        "{pivot} is {x} or {y}. If it is {x}, {first} is {z}; if it is {y}, {second} is {z}. \
         So no cell that sees both {first} and {second} is {z}."
    )
}
