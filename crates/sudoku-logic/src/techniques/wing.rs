//! The search that the wings share: a cell, the *pivot*, that sees two cells with the candidates
//! XZ and YZ, the *pincers*.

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
pub fn for_each(board: &Board, size: u32, mut visit: impl FnMut(Wing)) {
    let sets = || board.candidates_by_cell().iter().copied().enumerate();
    let mut pairs = Vec::with_capacity(board.shape().cells());
    pairs.extend(sets().filter(|&(_, set)| bits::is_pair(set)));
    let mut pincers = Vec::with_capacity(pairs.len());
    for (pivot, digits) in sets().filter(|&(_, set)| set.count_ones() == size) {
        // An XY-wing's pincer shares one digit with the pivot, and an XYZ-wing's shares both.
        let fits = |set: u32| match size {
            2 => (set & digits).is_power_of_two(),
            _ => set & !digits == 0,
        };
        pincers.clear();
        let fitting = pairs
            .iter()
            .filter(|&&(cell, set)| fits(set) & board.sees(pivot, cell));
        pincers.extend(fitting.map(|&(cell, _)| cell));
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
}

impl Wing {
    /// The candidates for Z that see both pincers.
    pub fn between_pincers<'a>(&self, board: &'a Board) -> impl Iterator<Item = Candidate> + 'a {
        board.common_peers(self.pincers, self.z)
    }

    /// The pivot and the pincers, with the digits X, Y and Z.
    pub fn pattern(&self, board: &Board) -> Pattern {
        let beside_z = |cell| bits::lowest_digit(board.candidates(cell) & !bits::only(self.z));
        let [first, second] = self.pincers;
        Pattern {
            houses: vec![board.box_of(self.pivot)],
            cells: vec![self.pivot, first, second],
            digits: vec![beside_z(first), beside_z(second), self.z],
            ..Pattern::default()
        }
    }
}

/// The names of a wing's three cells, and of its three digits.
pub fn names(pattern: &Pattern, words: &Words<'_>) -> [[String; 3]; 2] {
    [
        [0, 1, 2].map(|index| words.cell(pattern.cells[index])),
        [0, 1, 2].map(|index| words.digit(pattern.digits[index])),
    ]
}
