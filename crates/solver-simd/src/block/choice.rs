//! The choice of [`crate::branching`] on planes. A number is an array of planes, lowest bit first.

use super::memory::{Planes, take};
use super::rules::{MarkPlanes, in_triad, triads_of};
use super::transpose::transpose_eight;
use crate::node::{OPEN, triad_bit};
use crate::vector::Plane;

/// Six bits for the count of open peers, and above them a bit for having only two candidates.
const SCORE_BITS: usize = 7;

/// The cell to guess in each lane. `crowded` is the cells with three candidates or more.
///
/// Lane `8 * b + v` is byte `b` of vector `v`, which holds a [`Cell`](crate::node::Cell).
#[inline(always)]
pub fn choose<V: Plane>(
    planes: &Planes<'_, V>,
    crowded: &[[V; 9]; 9],
    mut scratch: &mut [u64],
) -> [V; 8] {
    let best: &mut [[V; 9]; 9] = take(&mut scratch);
    let counts: &mut [[[V; 2]; 6]; 9] = take(&mut scratch);
    for index in 0..9 {
        best[index] = array!(9, |place| planes[index][OPEN + place]);
        for (triad, count) in counts[index].iter_mut().enumerate() {
            let open = in_triad(&best[index], triad);
            *count = [open[0].xor(open[1]).xor(open[2]), V::majority(open)];
        }
    }
    // Nine cells at a time, and then the nine boxes, keeps the scores within the first-level cache.
    let [scores, box_scores]: &mut [[[V; SCORE_BITS]; 9]; 2] = take(&mut scratch);
    let terms: &mut [[V; 5]; 6] = take(&mut scratch);
    for index in 0..9 {
        let band = index / 3 * 3;
        let in_band = [band + (index + 1) % 3, band + (index + 2) % 3];
        let in_stack = [(index + 3) % 9, (index + 6) % 9];
        for (first, [a, b]) in [(0, in_band), (3, in_stack)] {
            let (own, a, b) = (
                &counts[index][first..],
                &counts[a][first..],
                &counts[b][first..],
            );
            let terms = &mut terms[first..][..3];
            terms[0] = triad_term(own[0], [a[0], b[0]], [own[1], own[2]]);
            terms[1] = triad_term(own[1], [a[1], b[1]], [own[0], own[2]]);
            terms[2] = triad_term(own[2], [a[2], b[2]], [own[0], own[1]]);
        }
        for (place, score) in scores.iter_mut().enumerate() {
            *score = add(terms[place / 3], terms[3 + place % 3]);
            score[SCORE_BITS - 1] = crowded[index][place].not();
        }
        box_scores[index] = keep_highest(&mut best[index], scores);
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
    let index = encode(array!(9, |index| rows[index / 3].and(columns[index % 3])));
    let place = encode(array!(9, |place| rows[3 + place / 3].and(columns[3 + place % 3])));
    let mut number: [V; 8] = bytemuck::cast([place, index]);
    transpose_eight(&mut number);
    number
}

/// In each lane that has no cell with two candidates, lets those with three stand in for them.
///
/// Hard pencil marks often have no such cell, and this more than halves their searches.
#[inline(always)]
pub fn prefer_triples<V: Plane>(
    planes: &Planes<'_, V>,
    marks: Option<&MarkPlanes<V>>,
    crowded: &mut [[V; 9]; 9],
) {
    let mut has_pair = V::splat_word(0);
    for (index, crowded) in crowded.iter().enumerate() {
        for (&open, &crowded) in planes[index][OPEN..].iter().zip(crowded) {
            has_pair = has_pair.or(open.without(crowded));
        }
    }
    for (index, crowded) in crowded.iter_mut().enumerate() {
        for (place, crowded) in crowded.iter_mut().enumerate() {
            let rows = &planes[index][triad_bit(place / 3, 0)..][..9];
            let columns = &planes[index][triad_bit(3 + place % 3, 0)..][..9];
            let mut digits = array!(9, |digit| rows[digit].and(columns[digit]));
            if let Some(marks) = marks {
                digits = array!(9, |digit| digits[digit].without(marks[index][digit][place]));
            }
            // Adds up the digits in threes. Two carries mean four digits or more.
            let threes = digits.as_chunks::<3>().0;
            let odd = array!(3, |k| threes[k][0].xor(threes[k][1]).xor(threes[k][2]));
            let carries = array!(3, |k| V::majority(threes[k]));
            let four = V::majority(carries).or(V::union(carries).and(V::majority(odd)));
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

/// The index of the one plane that has each lane.
#[inline(always)]
fn encode<V: Plane>([_, one, two, three, four, five, six, seven, eight]: [V; 9]) -> [V; 4] {
    [
        V::union([one, three, five.or(seven)]),
        V::union([two, three, six.or(seven)]),
        V::union([four, five, six.or(seven)]),
        eight,
    ]
}

/// A triad's half of the score of its cells, plus 6: the other open cells of its line and of its
/// box, less twice its own.
#[inline(always)]
fn triad_term<V: Plane>(own: [V; 2], in_line: [[V; 2]; 2], in_box: [[V; 2]; 2]) -> [V; 5] {
    let in_line: [V; 3] = add(in_line[0], in_line[1]);
    let in_box: [V; 3] = add(in_box[0], in_box[1]);
    let others: [V; 4] = add(in_line, in_box);
    add(others, [V::splat_word(0), own[0].not(), own[1].not()])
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
fn keep_highest<V: Plane>(entrants: &mut [V; 9], scores: &[[V; SCORE_BITS]; 9]) -> [V; SCORE_BITS] {
    let mut highest = [V::splat_word(0); SCORE_BITS];
    for at in 0..9 {
        highest[SCORE_BITS - 1] =
            highest[SCORE_BITS - 1].or(entrants[at].and(scores[at][SCORE_BITS - 1]));
    }
    let mut left = *entrants;
    for bit in (0..SCORE_BITS).rev() {
        let (none, mut any_next) = (highest[bit].not(), V::splat_word(0));
        for at in 0..9 {
            left[at] = left[at].and(none.or(scores[at][bit]));
            any_next = any_next.or(left[at].and(scores[at][bit.saturating_sub(1)]));
        }
        highest[bit.saturating_sub(1)] = any_next;
    }
    *entrants = left;
    highest
}
