//! Puzzles of one shape and one kind: grids, pencil marks or variants.

use std::fmt;
use std::ops::Range;

use sudoku_core::{
    Batch, BatchBuf, Candidates, Feature, Problem, ProblemBuf, Puzzle, Rule, Rules, Shape,
};
use sudoku_formats::{Symbols, iss_text};

/// What a list of puzzles holds. A solver may take one kind and not another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleKind {
    /// Givens alone.
    Grids,
    /// The candidates of each cell.
    Marks,
    /// Puzzles with rules, and with givens or pencil marks.
    Variants,
}

impl PuzzleKind {
    /// The kind of a problem.
    pub fn of(problem: Problem<'_>) -> PuzzleKind {
        match (problem.rules(), problem.is_plain()) {
            (Some(_), _) => PuzzleKind::Variants,
            (None, true) => PuzzleKind::Grids,
            (None, false) => PuzzleKind::Marks,
        }
    }

    /// The feature that an engine must have to take it.
    pub fn needs(self) -> Option<Feature> {
        match self {
            PuzzleKind::Grids => None,
            PuzzleKind::Marks => Some(Feature::Candidates),
            PuzzleKind::Variants => Some(Feature::Rules),
        }
    }
}

/// Its name in a sentence.
impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            PuzzleKind::Grids => "grids",
            PuzzleKind::Marks => "pencil marks",
            PuzzleKind::Variants => "variants",
        })
    }
}

/// A borrowed list of puzzles. A [`Batch`] converts into one. It is displayed as a line for each.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a> {
    givens: Batch<'a>,
    /// Empty unless they are pencil marks.
    sets: &'a [u32],
    /// Empty unless they are variants.
    variants: &'a [ProblemBuf],
}

impl<'a> From<Batch<'a>> for Puzzles<'a> {
    fn from(givens: Batch<'a>) -> Puzzles<'a> {
        Puzzles {
            givens,
            sets: &[],
            variants: &[],
        }
    }
}

impl<'a> Puzzles<'a> {
    /// What they are.
    pub fn kind(self) -> PuzzleKind {
        match (self.variants, self.sets) {
            ([], []) => PuzzleKind::Grids,
            ([], _) => PuzzleKind::Marks,
            _ => PuzzleKind::Variants,
        }
    }

    /// The givens of each puzzle, which are the whole of it only if they are [`PuzzleKind::Grids`].
    pub fn givens(self) -> Batch<'a> {
        self.givens
    }

    /// The candidates of every cell of every puzzle. It is empty unless they are [`PuzzleKind::Marks`].
    pub fn marks(self) -> &'a [u32] {
        self.sets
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

    /// About how many bytes a puzzle takes, as text or in memory.
    pub fn bytes_each(self) -> usize {
        let bytes_a_cell = match self.kind() {
            PuzzleKind::Grids => 1,
            PuzzleKind::Marks => self.shape().side(),
            PuzzleKind::Variants => 48,
        };
        bytes_a_cell * self.shape().cells()
    }

    /// Some of them. Panics if the range is out of bounds.
    pub fn slice(self, range: Range<usize>) -> Puzzles<'a> {
        let cells = self.shape().cells();
        let sets = self.sets.get(range.start * cells..range.end * cells);
        Puzzles {
            sets: sets.unwrap_or_default(),
            variants: self.variants.get(range.clone()).unwrap_or_default(),
            givens: self.givens.slice(range),
        }
    }

    /// One of them. Panics if the index is out of bounds.
    pub fn get(self, index: usize) -> Problem<'a> {
        match self.kind() {
            PuzzleKind::Grids => self.givens.get(index).into(),
            PuzzleKind::Marks => {
                let marks = Candidates::new(self.shape(), self.slice(index..index + 1).sets);
                Problem::with_marks(self.givens.get(index), marks.expect("they were checked"))
            }
            PuzzleKind::Variants => self.variants[index].as_problem(),
        }
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Problem<'a>> {
        (0..self.len()).map(move |index| self.get(index))
    }
}

/// A puzzle as a child gets it: its cells, its pencil marks, or a variant as ISS text.
pub fn puzzle_line(problem: Problem<'_>) -> String {
    match problem.classic() {
        Ok(clues) => clues.to_string(),
        Err(_) => iss_text(problem),
    }
}

impl fmt::Display for Puzzles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = match self.kind() {
            PuzzleKind::Grids => {
                let mut text = Vec::with_capacity(self.len() * (self.shape().cells() + 1));
                for grid in self.givens.iter() {
                    Symbols::Standard.append(grid.cells(), &mut text);
                    text.push(b'\n');
                }
                return f.write_str(str::from_utf8(&text).expect("symbols are ASCII"));
            }
            PuzzleKind::Marks => puzzle_line,
            // Even for one that has no rules, since a request holds one kind of line.
            PuzzleKind::Variants => iss_text,
        };
        self.iter().try_for_each(|it| writeln!(f, "{}", line(it)))
    }
}

