//! One long search in many lanes, which share one stack of alternatives.
//!
//! There are always [`MAX_LANES`] lanes: a narrower backend runs them as several blocks. With a fixed
//! number of rounds a step, and the lanes served in a fixed order, every backend makes the same search.

use sudoku_core::{Stop, set_bits};

use crate::block::{Block, Kernel, LaneSet, MAX_LANES, Settled, StepPlan};
use crate::frame::Frame;
use crate::node::{Cell, Node};
use crate::task::{Pending, Progress};

/// The rounds in a step. 3 and 5 measure slower.
const ROUNDS: usize = 4;

pub struct Pool {
    /// Each with its busy lanes.
    blocks: Vec<(Block, LaneSet)>,
    alternatives: Alternatives,
}

struct Alternatives {
    /// The puzzle's candidates before any search.
    root: Frame,
    nodes: Vec<Node>,
}

impl Pool {
    pub fn new(kernel: Kernel) -> Pool {
        let block = |_| (Block::new(kernel), LaneSet::default());
        Pool {
            blocks: (0..MAX_LANES / (64 * kernel.words)).map(block).collect(),
            alternatives: Alternatives {
                root: Frame::BLANK,
                nodes: Vec::new(),
            },
        }
    }

    /// Takes over a stack. `root` is its puzzle's candidates before any search.
    pub fn load(
        &mut self,
        root: &Frame,
        stack: &[Pending<Frame>],
        progress: &mut Progress<'_, '_>,
    ) -> Result<(), Stop> {
        // Nodes hold all that givens and guesses strike, but only from the first fixed point on.
        let needs_marks = root.has_pencil_marks() || stack.iter().any(|it| it.cell.is_none());
        let marks = needs_marks.then_some(root);
        for (block, busy) in &mut self.blocks {
            block.set_marks(marks);
            *busy = LaneSet::default();
        }
        let Alternatives { root: marks, nodes } = &mut self.alternatives;
        *marks = *root;
        nodes.clear();
        for Pending { frame, cell } in stack {
            let Some(cell) = cell.map(usize::from) else {
                nodes.push(Node::from_frame(frame));
                continue;
            };
            for (tried, digit) in set_bits(frame.0[cell]).enumerate() {
                if tried > 0 {
                    progress.count_guess()?;
                }
                let (mut node, cell) = (Node::from_frame(frame), Cell::new(cell));
                let word = &mut node.0[cell.box_index()];
                *word = cell.with_lowest_digit(*word, 1 << digit);
                nodes.push(node);
            }
        }
        Ok(())
    }

    /// Searches on until the dead ends reach `pause`. Returns whether nothing is left to search.
    pub fn search(&mut self, pause: u64, progress: &mut Progress<'_, '_>) -> Result<bool, Stop> {
        let wants_digits = progress.visitor.is_some();
        let plan = StepPlan {
            rounds: ROUNDS,
            unsettled_percent: 100,
            wants_digits,
            prefers_triples: true,
        };
        while progress.counters.dead_ends < pause {
            let is_idle = self.blocks.iter().all(|(_, busy)| busy.is_empty());
            if is_idle && self.alternatives.nodes.is_empty() {
                return Ok(true);
            }
            progress.meter.poll()?;
            for (block, busy) in &mut self.blocks {
                let settled = match busy.is_empty() {
                    true => Settled::default(),
                    false => block.propagate(*busy, plan),
                };
                for word in 0..block.lanes() / 64 {
                    self.alternatives
                        .serve(block, busy, &settled, word, progress)?;
                }
            }
        }
        Ok(false)
    }
}

impl Alternatives {
    /// Moves on the 64 lanes of one word of a block.
    #[inline(always)]
    fn serve(
        &mut self,
        block: &mut Block,
        busy: &mut LaneSet,
        settled: &Settled,
        word: usize,
        progress: &mut Progress<'_, '_>,
    ) -> Result<(), Stop> {
        let lanes = |bits: u64| set_bits(bits).map(|bit| 64 * word + bit);
        let [dead, solved, stuck] = [
            settled.dead.0[word],
            settled.solved.0[word],
            settled.stuck.0[word],
        ];
        progress.counters.dead_ends += u64::from(dead.count_ones());
        for lane in lanes(solved) {
            if progress.wants_digits() {
                block.write_solution(lane, progress.solution);
            }
            progress.count_solution()?;
        }
        for lane in lanes(stuck) {
            let cell = block.chosen_cell(lane);
            let parent = block.box_word(lane, cell);
            let digits = cell.candidates(parent) & self.root.0[cell.number()];
            let mut others = digits & (digits - 1);
            while others != 0 {
                progress.count_guess()?;
                self.nodes.push(block.node(lane));
                let node = self.nodes.last_mut().expect("just pushed");
                node.0[cell.box_index()] = cell.with_lowest_digit(parent, others);
                others &= others - 1;
            }
            block.set_box_word(lane, cell, cell.with_lowest_digit(parent, digits));
        }
        busy.0[word] &= !(dead | solved);
        for lane in lanes(!busy.0[word]) {
            let Some(node) = self.nodes.last() else { break };
            block.set_node(lane, node);
            busy.toggle(lane);
            self.nodes.pop();
        }
        Ok(())
    }
}
