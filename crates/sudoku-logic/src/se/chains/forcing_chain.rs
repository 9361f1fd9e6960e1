//! Forcing chains: a single chain by which a fact leads to its own opposite, which is then proved.
//!
//! They compete with the [cycles](super::cycle) as one technique, in three passes: on one digit, over
//! cells with two candidates (which gives only cycles), and with any links.

use super::super::Score;
use super::cycle::{self, Cycle};
use super::reach::{Links, Reach, Set};
use super::{Claim, Form, Level, Proof};
use crate::bitboard::Bitboard;

/// The best forcing chain or cycle.
pub fn best<const WORDS: usize>(reach: &mut Reach<WORDS>, grid: &Bitboard) -> Option<Proof> {
    let (mut chain, mut cycle): (Option<Claim>, Option<Cycle>) = (None, None);
    let mut best = (Score::MAX, u32::MAX, 0);
    for links in [Links::X, Links::Y, Links::Any] {
        let longest = |best: (Score, u32, u8)| cycle::base(links).longest_within(best.0);
        if longest(best) == 0 {
            continue;
        }
        reach.start(links, false);
        // A cycle that removes a candidate gives a chain against it with two links more.
        let mut shortest = None;
        while shortest.is_none() && complexity(reach) - 2 <= longest(best) {
            shortest = claims(reach, links, &mut [Set::EMPTY; 2]).next();
            if shortest.is_none() && !reach.deepen() {
                break;
            }
        }
        let Some(shortest) = shortest else { continue };
        if links != Links::Y && shortest.rank() < best {
            (best, chain, cycle) = (shortest.rank(), Some(shortest), None);
        }
        let mut most_links = longest(best);
        if cycle::base(links).with_length(best.1) == best.0 {
            most_links = most_links.min(best.1);
        }
        while complexity(reach) < most_links && reach.deepen() {}
        if let Some(found) = cycle::best(reach, grid, links, most_links) {
            let start = |fact: super::Fact| (fact.cell(), fact.digit);
            let is_earlier = chain.is_none_or(|it| start(found.facts[0]) <= start(it.conclusion));
            if found.rank() < best || found.rank() == best && is_earlier {
                (best, cycle) = (found.rank(), Some(found));
            }
        }
    }
    match cycle {
        Some(cycle) => Some(Proof::Cycle(cycle)),
        None => Proof::of_claims(Level::Simple, Vec::from_iter(chain)),
    }
}

/// The shortest forcing chain to each conclusion, best first.
pub fn all<const WORDS: usize>(reach: &mut Reach<WORDS>) -> Vec<Claim> {
    let mut found = Vec::new();
    for links in [Links::Any, Links::X] {
        reach.start(links, false);
        let mut proved = [Set::EMPTY; 2];
        loop {
            found.extend(claims(reach, links, &mut proved));
            if !reach.deepen() {
                break;
            }
        }
        if found.is_empty() {
            break;
        }
    }
    found.sort_by_key(Claim::rank);
    found
}

/// That of the chains which the last level shows: its links, two more, and the start.
fn complexity<const WORDS: usize>(reach: &Reach<WORDS>) -> u32 {
    reach.depth() + 3
}

/// What the last level proves, by candidate. It skips and adds to those `proved` off and on.
fn claims<'a, const WORDS: usize>(
    reach: &'a Reach<WORDS>,
    links: Links,
    proved: &mut [Set<WORDS>; 2],
) -> impl Iterator<Item = Claim> + use<'a, WORDS> {
    let [mut off, mut on] = [Set::EMPTY; 2];
    for [one, other] in reach.strong() {
        off |= reach.weak_of(one) & reach.row(other);
        if !(reach.row(other) & reach.strong_of(one)).is_empty() {
            on.insert(one);
        }
    }
    let (off, on) = (off.without(proved[0]), on.without(proved[1]));
    *proved = [proved[0] | off, proved[1] | on];
    let (form, base) = match links {
        Links::X => (Form::XChain, Score(66)),
        _ => (Form::Chain, Score(70)),
    };
    let complexity = complexity(reach);
    let score = base.with_length(complexity);
    (off | on).iter().map(move |number| {
        let fact = reach.fact(number);
        let conclusion = if off.contains(number) {
            fact.opposite()
        } else {
            fact
        };
        Claim {
            conclusion,
            form,
            complexity,
            score,
        }
    })
}
