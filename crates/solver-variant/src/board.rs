//! What is still possible at one node of the search.

use crate::cell_set::CellSet;
use crate::digits::{self, Digits};
use crate::family::Sets;
use crate::model::Model;
use crate::ratings::Assignment;

/// Nothing is possible.
#[derive(Clone, Copy)]
pub(crate) struct Conflict;

pub(crate) type Propagated = Result<(), Conflict>;

/// The candidates, both by cell and by digit, since each propagator is quick in one of the two.
#[derive(Clone, Copy)]
pub(crate) struct Board<const W: usize> {
    cells: [[Digits; 64]; W],
    places: [CellSet<W>; 16],
    /// The cells whose digit has not been struck from their peers.
    pub open: CellSet<W>,
    /// The cells that have lost a candidate, and whose propagators do not know yet.
    pub changed: CellSet<W>,
    /// For each digit, the houses that it has not been placed in, and its places when they were last looked at.
    pub lacking: [u64; 16],
    pub seen_places: [CellSet<W>; 16],
}

impl<const W: usize> Board<W> {
    pub fn new(side: usize) -> Board<W> {
        let grid = CellSet::of(0..side * side);
        Board {
            cells: [[digits::between(1, side as i64); 64]; W],
            places: std::array::from_fn(|digit| if digit < side { grid } else { CellSet::EMPTY }),
            open: grid,
            changed: grid,
            lacking: [u64::MAX; 16],
            seen_places: std::array::from_fn(
                |digit| if digit < side { grid } else { CellSet::EMPTY },
            ),
        }
    }

    // The remainders here and below replace bounds checks.
    #[inline(always)]
    pub fn cell(&self, cell: usize) -> Digits {
        self.cells.as_flattened()[cell % (64 * W)]
    }

    pub fn cells(&self, count: usize) -> &[Digits] {
        &self.cells.as_flattened()[..count]
    }

    #[inline(always)]
    pub fn places(&self, digit: usize) -> CellSet<W> {
        self.places[digit % 16]
    }

    /// Leaves a cell only these digits.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: Digits) -> Propagated {
        match self.cell(cell) & !digits {
            0 => Ok(()),
            lost => self.remove(cell, lost),
        }
    }

    #[inline(always)]
    fn remove(&mut self, cell: usize, lost: Digits) -> Propagated {
        let (left, only) = (self.cell(cell) & !lost, CellSet::only(cell));
        self.cells.as_flattened_mut()[cell % (64 * W)] = left;
        self.changed |= only;
        for digit in digits::each(lost) {
            self.places[digit % 16] = self.places[digit % 16] - only;
        }
        if left == 0 { Err(Conflict) } else { Ok(()) }
    }

    /// Takes a digit out of these cells.
    #[inline(always)]
    pub fn strike(&mut self, digit: usize, cells: CellSet<W>) -> Propagated {
        let (lost, mut is_any_empty) = (self.places(digit) & cells, false);
        self.places[digit % 16] = self.places(digit) - lost;
        self.changed |= lost;
        for cell in lost.iter() {
            let digits = &mut self.cells.as_flattened_mut()[cell % (64 * W)];
            *digits &= !(1 << digit);
            is_any_empty |= *digits == 0;
        }
        if is_any_empty { Err(Conflict) } else { Ok(()) }
    }

    /// A digit is in one of these cells at least, so it is in no cell that sees all its places there.
    #[inline(always)]
    pub fn require(&mut self, digit: usize, cells: CellSet<W>, peers: &[CellSet<W>]) -> Propagated {
        let mut places = self.places(digit) & cells;
        let first = places.pop().ok_or(Conflict)?;
        if places.is_empty() {
            return self.keep(first, 1 << digit);
        }
        let mut seeing_all = self.places(digit) & peers[first];
        seeing_all = seeing_all - places;
        while let Some(place) = places.pop() {
            seeing_all = seeing_all & peers[place];
            if seeing_all.is_empty() {
                return Ok(());
            }
        }
        self.strike(digit, seeing_all)
    }
}

/// A board with what the model's own variables may be.
#[derive(Clone)]
pub(crate) struct SearchNode<const W: usize> {
    pub board: Board<W>,
    /// For each group, the sets that it may hold.
    pub sets: Vec<Sets>,
}

impl<const W: usize> SearchNode<W> {
    pub fn new(side: usize) -> SearchNode<W> {
        SearchNode {
            board: Board::new(side),
            sets: Vec::new(),
        }
    }

    pub fn position<'a>(&'a self, model: &'a Model<W>) -> Assignment<'a> {
        Assignment {
            cells: self.board.cells(model.peers.len()),
            sets: &self.sets,
            guessable: &model.guessable,
        }
    }

    pub fn copy_from(&mut self, other: &SearchNode<W>) {
        self.board = other.board;
        self.sets.clone_from(&other.sets);
    }
}
