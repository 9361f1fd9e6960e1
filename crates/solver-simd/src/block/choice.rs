//! The choice of [`crate::branching`] on planes. A number is an array of planes, lowest bit first.

use super::guess::CellChoice;
use super::marks::MarkPlanes;
use super::memory::{CellPlanes, TriadPlanes, take};
use super::rules::{count, in_triad, three_and_four, triads_of};
use crate::node::{BOX_BITS, triad_bit};
use crate::vector::Plane;

/// The cell to guess in each lane. `crowded` is the cells with three candidates or more. It also
/// finds the `conjugates`, by box and digit.
#[inline(always)]
pub fn choose<V: Plane>(
    planes: &TriadPlanes<V>,
    marks: Option<&MarkPlanes<V>>,
    open: &CellPlanes<V>,
    crowded: &CellPlanes<V>,
    conjugates: &mut [[V; 9]; 9],
    mut scratch: &mut [u64],
) -> CellChoice<V> {
    let best: &mut CellPlanes<V> = take(&mut scratch);
    // The best cell of each box, and then the best box, keeps the scores short.
    let box_scores: &mut [[V; 7]; 9] = take(&mut scratch);
    for index in 0..9 {
        let marks = marks.map(|it| &it[index]);
        let has_conjugate =
            find_conjugates(&planes[index], marks, &open[index], &mut conjugates[index]);
        let counts = array!(6, |triad| count(in_triad(&open[index], triad)));
        let scores = array!(9, |place| {
            let ([_, shares_row], [_, shares_column]) = (counts[place / 3], counts[3 + place % 3]);
            [
                shares_row.and(shares_column).not(),
                shares_row.or(shares_column).not(),
                crowded[index][place].not(),
                has_conjugate[place],
            ]
        });
        best[index] = open[index];
        let [alone_in_either, alone_in_both, has_two, has_conjugate] =
            keep_highest(&mut best[index], &scores);
        // The score is twice the box's open cells, plus 0, 5 or 10. Its lowest bit needs no adding.
        let alone_in_one = alone_in_either.without(alone_in_both);
        let in_box: [V; 4] = add(add::<_, 2, 2, 3>(counts[0], counts[1]), counts[2]);
        let [a, b, c, d] = add(in_box, [alone_in_both, alone_in_one, alone_in_both]);
        box_scores[index] = [alone_in_one, a, b, c, d, has_two, has_conjugate];
    }
    let mut best_boxes = [V::splat_word(u64::MAX); 9];
    keep_highest(&mut best_boxes, box_scores);

    // Of the best cells, the last in reading order wins.
    let mut rows = [V::splat_word(0); 9];
    for (band, rows) in rows.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        for index in 3 * band..3 * band + 3 {
            for (line, row) in rows.iter_mut().enumerate() {
                *row = row.or(V::union(in_triad(&best[index], line)).and(best_boxes[index]));
            }
        }
    }
    keep_last(&mut rows);
    let mut columns = [V::splat_word(0); 9];
    for (stack, columns) in columns.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        for band in 0..3 {
            let index = 3 * band + stack;
            for (line, column) in columns.iter_mut().enumerate() {
                let in_row = array!(3, |row| best[index][3 * row + line]
                    .and(rows[3 * band + row]));
                *column = column.or(V::union(in_row).and(best_boxes[index]));
            }
        }
    }
    keep_last(&mut columns);
    let (rows, columns) = (triads_of(rows), triads_of(columns));
    CellChoice {
        boxes: [
            rows[0], rows[1], rows[2], columns[0], columns[1], columns[2],
        ],
        triads: [
            rows[3], rows[4], rows[5], columns[3], columns[4], columns[5],
        ],
    }
}

