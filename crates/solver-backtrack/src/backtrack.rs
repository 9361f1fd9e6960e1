//! `backtrack`: a bit mask for each house, and a branch on the cell with the fewest candidates.
//!
//! The last candidate left in a cell is a deduction, and the others are guesses.

use sudoku_core::{Algorithm, HouseTable, Observer, Puzzle, Search, Shape, Stop};

/// A cell with its houses beside it, so that the scan for a cell to fill reads one array.
#[derive(Clone, Copy)]
struct CellHouses {
    index: u16,
    /// The row, column and box, as indices of `Backtrack::missing`.
    houses: [u8; 3],
}

pub(crate) struct Backtrack {
    shape: Shape,
    cells: Vec<CellHouses>,
    /// For each house, the digits that it lacks. Any `u8` is in range, so no index is checked.
    missing: [u32; 256],
    /// The cells that are not given: those filled so far, then the blank ones.
    free: Vec<CellHouses>,
    digits: Vec<u8>,
}

impl Backtrack {
    pub fn new(shape: Shape) -> Backtrack {
        let table = HouseTable::new(shape);
        let cell = |index: usize| CellHouses {
            index: index as u16,
            houses: table.houses(index).map(|house| house as u8),
        };
        Backtrack {
            shape,
            cells: (0..shape.cells()).map(cell).collect(),
            missing: [0; 256],
            free: Vec::with_capacity(shape.cells()),
            digits: vec![0; shape.cells()],
        }
    }

    /// Places the givens, and says whether they are free of clashes.
    fn load(&mut self, puzzle: Puzzle<'_>) -> bool {
        assert_eq!(puzzle.shape(), self.shape, "a solver is for one shape");
        self.missing[..3 * self.shape.side()].fill(self.shape.all_digits());
        self.digits.copy_from_slice(puzzle.cells());
        self.free.clear();
        for (index, &digit) in puzzle.cells().iter().enumerate() {
            let cell = self.cells[index];
            if digit == 0 {
                self.free.push(cell);
            } else if self.candidates(cell) & 1 << (digit - 1) == 0 {
                return false;
            } else {
                self.toggle(cell, digit);
            }
        }
        true
    }

    #[inline]
    fn candidates(&self, cell: CellHouses) -> u32 {
        let missing = |kind: usize| self.missing[usize::from(cell.houses[kind])];
        missing(0) & missing(1) & missing(2)
    }

    /// Puts a digit into a cell's houses, or takes it back out.
    #[inline]
    fn toggle(&mut self, cell: CellHouses, digit: u8) {
        for house in cell.houses {
            self.missing[usize::from(house)] ^= 1 << (digit - 1);
        }
    }

    /// The offset among `blank` of a cell with one candidate or none, or else with the fewest.
    #[inline]
    fn fewest_candidates(&self, blank: &[CellHouses]) -> usize {
        // Most steps are forced, and this test is far cheaper than counting bits.
        let is_forced = |&cell: &CellHouses| {
            let candidates = self.candidates(cell);
            candidates & candidates.wrapping_sub(1) == 0
        };
        if let Some(offset) = blank.iter().position(is_forced) {
            return offset;
        }
        let (mut best, mut fewest) = (0, u32::MAX);
        for (offset, &cell) in blank.iter().enumerate() {
            match self.candidates(cell).count_ones() {
                2 => return offset,
                count if count < fewest => (best, fewest) = (offset, count),
                _ => {}
            }
        }
        best
    }

    fn fill<O: Observer>(&mut self, filled: usize, search: &mut Search<'_, O>) -> Result<(), Stop> {
        if filled == self.free.len() {
            return search.solution(|grid| grid.copy_from_slice(&self.digits));
        }
        let chosen = filled + self.fewest_candidates(&self.free[filled..]);
        let cell = self.free[chosen];
        let mut untried = self.candidates(cell);
        if untried == 0 {
            search.dead_end();
            return Ok(());
        }
        self.free.swap(filled, chosen);
        let index = usize::from(cell.index);
        while untried != 0 {
            let digit = untried.trailing_zeros() as u8 + 1;
            untried &= untried - 1;
            if untried == 0 {
                search.work(1)?;
                search.deduce(index, digit);
            } else {
                search.guess(index, digit)?;
            }
            self.digits[index] = digit;
            self.toggle(cell, digit);
            self.fill(filled + 1, search)?;
            self.toggle(cell, digit);
            search.retreat(index);
        }
        Ok(())
    }
}

impl Algorithm for Backtrack {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        if self.load(puzzle) {
            return self.fill(0, search);
        }
        search.dead_end();
        Ok(())
    }
}
