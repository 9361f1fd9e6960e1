//! The attempts at one variant.

use std::cmp::Reverse;

use sudoku_core::Solver;
use sudoku_logic::Grade;

use super::MAX_SMALL_SIDE;
use super::attempt::{Attempt, Setback};
use super::draft::{Clue, Draft};
use super::drawing::draw;
use super::filling::{Filling, global_rules};
use super::prover::Prover;
use crate::geometry::Geometry;
use crate::random::Random;
use crate::signals::Signals;
use crate::{Generated, Miss, Options};

/// The guesses for each search, on small grids and on large ones.
const GUESSES: [u64; 2] = [3000, 300];

/// Makes the variants of one set of options, one after another.
pub(crate) struct VariantSearch<'a> {
    options: &'a Options,
    geometry: &'a Geometry,
    signals: &'a Signals,
    prover: Prover,
}

impl<'a> VariantSearch<'a> {
    pub(crate) fn new(
        options: &'a Options,
        geometry: &'a Geometry,
        solver: Box<dyn Solver>,
        signals: &'a Signals,
    ) -> VariantSearch<'a> {
        let guesses = GUESSES[usize::from(options.shape.side() > MAX_SMALL_SIDE)];
        VariantSearch {
            options,
            geometry,
            signals,
            prover: Prover::new(solver, signals.limits().with_guesses(guesses)),
        }
    }

    pub(crate) fn run(&mut self, index: u64, mut random: Random) -> Result<Generated, Miss> {
        let (wanted, attempts) = (self.options.difficulty_at(index), self.options.attempts());
        self.prover.ceiling = wanted.filter(|&it| it < Grade::Extreme);
        let mut nearest = Setback::NoGrid;
        for attempt in 1..=attempts {
            let result = self.attempt(index, attempt, &mut random);
            self.signals.count_attempts(1, attempt);
            match result {
                Ok(generated) => return Ok(generated),
                Err(_) if self.prover.limits.is_cancelled() => break,
                Err(setback) => nearest = nearest.max(setback),
            }
        }
        let lack = match nearest {
            Setback::Grade(nearest) => {
                let wanted = wanted.expect("a grade was missed");
                return Err(Miss::Grade {
                    wanted,
                    nearest,
                    attempts,
                });
            }
            Setback::Clues(Reverse(nearest)) => {
                let wanted = self.options.clues.expect("a count was missed");
                return Err(Miss::Clues {
                    wanted,
                    nearest,
                    attempts,
                });
            }
            Setback::NoGrid => "full grid that keeps these rules".into(),
            Setback::NoProof => match wanted {
                Some(grade) => format!("{grade} killer without givens"),
                None => "killer without givens".into(),
            },
            Setback::Unneeded(kind) => format!("puzzle that needs every rule, {kind} too,"),
        };
        Err(Miss::Variant { lack, attempts })
    }

    fn attempt(
        &mut self,
        index: u64,
        attempt: u64,
        random: &mut Random,
    ) -> Result<Generated, Setback> {
        let filling = Filling {
            options: self.options,
            geometry: self.geometry,
            prover: &mut self.prover,
            random,
            attempt,
        };
        let (regions, solution) = filling.run().ok_or(Setback::NoGrid)?;
        let drawn = draw(self.options, &solution, random);
        let mut list = [global_rules(self.options), drawn.concat()].concat();
        list.sort();
        let attempt = Attempt {
            options: self.options,
            geometry: self.geometry,
            prover: &mut self.prover,
            random,
            solution: &solution,
            draft: Draft::new(self.options.shape, regions, list),
            drawn: drawn.into_iter().map(Clue::Drawn).collect(),
            holes: Vec::new(),
            is_settled: true,
        };
        attempt.run(index)
    }
}
