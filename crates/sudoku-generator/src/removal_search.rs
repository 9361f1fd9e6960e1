//! The attempts at one puzzle: a first removal of clues, then a local search while a target is
//! missed. Each further attempt starts from the best puzzle so far.

use sudoku_core::Grid;
use sudoku_logic::Grade;

use crate::fill::Draw;
use crate::geometry::Geometry;
use crate::random::Random;
use crate::removal::Removal;
use crate::scorer::{Distance, Scorer};
use crate::{Generated, Minimality, Miss, Options, Solutions, Symmetry, fill};

/// The search for the puzzle at one index.
pub(crate) struct RemovalSearch<'a> {
    options: &'a Options,
    geometry: &'a Geometry,
    index: u64,
    random: Random,
    /// The attempt under way.
    pub(crate) removal: Removal<'a>,
    pub(crate) attempts: u64,
    best: Option<Box<(Distance, Removal<'a>)>>,
    /// How the search ended, once it has.
    pub(crate) result: Option<Result<Generated, Miss>>,
}

impl<'a> RemovalSearch<'a> {
    pub(crate) fn new(options: &'a Options, geometry: &'a Geometry, mut draw: Draw) -> Self {
        RemovalSearch {
            options,
            geometry,
            index: draw.index,
            removal: fresh_removal(options, geometry, draw.solution, &mut draw.random),
            random: draw.random,
            attempts: 0,
            best: None,
            result: None,
        }
    }

    /// Scores the finished removal, and either gives the outcome or begins another attempt.
    pub(crate) fn finish_attempt(
        &mut self,
        scorer: &mut Scorer<'_>,
    ) -> Option<Result<Generated, Miss>> {
        self.attempts += 1;
        let mut distance = self.distance(scorer);
        if distance.meets_targets() && !self.options.hardest {
            return self.generated(scorer).map(Ok);
        }
        match &self.best {
            // A tie goes to the new puzzle, so that the search moves on among equally good ones.
            Some(best) if best.0 < distance => (distance, self.removal) = (best.0, best.1.clone()),
            _ => self.best = Some(Box::new((distance, self.removal.clone()))),
        }
        if self.attempts < self.options.attempts() {
            self.begin_next_attempt(distance);
            None
        } else if distance.meets_targets() {
            self.generated(scorer).map(Ok)
        } else {
            Some(Err(self.miss(scorer)))
        }
    }

    fn distance(&mut self, scorer: &mut Scorer<'_>) -> Distance {
        let clues = self.removal.clue_count();
        let best = self.best.as_ref().map(|best| best.0);
        match clues - self.options.clues.unwrap_or(clues) {
            0 => scorer.distance(self.index, &self.removal.puzzle, best, &mut self.random),
            excess => Distance::of_excess(excess as u64),
        }
    }

    fn begin_next_attempt(&mut self, distance: Distance) {
        // The techniques of a lower grade have no budget to raise.
        let grade = self.options.difficulty_at(self.index);
        let wants_fewer_clues = distance.excess > 0 || self.options.clues.is_none();
        let may_retry = wants_fewer_clues && grade.is_none_or(|it| it == Grade::Extreme);
        if may_retry && self.removal.unsettled().next().is_some() {
            self.removal.retry_unsettled();
        } else if self.wants_fresh_grid(distance) {
            self.removal = fresh_removal(self.options, self.geometry, None, &mut self.random);
        } else {
            self.removal = self.neighbour();
        }
    }

    /// Below the top of the scale, a rating stands for a technique, and a puzzle that needs the next
    /// technique is no nearer to needing this one. So most attempts at those start afresh.
    fn wants_fresh_grid(&self, distance: Distance) -> bool {
        let is_low = self.options.se.is_some_and(|range| !range.needs_climb());
        let is_easy_to_sample = self.options.clues.is_none() && !distance.meets_targets();
        is_low && is_easy_to_sample && !self.attempts.is_multiple_of(4)
    }

