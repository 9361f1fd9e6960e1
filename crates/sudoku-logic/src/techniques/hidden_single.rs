//! Hidden single: a digit with one place left in a house goes there.

use sudoku_core::{House, set_bits};

use crate::deduction::{Findings, Pattern};
use crate::words::Words;
use crate::{Board, Candidate, bits};

pub fn find(board: &Board, found: &mut Findings) {
    // People see these most easily in boxes.
    for kind in [House::Box, House::Row, House::Column] {
        for house in (0..board.shape().side()).map(kind) {
            for digit in bits::digits(digits_with_one_place(board, house)) {
                for cell in board.cells_with(house, digit) {
                    found.place(Candidate { cell, digit }, house);
                }
            }
        }
    }
}

pub fn apply_all(board: &mut Board) -> bool {
    let mut progress = false;
    for house in board.shape().houses() {
        for digit in bits::digits(digits_with_one_place(board, house)) {
            for place in set_bits(board.places(house, digit)) {
                let cell = board.cell_at(house, place);
                board.place(Candidate { cell, digit });
                progress = true;
            }
        }
    }
    progress
}

fn digits_with_one_place(board: &Board, house: House) -> u32 {
    let places = board.places_by_digit(house).iter().rev();
    places.fold(0, |digits, places| {
        digits << 1 | u32::from(places.is_power_of_two())
    })
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    format!(
        "{} is the only place left for {} in {}.",
        words.cells(&pattern.cells),
        words.digits(&pattern.digits),
        pattern.houses[0]
    )
}
