//! One long search in many lanes, which share one stack of alternatives.
//!
//! There are always [`MAX_LANES`] lanes: a narrower backend runs them as several blocks. With a fixed
//! number of rounds a step, and the lanes served in a fixed order, every backend makes the same search.

use sudoku_core::{Stop, set_bits};

use crate::block::{
    Kernel, LaneSet, MAX_LANES, Marks, OWN_SLOTS, Scratch, Settled, Step, StepPlan,
};
use crate::frame::{CELLS, Frame};
use crate::node::Node;
use crate::task::{Effort, Pending};

const PLAN: StepPlan = StepPlan {
    prefers_triples: true,
    // 3 and 5 rounds measure slower.
    ..StepPlan::exactly(4)
};

pub struct LanePool {
    kernel: Kernel,
    scratch: Box<Scratch>,
    /// The digits of each lane, if a visitor wants every solution.
    digits: Vec<[u8; CELLS]>,
    marks: Marks,
    /// The nodes of each block, and its busy lanes.
    blocks: Vec<(Vec<Node>, LaneSet)>,
    alternatives: Vec<Node>,
}

impl LanePool {
    pub fn new(kernel: Kernel) -> LanePool {
        let block = (vec![Node::EMPTY; kernel.lanes()], LaneSet::default());
        LanePool {
            kernel,
            scratch: Scratch::new(),
            digits: vec![[0; CELLS]; kernel.lanes()],
            marks: Marks::none(kernel),
            blocks: vec![block; MAX_LANES / kernel.lanes()],
            alternatives: Vec::new(),
        }
    }

    /// Takes over a stack. `root` is its puzzle's candidates before any search.
    pub fn load(
        &mut self,
        root: &Frame,
        stack: &[Pending<Frame>],
        progress: &mut Effort<'_, '_>,
    ) -> Result<(), Stop> {
        self.marks = match root.has_pencil_marks() {
            true => Marks::of(root, self.kernel),
            false => Marks::none(self.kernel),
        };
        for (_, busy) in &mut self.blocks {
            *busy = LaneSet::default();
        }
        let nodes = &mut self.alternatives;
        nodes.clear();
        for &Pending { mut frame, cell } in stack {
            let Some(cell) = cell.map(usize::from) else {
                nodes.push(Node::from_frame(&frame));
                continue;
            };
            for (tried, digit) in set_bits(frame.0[cell]).enumerate() {
                if tried > 0 {
                    progress.count_guess()?;
                }
                frame.0[cell] = 1 << digit;
                nodes.push(Node::from_frame(&frame));
            }
        }
        Ok(())
    }

    /// Searches on until the dead ends reach `pause`. Returns whether nothing is left to search.
    pub fn search(&mut self, pause: u64, progress: &mut Effort<'_, '_>) -> Result<bool, Stop> {
        while progress.counters.dead_ends < pause {
            let is_idle = self.blocks.iter().all(|(_, busy)| busy.is_empty());
            if is_idle && self.alternatives.is_empty() {
                return Ok(true);
            }
            progress.meter.poll()?;
            for (nodes, busy) in &mut self.blocks {
                let step = Step {
                    nodes,
                    sources: &OWN_SLOTS,
                    targets: &OWN_SLOTS,
                    resumed: LaneSet::default(),
                    busy: *busy,
                    marks: &self.marks,
                    plan: PLAN,
                    puzzles: None,
                    solutions: progress.visitor.is_some().then_some(&mut self.digits),
                };
                let settled = match busy.is_empty() {
                    true => Settled::default(),
                    false => (self.kernel.step)(step, &mut self.scratch),
                };
                for (word, nodes) in nodes.as_chunks_mut().0.iter_mut().enumerate() {
                    serve(
                        &mut self.alternatives,
                        nodes,
                        &self.digits,
                        busy,
                        &settled,
                        word,
                        progress,
                    )?;
                }
            }
        }
        Ok(false)
    }
}

/// Moves on the 64 lanes of one word of a block.
#[inline(always)]
fn serve(
    alternatives: &mut Vec<Node>,
    nodes: &mut [Node; 64],
    digits: &[[u8; CELLS]],
    busy: &mut LaneSet,
    settled: &Settled,
    word: usize,
    progress: &mut Effort<'_, '_>,
) -> Result<(), Stop> {
    let (dead, solved) = (settled.dead.0[word], settled.solved.0[word]);
    progress.counters.dead_ends += u64::from(dead.count_ones());
    for lane in set_bits(solved) {
        if progress.visitor.is_some() {
            *progress.solution = digits[64 * word + lane];
        } else if progress.wants_digits() {
            nodes[lane].write_solution(progress.solution);
        }
        progress.count_solution()?;
    }
    for lane in set_bits(settled.stuck.0[word]) {
        let mut node = nodes[lane];
        loop {
            progress.count_guess()?;
            let is_last = !node.has_two_more();
            node.take_next();
            alternatives.push(node);
            if is_last {
                break;
            }
        }
    }
    let busy = &mut busy.0[word];
    *busy &= !(dead | solved);
    for lane in set_bits(!*busy) {
        let Some(node) = alternatives.pop() else {
            break;
        };
        nodes[lane] = node;
        *busy |= 1 << lane;
    }
    Ok(())
}
