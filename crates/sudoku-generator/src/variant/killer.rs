//! The search for cages that make a puzzle with no givens.

use sudoku_logic::Grade;

use super::attempt::{Attempt, Setback};
use super::cages::Cages;
use super::draft::Draft;
use super::prover::Proof;
use super::{MAX_SMALL_SIDE, RuleKind};

/// How often cages are cut again, for each cell, before the attempt is given up.
const CUTS_PER_CELL: usize = 3;

// The sizes that a new cage grows towards, one of them at random.
const SMALL: &[usize] = &[2, 2, 2, 3];
const USUAL: &[usize] = &[2, 2, 2, 3, 3, 3, 4, 4, 5];
const LARGE: &[usize] = &[2, 3, 3, 4, 4, 4, 5];

/// What keeps some cages from being the puzzle that is wanted.
struct Doubt {
    /// Where to cut again. There is nowhere if nothing is in doubt.
    cells: Vec<usize>,
    /// The candidates that the grade's techniques leave, if that is all that is wrong.
    distance: u32,
    rival: Option<Vec<u8>>,
}

impl<'a> Attempt<'a> {
    /// Cuts the grid into cages, and again at a cell in doubt for as long as there is one.
    pub fn cut_cages(&mut self, wanted: Option<Grade>) -> Result<Cages<'a>, Setback> {
        let (options, shape) = (self.options, self.options.shape);
        let is_small = shape.side() <= MAX_SMALL_SIDE;
        let [first, later] = match wanted {
            _ if !is_small => [SMALL, SMALL],
            // Other rules are needed only if the cages leave them something to do.
            _ if options.rules.iter().any(|&it| it > RuleKind::Jigsaw) => [LARGE, USUAL],
            Some(Grade::Hard | Grade::Expert) => [USUAL, USUAL],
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
            let mut other = cages.clone();
            other.cut_again(
                doubt.cells[self.random.below(doubt.cells.len())],
                later,
                self.random,
            );
            let draft = self.draft.with_cages(other.rules());
            let allows = |rival: &Vec<u8>| draft.problem().as_problem().check(rival).is_ok();
            let most_singles = cages.singles().len().max(shape.side() / 4);
            if other.singles().len() > most_singles || doubt.rival.as_ref().is_some_and(allows) {
                continue;
            }
            let left = self.doubt(&draft);
            if left.distance <= doubt.distance {
                (cages, self.draft, doubt) = (other, draft, left);
            }
        }
        let may_have_givens = !is_small || options.clues.is_some_and(|it| it > 0);
        match doubt.cells.is_empty() || may_have_givens {
            true => Ok(cages),
            false => Err(Setback::NoProof),
        }
    }

    fn doubt(&mut self, draft: &Draft) -> Doubt {
        let solution = self.solution;
        let doubt = |is_open: &dyn Fn(usize) -> bool, distance| Doubt {
            cells: (0..solution.len()).filter(|&it| is_open(it)).collect(),
            distance,
            rival: None,
        };
        match (self.prover.search(draft, solution, 1), self.prover.ceiling) {
            (Proof::Rival(rival), _) => Doubt {
                cells: doubt(&|it| rival[it] != solution[it], 0).cells,
                distance: u32::MAX - 1,
                rival: Some(rival),
            },
            (Proof::Unsettled, None) => doubt(&|_| true, u32::MAX),
            (Proof::Unique, None) => doubt(&|_| false, 0),
            (_, Some(wanted)) => match self.prover.reason(draft, wanted) {
                (grade, _) if grade < wanted => doubt(&|_| true, u32::MAX - 1),
                (_, left) => doubt(
                    &|it| left[it] != 0,
                    left.iter().map(|it| it.count_ones()).sum(),
                ),
            },
        }
    }

    /// Makes larger cages wherever the proof allows.
    pub fn join_cages(&mut self, mut cages: Cages<'_>) {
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
}
