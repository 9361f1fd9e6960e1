//! One attempt at a variant: from a full grid with its clues drawn to a puzzle.

use std::cmp::Reverse;

use sudoku_core::Grid;
use sudoku_logic::Grade;

use super::RuleKind;
use super::draft::{Clue, Draft};
use super::prover::{Proof, Prover};
use crate::geometry::Geometry;
use crate::random::Random;
use crate::{Generated, Minimality, Options, Symmetry};

/// Why an attempt failed. Of two, the greater came nearer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setback {
    NoGrid,
    NoProof,
    Clues(Reverse<usize>),
    Unneeded(RuleKind),
    Grade(Grade),
}

/// One full grid on its way to a puzzle.
pub(super) struct Attempt<'a> {
    pub options: &'a Options,
    pub geometry: &'a Geometry,
    pub prover: &'a mut Prover,
    pub random: &'a mut Random,
    pub solution: &'a [u8],
    pub draft: Draft,
    /// The lines, dots and outside clues that have not been tried.
    pub drawn: Vec<Clue>,
    pub holes: Vec<usize>,
    /// Whether each clue that was tried and stayed is known to be needed.
    pub is_settled: bool,
}

impl Attempt<'_> {
    pub fn run(mut self, index: u64) -> Result<Generated, Setback> {
        let (options, wanted) = (self.options, self.options.difficulty_at(index));
        let cages = match options.rules.contains(&RuleKind::Killer) {
            true => Some(self.cut_cages(wanted)?),
            false => None,
        };
        self.take_out_givens()?;
        // Killers and sandwiches are published with all their sums.
        let drawn_kinds = options.rules.iter().filter(|it| it.is_drawn());
        let keeps_sums = cages.is_some() || drawn_kinds.eq([&RuleKind::Sandwich]);
        if !keeps_sums && options.clues.is_none() {
            self.take_out_drawn();
        }
        let is_looser_better = wanted == Some(Grade::Extreme) && cages.is_some();
        let judged = self.judge(wanted);
        if keeps_sums && (is_looser_better || judged.is_err()) {
            if let Some(cages) = cages {
                self.join_cages(cages);
            }
            self.take_out_drawn();
            self.judge(wanted)?;
        } else {
            judged?;
        }
        let measured = || {
            options
                .with_grade
                .then(|| self.prover.reason(&self.draft, Grade::Extreme).0)
        };
        Ok(Generated {
            index,
            puzzle: self.draft.marks().givens(),
            solution: Grid::new(options.shape, self.solution.to_vec()).ok(),
            minimality: match (self.is_settled, keeps_sums, options.symmetry) {
                (false, ..) => Minimality::Unproved,
                (true, true, _) => Minimality::Givens,
                (true, false, Symmetry::None) => Minimality::Minimal,
                (true, false, _) => Minimality::Symmetric,
            },
            grade: wanted.or_else(measured),
            se: None,
            rules: Some(self.draft.rules),
            holes: self.holes,
        })
    }

    /// Starts from the full grid. While they can, many givens go at one search.
    fn take_out_givens(&mut self) -> Result<(), Setback> {
        let mut orbits = Vec::from_iter(self.geometry.orbits().map(|it| self.geometry.orbit(it)));
        self.random.shuffle(&mut orbits);
        let clues = Vec::from_iter(orbits.iter().map(|it| Clue::Givens(it.to_vec())));
        self.draft.sets = self.solution.iter().map(|it| 1 << (it - 1)).collect();
        let target = self.options.clues;
        let is_killer = self.options.rules.contains(&RuleKind::Killer);
        let (mut next, mut at_once) = (
            0,
            if is_killer {
                clues.len()
            } else {
                clues.len() / 2
            },
        );
        while next < clues.len() && !self.prover.limits.is_cancelled() {
            let tried = next..clues.len().min(next + at_once);
            let cells = orbits[tried.clone()].concat();
            let left = self.solution.len() - self.holes.len() - cells.len();
            let proof = match left < target.unwrap_or(0) {
                true => Proof::Unsettled,
                false => {
                    (self.prover).prove_without(&self.draft, &clues[tried.clone()], self.solution)
                }
            };
            match proof {
                Proof::Unique => {
                    self.draft = self.draft.without(&clues[tried.clone()]);
                    self.holes.extend(cells);
                    next = tried.end;
                }
                _ if at_once > 1 => {}
                Proof::Rival(_) => next += 1,
                Proof::Unsettled => (next, self.is_settled) = (next + 1, false),
            }
            at_once = (at_once / if next < tried.end { 4 } else { 3 }).max(1);
        }
        let count = self.solution.len() - self.holes.len();
        self.is_settled &= target.is_none();
        match target.is_none_or(|it| it == count) {
            true => Ok(()),
            false => Err(Setback::Clues(Reverse(count))),
        }
    }

    /// Takes out the lines, dots and outside clues that are spare, but never the last of a kind.
    fn take_out_drawn(&mut self) {
        self.random.shuffle(&mut self.drawn);
        for clue in std::mem::take(&mut self.drawn).chunks(1) {
            let kinds = |draft: &Draft| draft.rules.names().len();
            let rest = self.draft.without(clue);
            if self.prover.limits.is_cancelled() || kinds(&rest) < kinds(&self.draft) {
                continue;
            }
            match self.prover.prove(&rest, self.solution) {
                Proof::Unique => self.draft = rest,
                Proof::Rival(_) => {}
                Proof::Unsettled => self.is_settled = false,
            }
        }
    }

    /// Whether each rule is needed, and the grade is right.
    fn judge(&mut self, wanted: Option<Grade>) -> Result<(), Setback> {
        for &kind in &self.options.rules {
            let proof = self
                .prover
                .search(&self.draft.without_kind(kind), self.solution, 10);
            if !matches!(proof, Proof::Rival(_)) {
                return Err(Setback::Unneeded(kind));
            }
        }
        match wanted.map(|it| self.prover.reason(&self.draft, it).0) {
            Some(grade) if Some(grade) != wanted => Err(Setback::Grade(grade)),
            _ => Ok(()),
        }
    }
}
