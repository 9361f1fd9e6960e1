//! What the levels from 9.0 up add to a dynamic chain.
//!
//! When a branch has no more consequences, its working grid is searched for patterns, and then for
//! inner chains. What the first search that succeeds removes is added to the branch. Many branches
//! come to the same grid, at each level and step after step, so the results are kept.

use std::collections::HashMap;
use std::ops::Range;

use sudoku_core::Stop;

use super::super::shared::in_scan_order;
use super::branch::Branch;
use super::{Chains, Claim, Context, Fact, Level, Wanted};
use crate::any_board::AnyBoard;
use crate::bitboard::{Bitboard, Cells, HOUSES, number_of, set_of};
use crate::{Deduction, Technique, bits};

/// With this many grids and inferences kept, which take about 40 MB, a search starts afresh.
const MAX_KEPT: usize = 100_000;

/// A pattern or an inner chain, in one working grid.
pub struct Inference {
    pub grid: usize,
    pub reason: Reason,
    /// Worked out when a proof first rests on it, which for most is never.
    premise: Option<Box<Premise>>,
}

pub enum Reason {
    Pattern(Box<Deduction>),
    Chains(Level, Claim),
}

/// What an inference rests on, and what it adds to the complexity of a proof.
#[derive(Default)]
pub struct Premise {
    /// For each digit, the cells that must lack it.
    pub absent: [Cells; 9],
    pub complexity: u32,
    /// The same for inner chains with the same links, which a proof counts only once.
    pub identity: u64,
}

struct SearchedGrid {
    grid: Bitboard,
    /// The inferences from patterns and from each level of inner chains, once they were sought.
    results: [Option<Range<u32>>; 1 + Level::NestedSimple as usize + 1],
}

#[derive(Default)]
pub struct Inferences {
    by_hash: HashMap<u64, usize>,
    grids: Vec<SearchedGrid>,
    list: Vec<Inference>,
    inner: Option<Box<Chains>>,
}

impl Inferences {
    pub fn forget(&mut self) {
        if !self.grids.is_empty() {
            self.by_hash.clear();
            self.grids.clear();
            self.list.clear();
        }
    }

    /// Bounds the memory. No branch may be in use, as the numbers of inferences change.
    pub fn forget_if_full(&mut self) {
        if self.grids.len() + self.list.len() / 4 > MAX_KEPT {
            self.forget();
        }
    }

