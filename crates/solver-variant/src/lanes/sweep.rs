//! One pass of every step over sixteen grids at once. No branch depends on what a grid holds.
//!
//! Nothing here is a closure, since one would not be compiled for the vector's instructions.

use super::program::{Cells, LaneGroup, LaneSum, Lock, MAX_PIECES, Program};
use crate::vector::{Lanes, Vector, VectorWork};

/// The houses' locks and the implied sums find little for their time, so each runs once in so many sweeps.
const LOCK_PERIOD: usize = 4;
const IMPLIED_PERIOD: usize = 2;

/// With room for any `u8`, no index of a cell is checked.
type ByCell = [Lanes; 256];

pub(super) struct Grids {
    pub cells: ByCell,
    /// For each group, a bit for each of its first 16 sets that was possible in the last sweep.
    pub sets: Vec<Lanes>,
    before: ByCell,
    /// The least and the greatest value of each cell, while the sums are at work.
    bounds: [ByCell; 2],
    /// For each piece of the current sum, how far distinctness has moved a cell up and down.
    moved: [[Lanes; 2]; MAX_PIECES],
    sweeps: usize,
}

pub(super) struct Sweep<'a> {
    pub program: &'a Program,
    pub grids: &'a mut Grids,
}

/// A bit for each lane that has failed, and for each in which nothing has changed.
pub(super) struct Swept {
    pub failed: u16,
    pub settled: u16,
}

impl VectorWork for Sweep<'_> {
    type Output = Swept;

    #[inline(always)]
    fn run<V: Vector>(self) -> Swept {
        sweep::<V>(self.program, self.grids)
    }
}

impl Grids {
    pub fn new(groups: usize) -> Box<Grids> {
        let blank = [Lanes::default(); 256];
        Box::new(Grids {
            cells: blank,
            sets: vec![Lanes::default(); groups],
            before: blank,
            bounds: [blank; 2],
            moved: Default::default(),
            sweeps: 0,
        })
    }
}

#[inline(always)]
fn get<V: Vector>(cells: &ByCell, cell: u8) -> V {
    V::load(&cells[usize::from(cell)])
}

#[inline(always)]
fn set<V: Vector>(cells: &mut ByCell, cell: u8, value: V) {
    cells[usize::from(cell)] = value.store();
}

/// Calls a function that takes its number of cells as a constant, so that they stay in registers.
macro_rules! by_count {
    ($cells:expr, $function:ident($($argument:expr),*)) => {
        by_count!($cells, $function, ($($argument),*), 1 2 3 4 5 6 7 8)
    };
    ($cells:expr, $function:ident, $arguments:tt, $($count:literal)*) => {
        match $cells.count {
            $($count => $function::<V, $count> $arguments,)*
            _ => $function::<V, 9> $arguments,
        }
    };
}

#[inline(always)]
fn sweep<V: Vector>(program: &Program, grids: &mut Grids) -> Swept {
    let Grids {
        cells,
        sets,
        before,
        bounds,
        moved,
        sweeps,
    } = grids;
    *sweeps = sweeps.wrapping_add(1);
    let (all, mut failed) = (V::splat(program.all_digits), V::splat(0));
    before[..program.cells].copy_from_slice(&cells[..program.cells]);
    for house in &program.houses {
        failed = failed.or(by_count!(house, fill_house(house, cells, all)));
    }
    for (cell, peers) in &program.other_peers {
        let mut digits: V = get(cells, *cell);
        for &peer in peers {
            let theirs: V = get(cells, peer);
            digits = digits.without(theirs.and(theirs.is_single()));
        }
        set(cells, *cell, digits);
    }
    for link in &program.links {
        let (from, mut allowed) = (get::<V>(cells, link.from), V::splat(0));
        for digit in 0..9 {
            allowed = allowed
                .or(V::splat(link.relation[digit])
                    .without(from.and(V::splat(1 << digit)).is_zero()));
        }
        set(cells, link.to, allowed.and(get(cells, link.to)));
    }
    for (group, sets) in program.groups.iter().zip(sets) {
        let required = by_count!(group.cells, filter_sets(group, cells, sets, all));
        apply_locks(&group.locks, required, cells);
    }
    apply_locks(share(&program.locks, *sweeps, LOCK_PERIOD), all, cells);
    for &cell in &program.summed {
        let [low, high] = bounds_of(get::<V>(cells, cell));
        set(&mut bounds[0], cell, low);
        set(&mut bounds[1], cell, high);
    }
    let (own, implied) = program.sums.split_at(program.own_sums);
    for sums in [own, share(implied, *sweeps, IMPLIED_PERIOD)] {
        for sum in sums {
            bound_sum::<V>(sum, bounds, moved);
        }
    }
    for &cell in &program.summed {
        let within = up_to(get::<V>(&bounds[1], cell))
            .without(up_to(get::<V>(&bounds[0], cell).sub(V::splat(1))));
        set(cells, cell, within.and(get(cells, cell)));
    }
    let mut changed = V::splat(0);
    for (now, before) in cells[..program.cells].iter().zip(before) {
        failed = failed.or(V::load(now).is_zero());
        changed = changed.or(V::load(before).without(V::load(now)));
    }
    Swept {
        failed: !failed.is_zero().signs(),
        settled: changed.is_zero().signs(),
    }
}

