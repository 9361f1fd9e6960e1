//! Nishio and dynamic forcing chains, in which a candidate that is off leaves the grid.
//!
//! Each candidate is assumed on, and off. An assumption that leads to a contradiction is false.
//! Beyond Nishio, which stays on one digit, a fact is also proved if it follows from both
//! assumptions, from each candidate of a cell, or from each place of a digit in a house.

use sudoku_core::Stop;

use super::claim::Claims;
use super::multiple::for_each_region;
use super::{Chains, Claim, Context, Fact, Form, Level, Wanted};
use crate::bitboard::{Bitboard, cells, only};
use crate::bits;

/// The branch of an assumption that is not needed again.
const SPARE: usize = 0;

/// The claims of a level, best first.
pub fn find(
    chains: &mut Chains,
    grid: &Bitboard,
    level: Level,
    wanted: Wanted,
    context: &mut Context<'_, '_>,
) -> Result<Vec<Claim>, Stop> {
    let mut search = DynamicFinder {
        chains,
        context,
        grid,
        level,
        claims: Claims::new(level, wanted),
        branch_of: [SPARE as u16; _],
        branches: 1,
    };
    cells(grid.cells_with_at_least()[1]).try_for_each(|cell| search.start_from(cell))?;
    Ok(search.claims.into_sorted())
}

struct DynamicFinder<'a, 'b, 'c> {
    chains: &'a mut Chains,
    context: &'a mut Context<'b, 'c>,
    grid: &'a Bitboard,
    level: Level,
    claims: Claims,
    /// A candidate that is on is a case of its cell and of three regions, so its branch is kept.
    branch_of: [u16; Fact::COUNT],
    branches: usize,
}

impl DynamicFinder<'_, '_, '_> {
    fn start_from(&mut self, cell: usize) -> Result<(), Stop> {
        let (digits, is_nishio) = (self.grid.at(cell), self.level == Level::Nishio);
        for digit in bits::digits(digits) {
            let fact = Fact::new(cell, digit, true);
            let on = self.branch(fact)?;
            self.refute(on)?;
            let off = self.branch(fact.opposite())?;
            self.refute(off)?;
            if is_nishio {
                continue;
            }
            if !bits::is_pair(digits) {
                self.conclude(Form::Double(fact), &[on, off])?;
            }
            for_each_region(self.grid, cell, digit, |region| self.try_cases(region))?;
        }
        match is_nishio {
            true => Ok(()),
            false => self.try_cases(Form::Cell(cell as u8)),
        }
    }

    /// The index of an assumption's branch, which is grown unless it was kept.
    fn branch(&mut self, assumption: Fact) -> Result<usize, Stop> {
        let index = &mut self.branch_of[assumption.index()];
        if usize::from(*index) != SPARE {
            return Ok((*index).into());
        }
        if assumption.is_on && self.level != Level::Nishio {
            *index = self.branches as u16;
            self.branches += 1;
        }
        let (index, limit) = ((*index).into(), self.claims.limit());
        (self.chains).grow(
            index,
            self.grid,
            self.level,
            assumption,
            limit,
            self.context,
        )?;
        Ok(index)
    }

    fn refute(&mut self, index: usize) -> Result<(), Stop> {
        let branch = &self.chains.branches[index];
        if !branch.is_refuted {
            return Ok(());
        }
        let (conclusion, ends) = (branch.nodes[0].fact.opposite(), branch.contradiction());
        self.offer(
            conclusion,
            Form::Contradiction,
            &ends.map(|end| (index, end)),
        )
    }

    fn try_cases(&mut self, form: Form) -> Result<(), Stop> {
        let (mut branches, mut count) = ([0; 9], 0);
        for case in form.cases(self.grid) {
            branches[count] = self.branch(case)?;
            count += 1;
        }
        self.conclude(form, &branches[..count])
    }

    /// Offers the facts that all the branches know: those that are on first, in the first's order.
    fn conclude(&mut self, form: Form, branches: &[usize]) -> Result<(), Stop> {
        let mut common = [*self.grid.by_digit(); 2];
        (branches.iter()).for_each(|&it| self.chains.branches[it].keep_known(&mut common));
        for is_on in [true, false] {
            let common = &common[usize::from(is_on)];
            if common.iter().fold(0, |any, cells| any | cells) == 0 {
                continue;
            }
            let is_common = |it: &Fact| {
                it.is_on == is_on && common[usize::from(it.digit - 1)] & only(it.cell()) != 0
            };
            let facts: Vec<Fact> = self.chains.branches[branches[0]]
                .facts()
                .filter(is_common)
                .collect();
            for fact in facts {
                let mut ends = [(0, 0); 9];
                for (end, &branch) in ends.iter_mut().zip(branches) {
                    *end = (branch, self.chains.branches[branch].index(fact));
                }
                self.offer(fact, form, &ends[..branches.len()])?;
            }
        }
        Ok(())
    }

    /// Offers the proof that ends at these nodes, each given by its branch and its index there.
    fn offer(&mut self, conclusion: Fact, form: Form, ends: &[(usize, usize)]) -> Result<(), Stop> {
        let limit = self.claims.limit_for(conclusion);
        if let Some(complexity) = (self.chains).complexity(self.grid, ends, limit, self.context)? {
            self.claims.offer(conclusion, form, complexity);
        }
        Ok(())
    }
}
