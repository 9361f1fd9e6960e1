//! Random full grids that keep the global rules, with their regions.

use sudoku_core::{Limits, Rule, Solver};

use super::RuleKind;
use super::draft::{Draft, Regions};
use super::prover::{Proof, Prover};
use super::regions::Layout;
use crate::geometry::Geometry;
use crate::random::Random;
use crate::{Options, fill};

/// Past this side, regions that were drawn with no regard to digits seldom get a grid.
const MAX_SIDE_REGIONS_FIRST: usize = 9;
/// The guesses spent on showing at once that some rules have no grid.
const REFUTING_GUESSES: u64 = 5000;

pub(super) fn global_rules(options: &Options) -> Vec<Rule> {
    let list = options.rules.iter().flat_map(|it| it.global_rules());
    list.cloned().collect()
}

/// An empty grid under the global rules.
fn bare(options: &Options, regions: Regions) -> Draft {
    Draft::new(options.shape, regions, global_rules(options))
}

/// Whether a short search proves that no grid keeps the rules, whatever its regions.
pub(crate) fn has_no_grid(options: &Options, solver: Box<dyn Solver>) -> bool {
    let is_jigsaw = options.rules.contains(&RuleKind::Jigsaw);
    let draft = bare(
        options,
        is_jigsaw.then(|| vec![None; options.shape.cells()]),
    );
    let mut prover = Prover::new(solver, Limits::default().with_guesses(REFUTING_GUESSES));
    !draft.rules.list().is_empty() && matches!(prover.search(&draft, &[], 1), Proof::Unique)
}

pub(super) struct Filling<'a> {
    pub options: &'a Options,
    pub geometry: &'a Geometry,
    pub prover: &'a mut Prover,
    pub random: &'a mut Random,
    /// From 1.
    pub attempt: u64,
}

impl Filling<'_> {
    /// The regions and a grid, if they are soon found.
    pub fn run(mut self) -> Option<(Regions, Vec<u8>)> {
        let (options, shape) = (self.options, self.options.shape);
        if !options.rules.contains(&RuleKind::Jigsaw) {
            return Some((None, self.grid(None)?));
        }
        let is_small = shape.side() <= MAX_SIDE_REGIONS_FIRST;
        let is_turned = is_small && options.symmetry.has_half_turn();
        // Some rules have no grid with boxes, so the two ways take turns.
        if is_turned || !shape.has_boxes() || is_small && self.attempt.is_multiple_of(2) {
            let regions = Layout::new(shape, None, is_turned).scramble(self.random)?;
            Some((Some(regions.clone()), self.grid(Some(regions))?))
        } else {
            let grid = self.grid(None)?;
            let regions = Layout::new(shape, Some(&grid), false).scramble(self.random)?;
            Some((Some(regions), grid))
        }
    }

    /// The engine completes some random givens, and fewer each time that it cannot.
    fn grid(&mut self, regions: Regions) -> Option<Vec<u8>> {
        let (bare, side) = (bare(self.options, regions), self.options.shape.side());
        if bare.rules.is_empty() {
            return Some(fill::full_grid(self.geometry, self.random).cells().to_vec());
        }
        // Every second attempt has twice the budget, every fourth four times, and so on.
        let budgets = 1 << self.attempt.trailing_zeros().min(5);
        let mut counts =
            std::iter::successors(Some(side), |it| Some(it / 2)).take_while(|&it| it > 0);
        let mut grid = counts.find_map(|count| {
            let mut draft = bare.clone();
            for _ in 0..count {
                let cell = self.random.below(side * side);
                let free = draft.problem().as_problem().candidate_sets()[cell];
                if free != 0 {
                    draft.sets[cell] = 1 << self.random.member(free);
                }
            }
            match self.prover.search(&draft, &[], budgets) {
                Proof::Rival(grid) => Some(grid),
                Proof::Unique | Proof::Unsettled => None,
            }
        })?;
        // The engine tries low digits first, which relabelling hides.
        let mut labels = Vec::from_iter(1..=side as u8);
        match self.options.rules.contains(&RuleKind::NonConsecutive) {
            false => self.random.shuffle(&mut labels),
            true if self.random.below(2) == 0 => labels.reverse(),
            true => {}
        }
        (grid.iter_mut()).for_each(|digit| *digit = labels[usize::from(*digit - 1)]);
        Some(grid)
    }
}
