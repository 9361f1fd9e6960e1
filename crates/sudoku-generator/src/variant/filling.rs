//! Random full grids that keep the global rules, with their regions.

use sudoku_core::{Limits, Rule, Solver};

use super::draft::{Draft, Regions};
use super::prover::{Proof, Prover};
use super::regions::Layout;
use super::{MAX_SMALL_SIDE, RuleKind};
use crate::geometry::Geometry;
use crate::random::Random;
use crate::{Options, fill};

/// The rounds of trades between regions before an attempt is given up.
const MAX_ROUNDS: usize = 64;
/// The most digits that move between two rounds.
const MOVED_DIGITS: usize = 6;
/// The guesses spent on showing at once that some rules have no grid, if it is small or large.
const REFUTING_GUESSES: [u64; 2] = [1_000_000, 5000];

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
    let guesses = REFUTING_GUESSES[usize::from(options.shape.side() > MAX_SMALL_SIDE)];
    let mut prover = Prover::new(solver, Limits::default().with_guesses(guesses));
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
        let is_small = shape.side() <= MAX_SMALL_SIDE;
        let is_turned = is_small && options.symmetry.has_half_turn();
        let mut layout = Layout::new(shape, is_turned);
        // Regions can be drawn first only where their grid is soon found. Some rules have no grid with
        // boxes, so the two ways take turns.
        if is_turned || is_small && self.attempt.is_multiple_of(2) {
            (0..MAX_ROUNDS).find(|_| layout.scramble(None, self.random))?;
            return Some((layout.regions(), self.grid(layout.regions())?));
        }
        let mut grid = self.grid(layout.regions().filter(|_| !shape.has_boxes()))?;
        for _ in 0..MAX_ROUNDS {
            if layout.scramble(Some(&grid), self.random) {
                return Some((layout.regions(), grid));
            }
            grid = self.changed(grid, layout.regions());
        }
        None
    }

    /// Another grid for the regions if one is soon found, in which a few digits stand elsewhere. That
    /// allows other trades.
    fn changed(&mut self, grid: Vec<u8>, regions: Regions) -> Vec<u8> {
        let (mut draft, side) = (bare(self.options, regions), self.options.shape.side());
        let moved = (0..MOVED_DIGITS).fold(0, |set, _| set | 1 << self.random.below(side));
        // One row stays, or the digits would merely trade names.
        let kept_row = self.random.below(side);
        for (cell, digit) in grid.iter().enumerate() {
            if moved >> (digit - 1) & 1 == 0 || cell / side == kept_row {
                draft.sets[cell] = 1 << (digit - 1);
            }
        }
        match self.prover.search(&draft, &grid, 1) {
            Proof::Rival(other) => other,
            Proof::Unique | Proof::Unsettled => grid,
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
