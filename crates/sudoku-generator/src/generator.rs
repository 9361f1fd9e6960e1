//! Making many puzzles side by side on one thread, so that their uniqueness checks form batches.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use sudoku_core::{Engine, Feature, Limits, Solver};

use crate::classic::minimal_puzzles;
use crate::guess_counter::GuessCounter;
use crate::layout::Layout;
use crate::pattern::{MAX_SIDE_UNBUDGETED, PatternSearch};
use crate::random::Random;
use crate::scorer::Scorer;
use crate::search::Search;
use crate::uniqueness::{Method, UniquenessChecker};
use crate::{Generated, Miss, Options, Refusal};

/// Fewer puzzles do not repay the tables of the fast path for 9x9.
const MIN_CLASSIC_CHUNK: u64 = 16;

/// Makes the puzzles of one set of [`Options`].
#[derive(Clone)]
pub struct Generator {
    pub(crate) options: Options,
    layout: Arc<Layout>,
    checker: Engine,
    reference: Engine,
}

/// What a stream and its threads share.
#[derive(Default)]
pub(crate) struct Signals {
    pub(crate) attempts: AtomicU64,
    /// The most attempts that any one puzzle has had since the stream last set this to 0.
    pub(crate) most_attempts: AtomicU64,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn limits(&self) -> Limits {
        Limits::default().with_cancel(self.cancel.clone())
    }

    /// Counts more attempts at a puzzle, which has had `so_far` with them.
    pub(crate) fn count_attempts(&self, more: u64, so_far: u64) {
        self.attempts.fetch_add(more, Ordering::Relaxed);
        if so_far > self.most_attempts.load(Ordering::Relaxed) {
            self.most_attempts.store(so_far, Ordering::Relaxed);
        }
    }
}

impl Generator {
    /// Refuses the options that are known to be hopeless.
    ///
    /// `checker` proves uniqueness up to 16x16. It must take pencil marks, and its speed is all that
    /// matters. `reference` is the engine whose guesses count, so they must not depend on the CPU:
    /// they measure [`Options::hardest`], pick the wrong clue of
    /// [`Solutions::None`](crate::Solutions), and bound each check on grids past 16x16.
    pub fn new(options: Options, checker: Engine, reference: Engine) -> Result<Generator, Refusal> {
        options.check()?;
        let method = Method::of(options.shape, None);
        let checker = method.choose([&checker, &reference]).clone();
        checker.build(options.shape)?;
        reference.build(options.shape)?;
        if !checker.has(Feature::Candidates) {
            return Err(Refusal::NoCandidates(checker.name().to_owned()));
        }
        Ok(Generator {
            layout: Arc::new(Layout::new(options.shape, options.symmetry)),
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
        let (options, limits) = (&self.options, signals.limits());
        let counter = GuessCounter::new(self.build(&self.reference), &limits);
        let mut scorer = Scorer::new(options, counter, limits.clone());
        let mut results = match &options.pattern {
            Some(pattern) => {
                let is_budgeted = options.shape.side() > MAX_SIDE_UNBUDGETED;
                let mut solver = self.build(if is_budgeted {
                    &self.reference
                } else {
                    &self.checker
                });
                let search = |index| {
                    let random = Random::new(options.seed, index, redraw);
                    let search = PatternSearch::new(&self.layout, pattern, index, random);
                    search.run(solver.as_mut(), &mut scorer, signals)
                };
                indices.map(search).collect()
            }
            None if options.is_plain_classic()
                && indices.end - indices.start >= MIN_CLASSIC_CHUNK =>
            {
                signals.count_attempts(indices.end - indices.start, 1);
                let random = |index| Random::new(options.seed, index, redraw);
                let solver = &mut *self.build(&self.checker);
                let puzzles = minimal_puzzles(&self.layout, indices, random, solver, &limits);
                puzzles.into_iter().map(Ok).collect()
            }
            None => self.remove_clues(indices, redraw, &mut scorer, signals),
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
        indices: Range<u64>,
        redraw: u64,
        scorer: &mut Scorer<'_>,
        signals: &Signals,
    ) -> Vec<Result<Generated, Miss>> {
        let (shape, limits) = (self.options.shape, signals.limits());
        // The method depends on the grade only past 9x9, where a chunk is one puzzle.
        let method = Method::of(shape, self.options.difficulty_at(indices.start));
        let mut checker = UniquenessChecker::new(shape, method, self.build(&self.checker), &limits);
        let mut searches: Vec<Search<'_>> = indices
            .map(|index| Search::new(&self.options, &self.layout, index, redraw))
            .collect();
        let mut results: Vec<_> = searches.iter().map(|_| None).collect();
        let mut active: Vec<_> = searches.iter_mut().zip(&mut results).collect();
        while !active.is_empty() {
            active.retain_mut(|(search, result)| {
                **result = advance(search, &mut checker, scorer, signals);
                result.is_none()
            });
            if limits.is_cancelled() {
                return Vec::new();
            }
            for ((search, _), &status) in active.iter_mut().zip(checker.answer()) {
                search.removal.settle(status);
            }
        }
        results.into_iter().flatten().collect()
    }
}

/// Takes a search to its end, or else to its next question for the checker.
fn advance(
    search: &mut Search<'_>,
    checker: &mut UniquenessChecker,
    scorer: &mut Scorer<'_>,
    signals: &Signals,
) -> Option<Result<Generated, Miss>> {
    while !signals.cancel.load(Ordering::Relaxed) {
        if let Some(avoided) = search.removal.advance() {
            checker.ask(&search.removal, avoided);
            return None;
        }
        signals.count_attempts(1, search.attempts + 1);
        if let Some(result) = search.finish_attempt(scorer) {
            return Some(result);
        }
    }
    None
}
