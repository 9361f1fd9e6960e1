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

#[inline(always)]
pub fn column<V: Words>(cells: &BoxCells<V>, column: usize) -> [V; 3] {
    [cells[0][column], cells[1][column], cells[2][column]]
}

/// The digits that each triad may hold: its candidates, less those placed in a parallel triad.
#[inline(always)]
pub fn summarise<V: Words>(cells: &BoxCells<V>) -> Triads<V> {
    let mut placed = *cells;
    for set in placed.as_flattened_mut() {
        *set = set.where_zero(set.without_lowest_bit());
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
#[derive(Clone, Copy)]
pub struct DigitPlaces<V> {
    once: V,
    twice: V,
}

impl<V: Words> DigitPlaces<V> {
    #[inline(always)]
    fn of(sets: [V; 3]) -> DigitPlaces<V> {
        DigitPlaces {
            once: V::union(sets),
            twice: V::majority(sets),
        }
    }
}

/// Keeps what the triads allow, then gives each digit with one place left its cell.
#[inline(always)]
pub fn narrow<V: Words>(cells: &mut BoxCells<V>, allowed: Triads<V>) -> DigitPlaces<V> {
    for (row, row_allowed) in cells.iter_mut().zip(allowed.rows) {
        for (set, column_allowed) in row.iter_mut().zip(allowed.columns) {
            *set = V::intersection([*set, row_allowed, column_allowed]);
        }
    }
    let [top, middle, bottom] = [
        DigitPlaces::of(cells[0]),
        DigitPlaces::of(cells[1]),
        DigitPlaces::of(cells[2]),
    ];
    let mut places = DigitPlaces::of([top.once, middle.once, bottom.once]);
    places.twice = places
        .twice
        .or(V::union([top.twice, middle.twice, bottom.twice]));
    for set in cells.as_flattened_mut() {
        *set = set.without(places.twice.where_nonzero(set.without(places.twice)));
    }
    places
}

/// A summary of some boxes after a round of the rules. A flag is zero in the lanes where the answer is no.
#[derive(Clone, Copy)]
pub struct RoundSummary<V> {
    /// The sum of the cells. Candidates only go, so the same sum means the same cells.
    pub checksum: V,
    pub unsolved: V,
    smallest_cell: V,
    digits_with_place: V,
    claimed_twice: V,
}

impl<V: Words> RoundSummary<V> {
    #[inline(always)]
    pub fn none() -> RoundSummary<V> {
        let (zero, all) = (V::splat(0), V::splat(ALL_DIGITS));
        RoundSummary {
            checksum: zero,
            unsolved: zero,
            smallest_cell: all,
            digits_with_place: all,
            claimed_twice: zero,
        }
    }

    /// Adds a box as [`narrow`] left it.
    #[inline(always)]
    pub fn note(&mut self, cells: &BoxCells<V>, places: DigitPlaces<V>) {
        let mut past_first = V::splat(0);
        for &set in cells.as_flattened() {
            self.checksum = self.checksum.add(set);
            self.smallest_cell = self.smallest_cell.min(set);
            past_first = past_first.or(set.without_lowest_bit());
        }
        self.claimed_twice = self.claimed_twice.or(past_first.without(places.twice));
        self.digits_with_place = self.digits_with_place.and(places.once);
        self.unsolved = self.unsolved.or(places.twice);
    }

    /// Flags a cell with no digit, or a digit with no place in a box.
    #[inline(always)]
    pub fn emptied(&self) -> V {
        V::splat(ALL_DIGITS).xor(self.digits_with_place.where_nonzero(self.smallest_cell))
    }

    /// Flags a cell that is the last place of two digits. If one digit had taken the cell earlier,
    /// the other would have no place. So this must be a dead end too, or the result would depend on
    /// the order in which boxes are updated.
    #[inline(always)]
    pub fn claimed_twice(&self) -> V {
        self.claimed_twice
    }
}
