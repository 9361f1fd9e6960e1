//! A generator's puzzles in order, made on several threads.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{io, vec};

use sudoku_core::CLASSIC_ONLY;
use sudoku_pipeline::Background;

use crate::signals::Signals;
use crate::{Generated, Generator, Miss, Options, Solutions, canonical_form};

/// How often a puzzle that must be distinct is replaced before the stream gives up on it.
const MAX_REDRAWS: u64 = 100;
/// The same on a grid so small that its puzzles can run out, with the rarest still to be found.
const MAX_SMALL_REDRAWS: u64 = 5000;

/// A puzzle, with its canonical form if it must be distinct.
type WithForm = Result<(Generated, Option<PackedForm>), Miss>;

impl Generator {
    /// Starts on the puzzles at these indices. It fails only if no thread can be started.
    ///
    /// A puzzle does not depend on the others in the range, unless [`Options::distinct`] replaces it.
    /// Without the `threads` feature, the puzzles are made as they are read.
    pub fn stream(&self, indices: Range<u64>, threads: usize) -> io::Result<Stream> {
        let signals = Arc::<Signals>::default();
        let chunks = chunks(indices, threads.max(1) as u64, largest_chunk(&self.options));
        let shared = (self.clone(), signals.clone());
        let new_worker = move || {
            let (generator, signals) = shared.clone();
            move |indices| generator.make_with_forms(indices, 0, &signals)
        };
        Ok(Stream {
            generator: self.clone(),
            signals,
            chunks: Background::start(Some(threads.max(1)), chunks.peekable(), new_worker)?,
            ready: Default::default(),
            forms: HashSet::new(),
        })
    }

    /// The forms are worked out here, and not by the stream's reader, so that all threads share that.
    fn make_with_forms(
        &self,
        indices: Range<u64>,
        redraw: u64,
        signals: &Signals,
    ) -> Vec<WithForm> {
        let with_form = |generated| {
            let is_wanted = self.options.distinct && !CLASSIC_ONLY;
            let form = is_wanted.then(|| packed_form(&generated));
            (generated, form)
        };
        let results = self.make(indices, redraw, signals).into_iter();
        results.map(|result| result.map(with_form)).collect()
    }
}

/// Quick puzzles go in large chunks, which suit a batch solver. Slow ones go in small chunks, so
/// that the output keeps coming.
fn largest_chunk(options: &Options) -> u64 {
    let is_rare = options.se.is_some_and(|range| range.low.tenths() > 73);
    // One removal in a few meets a count of clues that is not below the usual minimal one.
    let is_quick = options.se.is_none()
        && options.grades().is_empty()
        && options.clues.is_none_or(|clues| clues >= 25)
        && options.solutions != Solutions::None;
    match options.shape.side() {
        _ if options.hardest || options.pattern.is_some() || is_rare => 1,
        10.. => 1,
        _ if options.is_variant() => {
            if is_quick {
                16
            } else {
                4
            }
        }
        // A search for a grade ends in small batches, once for each chunk.
        9 if options.is_minimal_classic() => 4096,
        // With this many clues the solver is seldom asked, so staying in cache matters more.
        9 if is_quick && options.clues.is_some_and(|clues| clues >= 33) => 256,
        9 if is_quick => 2048,
        _ if is_quick => 256,
        _ => 64,
    }
}

