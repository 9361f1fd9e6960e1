//! How far a puzzle is from the difficulty that was asked for.

use std::cmp::Reverse;
use std::collections::HashMap;

use sudoku_core::{CLASSIC_ONLY, Grid, Limits};
use sudoku_logic::se::{Ladder, Rating, Score};
use sudoku_logic::{Board, grade};

use crate::guess_counter::GuessCounter;
use crate::random::Random;
use crate::{Generated, Miss, Options};

const MAX_KNOWN_RATINGS: usize = 4096;

/// Less is better, and earlier fields matter more. A field counts only if those before it are 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    /// Clues beyond those asked for or, on a pattern, solutions beyond one.
    pub(crate) excess: u64,
    grades: usize,
    /// From the range of Sudoku Explainer ratings.
    tenths: u8,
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
        self.excess == 0 && self.grades == 0 && self.tenths == 0
    }
}

pub(crate) struct Scorer<'a> {
    pub(crate) options: &'a Options,
    pub(crate) counter: GuessCounter,
    limits: Limits,
    /// It is built when it is first needed.
    ladder: Option<Ladder>,
    /// A climb often comes back to a puzzle, and a hard one is slow to rate.
    known: HashMap<Grid, Rating>,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(options: &'a Options, counter: GuessCounter, limits: Limits) -> Scorer<'a> {
        let (ladder, known) = Default::default();
        Scorer {
            options,
            counter,
            limits,
            ladder,
            known,
        }
    }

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
        if let (0, Some(range)) = (distance.grades, self.options.se) {
            // A puzzle that is further above the range than the best is from it needs no number.
            let rated_best = best.filter(|best| best.excess == 0 && best.grades == 0);
            let slack = rated_best.map_or(u8::MAX, |best| best.tenths);
            let ceiling = Score::from_tenths(range.high.tenths().saturating_add(slack));
            let rating = self.rate(puzzle, ceiling.min(Score::MAX));
            distance.tenths = rating.map_or(u8::MAX, |rating| range.distance(rating.er));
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
        let wanted = self.options.difficulty_at(index).unwrap_or(nearest);
        let range = self.options.se.filter(|_| wanted == nearest);
        match range.and_then(|range| Some((range, self.rate(best, Score::MAX)?.er))) {
            Some((wanted, nearest)) => Miss::Se {
                wanted,
                nearest,
                attempts,
            },
            None => Miss::Grade {
                wanted,
                nearest,
                attempts,
            },
        }
    }

    /// The Sudoku Explainer rating, unless it is above the ceiling or the work is cancelled.
    fn rate(&mut self, puzzle: &Grid, ceiling: Score) -> Option<Rating> {
        if CLASSIC_ONLY {
            return None;
        }
        if let Some(&rating) = self.known.get(puzzle) {
            return Some(rating).filter(|rating| rating.er <= ceiling);
        }
        let board = Board::new(puzzle.as_puzzle());
        let ladder = self.ladder.get_or_insert_default();
        let rating = ladder.rate(board, ceiling, &self.limits).ok()?;
        if self.known.len() == MAX_KNOWN_RATINGS {
            self.known.clear();
        }
        self.known.insert(puzzle.clone(), rating);
        Some(rating)
    }

    /// Adds the measures of difficulty that were asked for.
    pub(crate) fn label(&mut self, generated: &mut Generated) {
        let (options, puzzle) = (self.options, generated.puzzle.as_puzzle());
        let measured = || options.with_grade.then(|| grade(puzzle));
        generated.grade = options.difficulty_at(generated.index).or_else(measured);
        generated.se = options
            .se
            .and_then(|range| self.rate(&generated.puzzle, range.high));
    }
}
