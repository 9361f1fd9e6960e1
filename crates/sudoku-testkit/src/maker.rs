//! Seeded random puzzles of the kinds that break solvers.

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Grid, House, Isomorph, Shape, find_clash};

use crate::reference;

/// A kind of random puzzle. All but `Sparse` are easy for a plain search on every shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Exactly one solution. Each blank costs a uniqueness proof, so it is the slowest to make.
    Unique,
    /// Many givens, and at least one solution.
    Dense,
    /// At most three cells in ten are given, and there is at least one solution.
    Sparse,
    /// At least two solutions.
    ManySolutions,
    /// No solution, though no givens clash.
    Unsolvable,
    /// A house repeats a given.
    Clashing,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Kind] = &[
        Kind::Unique,
        Kind::Dense,
        Kind::Sparse,
        Kind::ManySolutions,
        Kind::Unsolvable,
        Kind::Clashing,
    ];
}

/// Makes random puzzles of one shape. The same seed and the same calls give the same puzzles.
#[derive(Clone, Debug)]
pub struct PuzzleMaker {
    shape: Shape,
    rng: ChaCha8Rng,
    /// The last full grid, from which a random walk leads to the next.
    full: Grid,
}

impl PuzzleMaker {
    /// A maker for this shape.
    pub fn new(shape: Shape, seed: u64) -> PuzzleMaker {
        let pattern = |cell| {
            let row = shape.row_of(cell);
            let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
            ((shift + shape.column_of(cell)) % shape.side() + 1) as u8
        };
        let cells = (0..shape.cells()).map(pattern).collect();
        PuzzleMaker {
            shape,
            rng: ChaCha8Rng::seed_from_u64(seed),
            full: Grid::new(shape, cells).expect("the pattern fits its shape"),
        }
    }

    /// A random full grid.
    pub fn solution(&mut self) -> Grid {
        for _ in 0..self.shape.side() {
            for (one, other) in self.swappable_pairs() {
                let digits = [one, other].map(|cell| self.full.cells()[cell]);
                self.full.set(one, digits[1]);
                self.full.set(other, digits[0]);
            }
        }
        let isomorph = Isomorph::random(self.shape, self.rng.random(), 0);
        self.full = isomorph.apply(self.full.as_puzzle());
        self.full.clone()
    }

    /// A random puzzle of this kind.
    pub fn make(&mut self, kind: Kind) -> Grid {
        let (cells, most) = (self.shape.cells(), self.most_blanks());
        match kind {
            Kind::Unique => self.unique(),
            Kind::Dense => self.with_blanks(1, most * 4 / 5),
            Kind::Sparse => self.with_blanks(cells - cells * 3 / 10, cells),
            Kind::ManySolutions => self.many_solutions(),
            Kind::Unsolvable => self.unsolvable(),
            Kind::Clashing => self.clashing(),
        }
    }

    /// Past this many random blanks, a search in row-major order can take seconds.
    fn most_blanks(&self) -> usize {
        let percent = match self.shape.side() {
            ..=9 => 66,
            10..=12 => 50,
            13..=16 => 40,
            _ => 28,
        };
        self.shape.cells() * percent / 100
    }

    fn shuffled_cells(&mut self) -> Vec<usize> {
        let mut cells: Vec<usize> = (0..self.shape.cells()).collect();
        cells.shuffle(&mut self.rng);
        cells
    }

    /// Pairs of cells in two lines of one band or stack. Swapping the digits of every pair turns
    /// the full grid into another.
    fn swappable_pairs(&mut self) -> Vec<(usize, usize)> {
        let shape = self.shape;
        let (line, group): (fn(usize) -> House, usize) = if self.rng.random() {
            (House::Row, shape.box_rows())
        } else {
            (House::Column, shape.box_columns())
        };
        let one = self.rng.random_range(0..shape.side());
        let other = one / group * group + (one + self.rng.random_range(1..group)) % group;
        let pairs: Vec<(usize, usize)> = shape
            .cells_of(line(one))
            .zip(shape.cells_of(line(other)))
            .collect();
        let digits = self.full.cells();
        let start = pairs[self.rng.random_range(0..pairs.len())];
        let next = |&(_, partner): &(usize, usize)| {
            let holder = pairs.iter().find(|pair| digits[pair.0] == digits[partner]);
            holder.copied().filter(|&pair| pair != start)
        };
        std::iter::successors(Some(start), next).collect()
    }

