//! One grid: borrowed, owned, or as candidate sets.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::Shape;

const SYMBOLS: &[u8; Shape::MAX_SIDE + 1] = b".123456789ABCDEFGHIJKLMNOP";

/// The standard symbol of a cell's value: `.` for a blank, then `1-9A-P`, and `?` past those.
pub fn symbol(digit: u8) -> char {
    SYMBOLS
        .get(usize::from(digit))
        .map_or('?', |&byte| char::from(byte))
}

/// Why some cells are not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// Too many or too few cells.
    #[error("{found} cells, expected {expected}")]
    Length {
        /// The cells given.
        found: usize,
        /// The cells of the shape, or of the nearest whole number of grids.
        expected: usize,
    },
    /// No shape has this many cells.
    #[error("{0} cells, which is not the size of any grid")]
    NoShape(usize),
    /// A cell holds something that is not a digit of the shape.
    #[error("{} holds {found}, expected a blank or a digit from 1 to {}", .shape.cell_name(*.cell), .shape.side())]
    Digit {
        /// The shape of the grid.
        shape: Shape,
        /// The cell at fault.
        cell: usize,
        /// What it holds.
        found: String,
    },
}

fn check_length(shape: Shape, found: usize) -> Result<(), GridError> {
    let expected = shape.cells();
    if found == expected {
        Ok(())
    } else {
        Err(GridError::Length { found, expected })
    }
}

/// The highest value of any cell. A maximum has no early exit, so it vectorises, and with the
/// length of a 9x9 as a constant it needs no loop.
#[inline]
pub(crate) fn highest(cells: &[u8], value: impl Fn(u8) -> u8) -> u8 {
    let of = |cells: &[u8]| cells.iter().fold(0, |highest, &it| value(it).max(highest));
    <&[u8; 81]>::try_from(cells).map_or_else(|_| of(cells), |classic| of(classic))
}

/// Checks the digits of any number of grids packed back to back.
pub(crate) fn check_digits(shape: Shape, cells: &[u8]) -> Result<(), GridError> {
    let highest = highest(cells, |digit| digit);
    if usize::from(highest) <= shape.side() {
        return Ok(());
    }
    let index = cells.iter().take_while(|&&digit| digit != highest).count();
    Err(GridError::Digit {
        shape,
        cell: index % shape.cells(),
        found: highest.to_string(),
    })
}

/// A borrowed grid whose length and digits fit its shape. Its givens may clash.
///
/// It is displayed as one line of [`symbol`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle<'a> {
    pub(crate) shape: Shape,
    pub(crate) cells: &'a [u8],
}

impl<'a> Puzzle<'a> {
    /// Checks the length and the digit range.
    pub fn new(shape: Shape, cells: &'a [u8]) -> Result<Puzzle<'a>, GridError> {
        check_length(shape, cells.len())?;
        check_digits(shape, cells)?;
        Ok(Puzzle { shape, cells })
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// One byte a cell, 0 for a blank.
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        self.cells
    }

    /// How many cells are filled.
    pub fn givens(self) -> usize {
        self.cells.iter().filter(|&&digit| digit != 0).count()
    }

    /// For each cell, the set of its given alone, or of every digit where it is blank.
    #[inline]
    pub fn candidate_sets(self) -> impl Iterator<Item = u32> {
        let all = self.shape.all_digits();
        self.cells
            .iter()
            .map(move |&digit| if digit == 0 { all } else { 1 << (digit - 1) })
    }

    /// An owned copy.
    pub fn to_grid(self) -> Grid {
        Grid {
            shape: self.shape,
            cells: self.cells.to_vec(),
        }
    }
}

impl fmt::Display for Puzzle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells
            .iter()
            .try_for_each(|&digit| f.write_char(symbol(digit)))
    }
}

/// An owned [`Puzzle`], which may also be a solution.
///
/// It is displayed and parsed as one line of [`symbol`]s, in the default shape of its length.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    pub(crate) shape: Shape,
    pub(crate) cells: Vec<u8>,
}

impl Grid {
    /// Checks the length and the digit range.
    pub fn new(shape: Shape, cells: Vec<u8>) -> Result<Grid, GridError> {
        Puzzle::new(shape, &cells)?;
        Ok(Grid { shape, cells })
    }

