//! Naked pair, triple and quad: `n` cells of a house with `n` candidates between them use up those
//! digits, so the house's other cells lose them.

use sudoku_core::Shape;

use super::locked_set::{self, LockedSet};
use crate::any_board::AnyBoard;
use crate::bits;
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;

pub fn find<const SIZE: usize>(board: &impl AnyBoard, scope: Scope, found: &mut Findings) {
    let shape = board.shape();
    let all_places = shape.all_digits();
    let sets = &mut [0; Shape::MAX_SIDE][..shape.side()];
    board.for_each_house(scope, |house| {
        if !locked_set::is_smaller_half(SIZE, board.blanks_in(house)) {
            return;
        }
        for (set, &cell) in sets.iter_mut().zip(board.cells_of(house)) {
            *set = board.candidates(cell.into());
        }
        locked_set::for_each::<SIZE>(sets, |LockedSet { chosen, union }| {
            let elsewhere = board
                .cells_at(house, all_places & !chosen)
                .flat_map(|cell| board.candidates_among(cell, union));
            let (cells, digits) = (board.cells_at(house, chosen), bits::digits(union));
            let pattern = || Pattern::new(house, cells.collect(), digits.collect());
            found.eliminate(elsewhere, pattern);
        });
    });
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    format!(
        "{} can hold only {}, so those digits go nowhere else in {}.",
        words.cells(&pattern.cells),
        words.digits(&pattern.digits),
        words.house(pattern.houses[0])
    )
}
