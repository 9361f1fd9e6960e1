//! A position as numbered candidates, in groups of which each solution has exactly one.

use sudoku_logic::{Board, Candidate};

/// A candidate is in four groups: its cell, and its digit in each of its houses.
pub(super) struct Groups {
    pub candidates: Vec<Candidate>,
    pub groups_of: Vec<[usize; 4]>,
    /// It is empty for a cell or a digit that is already placed.
    pub members: Vec<Vec<u16>>,
}

impl Groups {
    pub fn new(board: &Board) -> Groups {
        let shape = board.shape();
        let mut groups = Groups {
            candidates: Vec::new(),
            groups_of: Vec::new(),
            members: vec![Vec::new(); 4 * shape.cells()],
        };
        for cell in (0..shape.cells()).filter(|&cell| board.cells()[cell] == 0) {
            for bit in sudoku_core::set_bits(board.candidates(cell)) {
                let in_house = |kind, house| kind * shape.cells() + house * shape.side() + bit;
                let own = [
                    cell,
                    in_house(1, shape.row_of(cell)),
                    in_house(2, shape.column_of(cell)),
                    in_house(3, shape.box_of(cell)),
                ];
                for group in own {
                    groups.members[group].push(groups.candidates.len() as u16);
                }
                groups.groups_of.push(own);
                let digit = bit as u8 + 1;
                groups.candidates.push(Candidate { cell, digit });
            }
        }
        groups
    }
}
