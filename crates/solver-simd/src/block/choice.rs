//! The choice of [`crate::branching`] on planes. A number is an array of planes, lowest bit first.

use super::guess::CellChoice;
use super::marks::MarkPlanes;
use super::memory::{CellPlanes, TriadPlanes, take};
use super::rules::{NEIGHBOURS, count, in_triad, three_and_four, triads_of};
use crate::node::{BOX_BITS, triad_bit};
use crate::vector::Plane;

/// Within a box a score has five bits, and above them one for two candidates and one for a conjugate.
const SCORE_BITS: usize = 7;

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
    let counts: &mut [[[V; 2]; 6]; 9] = take(&mut scratch);
    for index in 0..9 {
        best[index] = open[index];
        counts[index] = array!(6, |triad| count(in_triad(&open[index], triad)));
    }
    // Nine cells at a time, and then the nine boxes, keeps the scores within the first-level cache.
    let scores: &mut [[V; SCORE_BITS]; 9] = take(&mut scratch);
    let box_scores: &mut [[V; SCORE_BITS + 1]; 9] = take(&mut scratch);
    let terms: &mut [[V; 4]; 6] = take(&mut scratch);
    for index in 0..9 {
        let [in_band, in_stack] = NEIGHBOURS[index];
        unrolled!(6, |triad| {
            let [a, b] = if triad < 3 { in_band } else { in_stack };
            terms[triad] = triad_term(counts[index][triad], [counts[a][triad], counts[b][triad]]);
        });
        let marks = marks.map(|it| &it[index]);
        let has_conjugate =
            find_conjugates(&planes[index], marks, &open[index], &mut conjugates[index]);
        for (place, score) in scores.iter_mut().enumerate() {
            *score = add(terms[place / 3], terms[3 + place % 3]);
            score[SCORE_BITS - 2] = crowded[index][place].not();
            score[SCORE_BITS - 1] = has_conjugate[place];
        }
        let [in_lines @ .., has_two, has_conjugate] = keep_highest(&mut best[index], scores);
        let [top, middle, bottom, ..] = counts[index];
        let [a, b, c, d] = add(add::<_, 2, 2, 3>(top, middle), bottom);
        box_scores[index] = add(in_lines, [V::splat_word(0), a, b, c, d]);
        box_scores[index][SCORE_BITS - 1..].copy_from_slice(&[has_two, has_conjugate]);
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

/// What a triad adds to the score of its open cells, plus 9: the other open cells of its line, less
/// three times its own.
#[inline(always)]
fn triad_term<V: Plane>([odd, several]: [V; 2], in_line: [[V; 2]; 2]) -> [V; 4] {
    let thrice_closed = [odd.not(), odd.and(several).not(), several.not()];
    add(add::<_, 2, 2, 3>(in_line[0], in_line[1]), thrice_closed)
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