    fn with_blanks(&mut self, fewest: usize, most: usize) -> Grid {
        let mut grid = self.solution();
        let blanks = self.rng.random_range(fewest..=most);
        for &cell in &self.shuffled_cells()[..blanks] {
            grid.set(cell, 0);
        }
        grid
    }

    fn unique(&mut self) -> Grid {
        let mut grid = self.solution();
        let mut blanks_left = self.most_blanks();
        for cell in self.shuffled_cells() {
            grid.set(cell, 0);
            if blanks_left > 0 && reference::count(&grid, 2) == 1 {
                blanks_left -= 1;
            } else {
                grid.set(cell, self.full.cells()[cell]);
            }
        }
        grid
    }

    fn many_solutions(&mut self) -> Grid {
        let most = self.most_blanks();
        let mut grid = self.with_blanks(most / 2, most);
        // Two whole lines of blanks would make a large grid hard.
        let tries = (0..self.shape.side()).map(|_| self.swappable_pairs());
        for (one, other) in tries.min_by_key(Vec::len).unwrap_or_default() {
            grid.set(one, 0);
            grid.set(other, 0);
        }
        grid
    }

    fn unsolvable(&mut self) -> Grid {
        let most = self.most_blanks();
        loop {
            let mut grid = self.with_blanks(most * 3 / 4, most);
            for cell in self.shuffled_cells() {
                if grid.cells()[cell] != 0 {
                    continue;
                }
                grid.set(cell, self.rng.random_range(1..=self.shape.side() as u8));
                if find_clash(grid.as_puzzle()).is_none() && reference::count(&grid, 1) == 0 {
                    return grid;
                }
                grid.set(cell, 0);
            }
        }
    }

    fn clashing(&mut self) -> Grid {
        let shape = self.shape;
        let mut grid = self.with_blanks(0, self.most_blanks());
        let house = shape.houses().choose(&mut self.rng);
        let cells = shape.cells_of(house.expect("a grid has houses"));
        let digit = self.rng.random_range(1..=shape.side() as u8);
        for cell in cells.choose_multiple(&mut self.rng, 2) {
            grid.set(cell, digit);
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use sudoku_core::check_solution;

    use super::*;

    #[test]
    fn full_grids_are_valid_on_every_shape() {
        for shape in Shape::all() {
            let mut maker = PuzzleMaker::new(shape, 1);
            let (first, second) = (maker.solution(), maker.solution());
            assert_ne!(first, second);
            assert_eq!(check_solution(second.as_puzzle(), second.cells()), Ok(()));
        }
    }

    #[test]
    fn each_kind_keeps_its_promise() {
        for shape in Shape::all().filter(|shape| shape.side() <= 9) {
            let mut maker = PuzzleMaker::new(shape, 2);
            for &kind in Kind::ALL.iter().cycle().take(60) {
                let grid = maker.make(kind);
                let counts = match kind {
                    Kind::Unique => 1..=1,
                    Kind::Dense | Kind::Sparse => 1..=2,
                    Kind::ManySolutions => 2..=2,
                    Kind::Unsolvable | Kind::Clashing => 0..=0,
                };
                let puzzle = grid.as_puzzle();
                assert!(counts.contains(&reference::count(&grid, 2)), "{grid}");
                assert_eq!(find_clash(puzzle).is_some(), kind == Kind::Clashing);
            }
        }
    }

    #[test]
    fn the_seed_decides_the_puzzle() {
        let puzzle = |seed| PuzzleMaker::new(Shape::CLASSIC, seed).make(Kind::Dense);
        assert_eq!(puzzle(3), puzzle(3));
        assert_ne!(puzzle(3), puzzle(4));
    }
}
