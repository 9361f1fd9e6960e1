//! One attempt at a variant: from a full grid with its clues drawn to a puzzle.

use std::cmp::Reverse;

use sudoku_core::Grid;
use sudoku_logic::Grade;

use super::RuleKind;
use super::cages::{Cages, LARGE, SMALL, USUAL};
use super::draft::{Clue, Draft};
use super::prover::{Proof, Prover};
use crate::geometry::Geometry;
use crate::random::Random;
use crate::{Generated, Minimality, Options, Symmetry};

/// Up to this side, a killer has no givens and a search has the larger budget.
pub(super) const MAX_SMALL_SIDE: usize = 9;
/// How often a killer's cages are cut again, for each cell, before the attempt is given up.
const CUTS_PER_CELL: usize = 3;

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

impl<'a> Attempt<'a> {
    pub fn run(mut self, index: u64) -> Result<Generated, Setback> {
        let (options, wanted) = (self.options, self.options.difficulty_at(index));
        let cages = match options.rules.contains(&RuleKind::Killer) {
            true => Some(self.cut_cages()?),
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

    /// Cuts the grid into cages, and again at a cell in doubt until they leave one solution.
    fn cut_cages(&mut self) -> Result<Cages<'a>, Setback> {
        let (options, shape) = (self.options, self.options.shape);
        let is_small = shape.side() <= MAX_SMALL_SIDE;
        let [first, later] = match self.prover.ceiling {
            Some(Grade::Easy) => [SMALL, SMALL],
            _ if !is_small => [SMALL, SMALL],
            // Other rules are needed only if the cages leave them something to do.
            _ if options.rules.iter().any(|&it| it > RuleKind::Jigsaw) => [LARGE, USUAL],
            _ => [USUAL, SMALL],
        };
        let mut cages = Cages::new(shape, options.symmetry, self.solution);
        cages.grow(first, self.random);
        self.draft = self.draft.with_cages(cages.rules());
        let mut doubt = self.doubt(&self.draft.clone());
        for _ in 0..CUTS_PER_CELL * shape.cells() {
            if doubt.cells.is_empty() || self.prover.limits.is_cancelled() {
                break;
            }
            let (mut other, cell) = (
                cages.clone(),
                doubt.cells[self.random.below(doubt.cells.len())],
            );
            other.cut_again(cell, later, self.random);
            let draft = self.draft.with_cages(other.rules());
            let keeps = |rival: &Vec<u8>| draft.problem().as_problem().check(rival).is_ok();
            if other.singles().len() > cages.singles().len().max(shape.side() / 4)
                || doubt.rival.as_ref().is_some_and(keeps)
            {
                continue;
            }
            let left = self.doubt(&draft);
            if left.weight <= doubt.weight {
                (cages, self.draft, doubt) = (other, draft, left);
            }
        }
        match is_small && !doubt.cells.is_empty() && options.clues.is_none_or(|it| it == 0) {
            true => Err(Setback::NoProof),
            false => Ok(cages),
        }
    }

    fn doubt(&mut self, draft: &Draft) -> Doubt {
        let cells = 0..self.solution.len();
        let (cells, weight, rival) = match self.prover.ceiling {
            Some(ceiling) => {
                let left = self.prover.reason(draft, ceiling).1;
                let weight = left.iter().map(|it| it.count_ones()).sum();
                (cells.filter(|&it| left[it] != 0).collect(), weight, None)
            }
            None => match self.prover.search(draft, self.solution, 1) {
                Proof::Unique => (Vec::new(), 0, None),
                Proof::Unsettled => (cells.collect(), 1, None),
                Proof::Rival(rival) => {
                    let differing = cells.filter(|&it| rival[it] != self.solution[it]);
                    (differing.collect(), 0, Some(rival))
                }
            },
        };
        Doubt {
            cells,
            weight,
            rival,
        }
    }

    /// Makes larger cages wherever the proof allows.
    fn join_cages(&mut self, mut cages: Cages<'_>) {
        let mut edges = self.options.shape.edges();
        self.random.shuffle(&mut edges);
        for edge in edges {
            let mut joined = cages.clone();
            if !joined.join(edge) || self.prover.limits.is_cancelled() {
                continue;
            }
            let draft = self.draft.with_cages(joined.rules());
            if let Proof::Unique = self.prover.prove(&draft, self.solution) {
                // Cells that now must differ can make a given spare.
                self.is_settled &= draft.givens().next().is_none();
                (cages, self.draft) = (joined, draft);
            }
        }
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

/// What keeps some cages from being a puzzle.
struct Doubt {
    /// The cells that are not proved.
    cells: Vec<usize>,
    /// Less is nearer to a proof.
    weight: u32,
    rival: Option<Vec<u8>>,
}
