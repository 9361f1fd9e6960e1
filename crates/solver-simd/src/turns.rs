//! The ways in which the single kernel chooses its guesses, and the turns that they take.
//!
//! Each method has pencil marks on which it needs a hundred times the guesses of another. So three
//! searches take turns, each on a stack of its own, and the first to end has the answer.

use std::mem;

use crate::band_guess::Freedom;
use crate::single::{BoxFrame, Stack};
use crate::task::{Effort, Pending};

/// Past this many guesses a search has enough alternatives waiting to fill a block's lanes.
const MOST_GUESSES: u64 = 2048;
/// Most pencil marks need no second method.
const FIRST_TURN: u64 = 64;
/// A later turn has this many guesses, or a quarter of those so far if that is more.
const SHORTEST_TURN: u64 = 40;

const METHODS: [Method; 3] = [
    Method::InBands(Freedom::Placements),
    Method::InBands(Freedom::Triads),
    Method::Adaptive,
];

#[derive(Clone, Copy)]
pub enum Method {
    /// Exactly the search that a lane would make. It ends its turn itself, at its first escalation.
    Plain,
    /// See [`band_guess`](crate::band_guess).
    InBands(Freedom),
    /// At hidden pairs, and near the latest [`Failures`](crate::failures::Failures).
    Adaptive,
}

/// A method, and the count of all guesses at which it pauses.
#[derive(Clone, Copy)]
pub struct Turn(pub Method, pub u64);

impl Turn {
    pub const PLAIN: Turn = Turn(Method::Plain, MOST_GUESSES);
    pub const AFTER_PLAIN: Turn = Turn(Method::Adaptive, MOST_GUESSES);
    pub const FIRST_ON_MARKS: Turn = Turn(METHODS[0], FIRST_TURN);
}

/// The searches of one puzzle's pencil marks.
pub struct Turns {
    /// For each method, what it has left to search, and the solutions in the rest.
    searches: [(Stack, u64); METHODS.len()],
    current: usize,
}

impl Turns {
    pub fn new(root: BoxFrame) -> Turns {
        Turns {
            searches: METHODS.map(|_| (vec![Pending::whole(root)], 0)),
            current: 0,
        }
    }

    /// Exchanges the stack and the count of solutions for those of the next turn, if there is one.
    pub fn next(&mut self, stack: &mut Stack, progress: &mut Effort<'_, '_>) -> Option<Turn> {
        let guesses = Some(progress.counters.guesses).filter(|&it| it < MOST_GUESSES)?;
        let solutions = &mut progress.counters.solutions;
        // Each search may prove a solution unique for itself. But counting several again would be
        // wasted, and a visitor must get each once, so then the next method carries this search on.
        let is_carried_on = *solutions > u64::from(progress.visitor.is_none());
        let next = (self.current + 1) % METHODS.len();
        if !is_carried_on {
            self.searches[self.current] = (mem::take(stack), *solutions);
            (*stack, *solutions) = mem::take(&mut self.searches[next]);
        }
        self.current = next;
        let last_guess = guesses + SHORTEST_TURN.max(guesses / 4);
        Some(Turn(METHODS[next], last_guess.min(MOST_GUESSES)))
    }
}
