//! The bit-sliced kernel: a block of search nodes, one in each bit of a vector.
//!
//! A *plane* is a vector that holds the same bit of every node, such as "the second mini-row of
//! box 4 holds digit 7". A *lane* is one bit position of the planes, and so one node. Logic between
//! planes applies a rule to 128, 256 or 512 nodes at once.
//!
//! Between steps each lane's node lies in a *slot* that the caller chooses. A step transposes the
//! nodes into planes, makes the guesses that they carry, propagates, chooses new guesses, and
//! transposes into other slots. So a stack of nodes is pushed and popped with no copying.

mod choice;
mod digits;
mod guess;
mod lanes;
mod marks;
mod memory;
mod rules;
mod step;
mod transpose;

pub use lanes::{LaneNumbers, LaneSet, MAX_LANES};
pub use marks::Marks;
use memory::Memory;
pub use step::{Settled, Step, StepPlan, step};

/// The 64-bit words in the widest vector.
const MAX_WORDS: usize = MAX_LANES / 64;

/// For each lane, the index of its node.
pub type Slots = LaneNumbers;

/// The planes of a step. Clearing them on the stack would cost more than keeping them here.
pub type Scratch = Memory<{ 1280 * MAX_WORDS }>;

/// [`step`] on one backend.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// The 64-bit words in a vector.
    pub words: usize,
    pub step: fn(Step<'_>, &mut Scratch) -> Settled,
}

impl Kernel {
    #[inline]
    pub fn lanes(self) -> usize {
        64 * self.words
    }
}

/// Slots in which each lane has the node of its own number.
pub static OWN_SLOTS: Slots = {
    let (mut slots, mut lane) = ([0; MAX_LANES], 0);
    while lane < MAX_LANES {
        slots[lane] = lane as u16;
        lane += 1;
    }
    slots
};
