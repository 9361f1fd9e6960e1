//! XY-chain: a [`chain`] whose strong links are the cells with two candidates.

use super::chain::{self, ChainStart, Starts, StrongLink};
use crate::any_board::AnyBoard;
use crate::bitboard::{Bitboard, HOUSES_OF, PEERS, only};
use crate::deduction::{Findings, Pattern};
use crate::words::Words;
use crate::{Candidate, bits};

pub fn find(board: &impl AnyBoard, found: &mut Findings) {
    let other_candidate = |off: Candidate| {
        let is_pair = bits::is_pair(board.candidates(off.cell));
        let others = if is_pair { !bits::only(off.digit) } else { 0 };
        board.candidates_among(off.cell, others)
    };
    chain::find(board, starts(board), other_candidate, pattern, found);
}

/// The cells with two candidates are numbered, so that a set of their candidates fits in a `u128`.
const MAX_PAIRS: u32 = 64;

fn starts(board: &impl AnyBoard) -> Starts {
    let grid = board
        .classic()
        .and_then(Bitboard::new)
        .filter(|grid| grid.pairs().count_ones() <= MAX_PAIRS);
    let Some(grid) = grid else {
        return Starts::Anywhere;
    };
    // The two candidates of a cell are neighbours in this list.
    let pairs = grid.pairs();
    let candidates: Vec<Candidate> = grid.candidates(pairs, u32::MAX).collect();
    let (mut of_digit, mut in_house) = ([0; 10], [0; 27]);
    for (number, candidate) in candidates.iter().enumerate() {
        of_digit[usize::from(candidate.digit)] |= only(number);
        (HOUSES_OF[candidate.cell].iter())
            .for_each(|&it| in_house[usize::from(it)] |= only(number));
    }
    // For each candidate, those that are false if it is: the peers of its neighbour.
    let mut next = [0; 2 * MAX_PAIRS as usize];
    for (number, on) in candidates.iter().enumerate() {
        let seen = (HOUSES_OF[on.cell].iter()).fold(0, |set, &it| set | in_house[usize::from(it)]);
        next[number ^ 1] = seen & of_digit[usize::from(on.digit)] & !only(number);
    }
    let starts = (0..).zip(&candidates).filter_map(|(number, &start)| {
        ChainStart::find(start, only(number), |off| match candidates[off ^ 1] {
            on if on.digit == start.digit => (next[off], PEERS[on.cell] & grid.with(on.digit)),
            _ => (next[off], 0),
        })
    });
    Starts::Known(starts.collect())
}

/// Each cell, and the digit that the chain makes true in it.
fn pattern(chain: &[StrongLink]) -> Pattern {
    Pattern {
        cells: chain.iter().map(|link| link.on.cell).collect(),
        digits: chain.iter().map(|link| link.on.digit).collect(),
        ..Pattern::default()
    }
}

pub fn explain(pattern: &Pattern, words: &Words<'_>) -> String {
    let state = |(&cell, &digit)| format!("{} is {}", words.cell(cell), words.digit(digit));
    let consequences = pattern.cells.iter().zip(&pattern.digits).map(state);
    chain::explain(pattern, words, consequences.collect())
}
