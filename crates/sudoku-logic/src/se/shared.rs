//! The techniques that the grades have too: locked candidates, subsets, fish and wings.
//!
//! Their finders are those of the grades. The scale applies only the first use that its own scan
//! would meet, and which one that is can change the length of later chains.

use sudoku_core::House;

use super::found::{Evidence, Found};
use super::{Score, Technique};
use crate::bitboard::{peer_order, set_of};
use crate::{Board, Deduction, Technique as Graded, bits};

/// The first use of one of the grades' techniques, under the scale's name and number.
pub fn find(
    board: &mut Board,
    graded: Graded,
    technique: Technique,
    score: Score,
) -> Option<Found> {
    let deduction = in_scan_order(board, graded).into_iter().next()?;
    let (technique, score) = match (technique, deduction.houses()) {
        (Technique::Pointing, [House::Row(_) | House::Column(_)]) => {
            (Technique::Claiming, Score(28))
        }
        _ => (technique, score),
    };
    let (placement, eliminations) = (deduction.placement(), deduction.eliminations().to_vec());
    let found = Found::new(technique, score, Evidence::Deduction(deduction));
    Some(found.placing(placement).removing(eliminations))
}

/// The uses of a technique, in the order in which the scale meets them.
pub fn in_scan_order(board: &mut Board, technique: Graded) -> Vec<Deduction> {
    let mut deductions = technique.find_anew(board);
    deductions.sort_by_cached_key(scan_order);
    deductions
}

fn scan_order(deduction: &Deduction) -> (usize, u128, usize) {
    let pattern = &deduction.pattern;
    let (kind, index) = house_order(pattern.houses[0]);
    let (house, digit) = (kind * 9 + index, pattern.digits[0].into());
    match deduction.technique() {
        Graded::LockedCandidates => {
            let (cover_kind, cover) = house_order(pattern.cover[0]);
            (kind * 3 + cover_kind, (index * 9 + cover) as u128, digit)
        }
        Graded::HiddenPair | Graded::HiddenTriple | Graded::HiddenQuad => {
            let digits: u32 = pattern.digits.iter().map(|&it| bits::only(it)).sum();
            (house, digits.into(), 0)
        }
        Graded::XWing | Graded::Swordfish | Graded::Jellyfish => {
            let lines = pattern.houses.iter().map(|&line| house_order(line).1);
            (kind, set_of(lines), digit)
        }
        Graded::XyWing | Graded::XyzWing => {
            let [first, second] = [1, 2].map(|it| peer_order(pattern.cells[0], pattern.cells[it]));
            (
                pattern.cells[0],
                first.min(second) as u128,
                first.max(second),
            )
        }
        _ => (house, set_of(pattern.cells.iter().copied()), 0),
    }
}

/// The kinds of house, in the order in which the scale scans them for a pattern.
pub const KINDS: [fn(usize) -> House; 3] = [House::Box, House::Column, House::Row];

/// The position of a house's kind in [`KINDS`], and its index.
pub fn house_order(house: House) -> (usize, usize) {
    match house {
        House::Box(index) => (0, index),
        House::Column(index) => (1, index),
        House::Row(index) => (2, index),
    }
}
