//! The grids that a batch gives, in the form that its puzzles came in.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use sudoku_kit::Puzzle;

use crate::arguments::Failure;

/// It arrives as a `dict`, which `_sets._gather` takes.
#[derive(IntoPyObject)]
pub struct GridColumns {
    puzzles: GridColumn,
    solutions: GridColumn,
    has_solutions: bool,
    /// The rows whose puzzles are variants.
    variants: Vec<usize>,
    /// By the index of the puzzle in the batch.
    failures: BTreeMap<usize, Failure>,
    /// The indices of those that are not proved minimal.
    pub unproved: Vec<usize>,
    width: usize,
}

#[derive(IntoPyObject)]
enum GridColumn {
    /// A missing grid is zeros.
    Cells(Vec<u8>),
    Lines(Vec<Option<String>>),
}

impl GridColumns {
    /// For puzzles that came as an array of this width, or else as text.
    pub fn new(width: Option<usize>) -> GridColumns {
        let column = || {
            width.map_or(GridColumn::Lines(Vec::new()), |_| {
                GridColumn::Cells(Vec::new())
            })
        };
        GridColumns {
            puzzles: column(),
            solutions: column(),
            has_solutions: false,
            variants: Vec::new(),
            failures: BTreeMap::new(),
            unproved: Vec::new(),
            width: width.unwrap_or(0),
        }
    }

    pub fn push(&mut self, puzzle: Option<&Puzzle>, solution: Option<&Puzzle>) {
        self.has_solutions |= solution.is_some();
        if let GridColumn::Lines(lines) = &self.puzzles
            && puzzle.is_some_and(|it| it.problem().rules().is_some())
        {
            self.variants.push(lines.len());
        }
        for (column, grid) in [(&mut self.puzzles, puzzle), (&mut self.solutions, solution)] {
            match (column, grid) {
                (GridColumn::Cells(cells), Some(grid)) => cells.extend(grid.cells()),
                (GridColumn::Cells(cells), None) => cells.resize(cells.len() + self.width, 0),
                (GridColumn::Lines(lines), grid) => lines.push(grid.map(Puzzle::to_string)),
            }
        }
    }

    /// Leaves a gap of so many grids for the puzzle at this index.
    pub fn fail(&mut self, index: usize, grids: u64, cause: impl Into<Failure>) {
        self.failures.insert(index, cause.into());
        (0..grids).for_each(|_| self.push(None, None));
    }
}
