//! The names of cells, digits and houses in an explanation.

use sudoku_core::{House, Shape};

use crate::bitboard::{self, Cells};
use crate::{Candidate, bits};

pub struct Words<'a> {
    shape: Shape,
    symbol: &'a dyn Fn(u8) -> char,
    /// The names of a variant's houses.
    house: Option<&'a dyn Fn(House) -> String>,
}

impl<'a> Words<'a> {
    pub fn new(shape: Shape, symbol: &'a dyn Fn(u8) -> char) -> Words<'a> {
        Words {
            shape,
            symbol,
            house: None,
        }
    }

    pub fn with_houses(self, name: &'a dyn Fn(House) -> String) -> Words<'a> {
        let house = Some(name);
        Words { house, ..self }
    }

    pub fn house(&self, house: House) -> String {
        (self.house).map_or_else(|| house.to_string(), |name| name(house))
    }

    pub fn cell(&self, cell: usize) -> String {
        self.shape.cell_name(cell)
    }

    pub fn digit(&self, digit: u8) -> String {
        (self.symbol)(digit).to_string()
    }

    pub fn cells<'c>(&self, cells: impl IntoIterator<Item = &'c usize>) -> String {
        list(cells.into_iter().map(|&cell| self.cell(cell)))
    }

    pub fn digits(&self, digits: &[u8]) -> String {
        list(digits.iter().map(|&digit| self.digit(digit)))
    }

    pub fn cell_set(&self, set: Cells) -> String {
        list(bitboard::cells(set).map(|cell| self.cell(cell)))
    }

    pub fn digit_set(&self, set: u32) -> String {
        list(bits::digits(set).map(|digit| self.digit(digit)))
    }

    /// The digits of a candidate set as alternatives: `1, 2 or 3`.
    pub fn either(&self, set: u32) -> String {
        self.digit_set(set).replace(" and ", " or ")
    }

    /// `1 in r2c3 and 4 in r5c6`.
    pub fn candidates(&self, candidates: &[Candidate]) -> String {
        let name = |it: &Candidate| format!("{} in {}", self.digit(it.digit), self.cell(it.cell));
        list(candidates.iter().map(name))
    }

    pub fn houses(houses: &[House]) -> String {
        list(houses.iter().map(House::to_string))
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    match items.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
