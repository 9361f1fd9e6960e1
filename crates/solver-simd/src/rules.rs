//! The inference rules, for one box. Each word is a set of digits, so all nine are handled at once.
//!
//! Boxes talk to each other only through their triads (mini-rows and mini-columns), an idea from
//! Tom Dillon's tdoku. Together the rules give naked singles, hidden singles, locked candidates, and
//! the subsets that fill a triad.

use crate::frame::ALL_DIGITS;
use crate::vector::Words;

/// The cells of a box, by row and column.
pub type BoxCells<V> = [[V; 3]; 3];

/// A value for each mini-row and each mini-column of a box.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

impl<V: Words> Triads<V> {
    /// Candidates only go, so the same sum means the same triads.
    #[inline(always)]
    pub fn checksum(self) -> V {
        V::sum(self.rows).add(V::sum(self.columns))
    }
}

#[inline(always)]
pub fn column<V: Words>(cells: &BoxCells<V>, column: usize) -> [V; 3] {
    [cells[0][column], cells[1][column], cells[2][column]]
}

/// The digits that each triad may hold: its candidates, less those placed in a parallel triad.
#[inline(always)]
pub fn summarise<V: Words>(cells: &BoxCells<V>) -> Triads<V> {
    // Row by row, which needs few enough registers. Calling `unions` here is 3% slower with AVX2.
    let mut in_column = [V::splat(0); 3];
    let in_row = array!(3, |row| {
        let placed = array!(3, |column| cells[row][column].where_single());
        in_column = array!(3, |column| in_column[column].or(placed[column]));
        V::union(placed)
    });
    Triads {
        rows: array!(3, |line| V::union(cells[line])
            .without(elsewhere(in_row, line))),
        columns: array!(3, |line| V::union(column(cells, line))
            .without(elsewhere(in_column, line))),
    }
}

/// The candidates of each triad, which is its summary at the fixed point.
#[inline(always)]
pub fn unions<V: Words>(cells: &BoxCells<V>) -> Triads<V> {
    Triads {
        rows: array!(3, |line| V::union(cells[line])),
        columns: array!(3, |line| V::union(column(cells, line))),
    }
}

/// The digits of the two triads that are parallel to one.
#[inline(always)]
fn elsewhere<V: Words>(triads: [V; 3], line: usize) -> V {
    triads[(line + 1) % 3].or(triads[(line + 2) % 3])
}

/// The digits that each of three parallel triads may keep, given the other two boxes on its lines.
///
/// A digit takes one line in each box, so the other two boxes must share out the other two lines.
#[inline(always)]
pub fn supported<V: Words>(own: [V; 3], a: [V; 3], b: [V; 3]) -> [V; 3] {
    let mut kept = own;
    for (line, triad) in kept.iter_mut().enumerate() {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        *triad = triad.and(a[next].and(b[last]).or(a[last].and(b[next])));
    }
    kept
}

/// A triad holds three digits. So if it may hold only three, they leave its parallel triads, and if
/// three have no other place, the rest leave it. Also flags a box with a triad that cannot have three.
#[inline(always)]
pub fn three_each<V: Words>(own: Triads<V>) -> (Triads<V>, V) {
    let ((rows, a), (columns, b)) = (three_in_parallel(own.rows), three_in_parallel(own.columns));
    (Triads { rows, columns }, a.or(b))
}

/// Flags the boxes in which [`three_each`] has something to do, in two thirds of its time. A triad is
/// in order if it may hold over three digits or else must hold three, but not both.
#[inline(always)]
pub fn tight<V: Words>(own: Triads<V>) -> V {
    let (mut both, mut either) = (V::splat(0), V::splat(1));
    for triads in [own.rows, own.columns] {
        let movable = V::majority(triads);
        for held in triads {
            let fourth = held
                .without_lowest_bit()
                .without_lowest_bit()
                .without_lowest_bit();
            let third = held
                .without(movable)
                .without_lowest_bit()
                .without_lowest_bit();
            both = both.or(fourth.where_nonzero(third));
            either = either.min(fourth.or(third));
        }
    }
    both.or(either.xor(V::splat(1)))
}

#[inline(always)]
fn three_in_parallel<V: Words>(triads: [V; 3]) -> ([V; 3], V) {
    let past_second = array!(3, |line| triads[line]
        .without_lowest_bit()
        .without_lowest_bit());
    let full = array!(3, |line| triads[line]
        .where_zero(past_second[line].without_lowest_bit()));
    let movable = V::majority(triads);
    let mut flag = V::splat(1).where_zero(past_second[0].min(past_second[1]).min(past_second[2]));
    let kept = array!(3, |line| {
        let third = triads[line]
            .without(movable)
            .without_lowest_bit()
            .without_lowest_bit();
        flag = flag.or(third.without_lowest_bit());
        triads[line].without(elsewhere(full, line).or(movable.where_nonzero(third)))
    });
    (kept, flag)
}

/// The digits that a box has a place for, and those that it has several places for.
#[inline(always)]
fn once_and_twice<V: Words>(cells: &BoxCells<V>) -> (V, V) {
    let in_row = array!(3, |row| V::union(cells[row]));
    let twice_in_row = array!(3, |row| V::majority(cells[row]));
    (
        V::union(in_row),
        V::majority(in_row).or(V::union(twice_in_row)),
    )
}

/// Keeps what the triads allow, then gives each digit with one place left its cell. Flags a box
/// that has a cell with no digit, or a digit with no place.
#[inline(always)]
pub fn narrow<V: Words>(cells: &mut BoxCells<V>, allowed: Triads<V>) -> V {
    for (row, row_allowed) in cells.iter_mut().zip(allowed.rows) {
        for (set, column_allowed) in row.iter_mut().zip(allowed.columns) {
            *set = V::intersection([*set, row_allowed, column_allowed]);
        }
    }
    let (once, twice) = once_and_twice(cells);
    let smallest = array!(3, |row| cells[row][0].min(cells[row][1]).min(cells[row][2]));
    for set in cells.as_flattened_mut() {
        *set = set.without(twice.where_nonzero(set.without(twice)));
    }
    let smallest = smallest[0].min(smallest[1]).min(smallest[2]);
    V::splat(ALL_DIGITS).xor(once.where_nonzero(smallest))
}

/// At the fixed point, flags an unsolved box, and then a box with a cell that is the last place of
/// two digits. If one digit had taken that cell earlier, the other would have no place. So this must
/// be a dead end too, or the result would depend on the order in which boxes are updated.
#[inline(always)]
pub fn unsolved_and_claimed_twice<V: Words>(cells: &BoxCells<V>) -> (V, V) {
    let (_, twice) = once_and_twice(cells);
    let mut past_first = V::splat(0);
    for set in cells.as_flattened() {
        past_first = past_first.or(set.without_lowest_bit());
    }
    (twice, past_first.without(twice))
}
