//! The puzzle type, and what can be turned into one.

use std::fmt;
use std::str::FromStr;

use sudoku_core::{Candidates, Grid, GridError, Shape};
use sudoku_formats::{Content, Entry, Held, ReadOptions, Record, Symbols, line, marks_line};

use crate::{Error, Invalid, Records};

pub(crate) const CLASSIC_CELLS: usize = Shape::CLASSIC.cells();

/// A grid of givens or of pencil marks, or a solution. Its givens may clash.
///
/// It is parsed from any format, and displayed as one line in the symbols that it was written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) givens: Grid,
    pub(crate) marks: Option<Vec<u32>>,
    pub(crate) symbols: Symbols,
    /// The cells that a player has filled, and the candidates that they have struck out (HoDoKu).
    pub(crate) entered: Vec<usize>,
    pub(crate) struck: Vec<(usize, u8)>,
}

impl Puzzle {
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
        Ok(Puzzle::from_grid(grid, Symbols::Standard))
    }

    /// The one puzzle in some text, with options that settle what the text leaves open.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
        let record = Records::new(options).with_bytes(text.as_bytes(), "the text");
        record.single()?.to_puzzle()
    }

    pub(crate) fn from_grid(givens: Grid, symbols: Symbols) -> Puzzle {
        Puzzle {
            givens,
            marks: None,
            symbols,
            entered: Vec::new(),
            struck: Vec::new(),
        }
    }

    /// The size of its boxes, and so of the grid.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// One byte a cell, with 0 for a blank. Of pencil marks, the cells with one candidate.
    pub fn cells(&self) -> &[u8] {
        self.givens.cells()
    }

    /// The symbols that it was written in.
    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// For each cell its pencil marks, in which bit `d - 1` stands for digit `d`, if it has them.
    pub fn pencil_marks(&self) -> Option<&[u32]> {
        self.marks.as_deref()
    }

    fn candidates(&self) -> Option<Candidates<'_>> {
        Candidates::new(self.shape(), self.marks.as_ref()?).ok()
    }

    #[doc(hidden)]
    pub fn givens(&self) -> sudoku_core::Puzzle<'_> {
        self.givens.as_puzzle()
    }

    /// The puzzle, unless its givens clash. Every job but solving starts here.
    #[doc(hidden)]
    pub fn checked(puzzle: impl ToPuzzle) -> Result<Puzzle, Invalid> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        Invalid::find(puzzle.content(), puzzle.symbols).map_or(Ok(puzzle), Err)
    }

    pub(crate) fn from_content(content: Held<'_>, symbols: Symbols) -> Result<Puzzle, Error> {
        match content {
            Held::Puzzle(givens) => Ok(Puzzle::from_grid(givens.to_grid(), symbols)),
            Held::Marks(marks) => Ok(Puzzle {
                marks: Some(marks.sets().to_vec()),
                ..Puzzle::from_grid(marks.givens(), symbols)
            }),
            Held::Unreadable(unreadable) => Err(Invalid::Unreadable(unreadable.clone()).into()),
            _ => Err(Error::NoPuzzle("the record".into())),
        }
    }

    /// The borrowed form, which a record in a block has too.
    #[doc(hidden)]
    pub fn content(&self) -> Held<'_> {
        let givens = Held::Puzzle(self.givens.as_puzzle());
        self.candidates().map_or(givens, Held::Marks)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.candidates() {
            Some(marks) => marks_line(marks, self.symbols),
            None => line(self.givens.as_puzzle(), self.symbols),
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

/// What every job takes as a puzzle: text in any format, an integer a cell (0 for a blank), a
/// [`Record`] or a [`Puzzle`]. The size decides the shape, whose boxes are square or else wide.
pub trait ToPuzzle {
    /// The puzzle, or why this is none.
    fn to_puzzle(&self) -> Result<Puzzle, Error>;

    /// A batch's way round allocating: if this is a plain 9x9, writes its cells and says so.
    #[doc(hidden)]
    fn write_classic(&self, _cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        false
    }
}

impl ToPuzzle for str {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        self.parse()
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        // A dot is a blank, and any other byte below `0` wraps round to more than 9.
        let digit = |byte: u8| u8::from(byte != b'.') * byte.wrapping_sub(b'0');
        write_digits(self.as_bytes(), digit, cells)
    }
}

impl<Digit: Copy + TryInto<u8> + fmt::Display> ToPuzzle for [Digit] {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let shape = Shape::with_cells(self.len()).ok_or(GridError::NoShape(self.len()));
        Puzzle::from_cells(shape.map_err(Invalid::from)?, self)
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        write_digits(self, |digit| digit.try_into().unwrap_or(u8::MAX), cells)
    }
}

/// With a fixed length and no early exit, this compiles to a few vector instructions.
#[inline]
fn write_digits<T: Copy>(
    from: &[T],
    digit: impl Fn(T) -> u8,
    cells: &mut [u8; CLASSIC_CELLS],
) -> bool {
    let Ok(from) = <&[T; CLASSIC_CELLS]>::try_from(from) else {
        return false;
    };
    let mut highest = 0;
    for (cell, &value) in cells.iter_mut().zip(from) {
        *cell = digit(value);
        highest = highest.max(*cell);
    }
    highest <= 9
}

impl ToPuzzle for Puzzle {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        Ok(self.clone())
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        let is_plain = self.marks.is_none() && self.symbols == Symbols::Standard;
        is_plain && self.cells().write_classic(cells)
    }
}

impl ToPuzzle for Record {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let content = match &self.content {
            Content::Puzzle(grid) => Held::Puzzle(grid.as_puzzle()),
            Content::Marks(marks) => Held::Marks(marks.as_candidates()),
            Content::Unreadable(unreadable) => Held::Unreadable(unreadable),
            _ => return Err(Error::NoPuzzle(self.place.to_string())),
        };
        Ok(Puzzle {
            entered: self.entered.clone(),
            struck: self.struck.clone(),
            ..Puzzle::from_content(content, self.symbols)?
        })
    }
}

impl ToPuzzle for Entry<'_> {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let plain = || Puzzle::from_content(self.content, self.symbols);
        self.record().map_or_else(plain, Record::to_puzzle)
    }
}

macro_rules! forward_to_puzzle {
    ($([$($generics:tt)*] $from:ty => $to:ty),*) => {$(
        impl<$($generics)*> ToPuzzle for $from {
            fn to_puzzle(&self) -> Result<Puzzle, Error> {
                <$to>::to_puzzle(self)
            }

            #[inline]
            fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
                <$to>::write_classic(self, cells)
            }
        }
    )*};
}

forward_to_puzzle!(
    [] String => str,
    [Digit: Copy + TryInto<u8> + fmt::Display] Vec<Digit> => [Digit],
    [Digit: Copy + TryInto<u8> + fmt::Display, const N: usize] [Digit; N] => [Digit],
    [T: ToPuzzle + ?Sized] &T => T
);