    /// Blanks an orbit or two, and starts again from any solution of the clues that are left.
    /// Those clues are tried last, so most of them stay.
    fn neighbour(&mut self) -> Removal<'a> {
        let (geometry, random) = (self.geometry, &mut self.random);
        let mut puzzle = self.removal.puzzle.clone();
        let (mut order, mut blank): (Vec<u16>, Vec<u16>) = geometry
            .orbits()
            .partition(|&orbit| puzzle.cells()[geometry.orbit(orbit)[0]] != 0);
        random.shuffle(&mut order);
        random.shuffle(&mut blank);
        let dropped = order.split_off(order.len().saturating_sub(1 + random.below(2)));
        for &cell in dropped.iter().flat_map(|&orbit| geometry.orbit(orbit)) {
            puzzle.set(cell, 0);
        }
        order.extend(blank.into_iter().chain(dropped));
        let solution = fill::complete(geometry, puzzle.as_puzzle(), random)
            .unwrap_or_else(|| self.removal.solution.clone());
        Removal::new(geometry, solution, order, self.options.clues)
    }

    /// The puzzle of the finished removal. If it cannot be given several solutions or none, as
    /// asked, the search starts again.
    fn generated(&mut self, scorer: &mut Scorer<'_>) -> Option<Generated> {
        let proper = self.proper_puzzle();
        let generated = match self.options.solutions {
            Solutions::One => Some(proper),
            Solutions::Several => self.without_needed_clue(proper),
            Solutions::None => self.with_wrong_clue(proper, scorer),
        };
        if generated.is_none() {
            self.removal = fresh_removal(self.options, self.geometry, None, &mut self.random);
            self.best = None;
        }
        generated
    }

    fn proper_puzzle(&self) -> Generated {
        Generated {
            index: self.index,
            puzzle: self.removal.puzzle.clone(),
            solution: Some(self.removal.solution.clone()),
            holes: self.removal.holes().collect(),
            minimality: match (self.removal.is_minimal(), self.options.symmetry) {
                (false, _) => Minimality::Unproved,
                (true, Symmetry::None) => Minimality::Minimal,
                (true, _) => Minimality::Symmetric,
            },
            grade: None,
            se: None,
            rules: None,
        }
    }

    fn without_needed_clue(&self, mut generated: Generated) -> Option<Generated> {
        for &cell in self.geometry.orbit(self.removal.first_needed?) {
            generated.puzzle.set(cell, 0);
            generated.holes.push(cell);
        }
        generated.minimality = Minimality::Unproved;
        Some(generated)
    }

    fn with_wrong_clue(
        &mut self,
        mut generated: Generated,
        scorer: &mut Scorer<'_>,
    ) -> Option<Generated> {
        let puzzle = scorer
            .counter
            .with_wrong_clue(&self.removal, &mut self.random)?;
        generated.holes.retain(|&cell| puzzle.cells()[cell] == 0);
        (generated.puzzle, generated.solution) = (puzzle, None);
        generated.minimality = Minimality::Unproved;
        Some(generated)
    }

    fn miss(&self, scorer: &mut Scorer<'_>) -> Miss {
        let (attempts, nearest) = (self.attempts, self.removal.clue_count());
        match self.options.clues.filter(|&wanted| wanted != nearest) {
            Some(wanted) => Miss::Clues {
                wanted,
                nearest,
                attempts,
            },
            None => scorer.miss(self.index, &self.removal.puzzle, attempts),
        }
    }
}

fn fresh_removal<'a>(
    options: &Options,
    geometry: &'a Geometry,
    solution: Option<Grid>,
    random: &mut Random,
) -> Removal<'a> {
    let solution = solution.unwrap_or_else(|| fill::full_grid(geometry, random));
    let mut order: Vec<u16> = geometry.orbits().collect();
    random.shuffle(&mut order);
    Removal::new(geometry, solution, order, options.clues)
}
