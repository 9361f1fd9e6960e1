//! Which puzzle stands at each position of a model's endless list, and as which isomorph.
//!
//! It is arithmetic on the manifest alone, so a saved run needs only positions to name its inputs.

use std::ops::Range;

use sudoku_core::{Clues, Isomorph, Problem, VariantIsomorph};
use sudoku_runner::{PuzzleKind, PuzzleList, Puzzles};

use super::manifest::{CorpusRecord, Settings};
use crate::Model;

/// The list of one model on one shard of a corpus. It is made of laps, and a lap holds each
/// puzzle once.
pub(crate) struct Order {
    /// The puzzles in a lap.
    pub len: usize,
    first_index: usize,
    shards: usize,
    seed: u64,
    as_given: bool,
    /// The step from one puzzle of the corpus to the next, coprime to `len`. `None` keeps the
    /// corpus's order.
    stride: Option<u64>,
}

impl Order {
    /// The most puzzles in a round.
    pub const LONGEST: usize = 1 << 18;

    pub fn new(settings: &Settings, corpus: &CorpusRecord, model: Model, shard: u32) -> Order {
        let (first_index, shards) = (shard as usize - 1, settings.shards as usize);
        let len = corpus.puzzles.saturating_sub(first_index).div_ceil(shards);
        let names = corpus.sha256.bytes().chain(model.name().bytes());
        let seed = names.fold(settings.seed, |seed, byte| mix(seed, byte.into()));
        // The survey's seed ignores the shard, so that shards see the same bytes as a whole run.
        let is_survey = model == Model::Survey;
        Order {
            len,
            first_index,
            shards,
            seed: mix(seed, if is_survey { 0 } else { shard.into() }),
            as_given: settings.as_given,
            stride: (!is_survey && !settings.as_given).then(|| golden_stride(len as u64)),
        }
    }

    /// The corpus's index of the puzzle at a position.
    pub fn index(&self, position: u64) -> usize {
        let len = self.len as u64;
        let (lap, step) = (position / len, position % len);
        let place = self.stride.map_or(step, |stride| {
            (step * stride + mix(self.seed, lap) % len) % len
        });
        self.first_index + place as usize * self.shards
    }

    /// The same list, but of isomorphs even in a run that is as given.
    pub fn with_isomorphs(&self) -> Order {
        Order {
            as_given: false,
            stride: Some(golden_stride(self.len as u64)),
            ..*self
        }
    }

    /// The puzzles at some positions, as solvers get them.
    pub fn puzzles(&self, corpus: Puzzles<'_>, positions: Range<u64>) -> PuzzleList {
        let mut list = PuzzleList::new(corpus.shape());
        for position in positions {
            let index = self.index(position);
            let stream = self.stride.map_or(index as u64, |_| position);
            self.push_image(&mut list, corpus.get(index), stream);
        }
        list
    }

    /// Appends a puzzle as solvers get it. Each `stream` gives another isomorph.
    pub fn push_image(&self, list: &mut PuzzleList, puzzle: Problem<'_>, stream: u64) {
        if self.as_given {
            return list.push(puzzle);
        }
        let Ok(clues) = puzzle.classic() else {
            let image = VariantIsomorph::random(puzzle, self.seed, stream).into_image();
            return list.push(image.as_problem());
        };
        let isomorph = Isomorph::random(puzzle.shape(), self.seed, stream);
        let (givens, mut sets) = (isomorph.apply(clues.givens), Vec::new());
        list.push(Clues {
            givens: givens.as_puzzle(),
            marks: clues.marks.map(|it| isomorph.apply_to_marks(it, &mut sets)),
        });
    }
}

/// Steps of the golden section spread any prefix evenly over a corpus, even one sorted by difficulty.
fn golden_stride(len: u64) -> u64 {
    let coprime = |&stride: &u64| {
        let (mut a, mut b) = (stride, len);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    (len * 618 / 1000..len).find(coprime).unwrap_or(1)
}

/// Folds a value into a hash with the finaliser of SplitMix64.
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let mut bits = (hash ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A short digest of the bytes that a solver was given.
pub(crate) fn digest(puzzles: Puzzles<'_>) -> String {
    let word = |bytes: &[u8]| (bytes.iter()).fold(0, |word, &byte| word << 8 | u64::from(byte));
    let text = (puzzles.kind() == PuzzleKind::Variants).then(|| puzzles.to_string());
    let bytes = text
        .as_ref()
        .map_or(puzzles.givens().cells(), String::as_bytes);
    let hash = bytes.chunks(8).map(word).fold(0, mix);
    let marks = puzzles.marks().iter();
    let hash = marks.fold(hash, |hash, &set| mix(hash, set.into()));
    // The letter keeps a spreadsheet from reading it as a number.
    format!("h{:08x}", hash >> 32)
}
