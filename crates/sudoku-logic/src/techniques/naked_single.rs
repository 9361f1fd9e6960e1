//! Naked single: a cell with one candidate left holds it.

use crate::any_board::AnyBoard;
use crate::deduction::{Findings, Pattern};
use crate::words::Words;
use crate::{Candidate, bits};

pub fn find(board: &impl AnyBoard, found: &mut Findings) {
    if let Some(single) = first(board) {
        found.place(single, board.box_of(single.cell));
    }
}

pub fn first(board: &impl AnyBoard) -> Option<Candidate> {
    let mut sets = board.candidates_by_cell().iter();
    single_in(board, sets.position(|set| set.is_power_of_two())?)
}

pub fn apply_all(board: &mut impl AnyBoard) -> bool {
    let mut progress = false;
    for cell in 0..board.shape().cells() {
        if let Some(single) = single_in(board, cell) {
            board.place(single);
            progress = true;
        }
    }
    progress
}

fn single_in(board: &impl AnyBoard, cell: usize) -> Option<Candidate> {
    let set = board.candidates(cell);
    set.is_power_of_two().then(|| Candidate {
        cell,
        digit: bits::lowest_digit(set),
    })
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    format!(
        "{} is the only candidate left in {}.",
        words.digits(&pattern.digits),
        words.cells(&pattern.cells)
    )
}
