//! How far a puzzle is from the difficulty that was asked for.

use std::cmp::Reverse;

use sudoku_core::Grid;
use sudoku_logic::grade;

use crate::guess_counter::GuessCounter;
use crate::random::Random;
use crate::{Generated, Miss, Options};

/// Less is better, and earlier fields matter more. A field counts only if those before it are 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    /// Clues beyond those asked for or, on a pattern, solutions beyond one.
    pub(crate) excess: u64,
    grades: usize,
    guesses: Reverse<u64>,
}

impl Distance {
    pub(crate) fn of_excess(excess: u64) -> Distance {
        Distance {
            excess,
            ..Distance::default()
        }
    }

    pub(crate) fn meets_targets(self) -> bool {
        self.excess == 0 && self.grades == 0
    }
}

pub(crate) struct Scorer<'a> {
    pub(crate) options: &'a Options,
    pub(crate) counter: GuessCounter,
}

impl Scorer<'_> {
    /// The distance of a puzzle with no excess, which is a candidate for this index.
    pub(crate) fn distance(
        &mut self,
        index: u64,
        puzzle: &Grid,
        best: Option<Distance>,
        random: &mut Random,
    ) -> Distance {
        let mut distance = Distance::default();
        if let Some(wanted) = self.options.difficulty_at(index) {
            distance.grades = (grade(puzzle.as_puzzle()) as usize).abs_diff(wanted as usize);
        }
        if self.options.hardest && distance.meets_targets() {
            let to_beat = best.map_or(0, |best| best.guesses.0);
            distance.guesses = Reverse(self.counter.guesses(puzzle, to_beat, random));
        }
        distance
    }

    /// The miss of a search whose best puzzle has no excess.
    pub(crate) fn miss(&mut self, index: u64, best: &Grid, attempts: u64) -> Miss {
        let nearest = grade(best.as_puzzle());
        Miss::Grade {
            wanted: self.options.difficulty_at(index).unwrap_or(nearest),
            nearest,
            attempts,
        }
    }

    /// Adds the measures of difficulty that were asked for.
    pub(crate) fn label(&mut self, generated: &mut Generated) {
        let (options, puzzle) = (self.options, generated.puzzle.as_puzzle());
        let measured = || options.with_grade.then(|| grade(puzzle));
        generated.grade = options.difficulty_at(generated.index).or_else(measured);
    }
}
