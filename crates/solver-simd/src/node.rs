//! One node of a search in one cache line: the form in which nodes enter and leave a block.
//!
//! A node keeps no candidates for cells. The rules only ever strike a digit from a whole triad, so a
//! cell's candidates are the digits that both its triads hold, unless one of them has no other
//! place. What pencil marks strike besides is the same all through a search, and is kept apart.

use crate::frame::{ALL_DIGITS, CELLS, Frame, box_and_place, cell_at, cell_of, only_digit};
use crate::rules::Triads;
use crate::vector::BoxLanes;

/// The bits of a box. The nine boxes come first in a node, with no gaps.
pub const BOX_BITS: usize = 54;
/// The byte at which a node's guess starts. The constants below are bits of the guess.
pub const GUESS_BYTE: usize = 61;
/// The digits that are left to try in the guess's cell. A lone digit is a conjugate, which is tried
/// in that cell and then in its other place.
pub const GUESS_DIGITS: usize = 0;
/// The next step places the lowest of those digits in the cell.
pub const TAKES_FIRST: usize = 9;
/// The next step places the higher of two digits, or moves a conjugate to its other place.
pub const TAKES_LAST: usize = 10;
/// The cell, in two bits each for its mini-row, mini-column, band and stack.
pub const GUESS_LINES: usize = 16;

/// The bit of a box that says whether a triad holds a digit, which counts from 0.
///
/// Triads 0 to 2 are the mini-rows, and 3 to 5 the mini-columns.
#[inline(always)]
pub const fn triad_bit(triad: usize, digit: usize) -> usize {
    9 * triad + digit
}

/// Digit 0 in each of the six triads.
const IN_EVERY_TRIAD: u64 = 0o001_001_001_001_001_001;

/// The triads of the nine boxes, and a guess that is still to be made in them.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Node(pub [u8; 64]);

impl Node {
    pub const EMPTY: Node = Node([0; 64]);

    /// The node of a frame, which has all its candidates if only the rules and guesses struck any.
    pub fn from_frame(frame: &Frame) -> Node {
        let mut node = Node::EMPTY;
        let cells = || (0..CELLS).map(box_and_place).zip(frame.0);
        for ((index, place), set) in cells() {
            node.change_box(index, |word| word | (own_triads(place) * u64::from(set)));
        }
        for ((index, place), digit) in cells().filter(|(_, set)| set.is_power_of_two()) {
            node.strike(index, IN_EVERY_TRIAD ^ own_triads(place), digit);
        }
        node
    }

    /// Writes the digits of a solved node.
    pub fn write_solution(&self, solution: &mut [u8; CELLS]) {
        for (index, word) in self.boxes().into_iter().enumerate() {
            let from_corner = &mut solution[cell_of(index, 0)..][..=cell_of(0, 8)];
            for place in 0..9 {
                from_corner[cell_of(0, place)] = only_digit(in_both_triads(word, place));
            }
        }
    }

    #[inline(always)]
    pub fn triads<V: BoxLanes>(&self) -> Triads<V> {
        let words = self.boxes();
        let halves = array!(2, |half| array!(16, |lane| {
            (words[lane / 4 % 3 * 3 + lane % 4 % 3] >> triad_bit(3 * half, 0)) as u32
        }));
        let [rows, columns] = array!(2, |half| array!(3, |line| {
            V::from_array(array!(
                16,
                |lane| (halves[half][lane] >> triad_bit(line, 0)) as u16 & ALL_DIGITS
            ))
        }));
        Triads { rows, columns }
    }

    /// The inverse of [`Node::triads`], with no guess.
    #[inline(always)]
    pub fn of_triads<V: BoxLanes>(triads: Triads<V>) -> Node {
        let sets: [[u16; 16]; 6] = bytemuck::cast([triads.rows, triads.columns]);
        let halves = array!(2, |half| array!(9, |index| {
            let [a, b, c] = array!(3, |line| u32::from(
                sets[3 * half + line][index + index / 3]
            ));
            a | b << 9 | c << 18
        }));
        // Whole words, since a read that straddles the last write must wait for it.
        let mut words = [0_u64; 8];
        unrolled!(9, |index| {
            let word = u128::from(halves[0][index]) | u128::from(halves[1][index]) << 27;
            let (at, shifted) = (BOX_BITS * index / 64, word << (BOX_BITS * index % 64));
            words[at] |= shifted as u64;
            words[at + 1] |= (shifted >> 64) as u64;
        });
        Node(bytemuck::cast(array!(8, |at| words[at].to_le())))
    }

