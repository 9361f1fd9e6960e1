//! Singles, locked candidates and the count of digits in each line of a box, for all boxes and digits at once.
//!
//! A *round* applies each rule once. Code gets the CPU's instructions only by being inlined into a
//! `dispatch!`, so it has no closures.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};
use sudoku_core::Shape;

use super::{CellVectors, LANES};
use crate::bits::Overlap;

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
    // An aligned local aligns the stack, so that no saved register straddles two cache lines.
    std::hint::black_box(&mut std::mem::MaybeUninit::<CellVectors>::uninit());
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
            let placed = (set ^ (set - 1)).saturating_sub(set - 1);
            rows[row] |= set;
            columns[column] |= set;
            placed_in_rows[row] |= placed;
            placed_in_columns[column] |= placed;
        }
    }
    let (rows, columns) = (&mut rows[..height], &mut columns[..width]);
    let overclaimed = narrow_lines(rows, &placed_in_rows, &geometry.in_band)
        | narrow_lines(columns, &placed_in_columns, &geometry.in_stack);

    let (mut in_box, mut struck, mut smallest) = (Overlap::new(none), none, !none);
    let mut allowed = [none; LANES];
    for (row, &in_row) in rows.iter().enumerate() {
        for (column, &in_column) in columns.iter().enumerate() {
            let place = row * width + column;
            allowed[place] = sets.load(simd, place) & in_row & in_column;
            in_box.add(allowed[place]);
        }
    }
    for (place, &allowed) in allowed[..height * width].iter().enumerate() {
        let hidden = allowed & !in_box.twice;
        let after = hidden | hidden.simd_eq(none).select(allowed, none);
        struck |= sets.load(simd, place) ^ after;
        sets.store(place, after);
        smallest = smallest.min(after);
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
        fill_lines(sets, rows, columns, all_digits)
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
    let mut placed_in_box = Overlap::new(none);
    for &set in &placed[..count] {
        placed_in_box.add(set);
    }
    let mut in_box = Overlap::new(none);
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
    let mut claimed = Overlap::new(none);
    for &set in &elsewhere[..count] {
        claimed.add(!set);
    }
    for line in 0..count {
        lines[line] &= !(taken[line] | claimed.once & elsewhere[line]);
    }
    claimed.twice
}

/// A line of a box holds as many digits as it has cells. This costs half a round and seldom strikes
/// anything, so it waits for the fixed point of the other rules. It saves a third of the guesses.
#[inline(always)]
fn fill_lines<S: Simd>(
    sets: &mut CellVectors,
    rows: &mut [u16x16<S>],
    columns: &mut [u16x16<S>],
    all_digits: u16x16<S>,
) -> Propagation {
    let (simd, height, width) = (all_digits.simd, rows.len(), columns.len());
    let ([struck_in_rows, unfit_rows], [struck_in_columns, unfit_columns]) = (
        fill_parallel(rows, width as u16),
        fill_parallel(columns, height as u16),
    );
    if ((unfit_rows | unfit_columns) & all_digits)
        .simd_eq(0)
        .any_false()
    {
        return Propagation::DeadEnd;
    }
    if (struck_in_rows | struck_in_columns).simd_eq(0).all_true() {
        return Propagation::FixedPoint;
    }
    for (row, &in_row) in rows.iter().enumerate() {
        for (column, &in_column) in columns.iter().enumerate() {
            let place = row * width + column;
            sets.store(place, sets.load(simd, place) & in_row & in_column);
        }
    }
    Propagation::Changing
}

/// If a line may hold only as many digits as it has cells, they leave its parallel lines, and if as
/// many have no other place, the rest leave it. Returns what it struck, and flags a box that is unfit.
#[inline(always)]
fn fill_parallel<S: Simd>(lines: &mut [u16x16<S>], cells: u16) -> [u16x16<S>; 2] {
    let none = u16x16::splat(lines[0].simd, 0);
    let (mut in_box, mut in_full_lines) = (Overlap::new(none), none);
    let (mut full, mut fewest, mut most_confined) = ([none; MOST_LINES], !none, none);
    for (&line, full) in lines.iter().zip(&mut full) {
        in_box.add(line);
        let digits = line.count_ones();
        *full = digits.simd_eq(cells).select(line, none);
        in_full_lines |= *full;
        fewest = fewest.min(digits);
    }
    let mut struck = none;
    for (line, full) in lines.iter_mut().zip(full) {
        let confined = (*line & !in_box.twice).count_ones();
        most_confined = most_confined.max(confined);
        let others = confined.simd_eq(cells).select(in_box.twice, none);
        let unwanted = *line & (others | in_full_lines & !full);
        (*line, struck) = (*line ^ unwanted, struck | unwanted);
    }
    let is_unfit = fewest.simd_lt(cells) | most_confined.simd_gt(cells);
    [struck, is_unfit.select(!none, none)]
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
