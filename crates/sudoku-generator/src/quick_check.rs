//! Judging a clue without a solver.
//!
//! A clue is spare if the other clues force it as a naked or hidden single. It is needed if,
//! without it, two digits of the solution could trade places in cells that are all blank.
//!
//! Digits count from 0 in this file. Hundreds of grids take turns, so the state is kept small.

use sudoku_core::{Grid, Shape, set_bits};

use crate::geometry::{CellPosition, Geometry};

/// Whether a clue can go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ClueStatus {
    /// The solution is proved to stay the only one.
    Spare,
    /// A second solution is proved to exist.
    Needed,
    /// Neither is proved, so the clue stays.
    Unsettled,
}

/// A set for a row, a column and a box.
type PerHouseKind = [u32; 3];

/// For one number `n`: the sets of row `n`, column `n` and box `n`, and those of digit `n`.
#[derive(Clone, Copy, Default)]
struct BlankSets {
    /// The digits that are not given in each house.
    missing: PerHouseKind,
    /// The places that are blank in each house.
    blanks: PerHouseKind,
    /// The houses in which the digit is not given, in the order of [`CellPosition::own`].
    lacking: [u32; 4],
}

/// For one number `n` and one digit: where the solution has it in row `n`, column `n` and box `n`.
#[derive(Clone, Copy, Default)]
struct DigitPlaces {
    column_in_row: u8,
    box_in_row: u8,
    row_in_column: u8,
    row_in_box: u8,
}

/// The blanks of a full grid, as bit sets.
#[derive(Clone)]
pub(crate) struct QuickCheck<'a> {
    geometry: &'a Geometry,
    sets: [BlankSets; Shape::MAX_SIDE],
    /// Indexed by `n * side + digit`.
    places_of: Vec<DigitPlaces>,
}

impl<'a> QuickCheck<'a> {
    pub(crate) fn new(geometry: &'a Geometry, solution: &Grid) -> QuickCheck<'a> {
        let side = geometry.shape.side();
        let mut places_of = vec![DigitPlaces::default(); side * side];
        for (&digit, position) in solution.cells().iter().zip(&geometry.positions) {
            let [row, column, r#box] = position.houses;
            let slot = |house| usize::from(house) * side + usize::from(digit - 1);
            places_of[slot(row)].column_in_row = column;
            places_of[slot(row)].box_in_row = r#box;
            places_of[slot(column)].row_in_column = row;
            places_of[slot(r#box)].row_in_box = row;
        }
        QuickCheck {
            geometry,
            sets: Default::default(),
            places_of,
        }
    }

    /// Blanks a clue, or puts it back.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, cell: usize, digit: usize) {
        let position = &self.geometry.positions[cell];
        for kind in 0..3 {
            let sets = &mut self.sets[usize::from(position.houses[kind])];
            sets.missing[kind] ^= 1 << digit;
            sets.blanks[kind] ^= position.places[kind];
        }
        for (lacking, own) in self.sets[digit].lacking.iter_mut().zip(position.own) {
            *lacking ^= own;
        }
    }

    /// The status of a clue, if it takes no search.
    #[inline]
    pub(crate) fn status(&self, cell: usize, digit: usize) -> Option<ClueStatus> {
        let position = &self.geometry.positions[cell];
        let [row, column, r#box] = position.houses.map(|house| &self.sets[usize::from(house)]);
        let other_digits = row.missing[0] & column.missing[1] & r#box.missing[2];
        let open = self.open_places(position, digit);
        let other_places = (row.blanks[0] & open[0])
            .min(column.blanks[1] & open[1])
            .min(r#box.blanks[2] & open[2]);
        if other_digits.min(other_places) == 0 {
            return Some(ClueStatus::Spare);
        }
        set_bits(other_digits)
            .any(|other| self.stops_swap(usize::from(position.houses[0]), digit, other))
            .then_some(ClueStatus::Needed)
    }

    /// The places in a clue's houses that no other clue of its digit sees.
    #[inline]
    fn open_places(&self, position: &CellPosition, digit: usize) -> PerHouseKind {
        let lacking = self.sets[digit].lacking;
        let [rows, columns, by_band, by_stack] =
            std::array::from_fn(|i| lacking[i] | position.own[i]);
        let (wide, tall) = (&self.geometry.wide, &self.geometry.tall);
        [
            columns & wide.spread(by_band >> position.top),
            rows & tall.spread(by_stack >> position.left),
            wide.spread(rows >> position.top) & wide.repeat(columns >> position.left),
        ]
    }

    /// Two digits can trade places in any set of rows that no column or box places_of to another row.
    /// If the digit in `own_row` is the only clue in such a set, it alone stops a second solution.
    #[inline]
    fn stops_swap(&self, own_row: usize, digit: usize, other: usize) -> bool {
        let side = self.geometry.shape.side();
        let places_of = |house: usize, digit| self.places_of[house * side + digit];
        let blank_rows = self.sets[digit].lacking[0] & self.sets[other].lacking[0] | 1 << own_row;
        let (mut reached, mut followed) = (1u32 << own_row, 0);
        while reached != followed && reached & !blank_rows == 0 {
            let row = (reached & !followed).trailing_zeros() as usize;
            followed |= 1 << row;
            let own = places_of(row, digit);
            reached |= 1 << places_of(own.column_in_row.into(), other).row_in_column;
            reached |= 1 << places_of(own.box_in_row.into(), other).row_in_box;
        }
        reached == followed
    }
}
