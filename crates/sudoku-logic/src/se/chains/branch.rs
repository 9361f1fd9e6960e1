//! What follows from one assumption, in the reference's order.
//!
//! A fact keeps its first derivation, so this order decides how complex a proof is. The facts that
//! are off wait in a queue, and each that is on is followed at once.

use super::Fact;
use crate::bitboard::{
    Bitboard, Cells, HOUSES, HOUSES_OF, PEERS, cells, has_several, lowest, only,
};
use crate::bits;

/// How consequences are drawn.
#[derive(Clone, Copy)]
pub struct Linking {
    /// Whether there are links in cells, as well as in houses.
    pub in_cells: bool,
    /// Whether a candidate that is off leaves the grid, which makes new strong links. Such a branch
    /// ends at any contradiction, and any other only at the opposite of its assumption.
    pub is_dynamic: bool,
}

impl Linking {
    pub const STATIC: Linking = Linking {
        in_cells: true,
        is_dynamic: false,
    };
    pub const ONE_DIGIT: Linking = Linking {
        in_cells: false,
        is_dynamic: false,
    };
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Assumed,
    /// It is off because the node with this index is on.
    On(u16),
    /// It is on because the cell's other candidates are off.
    LastInCell,
    /// It is on because the digit's other places in this house are off.
    LastInHouse(u8),
    /// It is off by the inference with this number.
    Inference(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct ChainNode {
    pub fact: Fact,
    pub cause: Cause,
    /// The nodes on one path from the assumption to here, so a lower bound on all that it rests on.
    pub depth: u16,
    /// How many nodes it rests on, itself included, or 0 until someone has counted.
    pub size: u16,
    /// The complexity of the inner chains behind those nodes, once they are counted.
    pub inner: u32,
}

impl ChainNode {
    #[inline(always)]
    fn new(fact: Fact, cause: Cause, depth: u16) -> ChainNode {
        ChainNode {
            fact,
            cause,
            depth,
            size: 0,
            inner: 0,
        }
    }
}

#[derive(Clone)]
pub struct Branch {
    pub nodes: Vec<ChainNode>,
    /// For each fact that is known, the index of its node.
    indices: Box<[u16; Fact::COUNT]>,
    /// The candidates that are known to be on, and those that are not known to be off.
    on: Bitboard,
    open: Bitboard,
    /// The first node that has not been followed.
    next: usize,
    /// Whether the last node contradicts an earlier one. It then does not count as known.
    pub is_refuted: bool,
}

impl Default for Branch {
    fn default() -> Branch {
        Branch {
            nodes: Vec::new(),
            indices: Box::new([0; _]),
            on: Bitboard::default(),
            open: Bitboard::default(),
            next: 0,
            is_refuted: false,
        }
    }
}

/// The branch has met a contradiction.
struct Refuted;

impl Branch {
    pub fn start(&mut self, grid: &Bitboard, assumption: Fact) {
        self.nodes.clear();
        (self.on, self.open) = (Bitboard::default(), grid.clone());
        (self.next, self.is_refuted) = (0, false);
        self.record(assumption, Cause::Assumed, 1);
    }

    /// Draws consequences until none is left, and says whether it got so far. It gives up at a
    /// contradiction, and where the nodes are too deep to be part of a proof within `limit`.
    ///
    /// `working` is the grid less the candidates that dynamic linking has taken from it.
    pub fn spread(&mut self, working: &mut Bitboard, linking: Linking, limit: u32) -> bool {
        let spread = self.try_spread(working, linking, limit);
        self.is_refuted = spread.is_err();
        spread.unwrap_or(false)
    }

    #[inline]
    fn try_spread(
        &mut self,
        working: &mut Bitboard,
        linking: Linking,
        limit: u32,
    ) -> Result<bool, Refuted> {
        if self.next == 0 && self.nodes[0].fact.is_on {
            self.follow_on(0, linking)?;
        }
        while let Some(&ChainNode { fact, depth, .. }) = self.nodes.get(self.next) {
            self.next += 1;
            if fact.is_on {
                continue;
            }
            if u32::from(depth) >= limit {
                return Ok(false);
            }
            let first = self.nodes.len();
            self.follow_off(fact, depth + 1, working, linking)?;
            for index in first..self.nodes.len() {
                self.follow_on(index, linking)?;
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn follow_on(&mut self, index: usize, linking: Linking) -> Result<(), Refuted> {
        let ChainNode { fact, depth, .. } = self.nodes[index];
        let (cell, digit, cause) = (fact.cell(), fact.digit, Cause::On(index as u16));
        if linking.in_cells {
            for other in bits::digits(self.open.at(cell) & !bits::only(digit)) {
                self.add(Fact::new(cell, other, false), cause, depth + 1, linking)?;
            }
        }
        let mut peers = self.open.with(digit) & PEERS[cell];
        for house in HOUSES_OF[cell] {
            for peer in cells(peers & HOUSES[usize::from(house)]) {
                self.add(Fact::new(peer, digit, false), cause, depth + 1, linking)?;
            }
            peers &= !HOUSES[usize::from(house)];
        }
        Ok(())
    }

    #[inline(always)]
    fn follow_off(
        &mut self,
        fact: Fact,
        depth: u16,
        working: &mut Bitboard,
        linking: Linking,
    ) -> Result<(), Refuted> {
        let (cell, digit) = (fact.cell(), fact.digit);
        let others = working.at(cell) & !bits::only(digit);
        if linking.in_cells & others.is_power_of_two() & (self.on.at(cell) & others == 0) {
            let last = Fact::new(cell, bits::lowest_digit(others), true);
            self.add(last, Cause::LastInCell, depth, linking)?;
        }
        let places = working.with(digit) & !only(cell);
        for house in HOUSES_OF[cell] {
            let others = places & HOUSES[usize::from(house)];
            if !has_several(others) & (others & !self.on.with(digit) != 0) {
                let last = Fact::new(lowest(others), digit, true);
                self.add(last, Cause::LastInHouse(house), depth, linking)?;
            }
        }
        if linking.is_dynamic {
            working.toggle(cell, digit);
        }
        Ok(())
    }

    /// Adds a fact that is not yet known.
    #[inline(always)]
    fn add(
        &mut self,
        fact: Fact,
        cause: Cause,
        depth: u16,
        linking: Linking,
    ) -> Result<(), Refuted> {
        if self.knows(fact.opposite()) && (linking.is_dynamic || self.index(fact.opposite()) == 0) {
            self.nodes.push(ChainNode::new(fact, cause, depth));
            return Err(Refuted);
        }
        self.record(fact, cause, depth);
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, fact: Fact, cause: Cause, depth: u16) {
        self.indices[fact.index()] = self.nodes.len() as u16;
        self.nodes.push(ChainNode::new(fact, cause, depth));
        let known = if fact.is_on {
            &mut self.on
        } else {
            &mut self.open
        };
        known.toggle(fact.cell(), fact.digit);
    }

    /// Queues what an inference removes. It cannot be known to be on, as that leaves it no rival.
    pub fn infer(&mut self, off: Fact, inference: u32) {
        if !self.knows(off) {
            self.record(off, Cause::Inference(inference), 1);
        }
    }

    /// Whether a fact about a candidate of the grid is known.
    #[inline(always)]
    fn knows(&self, fact: Fact) -> bool {
        match fact.is_on {
            true => self.on.has(fact.cell(), fact.digit),
            false => !self.open.has(fact.cell(), fact.digit),
        }
    }

    /// The index of a fact that is known.
    #[inline]
    pub fn index(&self, fact: Fact) -> usize {
        self.indices[fact.index()].into()
    }

    /// The known facts, in the order in which they were found.
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let known = self.nodes.len() - usize::from(self.is_refuted);
        self.nodes[..known].iter().map(|node| node.fact)
    }

    /// Keeps, of some cells for each digit, those in which it is known to be off and to be on.
    #[inline]
    pub fn keep_known(&self, [off, on]: &mut [[Cells; 9]; 2]) {
        for index in 0..9 {
            off[index] &= !self.open.by_digit()[index];
            on[index] &= self.on.by_digit()[index];
        }
    }

    /// The two nodes that contradict each other, in a branch that is refuted.
    pub fn contradiction(&self) -> [usize; 2] {
        let last = self.nodes.len() - 1;
        [self.index(self.nodes[last].fact.opposite()), last]
    }
}
