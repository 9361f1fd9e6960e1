//! Which cells lie in which houses, as tables.

use crate::{House, Shape};

/// A shape's houses as tables, for inner loops: [`Shape`]'s own methods divide, which is slow.
///
/// Houses are numbered in the order of [`Shape::houses`]: the rows, then the columns, then the
/// boxes. A cell's *place* in a house is its position among the house's cells, from 0.
///
/// ```
/// use sudoku_core::{HouseTable, Shape};
///
/// let table = HouseTable::new(Shape::CLASSIC);
/// assert_eq!(table.houses(12), [1, 9 + 3, 18 + 1]);
/// assert_eq!(table.places(12), [3, 1, 3]);
/// assert_eq!(table.cells(18 + 1), [3, 4, 5, 12, 13, 14, 21, 22, 23]);
/// ```
#[derive(Clone, Debug)]
pub struct HouseTable {
    side: usize,
    houses: Vec<[u8; 3]>,
    places: Vec<[u8; 3]>,
    /// The cells of each house, back to back.
    cells: Vec<u16>,
}

impl HouseTable {
    /// The tables of one shape.
    pub fn new(shape: Shape) -> HouseTable {
        let mut table = HouseTable {
            side: shape.side(),
            houses: vec![[0; 3]; shape.cells()],
            places: vec![[0; 3]; shape.cells()],
            cells: Vec::with_capacity(3 * shape.cells()),
        };
        for (number, house) in shape.houses().enumerate() {
            let kind = number / table.side;
            for (place, cell) in shape.cells_of(house).enumerate() {
                table.houses[cell][kind] = number as u8;
                table.places[cell][kind] = place as u8;
                table.cells.push(cell as u16);
            }
        }
        table
    }

    /// The numbers of a cell's row, column and box.
    #[inline]
    pub fn houses(&self, cell: usize) -> [usize; 3] {
        widen(self.houses[cell])
    }

    /// A cell's place in its row, its column and its box.
    #[inline]
    pub fn places(&self, cell: usize) -> [usize; 3] {
        widen(self.places[cell])
    }

    /// The cells of the house with this number, ascending.
    #[inline]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side..][..self.side]
    }

    /// The number of a house.
    #[inline]
    pub fn number(&self, house: House) -> usize {
        match house {
            House::Row(row) => row,
            House::Column(column) => self.side + column,
            House::Box(index) => 2 * self.side + index,
        }
    }

    /// Whether these are two different cells with a house in common.
    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        let (ours, theirs) = (self.houses[cell], self.houses[other]);
        cell != other && (0..3).any(|kind| ours[kind] == theirs[kind])
    }
}

// Not `array::map`, which is not always inlined.
#[inline]
fn widen([row, column, box_]: [u8; 3]) -> [usize; 3] {
    [row.into(), column.into(), box_.into()]
}
