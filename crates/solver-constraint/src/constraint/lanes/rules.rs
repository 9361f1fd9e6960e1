//! Singles and locked candidates, for all boxes and digits at once.
//!
//! A *round* applies each rule once. Code gets the CPU's instructions only by being inlined into a
//! `dispatch!`, so it has no closures.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};
use sudoku_core::Shape;

use super::{CellVectors, LANES};
use crate::bits::Tally;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Propagation {
    /// The rules may have more to give.
    Changing,
    /// At the fixed point, with cells still open.
    FixedPoint,
    Solved,
    DeadEnd,
}

/// Runs one round, or (if the flag is false) as many as change anything.
pub(super) type ApplyRules = fn(Level, &mut CellVectors, bool) -> Propagation;

/// `None` past 16x16, and at 9x9: `simd` is the vector solver there, and is compared with
/// scalar `constraint`.
pub(super) fn for_shape(shape: Shape) -> Option<ApplyRules> {
    macro_rules! among {
        ($($rows:literal x $columns:literal),*) => {
            match (shape.box_rows(), shape.box_columns()) {
                $(($rows, $columns) => Some(apply_rules::<$rows, $columns>),)*
                _ => None,
            }
        };
    }
    among!(
        2 x 2, 2 x 3, 3 x 2, 2 x 4, 4 x 2, 2 x 5, 5 x 2, 2 x 6, 6 x 2, 3 x 4, 4 x 3, 2 x 7, 7 x 2,
        3 x 5, 5 x 3, 2 x 8, 8 x 2, 4 x 4
    )
}

/// The most lines that cross a box in one direction.
const MOST_LINES: usize = LANES / 2;

