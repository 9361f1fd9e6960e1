//! Direct hidden pair and triple: a hidden subset that leaves another digit one place in its house.
//! The step fills that cell, and removes nothing.

use sudoku_core::{House, set_bits};

use super::found::Found;
use super::shared::KINDS;
use super::{Score, Technique};
use crate::any_board::AnyBoard;
use crate::board::SEARCHES;
use crate::techniques::locked_set::{self, LockedSet};
use crate::{Board, Candidate};

pub fn find<const SIZE: usize>(board: &mut Board) -> Option<Found> {
    // The grades' techniques have the lower numbers.
    let search = SEARCHES + 1 - SIZE;
    let changed = board.unsearched(search).houses.into_iter().rev();
    let found = (KINDS.iter().zip(changed)).find_map(|(kind, changed)| {
        set_bits(changed).find_map(|index| find_in::<SIZE>(board, kind(index)))
    });
    if found.is_none() {
        board.finish(search);
    }
    found
}

fn find_in<const SIZE: usize>(board: &Board, house: House) -> Option<Found> {
    (board.blanks_in(house) > SIZE).then_some(())?;
    let sets = board.places_by_digit(house);
    let mut first: Option<(LockedSet, usize)> = None;
    locked_set::for_each::<SIZE>(sets, |set| {
        let is_left_one =
            |&places: &u32| places & set.union != 0 && (places & !set.union).is_power_of_two();
        if first.is_none_or(|(first, _)| set.chosen < first.chosen) {
            first = sets
                .iter()
                .position(is_left_one)
                .map(|index| (set, index))
                .or(first);
        }
    });
    let (LockedSet { chosen, union }, index) = first?;
    let cell = board.cells_at(house, sets[index] & !union).next()?;
    let digit = index as u8 + 1;
    let rated = match SIZE {
        2 => (Technique::DirectHiddenPair, Score(20)),
        _ => (Technique::DirectHiddenTriple, Score(25)),
    };
    let cells: Vec<usize> = board.cells_at(house, union).collect();
    let found = Found::pattern(rated, house, cells.clone(), move |words| {
        format!(
            "In {house}, {} fit only in {}. That leaves {} as the only place for {}.",
            words.digit_set(chosen),
            words.cells(&cells),
            words.cell(cell),
            words.digit(digit)
        )
    });
    Some(found.placing([Candidate { cell, digit }]))
}
