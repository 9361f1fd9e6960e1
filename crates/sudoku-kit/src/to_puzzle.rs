//! What can be turned into a puzzle.

use std::fmt;

use sudoku_core::{GridError, Shape};
use sudoku_formats::{Entry, ReadOptions, Record, Symbols, read_cells};

use crate::puzzle::CLASSIC_CELLS;
use crate::{Error, Invalid, Puzzle};

/// What every job takes as a puzzle: text in any format, an integer a cell (0 for a blank), rows of
/// those, a [`Record`] or a [`Puzzle`]. The size decides the shape, whose boxes are square or else wide.
pub trait ToPuzzle {
    /// The puzzle, or why this is none.
    fn to_puzzle(&self) -> Result<Puzzle, Error>;

    /// The grid that this gives as the answer to a puzzle. Text may be a model's whole reply: what
    /// it marks as its answer counts, or else its last full grid.
    fn to_answer(&self, _puzzle: &Puzzle) -> Result<Puzzle, Error> {
        self.to_puzzle()
    }

    /// If this is the givens of a 9x9 and nothing else, it may write them and say so. That spares a
    /// batch the allocation of `to_puzzle`, which takes as long as solving an easy puzzle.
    fn write_classic(&self, _cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        false
    }
}

/// An integer type that can hold a cell.
pub trait Digit: Copy + TryInto<u8> + fmt::Display {}

macro_rules! digits {
    ($($integer:ty)*) => {$(impl Digit for $integer {})*};
}

digits!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl ToPuzzle for str {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        self.parse()
    }

    fn to_answer(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let (shape, mut cells) = (puzzle.shape(), Vec::new());
        match read_cells(self.as_bytes(), shape, puzzle.symbols, &mut cells) {
            Ok(symbols) => Ok(Puzzle::solution(shape, cells, symbols)),
            // A grid of another size is wrong for that reason.
            Err(cause) => (self.to_puzzle().ok())
                .filter(|it| it.shape().side() != shape.side())
                .ok_or(Invalid::Unreadable(cause).into()),
        }
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        // A dot is a blank, and any other byte below `0` wraps round to more than 9.
        let digit = |byte: u8| u8::from(byte != b'.') * byte.wrapping_sub(b'0');
        write_digits(self.as_bytes(), digit, cells)
    }
}

impl<D: Digit> ToPuzzle for [D] {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let shape = Shape::with_cells(self.len()).ok_or(GridError::NoShape(self.len()));
        Puzzle::from_cells(shape.map_err(Invalid::from)?, self)
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        write_digits(self, |digit| digit.try_into().unwrap_or(u8::MAX), cells)
    }
}

impl<D: Digit, const N: usize> ToPuzzle for [[D; N]] {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        from_rows(self)
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        N == 9 && self.as_flattened().write_classic(cells)
    }
}

impl<D: Digit> ToPuzzle for [Vec<D>] {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        from_rows(self)
    }
}

fn from_rows<D: Digit>(rows: &[impl AsRef<[D]>]) -> Result<Puzzle, Error> {
    let (rows, side) = (Vec::from_iter(rows.iter().map(AsRef::as_ref)), rows.len());
    if let Some(row) = rows.iter().position(|row| row.len() != side) {
        let cause = format!("row {} of {side} has {} cells", row + 1, rows[row].len());
        return Err(Invalid::NotOnePuzzle(cause).into());
    }
    rows.concat().to_puzzle()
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
        let is_plain = self.problem().is_plain() && self.symbols == Symbols::Standard;
        is_plain && self.cells().write_classic(cells)
    }
}

impl ToPuzzle for Record {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(
            self.problem().map_err(Invalid::from)?.to_buf(),
            self.symbols,
        );
        (puzzle.entered, puzzle.struck) = (self.entered.clone(), self.struck.clone());
        if self.states_its_rules {
            puzzle.note.clone_from(&self.remark);
        }
        Ok(puzzle)
    }
}

impl ToPuzzle for Entry<'_> {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        match self.record() {
            Some(record) => record.to_puzzle(),
            None => Ok(Puzzle::new(
                self.content.map_err(Invalid::from)?.to_buf(),
                self.symbols,
            )),
        }
    }
}

/// Text or cells with what they leave open. In a batch, each is read on the thread that works on it.
///
/// ```
/// use sudoku_kit::{ToPuzzle, Unparsed};
///
/// let tall = "3x2".parse()?;
/// assert_eq!(Unparsed::Cells(&[0; 36], Some(tall)).to_puzzle()?.shape(), tall);
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Unparsed<'a> {
    /// One puzzle in any format.
    Text(&'a str, &'a ReadOptions),
    /// One byte a cell, in this shape or else in the usual one for their number.
    Cells(&'a [u8], Option<Shape>),
}

impl ToPuzzle for Unparsed<'_> {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let mut cells = [0; CLASSIC_CELLS];
        match *self {
            // The reader takes longer over a plain line than solving it does.
            Unparsed::Text(..) if self.write_classic(&mut cells) => cells.to_puzzle(),
            Unparsed::Text(text, options) => Puzzle::parse(text, options),
            Unparsed::Cells(cells, Some(shape)) => Puzzle::from_cells(shape, cells),
            Unparsed::Cells(cells, None) => cells.to_puzzle(),
        }
    }

    fn to_answer(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        match self {
            Unparsed::Text(text, _) => text.to_answer(puzzle),
            Unparsed::Cells(..) => self.to_puzzle(),
        }
    }

    #[inline]
    fn write_classic(&self, cells: &mut [u8; CLASSIC_CELLS]) -> bool {
        let may_be_9x9 = |shape: Option<Shape>| shape.is_none_or(|it| it == Shape::CLASSIC);
        match *self {
            Unparsed::Text(text, it) => {
                let is_plain = it.symbols.is_none() && it.column.is_none() && it.format.is_none();
                is_plain && may_be_9x9(it.shape) && text.write_classic(cells)
            }
            Unparsed::Cells(from, shape) => may_be_9x9(shape) && from.write_classic(cells),
        }
    }
}

macro_rules! forward_to_puzzle {
    ($([$($generics:tt)*] $from:ty => $to:ty),*) => {$(
        impl<$($generics)*> ToPuzzle for $from where $to: ToPuzzle {
            fn to_puzzle(&self) -> Result<Puzzle, Error> {
                <$to>::to_puzzle(self)
            }

            fn to_answer(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
                <$to>::to_answer(self, puzzle)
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
    [T] Vec<T> => [T],
    [T, const N: usize] [T; N] => [T],
    [T: ?Sized] &T => T
);
