//! The bivalue universal grave (BUG).
//!
//! If every blank cell has two candidates, and every digit has two places or none in each house,
//! then the opposite of a solution is one too. Where only a few candidates, the *extras*, keep a
//! grid from that state, one of them is true.

use sudoku_core::House;

use super::found::Found;
use super::{Score, Technique};
use crate::bitboard::{self, Bitboard, Cells, HOUSES};
use crate::bitboard::{common_houses, common_peers, has_several, lowest, subsets};
use crate::words::Words;
use crate::{Candidate, bits};

pub fn find(grid: &Bitboard) -> Option<Found> {
    let extras = extras(grid)?;
    let (with_extras, digits) = (extras.cells_with_at_least()[0], extras.union(bitboard::ALL));
    let found = |tenths, within, removed, conclusion: Conclusion| {
        let eliminations: Vec<Candidate> = (grid.candidates(within, removed))
            .filter(|it| !extras.has(it.cell, it.digit))
            .collect();
        eliminations.first()?;
        let extras = extras.candidates(with_extras, digits).collect();
        let house = bitboard::box_of(lowest(with_extras));
        let rated = (Technique::Bug, Score(tenths));
        let found = Found::pattern(rated, house, bitboard::cells(with_extras), move |words| {
            explain(extras, conclusion, words)
        });
        Some(found.removing(eliminations))
    };
    if !has_several(with_extras) {
        return found(56, with_extras, !digits, Conclusion::OneCell);
    }
    let one_digit = || {
        digits.is_power_of_two().then_some(())?;
        found(57, common_peers(with_extras), digits, Conclusion::OneDigit)
    };
    let shared_digit = || {
        let house = bitboard::house(common_houses(with_extras).next()?);
        let shared = bitboard::cells(with_extras).fold(!digits, |set, cell| set & grid.at(cell));
        (with_extras.count_ones() == 2 && shared.is_power_of_two()).then_some(())?;
        found(
            57,
            with_extras,
            !shared,
            Conclusion::SharedDigit(house, shared),
        )
    };
    let subset = || {
        (!digits.is_power_of_two()).then_some(())?;
        common_houses(with_extras).find_map(|house| {
            let rest = HOUSES[house] & grid.cells_with_at_least()[0] & !with_extras;
            let mut choices = (1..=5).flat_map(|size| subsets(rest, size));
            choices.find_map(|others| {
                let (set, size) = (grid.union(others), others.count_ones());
                (set.count_ones() == size + 1 && digits & !set == 0).then_some(())?;
                let conclusion = Conclusion::Subset(bitboard::house(house), others, set);
                found(57 + size as u8, rest & !others, set, conclusion)
            })
        })
    };
    one_digit().or_else(shared_digit).or_else(subset)
}

/// The extras, if the grid is in that state without them.
fn extras(grid: &Bitboard) -> Option<Bitboard> {
    let [blanks, _, crowded, _] = grid.cells_with_at_least();
    let is_in_twos = |places: Cells| places == 0 || places.count_ones() == 2;
    let mut extras = Bitboard::default();
    for digit in 1..=9 {
        for house in &HOUSES {
            let places = grid.with(digit) & house;
            if !has_several(places & crowded) && !is_in_twos(places) {
                let cell = bitboard::cells(places & crowded).next()?;
                if !extras.has(cell, digit) {
                    extras.toggle(cell, digit);
                }
            }
        }
    }
    let has_two_left = |cell| bits::is_pair(grid.at(cell) ^ extras.at(cell));
    let left = |digit| grid.with(digit) ^ extras.with(digit);
    let is_grave = crowded != 0
        && bitboard::cells(blanks).all(has_two_left)
        && (1..=9).all(|digit| HOUSES.iter().all(|house| is_in_twos(left(digit) & house)));
    is_grave.then_some(extras)
}

#[derive(Clone, Copy)]
enum Conclusion {
    OneCell,
    OneDigit,
    /// Two cells have extras, and are the only places in a house for this other digit.
    SharedDigit(House, u32),
    /// The cells with extras count as one cell of a naked subset, with these cells and digits.
    Subset(House, Cells, u32),
}

fn explain(extras: Vec<Candidate>, conclusion: Conclusion, words: &Words<'_>) -> String {
    let conclusion = match conclusion {
        Conclusion::OneCell => "So that cell loses its other candidates.".to_owned(),
        Conclusion::OneDigit => {
            "So one of them is true, and no cell that sees them all holds that digit.".to_owned()
        }
        Conclusion::SharedDigit(house, digit) => format!(
            "So one of them is true, and the other cell is {}, which has no other place in {house}.",
            words.digit_set(digit)
        ),
        Conclusion::Subset(house, others, digits) => format!(
            "So one of them is true. With {} that uses up {}, which go nowhere else in {house}.",
            words.cell_set(others),
            words.digit_set(digits)
        ),
    };
    format!(
        "This assumes that the puzzle has one solution. Without {}, every blank cell would have two \
         candidates and every digit two places in a house, which allows two solutions or none. {conclusion}",
        words.candidates(&extras)
    )
}
