//! The sweep's steps for sums, which keep only bounds, and for sum lines.

use super::program::{CellList, LaneSum, MAX_PIECES};
use super::sweep::{ByCell, by_count, get, load, set};
use crate::vector::{Lanes, Vector};

/// The least and the greatest value among some digits.
#[inline(always)]
pub(super) fn bounds_of<V: Vector>(digits: V) -> [V; 2] {
    const LOW: [[u8; 16]; 2] = [
        [9, 1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1],
        [9, 5, 6, 5, 7, 5, 6, 5, 8, 5, 6, 5, 7, 5, 6, 5],
    ];
    const HIGH: [[u8; 16]; 2] = [
        [1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5],
        [1, 6, 7, 7, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9],
    ];
    // The least is among the first eight digits or is 9, and the greatest among the last eight or is 1.
    let four = V::splat(15);
    let low = (digits.and(four).look_up(&LOW[0]))
        .min(digits.shift_right::<4>().and(four).look_up(&LOW[1]));
    let high = (digits.shift_right::<1>().and(four).look_up(&HIGH[0]))
        .max(digits.shift_right::<5>().look_up(&HIGH[1]));
    [low, high]
}

/// The digits up to a value, which may be out of range.
#[inline(always)]
pub(super) fn up_to<V: Vector>(value: V) -> V {
    let value = value.max(V::splat(0)).min(V::splat(9));
    value
        .look_up(&[0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0])
        .or(value.equals(V::splat(9)))
}

#[inline(always)]
pub(super) fn bound_sum<V: Vector>(
    sum: &LaneSum,
    bounds: &mut [ByCell; 2],
    moved: &mut [[Lanes; 2]; MAX_PIECES],
) {
    // How far the total is above the least sum, and below the greatest.
    let (mut up, mut down) = (
        V::splat(sum.total as u16),
        V::splat(sum.total.wrapping_neg() as u16),
    );
    for ((piece, is_taken_off), moved) in sum.pieces.iter().zip(&mut *moved) {
        let [low, high] = by_count!(piece, sum_range(piece, bounds, moved));
        (up, down) = if *is_taken_off {
            (up.add(high), down.sub(low))
        } else {
            (up.sub(low), down.add(high))
        };
    }
    // An impossible sum empties its cells.
    let penalty = V::splat(100).without(up.min(down).min(V::splat(0)).is_zero());
    let (up, down) = (up.sub(penalty), down.sub(penalty));
    for ((piece, is_taken_off), moved) in sum.pieces.iter().zip(moved) {
        let (rise, fall) = if *is_taken_off {
            (down, up)
        } else {
            (up, down)
        };
        let (rise, fall) = (rise.add(V::load(&moved[0])), fall.add(V::load(&moved[1])));
        for &cell in piece.as_slice() {
            let (low, high) = (get::<V>(&bounds[0], cell), get::<V>(&bounds[1], cell));
            set(
                &mut bounds[0],
                cell,
                low.max(high.sub(fall)).min(V::splat(10)),
            );
            set(
                &mut bounds[1],
                cell,
                high.min(low.add(rise)).max(V::splat(0)),
            );
        }
    }
}

/// The least and the greatest sum of distinct cells.
#[inline(always)]
fn sum_range<V: Vector, const N: usize>(
    piece: &CellList,
    bounds: &[ByCell; 2],
    most_moved: &mut [Lanes; 2],
) -> [V; 2] {
    let (mut lows, mut highs) = (
        load::<V, N>(piece, &bounds[0]),
        load::<V, N>(piece, &bounds[1]),
    );
    for last in 1..N {
        for at in (0..last).rev() {
            (lows[at], lows[at + 1]) = (lows[at].min(lows[at + 1]), lows[at].max(lows[at + 1]));
            (highs[at], highs[at + 1]) =
                (highs[at].max(highs[at + 1]), highs[at].min(highs[at + 1]));
        }
    }
    let (mut last, mut sums, mut moved) =
        ([lows[0], highs[0]], [lows[0], highs[0]], [V::splat(0); 2]);
    for at in 1..N {
        last = [
            lows[at].max(last[0].add(V::splat(1))),
            highs[at].min(last[1].sub(V::splat(1))),
        ];
        sums = [sums[0].add(last[0]), sums[1].add(last[1])];
        moved = [
            moved[0].add(last[0].sub(lows[at])),
            moved[1].add(highs[at].sub(last[1])),
        ];
    }
    let most = V::splat(N as u16 - 1);
    *most_moved = [moved[0].min(most).store(), moved[1].min(most).store()];
    sums
}

/// A sum line. A pass forwards finds the sums that the run so far can have, a bit for each, and a
/// pass backwards keeps the digits that lead on to the end of a run.
#[inline(always)]
pub(super) fn cut_into_runs<V: Vector>(
    line: &[u8],
    sum: u32,
    cells: &mut ByCell,
    states: &mut ByCell,
) {
    let (one, full) = (V::splat(1), V::splat(1 << sum));
    let mut reached = one;
    for (&cell, state) in line.iter().zip(&mut *states) {
        *state = reached.store();
        let (digits, mut next) = (get::<V>(cells, cell), V::splat(0));
        for digit in 0..9 {
            reached = reached.add(reached);
            next = next.or(reached.without(digits.and(V::splat(1 << digit)).is_zero()));
        }
        reached = next
            .and(full.sub(one))
            .or(one.without(next.and(full).is_zero()));
    }
    let mut needed = reached.and(one);
    for (&cell, state) in line.iter().zip(states).rev() {
        let mut ends = needed
            .without(one)
            .or(full.without(needed.and(one).is_zero()));
        let (digits, mut kept) = (get::<V>(cells, cell), V::splat(0));
        needed = V::splat(0);
        for digit in 0..9 {
            ends = ends.shift_right::<1>();
            let (from, own) = (ends.and(V::load(state)), digits.and(V::splat(1 << digit)));
            kept = kept.or(own.without(from.is_zero()));
            needed = needed.or(from.without(own.is_zero()));
        }
        set(cells, cell, kept);
    }
}