const LANE_NUMBERS: [u16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// What a round needs to know of a shape.
struct LaneGeometry {
    /// The rows of a box, which is also the boxes of a band.
    rows: usize,
    /// The columns of a box, which is also the boxes of a stack.
    columns: usize,
    in_band: Shuffles,
    in_stack: Shuffles,
}

/// Byte shuffles. The `k`th gives each box the lane of the `k`th next box of its band or stack.
type Shuffles = [[u8; 2 * LANES]; MOST_LINES];

fn apply_rules<const R: usize, const C: usize>(
    level: Level,
    sets: &mut CellVectors,
    only_one_round: bool,
) -> Propagation {
    dispatch!(level, simd => unrolled_rounds::<_, R, C>(simd, sets, only_one_round))
}

/// With the shape as a constant, a round unrolls and stays in registers.
#[inline(always)]
fn unrolled_rounds<S: Simd, const R: usize, const C: usize>(
    simd: S,
    sets: &mut CellVectors,
    only_one_round: bool,
) -> Propagation {
    let geometry = &const {
        LaneGeometry {
            rows: R,
            columns: C,
            in_band: neighbours(R, 1, R * C),
            in_stack: neighbours(C, R, R * C),
        }
    };
    // Unrolling each shape for x86 CPUs without AVX2 would double this crate's compile time.
    if const { cfg!(target_arch = "x86_64") && S::u16s::LEN < LANES } {
        looped_rounds(simd.level(), geometry, sets, only_one_round)
    } else {
        rounds(simd, geometry, sets, only_one_round)
    }
}

#[inline(never)]
fn looped_rounds(
    level: Level,
    geometry: &LaneGeometry,
    sets: &mut CellVectors,
    one: bool,
) -> Propagation {
    dispatch!(level, simd => rounds(simd, geometry, sets, one))
}

#[inline(always)]
fn rounds<S: Simd>(
    simd: S,
    geometry: &LaneGeometry,
    sets: &mut CellVectors,
    one: bool,
) -> Propagation {
    loop {
        let state = round(simd, geometry, sets);
        if one || state != Propagation::Changing {
            return state;
        }
    }
}

#[inline(always)]
fn round<S: Simd>(simd: S, geometry: &LaneGeometry, sets: &mut CellVectors) -> Propagation {
    let none = u16x16::splat(simd, 0);
    let (height, width) = (geometry.rows, geometry.columns);
    // The digits that each row and column of a box may have.
    let (mut rows, mut columns) = ([none; MOST_LINES], [none; MOST_LINES]);
    let (mut placed_in_rows, mut placed_in_columns) = (rows, columns);
    for row in 0..height {
        for column in 0..width {
            let set = sets.load(simd, row * width + column);
            let placed = (set & (set - 1)).simd_eq(none).select(set, none);
            rows[row] |= set;
            columns[column] |= set;
            placed_in_rows[row] |= placed;
            placed_in_columns[column] |= placed;
        }
    }
    let (rows, columns) = (&mut rows[..height], &mut columns[..width]);
    let overclaimed = narrow_lines(rows, &placed_in_rows, &geometry.in_band)
        | narrow_lines(columns, &placed_in_columns, &geometry.in_stack);

    let mut in_box = Tally::new(none);
    for (row, &in_row) in rows.iter().enumerate() {
        for (column, &in_column) in columns.iter().enumerate() {
            in_box.add(sets.load(simd, row * width + column) & in_row & in_column);
        }
    }
    let (mut struck, mut smallest) = (none, !none);
    for (row, &in_row) in rows.iter().enumerate() {
        for (column, &in_column) in columns.iter().enumerate() {
            let before = sets.load(simd, row * width + column);
            let allowed = before & in_row & in_column;
            let hidden = allowed & !in_box.twice;
            let after = hidden | hidden.simd_eq(none).select(allowed, none);
            sets.store(row * width + column, after);
            struck |= before ^ after;
            smallest = smallest.min(after);
        }
    }

    let have_place = smallest
        .simd_eq(none)
        .select(none, in_box.once & !overclaimed);
    // Every digit in the lanes that hold a box, and none in the spare ones.
    let side = height * width;
    let has_box = u16x16::load_array(simd, LANE_NUMBERS).simd_lt(side as u16);
    let all_digits = has_box.select(!none >> (LANES - side) as u32, none);
    if have_place.simd_eq(all_digits).any_false() {
        Propagation::DeadEnd
    } else if struck.simd_eq(none).any_false() {
        Propagation::Changing
    } else if has_cell_claimed_twice(sets, side, in_box.twice) {
        Propagation::DeadEnd
    } else if in_box.twice.simd_eq(none).any_false() {
        Propagation::FixedPoint
    } else {
        Propagation::Solved
    }
}

/// Narrows the digits that a box may have in each of its parallel lines, by naked singles and
/// locked candidates. Returns the digits that two of those lines both need from this box.
#[inline(always)]
fn narrow_lines<S: Simd>(
    lines: &mut [u16x16<S>],
    placed: &[u16x16<S>; MOST_LINES],
    neighbours: &Shuffles,
) -> u16x16<S> {
    let (simd, count) = (lines[0].simd, lines.len());
    let none = u16x16::splat(simd, 0);
    let mut placed_in_box = Tally::new(none);
    for &set in &placed[..count] {
        placed_in_box.add(set);
    }
    let mut in_box = Tally::new(none);
    for line in 0..count {
        lines[line] &= !(placed_in_box.once & !placed[line] | placed_in_box.twice);
        in_box.add(lines[line]);
    }
    let mut elsewhere = [none; MOST_LINES];
    let mut taken = [none; MOST_LINES];
    for &neighbour in &neighbours[1..count] {
        let spread = in_box.twice.swizzle_dyn(neighbour);
        for line in 0..count {
            let theirs = lines[line].swizzle_dyn(neighbour);
            elsewhere[line] |= theirs;
            // Pointing: the other box has the digit in this line alone.
            taken[line] |= theirs & !spread;
        }
    }
    // Claiming: a line has the digit in this box alone.
    let mut claimed = Tally::new(none);
    for &set in &elsewhere[..count] {
        claimed.add(!set);
    }
    for line in 0..count {
        lines[line] &= !(taken[line] | claimed.once & elsewhere[line]);
    }
    claimed.twice
}

/// Whether a cell is the last place of two digits.
#[inline(always)]
fn has_cell_claimed_twice<S: Simd>(sets: &CellVectors, side: usize, twice: u16x16<S>) -> bool {
    let mut past_first = u16x16::splat(twice.simd, 0);
    for place in 0..side {
        let set = sets.load(twice.simd, place);
        past_first |= set & (set - 1);
    }
    (past_first & !twice).simd_eq(0).any_false()
}

/// The shuffles among `boxes` boxes that lie `stride` lanes apart.
const fn neighbours(boxes: usize, stride: usize, side: usize) -> Shuffles {
    let mut shuffles = [[0; 2 * LANES]; MOST_LINES];
    let mut index = 0;
    while index < boxes * 2 * LANES {
        let (k, byte) = (index / (2 * LANES), index % (2 * LANES));
        let (lane, own) = (byte / 2, byte / 2 / stride % boxes);
        let other = if lane < side {
            lane - own * stride + (own + k) % boxes * stride
        } else {
            lane
        };
        shuffles[k][byte] = (2 * other + byte % 2) as u8;
        index += 1;
    }
    shuffles
}
