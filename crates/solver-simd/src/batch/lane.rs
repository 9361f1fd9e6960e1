//! What scalar code keeps of the search in one lane. Its current node is in the block.

use crate::frame::Frame;
use crate::node::{Cell, Node};
use crate::task::{Counters, Pending};

#[derive(Default)]
pub struct Lane {
    /// The puzzle's index in its job.
    pub puzzle: usize,
    /// The candidate that the puzzle's solutions must avoid: a cell and a digit as a set.
    pub avoided: Option<(Cell, u16)>,
    pub counters: Counters,
    /// The alternatives still to try, latest last.
    pub stack: Vec<Branch>,
    /// If several lanes search this puzzle: its index among the shared ones.
    pub shared: Option<u16>,
}

/// The digits still to try in one cell of a node.
#[derive(Clone, Copy)]
pub struct Branch {
    /// The node with the lowest of the digits already placed, so that backtracking is a plain copy.
    pub next: Node,
    /// The word of the cell's box with no digit placed.
    pub word: u64,
    pub cell: Cell,
    pub digits: u16,
}

impl Branch {
    /// The branch in the form that the single kernel takes. `root` is its puzzle's candidates.
    pub fn to_pending(self, root: &Frame) -> Pending<Frame> {
        let (mut parent, cell) = (self.next, self.cell.number());
        parent.0[self.cell.box_index()] = self.word;
        let mut frame = parent.to_frame(root);
        frame.0[cell] = self.digits;
        Pending {
            frame,
            cell: Some(cell as u8),
        }
    }
}
