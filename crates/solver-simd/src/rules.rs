//! The inference rules, for one box. Each word is a set of digits, so all nine are handled at once.
//!
//! Boxes talk to each other only through their triads (mini-rows and mini-columns), an idea from
//! Tom Dillon's tdoku. Together the rules give naked singles, hidden singles and locked candidates.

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
    let mut placed = *cells;
    for set in placed.as_flattened_mut() {
        *set = set.where_single();
    }
    let mut triads = Triads {
        rows: cells[0],
        columns: cells[0],
    };
    for line in 0..3 {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        triads.rows[line] =
            V::union(cells[line]).without(V::union(placed[next]).or(V::union(placed[last])));
        triads.columns[line] = V::union(column(cells, line))
            .without(V::union(column(&placed, next)).or(V::union(column(&placed, last))));
    }
    triads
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

/// Flags a box in which some digits have no place outside one triad, and do not fit in it: there
/// are four of them, or there are three and one of its cells can take none.
#[inline(always)]
pub fn overfull<V: Words>(cells: &BoxCells<V>) -> V {
    let rows = array!(3, |line| V::union(cells[line]));
    let columns = array!(3, |line| V::union(column(cells, line)));
    let mut flag = V::splat(0);
    for (triads, [a, b, c]) in [(rows, columns), (columns, rows)] {
        for triad in triads {
            let confined = triad.without(V::majority(triads));
            let past_second = confined.without_lowest_bit().without_lowest_bit();
            let in_poorest_cell = confined.and(a).min(confined.and(b)).min(confined.and(c));
            let unfit = past_second.where_zero(in_poorest_cell);
            flag = V::union([flag, unfit, past_second.without_lowest_bit()]);
        }
    }
    flag
}

/// The digits that a box has a place for, and those that it has several places for.
#[inline(always)]
fn once_and_twice<V: Words>(cells: &BoxCells<V>) -> (V, V) {
    let in_row = array!(3, |row| V::union(cells[row]));
    let twice_in_row = array!(3, |row| V::majority(cells[row]));
    (V::union(in_row), V::majority(in_row).or(V::union(twice_in_row)))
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
