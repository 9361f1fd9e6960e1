//! The part of some branches that a conclusion rests on, and its complexity.

use sudoku_core::Stop;

use super::branch::{Cause, Linking};
use super::inference::Premise;
use super::{Chains, Claim, Context, Fact, Form, Level, mix};
use crate::bitboard::{Bitboard, HOUSES, cells, only};
use crate::bits;

impl Chains {
    /// The complexity of the proof that ends at these nodes, unless it is above `limit`. A node is
    /// given by its branch and its index there.
    pub(super) fn complexity(
        &mut self,
        grid: &Bitboard,
        ends: &[(usize, usize)],
        limit: u32,
        context: &mut Context<'_, '_>,
    ) -> Result<Option<u32>, Stop> {
        let least = |&(branch, end): &(usize, usize)| {
            let node = &self.branches[branch].nodes[end];
            u32::from(node.depth.max(node.size))
        };
        let mut sizes: u32 = ends.iter().map(least).sum();
        let (mut most_inner, mut with_inner) = (0, 0);
        for &(branch, end) in ends {
            if sizes + most_inner > limit {
                return Ok(None);
            }
            let before = self.branches[branch].nodes[end];
            self.measure(grid, branch, end, context)?;
            let node = self.branches[branch].nodes[end];
            sizes += u32::from(node.size - before.depth.max(before.size));
            most_inner = most_inner.max(node.inner);
            with_inner += u32::from(node.inner > 0);
        }
        if with_inner > 1 && sizes + most_inner <= limit {
            let mut inner = Vec::new();
            for &(branch, end) in ends {
                self.ancestors(grid, branch, &[end], context)?;
                self.inner_chains(branch, &mut inner, context)?;
            }
            most_inner = inner.iter().map(|it| it.1).sum();
        }
        Ok(Some(sizes + most_inner).filter(|&complexity| complexity <= limit))
    }

    /// Fills in a node's size, and the complexity of its inner chains.
    fn measure(
        &mut self,
        grid: &Bitboard,
        branch: usize,
        end: usize,
        context: &mut Context<'_, '_>,
    ) -> Result<(), Stop> {
        let node = self.branches[branch].nodes[end];
        let (size, inner) = match node.cause {
            _ if node.size > 0 => return Ok(()),
            Cause::On(parent) => {
                self.measure(grid, branch, parent.into(), context)?;
                let parent = self.branches[branch].nodes[usize::from(parent)];
                (parent.size + 1, parent.inner)
            }
            _ => {
                self.ancestors(grid, branch, &[end], context)?;
                let mut inner = Vec::new();
                self.inner_chains(branch, &mut inner, context)?;
                (
                    self.ancestors.len() as u16,
                    inner.iter().map(|it| it.1).sum(),
                )
            }
        };
        let node = &mut self.branches[branch].nodes[end];
        (node.size, node.inner) = (size, inner);
        Ok(())
    }

    /// Adds the identity and complexity of each inner chain behind the ancestors that is not yet listed.
    fn inner_chains(
        &mut self,
        branch: usize,
        inner: &mut Vec<(u64, u32)>,
        context: &mut Context<'_, '_>,
    ) -> Result<(), Stop> {
        for &index in &self.ancestors {
            if let Cause::Inference(number) = self.branches[branch].nodes[index].cause {
                let premise = self.inferences.premise(number, context)?;
                if premise.complexity > 0 && inner.iter().all(|it| it.0 != premise.identity) {
                    inner.push((premise.identity, premise.complexity));
                }
            }
        }
        Ok(())
    }

    /// Sets `self.ancestors` to some nodes of a branch and all that they rest on, in no order.
    fn ancestors(
        &mut self,
        grid: &Bitboard,
        branch: usize,
        ends: &[usize],
        context: &mut Context<'_, '_>,
    ) -> Result<(), Stop> {
        let mut ancestors = std::mem::take(&mut self.ancestors);
        ancestors.clear();
        let mut seen = [0_u64; Fact::COUNT / 64 + 1];
        let mut add = |ancestors: &mut Vec<usize>, index: usize| {
            if seen[index / 64] >> (index % 64) & 1 == 0 {
                seen[index / 64] |= 1 << (index % 64);
                ancestors.push(index);
            }
        };
        ends.iter().for_each(|&end| add(&mut ancestors, end));
        let mut next = 0;
        while let Some(&index) = ancestors.get(next) {
            self.for_each_parent(grid, branch, index, context, |parent| {
                add(&mut ancestors, parent)
            })?;
            next += 1;
        }
        self.ancestors = ancestors;
        Ok(())
    }

