//! X-chain: a [`chain`] on one digit, whose strong links are the houses where it has two places.

use super::chain::{self, ChainStart, Starts, StrongLink};
use crate::any_board::AnyBoard;
use crate::bitboard::{Bitboard, Cells, PEERS, cells, only};
use crate::deduction::{Findings, Pattern};
use crate::scope::Scope;
use crate::words::Words;
use crate::{Candidate, bits};

pub fn find(board: &impl AnyBoard, scope: Scope, found: &mut Findings) {
    let conjugates = |off| board.conjugates(off);
    chain::find(board, starts(board, scope), conjugates, pattern, found);
}

/// The digits of a scope, less some that have no X-chain that removes anything.
pub fn promising_digits(board: &impl AnyBoard, scope: Scope) -> u32 {
    match starts(board, scope) {
        Starts::Anywhere => scope.digits,
        Starts::Known(starts) => {
            (starts.iter()).fold(0, |set, it| set | bits::only(it.candidate.digit))
        }
    }
}

fn starts(board: &impl AnyBoard, scope: Scope) -> Starts {
    let Some(grid) = board.classic().and_then(Bitboard::new) else {
        return Starts::Anywhere;
    };
    let mut starts = Vec::new();
    // For each cell, the cells that lose the digit if that one does.
    let mut next: [Cells; 81] = [0; 81];
    for digit in scope.digits() {
        let (with, mut linked) = (grid.with(digit), 0);
        grid.for_each_conjugate_pair(digit, |first, second| {
            next[first] |= PEERS[second] & with;
            next[second] |= PEERS[first] & with;
            linked |= only(first) | only(second);
        });
        for cell in cells(linked) {
            let follow = |off: usize| (next[off] & linked, next[off]);
            starts.extend(ChainStart::find(
                Candidate { cell, digit },
                only(cell),
                follow,
            ));
        }
        cells(linked).for_each(|cell| next[cell] = 0);
    }
    Starts::Known(starts)
}

/// Both cells of each link, and the digit.
fn pattern(chain: &[StrongLink]) -> Pattern {
    let ends = |link: &StrongLink| [link.off.cell, link.on.cell];
    Pattern {
        cells: chain.iter().flat_map(ends).collect(),
        digits: vec![chain[0].off.digit],
        ..Pattern::default()
    }
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let cells = pattern.cells[1..]
        .iter()
        .zip(["is", "is not"].iter().cycle());
    let consequences = cells.map(|(&cell, is)| format!("{} {is}", words.cell(cell)));
    chain::explain(pattern, words, consequences.collect())
}
