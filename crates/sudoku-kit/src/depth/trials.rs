//! Depth 1: the singles that follow from every candidate, all at once.
//!
//! Each candidate has a *lane*, a bit position in which it is assumed. A group's singles are found
//! in 256 lanes by a few operations on vectors. A lane with a contradiction strikes its candidate
//! from all the others, which go on from where they are.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use sudoku_core::{Meter, set_bits};
use sudoku_logic::Candidate;

use super::groups::Groups;

const WORDS: usize = 4;
const LANES: usize = 64 * WORDS;

type Lanes = [u64; WORDS];

/// Why the trials did not reach their fixed point.
pub(super) enum End {
    Contradiction,
    Stopped,
}

/// A bit for each candidate, and so for each lane.
#[derive(Clone)]
pub(super) struct CandidateSet(Vec<u64>);

impl CandidateSet {
    pub fn of(groups: &Groups, is_in: impl Fn(Candidate) -> bool) -> CandidateSet {
        let mut words = vec![0; groups.candidates.len().div_ceil(LANES) * WORDS];
        for (number, &candidate) in groups.candidates.iter().enumerate() {
            words[number / 64] |= u64::from(is_in(candidate)) << (number % 64);
        }
        CandidateSet(words)
    }

    pub fn has(&self, candidate: usize) -> bool {
        self.0[candidate / 64] >> (candidate % 64) & 1 == 1
    }

    pub fn add(&mut self, other: &CandidateSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
    }

    pub fn is_within(&self, other: &CandidateSet) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(at, &word)| set_bits(word).map(move |bit| 64 * at + bit))
    }
}

/// The lanes in which a candidate is still possible, and those in which it is placed.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct InLanes {
    possible: Lanes,
    placed: Lanes,
}

#[derive(Clone)]
pub(super) struct Trials<'a> {
    groups: &'a Groups,
    level: Level,
    /// The candidates of the position itself, placed or not, and how many each group has.
    open: CandidateSet,
    sizes: Vec<u8>,
    /// Every candidate in the first 256 lanes, then in the next 256, and so on.
    lanes: Vec<InLanes>,
    /// For each size from 2, the groups that had it at the last listing, back to back.
    listed: Vec<Vec<u16>>,
    struck_since_listing: usize,
}

