//! Hidden pairs and triples: two or three digits that have only as many places in a house.
//!
//! The rules do not see one, and its cells have too many candidates for the score. So a search can
//! try every filling of the rest of an easy grid. Looking costs about as much as a guess, and is done
//! once, at the root of a search that has met [`EARLY_DEAD_ENDS`](crate::escalation::EARLY_DEAD_ENDS).

use std::iter::zip;

use crate::failures::Failures;
use crate::frame::ALL_DIGITS;
use crate::node::Node;
use crate::origin::Origin;
use crate::rules::{BoxCells, summarise};
use crate::single::{BoxFrame, propagate};
use crate::vector::{BoxLanes, align_stack};

/// The union of an expression over the nine cells of a house.
macro_rules! union_of_cells {
    ($house:expr, |$set:ident| $digits:expr) => {
        V::union(array!(3, |row| V::union(array!(3, |column| {
            let $set = $house[row][column];
            $digits
        }))))
    };
}

/// The node at which a search made its first guess, in whichever form is at hand.
pub enum Root<'a> {
    Cells(&'a BoxFrame),
    Lane(&'a Origin<'a>),
}

/// The triads that are left of a root, for each of the two kernels. A lane can hold no finer result.
pub struct Allowed {
    pub cells: BoxFrame,
    pub node: Node,
}

/// [`strike_at_root`] on one backend.
pub type SubsetKernel = fn(&Root<'_>) -> Option<Allowed>;

/// Applies hidden subsets and the rules by turns. Returns `None` if every triad stays as it was.
#[inline(always)]
pub fn strike_at_root<V: BoxLanes>(root: &Root<'_>) -> Option<Allowed> {
    align_stack::<V>();
    let mut cells = match *root {
        Root::Cells(frame) => frame.to_vectors(),
        Root::Lane(origin) => origin.cells::<V>(origin.first_guess).to_vectors::<V>(),
    };
    let before = cells;
    if !strike_in_houses(&mut cells) {
        return None;
    }
    while propagate::<V, false>(&mut cells, &mut Failures::new()) && strike_in_houses(&mut cells) {}
    let own = summarise(&cells);
    if own.checksum().xor(summarise(&before).checksum()).is_zero() {
        return None;
    }
    let cells = array!(3, |row| array!(3, |line| own.rows[row]
        .and(own.columns[line])));
    Some(Allowed {
        cells: BoxFrame::from_vectors(cells),
        node: Node::of_triads(own),
    })
}

/// Says whether it struck anything.
#[inline(always)]
fn strike_in_houses<V: BoxLanes>(cells: &mut BoxCells<V>) -> bool {
    let (rows, columns) = (swap_lines::<V, true>(cells), swap_lines::<V, false>(cells));
    let houses = [*cells, rows, columns];
    let found = find_subsets(&houses);
    let any = array!(3, |kind| union_of_cells!(houses[kind], |set| rivals(
        set,
        found[kind]
    )));
    if V::union(any).is_zero() {
        return false;
    }
    let [in_boxes, in_rows, in_columns] = array!(3, |kind| array!(3, |row| {
        array!(3, |column| rivals(houses[kind][row][column], found[kind]))
    }));
    for struck in [
        in_boxes,
        swap_lines::<V, true>(&in_rows),
        swap_lines::<V, false>(&in_columns),
    ] {
        for (set, &digits) in zip(cells.as_flattened_mut(), struck.as_flattened()) {
            *set = set.without(digits);
        }
    }
    true
}

/// The other digits of a cell, if it is in a subset.
#[inline(always)]
fn rivals<V: BoxLanes>(set: V, in_subsets: V) -> V {
    set.without(in_subsets).where_nonzero(set.and(in_subsets))
}

/// The digits that are in subsets, for each kind of house.
///
/// Such a digit has at most three places, and shares each with another such digit. Of the digits that
/// do, each with three places is tested and then dropped. Any that remain have two places each, and
/// every place has two of them, so they fill those places.
#[inline(always)]
fn find_subsets<V: BoxLanes>(houses: &[BoxCells<V>; 3]) -> [V; 3] {
    let [mut digits, mut has_three, mut found] = [[V::splat(0); 3]; 3];
    unrolled!(3, |kind| {
        let house = &houses[kind];
        let odd = array!(3, |row| house[row][0].xor(house[row][1]).xor(house[row][2]));
        let carries = array!(3, |row| V::majority(house[row]));
        let over_three = V::majority(carries).or(V::union(carries).and(V::majority(odd)));
        has_three[kind] = odd[0].xor(odd[1]).xor(odd[2]);
        digits[kind] = sharing_every_place(house, V::splat(ALL_DIGITS).without(over_three));
    });
    // One loop for the three kinds, since its end is hard to predict.
    loop {
        let before = V::sum(digits);
        unrolled!(3, |kind| {
            let (house, left) = (&houses[kind], digits[kind]);
            let first = left.and(has_three[kind]).lowest_bit();
            let elsewhere = union_of_cells!(house, |set| set.where_nonzero(first.without(set)));
            let confined = left.without(elsewhere).where_nonzero(first);
            let third = confined.without_lowest_bit().without_lowest_bit();
            found[kind] = found[kind].or(confined.where_nonzero(third));
            digits[kind] = sharing_every_place(house, left.without(first));
        });
        let after = V::sum(digits);
        if after.is_zero() || after.xor(before).is_zero() {
            return array!(3, |kind| found[kind].or(digits[kind]));
        }
    }
}

/// Those of some digits that are nowhere the only one of them in a cell.
#[inline(always)]
fn sharing_every_place<V: BoxLanes>(house: &BoxCells<V>, digits: V) -> V {
    digits.without(union_of_cells!(house, |set| set.and(digits).where_single()))
}

/// Turns a box in each lane into a row in each lane, or a column, and back again.
#[inline(always)]
fn swap_lines<V: BoxLanes, const ROWS: bool>(cells: &BoxCells<V>) -> BoxCells<V> {
    let mut swapped = [[V::splat(0); 3]; 3];
    unrolled!(9, |place| {
        let (line, along) = (place / 3, place % 3);
        let own = if ROWS {
            cells[line][along]
        } else {
            cells[along][line]
        };
        let by_box = own.along::<ROWS>();
        let takes_line = V::from_array(array!(16, |lane| {
            ALL_DIGITS * u16::from(if ROWS { lane % 4 } else { lane / 4 } % 3 == line)
        }));
        unrolled!(3, |step| {
            let from = (line + step) % 3;
            let (row, column) = if ROWS { (from, along) } else { (along, from) };
            swapped[row][column] = swapped[row][column].or(by_box[step].and(takes_line));
        });
    });
    swapped
}
