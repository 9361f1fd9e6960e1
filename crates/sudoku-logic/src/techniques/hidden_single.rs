//! Hidden single: a digit with one place left in a house goes there.

use sudoku_core::House;

use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::words::Words;
use crate::{Candidate, bits};

pub fn find(board: &impl AnyBoard, found: &mut Findings) {
    if let Some((single, house)) = first(board) {
        found.place(single, house);
    }
}

/// The first hidden single, and its house. People see these most easily in boxes.
#[inline]
pub fn first(board: &impl AnyBoard) -> Option<(Candidate, House)> {
    (first_in(board, House::Box))
        .or_else(|| first_in(board, House::Row))
        .or_else(|| first_in(board, House::Column))
}

/// The first hidden single in one kind of house.
#[inline(always)]
pub fn first_in(
    board: &impl AnyBoard,
    kind: impl Fn(usize) -> House,
) -> Option<(Candidate, House)> {
    let count = match kind(0) {
        House::Box(_) => board.boxes(),
        House::Row(_) | House::Column(_) => board.shape().side(),
    };
    let mut houses = (0..count).map(kind);
    let house = houses.find(|&house| board.lone_digits(house) != 0)?;
    Some((lowest_in(board, house), house))
}

/// The single of the lowest digit, in a house that has one.
#[inline]
pub fn lowest_in(board: &impl AnyBoard, house: House) -> Candidate {
    let digit = bits::lowest_digit(board.lone_digits(house));
    let cell = board.cell_at(house, board.places(house, digit).trailing_zeros() as usize);
    Candidate { cell, digit }
}

pub fn apply_all(board: &mut impl AnyBoard) -> bool {
    let mut progress = false;
    while let Some((single, _)) = first(board) {
        board.place(single);
        progress = true;
    }
    progress
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    format!(
        "{} is the only place left for {} in {}.",
        words.cells(&pattern.cells),
        words.digits(&pattern.digits),
        words.house(pattern.houses[0])
    )
}
