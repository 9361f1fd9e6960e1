//! Direct pointing and claiming: locked candidates that leave the digit one place in another house.
//! The step fills that cell, and removes nothing.

use sudoku_core::House;

use super::found::Found;
use super::shared::{KINDS, house_order, in_scan_order};
use super::{Score, Technique};
use crate::any_board::AnyBoard;
use crate::{Board, Candidate, Deduction};

pub fn find(board: &mut Board) -> Option<Found> {
    let deductions = in_scan_order(board, crate::Technique::LockedCandidates);
    deductions.into_iter().find_map(|locked| {
        let (single, house) = single_after(board, &locked)?;
        let rated = match house {
            House::Box(_) => (Technique::DirectPointing, Score(17)),
            _ => (Technique::DirectClaiming, Score(19)),
        };
        let (base, cells) = (locked.houses()[0], locked.cells().to_vec());
        let found = Found::pattern(rated, base, cells, move |words| {
            let (cell, digit) = (words.cell(single.cell), words.digit(single.digit));
            let locked = locked.reason_in(words);
            format!("{locked} That leaves {cell} as the only place for {digit} in {house}.")
        });
        Some(found.placing([single]))
    })
}

/// The first house of the same kind as the locked one in which one place is left.
fn single_after(board: &Board, locked: &Deduction) -> Option<(Candidate, House)> {
    let (cover, digit) = (locked.pattern.cover[0], locked.pattern.digits[0]);
    let kind = KINDS[house_order(locked.houses()[0]).0];
    let is_in = |house, cell| board.houses_of(cell).contains(&house);
    let loses_one = |&house: &House| locked.eliminations().iter().any(|it| is_in(house, it.cell));
    (0..9).map(kind).filter(loses_one).find_map(|house| {
        let mut left = (board.cells_with(house, digit)).filter(|&cell| !is_in(cover, cell));
        let cell = left.next().filter(|_| left.next().is_none())?;
        Some((Candidate { cell, digit }, house))
    })
}
