//! Which cell to guess.
//!
//! A guess should have two ways to go, each of which strikes much along a row and a column. So the
//! best cell is one of the two places of a [conjugate](conjugates), and after that, it has two
//! candidates. Among equals it has many open peers, but few of them in its own triads.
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
const BIAS: u16 = 10 * UNIT;

/// Puts every two-candidate cell above every other. No term reaches this bit.
pub const PAIR_BONUS: u16 = 64 * UNIT;
/// Puts every cell that has a conjugate above those.
pub const CONJUGATE_BONUS: u16 = 128 * UNIT;

/// The digits that have two places in a box, on different rows and different columns.
#[inline(always)]
pub fn conjugates<V: Words>(cells: &BoxCells<V>) -> V {
    let twice_in_a_row = V::union(array!(3, |row| V::majority(cells[row])));
    let in_every_row = V::intersection(array!(3, |row| V::union(cells[row])));
    let in_two_columns = V::majority(array!(3, |line| V::union(column(cells, line))));
    in_two_columns.without(twice_in_a_row.or(in_every_row))
}

/// The digits that have two places in a line, in different boxes, given those that each of its
/// triads has `once` or more and `twice` or more.
#[inline(always)]
pub fn line_conjugates<V: Words>(once: [V; 3], twice: [V; 3]) -> V {
    V::majority(once).without(V::intersection(once).or(V::union(twice)))
}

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

/// The best score in a box, or zero, given its conjugates, its open cells and the terms of its lines.
/// A cell with `favoured` digits gets both bonuses.
#[inline(always)]
pub fn best_in_box<V: Words>(
    cells: &BoxCells<V>,
    conjugates: V,
    favoured: Option<&BoxCells<V>>,
    open: Triads<V>,
    lines: Triads<V>,
) -> V {
    let mut best = V::splat(0);
    for (row, sets) in cells.iter().enumerate() {
        let mut best_in_row = V::splat(0);
        for (column, set) in sets.iter().enumerate() {
            let past_first = set.without_lowest_bit();
            let bonus = V::splat(PAIR_BONUS).where_zero(past_first.without_lowest_bit());
            let mut bonus = bonus.or(V::splat(CONJUGATE_BONUS).where_nonzero(set.and(conjugates)));
            if let Some(favoured) = favoured {
                let both = V::splat(PAIR_BONUS | CONJUGATE_BONUS);
                bonus = bonus.or(both.where_nonzero(favoured[row][column]));
            }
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
