//! The ways out of a search that keeps failing.
//!
//! A sparse grid can hide a contradiction that the rules do not see, such as three digits that need
//! the same two cells, while the search tries every filling of the rest of the grid. Every frame
//! above the guess that made it inherits it, so the frames to drop are always the top of the stack.

use std::sync::LazyLock;

use sudoku_core::{HouseTable, Shape};

use crate::frame::Frame;
use crate::task::Counters;

/// Rare enough that the test costs a hard puzzle without such a contradiction only a few percent.
const DEAD_ENDS_PER_TEST: u64 = 128;

/// Whether to [`escalate`] after this dead end.
#[inline(always)]
pub fn is_due(counters: &Counters) -> bool {
    counters.dead_ends.is_multiple_of(DEAD_ENDS_PER_TEST)
}

/// Drops the top frames that stronger inference refutes, which may empty the stack, and now and
/// then turns to the bottom frame.
#[cold]
pub fn escalate<F>(stack: &mut Vec<F>, counters: &Counters, to_frame: impl Fn(&F) -> Frame) {
    while stack.pop_if(|top| refutes(&to_frame(top))).is_some() {}
    // The frames share no solution, so any order counts the same, and the bottom one has the fewest
    // guesses behind it. Each turn can deepen the stack, so they come ever more rarely.
    if counters.dead_ends.is_power_of_two() && !stack.is_empty() {
        stack.rotate_left(1);
    }
}

/// Whether some house cannot give each of its cells a digit of its own.
fn refutes(frame: &Frame) -> bool {
    static TABLE: LazyLock<HouseTable> = LazyLock::new(|| HouseTable::new(Shape::CLASSIC));
    (0..27).any(|house| {
        let mut matching = Matching::default();
        for (set, &cell) in matching.sets.iter_mut().zip(TABLE.cells(house)) {
            *set = frame.0[usize::from(cell)];
        }
        !(0..9).all(|place| matching.assign(place, &mut 0))
    })
}

/// A matching of one house's places to digits, grown by augmenting paths.
#[derive(Default)]
struct Matching {
    /// The candidates of each place.
    sets: [u16; 9],
    /// The place that holds each taken digit.
    holders: [usize; 9],
    taken: u16,
}

impl Matching {
    /// Gives a place a digit, moving other places to other digits if need be.
    fn assign(&mut self, place: usize, tried: &mut u16) -> bool {
        let free = self.sets[place] & !self.taken;
        if free != 0 {
            let digit = free.trailing_zeros() as usize;
            self.taken |= 1 << digit;
            self.holders[digit] = place;
            return true;
        }
        while self.sets[place] & !*tried != 0 {
            let digit = (self.sets[place] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << digit;
            if self.assign(self.holders[digit], tried) {
                self.holders[digit] = place;
                return true;
            }
        }
        false
    }
}
