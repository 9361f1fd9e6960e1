//! Solved nodes that wait to be written as digits, which a block does far faster than scalar code.

use super::BatchCall;
use crate::block::{Kernel, LaneSet, Marks, OWN_SLOTS, Scratch, Step, StepPlan};
use crate::frame::CELLS;
use crate::node::Node;

/// Fewer nodes than this are not worth a step.
const FEWEST_NODES: usize = 48;

pub struct SolvedNodes {
    nodes: Vec<Node>,
    puzzles: Vec<usize>,
    digits: Vec<[u8; CELLS]>,
}

impl SolvedNodes {
    pub fn new(kernel: Kernel) -> SolvedNodes {
        // Nearly a step's worth may be waiting when every lane finds a solution.
        let most = 2 * kernel.lanes();
        SolvedNodes {
            nodes: Vec::with_capacity(most),
            puzzles: Vec::with_capacity(most),
            digits: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, node: &Node, puzzle: usize) {
        self.nodes.push(*node);
        self.puzzles.push(puzzle);
    }

    /// Writes solutions until at most `most_left` are waiting.
    pub fn write(
        &mut self,
        most_left: usize,
        kernel: Kernel,
        scratch: &mut Scratch,
        job: &mut BatchCall<'_>,
    ) {
        while self.puzzles.len() > most_left {
            let first = self.puzzles.len().saturating_sub(kernel.lanes());
            let count = self.puzzles.len() - first;
            if count < FEWEST_NODES {
                for (node, &puzzle) in self.nodes.iter().zip(&self.puzzles) {
                    node.write_solution(&mut job.solutions[puzzle]);
                }
            } else {
                self.nodes.resize(first + kernel.lanes(), Node::EMPTY);
                self.digits.resize(kernel.lanes(), [0; CELLS]);
                let step = Step {
                    puzzles: None,
                    nodes: &mut self.nodes[first..],
                    sources: &OWN_SLOTS,
                    targets: &OWN_SLOTS,
                    resumed: LaneSet::default(),
                    busy: LaneSet::first(count),
                    marks: &Marks::none(kernel),
                    plan: StepPlan::exactly(0),
                    solutions: Some(&mut self.digits),
                };
                (kernel.step)(step, scratch);
                for (digits, &puzzle) in self.digits.iter().zip(&self.puzzles[first..]) {
                    job.solutions[puzzle] = *digits;
                }
            }
            self.nodes.truncate(first);
            self.puzzles.truncate(first);
        }
    }
}
