//! What aligned pair and triple exclusion share.
//!
//! Take two or three *base* cells. An *excluder* is a cell that sees them all, and has no more
//! candidates than there are base cells. A choice of digits for the base is impossible if it repeats
//! a digit in a house, or uses up an excluder's candidates. A candidate that is in no possible choice
//! is false.

use super::found::Found;
use super::{Score, Technique};
use crate::bitboard::{self, Bitboard, Cells, PEERS, cells, common_peers, only, set_of};
use crate::words::Words;
use crate::{Candidate, bits};

/// Visits each cell that loses a candidate in a base with `partners`, which are one or two cells.
///
/// `excluders` are the cells with few enough candidates that see the partners.
#[inline]
pub fn for_each_loser(
    grid: &Bitboard,
    partners: &[usize],
    excluders: Cells,
    mut visit: impl FnMut(usize),
) {
    // The loser takes one digit, so an excluder counts only if the partners can take the others.
    // One alone would make a subset or a wing, so the loser must see two.
    let offered = partners.iter().fold(0, |set, &cell| set | grid.at(cell));
    let (mut useful, mut barred, mut sees_one, mut sees_two) = (0, 0, 0, 0);
    for cell in cells(excluders).filter(|&cell| bits::at_most::<1>(grid.at(cell) & !offered)) {
        useful |= only(cell);
        barred |= grid.at(cell);
        sees_two |= sees_one & PEERS[cell];
        sees_one |= PEERS[cell];
    }
    // A partner with two digits that no excluder has would itself be an excluder in an easier step.
    if sees_two == 0
        || partners
            .iter()
            .any(|&cell| !bits::at_most::<1>(grid.at(cell) & !barred))
    {
        return;
    }
    // If a sole partner has one such digit, the loser must see it and take that digit away.
    let mut reached = bits::digits(barred | offered).fold(0, |set, digit| set | grid.with(digit));
    if let &[partner] = partners
        && let Some(digit) = bits::digits(grid.at(partner) & !barred).next()
    {
        reached &= PEERS[partner] & grid.with(digit);
    }
    for cell in cells(sees_two & reached & !set_of(partners.iter().copied())) {
        if excluded(grid, cell, partners, useful & PEERS[cell]) != 0 {
            visit(cell);
        }
    }
}

/// The candidates of a cell that no choice of digits for its partners allows.
#[inline]
fn excluded(grid: &Bitboard, cell: usize, partners: &[usize], excluders: Cells) -> u32 {
    let (first, last) = (partners[0], partners[partners.len() - 1]);
    let if_seen = |one: usize, other| {
        if PEERS[one] & only(other) != 0 {
            u32::MAX
        } else {
            0
        }
    };
    let (mut sets, mut count) = ([0; 20], 0);
    for excluder in cells(excluders) {
        (sets[count], count) = (grid.at(excluder), count + 1);
    }
    let mut excluded = grid.at(cell);
    for one in bits::digits(grid.at(first)).map(bits::only) {
        let others = if first == last {
            one
        } else {
            grid.at(last) & !(one & if_seen(first, last))
        };
        for other in bits::digits(others).map(bits::only) {
            let repeated = one & if_seen(cell, first) | other & if_seen(cell, last);
            excluded &= sets[..count].iter().fold(repeated, |barred, set| {
                barred
                    | match set & !(one | other) {
                        0 => u32::MAX,
                        left if left.is_power_of_two() => left,
                        _ => 0,
                    }
            });
            if excluded == 0 {
                return 0;
            }
        }
    }
    excluded
}

/// Everything that a base removes. `small` are the cells with few enough candidates to exclude.
pub fn found(grid: &Bitboard, rated: (Technique, Score), base: Cells, small: Cells) -> Found {
    let excluders = common_peers(base) & small;
    let mut eliminations = Vec::new();
    for cell in cells(base) {
        let partners: Vec<usize> = cells(base ^ only(cell)).collect();
        eliminations
            .extend(grid.candidates(only(cell), excluded(grid, cell, &partners, excluders)));
    }
    let (grid, removed) = (grid.clone(), eliminations.clone());
    let house = bitboard::box_of(removed[0].cell);
    let explain = move |words: &Words<'_>| {
        let reasons = removed
            .iter()
            .map(|&it| explain(&grid, it, base, excluders, words));
        reasons.collect::<Vec<_>>().join(" ")
    };
    Found::pattern(rated, house, cells(base), explain).removing(eliminations)
}

/// Goes through the choices for the other base cells that repeat no digit.
fn explain(
    grid: &Bitboard,
    removed: Candidate,
    base: Cells,
    excluders: Cells,
    words: &Words<'_>,
) -> String {
    let partners = base ^ only(removed.cell);
    let mut choices = vec![vec![removed]];
    for cell in cells(partners) {
        let extend = |choice: Vec<Candidate>| {
            let seen = choice.iter().filter(|it| PEERS[cell] & only(it.cell) != 0);
            let free = seen.fold(u32::MAX, |free, it| free & !bits::only(it.digit));
            (grid.candidates(only(cell), free)).map(move |next| [&choice[..], &[next]].concat())
        };
        choices = choices.into_iter().flat_map(extend).collect();
    }
    let failures = choices.iter().filter_map(|choice| {
        let used = choice
            .iter()
            .fold(0, |used, it| used | bits::only(it.digit));
        let emptied = cells(excluders).find(|&cell| grid.at(cell) & !used == 0)?;
        Some(format!(
            "{} would leave {} no candidate",
            words.candidates(&choice[1..]),
            words.cell(emptied)
        ))
    });
    format!(
        "If {} is {}, nothing fits in {}: {}.",
        words.cell(removed.cell),
        words.digit(removed.digit),
        words.cell_set(partners),
        failures.collect::<Vec<_>>().join("; ")
    )
}
