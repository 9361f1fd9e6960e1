//! What follows from every candidate at once, along links that leave the grid as it is.
//!
//! A *weak* link joins two candidates that cannot both be on: those of one cell, or of one digit in
//! a house. A *strong* link joins two that cannot both be off, as the cell or house has no third. A
//! chain alternates between the two. The candidates are numbered, and each has a row of bits: those
//! that are off if it is on. Level `k` of the rows holds what `2k + 1` links or fewer reach, and one
//! pass over the links gives the next level. So the shortest chain from every start costs about as
//! much as a few searches from one.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use sudoku_core::set_bits;

use super::Fact;
use crate::bitboard::{Bitboard, HOUSES_OF, cells};
use crate::bits;

/// A set of candidates, by their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Set([0; WORDS]);

    #[inline]
    pub fn toggle(&mut self, number: usize) {
        self.0[number / 64 % WORDS] ^= 1 << (number % 64);
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64 % WORDS] |= 1 << (number % 64);
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64 % WORDS] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Set(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The members, ascending.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| set_bits(self.0[word]).map(move |bit| word * 64 + bit))
    }
}

impl<const WORDS: usize> Default for Set<WORDS> {
    fn default() -> Self {
        Set::EMPTY
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Set(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Set(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for Set<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Which links a chain may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Links {
    /// Only those in houses, so that it stays on one digit.
    X,
    /// Strong links only in cells.
    Y,
    #[default]
    Any,
}

#[derive(Default)]
pub struct Reach<const WORDS: usize> {
    /// The candidates by cell and then digit, as facts that are on. A lone one has no links, and is
    /// left out.
    candidates: Vec<Fact>,
    /// For each cell, the number of each of its candidates.
    numbers: Vec<[u16; 9]>,
    /// For each candidate, its weak links in its houses, and all its weak links.
    in_houses: Vec<Set<WORDS>>,
    anywhere: Vec<Set<WORDS>>,
    /// The strong links, each in both directions: those in cells, then those in houses.
    all_strong: Vec<[u16; 2]>,
    strong_in_cells: usize,

    links: Links,
    /// For each candidate, those that are on if it is off.
    strong_of: Vec<Set<WORDS>>,
    /// The candidates that have a strong link.
    linked: Set<WORDS>,
    /// Two candidates, of which the first being on makes the second on by two links.
    implications: Vec<[u16; 2]>,
    /// The levels, back to back.
    rows: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Reach<WORDS> {
    /// Finds the links of a grid, whose candidates must fit in a set.
    pub fn load(&mut self, grid: &Bitboard) {
        self.candidates.clear();
        self.numbers.resize(81, [0; 9]);
        self.anywhere.clear();
        self.all_strong.clear();
        let mut regions = [[Set::EMPTY; 9]; 27];
        // For each house and digit, the last two candidates met; and the digits met 1, 2 and 3 times.
        let (mut latest, mut counts) = ([[[0; 2]; 9]; 27], [[0; 3]; 27]);
        for cell in cells(grid.cells_with_at_least()[1]) {
            let (digits, first, mut in_cell) = (grid.at(cell), self.candidates.len(), Set::EMPTY);
            let houses = HOUSES_OF[cell].map(usize::from);
            for index in set_bits(digits) {
                let number = self.candidates.len();
                self.candidates.push(Fact::new(cell, index as u8 + 1, true));
                self.numbers[cell][index] = number as u16;
                in_cell.insert(number);
                for house in houses {
                    regions[house][index].insert(number);
                    latest[house][index] = [latest[house][index][1], number as u16];
                }
            }
            self.anywhere.resize(self.candidates.len(), in_cell);
            for house in houses {
                let [once, twice, thrice] = counts[house];
                counts[house] = [
                    once | digits,
                    twice | once & digits,
                    thrice | twice & digits,
                ];
            }
            if bits::is_pair(digits) {
                let first = first as u16;
                self.all_strong
                    .extend([[first, first + 1], [first + 1, first]]);
            }
        }
        self.strong_in_cells = self.all_strong.len();
        for (latest, [_, twice, thrice]) in latest.iter().zip(counts) {
            for [one, other] in set_bits(twice & !thrice).map(|index| latest[index]) {
                self.all_strong.extend([[one, other], [other, one]]);
            }
        }
        self.in_houses.clear();
        for (number, (on, anywhere)) in self.candidates.iter().zip(&mut self.anywhere).enumerate() {
            let region = |kind: usize| {
                regions[usize::from(HOUSES_OF[on.cell()][kind])][usize::from(on.digit - 1)]
            };
            let mut itself = Set::EMPTY;
            itself.insert(number);
            let in_houses = (region(0) | region(1) | region(2)).without(itself);
            self.in_houses.push(in_houses);
            *anywhere = in_houses | anywhere.without(itself);
        }
    }

    /// Goes back to level 0. Only the rows of candidates with a strong link will grow, unless
    /// `for_all` is set.
    pub fn start(&mut self, links: Links, for_all: bool) {
        self.links = links;
        let strong = &self.all_strong[self.strong_range()];
        let weak = if links == Links::X {
            &self.in_houses
        } else {
            &self.anywhere
        };
        self.rows.clone_from(weak);
        self.strong_of.clear();
        self.strong_of.resize(weak.len(), Set::EMPTY);
        self.linked = Set::EMPTY;
        for &[off, on] in strong {
            self.strong_of[usize::from(off)].insert(on.into());
            self.linked.insert(off.into());
        }
        self.implications.clear();
        let growing = if for_all {
            Set([u64::MAX; WORDS])
        } else {
            self.linked
        };
        for &[off, on] in strong {
            let mut causes = weak[usize::from(off)] & growing;
            causes.toggle(on.into());
            causes
                .iter()
                .for_each(|cause| self.implications.push([cause as u16, on]));
        }
    }

    /// Adds a level, unless it would be the same as the last.
    pub fn deepen(&mut self) -> bool {
        let (count, end) = (self.candidates.len(), self.rows.len());
        self.rows.extend_from_within(end - count..);
        let (last, next) = self.rows[end - count..].split_at_mut(count);
        for &[cause, effect] in &self.implications {
            next[usize::from(cause)] |= last[usize::from(effect)];
        }
        let has_grown = last != next;
        if !has_grown {
            self.rows.truncate(end);
        }
        has_grown
    }

    /// The most links that the last level allows.
    pub fn depth(&self) -> u32 {
        (2 * self.rows.len() / self.candidates.len().max(1)).max(2) as u32 - 1
    }

    /// The candidates that are off if this one is on, at the last level.
    #[inline]
    pub fn row(&self, number: usize) -> Set<WORDS> {
        self.rows[self.rows.len() - self.candidates.len() + number]
    }

    /// The rows of a candidate, from level 0.
    #[inline]
    pub fn levels(&self, number: usize) -> impl Iterator<Item = &Set<WORDS>> {
        self.rows[number..].iter().step_by(self.candidates.len())
    }

    /// The fewest links by which one candidate being on makes any of some others off.
    #[inline]
    pub fn distance(&self, on: usize, off: Set<WORDS>) -> Option<u32> {
        let level = self.levels(on).position(|&row| !(row & off).is_empty())?;
        Some(2 * level as u32 + 1)
    }

    /// The candidates that are off by one link if this one is on.
    #[inline]
    pub fn weak_of(&self, number: usize) -> Set<WORDS> {
        self.rows[number]
    }

    /// The candidates that are on by one link if this one is off.
    #[inline]
    pub fn strong_of(&self, number: usize) -> Set<WORDS> {
        self.strong_of[number]
    }

    /// The strong links, each in both directions.
    pub fn strong(&self) -> impl Iterator<Item = [usize; 2]> {
        (self.all_strong[self.strong_range()].iter()).map(|&[off, on]| [off.into(), on.into()])
    }

    /// The candidates that have a strong link.
    pub fn linked(&self) -> Set<WORDS> {
        self.linked
    }

    /// The candidate with a number, as a fact that is on.
    #[inline]
    pub fn fact(&self, number: usize) -> Fact {
        self.candidates[number]
    }

    #[inline]
    pub fn number(&self, cell: usize, digit: u8) -> usize {
        self.numbers[cell][usize::from(digit - 1)].into()
    }

    fn strong_range(&self) -> std::ops::Range<usize> {
        match self.links {
            Links::X => self.strong_in_cells..self.all_strong.len(),
            Links::Y => 0..self.strong_in_cells,
            Links::Any => 0..self.all_strong.len(),
        }
    }
}
