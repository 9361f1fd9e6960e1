//! The puzzle type.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use sudoku_core::{Clash, Clues, Grid, GridError, Problem, ProblemBuf, Shape, set_bits};
use sudoku_formats::{ReadOptions, Symbols, problem_line, solution_line};

use crate::{Breach, Error, Invalid, Records, ToPuzzle};

pub(crate) const CLASSIC_CELLS: usize = Shape::CLASSIC.cells();

/// A grid of givens or of pencil marks, or a solution. Its givens may clash.
///
/// It is parsed from any format, and displayed as one line in the symbols that it was written in.
/// It is indexed by a cell, or by a row and a column, each from 0.
///
/// ```
/// use sudoku_kit::{Puzzle, ToPuzzle};
///
/// let puzzle = [[1, 0, 3, 0], [0, 4, 0, 2], [0, 0, 0, 0], [0, 0, 0, 0]].to_puzzle()?;
/// assert_eq!(puzzle, "1.3..4.2........".parse::<Puzzle>()?);
/// assert_eq!((puzzle[2], puzzle[(1, 3)], puzzle.clue_count()), (3, 2, 4));
/// assert_eq!(puzzle.candidates()[8], [2, 3, 4]);
/// assert!(puzzle.clashes().is_empty());
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Puzzle {
    problem: ProblemBuf,
    pub(crate) symbols: Symbols,
    /// The cells that a player has filled, and the candidates that they have struck out (HoDoKu).
    pub(crate) entered: Vec<usize>,
    pub(crate) struck: Vec<(usize, u8)>,
    /// What the reader had to say of a setter's puzzle, such as that it has rules in prose.
    pub(crate) note: Option<String>,
}

impl Puzzle {
    /// A puzzle that is displayed in these symbols.
    pub fn new(problem: impl Into<ProblemBuf>, symbols: Symbols) -> Puzzle {
        Puzzle {
            problem: problem.into(),
            symbols,
            entered: Vec::new(),
            struck: Vec::new(),
            note: None,
        }
    }

    /// A puzzle of this shape, from an integer for each cell in reading order, with 0 for a blank.
    pub fn from_cells<Digit>(shape: Shape, cells: &[Digit]) -> Result<Puzzle, Error>
    where
        Digit: Copy + TryInto<u8> + fmt::Display,
    {
        let bytes = cells
            .iter()
            .map(|&digit| digit.try_into().unwrap_or(u8::MAX));
        let grid = Grid::new(shape, bytes.collect()).map_err(|mut error| {
            // The message shows the caller's number, and not the byte that stood for it.
            if let GridError::Digit { cell, found, .. } = &mut error {
                *found = cells[*cell].to_string();
            }
            Invalid::from(error)
        })?;
        Ok(Puzzle::new(grid, Symbols::Standard))
    }

    /// The one puzzle in some text, with options that settle what the text leaves open.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
        let record = Records::new(options).with_bytes(text.as_bytes(), "the text");
        record.single()?.to_puzzle()
    }

    /// The solution that a solver wrote.
    pub(crate) fn solution(shape: Shape, cells: impl Into<Vec<u8>>, symbols: Symbols) -> Puzzle {
        Puzzle::new(
            Grid::new(shape, cells.into()).expect("a solver writes digits"),
            symbols,
        )
    }

    /// The size of its boxes, and so of the grid.
    pub fn shape(&self) -> Shape {
        self.problem.shape()
    }

    /// One byte a cell, with 0 for a blank. Of pencil marks, the cells with one candidate.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        self.problem().ignoring_rules().givens.cells()
    }

    /// The symbols that it was written in.
    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// For each cell its pencil marks, in which bit `d - 1` stands for digit `d`, if it has them.
    pub fn pencil_marks(&self) -> Option<&[u32]> {
        Some(self.problem().ignoring_rules().marks?.sets())
    }

    /// How many cells are filled.
    pub fn clue_count(&self) -> usize {
        self.problem().ignoring_rules().givens.givens()
    }

    /// For each cell its given, or the digits that its pencil marks and the givens that it must differ from leave.
    pub fn candidates(&self) -> Vec<Vec<u8>> {
        let digits = |set| set_bits(set).map(|bit| bit as u8 + 1).collect();
        self.problem()
            .candidate_sets()
            .into_iter()
            .map(digits)
            .collect()
    }

    /// Every two equal givens that share a row, a column or a box.
    pub fn clashes(&self) -> Vec<Clash> {
        self.problem().clashes()
    }

    /// Each house and clue that its filled cells break, however the blanks are filled. It looks at
    /// one at a time, so a grid that breaks none may still have no solution.
    pub fn breaches(&self) -> Vec<Breach> {
        sudoku_logic::breaches(self.problem(), &|digit| self.symbols.symbol(digit))
    }

    /// Its givens, pencil marks and rules, as engines and verifiers take them.
    #[inline]
    pub fn problem(&self) -> Problem<'_> {
        self.problem.as_problem()
    }

    /// Its cells, unless they clash or it is a variant. A job for classic Sudoku starts here.
    pub fn classic(&self) -> Result<Clues<'_>, Invalid> {
        Invalid::unless_classic(self.problem(), self.symbols)
    }

    /// Its [`problem`](Puzzle::problem), unless its givens clash.
    pub fn without_clash(&self) -> Result<Problem<'_>, Invalid> {
        Invalid::find_clash(self.problem(), self.symbols).map_or(Ok(self.problem()), Err)
    }
}

impl Index<usize> for Puzzle {
    type Output = u8;

    fn index(&self, cell: usize) -> &u8 {
        &self.cells()[cell]
    }
}

impl Index<(usize, usize)> for Puzzle {
    type Output = u8;

    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        let side = self.shape().side();
        &self.cells()[row * side..][..side][column]
    }
}

/// One line that reads back as the same grid, so unusual boxes get a tag such as `3x2:`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A full grid that repeats a digit may lack the symbol that tells which set it is written in.
        let shows_symbols =
            || self.symbols == Symbols::Standard || self.problem().clash().is_none();
        f.pad(&match self.problem().plain() {
            Some(grid) if !grid.cells().contains(&0) && shows_symbols() => {
                solution_line(grid, self.symbols)
            }
            _ => problem_line(self.problem(), self.symbols),
        })
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        let mut cells = [0; CLASSIC_CELLS];
        match text.write_classic(&mut cells) {
            true => Puzzle::from_cells(Shape::CLASSIC, &cells),
            false => Puzzle::parse(text, &ReadOptions::default()),
        }
    }
}
