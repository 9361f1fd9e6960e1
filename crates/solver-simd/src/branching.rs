//! Which cell to guess.
//!
//! The best cell has two candidates and many open peers, but few of them in its own triads: either
//! digit then strikes much, along both lines. On hard puzzles that takes a quarter fewer guesses than
//! the most open peers alone.
//!
//! Each open cell gets a score with its index in the low bits, so one maximum finds the best cell,
//! and ties break alike in both kernels. A score is a row term plus a column term, which the cells
//! of a triad share.

use crate::rules::{BoxCells, Triads, column};
use crate::vector::Words;

/// What one open cell adds to a count. The bits below it hold a cell's index.
pub const UNIT: u16 = 128;
pub const INDEX_BITS: u16 = UNIT - 1;
/// Keeps every term above zero, which stands for no cell.
const BIAS: u16 = 32 * UNIT;

/// Puts every two-candidate cell above every other. No term reaches this bit.
const PAIR_BONUS: u16 = 64 * UNIT;

/// The open cells of each triad, in [`UNIT`]s.
#[inline(always)]
pub fn count_open<V: Words>(cells: &BoxCells<V>) -> Triads<V> {
    let mut open = *cells;
    for set in open.as_flattened_mut() {
        *set = V::splat(UNIT).where_nonzero(set.without_lowest_bit());
    }
    Triads {
        rows: [V::sum(open[0]), V::sum(open[1]), V::sum(open[2])],
        columns: [
            V::sum(column(&open, 0)),
            V::sum(column(&open, 1)),
            V::sum(column(&open, 2)),
        ],
    }
}

/// The part of the score that a whole line shares. `offset` is its share of a cell's index.
#[inline(always)]
pub fn line_term<V: Words>(open_in_triads: [V; 3], offset: V) -> V {
    offset.add(V::splat(BIAS)).add(V::sum(open_in_triads))
}

/// The best score in a box, or zero, given its open cells and the terms of its lines.
#[inline(always)]
pub fn best_in_box<V: Words>(cells: &BoxCells<V>, open: Triads<V>, lines: Triads<V>) -> V {
    let mut best = V::splat(0);
    for (row, sets) in cells.iter().enumerate() {
        let mut best_in_row = V::splat(0);
        for (column, set) in sets.iter().enumerate() {
            let past_first = set.without_lowest_bit();
            let bonus = V::splat(PAIR_BONUS).where_zero(past_first.without_lowest_bit());
            let column_term = triad_term(lines.columns[column], open.columns[column]);
            best_in_row = best_in_row.max(column_term.or(bonus).where_nonzero(past_first));
        }
        let row_term = triad_term(lines.rows[row], open.rows[row]);
        best = best.max(best_in_row.add(row_term).where_nonzero(best_in_row));
    }
    let open_in_box = V::sum(open.rows);
    best.add(open_in_box).add(open_in_box).where_nonzero(best)
}

#[inline(always)]
fn triad_term<V: Words>(line_term: V, open_in_triad: V) -> V {
    let doubled = open_in_triad.add(open_in_triad);
    line_term.sub(doubled.add(doubled))
}
