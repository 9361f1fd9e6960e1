//! A game in progress, as several programs save it: givens, the player's digits, and candidates.

use sudoku_core::{Grid, Shape, set_bits};

use crate::{Record, Symbols};

#[derive(Clone, Copy)]
pub enum SavedCell {
    Given(u8),
    Entered(u8),
    Candidates(u32),
}

/// The digit of a set that has exactly one.
pub fn only_digit(set: u32) -> Option<u8> {
    set.is_power_of_two().then(|| set.ilog2() as u8 + 1)
}

/// For a format that writes an entered digit as it writes a last candidate. It counts as entered
/// if it has been removed from the longer lists of candidates in its houses.
pub fn with_singles_entered(cells: &[SavedCell], shape: Shape) -> Vec<SavedCell> {
    let settle = |(index, &cell): (usize, &SavedCell)| {
        let SavedCell::Candidates(set) = cell else {
            return cell;
        };
        let houses = shape.houses_of(index).into_iter();
        let mut peers = houses.flat_map(|house| shape.cells_of(house));
        let is_listed = peers.any(
            |peer| matches!(cells[peer], SavedCell::Candidates(list) if list != set && list & set != 0),
        );
        only_digit(set)
            .filter(|_| !is_listed)
            .map_or(cell, SavedCell::Entered)
    };
    cells.iter().enumerate().map(settle).collect()
}

/// The filled cells as a puzzle, with the player's work in `entered` and `struck`.
pub fn read(cells: &[SavedCell], shape: Shape) -> Record {
    let (mut grid, mut entered, mut struck) = (Grid::empty(shape), Vec::new(), Vec::new());
    for (index, &cell) in cells.iter().enumerate() {
        match cell {
            SavedCell::Given(digit) => grid.set(index, digit),
            SavedCell::Entered(digit) => {
                grid.set(index, digit);
                entered.push(index);
            }
            // The player has not marked this cell yet.
            SavedCell::Candidates(0) => {}
            SavedCell::Candidates(set) => {
                let missing = set_bits(shape.all_digits() & !set);
                struck.extend(missing.map(|bit| (index, bit as u8 + 1)));
            }
        }
    }
    Record {
        entered,
        struck,
        ..Record::new(Ok(grid.into()), Symbols::Standard)
    }
}
