//! Cycles: a chain by which a candidate being on leads back to its being on.
//!
//! Either every fact of the cycle holds, or the opposite of every one does. So a digit is false in a
//! cell that sees it both on and off in the cycle.

use super::super::found::{Evidence, Found};
use super::super::{Score, Technique};
use super::Fact;
use super::reach::{Links, Reach, Set};
use crate::bitboard::{Bitboard, HOUSES, HOUSES_OF, PEERS, cells, has_several, only, set_of};
use crate::{Candidate, bits};

pub struct Cycle {
    links: Links,
    /// In order, with the first again at the end.
    pub facts: Vec<Fact>,
    eliminations: Vec<Candidate>,
}

/// The score of the shortest cycles with these links.
pub fn base(links: Links) -> Score {
    Score(if links == Links::Any { 70 } else { 65 })
}

impl Cycle {
    /// As a claim's rank.
    pub fn rank(&self) -> (Score, u32, u8) {
        let length = self.facts.len() as u32 - 1;
        (
            base(self.links).with_length(length),
            length,
            self.links as u8 + 1,
        )
    }

    pub fn into_found(self) -> Found {
        let technique = match self.links {
            Links::X => Technique::XCycle,
            Links::Y => Technique::YCycle,
            Links::Any => Technique::Cycle,
        };
        Found::new(technique, self.rank().0, Evidence::Cycle(self.facts))
            .removing(self.eliminations)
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
    for start in starts(reach, grid, most_links).iter() {
        if let Some(cycle) = search(reach, grid, links, reach.fact(start), most_links) {
            most_links = cycle.rank().1 - 1;
            best = Some(cycle);
        }
    }
    best
}

/// The candidates that may be on in such a cycle. Nearly always there are none.
fn starts<const WORDS: usize>(
    reach: &Reach<WORDS>,
    grid: &Bitboard,
    most_links: u32,
) -> Set<WORDS> {
    let mut of_digit = [Set::EMPTY; 10];
    (reach.linked().iter()).for_each(|it| of_digit[usize::from(reach.fact(it).digit)].insert(it));
    let mut starts = Set::EMPTY;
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
            if halves.is_some_and(|(there, back)| there + back + 2 <= most_links) {
                let before_off = (reach.row(off) | reach.strong_of(off)) & reach.linked();
                let is_after_on = |&it: &usize| !(reach.strong_of(it) & reach.row(on)).is_empty();
                before_off
                    .iter()
                    .filter(is_after_on)
                    .for_each(|it| starts.insert(it));
            }
        }
    }
    starts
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
    /// A fact that is on, after one that is off, after the `parent`.
    struct Node {
        on: Fact,
        off: Fact,
        parent: usize,
        length: u32,
    }
    let number = |fact: Fact| reach.number(fact.cell(), fact.digit);
    let mut nodes = vec![Node {
        on: start,
        off: start,
        parent: usize::MAX,
        length: 0,
    }];
    let mut seen = Set::<WORDS>::EMPTY;
    seen.insert(number(start));
    for parent in 0.. {
        let &Node { on, length, .. } =
            nodes.get(parent).filter(|it| it.length + 2 <= most_links)?;
        for off in consequences(grid, links, on).filter(|&it| reach.linked().contains(number(it))) {
            let path = |nodes: &[Node]| {
                let ancestors = std::iter::successors(nodes.get(parent), |it| nodes.get(it.parent));
                ancestors.flat_map(|it| [it.on, it.off]).collect::<Vec<_>>()
            };
            for next in consequences(grid, links, off) {
                // A fact that is off earlier on the path leads only to what has been seen.
                if !seen.contains(number(next)) {
                    seen.insert(number(next));
                    nodes.push(Node {
                        on: next,
                        off,
                        parent,
                        length: length + 2,
                    });
                } else if next == start && length > 0 {
                    let mut facts = [&[start, off], &path(&nodes)[..length as usize + 1]].concat();
                    facts.reverse();
                    let eliminations = eliminations(grid, &facts);
                    if !eliminations.is_empty() && !facts[..length as usize].contains(&off) {
                        return Some(Cycle {
                            links,
                            facts,
                            eliminations,
                        });
                    }
                }
            }
        }
    }
    None
}

/// What follows from a fact by one link: in its cell, then in its box, its row and its column.
fn consequences(grid: &Bitboard, links: Links, fact: Fact) -> impl Iterator<Item = Fact> {
    let (cell, digit, is_on) = (fact.cell(), fact.digit, !fact.is_on);
    let others = grid.at(cell) ^ bits::only(digit);
    let has_cell_link = links != Links::X && (fact.is_on || others.is_power_of_two());
    let in_cell = bits::digits(if has_cell_link { others } else { 0 });
    let in_houses = HOUSES_OF[cell].into_iter().flat_map(move |house| {
        let others = grid.with(digit) & HOUSES[usize::from(house)] & !only(cell);
        let has_link = fact.is_on || links != Links::Y && !has_several(others);
        cells(if has_link { others } else { 0 })
    });
    (in_cell.map(move |digit| Fact::new(cell, digit, is_on)))
        .chain(in_houses.map(move |cell| Fact::new(cell, digit, is_on)))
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
