//! A solver short enough to be checked by eye, which shares no geometry with `sudoku-core`.
//!
//! It fills the cell with the fewest candidates and has no budget, so sparse grids past 9x9 and
//! sparse grids with no solution can take it very long.

use sudoku_core::{Grid, Shape};

/// The solutions within a candidate set for each cell, up to `limit` of them. `regions` take the
/// place of the boxes.
pub(crate) fn solutions(
    shape: Shape,
    regions: Option<&[Option<u8>]>,
    sets: &[u32],
    limit: usize,
) -> Vec<Vec<u8>> {
    let open_cell = |(index, &allowed): (usize, &u32)| {
        let side = shape.side();
        let (row, column) = (index / side, index % side);
        let (band, stack) = (row / shape.box_rows(), column / shape.box_columns());
        let boxes_across = side / shape.box_columns();
        let block = match regions {
            None => band * boxes_across + stack,
            // A cell in no region is alone in one of its own.
            Some(regions) => regions[index].map_or(side + index, usize::from),
        };
        OpenCell {
            index,
            allowed,
            houses: [row, side + column, 2 * side + block],
        }
    };
    let mut open: Vec<OpenCell> = sets.iter().enumerate().map(open_cell).collect();
    // The search looks from the end, and so meets the givens first.
    open.sort_by_key(|cell| std::cmp::Reverse(cell.allowed.count_ones()));
    let mut naive = Naive {
        open,
        used_in_house: vec![0; 3 * shape.side() + sets.len()],
        digits: vec![0; sets.len()],
        found: Vec::new(),
    };
    naive.fill(limit);
    naive.found
}

/// How many solutions a grid has, up to `limit`.
pub(crate) fn count(grid: &Grid, limit: usize) -> usize {
    let sets: Vec<u32> = grid.as_puzzle().candidate_sets().collect();
    solutions(grid.shape(), None, &sets, limit).len()
}

#[derive(Clone, Copy)]
struct OpenCell {
    index: usize,
    allowed: u32,
    houses: [usize; 3],
}

struct Naive {
    open: Vec<OpenCell>,
    used_in_house: Vec<u32>,
    digits: Vec<u8>,
    found: Vec<Vec<u8>>,
}

impl Naive {
    fn candidates(&self, cell: &OpenCell) -> u32 {
        let [row, column, block] = cell.houses;
        let used = &self.used_in_house;
        cell.allowed & !(used[row] | used[column] | used[block])
    }

    /// The place in `open` of a forced cell, or else of one with the fewest candidates.
    fn tightest(&self) -> Option<usize> {
        let choices = |&place: &usize| self.candidates(&self.open[place]).count_ones();
        let places = || (0..self.open.len()).rev();
        let forced = places().find(|place| choices(place) <= 1);
        forced.or_else(|| places().min_by_key(choices))
    }

    fn toggle(&mut self, cell: &OpenCell, digit_bit: u32) {
        for house in cell.houses {
            self.used_in_house[house] ^= digit_bit;
        }
    }

    fn fill(&mut self, limit: usize) {
        let Some(place) = self.tightest() else {
            return self.found.push(self.digits.clone());
        };
        let cell = self.open.remove(place);
        let mut untried = self.candidates(&cell);
        while untried != 0 && self.found.len() < limit {
            let bit = untried.trailing_zeros();
            untried ^= 1 << bit;
            self.digits[cell.index] = bit as u8 + 1;
            self.toggle(&cell, 1 << bit);
            self.fill(limit);
            self.toggle(&cell, 1 << bit);
        }
        self.open.insert(place, cell);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_empty_4x4_has_288_solutions() {
        let empty = Grid::empty(Shape::new(2, 2).unwrap());
        let counts = [0, 5, 1000].map(|limit| count(&empty, limit));
        assert_eq!(counts, [0, 5, 288]);
    }

    #[test]
    fn everest_has_its_published_solution_and_no_other() {
        let everest: Grid = crate::checks::EVEREST.parse().unwrap();
        let sets: Vec<u32> = everest.as_puzzle().candidate_sets().collect();
        let found = solutions(Shape::CLASSIC, None, &sets, 2);
        let published =
            "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
        assert_eq!(found, [published.parse::<Grid>().unwrap().cells()]);
    }
}
