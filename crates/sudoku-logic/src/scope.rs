//! The part of a board that has changed.

use sudoku_core::{House, Shape, set_bits};

use crate::bits;

/// Some houses and some digits.
///
/// Most patterns lie in one house or concern one digit. So a technique that has found nothing need
/// only look again at the houses and the digits whose candidates have changed since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The rows, the columns and the boxes, a bit for each.
    pub houses: [u32; 3],
    /// A candidate set.
    pub digits: u32,
}

impl Scope {
    pub fn all(shape: Shape) -> Scope {
        Scope {
            houses: [shape.all_digits(); 3],
            digits: shape.all_digits(),
        }
    }

    #[inline]
    pub fn add(&mut self, other: Scope) {
        for kind in 0..3 {
            self.houses[kind] |= other.houses[kind];
        }
        self.digits |= other.digits;
    }

    pub fn digits(self) -> impl Iterator<Item = u8> {
        bits::digits(self.digits)
    }

    /// Visits the rows, then the columns, then the boxes.
    #[inline]
    pub fn for_each_house(self, mut visit: impl FnMut(House)) {
        let [rows, columns, boxes] = self.houses;
        set_bits(rows).map(House::Row).for_each(&mut visit);
        set_bits(columns).map(House::Column).for_each(&mut visit);
        set_bits(boxes).map(House::Box).for_each(&mut visit);
    }
}