/// Finds the [`conjugates`](crate::branching::conjugates) of a box, and returns the cells that hold
/// one, among which some are closed. In one loop the two would not fit in the registers.
#[inline(always)]
fn find_conjugates<V: Plane>(
    word: &[V; BOX_BITS],
    marks: Option<&[[V; 9]; 9]>,
    open: &[V; 9],
    conjugates: &mut [V; 9],
) -> [V; 9] {
    for (digit, conjugate) in conjugates.iter_mut().enumerate() {
        let [rows, columns]: [[V; 3]; 2] =
            bytemuck::cast(array!(6, |triad| word[triad_bit(triad, digit)]));
        let mut places = array!(9, |place| columns[place % 3].and(open[place]));
        if let Some(marks) = marks {
            places = array!(9, |place| places[place].without(marks[digit][place]));
        }
        let twice = array!(3, |row| rows[row].and(V::majority(in_triad(&places, row))));
        *conjugate = V::majority(columns).without(V::union(twice).or(V::intersection(rows)));
    }
    let mut cells = [V::splat_word(0); 9];
    for (digit, &conjugate) in conjugates.iter().enumerate() {
        let rows = array!(3, |row| word[triad_bit(row, digit)].and(conjugate));
        let mut places = array!(9, |place| rows[place / 3]
            .and(word[triad_bit(3 + place % 3, digit)]));
        if let Some(marks) = marks {
            places = array!(9, |place| places[place].without(marks[digit][place]));
        }
        cells = array!(9, |place| cells[place].or(places[place]));
    }
    cells
}

/// In each lane that has no cell with two candidates, lets those with three stand in for them.
///
/// Hard pencil marks often have no such cell, and this more than halves their searches.
#[inline(always)]
pub fn prefer_triples<V: Plane>(
    planes: &TriadPlanes<V>,
    marks: Option<&MarkPlanes<V>>,
    open: &CellPlanes<V>,
    crowded: &mut CellPlanes<V>,
) {
    let mut has_pair = V::splat_word(0);
    for (&open, &crowded) in open.as_flattened().iter().zip(crowded.as_flattened()) {
        has_pair = has_pair.or(open.without(crowded));
    }
    for (index, crowded) in crowded.iter_mut().enumerate() {
        for (place, crowded) in crowded.iter_mut().enumerate() {
            let rows = &planes[index][triad_bit(place / 3, 0)..][..9];
            let columns = &planes[index][triad_bit(3 + place % 3, 0)..][..9];
            let mut digits = array!(9, |digit| rows[digit].and(columns[digit]));
            if let Some(marks) = marks {
                digits = array!(9, |digit| digits[digit].without(marks[index][digit][place]));
            }
            let [_, four] = three_and_four(digits);
            *crowded = four.or(crowded.and(has_pair));
        }
    }
}

/// Leaves each lane set in only the last plane that has it.
#[inline(always)]
fn keep_last<V: Plane>(planes: &mut [V; 9]) {
    let mut later = V::splat_word(0);
    for at in (0..9).rev() {
        (planes[at], later) = (planes[at].without(later), later.or(planes[at]));
    }
}

#[inline(always)]
fn add<V: Plane, const A: usize, const B: usize, const SUM: usize>(
    a: [V; A],
    b: [V; B],
) -> [V; SUM] {
    let zero = V::splat_word(0);
    let mut carry = zero;
    array!(SUM, |bit| {
        let a = if bit < A { a[bit] } else { zero };
        let b = if bit < B { b[bit] } else { zero };
        let sum = a.xor(b).xor(carry);
        carry = a.and(b).or(a.xor(b).and(carry));
        sum
    })
}

/// Narrows the entrants to those with the highest score, and returns that score.
#[inline(always)]
fn keep_highest<V: Plane, const BITS: usize>(
    entrants: &mut [V; 9],
    scores: &[[V; BITS]; 9],
) -> [V; BITS] {
    let mut highest = [V::splat_word(0); BITS];
    for at in 0..9 {
        highest[BITS - 1] = highest[BITS - 1].or(entrants[at].and(scores[at][BITS - 1]));
    }
    let mut left = *entrants;
    unrolled!(BITS, |turn| {
        let bit = BITS - 1 - turn;
        let (none, mut any_next) = (highest[bit].not(), V::splat_word(0));
        for at in 0..9 {
            left[at] = left[at].and(none.or(scores[at][bit]));
            any_next = any_next.or(left[at].and(scores[at][bit.saturating_sub(1)]));
        }
        if bit > 0 {
            highest[bit - 1] = any_next;
        }
    });
    *entrants = left;
    highest
}
