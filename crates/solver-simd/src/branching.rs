//! Which cell to guess.
//!
//! A guess should have two ways to go, each of which strikes much along a row and a column. So the
//! best cell is one of the two places of a [conjugate](conjugates), and after that, it has two
//! candidates. Among equals its box has many open cells, but its own two triads have no other.
//!
//! Each open cell gets a score with its index in the low bits, so one maximum finds the best cell,
//! and ties break alike in both kernels. A score is a row term plus a column term, which the cells
//! of a triad share.

use crate::frame::CORNERS;
use crate::rules::{BoxCells, column};
use crate::vector::{BoxLanes, Words};

/// A point of score. The bits below it hold a cell's index.
pub const UNIT: u16 = 128;
pub const INDEX_BITS: u16 = UNIT - 1;
/// What a cell scores for each of its triads that has no other open cell.
const ALONE: u16 = 5 * UNIT;
/// What it scores for each open cell of its box.
const OPEN: u16 = 2 * UNIT;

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

/// The score of the best cell of each box, or zero. A cell with `favoured` digits gets both bonuses.
#[inline(always)]
pub fn best_scores<V: BoxLanes>(
    cells: &BoxCells<V>,
    conjugates: V,
    favoured: Option<&BoxCells<V>>,
) -> V {
    let past_first = array!(3, |row| array!(3, |line| cells[row][line]
        .without_lowest_bit()));
    let open = array!(3, |row| array!(3, |line| V::splat(OPEN)
        .where_nonzero(past_first[row][line])));
    let in_row = array!(3, |row| V::sum(open[row]));
    // A unit more, since zero stands for no cell.
    let column_terms = array!(3, |line| triad_term(
        V::sum(column(&open, line)),
        UNIT + line as u16
    ));
    let mut best = V::splat(0);
    for row in 0..3 {
        let mut best_in_row = V::splat(0);
        for line in 0..3 {
            let (set, past_first) = (cells[row][line], past_first[row][line]);
            let bonus = V::splat(PAIR_BONUS).where_zero(past_first.without_lowest_bit());
            let mut bonus = bonus.or(V::splat(CONJUGATE_BONUS).where_nonzero(set.and(conjugates)));
            if let Some(favoured) = favoured {
                let both = V::splat(PAIR_BONUS | CONJUGATE_BONUS);
                bonus = bonus.or(both.where_nonzero(favoured[row][line]));
            }
            best_in_row = best_in_row.max(column_terms[line].or(bonus).where_nonzero(past_first));
        }
        let row_term = triad_term(in_row[row], 9 * row as u16);
        best = best.max(best_in_row.add(row_term).where_nonzero(best_in_row));
    }
    V::sum([best, V::sum(in_row), V::from_array(CORNERS)]).where_nonzero(best)
}

/// What a triad adds to the score of its cells. `offset` is its share of a cell's index.
#[inline(always)]
fn triad_term<V: Words>(open: V, offset: u16) -> V {
    V::splat(ALONE)
        .where_zero(open.xor(V::splat(OPEN)))
        .add(V::splat(offset))
}
