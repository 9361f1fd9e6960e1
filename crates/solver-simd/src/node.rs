//! One node of a search in 72 bytes: the form in which nodes enter and leave a block.
//!
//! A node keeps no candidates for cells. The rules only ever strike a digit from a whole triad or
//! close a whole cell, so an open cell's candidates are the digits that both its triads hold. What
//! pencil marks strike besides is the same all through a search, and is kept apart from the nodes.

use crate::frame::{ALL_DIGITS, CELLS, Frame, box_and_place, cell_of};

/// The bit of a box's word that says whether its first cell is open. The other cells follow.
pub const OPEN: usize = 54;

/// The bit of a box's word that says whether a triad holds a digit, which counts from 0.
///
/// Triads 0 to 2 are the mini-rows, and 3 to 5 the mini-columns.
#[inline(always)]
pub const fn triad_bit(triad: usize, digit: usize) -> usize {
    9 * triad + digit
}

/// Digit 0 in each of the six triads.
const IN_EVERY_TRIAD: u64 = 0o001_001_001_001_001_001;

/// A word for each box: see [`triad_bit`] and [`OPEN`].
#[derive(Clone, Copy)]
pub struct Node(pub [u64; 9]);

impl Node {
    /// The node of a frame at the fixed point of the rules. Its first round closes the filled cells.
    pub fn from_frame(frame: &Frame) -> Node {
        let mut words = [u64::from(ALL_DIGITS) << OPEN; 9];
        for (cell, &set) in frame.0[..CELLS].iter().enumerate() {
            let cell = Cell::new(cell);
            let own_triads = IN_EVERY_TRIAD ^ cell.position().other_triads;
            words[cell.box_index()] |= u64::from(set) * own_triads;
        }
        Node(words)
    }

    /// The candidates of each cell, among those that the pencil marks allow.
    pub fn to_frame(self, marks: &Frame) -> Frame {
        let mut frame = *marks;
        for (index, word) in self.0.into_iter().enumerate() {
            let unplaced = in_two_of_three(word) | in_two_of_three(word >> triad_bit(3, 0));
            for place in 0..9 {
                let is_closed = word >> (OPEN + place) & 1 == 0;
                let struck = if is_closed { unplaced } else { 0 };
                frame.0[cell_of(index, place)] &= in_both_triads(word, place) & !struck;
            }
        }
        frame
    }

    /// Writes the digits of a solved node.
    pub fn write_solution(&self, solution: &mut [u8; CELLS]) {
        const DIGIT_OF_SET: [u8; 512] = {
            let (mut table, mut digit) = ([0; 512], 0);
            while digit < 9 {
                table[1 << digit] = digit as u8 + 1;
                digit += 1;
            }
            table
        };
        for (index, &word) in self.0.iter().enumerate() {
            let from_corner = &mut solution[cell_of(index, 0)..][..=cell_of(0, 8)];
            for place in 0..9 {
                let set = usize::from(in_both_triads(word, place));
                from_corner[cell_of(0, place)] = DIGIT_OF_SET[set];
            }
        }
    }

    #[inline]
    pub fn open_cells(&self) -> usize {
        let pack = |words: &[u64]| {
            words
                .iter()
                .fold(0, |all, word| all << 9 | (word >> OPEN & 0o777))
        };
        (pack(&self.0[..5]).count_ones() + pack(&self.0[5..]).count_ones()) as usize
    }

    /// The test of [`rules::overfull`](crate::rules::overfull), on the six triads of a word at once.
    pub fn has_overfull_triad(&self) -> bool {
        const EACH: u64 = IN_EVERY_TRIAD;
        const FIRST: u64 = 0o000_000_777_000_000_777;
        let next = |triads: u64| triads >> 9 & (FIRST | FIRST << 9) | (triads & FIRST) << 18;
        let add = |bits: u64, gap: u32, mask: u64| {
            (bits & mask) + (bits >> gap & mask) + (bits >> (2 * gap) & mask)
        };
        // Sets the top bit of each triad that is not empty.
        let has_any = |sets: u64| ((sets & (0xff * EACH)) + 0xff * EACH) | sets;
        let overfull = |word: u64| {
            let confined = word & !(next(word) | next(next(word)));
            let count = add(add(confined, 1, 0o111 * EACH), 3, 0o7 * EACH);
            let crossing = (word >> 27 & 0o777_777_777) | word << 27;
            let each_cell_has_one = has_any(confined & crossing)
                & has_any(confined & next(crossing))
                & has_any(confined & next(next(crossing)));
            (count + (!each_cell_has_one >> 8 & EACH)) & (0b1100 * EACH)
        };
        self.0.iter().fold(0, |any, &word| any | overfull(word)) != 0
    }
}

/// The candidates of an open cell of a box, pencil marks aside.
#[inline(always)]
fn in_both_triads(word: u64, place: usize) -> u16 {
    (word >> triad_bit(place / 3, 0) & word >> triad_bit(3 + place % 3, 0)) as u16 & ALL_DIGITS
}

/// The digits that at least two of the lowest three triads hold.
fn in_two_of_three(word: u64) -> u16 {
    let [a, b, c] = [word, word >> 9, word >> 18];
    (a & b | (a | b) & c) as u16 & ALL_DIGITS
}

/// A cell as a block names it: 16 times its box, plus its place.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell(pub u8);

/// Where a cell is in a [`Node`], worked out ahead since every guess needs it.
#[derive(Clone, Copy)]
struct Position {
    /// Digit 0 in the four triads that do not pass through the cell.
    other_triads: u64,
    number: u8,
    row_bit: u8,
    column_bit: u8,
    open_bit: u8,
}

static POSITIONS: [Position; 256] = {
    let mut table = [Position::of(0); 256];
    let mut number = 0;
    while number < CELLS {
        table[Cell::new(number).0 as usize] = Position::of(number);
        number += 1;
    }
    table
};

impl Position {
    const fn of(number: usize) -> Position {
        let (_, place) = box_and_place(number);
        let (row_bit, column_bit) = (triad_bit(place / 3, 0), triad_bit(3 + place % 3, 0));
        Position {
            other_triads: IN_EVERY_TRIAD ^ (1 << row_bit | 1 << column_bit),
            number: number as u8,
            row_bit: row_bit as u8,
            column_bit: column_bit as u8,
            open_bit: (OPEN + place) as u8,
        }
    }
}

impl Cell {
    /// The cell with this number in reading order.
    #[inline]
    pub const fn new(number: usize) -> Cell {
        let (index, place) = box_and_place(number);
        Cell((16 * index + place) as u8)
    }

    #[inline(always)]
    fn position(self) -> &'static Position {
        &POSITIONS[usize::from(self.0)]
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.position().number.into()
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        usize::from(self.0 & 15)
    }

    #[inline(always)]
    pub fn box_index(self) -> usize {
        usize::from(self.0 >> 4)
    }

    /// The candidates of this open cell, pencil marks aside, from the word of its box.
    #[inline(always)]
    pub fn candidates(self, word: u64) -> u16 {
        let position = self.position();
        (word >> position.row_bit & word >> position.column_bit) as u16 & ALL_DIGITS
    }

    /// The word of this cell's box, with the lowest of some digits placed in the cell.
    #[inline(always)]
    pub fn with_lowest_digit(self, word: u64, digits: u16) -> u64 {
        let (position, lowest) = (self.position(), digits & digits.wrapping_neg());
        word & !((position.other_triads * u64::from(lowest)) | 1 << position.open_bit)
    }
}
