//! Puzzles of one shape that are either grids or pencil marks.
//!
//! The protocol has no words for the rules of a variant, so a list takes only the [`Clues`] that
//! [`Problem::classic`](sudoku_core::Problem::classic) gives.

use std::fmt;
use std::ops::Range;

use sudoku_core::{Batch, BatchBuf, Candidates, Clues, Puzzle, Shape};

/// A borrowed list of puzzles. A [`Batch`] converts into one. It is displayed as a line for each.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a> {
    givens: Batch<'a>,
    /// Empty for grids.
    sets: &'a [u32],
}

impl<'a> From<Batch<'a>> for Puzzles<'a> {
    fn from(givens: Batch<'a>) -> Puzzles<'a> {
        Puzzles { givens, sets: &[] }
    }
}

impl<'a> Puzzles<'a> {
    /// The givens of each puzzle.
    pub fn givens(self) -> Batch<'a> {
        self.givens
    }

    /// The candidates of every cell of every puzzle, if they are pencil marks.
    pub fn marks(self) -> Option<&'a [u32]> {
        (!self.sets.is_empty()).then_some(self.sets)
    }

    /// The shape that they share.
    pub fn shape(self) -> Shape {
        self.givens.shape()
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.givens.len()
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self.givens.is_empty()
    }

    /// Some of them. Panics if the range is out of bounds.
    pub fn slice(self, range: Range<usize>) -> Puzzles<'a> {
        let cells = self.marks().map_or(0, |_| self.shape().cells());
        Puzzles {
            sets: &self.sets[range.start * cells..range.end * cells],
            givens: self.givens.slice(range),
        }
    }

    /// One of them. Panics if the index is out of bounds.
    pub fn get(self, index: usize) -> Clues<'a> {
        let marks = |_| Candidates::new(self.shape(), self.slice(index..index + 1).sets).ok();
        Clues {
            givens: self.givens.get(index),
            marks: self.marks().and_then(marks),
        }
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Clues<'a>> {
        (0..self.len()).map(move |index| self.get(index))
    }
}

impl fmt::Display for Puzzles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|clues| writeln!(f, "{clues}"))
    }
}

/// The owned form of [`Puzzles`]. Once it holds any pencil marks, all its puzzles are pencil marks.
#[derive(Clone, Debug)]
pub struct PuzzleList {
    givens: BatchBuf,
    sets: Vec<u32>,
}

impl PuzzleList {
    /// An empty list.
    pub fn new(shape: Shape) -> PuzzleList {
        PuzzleList {
            givens: BatchBuf::new(shape),
            sets: Vec::new(),
        }
    }

    /// Appends a puzzle. Panics if it has another shape.
    pub fn push(&mut self, clues: Clues<'_>) {
        if clues.marks.is_some() && self.sets.is_empty() {
            let earlier = self.givens.as_batch().iter();
            self.sets.extend(earlier.flat_map(Puzzle::candidate_sets));
        }
        if clues.marks.is_some() || !self.sets.is_empty() {
            self.sets.extend(clues.sets());
        }
        self.givens.push(clues.givens);
    }

    /// Appends a grid. Panics if it has another shape.
    pub fn push_grid(&mut self, givens: Puzzle<'_>) {
        let marks = None;
        self.push(Clues { givens, marks });
    }

    /// Appends the candidates of each cell: as pencil marks, or else only the givens among them.
    /// Panics if they do not fit its shape.
    pub fn push_sets(&mut self, sets: &[u32], as_marks: bool) {
        let marks =
            Candidates::new(self.as_puzzles().shape(), sets).expect("the sets fit the list");
        self.push(Clues {
            givens: marks.givens().as_puzzle(),
            marks: as_marks.then_some(marks),
        });
    }

    /// Appends puzzles. Panics if they have another shape.
    pub fn append(&mut self, puzzles: Puzzles<'_>) {
        puzzles.iter().for_each(|clues| self.push(clues));
    }

    /// Its puzzles.
    pub fn as_puzzles(&self) -> Puzzles<'_> {
        Puzzles {
            givens: self.givens.as_batch(),
            sets: &self.sets,
        }
    }
}

/// Full grids, or the same as pencil marks, with the first `blanks` cells left open.
pub(crate) fn solved_grids(shape: Shape, marks: bool, count: usize, blanks: usize) -> PuzzleList {
    let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
    let shifts = (0..side).map(|row| row % rows * columns + row / rows);
    let digits = shifts.flat_map(|shift| (shift..shift + side).map(|at| 1 << (at % side)));
    let mut sets: Vec<u32> = digits.collect();
    sets[..blanks].fill(shape.all_digits());
    let mut list = PuzzleList::new(shape);
    (0..count).for_each(|_| list.push_sets(&sets, marks));
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solved_grid_is_a_solution_on_every_shape() {
        for shape in Shape::all() {
            let list = solved_grids(shape, true, 2, 0);
            let solved = list.as_puzzles().get(1);
            assert_eq!(
                sudoku_core::Problem::from(solved).check(solved.givens.cells()),
                Ok(())
            );
        }
    }

    #[test]
    fn pencil_marks_turn_earlier_grids_into_marks() {
        let shape = Shape::new(2, 2).unwrap();
        let mut list = solved_grids(shape, false, 1, 0);
        let mut sets = [0b1111; 16];
        sets[0] = 0b1010;
        list.push_sets(&sets, true);
        let [solved, marks] = [0, 1].map(|index| list.as_puzzles().get(index));
        assert!(solved.to_string().starts_with("1....2....3....4"));
        assert!(marks.to_string().starts_with(".2.41234"));
    }
}
