//! Where to guess: in a cell with few candidates that was often filled on the way to a dead end.
//!
//! This is the activity-based search of Michel and Van Hentenryck (2012), counting failures only.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::{CellVectors, LANES};

/// What a dead end adds to a cell's score.
const REWARD: u16 = 16;
/// After this many dead ends, every score loses a quarter.
const FADING_PERIOD: u32 = 16;
/// The bits under a score that hold its place, so that one maximum finds both.
const PLACE_BITS: u32 = LANES.ilog2();

// Fading holds a score to the rewards of four periods, which must fit above the place.
const _: () = assert!((4 * FADING_PERIOD as u16 + 2) * 2 * REWARD <= u16::MAX >> PLACE_BITS);

pub(super) struct CellActivity {
    side: usize,
    scores: CellVectors,
    dead_ends: u32,
}

impl CellActivity {
    pub fn new(side: usize) -> CellActivity {
        CellActivity {
            side,
            scores: CellVectors::EMPTY,
            dead_ends: 0,
        }
    }

    pub fn clear(&mut self) {
        (self.scores, self.dead_ends) = (CellVectors::EMPTY, 0);
    }

    /// Rewards a cell whose guess has failed, where the next guess then often stays.
    pub fn note_refuted(&mut self, slot: u8) {
        let score = self.scores.get_mut(slot);
        *score = (*score + 3 * REWARD).min(FADING_PERIOD as u16 * 8 * REWARD);
    }

    /// Rewards the cells that changed since a fixed point, and are left one candidate, and
    /// twice over those that are left none.
    #[inline(always)]
    pub fn note_dead_end<S: Simd>(&mut self, simd: S, before: &CellVectors, after: &CellVectors) {
        self.dead_ends = self.dead_ends.wrapping_add(1);
        let fades = self.dead_ends.is_multiple_of(FADING_PERIOD);
        let (none, reward) = (u16x16::splat(simd, 0), u16x16::splat(simd, REWARD));
        for place in 0..self.side {
            let set = after.load(simd, place);
            let filled = (set & (set - 1)).simd_eq(none) & !set.simd_eq(before.load(simd, place));
            let mut score = self.scores.load(simd, place) + filled.select(reward, none);
            score += set.simd_eq(none).select(reward, none);
            if fades {
                score -= score >> 2;
            }
            self.scores.store(place, score);
        }
    }

    /// The place and lane of the best open cell. Activity counts a quarter in a cell of more than two
    /// candidates, and ties go to the fewest.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, sets: &CellVectors) -> (usize, usize) {
        let none = u16x16::splat(simd, 0);
        let mut best = none;
        for place in 0..self.side {
            let size = sets.load(simd, place).count_ones();
            let activity = self.scores.load(simd, place);
            let score = size.simd_eq(2).select(activity, activity >> 2) + LANES as u16 + 1 - size;
            let ranked = score << PLACE_BITS | place as u16;
            best = best.max(size.simd_gt(1).select(ranked, none));
        }
        let top = best.reduce_max();
        let lane = best.simd_eq(top).to_bitmask().trailing_zeros() as usize;
        (usize::from(top) % LANES, lane)
    }
}
