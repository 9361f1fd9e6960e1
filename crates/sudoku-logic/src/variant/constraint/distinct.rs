//! Cells that all differ, taken one set of digits at a time.

use sudoku_core::Rules;

use super::{add_to, digits_from, union};
use crate::bits;

/// The candidate sets of at most a house.
pub type Filling = [u32; Rules::MAX_SIDE];

/// The sets of digits that some distinct cells may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sets {
    Any,
    Total(i64),
    /// Consecutive digits.
    Run,
    /// No two digits are consecutive.
    Apart,
}

impl Sets {
    /// Visits each set that fits the cells, with the candidates that it leaves them.
    pub fn for_each(self, cells: &[u32], mut visit: impl FnMut(u32, &Filling)) {
        let mut try_set = |set| fit(cells, set).iter().for_each(|it| visit(set, it));
        let any = [0, i64::from(u32::MAX)];
        match self {
            Sets::Any => for_each_set(cells, any, try_set),
            Sets::Total(total) => for_each_set(cells, [total, total], try_set),
            Sets::Run => {
                let length = cells.len() as i64;
                (length..=16).for_each(|top| try_set(digits_from(top - length + 1, top)));
            }
            Sets::Apart => for_each_set(cells, any, |set| {
                if set & set >> 1 == 0 {
                    try_set(set);
                }
            }),
        }
    }

    pub fn narrow(self, cells: &mut [u32]) {
        // With this much choice, any cell may take any of its digits.
        if self == Sets::Any
            && cells
                .iter()
                .all(|it| it.count_ones() as usize >= cells.len())
        {
            return;
        }
        let mut kept = Filling::default();
        self.for_each(cells, |_, filling| add_to(&mut kept, filling));
        keep(cells, &kept);
    }
}

fn keep(cells: &mut [u32], kept: &Filling) {
    cells
        .iter_mut()
        .zip(kept.iter().chain(std::iter::repeat(&0)))
        .for_each(|(set, kept)| *set &= kept);
}

pub fn total(set: u32) -> i64 {
    bits::digits(set).map(i64::from).sum()
}

/// Visits the sets with a digit for each cell and a total in a range. Not all of them need fit.
pub fn for_each_set(cells: &[u32], [low, high]: [i64; 2], mut visit: impl FnMut(u32)) {
    let fixed = (cells.iter().filter(|it| it.is_power_of_two())).fold(0, |set, it| set | it);
    let (missing, sum) = (
        cells.len() as i64 - i64::from(fixed.count_ones()),
        total(fixed),
    );
    choose(
        union(cells) & !fixed,
        missing,
        [low - sum, high - sum],
        fixed,
        &mut visit,
    );
}

/// Adds to a set, in each way, `missing` digits of a pool whose total is in a range.
pub fn choose(
    mut pool: u32,
    missing: i64,
    [low, high]: [i64; 2],
    set: u32,
    visit: &mut impl FnMut(u32),
) {
    match missing {
        0 if low <= 0 && 0 <= high => visit(set),
        0 => {}
        1 => bits::digits(pool & digits_from(low, high)).for_each(|it| visit(set | bits::only(it))),
        _ => {
            while !bits::at_most::<1>(pool) {
                let (lowest, top) = (bits::lowest_digit(pool), i64::from(pool.ilog2()) + 1);
                let (digit, others) = (i64::from(lowest), missing - 1);
                pool &= pool - 1;
                if missing * digit + missing * others / 2 > high || digit + others > top {
                    break;
                }
                if digit + others * top - others * (others - 1) / 2 >= low {
                    choose(
                        pool,
                        others,
                        [low - digit, high - digit],
                        set | bits::only(lowest),
                        visit,
                    );
                }
            }
        }
    }
}

/// The candidates left when the cells hold just this set, by singles and naked pairs among them.
pub fn fit(cells: &[u32], set: u32) -> Option<Filling> {
    let mut filling = Filling::default();
    let left = filling.get_mut(..cells.len())?;
    left.iter_mut()
        .zip(cells)
        .for_each(|(left, cell)| *left = cell & set);
    loop {
        let (mut once, mut twice, mut fixed) = (0, 0, 0);
        for &cell in &*left {
            if bits::at_most::<1>(cell) {
                if cell & !fixed == 0 {
                    return None;
                }
                fixed |= cell;
            }
            twice |= once & cell;
            once |= cell;
        }
        if once != set {
            return None;
        }
        let mut has_changed = false;
        for at in 0..left.len() {
            let (cell, lone) = (left[at], left[at] & !twice);
            if !bits::at_most::<1>(lone) {
                return None;
            }
            if !cell.is_power_of_two() {
                left[at] = if lone == 0 { cell & !fixed } else { lone };
                has_changed |= left[at] != cell;
            }
            if left.len() > 3 && bits::is_pair(cell) && left[..at].contains(&cell) {
                for other in left
                    .iter_mut()
                    .filter(|it| **it != cell && **it & cell != 0)
                {
                    *other &= !cell;
                    has_changed = true;
                }
            }
        }
        if !has_changed {
            return Some(filling);
        }
    }
}

pub fn sandwich(total: i64, line: &mut [u32]) {
    let (side, mut kept) = (line.len(), Filling::default());
    let crusts = 1 | 1 << (side - 1);
    for (first, last) in (0..side).flat_map(|first| (first + 1..side).map(move |it| (first, it))) {
        if line[first] & crusts != 0 && line[last] & crusts != 0 {
            split(
                line,
                first + 1..last,
                total,
                &[first, last],
                crusts,
                &mut kept,
            );
        }
    }
    keep(line, &kept);
}

pub fn x_sum(total: i64, line: &mut [u32]) {
    let mut kept = Filling::default();
    for count in bits::digits(line[0]) {
        split(
            line,
            1..count.into(),
            total - i64::from(count),
            &[0],
            bits::only(count),
            &mut kept,
        );
    }
    keep(line, &kept);
}

/// Adds to `kept` the fillings of a house in which the `ends` hold the `end_digits`, and the cells
/// of a range have a total.
fn split(
    line: &[u32],
    range: std::ops::Range<usize>,
    total: i64,
    ends: &[usize],
    end_digits: u32,
    kept: &mut Filling,
) {
    let all = digits_from(1, line.len() as i64);
    let inner = Vec::from_iter(line[range.clone()].iter().map(|it| it & !end_digits));
    for_each_set(&inner, [total, total], |set| {
        let mut cells = Filling::default();
        for (at, cell) in line.iter().enumerate() {
            cells[at] = cell
                & match at {
                    _ if range.contains(&at) => set,
                    _ if ends.contains(&at) => end_digits,
                    _ => !(set | end_digits),
                };
        }
        fit(&cells[..line.len()], all)
            .iter()
            .for_each(|it| add_to(kept, it));
    });
}
