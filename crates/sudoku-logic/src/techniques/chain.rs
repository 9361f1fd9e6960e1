//! The search that the chains share.
//!
//! Suppose that a candidate is false. A strong link makes another true, which makes that digit
//! false in the cells that see it, and so on. If this makes the first digit true in some cell, then
//! that cell or the first holds the digit, and no cell that sees both does. The chains differ only
//! in their strong links.

use crate::any_board::AnyBoard;
use crate::bitboard::{self, Cells, PEERS};
use crate::deduction::{Findings, Pattern};
use crate::words::Words;
use crate::{Candidate, bits};

/// A strong link: if `off` is false, `on` is true.
#[derive(Clone, Copy)]
pub struct StrongLink {
    pub off: Candidate,
    pub on: Candidate,
    /// The index of the link whose `on` made `off` false.
    previous: Option<usize>,
}

/// Where chains that remove something may start.
pub enum Starts {
    Anywhere,
    /// On a 9x9, sets of cells tell quickly.
    Known(Vec<ChainStart>),
}

pub struct ChainStart {
    pub candidate: Candidate,
    /// The links of the shortest chain from it that removes something.
    pub length: u32,
    /// The cells that lose its digit, by any chain from it.
    pub losers: Cells,
}

impl ChainStart {
    /// Follows the chains from a candidate one link at a time, if they remove anything.
    ///
    /// The candidates with a strong link are numbered, and `first` is this one's bit. If one of them
    /// is false, `follow` gives those that are false next, and the cells that cannot then hold this
    /// one's digit.
    #[inline(always)]
    pub fn find(
        candidate: Candidate,
        first: u128,
        follow: impl Fn(usize) -> (u128, Cells),
    ) -> Option<ChainStart> {
        let (mut newest, mut off, mut losers, mut length) = (first, first, 0, 0);
        while newest != 0 {
            length += u32::from(losers == 0);
            let mut next = 0;
            for (more, lacking) in bitboard::cells(newest).map(&follow) {
                next |= more;
                losers |= lacking & PEERS[candidate.cell];
            }
            newest = next & !off;
            off |= next;
        }
        (losers != 0).then_some(ChainStart {
            candidate,
            length,
            losers,
        })
    }
}

/// Finds, from each start, the shortest chain that removes something.
pub fn find<Links: Iterator<Item = Candidate>>(
    board: &impl AnyBoard,
    starts: Starts,
    strong_links: impl Fn(Candidate) -> Links,
    pattern: impl Fn(&[StrongLink]) -> Pattern,
    found: &mut Findings,
) {
    if let Starts::Known(starts) = &starts {
        if let Some(removals) = &mut found.removals {
            for start in starts {
                let (digit, losers) = (start.candidate.digit, start.losers);
                removals.extend(bitboard::cells(losers).map(|cell| Candidate { cell, digit }));
            }
            return;
        } else if starts.is_empty() {
            return;
        }
    }
    let mut search = ChainFinder {
        strong_links,
        links: Vec::new(),
        unfollowed: Vec::new(),
    };
    let mut linked = board.candidates_by_cell().to_vec();
    let starts: Vec<Candidate> = match starts {
        Starts::Known(mut starts) => {
            starts.sort_unstable_by_key(|start| (start.length, start.candidate));
            if found.wants_simplest {
                starts.truncate(1);
            }
            starts.iter().map(|it| it.candidate).collect()
        }
        Starts::Anywhere => {
            let all = (0..linked.len()).flat_map(|cell| board.candidates_among(cell, u32::MAX));
            let has_link = |&start: &Candidate| {
                let has_link = (search.strong_links)(start).next().is_some();
                linked[start.cell] ^= bits::only(start.digit) * u32::from(!has_link);
                has_link
            };
            all.filter(has_link).collect()
        }
    };
    for start in starts {
        search.links.clear();
        search.unfollowed.clone_from(&linked);
        search.follow(start, None);
        search.run(board, start, &pattern, found);
    }
}

/// A chain in words, from what follows at each link. Its last digit is the one that it removes.
pub fn explain(pattern: &Pattern, words: &Words<'_>, consequences: Vec<String>) -> String {
    let [first, last] = [0, pattern.cells.len() - 1].map(|index| words.cell(pattern.cells[index]));
    let digit = words.digit(pattern.digits[pattern.digits.len() - 1]);
    format!(
        "If {first} is not {digit}, then {}. So no cell that sees both {first} and {last} is {digit}.",
        consequences.join(", ")
    )
}

/// A breadth-first search from one candidate.
struct ChainFinder<F> {
    strong_links: F,
    /// The queue, which is also the tree.
    links: Vec<StrongLink>,
    /// For each cell, the candidates that may have a strong link and have not yet been made false.
    unfollowed: Vec<u32>,
}

impl<Links: Iterator<Item = Candidate>, F: Fn(Candidate) -> Links> ChainFinder<F> {
    fn run(
        &mut self,
        board: &impl AnyBoard,
        start: Candidate,
        pattern: impl Fn(&[StrongLink]) -> Pattern,
        found: &mut Findings,
    ) {
        let mut index = 0;
        while let Some(&StrongLink { on, .. }) = self.links.get(index) {
            let mut is_end = false;
            board.peers(on).for_each(|peer| {
                is_end |= peer.digit == start.digit && board.sees(peer.cell, start.cell);
                self.follow(peer, Some(index));
            });
            if is_end {
                let seeing_both_ends = board.common_peers([start.cell, on.cell], start.digit);
                found.eliminate(seeing_both_ends, || Pattern {
                    houses: vec![board.box_of(start.cell)],
                    ..pattern(&self.chain_to(index))
                });
                return;
            }
            index += 1;
        }
    }

    fn follow(&mut self, off: Candidate, previous: Option<usize>) {
        if self.unfollowed[off.cell] & bits::only(off.digit) != 0 {
            self.unfollowed[off.cell] ^= bits::only(off.digit);
            (self.strong_links)(off)
                .for_each(|on| self.links.push(StrongLink { off, on, previous }));
        }
    }

    fn chain_to(&self, index: usize) -> Vec<StrongLink> {
        let before = |link: &StrongLink| link.previous.map(|index| self.links[index]);
        let mut chain: Vec<StrongLink> =
            std::iter::successors(Some(self.links[index]), before).collect();
        chain.reverse();
        chain
    }
}
