//! Which candidates lie in which groups.
//!
//! A *group* is a set of candidates of which exactly one is true, and a *place* is a position in
//! it.
//!
//! Candidate `cell * side + digit` counts digits from 0. Group `cell` holds the digits of a cell,
//! and group `cells + house * side + digit` the places of a digit in a house.

use sudoku_core::{HouseTable, Shape};

/// One digit in one cell.
pub(super) type Candidate = u16;

/// A candidate's place in one group.
#[derive(Clone, Copy, Default)]
pub(super) struct Membership {
    pub group: u16,
    pub place: u8,
}

/// The tables of one shape.
pub(super) struct GroupTable {
    pub shape: Shape,
    /// For each candidate, its membership of the groups of its cell, row, column and box.
    memberships: Vec<[Membership; 4]>,
    /// For each group, the candidate at each place.
    members: Vec<Candidate>,
    pub houses: HouseTable,
    /// For each place of a box, the places on neither its row nor its column.
    off_lines: Vec<u32>,
}

impl GroupTable {
    pub fn new(shape: Shape) -> GroupTable {
        let (side, cells) = (shape.side(), shape.cells());
        let width = shape.box_columns();
        let off_lines = |a: usize| {
            let apart = (0..side).filter(|b| a / width != b / width && a % width != b % width);
            apart.fold(0, |places, b| places | 1 << b)
        };
        let houses = HouseTable::new(shape);
        let mut memberships = Vec::with_capacity(cells * side);
        let mut members = vec![0; 4 * cells * side];
        for cell in 0..cells {
            let (numbers, places) = (houses.houses(cell), houses.places(cell));
            for digit in 0..side {
                let in_house = |kind: usize| (cells + numbers[kind] * side + digit, places[kind]);
                let groups = [(cell, digit), in_house(0), in_house(1), in_house(2)];
                memberships.push(groups.map(|(group, place)| {
                    members[group * side + place] = (cell * side + digit) as Candidate;
                    let (group, place) = (group as u16, place as u8);
                    Membership { group, place }
                }));
            }
        }
        GroupTable {
            shape,
            memberships,
            members,
            houses,
            off_lines: (0..side).map(off_lines).collect(),
        }
    }

    pub fn groups(&self) -> usize {
        4 * self.shape.cells()
    }

    /// The group of the places of a digit in a house.
    #[inline]
    pub fn places_group(&self, house: usize, digit: usize) -> usize {
        self.shape.cells() + house * self.shape.side() + digit
    }

    #[inline]
    pub fn memberships(&self, candidate: Candidate) -> &[Membership; 4] {
        &self.memberships[usize::from(candidate)]
    }

    #[inline]
    pub fn member(&self, group: usize, place: usize) -> Candidate {
        self.members[group * self.shape.side() + place]
    }

    #[inline]
    pub fn off_lines(&self, place: u8) -> u32 {
        self.off_lines[usize::from(place)]
    }

    /// A candidate as the rest of the workspace knows it, with digits from 1.
    #[inline]
    pub fn cell_and_digit(&self, candidate: Candidate) -> (usize, u8) {
        let membership = self.memberships(candidate)[0];
        (usize::from(membership.group), membership.place + 1)
    }
}
