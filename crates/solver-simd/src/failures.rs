//! Where a search has lately met dead ends, so that it guesses there next.
//!
//! The plain score prefers open parts of the grid, and can fill them in every way while a
//! contradiction waits in a crowded one. The idea is the constraint weighting of Boussemart, Hemery,
//! Lecoutre and Sais, with a weight for each box.

use crate::branching::{CONJUGATE_BONUS, INDEX_BITS, PAIR_BONUS, UNIT};
use crate::vector::BoxLanes;

/// What a dead end adds to its box and to the boxes in line with it, and takes from every box.
const OWN: u16 = 4 * UNIT;
const IN_LINE: u16 = 2 * UNIT;
const DECAY: u16 = UNIT;
const MOST: u16 = 100 * UNIT;
/// What two candidates count for against the weights, and what a conjugate does.
const TWO_WAYS: u16 = 20 * UNIT;

/// The weight of each box.
#[derive(Clone, Copy)]
pub struct Failures<V>(V);

impl<V: BoxLanes> Failures<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Failures(V::splat(0))
    }

    /// Records a dead end in the boxes that `dead` flags.
    #[inline(always)]
    pub fn record(&mut self, dead: V) {
        let share = V::splat(IN_LINE).where_nonzero(dead);
        let ([a, b], [c, d]) = (share.others_in_band(), share.others_in_stack());
        let gain = V::sum([V::splat(OWN).where_nonzero(dead), a.add(b), c.add(d)]);
        self.0 = (self.0.saturating_sub(V::splat(DECAY)).add(gain)).min(V::splat(MOST));
    }

    /// Of the best score of each box, keeps the one that is highest with its box's weight.
    #[inline(always)]
    pub fn keep_best(self, scores: V) -> V {
        let [pair, conjugate] = [V::splat(PAIR_BONUS), V::splat(CONJUGATE_BONUS)];
        let bonus = (V::splat(TWO_WAYS).where_nonzero(scores.and(pair)))
            .add(V::splat(TWO_WAYS).where_nonzero(scores.and(conjugate)));
        const { assert!(PAIR_BONUS + 2 * TWO_WAYS + MOST + INDEX_BITS < 1 << 15) };
        let rank = V::sum([scores.without(pair.or(conjugate)), bonus, self.0]);
        let rank = rank.where_nonzero(scores);
        scores.where_zero(rank.xor(rank.highest()))
    }
}