/// The steps whose turn it is, if each runs once in so many sweeps.
#[inline(always)]
fn share<T>(steps: &[T], sweep: usize, period: usize) -> &[T] {
    let turn = sweep % period;
    &steps[steps.len() * turn / period..steps.len() * (turn + 1) / period]
}

#[inline(always)]
fn load<V: Vector, const N: usize>(of: &Cells, cells: &ByCell) -> [V; N] {
    let mut digits = [V::splat(0); N];
    for (digits, &cell) in digits.iter_mut().zip(&of.cells) {
        *digits = get(cells, cell);
    }
    digits
}

/// Naked and hidden singles. It returns where a digit has no place, or is placed twice.
#[inline(always)]
fn fill_house<V: Vector, const N: usize>(house: &Cells, cells: &mut ByCell, all: V) -> V {
    let (mut digits, [mut placed, mut failed]) = (load::<V, N>(house, cells), [V::splat(0); 2]);
    for digits in digits {
        let single = digits.and(digits.is_single());
        (failed, placed) = (failed.or(placed.and(single)), placed.or(single));
    }
    for digits in &mut digits {
        *digits = digits.without(placed.without(digits.is_single()));
    }
    failed.or(all.without(place_hidden(house, digits, all, cells)))
}

/// Stores the cells, each narrowed to any required digit that it alone has. It returns their union.
#[inline(always)]
fn place_hidden<V: Vector, const N: usize>(
    of: &Cells,
    digits: [V; N],
    required: V,
    cells: &mut ByCell,
) -> V {
    let [mut once, mut twice] = [V::splat(0); 2];
    for digits in digits {
        (twice, once) = (twice.or(once.and(digits)), once.or(digits));
    }
    let hidden = required.without(twice);
    for (digits, &cell) in digits.iter().zip(&of.cells) {
        let own = digits.and(hidden);
        // A cell that alone has two such digits is left with none.
        set(
            cells,
            cell,
            own.and(own.is_single()).or(digits.and(own.is_zero())),
        );
    }
    once
}

/// Keeps the digits of the sets that are possible, and returns those that they all hold.
#[inline(always)]
fn filter_sets<V: Vector, const N: usize>(
    group: &LaneGroup,
    cells: &mut ByCell,
    sets: &mut Lanes,
    all: V,
) -> V {
    let (mut digits, [mut any, mut possible, mut optional, mut alive]) =
        (load::<V, N>(&group.cells, cells), [V::splat(0); 4]);
    for digits in digits {
        any = any.or(digits);
    }
    // A digit that a house has nowhere else is in the group.
    let mut needed = V::splat(0);
    for others in &group.neighbours {
        let mut only_here = all;
        for &cell in others.as_slice() {
            only_here = only_here.without(get(cells, cell));
        }
        needed = needed.or(only_here);
    }
    for set in group.sets.iter().rev() {
        let (set, mut least) = (V::splat(*set), V::splat(1));
        for digits in digits {
            least = least.min(digits.and(set));
        }
        let is_possible = set
            .without(any)
            .or(needed.without(set))
            .is_zero()
            .without(least.is_zero());
        possible = possible.or(is_possible.and(set));
        optional = optional.or(is_possible.without(set));
        alive = alive.add(alive).sub(is_possible);
    }
    *sets = alive.store();
    for digits in &mut digits {
        *digits = digits.and(possible);
    }
    place_hidden(&group.cells, digits, possible.without(optional), cells);
    possible.without(optional)
}

#[inline(always)]
fn apply_locks<V: Vector>(locks: &[Lock], required: V, cells: &mut ByCell) {
    for lock in locks {
        let mut locked = required;
        for &cell in lock.rest.as_slice() {
            locked = locked.without(get(cells, cell));
        }
        for &cell in lock.targets.as_slice() {
            set(cells, cell, get::<V>(cells, cell).without(locked));
        }
    }
}

/// The least and the greatest value among some digits.
#[inline(always)]
fn bounds_of<V: Vector>(digits: V) -> [V; 2] {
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
fn up_to<V: Vector>(value: V) -> V {
    let value = value.max(V::splat(0)).min(V::splat(9));
    value
        .look_up(&[0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0])
        .or(value.equals(V::splat(9)))
}

#[inline(always)]
fn bound_sum<V: Vector>(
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
    piece: &Cells,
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
