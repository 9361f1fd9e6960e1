//! The bit-sliced kernel: a block of search nodes, one in each bit of a vector.
//!
//! A *plane* is a vector that holds the same bit of every node, such as "the second mini-row of
//! box 4 holds digit 7". A *lane* is one bit position of the planes, and so one node. Logic between
//! planes applies a rule to 128, 256 or 512 nodes at once.
//!
//! Between steps the block holds each [`Node`] as nine plain words, which scalar code can copy to
//! and from a stack. A step transposes the words into planes, propagates, chooses the cells to
//! guess, and transposes back.

mod choice;
mod digits;
mod lanes;
mod memory;
mod rules;
mod step;
mod transpose;

use std::array::from_fn;

use crate::frame::{CELLS, Frame};
use crate::node::{Cell, Node};
pub use lanes::{LaneSet, MAX_LANES};
use memory::{BoxPlanes, Memory};
pub use step::{NewPuzzles, Settled, StepPlan, step};
use transpose::word_of;

/// The 64-bit words in the widest vector.
const MAX_WORDS: usize = MAX_LANES / 64;

/// [`step`] on one backend.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// The 64-bit words in a vector.
    pub words: usize,
    pub step: fn(&mut Block, LaneSet, StepPlan, NewPuzzles<'_>) -> Settled,
}

pub struct Block {
    kernel: Kernel,
    nodes: Box<BoxPlanes>,
    /// Where each lane's word is among those of a box.
    word_of_lane: [u16; MAX_LANES],
    /// The [`rules::MarkPlanes`], if any lane has pencil marks.
    struck: Option<Box<Memory<{ 729 * MAX_WORDS }>>>,
    /// What [`choice::choose`] returned in the last step.
    chosen: Memory<{ 8 * MAX_WORDS }>,
    /// For the planes that live only within a step. Clearing them on the stack would cost more.
    scratch: Box<Memory<{ 512 * MAX_WORDS }>>,
    /// Whether the last step left [`digits::pack_solutions`] in the scratch memory.
    has_packed_solutions: bool,
}

impl Block {
    pub fn new(kernel: Kernel) -> Block {
        Block {
            kernel,
            nodes: Box::new([Memory([0; _]); 9]),
            word_of_lane: from_fn(|lane| word_of(lane, kernel.words) as u16),
            struck: None,
            chosen: Memory([0; _]),
            scratch: Memory::new(),
            has_packed_solutions: false,
        }
    }

    #[inline]
    pub fn lanes(&self) -> usize {
        64 * self.kernel.words
    }

    /// Propagates the nodes in the `busy` lanes.
    pub fn propagate(&mut self, busy: LaneSet, plan: StepPlan) -> Settled {
        (self.kernel.step)(self, busy, plan, None)
    }

    /// Puts puzzles in the first lanes, and propagates them.
    pub fn start(&mut self, puzzles: &[[u8; CELLS]], plan: StepPlan) -> Settled {
        (self.kernel.step)(self, LaneSet::first(puzzles.len()), plan, Some(puzzles))
    }

    /// Writes the digits of a lane that the last step solved.
    #[inline(always)]
    pub fn write_solution(&self, lane: usize, solution: &mut [u8; CELLS]) {
        if self.has_packed_solutions {
            digits::unpack_solution(&self.scratch.0, self.word_of(lane), self.lanes(), solution);
        } else {
            self.node(lane).write_solution(solution);
        }
    }

    /// The cell to guess in a lane that the last step left stuck.
    #[inline(always)]
    pub fn chosen_cell(&self, lane: usize) -> Cell {
        let word = self.chosen.0[lane % 8 * self.kernel.words + lane / 64];
        Cell((word >> (lane & 56)) as u8)
    }

    #[inline(always)]
    fn word_of(&self, lane: usize) -> usize {
        self.word_of_lane[lane].into()
    }

    /// The word of a cell's box.
    #[inline(always)]
    pub fn box_word(&self, lane: usize, cell: Cell) -> u64 {
        self.nodes[cell.box_index()].0[self.word_of(lane)]
    }

    #[inline(always)]
    pub fn set_box_word(&mut self, lane: usize, cell: Cell, word: u64) {
        self.nodes[cell.box_index()].0[self.word_of(lane)] = word;
    }

    #[inline(always)]
    pub fn node(&self, lane: usize) -> Node {
        let at = self.word_of(lane);
        Node(array!(9, |index| self.nodes[index].0[at]))
    }

    #[inline(always)]
    pub fn set_node(&mut self, lane: usize, node: &Node) {
        let at = self.word_of(lane);
        for (&word, planes) in node.0.iter().zip(&mut *self.nodes) {
            planes.0[at] = word;
        }
    }

    /// Gives every lane the same pencil marks. Rounds are faster with none.
    pub fn set_marks(&mut self, marks: Option<&Frame>) {
        self.struck = marks.map(|marks| {
            let (mut struck, words) = (Memory::new(), self.kernel.words);
            for (cell, &set) in marks.0[..CELLS].iter().enumerate() {
                for digit in (0..9).filter(|digit| set >> digit & 1 == 0) {
                    struck.0[words * mark_plane(Cell::new(cell), digit)..][..words].fill(u64::MAX);
                }
            }
            struck
        });
    }

    /// Strikes a candidate from one lane's pencil marks, or restores it. The digit comes as a set.
    #[inline]
    pub fn toggle_mark(&mut self, lane: usize, (cell, digit): (Cell, u16)) {
        let struck = self.struck.get_or_insert_with(Memory::new);
        let plane = mark_plane(cell, digit.trailing_zeros() as usize);
        struck.0[self.kernel.words * plane + lane / 64] ^= 1 << (lane % 64);
    }
}

#[inline]
fn mark_plane(cell: Cell, digit: usize) -> usize {
    81 * cell.box_index() + 9 * digit + cell.place()
}
