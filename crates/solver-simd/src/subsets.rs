//! Hidden pairs and triples: two or three digits that have only as many places in a house.
//!
//! The rules do not see one, and its cells have too many candidates for the score. So a search can
//! try every filling of the rest of an easy grid. Looking costs as much as a guess or two, and is
//! done once, at the root of a search that has passed [`EARLY_GUESSES`](crate::escalation::EARLY_GUESSES).

use std::iter::zip;

use crate::failures::Failures;
use crate::frame::{ALL_DIGITS, Frame};
use crate::rules::{BoxCells, narrow, summarise, three_each};
use crate::single::{BoxFrame, propagate};
use crate::vector::{BoxLanes, align_stack};

/// [`strike_at_root`] on one backend.
pub type SubsetKernel = fn(&Frame) -> Option<BoxFrame>;

/// A puzzle's candidates after hidden subsets and the rules, unless it has no subset that strikes any.
#[inline(always)]
pub fn strike_at_root<V: BoxLanes>(root: &Frame) -> Option<BoxFrame> {
    align_stack::<V>();
    let (mut cells, mut has_struck) = (BoxFrame::from_frame::<V>(root).to_vectors::<V>(), false);
    while propagate::<V, false>(&mut cells, &mut Failures::new()) {
        // A sparse root has had this rule, so what it finds is not new.
        let own = summarise(&cells);
        let (allowed, _) = three_each(own);
        if !allowed.checksum().xor(own.checksum()).is_zero() {
            narrow(&mut cells, allowed);
        } else if strike_in_houses(&mut cells) {
            has_struck = true;
        } else {
            break;
        }
    }
    has_struck.then_some(BoxFrame::from_vectors(cells))
}

/// Says whether it struck anything.
#[inline(always)]
fn strike_in_houses<V: BoxLanes>(cells: &mut BoxCells<V>) -> bool {
    let houses = [
        *cells,
        swap_lines::<V, true>(cells),
        swap_lines::<V, false>(cells),
    ];
    let [in_boxes, in_rows, in_columns] = array!(3, |kind| rivals(&houses[kind]));
    let mut any = V::splat(0);
    for &struck in [in_boxes, in_rows, in_columns]
        .as_flattened()
        .as_flattened()
    {
        any = any.or(struck);
    }
    if any.is_zero() {
        return false;
    }
    for struck in [
        in_boxes,
        swap_lines::<V, true>(&in_rows),
        swap_lines::<V, false>(&in_columns),
    ] {
        for (set, &digits) in zip(cells.as_flattened_mut(), struck.as_flattened()) {
            *set = set.without(digits);
        }
    }
    true
}

/// Turns a box in each lane into a row in each lane, or a column, and back again.
#[inline(always)]
fn swap_lines<V: BoxLanes, const ROWS: bool>(cells: &BoxCells<V>) -> BoxCells<V> {
    let mut swapped = [[V::splat(0); 3]; 3];
    unrolled!(9, |place| {
        let (line, along) = (place / 3, place % 3);
        let own = if ROWS {
            cells[line][along]
        } else {
            cells[along][line]
        };
        let [next, last] = if ROWS {
            own.others_in_band()
        } else {
            own.others_in_stack()
        };
        let takes_line = V::from_array(array!(16, |lane| {
            ALL_DIGITS * u16::from(if ROWS { lane % 4 } else { lane / 4 } % 3 == line)
        }));
        unrolled!(3, |step| {
            let from = (line + step) % 3;
            let (row, column) = if ROWS { (from, along) } else { (along, from) };
            swapped[row][column] = swapped[row][column].or([own, next, last][step].and(takes_line));
        });
    });
    swapped
}

/// The other digits in the cells of a house's hidden pairs and triples.
#[inline(always)]
fn rivals<V: BoxLanes>(house: &BoxCells<V>) -> BoxCells<V> {
    let sets = house.as_flattened();
    // The digits that no cell has from each place on.
    let mut absent = [V::splat(ALL_DIGITS); 10];
    for place in (0..9).rev() {
        absent[place] = absent[place + 1].without(sets[place]);
    }
    // Each `passed` has the digits of the cells before a place, less the places chosen.
    let [mut in_subsets, mut passed] = [V::splat(0); 2];
    unrolled!(8, |first| {
        if first > 0 {
            passed = passed.or(sets[first - 1]);
        }
        let mut passed_by_pair = passed;
        for second in first + 1..9 {
            let confined = absent[second + 1].without(passed_by_pair);
            in_subsets = in_subsets.or(confined.where_nonzero(confined.without_lowest_bit()));
            let mut passed_by_triple = passed_by_pair;
            for third in second + 1..9 {
                let confined = absent[third + 1].without(passed_by_triple);
                let past_second = confined.without_lowest_bit().without_lowest_bit();
                in_subsets = in_subsets.or(confined.where_nonzero(past_second));
                passed_by_triple = passed_by_triple.or(sets[third]);
            }
            passed_by_pair = passed_by_pair.or(sets[second]);
        }
    });
    array!(3, |row| array!(3, |column| {
        let set = house[row][column];
        set.without(in_subsets).where_nonzero(set.and(in_subsets))
    }))
}
