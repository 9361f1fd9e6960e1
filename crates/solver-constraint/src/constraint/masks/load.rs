//! From a candidate set for each cell to a board.

use sudoku_core::{Observer, Search, Shape, set_bits};

use super::{CLOSED, DueGroups, MaskBoard};
use crate::bits::{Overlap, at_most_one};
use crate::constraint::depth_first::{Clues, DeadEnd};

/// The digits placed in each house.
type Used = [u32; 3 * Shape::MAX_SIDE];

/// The digits of a set that none of a cell's houses has.
#[inline]
fn unused(set: u32, [row, column, box_]: [usize; 3], used: &Used) -> u32 {
    set & !(used[row] | used[column] | used[box_])
}

impl MaskBoard {
    pub(super) fn load_input<O: Observer>(
        &mut self,
        input: Clues<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), DeadEnd> {
        self.saved.clear();
        self.filled.clear();
        self.pending = DueGroups::default();
        let mut used = [0; 3 * Shape::MAX_SIDE];
        match input {
            Clues::Givens(puzzle) => self.load_givens(puzzle.candidate_sets(), &mut used)?,
            Clues::Marks(sets) => self.load_givens(sets.iter().copied(), &mut used)?,
        }
        // Sweeps need no groups, so an easy grid is spared the cost of building them.
        while self.sweep_naked_singles(&mut used, search)? || self.expose_hidden_singles() {}
        if !self.blanks.is_empty() {
            self.build_groups(&used);
        }
        Ok(())
    }

    #[inline]
    fn load_givens(
        &mut self,
        sets: impl Iterator<Item = u32>,
        used: &mut Used,
    ) -> Result<(), DeadEnd> {
        // Givens are sorted to the back and blanks to the front without a branch, which would
        // often be mispredicted.
        self.blanks.resize(self.digits.len(), (0, 0));
        let cells = &mut self.blanks[..];
        let (mut front, mut back) = (0, cells.len());
        for (cell, set) in (0..).zip(sets) {
            (cells[front], cells[back - 1]) = ((cell, set), (cell, set));
            front += usize::from(!at_most_one(set));
            back -= usize::from(at_most_one(set));
        }
        for &(cell, set) in &cells[front..] {
            let houses = self.table.houses.houses(usize::from(cell));
            if unused(set, houses, used) == 0 {
                return Err(DeadEnd);
            }
            houses.iter().for_each(|&house| used[house] |= set);
            self.digits[usize::from(cell)] = set.trailing_zeros() as u8 + 1;
        }
        self.blanks.truncate(front);
        Ok(())
    }

    /// Passes once over the blanks, and says whether it filled any.
    #[inline(always)]
    fn sweep_naked_singles<O: Observer>(
        &mut self,
        used: &mut Used,
        search: &mut Search<'_, O>,
    ) -> Result<bool, DeadEnd> {
        let (blanks, mut kept) = (&mut self.blanks[..], 0);
        for index in 0..blanks.len() {
            let (cell, set) = blanks[index];
            let houses = self.table.houses.houses(usize::from(cell));
            let set = unused(set, houses, used);
            if !at_most_one(set) {
                blanks[kept] = (cell, set);
                kept += 1;
            } else if set == 0 {
                return Err(DeadEnd);
            } else {
                let digit = set.trailing_zeros() as u8 + 1;
                houses.iter().for_each(|&house| used[house] |= set);
                self.digits[usize::from(cell)] = digit;
                search.deduce(usize::from(cell), digit);
            }
        }
        let progress = kept < self.blanks.len();
        self.blanks.truncate(kept);
        Ok(progress)
    }

    /// Makes each hidden single a naked one, and says whether there were any.
    #[inline]
    fn expose_hidden_singles(&mut self) -> bool {
        if self.blanks.is_empty() {
            return false;
        }
        let mut possible = [Overlap::default(); 3 * Shape::MAX_SIDE];
        for &(cell, set) in &self.blanks {
            for house in self.table.houses.houses(usize::from(cell)) {
                possible[house].add(set);
            }
        }
        let mut any = 0;
        for (cell, set) in &mut self.blanks {
            let [row, column, box_] = self.table.houses.houses(usize::from(*cell));
            let hidden =
                *set & !(possible[row].twice & possible[column].twice & possible[box_].twice);
            // If two digits are hidden in one cell, take one. The other is then left no place, which
            // the search finds later.
            *set = if hidden == 0 {
                *set
            } else {
                hidden & hidden.wrapping_neg()
            };
            any |= hidden;
        }
        any != 0
    }

    fn build_groups(&mut self, used: &Used) {
        let (table, state) = (&self.table, &mut self.state[..]);
        let (side, groups) = (table.shape.side(), table.groups());
        state[..groups].fill(CLOSED);
        state[groups..][..3 * side].fill(0);
        let lacking = |house: usize| {
            let digits = set_bits(table.shape.all_digits() & !used[house]);
            digits.map(move |digit| table.places_group(house, digit))
        };
        let mut open = 0;
        (0..3 * side).flat_map(lacking).for_each(|group| {
            state[group] = 0;
            self.work[open] = group as u16;
            open += 1;
        });
        for &(cell, set) in &self.blanks {
            let cell = usize::from(cell);
            state[cell] = set;
            table
                .houses
                .houses(cell)
                .iter()
                .for_each(|house| state[groups + house] += 1);
            for digit in set_bits(set) {
                for membership in &table.memberships(table.member(cell, digit))[1..] {
                    state[usize::from(membership.group)] |= 1 << membership.place;
                }
            }
        }
        for index in 0..open {
            let group = self.work[index];
            self.pending
                .note(group, state[usize::from(group)], &mut self.work);
        }
    }
}