    /// Adds to a branch what can be removed from its working grid, and says whether there was any.
    pub fn extend(
        &mut self,
        branch: &mut Branch,
        working: &Bitboard,
        level: Level,
        context: &mut Context<'_, '_>,
    ) -> Result<bool, Stop> {
        let grid = self.index_of(working);
        for inner in [None]
            .into_iter()
            .chain(level.inner().iter().copied().map(Some))
        {
            let slot = inner.map_or(0, |level| 1 + level as usize);
            if self.grids[grid].results[slot].is_none() {
                let first = self.list.len() as u32;
                match inner {
                    None => self.find_patterns(grid, context),
                    Some(level) => self.find_chains(grid, level, context)?,
                }
                self.grids[grid].results[slot] = Some(first..self.list.len() as u32);
            }
            let found = self.grids[grid].results[slot].clone().unwrap_or_default();
            for number in found.clone() {
                let infer = |it: crate::Candidate| {
                    branch.infer(Fact::new(it.cell, it.digit, false), number)
                };
                match &self.list[number as usize].reason {
                    Reason::Pattern(pattern) => {
                        pattern.eliminations().iter().copied().for_each(infer)
                    }
                    Reason::Chains(_, claim) => {
                        claim.conclusion.eliminations(working).for_each(infer)
                    }
                }
            }
            if !found.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn index_of(&mut self, grid: &Bitboard) -> usize {
        let words = grid
            .by_digit()
            .iter()
            .flat_map(|&set| [set as u64, (set >> 64) as u64]);
        let new = self.grids.len();
        let index = self.by_hash.entry(words.fold(0, super::mix)).or_insert(new);
        if self
            .grids
            .get(*index)
            .is_none_or(|it| it.grid.by_digit() != grid.by_digit())
        {
            *index = new;
            self.grids.push(SearchedGrid {
                grid: grid.clone(),
                results: Default::default(),
            });
        }
        *index
    }

    fn find_patterns(&mut self, grid: usize, context: &mut Context<'_, '_>) {
        use Technique::{HiddenPair, LockedCandidates, NakedPair, XWing};
        let board = context.board_with(&self.grids[grid].grid);
        for technique in [LockedCandidates, HiddenPair, NakedPair, XWing] {
            let mut patterns = in_scan_order(board, technique);
            // In a house with four blanks, the scale leaves a hidden pair to its naked complement.
            patterns.retain(|it| technique != HiddenPair || board.blanks_in(it.houses()[0]) > 4);
            if !patterns.is_empty() {
                return self.add(grid, patterns, |it| Reason::Pattern(Box::new(it)));
            }
        }
    }

    fn find_chains(
        &mut self,
        grid: usize,
        level: Level,
        context: &mut Context<'_, '_>,
    ) -> Result<(), Stop> {
        let (inner, working) = (self.inner.get_or_insert_default(), &self.grids[grid].grid);
        let mut claims = inner.claims(working, level, Wanted::All, context)?;
        // A fact keeps its first derivation, so a claim that removes nothing new is never used.
        let mut left = working.clone();
        claims.retain(|claim| {
            let new: Vec<_> = claim.conclusion.eliminations(&left).collect();
            new.iter().for_each(|it| left.toggle(it.cell, it.digit));
            !new.is_empty()
        });
        self.add(grid, claims, |claim| Reason::Chains(level, claim));
        Ok(())
    }

    fn add<T>(&mut self, grid: usize, found: Vec<T>, reason: impl Fn(T) -> Reason) {
        self.list.extend(found.into_iter().map(|it| Inference {
            grid,
            reason: reason(it),
            premise: None,
        }));
    }

    /// An inference's reason and working grid, and the searcher that can prove it again.
    pub fn open(&mut self, number: u32) -> (&Reason, &Bitboard, &mut Chains) {
        let inference = &self.list[number as usize];
        (
            &inference.reason,
            &self.grids[inference.grid].grid,
            self.inner.get_or_insert_default(),
        )
    }

    pub fn premise(
        &mut self,
        number: u32,
        context: &mut Context<'_, '_>,
    ) -> Result<&Premise, Stop> {
        if self.list[number as usize].premise.is_none() {
            let (reason, grid, inner) = self.open(number);
            let mut premise = match reason {
                Reason::Pattern(pattern) => premise_of(pattern),
                Reason::Chains(level, claim) => inner.premise(grid, *level, claim, context)?,
            };
            (premise.absent.iter_mut().zip(grid.by_digit()))
                .for_each(|(absent, has)| *absent &= !has);
            self.list[number as usize].premise = Some(Box::new(premise));
        }
        Ok(self.list[number as usize].premise.get_or_insert_default())
    }
}

/// A pattern rests on its digits being nowhere else in its houses, or its cells having no others.
fn premise_of(deduction: &Deduction) -> Premise {
    let pattern = &deduction.pattern;
    let cells_of = |houses: &[_]| {
        houses
            .iter()
            .fold(0, |all, &it| all | HOUSES[number_of(it)])
    };
    let (base, own) = (
        cells_of(&pattern.houses),
        set_of(pattern.cells.iter().copied()),
    );
    let digits: u32 = pattern.digits.iter().map(|&it| bits::only(it)).sum();
    let (cells, digits) = match deduction.technique() {
        Technique::NakedPair => (own, !digits),
        Technique::HiddenPair => (base & !own, digits),
        _ => (base & !cells_of(&pattern.cover), digits),
    };
    Premise {
        absent: std::array::from_fn(|index| if digits >> index & 1 != 0 { cells } else { 0 }),
        ..Premise::default()
    }
}
