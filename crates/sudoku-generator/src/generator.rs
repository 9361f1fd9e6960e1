//! Making many puzzles side by side on one thread, so that their uniqueness checks form batches.

use std::ops::Range;
use std::sync::Arc;

use sudoku_core::{CLASSIC_ONLY, Engine, Feature, Solver};

use crate::classic::minimal_puzzles;
use crate::fill::Draw;
use crate::geometry::Geometry;
use crate::guess_counter::GuessCounter;
use crate::pattern_search::{MAX_SIDE_UNBUDGETED, PatternSearch};
use crate::random::Random;
use crate::removal_search::RemovalSearch;
use crate::sampling::graded_puzzles;
use crate::scorer::Scorer;
use crate::signals::Signals;
use crate::uniqueness::{Method, UniquenessChecker};
use crate::variant::{VariantSearch, has_no_grid};
use crate::{Generated, Miss, Options, Refusal};

/// Fewer puzzles do not repay the tables of the fast path for 9x9.
const MIN_CLASSIC_CHUNK: usize = 16;

/// Makes the puzzles of one set of [`Options`].
#[derive(Clone)]
pub struct Generator {
    pub(crate) options: Options,
    /// The seed of the options, with their targets mixed in.
    seed: u64,
    geometry: Arc<Geometry>,
    checker: Engine,
    reference: Engine,
}

impl Generator {
    /// Refuses the options that are known to be hopeless.
    ///
    /// `checker` proves uniqueness up to 16x16. It must take pencil marks, and its speed is all that
    /// matters. `reference` is the engine whose guesses count, so they must not depend on the CPU:
    /// they measure [`Options::hardest`], pick the wrong clue of
    /// [`Solutions::None`](crate::Solutions), and bound each check on grids past 16x16. For a variant,
    /// both must take rules and a visitor, and the guesses of `checker` count.
    pub fn new(
        mut options: Options,
        checker: Engine,
        reference: Engine,
    ) -> Result<Generator, Refusal> {
        if options.is_variant() {
            options.rules.sort_unstable();
            options.rules.dedup();
        }
        options.check()?;
        let method = Method::of(options.shape, None);
        let checker = method.choose([&checker, &reference]).clone();
        checker.build(options.shape)?;
        reference.build(options.shape)?;
        if !checker.has(Feature::Candidates) {
            return Err(Refusal::NoCandidates(checker.name().to_owned()));
        }
        if options.is_variant() {
            let (grid, engine) = (options.shape.grid_name(), checker.name());
            if !checker.has(Feature::Rules) || !checker.has(Feature::Visit) {
                return Err(Refusal::Rules(format!(
                    "{engine} cannot check variants for the generator"
                )));
            }
            if has_no_grid(&options, checker.build(options.shape)?) {
                let names = Vec::from_iter(options.rules.iter().map(|it| it.name())).join(", ");
                return Err(Refusal::Rules(format!(
                    "no {grid} grid keeps these rules: {names}"
                )));
            }
        }
        Ok(Generator {
            geometry: Arc::new(Geometry::new(options.shape, options.symmetry)),
            seed: options.mixed_seed(),
            options,
            checker,
            reference,
        })
    }

    /// The puzzles at these indices, in order. Once cancelled, it gives none.
    ///
    /// Each value of `redraw` gives other puzzles for the same indices.
    pub(crate) fn make(
        &self,
        indices: Range<u64>,
        redraw: u64,
        signals: &Signals,
    ) -> Vec<Result<Generated, Miss>> {
        let random = |index| Random::new(self.seed, index, redraw);
        if self.options.is_variant() {
            let (solver, limits) = (self.build(&self.checker), signals.limits());
            let mut search = VariantSearch::new(&self.options, &self.geometry, solver, signals);
            let results = indices.map(|index| search.run(index, random(index)));
            return results.take_while(|_| !limits.is_cancelled()).collect();
        }
        if !self.options.is_minimal_classic() || self.options.grades().is_empty() {
            let draw = |index| Draw {
                index,
                random: random(index),
                solution: None,
            };
            return self.make_from(indices.map(draw).collect(), signals);
        }
        let ungraded = Generator {
            options: Options::new(self.options.shape, self.options.seed),
            ..self.clone()
        };
        let draw = |draws| {
            ungraded
                .make_from(draws, signals)
                .into_iter()
                .flatten()
                .collect()
        };
        graded_puzzles(
            &self.options,
            &self.geometry,
            indices,
            random,
            draw,
            signals,
        )
    }

    /// A puzzle for each draw.
    fn make_from(&self, draws: Vec<Draw>, signals: &Signals) -> Vec<Result<Generated, Miss>> {
        let (options, limits) = (&self.options, signals.limits());
        let counter = GuessCounter::new(self.build(&self.reference), &limits);
        let mut scorer = Scorer::new(options, counter, limits.clone());
        let mut results = match options.pattern.as_ref().filter(|_| !CLASSIC_ONLY) {
            Some(pattern) => {
                let mut solver = match options.shape.side() > MAX_SIDE_UNBUDGETED {
                    true => self.build(&self.reference),
                    false => self.build(&self.checker),
                };
                let search = |Draw { index, random, .. }| {
                    let search = PatternSearch::new(&self.geometry, pattern, index, random);
                    search.run(solver.as_mut(), &mut scorer, signals)
                };
                draws.into_iter().map(search).collect()
            }
            None if options.is_minimal_classic()
                && draws.len() >= MIN_CLASSIC_CHUNK
                && !CLASSIC_ONLY =>
            {
                signals.count_attempts(draws.len() as u64, 1);
                let solver = &mut *self.build(&self.checker);
                let puzzles = minimal_puzzles(&self.geometry, draws, solver, &limits);
                puzzles.into_iter().map(Ok).collect()
            }
            None => self.remove_clues(draws, &mut scorer, signals),
        };
        if limits.is_cancelled() {
            return Vec::new();
        }
        (results.iter_mut().flatten()).for_each(|generated| scorer.label(generated));
        results
    }

    fn build(&self, engine: &Engine) -> Box<dyn Solver> {
        engine.build(self.options.shape).expect("`new` built one")
    }

    fn remove_clues(
        &self,
        draws: Vec<Draw>,
        scorer: &mut Scorer<'_>,
        signals: &Signals,
    ) -> Vec<Result<Generated, Miss>> {
        let (shape, limits) = (self.options.shape, signals.limits());
        // The method depends on the grade only past 9x9, where a chunk is one puzzle.
        let method = Method::of(
            shape,
            draws
                .first()
                .and_then(|it| self.options.difficulty_at(it.index)),
        );
        let mut checker = UniquenessChecker::new(shape, method, self.build(&self.checker), &limits);
        let start = |draw| RemovalSearch::new(&self.options, &self.geometry, draw);
        let mut searches = Vec::from_iter(draws.into_iter().map(start));
        let begin_another = |search: &mut RemovalSearch<'_>| {
            signals.count_attempts(1, search.attempts + 1);
            search.result = search.finish_attempt(scorer);
            search.result.is_none() && !limits.is_cancelled()
        };
        checker.run(&mut searches, |search| &mut search.removal, begin_another);
        searches.into_iter().filter_map(|it| it.result).collect()
    }
}
