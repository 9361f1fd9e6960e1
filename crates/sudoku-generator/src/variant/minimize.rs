//! Finding the spare givens and drawn clues of variants that were made elsewhere.

use sudoku_core::{Limits, Problem, ProblemBuf, Rules, Solver};

use super::MAX_SMALL_SIDE;
use super::draft::{Clue, Draft};
use super::prover::{Proof, Prover};
use crate::SpareClues;
use crate::random::Random;

/// The guesses for each clue at an effort of 1, on small grids and on large ones.
const GUESSES: [u64; 2] = [1_000_000, 10_000];

/// Tests the clues of one variant: its givens, the marks of each cell, and each rule that is drawn on
/// cells. Regions and global rules always stay.
pub struct VariantTester<'a> {
    prover: Prover,
    draft: Draft,
    solution: &'a [u8],
}

impl<'a> VariantTester<'a> {
    /// The problem has these rules, and this solution and no other. The solver takes rules and a
    /// visitor. Each clue's search has a budget, which is four times as large at each step of `effort`.
    pub fn new(
        (problem, rules): (Problem<'_>, &Rules),
        solution: &'a [u8],
        solver: Box<dyn Solver>,
        limits: &Limits,
        effort: u32,
    ) -> VariantTester<'a> {
        let first = GUESSES[usize::from(problem.shape().side() > MAX_SMALL_SIDE)];
        let guesses = first.saturating_mul(4u64.saturating_pow(effort.saturating_sub(1)));
        VariantTester {
            prover: Prover::new(solver, limits.clone().with_guesses(guesses)),
            draft: Draft {
                sets: problem.ignoring_rules().sets(),
                rules: rules.clone(),
            },
            solution,
        }
    }

    /// Takes out the spare givens one by one, and then the spare drawn clues, in an order that the
    /// seed and the puzzle's index fix. It gives what is left, and what went.
    pub fn minimize(mut self, seed: u64, index: u64) -> (ProblemBuf, SpareClues) {
        let (mut random, mut found) = (Random::new(seed, index, u64::MAX), SpareClues::default());
        for mut clues in self.clues() {
            random.shuffle(&mut clues);
            for clue in clues.chunks(1) {
                if self.test(clue, &mut found) {
                    self.draft = self.draft.without(clue);
                }
            }
        }
        (self.draft.problem(), found)
    }

    /// The clues that could each go alone.
    pub fn spare_clues(mut self) -> SpareClues {
        let mut found = SpareClues::default();
        for clue in self.clues().concat().chunks(1) {
            self.test(clue, &mut found);
        }
        found
    }

    fn clues(&self) -> [Vec<Clue>; 2] {
        let givens = self.draft.givens().map(|cell| Clue::Givens(vec![cell]));
        let drawn = (self.draft.rules.list().iter()).filter(|it| !it.cells().is_empty());
        [
            givens.collect(),
            drawn.map(|it| Clue::Drawn(vec![it.clone()])).collect(),
        ]
    }

    /// Whether a list of one clue is spare. Unless it is needed, it is added to those found.
    fn test(&mut self, clue: &[Clue], found: &mut SpareClues) -> bool {
        let proof = match self.prover.limits.is_cancelled() {
            true => Proof::Unsettled,
            false => {
                // Where all dots are given, an edge that loses its dot says the opposite.
                let rest = self.draft.without(clue).problem();
                if rest.as_problem().check(self.solution).is_err() {
                    return false;
                }
                (self.prover).prove_without(&self.draft, clue, self.solution)
            }
        };
        let (cells, rules) = match proof {
            Proof::Rival(_) => return false,
            Proof::Unique => (&mut found.spare, &mut found.spare_rules),
            Proof::Unsettled => (&mut found.unproved, &mut found.unproved_rules),
        };
        match &clue[0] {
            Clue::Givens(own) => cells.extend(own),
            Clue::Drawn(own) => rules.extend_from_slice(own),
        }
        matches!(proof, Proof::Unique)
    }
}
