//! Taking the clues out of one full grid, with a pause at each clue that takes a solver to judge.
//!
//! Clues go an orbit at a time. An orbit is a cell with its images under the symmetry.

use sudoku_core::{Grid, Puzzle};

use crate::geometry::Geometry;
use crate::quick_check::{ClueStatus, QuickCheck};
use crate::symmetry::OrbitCounts;

/// One pass over the orbits of a full grid, which takes out each that is proved to be spare.
#[derive(Clone)]
pub(crate) struct Removal<'a> {
    geometry: &'a Geometry,
    pub(crate) puzzle: Grid,
    pub(crate) solution: Grid,
    quick_check: QuickCheck<'a>,
    holes_wanted: Option<usize>,
    /// The orbits still to try. The last is the one under way.
    untried: Vec<u16>,
    /// How many cells of that orbit were spare.
    spare_cells: usize,
    /// The orbits that are still clues.
    orbit_counts: OrbitCounts,
    holes: Vec<u16>,
    /// The orbits that stayed for lack of a proof either way.
    unsettled: Vec<u16>,
    needed_cells: usize,
    /// The first orbit that was proved to be needed.
    pub(crate) first_needed: Option<u16>,
    /// How often the unsettled orbits were tried again.
    pub(crate) retries: u32,
}

impl<'a> Removal<'a> {
    /// A removal that tries the orbits of `order`, from the last to the first.
    pub(crate) fn new(
        geometry: &'a Geometry,
        solution: Grid,
        order: Vec<u16>,
        clues_wanted: Option<usize>,
    ) -> Removal<'a> {
        Removal {
            geometry,
            puzzle: solution.clone(),
            quick_check: QuickCheck::new(geometry, &solution),
            solution,
            holes_wanted: clues_wanted.map(|clues| geometry.shape.cells() - clues),
            untried: order,
            spare_cells: 0,
            orbit_counts: geometry.orbit_counts,
            holes: Vec::with_capacity(geometry.shape.cells()),
            unsettled: Vec::new(),
            needed_cells: 0,
            first_needed: None,
            retries: 0,
        }
    }

    /// The same for a puzzle that has blanks already. Its geometry must have no symmetry.
    pub(crate) fn of_puzzle(
        geometry: &'a Geometry,
        puzzle: Puzzle<'_>,
        solution: Grid,
        order: Vec<u16>,
    ) -> Removal<'a> {
        let mut removal = Removal::new(geometry, solution, order, None);
        for cell in (0..geometry.shape.cells()).filter(|&cell| puzzle.cells()[cell] == 0) {
            removal.puzzle.set(cell, 0);
            removal.toggle(cell);
            removal.holes.push(cell as u16);
        }
        removal
    }

    /// A copy that tries just this orbit.
    pub(crate) fn trying(&self, orbit: u16) -> Removal<'a> {
        let untried = vec![orbit];
        Removal {
            untried,
            ..self.clone()
        }
    }

    /// Goes on to the next clue that takes a solver to judge, and gives its cell and digit. The
    /// cell is blank in `puzzle` until it is [settled](Removal::settle).
    pub(crate) fn advance(&mut self) -> Option<(usize, u8)> {
        while let Some(&orbit) = self.untried.last() {
            if self.spare_cells == 0 && self.holes_wanted == Some(self.holes.len()) {
                self.untried.clear();
                break;
            }
            let cells = self.geometry.orbit(orbit);
            if self.spare_cells == 0 && !self.fits_target(cells) {
                self.untried.pop();
                continue;
            }
            let cell = cells[self.spare_cells];
            let digit = self.solution.cells()[cell];
            self.puzzle.set(cell, 0);
            match self.quick_check.status(cell, usize::from(digit - 1)) {
                Some(status) => self.settle(status),
                None => return Some((cell, digit)),
            }
        }
        None
    }

    /// Whether the target can still be met exactly once these cells are blank.
    fn fits_target(&self, cells: &[usize]) -> bool {
        let Some(wanted) = self.holes_wanted else {
            return true;
        };
        let (rest, mut others) = (wanted - self.holes.len(), self.orbit_counts);
        others.remove(cells);
        rest >= cells.len() && others.can_make(rest - cells.len())
    }

    /// Settles the cell under way. An orbit goes only if each of its cells is spare.
    #[inline(always)]
    pub(crate) fn settle(&mut self, status: ClueStatus) {
        let orbit = *self.untried.last().expect("an orbit is under way");
        let cells = self.geometry.orbit(orbit);
        match status {
            ClueStatus::Spare => {
                self.toggle(cells[self.spare_cells]);
                self.holes.push(cells[self.spare_cells] as u16);
                self.spare_cells += 1;
                if self.spare_cells < cells.len() {
                    return;
                }
                self.orbit_counts.remove(cells);
            }
            ClueStatus::Needed => {
                self.needed_cells += cells.len();
                self.first_needed.get_or_insert(orbit);
                self.put_back(cells);
            }
            ClueStatus::Unsettled => {
                self.unsettled.push(orbit);
                self.put_back(cells);
            }
        }
        self.untried.pop();
        self.spare_cells = 0;
    }

    #[inline(always)]
    fn toggle(&mut self, cell: usize) {
        let digit = usize::from(self.solution.cells()[cell] - 1);
        self.quick_check.toggle(cell, digit);
    }

    fn put_back(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.puzzle.set(cell, self.solution.cells()[cell]);
        }
        for &cell in &cells[..self.spare_cells] {
            self.toggle(cell);
            self.holes.pop();
        }
    }

    /// The orbits that stayed without a proof, or that a cancelled removal never tried.
    pub(crate) fn unsettled(&self) -> impl Iterator<Item = usize> {
        (self.unsettled.iter().chain(&self.untried)).map(|&orbit| orbit.into())
    }

    /// Makes a finished removal try its unsettled orbits again, and says whether it has any.
    pub(crate) fn retry_unsettled(&mut self) -> bool {
        self.untried.extend(self.unsettled.drain(..).rev());
        self.retries += 1;
        !self.untried.is_empty()
    }

    /// The blank cells, in the order that they were taken out.
    pub(crate) fn holes(&self) -> impl Iterator<Item = usize> {
        self.holes.iter().copied().map(usize::from)
    }

    pub(crate) fn clue_count(&self) -> usize {
        self.geometry.shape.cells() - self.holes.len()
    }

    /// Whether every orbit that is left was proved to be needed.
    pub(crate) fn is_minimal(&self) -> bool {
        self.needed_cells == self.clue_count()
    }
}
