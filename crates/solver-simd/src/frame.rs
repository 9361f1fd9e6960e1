//! One puzzle's candidates in memory.

use std::sync::LazyLock;

use sudoku_core::{Candidates, HouseTable, Shape};

pub const CELLS: usize = 81;
pub const ALL_DIGITS: u16 = 0o777;

pub static HOUSES: LazyLock<HouseTable> = LazyLock::new(|| HouseTable::new(Shape::CLASSIC));

/// A candidate set for each cell in row-major order, padded to whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Frame(pub [u16; 96]);

impl Frame {
    pub const BLANK: Frame = Frame([0; 96]);

    #[inline(always)]
    pub fn of_givens(digits: &[u8; CELLS]) -> Frame {
        let mut frame = Frame::BLANK;
        for (set, &digit) in frame.0.iter_mut().zip(digits) {
            *set = if digit == 0 {
                ALL_DIGITS
            } else {
                1 << ((digit - 1) & 15)
            };
        }
        frame
    }

    /// The same, less a digit that one cell must not have.
    pub fn avoiding(digits: &[u8; CELLS], avoided: Option<(usize, u8)>) -> Frame {
        let mut frame = Frame::of_givens(digits);
        if let Some((cell, digit)) = avoided {
            frame.0[cell] &= !(1 << (digit - 1));
        }
        frame
    }

    pub fn of_candidates(candidates: Candidates<'_>) -> Frame {
        let sets: &[u32; CELLS] = candidates.sets().try_into().expect("simd solves 9x9 grids");
        let mut frame = Frame::BLANK;
        for (set, &wide_set) in frame.0.iter_mut().zip(sets) {
            *set = wide_set as u16;
        }
        frame
    }

    /// Whether some cell is neither given nor blank.
    pub fn has_pencil_marks(&self) -> bool {
        let is_plain = |&set: &u16| set == ALL_DIGITS || set.is_power_of_two();
        !self.0[..CELLS].iter().all(is_plain)
    }
}

/// The digit of a set that has one.
#[inline(always)]
pub fn only_digit(set: u16) -> u8 {
    static DIGITS: [u8; 512] = {
        let (mut table, mut digit) = ([0; 512], 0);
        while digit < 9 {
            table[1 << digit] = digit as u8 + 1;
            digit += 1;
        }
        table
    };
    DIGITS[usize::from(set & ALL_DIGITS)]
}

/// The cell at a row and column of the box at a band and stack.
#[inline(always)]
pub const fn cell_at(band: usize, stack: usize, row: usize, column: usize) -> usize {
    27 * band + 9 * row + 3 * stack + column
}

/// The cell at a place of a box. Boxes, and the places in a box, count in reading order.
#[inline(always)]
pub const fn cell_of(index: usize, place: usize) -> usize {
    cell_at(index / 3, index % 3, place / 3, place % 3)
}

/// The inverse of [`cell_of`].
#[inline(always)]
pub const fn box_and_place(cell: usize) -> (usize, usize) {
    const TABLE: [[u8; 2]; CELLS] = {
        let (mut table, mut at) = ([[0; 2]; CELLS], 0);
        while at < CELLS {
            table[cell_of(at / 9, at % 9)] = [(at / 9) as u8, (at % 9) as u8];
            at += 1;
        }
        table
    };
    let [index, place] = TABLE[cell];
    (index as usize, place as usize)
}

/// The first cell of the box in each lane of a [`BoxLanes`](crate::vector::BoxLanes) vector.
pub const CORNERS: [u16; 16] = {
    let mut corners = [0; 16];
    let mut lane = 0;
    while lane < 16 {
        corners[lane] = cell_at(lane / 4 % 3, lane % 4 % 3, 0, 0) as u16;
        lane += 1;
    }
    corners
};

/// How far each place of a box is from its first cell.
pub const PLACES: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];
