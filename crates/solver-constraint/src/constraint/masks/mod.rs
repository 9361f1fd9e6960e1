//! A board of any shape in bit masks: one for the digits of each cell, and one for the places of
//! each digit in each house. A mask that is left one bit is a single, and goes on a work list.

mod choice;
mod load;
mod locked;

use sudoku_core::{Observer, Search, Shape};

use super::depth_first::{Board, Clues, DeadEnd, Guess};
use super::group_table::{Candidate, GroupTable, Membership};
use crate::bits::at_most_one;

/// Marks a group that has its candidate. It has two bits, so that it never looks like a single.
const CLOSED: u32 = 0b11 << 30;

/// Holds the state of any shape, or its work list, in which a group comes twice at most. An index
/// modulo this power of two needs no bounds check.
const CAPACITY: usize = (8 * Shape::MAX_SIDE * Shape::MAX_SIDE + 1).next_power_of_two();

/// The length of the work list, and whether it shows a dead end. It is small, so that a loop can keep it in registers.
#[derive(Clone, Copy, Default)]
struct DueGroups {
    groups: usize,
    /// Whether one has no place left, so that the singles before it need not be placed.
    any_empty: bool,
}

impl DueGroups {
    /// Lists a group if it has one place left or none.
    #[inline(always)]
    fn note(&mut self, group: u16, left: u32, work: &mut [u16; CAPACITY]) {
        // To write always and count sometimes spares a branch that cannot be predicted.
        work[self.groups % CAPACITY] = group;
        self.groups += usize::from(at_most_one(left));
        self.any_empty |= left == 0;
    }

    /// Takes a candidate out of its groups, and notes them.
    #[inline(always)]
    fn remove(
        &mut self,
        memberships: &[Membership; 4],
        state: &mut [u32; CAPACITY],
        work: &mut [u16; CAPACITY],
    ) {
        for membership in memberships {
            let left = &mut state[usize::from(membership.group) % CAPACITY];
            *left &= !(1 << membership.place);
            self.note(membership.group, *left, work);
        }
    }
}

/// A grid in the course of a search.
pub(super) struct MaskBoard {
    pub table: GroupTable,
    /// The places left in each group, then the number of free cells in each house.
    state: Box<[u32; CAPACITY]>,
    /// Earlier states, back to back. To copy one is cheaper than to undo each strike.
    saved: Vec<u32>,
    /// The work list: its first entries are the groups that were left one place or none.
    work: Box<[u16; CAPACITY]>,
    pending: DueGroups,
    /// The digit of each cell that is filled, and anything in the others.
    pub digits: Vec<u8>,
    /// The cells that were left free by the load, with their candidates then.
    blanks: Vec<(u16, u32)>,
    /// Those of them that are filled now, in order.
    filled: Vec<u16>,
}

impl MaskBoard {
    pub fn new(shape: Shape) -> MaskBoard {
        MaskBoard {
            state: Box::new([0; CAPACITY]),
            saved: Vec::new(),
            work: Box::new([0; CAPACITY]),
            pending: DueGroups::default(),
            digits: vec![0; shape.cells()],
            filled: Vec::with_capacity(shape.cells()),
            blanks: Vec::new(),
            table: GroupTable::new(shape),
        }
    }

    /// The places left in a group, or none if it is closed. A cell's group has the cell's number.
    #[inline]
    pub fn open(&self, group: usize) -> u32 {
        self.state[group % CAPACITY] & !CLOSED
    }

    /// The free cells in each of a cell's houses, summed.
    #[inline]
    fn free_peers(&self, cell: usize) -> u32 {
        let free = &self.state[self.table.groups()..];
        let [row, column, box_] = self.table.houses.houses(cell);
        free[row] + free[column] + free[box_]
    }

    /// Fills a cell, and strikes the candidate's rivals: the other members of its groups.
    #[inline]
    fn place(&mut self, candidate: Candidate) {
        let (table, state, work) = (&self.table, &mut *self.state, &mut *self.work);
        let (cell, digit) = table.cell_and_digit(candidate);
        self.digits[cell] = digit;
        self.filled.push(cell as u16);
        for house in table.houses.houses(cell) {
            state[table.groups() + house] -= 1;
        }
        let memberships = table.memberships(candidate);
        // One set for all four groups, since the end of a loop over each would be mispredicted.
        let mut rivals = 0u128;
        for membership in memberships.iter().rev() {
            let left = &mut state[usize::from(membership.group) % CAPACITY];
            *left ^= CLOSED | 1 << membership.place;
            rivals = rivals << 32 | u128::from(*left & !CLOSED);
        }
        // The box's rivals on the cell's row or column are in the set already.
        rivals &= !(u128::from(!table.off_lines(memberships[3].place)) << 96);
        let mut pending = self.pending;
        while rivals != 0 {
            let next = rivals.trailing_zeros() as usize;
            rivals &= rivals - 1;
            let rival = table.member(usize::from(memberships[next / 32].group), next % 32);
            pending.remove(table.memberships(rival), state, work);
        }
        self.pending = pending;
    }

    /// Places naked and hidden singles until the work list is empty.
    fn place_singles<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), DeadEnd> {
        let mut next = 0;
        while next < self.pending.groups {
            if self.pending.any_empty {
                return Err(DeadEnd);
            }
            let group = usize::from(self.work[next]);
            next += 1;
            if self.state[group] != CLOSED {
                let place = self.state[group].trailing_zeros() as usize;
                let candidate = self.table.member(group, place);
                let (cell, digit) = self.table.cell_and_digit(candidate);
                search.deduce(cell, digit);
                self.place(candidate);
            }
        }
        self.pending = DueGroups::default();
        Ok(())
    }

    fn state_size(&self) -> usize {
        self.table.groups() + 3 * self.table.shape.side()
    }
}

impl Board for MaskBoard {
    fn load<O: Observer>(
        &mut self,
        input: Clues<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), DeadEnd> {
        self.load_input(input, search)
    }

    fn propagate<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), DeadEnd> {
        loop {
            self.place_singles(search)?;
            if self.is_full() || !self.strike_locked() {
                return Ok(());
            }
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.filled.len() == self.blanks.len()
    }

    fn write_solution(&self, grid: &mut [u8]) {
        grid.copy_from_slice(&self.digits);
    }

    fn choose(&self) -> Guess {
        let group = choice::tightest_group(self);
        let place = self.open(group).trailing_zeros() as usize;
        let (cell, digit) = self.table.cell_and_digit(self.table.member(group, place));
        (cell, usize::from(digit - 1))
    }

    fn guess(&mut self, (cell, digit): Guess) {
        let size = self.state_size();
        self.saved.extend_from_slice(&self.state[..size]);
        self.place(self.table.member(cell, digit));
    }

    #[inline]
    fn strike(&mut self, (cell, digit): Guess) {
        let groups = self.table.memberships(self.table.member(cell, digit));
        self.pending.remove(groups, &mut self.state, &mut self.work);
    }

    fn restore<O: Observer>(&mut self, search: &mut Search<'_, O>) {
        let size = self.state_size();
        let start = self.saved.len() - size;
        self.state[..size].copy_from_slice(&self.saved[start..]);
        self.saved.truncate(start);
        self.pending = DueGroups::default();
        let free_in_rows = &self.state[self.table.groups()..][..self.table.shape.side()];
        let free: u32 = free_in_rows.iter().sum();
        for cell in self.filled.drain(self.blanks.len() - free as usize..).rev() {
            search.retreat(usize::from(cell));
        }
    }
}
