//! Cycles: a chain by which a candidate being on leads back to its being on.
//!
//! Either every fact of the cycle holds, or the opposite of every one does. So a digit is false in a
//! cell that sees it both on and off in the cycle.

use super::super::{Score, Technique};
use super::Fact;
use super::reach::{Links, Reach, Set};
use crate::Candidate;
use crate::bitboard::{Bitboard, PEERS, cells, peer_order, set_of};

pub struct Cycle {
    links: Links,
    /// In order, with the first again at the end.
    pub facts: Vec<Fact>,
    pub eliminations: Vec<Candidate>,
}

/// The score of the shortest cycles with these links.
pub fn base(links: Links) -> Score {
    Score(if links == Links::Any { 70 } else { 65 })
}

impl Cycle {
    /// The best has the lowest. It compares with the rank of a claim.
    pub fn rank(&self) -> (Score, u32, u8) {
        let length = self.facts.len() as u32 - 1;
        let score = base(self.links).with_length(length);
        (score, length, self.links as u8 + 1)
    }

    pub fn technique(&self) -> Technique {
        match self.links {
            Links::X => Technique::XCycle,
            Links::Y => Technique::YCycle,
            Links::Any => Technique::Cycle,
        }
    }
}

/// The first of the shortest cycles that remove something, if it has at most `most_links`.
pub fn best<const WORDS: usize>(
    reach: &Reach<WORDS>,
    grid: &Bitboard,
    links: Links,
    mut most_links: u32,
) -> Option<Cycle> {
    let mut best = None;
    let (starts, fewest_links) = starts(reach, grid, most_links);
    for start in starts.iter() {
        if most_links < fewest_links {
            break;
        }
        if let Some(cycle) = search(reach, grid, links, reach.fact(start), most_links) {
            most_links = cycle.rank().1 - 1;
            best = Some(cycle);
        }
    }
    best
}

/// The candidates that may be on in such a cycle, which mostly are none, and its least length.
fn starts<const WORDS: usize>(
    reach: &Reach<WORDS>,
    grid: &Bitboard,
    most_links: u32,
) -> (Set<WORDS>, u32) {
    let mut of_digit = [Set::EMPTY; 10];
    (reach.linked().iter()).for_each(|it| of_digit[usize::from(reach.fact(it).digit)].insert(it));
    let (mut starts, mut fewest_links) = (Set::EMPTY, u32::MAX);
    // Two candidates of a digit that a third sees, where `on` makes `off` off, and that makes it on.
    for [off, next] in reach.strong() {
        let (fact, later) = (reach.fact(off), reach.row(next));
        let seen = PEERS[fact.cell()] & grid.with(fact.digit);
        for on in (reach.row(off) & of_digit[usize::from(fact.digit)]).iter() {
            if (later & reach.strong_of(on)).is_empty() | (seen & PEERS[reach.fact(on).cell()] == 0)
            {
                continue;
            }
            let mut end = Set::EMPTY;
            end.insert(off);
            let halves = reach
                .distance(on, end)
                .zip(reach.distance(next, reach.strong_of(on)));
            if let Some(length) = halves.map(|(there, back)| there + back + 2)
                && length <= most_links
            {
                fewest_links = fewest_links.min(length);
                let before_off = (reach.row(off) | reach.strong_of(off)) & reach.linked();
                let is_after_on = |&it: &usize| !(reach.strong_of(it) & reach.row(on)).is_empty();
                before_off
                    .iter()
                    .filter(is_after_on)
                    .for_each(|it| starts.insert(it));
            }
        }
    }
    (starts, fewest_links)
}

/// A breadth-first search in the reference's order, which follows only the first way to each fact
/// that is on. So it misses some cycles, and ratings depend on which.
fn search<const WORDS: usize>(
    reach: &Reach<WORDS>,
    grid: &Bitboard,
    links: Links,
    start: Fact,
    most_links: u32,
) -> Option<Cycle> {
    /// The number of a candidate that is on, after one that is off, after the `parent`.
    struct CycleNode {
        on: usize,
        off: usize,
        parent: usize,
        length: u32,
    }
    let start = reach.number(start.cell(), start.digit);
    let (mut offs, mut ons) = (Vec::new(), Vec::new());
    let mut nodes = vec![CycleNode {
        on: start,
        off: start,
        parent: usize::MAX,
        length: 0,
    }];
    let mut seen = Set::EMPTY;
    seen.insert(start);
    for parent in 0.. {
        let &CycleNode { on, length, .. } =
            nodes.get(parent).filter(|it| it.length + 2 <= most_links)?;
        // A fact that is off earlier on the path has already led to all that it can.
        let closing = if length > 0 {
            reach.strong_of(start)
        } else {
            Set::EMPTY
        };
        let is_useful =
            |&off: &usize| closing.contains(off) || !reach.strong_of(off).without(seen).is_empty();
        let weak = reach.weak_of(on) & reach.linked();
        in_order(reach, on, weak.iter().filter(is_useful), &mut offs);
        for &off in &offs {
            let path = || std::iter::successors(nodes.get(parent), |it| nodes.get(it.parent));
            if closing.contains(off) && path().all(|it| it.off != off) {
                let numbers = [start, off]
                    .into_iter()
                    .chain(path().flat_map(|it| [it.on, it.off]));
                let fact = |(index, number)| match index % 2 {
                    0 => reach.fact(number),
                    _ => reach.fact(number).opposite(),
                };
                let mut facts: Vec<Fact> = (0..length + 3).zip(numbers).map(fact).collect();
                facts.reverse();
                let eliminations = eliminations(grid, &facts);
                if !eliminations.is_empty() {
                    return Some(Cycle {
                        links,
                        facts,
                        eliminations,
                    });
                }
            }
            let unseen = reach.strong_of(off).without(seen);
            in_order(reach, off, unseen.iter(), &mut ons);
            seen |= reach.strong_of(off);
            nodes.extend(ons.iter().map(|&on| CycleNode {
                on,
                off,
                parent,
                length: length + 2,
            }));
        }
    }
    None
}

/// Lists what follows from a candidate: in its cell, then in its box, its row and its column.
#[inline]
fn in_order<const WORDS: usize>(
    reach: &Reach<WORDS>,
    from: usize,
    linked: impl Iterator<Item = usize>,
    list: &mut Vec<usize>,
) {
    list.clear();
    linked.for_each(|it| list.push(it));
    let cell = reach.fact(from).cell();
    list.sort_by_key(|&it| match reach.fact(it).cell() {
        other if other == cell => None,
        other => Some(peer_order(cell, other)),
    });
}

/// The reference removes nothing from the cycle's own cells.
fn eliminations(grid: &Bitboard, facts: &[Fact]) -> Vec<Candidate> {
    let mut seen = [[0; 2]; 10];
    for fact in facts {
        seen[usize::from(fact.digit)][usize::from(fact.is_on)] |= PEERS[fact.cell()];
    }
    let outside = !set_of(facts.iter().map(|fact| fact.cell()));
    let mut eliminations = Vec::new();
    for (digit, [off, on]) in (1..).zip(&seen[1..]) {
        let losers = cells(off & on & outside & grid.with(digit));
        eliminations.extend(losers.map(|cell| Candidate { cell, digit }));
    }
    eliminations.sort_unstable();
    eliminations
}
