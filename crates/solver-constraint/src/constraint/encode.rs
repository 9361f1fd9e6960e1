//! A board as a formula for the learner.
//!
//! Each candidate is a variable. So is "the digit lies where this line crosses this box", wherever
//! that stands for several candidates: the groups then yield locked candidates by themselves, and
//! the clauses learned are more general.

use sudoku_core::set_bits;

use super::depth_first::Branch;
use super::group_table::Candidate;
use super::masks::MaskBoard;
use super::matching::find_unusable;
use crate::bits::at_most_one;
use crate::learn::{Formula, Literal};

const ROWS: usize = 0;
const COLUMNS: usize = 1;

#[derive(Default)]
pub(super) struct Encoder {
    /// The literal of each candidate that is open.
    literals: Vec<Literal>,
    /// For each candidate's variable, the literals that say that its digit lies where its box
    /// crosses its row, and its column. They are its own literal where no other shares the crossing.
    crossings: Vec<[Literal; 2]>,
    /// The group that is being gathered.
    group: Vec<Literal>,
}

impl Encoder {
    /// Encodes a board that is at its fixed point, with a clause against each finished branch of
    /// `path`, so that the learner does not search it again.
    pub fn encode(&mut self, board: &MaskBoard, path: &[Branch], formula: &mut Formula) {
        let side = board.table.shape.side();
        self.add_cells(board, formula);
        for digit in 0..side {
            for line in 0..side {
                self.add_line(board, ROWS, line, digit, formula);
                self.add_line(board, COLUMNS, line, digit, formula);
            }
            (0..side).for_each(|box_| self.add_box(board, box_, digit, formula));
        }
        formula.facts.clear();
        for house in 0..3 * side {
            find_unusable(board, house, |candidate| {
                formula.facts.push(!self.literal(candidate))
            });
        }
        formula.clauses.clear();
        for index in (0..path.len()).filter(|&index| path[index].finished) {
            let standing = path[..index].iter().filter(|earlier| !earlier.finished);
            let guesses = standing.chain([&path[index]]);
            let candidates = guesses.map(|it| board.table.member(it.guess.0, it.guess.1));
            formula.clauses.push(candidates.map(|it| !self.literal(it)));
        }
    }

    fn literal(&self, candidate: Candidate) -> Literal {
        self.literals[usize::from(candidate)]
    }

    fn members(
        &self,
        board: &MaskBoard,
        group: usize,
        places: u32,
    ) -> impl Iterator<Item = Literal> {
        set_bits(places).map(move |place| self.literal(board.table.member(group, place)))
    }

    fn add_cells(&mut self, board: &MaskBoard, formula: &mut Formula) {
        let shape = board.table.shape;
        self.literals
            .resize(shape.cells() * shape.side(), Literal::default());
        self.crossings.clear();
        formula.placements.clear();
        formula.groups.clear();
        board.digits.clone_into(&mut formula.grid);
        for cell in (0..shape.cells()).filter(|&cell| board.open(cell) != 0) {
            formula.grid[cell] = 0;
            for digit in set_bits(board.open(cell)) {
                let literal = Literal::positive(formula.placements.len());
                self.literals[usize::from(board.table.member(cell, digit))] = literal;
                self.crossings.push([literal; 2]);
                formula.placements.push((cell as u16, digit as u8 + 1));
            }
            formula
                .groups
                .push(self.members(board, cell, board.open(cell)));
        }
        formula.variables = formula.placements.len();
    }

    fn add_line(
        &mut self,
        board: &MaskBoard,
        direction: usize,
        line: usize,
        digit: usize,
        formula: &mut Formula,
    ) {
        let shape = board.table.shape;
        let group = board
            .table
            .places_group(direction * shape.side() + line, digit);
        let length = [shape.box_columns(), shape.box_rows()][direction];
        let open = board.open(group);
        if open == 0 {
            return;
        }
        for first in (0..shape.side()).step_by(length) {
            let places = open & ((1 << length) - 1) << first;
            if at_most_one(places) || places == open {
                continue;
            }
            let crossing = Literal::positive(formula.variables);
            formula.variables += 1;
            formula
                .groups
                .push(self.members(board, group, places).chain([!crossing]));
            for place in set_bits(places) {
                let member = self.literal(board.table.member(group, place));
                self.crossings[member.variable()][direction] = crossing;
            }
        }
        self.gather_crossings(board, group, direction);
        formula.groups.push(self.group.iter().copied());
    }

    /// A digit lies in one row of a box, and in one column. Each is a group, but a group that lists
    /// only single candidates adds nothing to the other.
    fn add_box(&mut self, board: &MaskBoard, box_: usize, digit: usize, formula: &mut Formula) {
        let group = board
            .table
            .places_group(2 * board.table.shape.side() + box_, digit);
        let places = board.open(group).count_ones() as usize;
        let mut added = places == 0;
        for direction in [ROWS, COLUMNS] {
            self.gather_crossings(board, group, direction);
            if self.group.len() < places || direction == COLUMNS && !added {
                formula.groups.push(self.group.iter().copied());
                added = true;
            }
        }
    }

    /// Lists the distinct crossings that hold a group's candidates.
    fn gather_crossings(&mut self, board: &MaskBoard, group: usize, direction: usize) {
        self.group.clear();
        for place in set_bits(board.open(group)) {
            let member = self.literal(board.table.member(group, place));
            let crossing = self.crossings[member.variable()][direction];
            if !self.group.contains(&crossing) {
                self.group.push(crossing);
            }
        }
    }
}
