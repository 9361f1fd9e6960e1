//! The segment method, which fills whole rows, columns and boxes at a time.
//!
//! ```text
//! 1. work out the candidates of each free cell                        P x | x x
//! 2. choose pivots, one in each row, column and box                   x x | . .    the segment
//! 3. for each candidate of a pivot, validate and list the fillings    ----+----    of pivot P
//!    of its three parts: its row, its column and its box              x . | . .
//! 4. join the fillings that agree into batches                        x . | . .
//! 5. choose one batch for each pivot, such that all agree
//! ```
//!
//! [`Pivots`] shows steps 1 to 4. The engine `segment` runs the same code, and then step 5.
//!
//! ```
//! use solver_constraint::segment::Pivots;
//! use sudoku_core::Grid;
//!
//! let puzzle: Grid = "1.....2..3......".parse()?;
//! for pivot in Pivots::new(puzzle.as_puzzle()).iter() {
//!     for candidate in pivot.candidates().filter(|candidate| candidate.is_valid()) {
//!         for batch in candidate.batches() {
//!             println!("cells {:?} can hold {batch:?}", pivot.segment());
//!         }
//!     }
//! }
//! # Ok::<(), sudoku_core::GridError>(())
//! ```

mod assemble;
mod geometry;
mod join;
mod lister;
mod parts;
mod pivots;
mod table;

use sudoku_core::{Grid, Puzzle, set_bits};

pub(crate) use assemble::Assembler;
use geometry::Geometry;
use join::Join;

/// The pivots of a puzzle, as the engine `segment` chooses them.
#[derive(Clone, Debug)]
pub struct Pivots {
    puzzle: Grid,
    geometry: Geometry,
    sets: Vec<u32>,
    cells: Vec<usize>,
}

impl Pivots {
    /// Works out the candidates, and chooses the pivots that promise the fewest batches.
    pub fn new(puzzle: Puzzle<'_>) -> Pivots {
        let geometry = Geometry::new(puzzle.shape());
        let given: Vec<u32> = puzzle.candidate_sets().collect();
        let (mut sets, mut cells) = (given.clone(), Vec::new());
        geometry.strike_givens(&given, &mut sets);
        pivots::choose_pivots(&geometry, &sets, &mut cells);
        Pivots {
            puzzle: puzzle.to_grid(),
            geometry,
            sets,
            cells,
        }
    }

    /// One pivot for each box, in order. No two share a row or a column.
    pub fn iter(&self) -> impl Iterator<Item = Pivot<'_>> {
        self.cells.iter().map(|&cell| Pivot { pivots: self, cell })
    }
}

/// A cell, free or given, that stands for its row, column and box.
#[derive(Clone, Copy, Debug)]
pub struct Pivot<'a> {
    pivots: &'a Pivots,
    cell: usize,
}

impl<'a> Pivot<'a> {
    /// Its cell.
    pub fn cell(self) -> usize {
        self.cell
    }

    /// The free cells of its row, column and box, ascending.
    pub fn segment(self) -> Vec<usize> {
        let cells = self.pivots.geometry.segment(self.cell).cells();
        let mut free: Vec<usize> = cells
            .filter(|&cell| self.pivots.puzzle.cells()[cell] == 0)
            .collect();
        free.sort_unstable();
        free
    }

    /// The digits that the givens leave it, ascending. A given pivot has its own digit alone.
    pub fn candidates(self) -> impl Iterator<Item = Candidate<'a>> {
        set_bits(self.pivots.sets[self.cell]).map(move |digit| Candidate { pivot: self, digit })
    }
}

/// One digit that a pivot may hold.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    pivot: Pivot<'a>,
    digit: usize,
}

impl<'a> Candidate<'a> {
    /// The digit, from 1.
    pub fn digit(self) -> u8 {
        self.digit as u8 + 1
    }

    /// Whether the row, column and box pass validation with this digit in the pivot.
    ///
    /// An invalid candidate has no batch. A valid one may have none, if its parts never agree.
    pub fn is_valid(self) -> bool {
        self.join().is_some()
    }

    /// Each legal filling of the segment with this digit in the pivot: a digit for each cell of
    /// [`Pivot::segment`]. They are made one at a time, since a sparse grid has too many to hold.
    pub fn batches(self) -> impl Iterator<Item = Vec<u8>> {
        let (mut state, cells) = (self.join(), self.pivot.segment());
        let batches = std::iter::from_fn(move || {
            let (join, chosen) = state.as_mut()?;
            let mut tries = u64::MAX;
            let found = join.advance(chosen, &mut tries);
            let digit = |&cell: &usize| chosen[cell].trailing_zeros() as u8 + 1;
            found.then(|| cells.iter().map(digit).collect())
        });
        batches.fuse()
    }

    fn join(self) -> Option<(Join<'a>, Vec<u32>)> {
        let Pivot { pivots, cell } = self.pivot;
        let mut sets = pivots.sets.clone();
        let join = Join::new(&pivots.geometry.segment(cell), self.digit, &mut sets).ok()?;
        Some((join, sets))
    }
}
