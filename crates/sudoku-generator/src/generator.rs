//! Making many puzzles side by side on one thread, so that their uniqueness checks form batches.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use sudoku_core::{Engine, Feature, Limits};

use crate::guess_counter::GuessCounter;
use crate::layout::Layout;
use crate::search::Search;
use crate::uniqueness::{Method, UniquenessChecker};
use crate::{Generated, Miss, Options, Refusal};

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
    pub(crate) cancel: Arc<AtomicBool>,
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
        let method = Method::of(options.shape, options.difficulty);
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
        let limits = Limits::default().with_cancel(signals.cancel.clone());
        let build = |engine: &Engine| engine.build(self.options.shape).expect("`new` built one");
        let method = Method::of(self.options.shape, self.options.difficulty);
        let mut checker =
            UniquenessChecker::new(self.options.shape, method, build(&self.checker), &limits);
        let mut counter = GuessCounter::new(build(&self.reference), &limits);
        let mut searches: Vec<Search<'_>> = indices
            .map(|index| Search::new(&self.options, &self.layout, index, redraw))
            .collect();
        let mut results: Vec<_> = searches.iter().map(|_| None).collect();
        let mut active: Vec<_> = searches.iter_mut().zip(&mut results).collect();
        while !active.is_empty() {
            active.retain_mut(|(search, result)| {
                **result = advance(search, &mut checker, &mut counter, signals);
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
    counter: &mut GuessCounter,
    signals: &Signals,
) -> Option<Result<Generated, Miss>> {
    while !signals.cancel.load(Ordering::Relaxed) {
        if let Some(avoided) = search.removal.advance() {
            checker.ask(&search.removal, avoided);
            return None;
        }
        signals.attempts.fetch_add(1, Ordering::Relaxed);
        if let Some(result) = search.finish_attempt(counter) {
            return Some(result);
        }
    }
    None
}
