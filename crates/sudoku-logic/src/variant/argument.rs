//! The fewest facts of the board from which one clue makes a step.

use sudoku_core::{Meter, Stop};

use super::board::VariantBoard;
use super::clue::{Clue, Confined};
use super::constraint::Sets;
use super::phrase::Phrase;
use super::search::needs;
use crate::{Candidate, Technique, bits};

/// More sets of digits than this are not listed.
const MAX_SETS: usize = 4;

/// Why one clue removes some candidates.
pub struct Argument<'a> {
    pub(super) board: &'a VariantBoard<'a>,
    pub(super) clue: &'a Clue,
    /// The digit that the clue must hold, if that is the argument.
    pub(super) required: Option<u8>,
    /// Ascending.
    pub lost: Vec<Candidate>,
    /// What is taken as known of each cell of the clue. It is every digit if the cell does not matter.
    pub(super) known: Vec<u32>,
}

impl<'a> Argument<'a> {
    /// Takes as much of what a clue removes as has one short reason.
    pub fn new(
        board: &'a VariantBoard<'a>,
        clue: &'a Clue,
        technique: Technique,
        mut lost: Vec<Candidate>,
        meter: &mut Meter<'_>,
    ) -> Result<Argument<'a>, Stop> {
        let required = (technique == Technique::RequiredDigit).then(|| lost[0].digit);
        lost.sort_unstable();
        lost.dedup();
        let mut known = Vec::new();
        board.read(clue, technique, &mut known);
        let mut argument = Argument {
            board,
            clue,
            required,
            lost,
            known,
        };
        let all_lost = argument.lost.clone();
        argument.focus();
        argument.forget(meter)?;
        argument.widen(all_lost);
        Ok(argument)
    }

    /// Keeps what the clue's own digits remove, or else the digits that it cannot hold at all, or
    /// else the losses of one cell.
    fn focus(&mut self) {
        if let Some(digit) = self.required {
            return self.lost.retain(|it| it.digit == digit);
        }
        let bare = |&cell: &usize| {
            if self.board.blanks.has(cell) {
                self.all()
            } else {
                self.board.possible(cell)
            }
        };
        let bare = Vec::from_iter(self.clue.cells.iter().map(bare));
        let (by_bare, by_known) = (self.narrowed(&bare), self.narrowed(&self.known));
        let held = by_known.iter().fold(0, |set, it| set | it);
        let (_, tightest) = self.board.tightest(&self.lost);
        let is_set = self.clue.constraint.sets().is_some();
        let choices: [&dyn Fn(&Candidate) -> bool; 3] = [
            &|it| self.lacks(&by_bare, it),
            &|it| is_set && held & bits::only(it.digit) == 0,
            &|it| it.cell == tightest,
        ];
        let kept = choices.map(|keeps| Vec::from_iter(self.lost.iter().copied().filter(keeps)));
        if !kept[0].is_empty() {
            self.known = bare;
        }
        self.lost = kept
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default();
    }

    /// Takes too what the same facts remove from the cells that they do not speak of.
    fn widen(&mut self, mut lost: Vec<Candidate>) {
        if self.required.is_none() && self.placement().is_none() && self.shown_sets().is_none() {
            let left = self.narrowed(&self.known);
            let follows = |it: &Candidate| {
                self.set_of(&self.known, it.cell) == self.all() && self.lacks(&left, it)
            };
            lost.retain(|it| self.lost.contains(it) || follows(it));
            self.lost = lost;
        }
    }

    /// Drops each fact that the conclusion does not need, and weakens those that are then shorter.
    fn forget(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (all, cells) = (self.all(), &self.clue.cells);
        let mut order = Vec::from_iter(
            (0..cells.len()).filter(|&at| self.board.blanks.has(cells[at]) || !self.lists_sets()),
        );
        order.sort_by_key(|&at| std::cmp::Reverse(self.known[at].count_ones()));
        for &at in &order {
            meter.work(cells.len() as u64)?;
            self.try_knowing(at, all);
        }
        for at in order
            .into_iter()
            .filter(|&at| self.board.blanks.has(cells[at]))
        {
            let before = self.known[at];
            for digit in bits::digits(all & !before) {
                meter.work(cells.len() as u64)?;
                self.try_knowing(at, self.known[at] | bits::only(digit));
            }
            if Phrase::new(before, all).length() < Phrase::new(self.known[at], all).length() {
                self.known[at] = before;
            }
        }
        Ok(())
    }

    fn try_knowing(&mut self, at: usize, set: u32) {
        let before = std::mem::replace(&mut self.known[at], set);
        if before != set && !self.follows_from(self.clue) {
            self.known[at] = before;
        }
    }

    pub(super) fn follows_from(&self, clue: &Clue) -> bool {
        if let Some(digit) = self.required {
            return needs(clue, &self.known, digit);
        }
        let mut sets = self.known.clone();
        clue.narrow(&mut sets) && self.lost.iter().all(|it| self.lacks(&sets, it))
    }

    pub(super) fn narrowed(&self, sets: &[u32]) -> Vec<u32> {
        let mut sets = sets.to_vec();
        self.clue.narrow(&mut sets);
        sets
    }

    fn lacks(&self, sets: &[u32], candidate: &Candidate) -> bool {
        self.set_of(sets, candidate.cell) & bits::only(candidate.digit) == 0
    }

    pub(super) fn set_of(&self, sets: &[u32], cell: usize) -> u32 {
        let its = self.clue.cells.iter().zip(sets).filter(|it| *it.0 == cell);
        its.fold(self.all(), |set, it| set & it.1)
    }

    pub(super) fn all(&self) -> u32 {
        self.board.layout.shape.all_digits()
    }

    fn lists_sets(&self) -> bool {
        matches!(
            self.clue.constraint.sets(),
            Some(Sets::Total(_) | Sets::Run)
        )
    }

    /// The digit that it leaves its one cell, if so.
    pub fn placement(&self) -> Option<Candidate> {
        let cell = self.lost[0].cell;
        let left = self.set_of(&self.narrowed(&self.known), cell);
        let is_placed = self.required.is_none()
            && left.is_power_of_two()
            && left & self.board.candidates(cell) != 0;
        (is_placed && self.lost.iter().all(|it| it.cell == cell)).then(|| Candidate {
            cell,
            digit: bits::lowest_digit(left),
        })
    }

    /// For each cell, the digits that it must be known to lack.
    pub fn premises(&self) -> Vec<(usize, u32)> {
        let (layout, placed_by) = (&self.board.layout, self.required.map_or(0, bits::only));
        let own =
            (self.clue.cells.iter().zip(&self.known)).map(|(&cell, set)| (cell, !set | placed_by));
        let in_house = |it: Confined| {
            let cells = layout.houses[layout.number(it.house)].set.cells();
            cells.map(move |cell| (cell, bits::only(it.digit)))
        };
        own.chain(self.clue.confined.into_iter().flat_map(in_house))
            .collect()
    }

    /// The sets of digits that the cells may hold, if they are few and show the move by themselves.
    pub(super) fn shown_sets(&self) -> Option<Vec<u32>> {
        let allowed = self.clue.constraint.sets().filter(|_| self.lists_sets())?;
        let (mut sets, confined) = (
            Vec::new(),
            self.clue.confined.map_or(0, |it| bits::only(it.digit)),
        );
        allowed.for_each(&self.known, |set, _| {
            sets.extend((set & confined == confined).then_some(set))
        });
        let is_absent = |it: &Candidate| sets.iter().all(|set| set & bits::only(it.digit) == 0);
        let show_it = self.required.is_some() || self.lost.iter().all(is_absent);
        (show_it && sets.len() <= MAX_SETS).then_some(sets)
    }
}