impl<'a> Trials<'a> {
    /// The position must have no singles.
    pub fn new(groups: &'a Groups) -> Trials<'a> {
        let count = groups.candidates.len();
        let start = |at: usize| {
            let own_word = (at % count / 64).wrapping_sub(at / count * WORDS);
            InLanes {
                possible: [u64::MAX; WORDS],
                placed: from_fn(|word| u64::from(word == own_word) << (at % count % 64)),
            }
        };
        let largest = groups.members.iter().map(Vec::len).max().unwrap_or(0);
        Trials {
            groups,
            level: Level::new(),
            open: CandidateSet::of(groups, |_| true),
            sizes: groups.members.iter().map(|it| it.len() as u8).collect(),
            lanes: (0..count.div_ceil(LANES) * count).map(start).collect(),
            listed: vec![Vec::new(); largest + 1],
            struck_since_listing: usize::MAX / 2,
        }
    }

    pub fn open(&self) -> &CandidateSet {
        &self.open
    }

    pub fn is_solved(&self) -> bool {
        self.sizes.iter().all(|&size| size <= 1)
    }

    pub fn is_undecided(&self, candidate: usize) -> bool {
        self.open.has(candidate) && self.sizes[self.groups.groups_of[candidate][0]] > 1
    }

    /// The candidates that are alone in their cell in any of these sets.
    pub fn placed_in(&self, sets: &[CandidateSet]) -> CandidateSet {
        let mut placed = CandidateSet(vec![0; self.open.0.len()]);
        for set in sets {
            let members = Vec::from_iter(set.iter());
            let cell = |&it: &usize| self.groups.candidates[it].cell;
            for in_cell in members.chunk_by(|a, b| cell(a) == cell(b)) {
                if let [only] = in_cell {
                    placed.0[only / 64] |= 1 << (only % 64);
                }
            }
        }
        placed
    }

    /// The open candidates, those that lead to the most singles first. They fail soonest, and when
    /// they survive they spare the most other trials.
    pub fn trial_order(&self) -> Vec<usize> {
        let mut singles = vec![0u32; self.groups.candidates.len()];
        for (block, lanes) in self.lanes.chunks(singles.len()).enumerate() {
            for candidate in self.open.iter().filter(|&it| self.is_undecided(it)) {
                for (word, placed) in (block * WORDS..).zip(lanes[candidate].placed) {
                    set_bits(placed & self.open.0[word])
                        .for_each(|it| singles[64 * word + it] += 1);
                }
            }
        }
        let mut order = Vec::from_iter(self.open.iter());
        order.sort_by_key(|&it| std::cmp::Reverse(singles[it]));
        order
    }

    /// Places a candidate in the position, and the singles that follow.
    pub fn place(&mut self, candidate: usize) -> Result<(), End> {
        let groups = self.groups;
        for group in groups.groups_of[candidate] {
            for other in groups.members[group].iter().map(|&it| usize::from(it)) {
                if other != candidate {
                    self.remove(other)?;
                }
            }
        }
        Ok(())
    }

    /// Strikes a candidate from the position, and places the singles that follow.
    pub fn remove(&mut self, candidate: usize) -> Result<(), End> {
        if !self.open.has(candidate) {
            return Ok(());
        }
        let groups = self.groups;
        self.open.0[candidate / 64] ^= 1 << (candidate % 64);
        self.struck_since_listing += 1;
        for lanes in self.lanes[candidate..]
            .iter_mut()
            .step_by(groups.candidates.len())
        {
            lanes.possible = [0; WORDS];
        }
        let own = groups.groups_of[candidate];
        own.iter().for_each(|&group| self.sizes[group] -= 1);
        for group in own {
            match self.sizes[group] {
                0 => return Err(End::Contradiction),
                1 => {
                    let mut members = groups.members[group].iter().map(|&it| usize::from(it));
                    let last = members.find(|&it| self.open.has(it)).expect("one is left");
                    if groups.groups_of[last].iter().any(|&it| self.sizes[it] > 1) {
                        self.place(last)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Strikes all that depth 1 strikes.
    pub fn settle(&mut self, meter: &mut Meter<'_>) -> Result<(), End> {
        let count = self.groups.candidates.len();
        loop {
            let mut has_changed = false;
            for block in 0..self.lanes.len() / count {
                meter.work(count.div_ceil(LANES) as u64)?;
                if self.struck_since_listing > count / 6 {
                    self.list_groups();
                }
                let (lanes, listed) = (&mut self.lanes[block * count..][..count], &self.listed);
                let round = dispatch!(self.level, _simd => Round::of(lanes, listed));
                for (word, (failed, changed)) in
                    (block * WORDS..).zip(round.failed.into_iter().zip(round.changed))
                {
                    has_changed |= (failed | changed) & self.open.0[word] != 0;
                    set_bits(failed & self.open.0[word])
                        .try_for_each(|it| self.remove(64 * word + it))?;
                }
            }
            if !has_changed {
                return Ok(());
            }
        }
    }

    /// A round is quicker without the candidates that are gone, and with equal sizes together.
    fn list_groups(&mut self) {
        self.listed.iter_mut().for_each(Vec::clear);
        for (members, &size) in self.groups.members.iter().zip(&self.sizes) {
            if size > 1 {
                let open = members.iter().filter(|&&it| self.open.has(it.into()));
                self.listed[usize::from(size)].extend(open);
            }
        }
        self.struck_since_listing = 0;
    }
}

/// The lanes in which one pass over the groups met a contradiction, and those in which it did anything.
#[derive(Default)]
struct Round {
    failed: Lanes,
    changed: Lanes,
}

impl Round {
    #[inline(always)]
    fn of(lanes: &mut [InLanes], listed: &[Vec<u16>]) -> Round {
        let mut round = Round::default();
        for (size, groups) in listed.iter().enumerate().skip(2) {
            // With a constant size, a group stays in registers.
            match size {
                2 => round.visit(lanes, groups, 2),
                3 => round.visit(lanes, groups, 3),
                4 => round.visit(lanes, groups, 4),
                5 => round.visit(lanes, groups, 5),
                _ => round.visit(lanes, groups, size),
            }
        }
        round
    }

    #[inline(always)]
    fn visit(&mut self, lanes: &mut [InLanes], groups: &[u16], size: usize) {
        for group in groups.chunks_exact(size) {
            let [mut once, mut twice, mut filled, mut clash] = [[0; WORDS]; 4];
            for &member in group {
                let InLanes { possible, placed } = lanes[usize::from(member)];
                for word in 0..WORDS {
                    twice[word] |= once[word] & possible[word];
                    once[word] |= possible[word];
                    clash[word] |= filled[word] & placed[word];
                    filled[word] |= placed[word];
                }
            }
            for word in 0..WORDS {
                self.failed[word] |= !once[word] | clash[word];
                // It is at rest with a choice and nothing placed, or with no choice and one placed.
                self.changed[word] |= !(twice[word] ^ filled[word]);
            }
            for &member in group {
                let InLanes { possible, placed } = &mut lanes[usize::from(member)];
                for word in 0..WORDS {
                    possible[word] &= placed[word] | !filled[word];
                    placed[word] |= possible[word] & !twice[word];
                }
            }
        }
    }
}
