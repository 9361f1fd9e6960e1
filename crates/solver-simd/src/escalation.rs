//! The ways out of a search that keeps failing.
//!
//! A sparse grid can hide a contradiction that the rules do not see, such as three digits that need
//! the same two cells, while the search tries every filling of the rest of the grid. Every frame
//! above the guess that made it inherits it, so the frames to drop are always the top of the stack.

use std::array::from_fn;

use crate::frame::{Frame, HOUSES};
use crate::task::Counters;

/// At this dead end a search strikes the [hidden subsets](crate::subsets) of its root. Most searches
/// end sooner, and those with many solutions seldom meet one.
pub const EARLY_DEAD_ENDS: u64 = 8;

/// Up to this many guesses a search is plainly depth first, which is all that lanes can do.
pub const PLAIN_GUESSES: u64 = 256;

/// Rare enough that the test costs a hard puzzle without such a contradiction only a few percent.
const GUESSES_PER_TEST: u64 = 64;
const TESTS_PER_TURN: u64 = 2;

/// When to escalate next.
pub struct Escalation {
    after_guesses: u64,
    tests: u64,
}

impl Escalation {
    #[inline(always)]
    pub fn new() -> Escalation {
        Escalation {
            after_guesses: PLAIN_GUESSES,
            tests: 0,
        }
    }

    /// Whether to [`escalate`](Escalation::escalate) after this dead end.
    #[inline(always)]
    pub fn is_due(&self, counters: &Counters) -> bool {
        counters.guesses > self.after_guesses
    }

    /// Drops the top frames that stronger inference refutes, which may empty the stack, and now and
    /// then turns to the bottom frame.
    #[cold]
    pub fn escalate<F>(
        &mut self,
        stack: &mut Vec<F>,
        counters: &Counters,
        to_frame: impl Fn(&F) -> Frame,
    ) {
        while stack.pop_if(|top| refutes(&to_frame(top))).is_some() {}
        self.after_guesses = counters.guesses + GUESSES_PER_TEST;
        self.tests += 1;
        // The frames share no solution, so any order counts the same, and the bottom one has the
        // fewest guesses behind it.
        if self.tests.is_multiple_of(TESTS_PER_TURN) && !stack.is_empty() {
            stack.rotate_left(1);
        }
    }
}

/// Whether some house cannot give each of its cells a digit of its own, or some digit cannot give
/// each row a column of its own.
fn refutes(frame: &Frame) -> bool {
    let in_house = |house| from_fn(|place| frame.0[usize::from(HOUSES.cells(house)[place])]);
    let of_digit = |digit: usize| {
        let rows = frame.0.as_chunks::<9>().0;
        from_fn(|row| {
            (0..9)
                .map(|column| (rows[row][column] >> digit & 1) << column)
                .sum()
        })
    };
    let mut problems = (0..27).map(in_house).chain((0..9).map(of_digit));
    problems.any(|sets| {
        let mut matching = Matching {
            sets,
            holders: [0; 9],
            taken: 0,
        };
        !(0..9).all(|place| matching.assign(place, &mut 0))
    })
}

/// A matching of nine places to digits, or of rows to columns, grown by augmenting paths.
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
