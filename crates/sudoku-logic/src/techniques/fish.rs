//! X-wing, swordfish and jellyfish: where a digit's places in `n` rows lie in `n` columns, those
//! rows supply it to those columns, and the other rows cannot. The same holds the other way round.

use sudoku_core::{House, Shape, set_bits};

use super::locked_set::{self, LockedSet};
use crate::Candidate;
use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;

pub fn find<const SIZE: usize>(board: &impl AnyBoard, scope: Scope, found: &mut Findings) {
    for digit in scope.digits() {
        find_across::<SIZE>(board, digit, House::Row, House::Column, found);
        find_across::<SIZE>(board, digit, House::Column, House::Row, found);
    }
}

fn find_across<const SIZE: usize>(
    board: &impl AnyBoard,
    digit: u8,
    base: impl Fn(usize) -> House + Copy,
    cover: impl Fn(usize) -> House + Copy,
    found: &mut Findings,
) {
    let sets = &mut [0; Shape::MAX_SIDE][..board.shape().side()];
    for (line, set) in sets.iter_mut().enumerate() {
        *set = board.places(base(line), digit);
    }
    if !locked_set::is_smaller_half(SIZE, sets.iter().filter(|&&set| set != 0).count()) {
        return;
    }
    locked_set::for_each::<SIZE>(sets, |LockedSet { chosen, union }| {
        let bases = set_bits(chosen).map(base);
        let covers = set_bits(union).map(cover);
        let elsewhere = covers
            .clone()
            .flat_map(|line| board.cells_at(line, board.places(line, digit) & !chosen))
            .map(|cell| Candidate { cell, digit });
        found.eliminate(elsewhere, || Pattern {
            houses: bases.clone().collect(),
            cover: covers.collect(),
            cells: bases
                .flat_map(|line| board.cells_with(line, digit))
                .collect(),
            digits: vec![digit],
            ..Pattern::default()
        });
    });
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    format!(
        "In {}, {} fits only in {}, so it goes nowhere else in those.",
        Words::houses(&pattern.houses),
        words.digits(&pattern.digits),
        Words::houses(&pattern.cover)
    )
}