/// Cuts the indices into chunks that start small and grow, so that the first puzzle, or the
/// first miss, comes at once.
fn chunks(indices: Range<u64>, threads: u64, largest: u64) -> impl Iterator<Item = Range<u64>> {
    let Range { mut start, end } = indices;
    let largest = largest.min(end.saturating_sub(start).div_ceil(threads));
    (0..).map_while(move |number: u64| {
        let size = largest.min(1 << (4 * (number / threads)).min(32));
        let chunk = start..start.saturating_add(size).min(end);
        start = chunk.end;
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// The puzzles of a [`Generator`], in the order of their indices. Dropping it stops its threads.
///
/// It works only a little ahead of its reader, and goes on after a [`Miss`].
pub struct Stream {
    generator: Generator,
    signals: Arc<Signals>,
    chunks: Background<Vec<WithForm>>,
    /// What is left of the chunk that came last.
    ready: vec::IntoIter<WithForm>,
    /// The canonical forms of the puzzles so far, if they must be distinct.
    forms: HashSet<PackedForm>,
}

impl Stream {
    /// Waits at most this long, and tells whether the next puzzle, or the end, has come.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.ready.len() > 0 || self.chunks.wait(timeout)
    }

    /// The attempts finished so far, at all puzzles together.
    pub fn attempts(&self) -> u64 {
        self.signals.attempts.load(Ordering::Relaxed)
    }

    /// The share of its effort, from 0 to 1, that the longest search under way has spent.
    pub fn effort_spent(&self) -> f64 {
        let attempts = self.signals.most_attempts.load(Ordering::Relaxed);
        (attempts as f64 / self.generator.options.attempts() as f64).min(1.0)
    }

    /// The puzzle, or a replacement if an isomorph of it came before.
    fn distinct(&mut self, mut made: WithForm) -> Result<Generated, Miss> {
        let draws = match self.generator.options.shape.side() {
            ..9 => MAX_SMALL_REDRAWS,
            _ => MAX_REDRAWS,
        };
        for redraw in 1..=draws {
            let (generated, form) = made?;
            if form.is_none_or(|form| self.forms.insert(form)) {
                return Ok(generated);
            }
            let indices = generated.index..generated.index + 1;
            let mut redrawn = self
                .generator
                .make_with_forms(indices, redraw, &self.signals);
            made = redrawn.pop().expect("a live stream is not cancelled");
        }
        let found = self.forms.len();
        Err(Miss::Distinct { found, draws })
    }
}

impl Iterator for Stream {
    type Item = Result<Generated, Miss>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            self.ready = self.chunks.next()?.into_iter();
            self.signals.most_attempts.store(0, Ordering::Relaxed);
        }
        self.ready.next().map(|made| self.distinct(made))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.signals.cancel.store(true, Ordering::Relaxed);
    }
}

/// A canonical form at two cells a byte.
type PackedForm = [u8; 41];

fn packed_form(generated: &Generated) -> PackedForm {
    let form = canonical_form(generated.puzzle.as_puzzle()).expect("the options were checked");
    let mut packed = [0; 41];
    for (cell, digit) in form.cells().iter().enumerate() {
        packed[cell / 2] |= digit << (cell % 2 * 4);
    }
    packed
}

#[cfg(test)]
mod tests {
    use sudoku_core::Shape;

    use super::*;

    fn distinct_generator() -> Generator {
        let mut options = Options::new(Shape::CLASSIC, 5);
        options.distinct = true;
        let checker = sudoku_engines::default_for(options.shape);
        let reference = sudoku_engines::find("constraint").unwrap();
        Generator::new(options, checker, reference).unwrap()
    }

    /// Chance never repeats a puzzle in a test, so each stream inherits the forms of the last.
    #[test]
    fn a_repeat_is_redrawn_until_the_draws_run_out() {
        let generator = distinct_generator();
        let mut forms = HashSet::new();
        let mut draw = || {
            let mut stream = generator.stream(0..1, 1).unwrap();
            stream.forms = forms.clone();
            let result = stream.next().unwrap();
            forms = stream.forms.clone();
            result.map(|generated| generated.puzzle)
        };
        let puzzles: HashSet<_> = (0..MAX_REDRAWS).map(|_| draw().unwrap()).collect();
        assert_eq!(puzzles.len(), 100);
        assert_eq!(
            draw(),
            Err(Miss::Distinct {
                found: 100,
                draws: 100
            })
        );
    }
}
