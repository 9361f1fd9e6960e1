//! Naked and hidden subsets of any size, from a matching of a house's digits to its cells.
//!
//! Clause learning cannot count: it takes exponential time to see that eleven digits do not fit
//! ten cells. So the learner is told such facts before it starts.

use sudoku_core::{Shape, set_bits};

use super::group_table::Candidate;
use super::masks::MaskBoard;

struct Matching {
    /// For each digit, its places in the house.
    places: [u32; Shape::MAX_SIDE],
    /// For each place, the digit matched to it.
    digit_at: [Option<usize>; Shape::MAX_SIDE],
}

impl Matching {
    /// Finds a digit a place that is not among those `tried`, moving other digits if need be.
    fn assign(&mut self, digit: usize, tried: &mut u32) -> bool {
        for place in set_bits(self.places[digit]) {
            if *tried >> place & 1 == 1 {
                continue;
            }
            *tried |= 1 << place;
            if self.digit_at[place].is_none_or(|other| self.assign(other, tried)) {
                self.digit_at[place] = Some(digit);
                return true;
            }
        }
        false
    }

    /// For each place, the places that a chain of moves can reach: its digit moves to another
    /// place, the digit matched there moves on, and so forth.
    fn reach(&self) -> [u32; Shape::MAX_SIDE] {
        let mut reach = self
            .digit_at
            .map(|digit| digit.map_or(0, |digit| self.places[digit]));
        for via in (0..Shape::MAX_SIDE).filter(|&via| self.digit_at[via].is_some()) {
            let onward = reach[via];
            reach
                .iter_mut()
                .for_each(|set| *set |= onward * (*set >> via & 1));
        }
        reach
    }
}

/// Reports each candidate that no filling of a house uses. If the house has no filling at all,
/// that is every place of one digit.
pub(super) fn find_unusable(board: &MaskBoard, house: usize, mut report: impl FnMut(Candidate)) {
    let group = |digit| board.table.places_group(house, digit);
    let mut report = |digit, place| report(board.table.member(group(digit), place));
    let mut matching = Matching {
        places: [0; Shape::MAX_SIDE],
        digit_at: [None; Shape::MAX_SIDE],
    };
    for digit in 0..board.table.shape.side() {
        let places = board.open(group(digit));
        matching.places[digit] = places;
        if places != 0 && !matching.assign(digit, &mut 0) {
            return set_bits(places).for_each(|place| report(digit, place));
        }
    }
    let reach = matching.reach();
    for (own, digit) in matching.digit_at.iter().enumerate() {
        let Some(digit) = *digit else { continue };
        // A digit can move only where the moves that follow lead back to the place that it left.
        let unusable =
            set_bits(matching.places[digit]).filter(|&place| reach[place] >> own & 1 == 0);
        unusable.for_each(|place| report(digit, place));
    }
}
