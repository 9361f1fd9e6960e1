//! Minimal 9x9 puzzles of a grade, found among fresh ones.
//!
//! One minimal puzzle in twenty has even the rarest grade, and a neighbour of a near miss has it no
//! more often. So every attempt starts again from the index's full grid, by the fast path and
//! thousands at a time.

use std::ops::Range;

use sudoku_logic::{grade, have_grades};

use crate::fill::{Draw, full_grid};
use crate::geometry::Geometry;
use crate::random::Random;
use crate::signals::Signals;
use crate::{Generated, Miss, Options};

/// About this many attempts are drawn together, so that the solver has full batches.
const ATTEMPTS_AT_ONCE: u64 = 2048;
/// But no more than these for one puzzle, since those after its first success are wasted.
const MOST_AHEAD: u64 = 4;

/// For each index, its first attempt that has its grade. `random` gives an index's numbers, and
/// `make` a minimal puzzle for each draw. Once cancelled, it gives none.
pub(crate) fn graded_puzzles(
    options: &Options,
    geometry: &Geometry,
    indices: Range<u64>,
    random: impl Fn(u64) -> Random,
    make: impl Fn(Vec<Draw>) -> Vec<Generated>,
    signals: &Signals,
) -> Vec<Result<Generated, Miss>> {
    let wanted = |index| options.difficulty_at(index).expect("a grade is the target");
    let place = |index| (index - indices.start) as usize;
    let grids = Vec::from_iter((indices.clone()).map(|it| full_grid(geometry, &mut random(it))));
    let draw = |indices: &[u64], attempts: Range<u64>| {
        let mut draws = Vec::new();
        for &index in indices {
            draws.extend((attempts.clone()).map(|attempt| Draw {
                index,
                // The first part of the numbers went into the grid.
                random: random(index).for_attempt(attempt + 1),
                solution: Some(grids[place(index)].clone()),
            }));
        }
        make(draws)
    };
    let (limits, effort) = (signals.limits(), options.attempts());
    let (mut pending, mut made) = (Vec::from_iter(indices.clone()), 0);
    let mut found = Vec::from_iter(pending.iter().map(|_| None));
    while !pending.is_empty() && made < effort && !limits.is_cancelled() {
        let each =
            (ATTEMPTS_AT_ONCE / pending.len() as u64).clamp(1, MOST_AHEAD.min(effort - made));
        let attempts = draw(&pending, made..made + each);
        let puzzles = (attempts.iter()).map(|it| (it.puzzle.as_puzzle(), wanted(it.index)));
        let successes = have_grades(&Vec::from_iter(puzzles));
        for (attempt, _) in attempts.into_iter().zip(successes).filter(|it| it.1) {
            let grade = Some(wanted(attempt.index));
            found[place(attempt.index)].get_or_insert(Generated { grade, ..attempt });
        }
        pending.retain(|&index| found[place(index)].is_none());
        made += each;
        signals.count_attempts(0, made);
    }
    // Only a small effort runs out, so it costs little to draw its attempts again.
    let miss = |index| {
        let (wanted, attempts) = (wanted(index), draw(&[index], 0..made));
        let grades = attempts.iter().map(|it| grade(it.puzzle.as_puzzle()));
        let nearest = grades.min_by_key(|&it| (it as usize).abs_diff(wanted as usize))?;
        Some(Miss::Grade {
            wanted,
            nearest,
            attempts: made,
        })
    };
    let mut results = Vec::new();
    for (index, found) in indices.clone().zip(found) {
        results.extend(found.map(Ok).or_else(|| miss(index).map(Err)));
        if limits.is_cancelled() {
            return Vec::new();
        }
    }
    results
}
