//! Random full grids, by shuffled backtracking that restarts when it runs long.

use sudoku_core::{Grid, Puzzle, Shape};

use crate::geometry::Geometry;
use crate::random::Random;

/// Up to this side, reading order meets so few dead ends that choosing a cell does not pay.
const MAX_SIDE_IN_ORDER: usize = 9;
/// The digits that a fill may place, for each cell of the grid, before it gives up.
const STEPS_PER_CELL: usize = 3;

/// A set of digits for each house, by its number in the house table.
type HouseSets = [u32; 3 * Shape::MAX_SIDE];

/// Where a puzzle starts from.
pub(crate) struct Draw {
    pub(crate) index: u64,
    pub(crate) random: Random,
    /// The full grid to take clues out of, if it is not to be the first that `random` fills.
    pub(crate) solution: Option<Grid>,
}

pub(crate) fn full_grid(geometry: &Geometry, random: &mut Random) -> Grid {
    loop {
        let mut fill = Fill::new(geometry, random);
        let filled = if geometry.shape.side() <= MAX_SIDE_IN_ORDER {
            fill.in_order()
        } else {
            fill.fewest_choices_first()
        };
        if filled {
            return fill.into_grid();
        }
    }
}

/// A random solution of a puzzle, if one is soon found.
pub(crate) fn complete(
    geometry: &Geometry,
    puzzle: Puzzle<'_>,
    random: &mut Random,
) -> Option<Grid> {
    let mut fill = Fill::of_puzzle(geometry, puzzle, random);
    fill.fewest_choices_first().then(|| fill.into_grid())
}

/// A grid whose cells are being given random digits that clash with no other.
pub(crate) struct Fill<'a> {
    geometry: &'a Geometry,
    random: &'a mut Random,
    cells: Vec<u8>,
    missing: HouseSets,
    steps_left: usize,
}

impl<'a> Fill<'a> {
    fn new(geometry: &'a Geometry, random: &'a mut Random) -> Fill<'a> {
        Fill {
            geometry,
            random,
            cells: vec![0; geometry.shape.cells()],
            missing: [geometry.shape.all_digits(); _],
            steps_left: STEPS_PER_CELL * geometry.shape.cells(),
        }
    }

    pub(crate) fn of_puzzle(
        geometry: &'a Geometry,
        puzzle: Puzzle<'_>,
        random: &'a mut Random,
    ) -> Self {
        let mut fill = Fill::new(geometry, random);
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            if digit != 0 {
                fill.place(cell, digit);
            }
        }
        fill
    }

    /// Gives up to three of these clues other digits, shows `visit` the result, and undoes it.
    pub(crate) fn with_changed_clues(&mut self, clues: &[usize], visit: impl FnOnce(Puzzle<'_>)) {
        let mut changed = [(0, 0); 3];
        let mut count = 0;
        for _ in 0..[1, 1, 2, 2, 2, 3][self.random.below(6)] {
            let cell = clues[self.random.below(clues.len())];
            if self.cells[cell] != 0 {
                changed[count] = (cell, self.cells[cell]);
                count += 1;
                self.clear(cell);
            }
        }
        let changed = &changed[..count];
        let placed = changed.iter().take_while(|&&(cell, digit)| {
            let others = self.candidates(cell) & !(1 << (digit - 1));
            let digit = (others != 0).then(|| self.random.member(others) + 1);
            digit.map(|digit| self.place(cell, digit)).is_some()
        });
        let placed = placed.count();
        if placed == count {
            visit(Puzzle::new(self.geometry.shape, &self.cells).expect("they are digits"));
        }
        for &(cell, _) in &changed[..placed] {
            self.clear(cell);
        }
        for &(cell, digit) in changed {
            self.place(cell, digit);
        }
    }

    fn into_grid(self) -> Grid {
        Grid::new(self.geometry.shape, self.cells).expect("a fill places digits of the shape")
    }

    fn candidates(&self, cell: usize) -> u32 {
        let [row, column, r#box] = self.geometry.table.houses(cell);
        self.missing[row] & self.missing[column] & self.missing[r#box]
    }

    fn place(&mut self, cell: usize, digit: u8) {
        self.cells[cell] = digit;
        self.toggle(cell, digit);
    }

    fn clear(&mut self, cell: usize) {
        let digit = std::mem::take(&mut self.cells[cell]);
        self.toggle(cell, digit);
    }

    fn toggle(&mut self, cell: usize, digit: u8) {
        for house in self.geometry.table.houses(cell) {
            self.missing[house] ^= 1 << (digit - 1);
        }
    }

    /// Places one of the untried digits, and takes it out of them.
    #[inline]
    fn try_one(&mut self, cell: usize, untried: &mut u32) {
        let bit = self.random.member(*untried);
        *untried ^= 1 << bit;
        self.steps_left -= 1;
        self.place(cell, bit + 1);
    }

    /// Fills an empty grid in reading order.
    fn in_order(&mut self) -> bool {
        let mut untried = [0; MAX_SIDE_IN_ORDER * MAX_SIDE_IN_ORDER];
        let mut cell = 0;
        while cell < self.cells.len() && self.steps_left > 0 {
            untried[cell] = self.candidates(cell);
            while untried[cell] == 0 {
                cell -= 1;
                self.clear(cell);
            }
            self.try_one(cell, &mut untried[cell]);
            cell += 1;
        }
        cell == self.cells.len()
    }

    fn fewest_choices_first(&mut self) -> bool {
        let Some((cell, mut untried)) = self.next_choice() else {
            return true;
        };
        while untried != 0 && self.steps_left > 0 {
            self.try_one(cell, &mut untried);
            if self.fewest_choices_first() {
                return true;
            }
            self.clear(cell);
        }
        false
    }

    /// The blank cell with the fewest digits to try, and those digits, which are none at a dead end.
    fn next_choice(&self) -> Option<(usize, u32)> {
        let blanks = || (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0);
        // The digits with a place in each house, and those with two or more.
        let [mut once, mut twice]: [HouseSets; 2] = [[0; _]; 2];
        for cell in blanks() {
            let candidates = self.candidates(cell);
            if candidates & candidates.wrapping_sub(1) == 0 {
                return Some((cell, candidates));
            }
            for house in self.geometry.table.houses(cell) {
                twice[house] |= once[house] & candidates;
                once[house] |= candidates;
            }
        }
        for cell in blanks() {
            for house in self.geometry.table.houses(cell) {
                if once[house] != self.missing[house] {
                    return Some((cell, 0));
                }
                let only_here = self.candidates(cell) & !twice[house];
                if only_here != 0 {
                    return Some((cell, only_here & only_here.wrapping_neg()));
                }
            }
        }
        blanks()
            .map(|cell| (cell, self.candidates(cell)))
            .min_by_key(|(_, candidates)| candidates.count_ones())
    }
}
