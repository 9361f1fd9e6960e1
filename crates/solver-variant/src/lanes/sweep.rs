//! One pass of every step over sixteen grids at once. No branch depends on what a grid holds.
//!
//! Nothing here is a closure, since one would not be compiled for the vector's instructions.

use super::program::{CellList, LaneGroup, LaneTable, Lock, MAX_PIECES, SweepPlan};
use super::sums::{bound_sum, bounds_of, cut_into_runs, up_to};
use crate::vector::{Lanes, Vector, VectorWork};

/// The houses' locks and the implied sums find little for their time, so each runs once in so many sweeps.
const LOCK_PERIOD: usize = 4;
const IMPLIED_PERIOD: usize = 2;

/// With room for any `u8`, no index of a cell is checked.
pub(super) type ByCell = [Lanes; 256];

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
    pub program: &'a SweepPlan,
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
pub(super) fn get<V: Vector>(cells: &ByCell, cell: u8) -> V {
    V::load(&cells[usize::from(cell)])
}

#[inline(always)]
pub(super) fn set<V: Vector>(cells: &mut ByCell, cell: u8, value: V) {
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
pub(super) use by_count;

#[inline(always)]
fn sweep<V: Vector>(program: &SweepPlan, grids: &mut Grids) -> Swept {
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
    // The implied groups are the last, and measure better if they run before the cages.
    for (group, sets) in program.groups.iter().zip(sets).rev() {
        let required = by_count!(group.cells, filter_sets(group, cells, sets, all));
        apply_locks(&group.locks, required, cells);
    }
    for (line, sum) in &program.sum_lines {
        // The bounds are not at work yet, so their memory is free.
        cut_into_runs::<V>(line, *sum, cells, &mut bounds[0]);
    }
    for table in &program.tables {
        by_count!(table.cells, filter_rows(table, cells));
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
pub(super) fn load<V: Vector, const N: usize>(of: &CellList, cells: &ByCell) -> [V; N] {
    let mut digits = [V::splat(0); N];
    for (digits, &cell) in digits.iter_mut().zip(&of.cells) {
        *digits = get(cells, cell);
    }
    digits
}

/// Naked and hidden singles. It returns where a digit has no place, or is placed twice.
#[inline(always)]
fn fill_house<V: Vector, const N: usize>(house: &CellList, cells: &mut ByCell, all: V) -> V {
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
    of: &CellList,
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

/// Keeps the digits of the rows that fit.
#[inline(always)]
fn filter_rows<V: Vector, const N: usize>(table: &LaneTable, cells: &mut ByCell) {
    let (digits, mut supported) = (load::<V, N>(&table.cells, cells), [V::splat(0); N]);
    for row in &table.rows {
        let (mut least, mut missing) = (V::splat(1), V::splat(table.required));
        for (digits, &allowed) in digits.iter().zip(row) {
            let common = digits.and(V::splat(allowed));
            (least, missing) = (least.min(common), missing.without(common));
        }
        let fits = missing.is_zero().without(least.is_zero());
        for (supported, &allowed) in supported.iter_mut().zip(row) {
            *supported = supported.or(fits.and(V::splat(allowed)));
        }
    }
    for (supported, &cell) in supported.iter().zip(&table.cells.cells) {
        set(cells, cell, supported.and(get(cells, cell)));
    }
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
