//! The puzzles of one call, and where their answers go.

use sudoku_core::{Limits, Outcome};

use crate::escalation::PLAIN_GUESSES;
use crate::frame::{CELLS, Frame};
use crate::lone::Lone;
use crate::node::Node;
use crate::origin::Origin;
use crate::task::{Counters, Effort};

pub struct BatchCall<'a> {
    pub puzzles: &'a [[u8; CELLS]],
    /// A candidate to strike from each puzzle, or empty.
    pub avoided: &'a [(usize, u8)],
    pub limits: &'a Limits,
    pub outcomes: &'a mut [Outcome],
    pub solutions: &'a mut [[u8; CELLS]],
    pub lone: &'a mut Lone,
}

impl<'a> BatchCall<'a> {
    #[inline]
    pub(super) fn origin<'n>(&self, puzzle: usize, first_guess: &'n Node) -> Origin<'n>
    where
        'a: 'n,
    {
        Origin {
            givens: &self.puzzles[puzzle],
            avoided: self.avoided(puzzle),
            first_guess,
        }
    }

    /// The cell in which a puzzle avoids a digit, and that digit.
    #[inline]
    pub(super) fn avoided(&self, puzzle: usize) -> Option<(usize, u8)> {
        self.avoided.get(puzzle).copied().filter(|it| it.1 <= 9)
    }

    /// Answers a puzzle from the start, without the lanes.
    pub fn solve_alone(&mut self, puzzle: usize) {
        let avoided = self.avoided(puzzle);
        let root = avoided.map(|_| Frame::avoiding(&self.puzzles[puzzle], avoided));
        let solution = &mut self.solutions[puzzle];
        let progress = Effort::new(Counters::default(), self.limits, solution, None);
        self.outcomes[puzzle] = match &root {
            Some(root) => self.lone.solve_plainly(root, progress),
            None => self.lone.solve_givens(&self.puzzles[puzzle], progress),
        };
    }

    /// The most guesses that lanes may make for any puzzle.
    #[inline(always)]
    pub(super) fn guesses_in_lanes(&self) -> u16 {
        PLAIN_GUESSES.min(self.limits.guesses().unwrap_or(u64::MAX)) as u16
    }
}
