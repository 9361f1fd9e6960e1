//! The board of the textbook solvers, which test a digit by scanning its houses.

use sudoku_core::{HouseTable, Puzzle, Shape};

/// Padded to a fixed length, so that a scan is two vector comparisons and no branch.
type HouseDigits = [u8; 32];

#[derive(Clone, Debug)]
pub(crate) struct Board {
    shape: Shape,
    digits: Vec<u8>,
    /// The digits again, house by house, so that a column or a box scans as fast as a row.
    houses: Vec<HouseDigits>,
    /// For each cell, its three houses, each with the cell's place in it. Reading these from a
    /// [`HouseTable`] takes two look-ups, and makes `brute` and `stepper` about 5% slower.
    places: Vec<[(u8, u8); 3]>,
    /// The cells that are not given, in row-major order.
    free_cells: Vec<usize>,
}

impl Board {
    /// A board to [`load`](Board::load) puzzles into.
    pub fn new(shape: Shape) -> Board {
        let table = HouseTable::new(shape);
        let places =
            |cell| [0, 1, 2].map(|k| (table.houses(cell)[k] as u8, table.places(cell)[k] as u8));
        Board {
            shape,
            digits: vec![0; shape.cells()],
            houses: vec![HouseDigits::default(); 3 * shape.side()],
            places: (0..shape.cells()).map(places).collect(),
            free_cells: (0..shape.cells()).collect(),
        }
    }

    /// Sets the board to the givens, and says whether they are free of clashes.
    pub fn load(&mut self, puzzle: Puzzle<'_>) -> bool {
        assert_eq!(puzzle.shape(), self.shape, "a solver is for one shape");
        self.free_cells.clear();
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            self.set(cell, digit);
            if digit == 0 {
                self.free_cells.push(cell);
            }
        }
        sudoku_core::find_clash(puzzle).is_none()
    }

    #[inline]
    pub fn highest_digit(&self) -> u8 {
        self.shape.side() as u8
    }

    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The `n`th cell that is not given, counting from 0 in row-major order.
    #[inline]
    pub fn free_cell(&self, n: usize) -> Option<usize> {
        self.free_cells.get(n).copied()
    }

    /// Whether the row, column and box of a cell all lack this digit.
    #[inline]
    pub fn fits(&self, cell: usize, digit: u8) -> bool {
        let house = |kind: usize| &self.houses[usize::from(self.places[cell][kind].0)];
        let (row, column, block) = (house(0), house(1), house(2));
        // No early exit, so that the compiler compares whole vectors.
        let holds = |at: usize| (row[at] == digit) | (column[at] == digit) | (block[at] == digit);
        !(0..row.len()).fold(false, |found, at| found | holds(at))
    }

    /// Fills a cell, or clears it with 0.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        self.digits[cell] = digit;
        for (house, place) in self.places[cell] {
            self.houses[usize::from(house)][usize::from(place)] = digit;
        }
    }
}
