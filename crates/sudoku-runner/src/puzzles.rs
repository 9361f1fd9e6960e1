//! Puzzles of one shape that are either grids or pencil marks.

use std::fmt;
use std::ops::Range;

use sudoku_core::{Batch, BatchBuf, Candidates, Puzzle, Shape, check_solution, symbol};

/// One puzzle of either kind. It is displayed as the line that a child gets.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    /// Its givens. Of pencil marks, these are the cells with one candidate.
    pub givens: Puzzle<'a>,
    /// Its pencil marks, if it is not a grid.
    pub marks: Option<Candidates<'a>>,
}

impl Problem<'_> {
    /// The candidates of each cell.
    pub fn sets(self) -> Vec<u32> {
        match self.marks {
            Some(marks) => marks.sets().to_vec(),
            None => self.givens.candidate_sets().collect(),
        }
    }

    /// Says why a grid is not a solution, if it is not.
    pub fn check(self, solution: &[u8]) -> Result<(), String> {
        check_solution(self.givens, solution).map_err(|flaw| flaw.to_string())?;
        let sets = self.marks.map_or(&[][..], Candidates::sets);
        let is_ruled_out = |(&set, &digit): (&u32, &u8)| set >> (digit - 1) & 1 == 0;
        match sets.iter().zip(solution).position(is_ruled_out) {
            None => Ok(()),
            Some(cell) => {
                let (digit, cell) = (symbol(solution[cell]), self.givens.shape().cell_name(cell));
                Err(format!("{digit} is no candidate of {cell}"))
            }
        }
    }

    /// A symbol for each cell of a grid, or for each candidate of pencil marks.
    pub(crate) fn write(self, text: &mut String) {
        let Some(marks) = self.marks else {
            return text.extend(self.givens.cells().iter().map(|&digit| symbol(digit)));
        };
        for set in marks.sets() {
            let digits = 1..=marks.shape().side() as u8;
            text.extend(digits.map(|digit| symbol(digit * (set >> (digit - 1) & 1) as u8)));
        }
    }
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.write_str(&text)
    }
}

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
    pub fn get(self, index: usize) -> Problem<'a> {
        let marks = |_| Candidates::new(self.shape(), self.slice(index..index + 1).sets).ok();
        Problem {
            givens: self.givens.get(index),
            marks: self.marks().and_then(marks),
        }
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Problem<'a>> {
        (0..self.len()).map(move |index| self.get(index))
    }

    pub(crate) fn write(self, text: &mut String) {
        for problem in self.iter() {
            problem.write(text);
            text.push('\n');
        }
    }
}

impl fmt::Display for Puzzles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.write_str(&text)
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
    pub fn push(&mut self, problem: Problem<'_>) {
        if problem.marks.is_some() && self.sets.is_empty() {
            let earlier = self.givens.as_batch().iter();
            self.sets.extend(earlier.flat_map(Puzzle::candidate_sets));
        }
        if problem.marks.is_some() || !self.sets.is_empty() {
            self.sets.extend(problem.sets());
        }
        self.givens.push(problem.givens);
    }

    /// Appends a grid. Panics if it has another shape.
    pub fn push_grid(&mut self, givens: Puzzle<'_>) {
        let marks = None;
        self.push(Problem { givens, marks });
    }

    /// Appends pencil marks. Panics if they have another shape.
    pub fn push_marks(&mut self, marks: Candidates<'_>) {
        self.push(Problem {
            givens: marks.givens().as_puzzle(),
            marks: Some(marks),
        });
    }

    /// Appends puzzles. Panics if they have another shape.
    pub fn append(&mut self, puzzles: Puzzles<'_>) {
        puzzles.iter().for_each(|problem| self.push(problem));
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
    let candidates = Candidates::new(shape, &sets).expect("the digits fit their shape");
    let (givens, mut list) = (candidates.givens(), PuzzleList::new(shape));
    for _ in 0..count {
        list.push(Problem {
            givens: givens.as_puzzle(),
            marks: marks.then_some(candidates),
        });
    }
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
            assert_eq!(solved.check(solved.givens.cells()), Ok(()));
        }
    }

    #[test]
    fn pencil_marks_rule_out_solutions_and_turn_earlier_grids_into_marks() {
        let shape = Shape::new(2, 2).unwrap();
        let mut list = solved_grids(shape, false, 1, 0);
        let mut sets = [0b1111; 16];
        sets[0] = 0b1010;
        list.push_marks(Candidates::new(shape, &sets).unwrap());
        let [solved, marks] = [0, 1].map(|index| list.as_puzzles().get(index));
        assert!(solved.to_string().starts_with("1....2....3....4"));
        assert!(marks.to_string().starts_with(".2.41234"));
        let refusal = marks.check(solved.givens.cells()).unwrap_err();
        assert_eq!(refusal, "1 is no candidate of r1c1");
    }
}
