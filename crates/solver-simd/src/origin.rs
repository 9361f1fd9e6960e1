//! Where a lane's search came from, which the single kernel must know to carry it on.

use crate::frame::{ALL_DIGITS, CELLS};
use crate::node::Node;
use crate::rules::narrow;
use crate::single::{BoxFrame, Stack};
use crate::task::Pending;
use crate::vector::BoxLanes;

pub struct Origin<'a> {
    pub givens: &'a [u8; CELLS],
    /// A cell, and a digit that it must not have. A node holds only triads and cannot record this,
    /// so it is struck again from every frame that is made from one.
    pub avoided: Option<(usize, u8)>,
    /// The node at which the lane made its first guess, if it has made any.
    pub first_guess: &'a Node,
}

impl Origin<'_> {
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
        // The triads still hold the digits that the guess has already tried in this cell.
        if let Some(cell) = cell {
            frame.change(cell.into(), |_| node.guess_digits());
        }
        stack.push(Pending { frame, cell });
    }
}
