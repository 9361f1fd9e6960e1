//! A guess at the triad in which a box holds a digit, made in the band or stack with the least freedom.
//!
//! Pencil marks can crowd a band and leave every cell of it with many candidates, so that no score of
//! cells finds it. Guessing where a digit goes in a band is an idea from Tom Dillon's tdoku.

use crate::frame::CORNERS;
use crate::rules::{BoxCells, Triads};
use crate::vector::BoxLanes;

/// A rank is these fields, from the highest, and then the box's first cell, which makes it unique.
const FREEDOM: u16 = 512;
const FEWER_WAYS: u16 = 128;
const IN_STACK: u16 = 64;
/// More than any band has.
const MOST_FREEDOM: u16 = 63 * FREEDOM;

/// What is counted as the freedom of a band. Each leads some searches astray that the other does not.
#[derive(Clone, Copy)]
pub enum Freedom {
    /// The ways to give each digit a line in every box, summed over the digits.
    Placements,
    /// The triads that may hold each digit, summed likewise.
    Triads,
}

/// Confines the chosen digit to its first triad in the chosen box, and returns the cells without it there.
#[inline(always)]
pub fn guess_in_band<V: BoxLanes>(
    cells: &mut BoxCells<V>,
    own: Triads<V>,
    freedom: Freedom,
) -> BoxCells<V> {
    let (in_band, row_digits) = rank::<V, true>(own.rows, freedom);
    let (in_stack, column_digits) = rank::<V, false>(own.columns, freedom);
    let best = in_band.max(in_stack).highest();
    let row_digit = row_digits.lowest_bit().where_zero(in_band.xor(best));
    let column_digit = column_digits.lowest_bit().where_zero(in_stack.xor(best));
    let rows = in_first_triad(row_digit, own.rows);
    let columns = in_first_triad(column_digit, own.columns);
    array!(3, |row| array!(3, |line| {
        let (set, here) = (cells[row][line], rows[row].or(columns[line]));
        cells[row][line] = set.without(row_digit.or(column_digit).xor(here));
        set.without(here)
    }))
}

/// For each box, its rank or zero, and those of its undecided digits that have the fewest placements.
///
/// A digit has two placements if no box of the band gives it all three lines, and three, four or six if
/// one, two or three boxes do.
#[inline(always)]
fn rank<V: BoxLanes, const ROWS: bool>(triads: [V; 3], freedom: Freedom) -> (V, V) {
    let (undecided, in_three) = (V::majority(triads), V::intersection(triads));
    let in_three_by_box = in_three.along::<ROWS>();
    let rest = match freedom {
        Freedom::Placements => freedom_of(V::union(undecided.along::<ROWS>()))
            .add(freedom_of(V::intersection(in_three_by_box))),
        Freedom::Triads => V::sum(freedom_of(undecided).along::<ROWS>()),
    };
    let total = V::sum(freedom_of(in_three).along::<ROWS>()).add(rest);
    let mut rank = V::splat(MOST_FREEDOM + if ROWS { 0 } else { IN_STACK }).sub(total);
    let ([_, a, b], in_two) = (in_three_by_box, undecided.without(in_three));
    let mut digits = undecided;
    for fewer in [in_two, in_two.without(a.and(b)), in_two.without(a.or(b))] {
        digits = fewer.or(digits.where_zero(fewer));
        rank = rank.add(V::splat(FEWER_WAYS).where_nonzero(fewer));
    }
    (
        rank.add(V::from_array(CORNERS)).where_nonzero(digits),
        digits,
    )
}

/// A unit for each digit.
#[inline(always)]
fn freedom_of<V: BoxLanes>(digits: V) -> V {
    let sets = digits.to_array();
    V::from_array(array!(16, |lane| FREEDOM * sets[lane].count_ones() as u16))
}

/// A digit that two or three triads hold, in the first of them alone.
#[inline(always)]
fn in_first_triad<V: BoxLanes>(digit: V, triads: [V; 3]) -> [V; 3] {
    [digit.and(triads[0]), digit.without(triads[0]), V::splat(0)]
}
