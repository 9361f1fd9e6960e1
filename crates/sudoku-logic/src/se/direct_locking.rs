//! Direct pointing and claiming: locked candidates that leave the digit one place in another house.
//! The step fills that cell, and removes nothing.

use sudoku_core::House;

use super::found::Found;
use super::shared::{KINDS, house_order, in_scan_order};
use super::{Score, Technique};
use crate::{Board, Candidate, Deduction};

pub fn find(board: &mut Board) -> Option<Found> {
    let deductions = in_scan_order(board, crate::Technique::LockedCandidates);
    deductions.into_iter().find_map(|locked| {
        let (single, house) = single_after(board, &locked)?;
        let rated = match house {
            House::Box(_) => (Technique::DirectPointing, Score(17)),
            _ => (Technique::DirectClaiming, Score(19)),
        };
        let found = Found::pattern(
            rated,
            locked.houses()[0],
            locked.cells().to_vec(),
            move |words| {
                let (cell, digit) = (words.cell(single.cell), words.digit(single.digit));
                let locked = locked.reason_in(words);
                format!("{locked} That leaves {cell} as the only place for {digit} in {house}.")
            },
        );
        Some(found.placing(single))
    })
}

/// The first house of the same kind as the locked one in which one place is left.
fn single_after(board: &Board, locked: &Deduction) -> Option<(Candidate, House)> {
    let (base, cover, digit) = (
        locked.houses()[0],
        locked.pattern.cover[0],
        locked.pattern.digits[0],
    );
    let kind = KINDS[house_order(base).0];
    (0..9).map(kind).find_map(|house| {
        let is_in_house = |it: &Candidate| board.houses_of(it.cell).contains(&house);
        locked
            .eliminations()
            .iter()
            .any(is_in_house)
            .then_some(())?;
        let mut outside =
            (board.cells_with(house, digit)).filter(|&it| !board.houses_of(it).contains(&cover));
        let cell = outside.next()?;
        outside
            .next()
            .is_none()
            .then_some((Candidate { cell, digit }, house))
    })
}