    /// Visits the indices of the nodes that one follows from. `grid` is the one that the branch began on.
    #[inline]
    pub(super) fn for_each_parent(
        &mut self,
        grid: &Bitboard,
        branch: usize,
        index: usize,
        context: &mut Context<'_, '_>,
        mut visit: impl FnMut(usize),
    ) -> Result<(), Stop> {
        let branch = &self.branches[branch];
        let (fact, cause) = (branch.nodes[index].fact, branch.nodes[index].cause);
        let off = |cell, digit| branch.index(Fact::new(cell, digit, false));
        match cause {
            Cause::Assumed => {}
            Cause::On(parent) => visit(parent.into()),
            Cause::LastInCell => {
                let others = grid.at(fact.cell()) ^ bits::only(fact.digit);
                bits::digits(others).for_each(|digit| visit(off(fact.cell(), digit)));
            }
            Cause::LastInHouse(house) => {
                let others = grid.with(fact.digit) & HOUSES[usize::from(house)] ^ only(fact.cell());
                cells(others).for_each(|cell| visit(off(cell, fact.digit)));
            }
            Cause::Inference(number) => {
                let premise = self.inferences.premise(number, context)?;
                for (digit, absent) in (1..).zip(premise.absent) {
                    cells(absent & grid.with(digit)).for_each(|cell| visit(off(cell, digit)));
                }
            }
        }
        Ok(())
    }

    /// Grows one of a claim's chains again as branch 0, and gives the indices of its links, ascending.
    pub(super) fn prove(
        &mut self,
        grid: &Bitboard,
        level: Level,
        claim: &Claim,
        assumption: Fact,
        context: &mut Context<'_, '_>,
    ) -> Result<Vec<usize>, Stop> {
        if claim.form == Form::XChain {
            let branch = self.branch(0);
            branch.start(grid, assumption);
            branch.spread(&mut grid.clone(), Linking::ONE_DIGIT, u32::MAX);
        } else {
            self.grow(0, grid, level, assumption, claim.complexity, context)?;
        }
        let branch = &self.branches[0];
        let ends = match claim.form {
            Form::XChain | Form::Chain | Form::Contradiction => branch.contradiction(),
            _ => [branch.index(claim.conclusion); 2],
        };
        self.ancestors(grid, 0, &ends, context)?;
        self.ancestors.sort_unstable();
        Ok(self.ancestors.clone())
    }

    /// An inner claim rests on the cells and regions that it takes to have no other candidates.
    pub(super) fn premise(
        &mut self,
        grid: &Bitboard,
        level: Level,
        claim: &Claim,
        context: &mut Context<'_, '_>,
    ) -> Result<Premise, Stop> {
        let (mut absent, mut whole_cells, mut identity) = ([0; 9], 0, 0);
        match claim.form {
            Form::Cell(cell) => whole_cells = only(cell.into()),
            Form::Region { house, digit } => {
                absent[usize::from(digit - 1)] = HOUSES[usize::from(house)]
            }
            _ => {}
        }
        self.inferences.forget_if_full();
        for assumption in claim.assumptions(grid) {
            for index in self.prove(grid, level, claim, assumption, context)? {
                let node = self.branches[0].nodes[index];
                identity = mix(identity, node.fact.index() as u64 + 1);
                match node.cause {
                    Cause::LastInCell => whole_cells |= only(node.fact.cell()),
                    Cause::LastInHouse(house) => {
                        absent[usize::from(node.fact.digit - 1)] |= HOUSES[usize::from(house)]
                    }
                    Cause::Inference(number) => {
                        let inner = self.inferences.premise(number, context)?.absent;
                        absent
                            .iter_mut()
                            .zip(inner)
                            .for_each(|(cells, more)| *cells |= more);
                    }
                    Cause::Assumed | Cause::On(_) => {}
                }
            }
        }
        Ok(Premise {
            absent: absent.map(|cells| cells | whole_cells),
            complexity: claim.complexity,
            identity,
        })
    }
}
