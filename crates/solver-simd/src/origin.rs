//! Where a lane's search came from, which the single kernel must know to carry it on.

use crate::frame::{ALL_DIGITS, CELLS, Frame};
use crate::node::Node;
use crate::rules::narrow;
use crate::single::{BoxFrame, Stack};
use crate::task::Pending;
use crate::vector::BoxLanes;

pub struct Origin<'a> {
    pub givens: &'a [u8; CELLS],
    /// A cell, and a digit that it must not have. No node can lack just that candidate.
    pub avoided: Option<(usize, u8)>,
    /// The node at which the lane made its first guess, if it has made any.
    pub first_guess: &'a Node,
}

impl Origin<'_> {
    /// The puzzle's candidates before any search.
    pub fn root(&self) -> Frame {
        let mut frame = Frame::of_givens(self.givens);
        if let Some((cell, digit)) = self.avoided {
            frame.0[cell] &= !(1 << (digit - 1));
        }
        frame
    }

    /// The candidates of each cell in one of the search's nodes, before its guess.
    #[inline(always)]
    pub fn cells<V: BoxLanes>(&self, node: &Node) -> BoxFrame {
        let mut cells = [[V::splat(ALL_DIGITS); 3]; 3];
        narrow(&mut cells, node.triads());
        let mut frame = BoxFrame::from_vectors(cells);
        if let Some((cell, digit)) = self.avoided {
            frame.change(cell, |set| set & !(1 << (digit - 1)));
        }
        frame
    }
}

/// [`load`] on one backend.
pub type LoadKernel = fn(&Origin<'_>, &[Pending<Node>], &mut Stack);

/// Makes a lane's nodes the single kernel's stack.
#[inline(always)]
pub fn load<V: BoxLanes>(origin: &Origin<'_>, nodes: &[Pending<Node>], stack: &mut Stack) {
    stack.clear();
    for &Pending {
        frame: ref node,
        cell,
    } in nodes
    {
        let mut frame = origin.cells::<V>(node);
        if let Some(cell) = cell {
            frame.change(cell.into(), |_| node.guess_digits());
        }
        stack.push(Pending { frame, cell });
    }
}
