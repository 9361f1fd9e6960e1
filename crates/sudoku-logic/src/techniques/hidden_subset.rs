//! Hidden pair, triple and quad: `n` digits with `n` places in a house between them fill those
//! cells, which lose their other candidates.

use super::locked_set::{self, LockedSet};
use crate::any_board::AnyBoard;
use crate::bits;
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;

pub fn find<const SIZE: usize>(board: &impl AnyBoard, scope: Scope, found: &mut Findings) {
    board.for_each_house(scope, |house| {
        if !locked_set::is_smaller_half(SIZE, board.blanks_in(house)) {
            return;
        }
        let sets = board.places_by_digit(house);
        locked_set::for_each::<SIZE>(sets, |LockedSet { chosen, union }| {
            let cells = board.cells_at(house, union);
            let other_digits = (cells.clone()).flat_map(|it| board.candidates_among(it, !chosen));
            let pattern = || Pattern::new(house, cells.collect(), bits::digits(chosen).collect());
            found.eliminate(other_digits, pattern);
        });
    });
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    format!(
        "In {}, {} fit only in {}, so those cells hold nothing else.",
        words.house(pattern.houses[0]),
        words.digits(&pattern.digits),
        words.cells(&pattern.cells)
    )
}