    /// Keeps only what the triads of another node hold, and its own guess.
    pub fn keep_only(&mut self, allowed: &Node) {
        let mut mask = allowed.0;
        mask[GUESS_BYTE..].fill(u8::MAX);
        self.0 = array!(64, |at| self.0[at] & mask[at]);
    }

    /// The digits that are left to try in the guess's cell.
    #[inline(always)]
    pub fn guess_digits(&self) -> u16 {
        self.guess() & ALL_DIGITS
    }

    /// The cell of the guess, in reading order.
    pub fn guess_cell(&self) -> usize {
        let line =
            |field: usize| usize::from(self.0[GUESS_BYTE + GUESS_LINES / 8] >> (2 * field) & 3);
        cell_at(line(2), line(3), line(0), line(1))
    }

    /// Whether the guess has two ways left to go, besides the one that it takes now.
    #[inline(always)]
    pub fn has_two_more(&self) -> bool {
        let others = self.guess_digits() & self.guess_digits().wrapping_sub(1);
        others & others.wrapping_sub(1) != 0
    }

    /// Turns the guess to its next way.
    #[inline(always)]
    pub fn take_next(&mut self) {
        let guess = match self.has_two_more() {
            true => self.guess() & (self.guess() - 1),
            false => self.guess_digits() | 1 << TAKES_LAST,
        };
        self.0[GUESS_BYTE..][..2].copy_from_slice(&guess.to_le_bytes());
    }

    /// The node as it is once its guess is made, if it has one.
    pub fn make_guess(mut self) -> Node {
        let (guess, digits) = (self.guess(), self.guess_digits());
        if guess & (1 << TAKES_FIRST | 1 << TAKES_LAST) != 0 {
            let (index, place) = box_and_place(self.guess_cell());
            let (lowest, own) = (digits & digits.wrapping_neg(), own_triads(place));
            match (guess >> TAKES_FIRST & 1, digits ^ lowest) {
                (1, _) => self.strike(index, IN_EVERY_TRIAD ^ own, lowest),
                (_, 0) => self.strike(index, own, lowest),
                (_, higher) => self.strike(index, IN_EVERY_TRIAD ^ own, higher),
            }
        }
        self
    }

    #[inline(always)]
    fn guess(&self) -> u16 {
        u16::from_le_bytes([self.0[GUESS_BYTE], self.0[GUESS_BYTE + 1]])
    }

    /// The triads of each box, in the low bits.
    #[inline(always)]
    fn boxes(&self) -> [u64; 9] {
        array!(9, |index| u64::from_le_bytes(
            self.0[BOX_BITS * index / 8..].as_chunks().0[0]
        ) >> (BOX_BITS * index % 8))
    }

    /// Strikes a digit, as a set, from the triads of a box that have digit 0 in `triads`.
    fn strike(&mut self, index: usize, triads: u64, digit: u16) {
        self.change_box(index, |word| word & !(triads * u64::from(digit)));
    }

    fn change_box(&mut self, index: usize, change: impl Fn(u64) -> u64) {
        let (first_byte, shift) = (BOX_BITS * index / 8, (BOX_BITS * index % 8) as u32);
        let bytes = &mut self.0[first_byte..].as_chunks_mut().0[0];
        let word = change(u64::from_le_bytes(*bytes).rotate_right(shift));
        *bytes = word.rotate_left(shift).to_le_bytes();
    }
}

/// Digit 0 in the two triads that pass through a place of a box.
fn own_triads(place: usize) -> u64 {
    1 << triad_bit(place / 3, 0) | 1 << triad_bit(3 + place % 3, 0)
}

/// The candidates of an open cell of a box, pencil marks aside.
#[inline(always)]
fn in_both_triads(word: u64, place: usize) -> u16 {
    (word >> triad_bit(place / 3, 0) & word >> triad_bit(3 + place % 3, 0)) as u16 & ALL_DIGITS
}
