//! Locked candidates: where a digit's places in one house all lie in a second, the digit goes
//! nowhere else in the second. From a box to a line is called pointing, and the reverse claiming.

use sudoku_core::House;

use crate::deduction::{Findings, Pattern};
use crate::words::Words;
use crate::{Board, Candidate};

pub fn find(board: &Board, found: &mut Findings) {
    for kind in [House::Box, House::Row, House::Column] {
        for house in (0..board.shape().side()).map(kind) {
            for digit in board.all_digits() {
                find_in(board, house, digit, found);
            }
        }
    }
}

fn find_in(board: &Board, house: House, digit: u8, found: &mut Findings) {
    let cells = board.cells_with(house, digit);
    let Some(first) = cells.clone().next() else {
        return;
    };
    for (kind, cover) in board.houses_of(first).into_iter().enumerate() {
        let is_inside = |cell| board.houses_of(cell)[kind] == cover;
        let count = |house| board.places(house, digit).count_ones();
        if count(cover) <= count(house) || !cells.clone().all(is_inside) {
            continue;
        }
        let elsewhere = board
            .cells_with(cover, digit)
            .filter(|&cell| !board.houses_of(cell).contains(&house))
            .map(|cell| Candidate { cell, digit });
        found.eliminate(elsewhere, || Pattern {
            houses: vec![house],
            cover: vec![cover],
            cells: cells.clone().collect(),
            digits: vec![digit],
            ..Pattern::default()
        });
    }
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let (house, cover) = (pattern.houses[0], pattern.cover[0]);
    format!(
        "In {house}, {} fits only in {}, which lie in {cover}, so it goes nowhere else in {cover}.",
        words.digits(&pattern.digits),
        words.cells(&pattern.cells)
    )
}