/// The owned form of [`Puzzles`]. Its kind is the last in [`PuzzleKind`] that any of its puzzles has.
#[derive(Clone, Debug)]
pub struct PuzzleList {
    givens: BatchBuf,
    sets: Vec<u32>,
    variants: Vec<ProblemBuf>,
}

impl PuzzleList {
    /// An empty list.
    pub fn new(shape: Shape) -> PuzzleList {
        PuzzleList {
            givens: BatchBuf::new(shape),
            sets: Vec::new(),
            variants: Vec::new(),
        }
    }

    /// Appends a puzzle. Panics if it has another shape.
    pub fn push<'a>(&mut self, problem: impl Into<Problem<'a>>) {
        let problem = problem.into();
        let (clues, had) = (problem.ignoring_rules(), self.as_puzzles().kind());
        match had.max(PuzzleKind::of(problem)) {
            PuzzleKind::Grids => {}
            PuzzleKind::Marks => {
                if had != PuzzleKind::Marks {
                    let earlier = self.givens.as_batch().iter();
                    self.sets.extend(earlier.flat_map(Puzzle::candidate_sets));
                }
                self.sets.extend(clues.sets());
            }
            PuzzleKind::Variants => {
                if had != PuzzleKind::Variants {
                    self.variants = self.as_puzzles().iter().map(Problem::to_buf).collect();
                    self.sets.clear();
                }
                self.variants.push(problem.to_buf());
            }
        }
        self.givens.push(clues.givens);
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
            variants: &self.variants,
        }
    }
}

/// A full grid with its first `blanks` cells left open. As a variant it has a cage on two cells.
pub(crate) fn trivial_puzzle(shape: Shape, kind: PuzzleKind, blanks: usize) -> ProblemBuf {
    let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
    let shifts = (0..side).map(|row| row % rows * columns + row / rows);
    let digits = shifts.flat_map(|shift| (shift..shift + side).map(|at| 1 << (at % side)));
    let mut sets: Vec<u32> = digits.collect();
    sets[..blanks].fill(shape.all_digits());
    let marks = Candidates::new(shape, &sets).expect("the sets fit the shape");
    match kind {
        PuzzleKind::Grids => marks.givens().into(),
        PuzzleKind::Marks => marks.into(),
        PuzzleKind::Variants => {
            let (cells, sum) = (vec![0, 1], Some(3));
            let rules = Rules::new(shape, None, vec![Rule::Cage { cells, sum }]);
            ProblemBuf::from(marks.givens()).with_rules(rules.expect("variants have this shape"))
        }
    }
}

/// Puzzles that cost as much to send and to parse as these, and have no blank to solve.
pub(crate) fn filled_in(puzzles: Puzzles<'_>) -> PuzzleList {
    let full = trivial_puzzle(puzzles.shape(), puzzles.kind(), 0);
    let mut list = PuzzleList::new(puzzles.shape());
    for problem in puzzles.iter() {
        match problem.rules() {
            Some(rules) => list.push(full.clone().with_rules(rules.clone()).as_problem()),
            None => list.push(full.as_problem()),
        }
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trivial_puzzle_has_a_solution_on_every_shape() {
        let classic = Shape::all().map(|shape| (shape, PuzzleKind::Marks));
        let variants = (4..=Rules::MAX_SIDE).filter_map(Shape::for_variant);
        for (shape, kind) in classic.chain(variants.map(|it| (it, PuzzleKind::Variants))) {
            let solved = trivial_puzzle(shape, kind, 0);
            let solved = solved.as_problem();
            assert_eq!(solved.check(solved.ignoring_rules().givens.cells()), Ok(()));
        }
    }

    #[test]
    fn a_later_kind_changes_the_lines_of_earlier_puzzles() {
        let shape = Shape::new(2, 2).unwrap();
        let mut list = PuzzleList::new(shape);
        for (kind, start) in [
            (PuzzleKind::Grids, ".234"),
            (PuzzleKind::Marks, "1234.2....3....4"),
            (PuzzleKind::Variants, ".Shape~4x4."),
        ] {
            list.push(trivial_puzzle(shape, kind, 1).as_problem());
            let text = list.as_puzzles().to_string();
            assert!(text.lines().all(|line| line.starts_with(start)), "{text}");
        }
        assert_eq!(list.as_puzzles().slice(1..3).iter().count(), 2);
    }
}
