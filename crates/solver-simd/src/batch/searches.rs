//! The search in each lane, but for its nodes.

use crate::block::{LaneNumbers, LaneSet, MAX_LANES, OWN_SLOTS, Slots};
use crate::task::Counters;

/// Each field has all the lanes, so that vectors can move them on together. A narrow backend uses
/// only the first ones.
#[repr(C, align(64))]
pub struct Searches {
    /// The slot of the oldest alternative.
    pub bottoms: Slots,
    /// The slot above the latest alternative, which the next step fills.
    pub tops: Slots,
    /// The slot that the next step starts from: the top one, or the one below with its guess.
    pub sources: Slots,
    pub solutions: LaneNumbers,
    pub guesses: LaneNumbers,
    pub dead_ends: LaneNumbers,
    /// The puzzle's index in its job.
    pub puzzles: [usize; MAX_LANES],
    /// The next step takes the second of the two ways of the source's guess.
    pub resumed: LaneSet,
    /// The stack may hold a guess of over two ways. No other lane looks at a node to backtrack.
    pub many_ways: LaneSet,
    /// Other lanes may search parts of the same puzzle.
    pub shared: LaneSet,
}

impl Searches {
    pub fn new() -> Box<Searches> {
        Box::new(Searches {
            bottoms: OWN_SLOTS,
            tops: OWN_SLOTS,
            sources: OWN_SLOTS,
            solutions: [0; MAX_LANES],
            guesses: [0; MAX_LANES],
            dead_ends: [0; MAX_LANES],
            puzzles: [0; MAX_LANES],
            resumed: LaneSet::default(),
            many_ways: LaneSet::default(),
            shared: LaneSet::default(),
        })
    }

    /// Starts a lane's search in its first slot.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, puzzle: usize) {
        let slot = lane as u16;
        (self.bottoms[lane], self.tops[lane], self.sources[lane]) = (slot, slot, slot);
        self.puzzles[lane] = puzzle;
        self.take_counters(lane);
    }

    /// Takes every other lane out of the sets.
    pub fn forget_all_but(&mut self, busy: LaneSet) {
        for set in [&mut self.resumed, &mut self.many_ways, &mut self.shared] {
            *set = set.and(busy);
        }
    }

    #[inline(always)]
    pub fn counters(&self, lane: usize) -> Counters {
        Counters {
            solutions: self.solutions[lane].into(),
            guesses: self.guesses[lane].into(),
            dead_ends: self.dead_ends[lane].into(),
        }
    }

    /// Leaves the lane's counters at zero.
    #[inline(always)]
    pub fn take_counters(&mut self, lane: usize) -> Counters {
        let counters = self.counters(lane);
        (
            self.solutions[lane],
            self.guesses[lane],
            self.dead_ends[lane],
        ) = (0, 0, 0);
        counters
    }
}
