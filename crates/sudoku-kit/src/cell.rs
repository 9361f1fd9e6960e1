//! A cell as a player names it.

use std::fmt;

use sudoku_core::Shape;

/// A cell by its row and column, each from 1. It is displayed as `r1c2`, and equals that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub u8, pub u8);

impl Cell {
    /// The cell with this index, from 0 in reading order.
    #[inline]
    pub fn new(shape: Shape, index: usize) -> Cell {
        let (row, column) = (shape.row_of(index), shape.column_of(index));
        Cell(row as u8 + 1, column as u8 + 1)
    }

    /// Its index in a grid of this shape, from 0 in reading order.
    pub fn index(self, shape: Shape) -> usize {
        usize::from(self.0 - 1) * shape.side() + usize::from(self.1 - 1)
    }

    /// Appends its name, several times as fast as formatting it.
    #[inline]
    pub fn append_to(self, text: &mut Vec<u8>) {
        for (letter, number) in [(b'r', self.0), (b'c', self.1)] {
            match number {
                ..10 => text.extend([letter, b'0' + number]),
                _ => text.extend([letter, b'0' + number / 10, b'0' + number % 10]),
            }
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0, self.1)
    }
}

impl PartialEq<&str> for Cell {
    fn eq(&self, name: &&str) -> bool {
        name.eq(&self.to_string())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
