//! Asking whether a draft has a solution besides the known one.

use std::ops::ControlFlow;

use sudoku_core::{Limits, Solver, Stop};
use sudoku_logic::{Grade, VariantBoard};

use super::draft::{Clue, Draft};

pub(super) enum Proof {
    Unique,
    /// A solution other than the known one.
    Rival(Vec<u8>),
    /// The budget ran out, or the techniques allowed do not solve it.
    Unsettled,
}

pub(super) struct Prover {
    solver: Box<dyn Solver>,
    /// For each search.
    pub limits: Limits,
    /// With a grade, only its techniques prove a draft unique.
    pub ceiling: Option<Grade>,
}

impl Prover {
    pub fn new(solver: Box<dyn Solver>, limits: Limits) -> Prover {
        Prover {
            solver,
            limits,
            ceiling: None,
        }
    }

    /// Searches for a solution that is not this one, with so many times the usual budget.
    pub fn search(&mut self, draft: &Draft, solution: &[u8], budgets: u64) -> Proof {
        let guesses = self.limits.guesses().map(|it| it.saturating_mul(budgets));
        let (limits, mut rival) = (self.limits.clone().with_guesses(guesses), None);
        let mut visit = |grid: &[u8]| match grid == solution {
            true => ControlFlow::Continue(()),
            false => {
                rival = Some(grid.to_vec());
                ControlFlow::Break(())
            }
        };
        let problem = draft.problem();
        let outcome = (problem.as_problem()).visit(self.solver.as_mut(), &limits, &mut visit);
        match (rival, outcome.expect("the engine takes rules").stop) {
            (Some(grid), _) => Proof::Rival(grid),
            (None, Stop::Exhausted) => Proof::Unique,
            (None, _) => Proof::Unsettled,
        }
    }

    pub fn prove(&mut self, draft: &Draft, solution: &[u8]) -> Proof {
        let searched = self.search(draft, solution, 1);
        self.by_logic(draft, searched)
    }

    /// The same for a draft with one solution, less some of its clues.
    pub fn prove_without(&mut self, whole: &Draft, clues: &[Clue], solution: &[u8]) -> Proof {
        let draft = whole.without(clues);
        let mut searched = draft.clone();
        // Any other solution differs in this cell, so the known one need not be found again.
        if let [Clue::Givens(cells)] = clues
            && let [cell] = cells[..]
        {
            searched.sets[cell] &= !whole.sets[cell];
        }
        let searched = self.search(&searched, solution, 1);
        self.by_logic(&draft, searched)
    }

    /// The search goes first even so, as it finds a rival far sooner than logic gives up.
    fn by_logic(&self, draft: &Draft, searched: Proof) -> Proof {
        match (searched, self.ceiling) {
            (Proof::Unique | Proof::Unsettled, Some(ceiling)) => {
                match self.reason(draft, ceiling).0 <= ceiling {
                    true => Proof::Unique,
                    false => Proof::Unsettled,
                }
            }
            (searched, _) => searched,
        }
    }

    /// The grade, which is extreme if it is past the ceiling, and the candidates that are then left.
    pub fn reason(&self, draft: &Draft, ceiling: Grade) -> (Grade, Vec<u32>) {
        let problem = draft.problem();
        let Some(mut board) = VariantBoard::new(problem.as_problem()) else {
            return (Grade::Extreme, draft.sets.clone());
        };
        let rating = board.solve_up_to(ceiling, &self.limits);
        let left = (0..draft.sets.len()).map(|cell| board.candidates(cell));
        (rating.map_or(Grade::Extreme, |it| it.grade), left.collect())
    }
}
