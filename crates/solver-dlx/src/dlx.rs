//! Sudoku as an exact cover.
//!
//! A row is a digit in a cell. Its four columns say that the cell is filled, and that its row, its
//! column and its box have the digit: 729 rows by 324 columns at 9x9.

use sudoku_core::{
    Algorithm, Candidates, HouseTable, Observer, Puzzle, Search, Shape, Stop, set_bits,
};

use crate::exact_cover::{ExactCover, Listener};

pub(crate) struct Dlx {
    shape: Shape,
    matrix: ExactCover,
    /// The cell and digit of each row, which spares a division at every step.
    placements: Vec<(u16, u8)>,
}

impl Dlx {
    pub fn new(shape: Shape) -> Dlx {
        let (side, cells) = (shape.side(), shape.cells());
        let placements: Vec<(u16, u8)> = (0..cells as u16)
            .flat_map(|cell| (1..=side as u8).map(move |digit| (cell, digit)))
            .collect();
        let table = HouseTable::new(shape);
        let columns_of = |&(cell, digit): &(u16, u8)| {
            let (cell, bit) = (usize::from(cell), usize::from(digit - 1));
            let [row, column, block] = table.houses(cell).map(|house| cells + house * side + bit);
            [cell, row, column, block]
        };
        let matrix = ExactCover::new(4 * cells, placements.iter().map(columns_of));
        Dlx {
            shape,
            matrix: matrix.expect("every row has four distinct columns"),
            placements,
        }
    }

    fn reset(&mut self, shape: Shape) {
        assert_eq!(shape, self.shape, "a solver is for one shape");
        self.matrix.reset();
    }

    fn run<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), Stop> {
        let placements = &self.placements;
        self.matrix
            .search(&mut SudokuListener { placements, search })
    }
}

impl Algorithm for Dlx {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        self.reset(puzzle.shape());
        let side = self.shape.side();
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            if digit != 0 && !self.matrix.require(cell * side + usize::from(digit - 1)) {
                search.dead_end();
                return Ok(());
            }
        }
        self.run(search)
    }

    fn search_candidates<O: Observer>(
        &mut self,
        candidates: Candidates<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        self.reset(candidates.shape());
        let side = self.shape.side();
        for (cell, &set) in candidates.sets().iter().enumerate() {
            for bit in set_bits(self.shape.all_digits() & !set) {
                self.matrix.exclude(cell * side + bit);
            }
        }
        Some(self.run(search))
    }
}

/// Translates the rows that the exact-cover search chooses into cells and digits, for [`Search`].
struct SudokuListener<'a, 'limits, O> {
    placements: &'a [(u16, u8)],
    search: &'a mut Search<'limits, O>,
}

impl<O: Observer> Listener for SudokuListener<'_, '_, O> {
    type Stop = Stop;

    #[inline]
    fn choose(&mut self, row: usize, forced: bool) -> Result<(), Stop> {
        let (cell, digit) = self.placements[row];
        if !forced {
            return self.search.guess(cell.into(), digit);
        }
        self.search.work(1)?;
        self.search.deduce(cell.into(), digit);
        Ok(())
    }

    #[inline]
    fn retreat(&mut self, row: usize) {
        if O::TRACING {
            self.search.retreat(self.placements[row].0.into());
        }
    }

    #[inline]
    fn dead_end(&mut self) {
        self.search.dead_end();
    }

    fn cover(&mut self, rows: &[usize]) -> Result<(), Stop> {
        self.search.solution(|grid| {
            for &row in rows {
                let (cell, digit) = self.placements[row];
                grid[usize::from(cell)] = digit;
            }
        })
    }
}