    /// The grid with no givens.
    pub fn empty(shape: Shape) -> Grid {
        Grid {
            shape,
            cells: vec![0; shape.cells()],
        }
    }

    /// Reads one line of `1-9A-P`, with `.` or `0` for a blank. `sudoku-formats` reads the rest.
    pub fn parse(shape: Shape, line: &str) -> Result<Grid, GridError> {
        check_length(shape, line.chars().count())?;
        let digit = |(cell, character): (usize, char)| {
            let value = if character == '.' {
                Some(0)
            } else {
                character.to_digit(shape.side() as u32 + 1)
            };
            value
                .map(|value| value as u8)
                .ok_or_else(|| GridError::Digit {
                    shape,
                    cell,
                    found: format!("{character:?}"),
                })
        };
        let cells = line
            .chars()
            .enumerate()
            .map(digit)
            .collect::<Result<_, _>>()?;
        Ok(Grid { shape, cells })
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// One byte a cell, 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Fills a cell, or clears it with 0.
    ///
    /// # Panics
    /// If the cell or the digit is outside the shape.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        assert!(
            usize::from(digit) <= self.shape.side(),
            "digit {digit} is outside the shape"
        );
        self.cells[cell] = digit;
    }

    /// The borrowed form that solvers take.
    #[inline]
    pub fn as_puzzle(&self) -> Puzzle<'_> {
        Puzzle {
            shape: self.shape,
            cells: &self.cells,
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_puzzle().fmt(f)
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(line: &str) -> Result<Grid, GridError> {
        let cells = line.chars().count();
        Grid::parse(
            Shape::with_cells(cells).ok_or(GridError::NoShape(cells))?,
            line,
        )
    }
}

/// Pencil marks: a candidate set for each cell, in which bit `d - 1` stands for digit `d`.
///
/// A solution lies within the sets. A cell with one candidate counts as a given, and a cell with
/// none leaves no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates<'a> {
    pub(crate) shape: Shape,
    pub(crate) sets: &'a [u32],
}

impl<'a> Candidates<'a> {
    /// Checks the length and the digit range.
    pub fn new(shape: Shape, sets: &'a [u32]) -> Result<Candidates<'a>, GridError> {
        check_length(shape, sets.len())?;
        match sets.iter().position(|&set| set > shape.all_digits()) {
            Some(cell) => Err(GridError::Digit {
                shape,
                cell,
                found: (sets[cell].ilog2() + 1).to_string(),
            }),
            None => Ok(Candidates { shape, sets }),
        }
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// One set a cell.
    #[inline]
    pub fn sets(self) -> &'a [u32] {
        self.sets
    }

    /// The grid of the cells that have exactly one candidate.
    pub fn givens(self) -> Grid {
        let given = |set: &u32| {
            if set.is_power_of_two() {
                set.ilog2() as u8 + 1
            } else {
                0
            }
        };
        Grid {
            shape: self.shape,
            cells: self.sets.iter().map(given).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_round_trips() {
        let grid: Grid = "1.3.0..4....2...".parse().unwrap();
        assert_eq!(grid.to_string(), "1.3....4....2...");
        assert_eq!(grid.as_puzzle().givens(), 4);
        let large: Grid = format!("p{}", ".".repeat(624)).parse().unwrap();
        assert_eq!(large.cells()[0], 25);
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        let small = Shape::new(2, 2).unwrap();
        let message = |line| Grid::parse(small, line).unwrap_err().to_string();
        assert_eq!(message("123"), "3 cells, expected 16");
        assert_eq!(
            message(".....5.........."),
            "r2c2 holds '5', expected a blank or a digit from 1 to 4"
        );
        assert!(matches!(
            Puzzle::new(small, &[5; 16]),
            Err(GridError::Digit { cell: 0, .. })
        ));
        assert!(matches!(
            Candidates::new(small, &[16; 16]),
            Err(GridError::Digit { cell: 0, .. })
        ));
    }

    #[test]
    fn one_candidate_is_a_given() {
        let mut sets = [0b1111; 16];
        (sets[0], sets[1]) = (0b0100, 0);
        let candidates = Candidates::new(Shape::new(2, 2).unwrap(), &sets).unwrap();
        assert_eq!(candidates.givens().to_string(), "3...............");
    }
}
