//! The search that the wings share: a cell, the *pivot*, that sees two cells with the candidates
//! XZ and YZ, the *pincers*.

use sudoku_core::{Shape, set_bits};

use crate::any_board::AnyBoard;
use crate::deduction::Pattern;
use crate::words::Words;
use crate::{Board, Candidate, bits};

pub struct Wing {
    pub pivot: usize,
    pub pincers: [usize; 2],
    /// The digit that the pincers share.
    pub z: u8,
}

/// Visits each wing whose pivot has `size` candidates: X, Y, and Z as well if the size is 3.
#[inline]
pub fn for_each(board: &impl AnyBoard, size: u32, mut visit: impl FnMut(Wing)) {
    if let Some(board) = board.classic() {
        return for_each_by_houses(board, size, visit);
    }
    let with = |size| {
        (0..board.shape().cells()).filter(move |&it| board.candidates(it).count_ones() == size)
    };
    let pairs = Vec::from_iter(with(2));
    for pivot in with(size) {
        let pincers = Vec::from_iter(pairs.iter().copied().filter(|&it| board.sees(pivot, it)));
        pair_up(board, pivot, &pincers, &mut visit);
    }
}

#[inline]
fn for_each_by_houses(board: &Board, size: u32, mut visit: impl FnMut(Wing)) {
    // For each house, the places with two candidates, and for each row, the pivots.
    let (mut pairs, mut pivots) = ([0; 3 * Shape::MAX_SIDE], [0; Shape::MAX_SIDE]);
    let side = board.shape().side();
    for (row, sets) in board.candidates_by_cell().chunks_exact(side).enumerate() {
        let columns = |has_size: fn(u32) -> bool| {
            (sets.iter().rev()).fold(0, |columns, &set| columns << 1 | u32::from(has_size(set)))
        };
        let with_two = columns(bits::is_pair);
        pivots[row] = if size == 2 {
            with_two
        } else {
            columns(bits::is_triple)
        };
        for cell in set_bits(with_two).map(|column| row * side + column) {
            board.for_each_place(cell, |house, place| pairs[house] |= 1 << place);
        }
    }
    let mut pincers = Vec::new();
    for pivot in (0..side).flat_map(|row| set_bits(pivots[row]).map(move |it| row * side + it)) {
        let (digits, houses) = (board.candidates(pivot), board.houses_of(pivot));
        let [x, rest] = [digits, digits & (digits - 1)];
        let [x, y, z] = [x, rest, 1 << rest.ilog2()].map(bits::lowest_digit);
        let mut fitting = [0; 3];
        for (fitting, house) in fitting.iter_mut().zip(houses) {
            let places = |digit| board.places(house, digit);
            let (x, y, z) = (places(x), places(y), places(z));
            // An XY-wing's pincer shares one digit with the pivot, and an XYZ-wing's shares two.
            let sharing = match size {
                2 => x ^ y,
                _ => x & y | x & z | y & z,
            };
            *fitting = pairs[board.number_of(house)] & sharing;
        }
        // Pincers in one house with the pivot would be a naked triple.
        if fitting.iter().filter(|&&places| places != 0).count() < 2 {
            continue;
        }
        pincers.clear();
        for (house, places) in houses.into_iter().zip(fitting) {
            pincers.extend(board.cells_at(house, places));
        }
        pincers.sort_unstable();
        pincers.dedup();
        pair_up(board, pivot, &pincers, &mut visit);
    }
}

/// Visits the wings of a pivot, given the cells with two candidates that may be its pincers.
#[inline]
fn pair_up(board: &impl AnyBoard, pivot: usize, pincers: &[usize], visit: &mut impl FnMut(Wing)) {
    for (index, &first) in pincers.iter().enumerate() {
        for &second in &pincers[index + 1..] {
            let (xz, yz) = (board.candidates(first), board.candidates(second));
            let shared = xz & yz;
            if shared.is_power_of_two() && board.candidates(pivot) & !shared == xz ^ yz {
                visit(Wing {
                    pivot,
                    pincers: [first, second],
                    z: bits::lowest_digit(shared),
                });
            }
        }
    }
}

impl Wing {
    /// The candidates for Z that see both pincers.
    pub fn between_pincers(&self, board: &impl AnyBoard) -> impl Iterator<Item = Candidate> {
        board.common_peers(self.pincers, self.z)
    }

    /// The pivot and the pincers, with the digits X, Y and Z.
    pub fn pattern(&self, board: &impl AnyBoard) -> Pattern {
        let beside_z = |cell| bits::lowest_digit(board.candidates(cell) & !bits::only(self.z));
        let [first, second] = self.pincers;
        let cells = vec![self.pivot, first, second];
        let digits = vec![beside_z(first), beside_z(second), self.z];
        Pattern::new(board.box_of(self.pivot), cells, digits)
    }
}

/// The names of a wing's three cells, and of its three digits.
pub fn names(pattern: &Pattern, words: &Words<'_>) -> [[String; 3]; 2] {
    [
        [0, 1, 2].map(|index| words.cell(pattern.cells[index])),
        [0, 1, 2].map(|index| words.digit(pattern.digits[index])),
    ]
}
