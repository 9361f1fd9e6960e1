//! The rows of the rules that are lowered to tables.

use sudoku_core::Outside;

use crate::digits::{self, Digits, between};
use crate::model::Row;
use crate::propagate::SPARE_LANE;

pub(super) fn row(length: usize, digits: impl Fn(usize) -> Digits) -> Row {
    std::array::from_fn(|at| if at < length { digits(at) } else { SPARE_LANE })
}

/// A row for each way to meet a clue along a whole house.
pub(super) fn outside(side: usize, kind: Outside, value: usize) -> Vec<Row> {
    let (all, mut rows) = (between(1, side as i64), Vec::new());
    let sets = (0..=all).filter(|&set| digits::sum(set) == value);
    match kind {
        Outside::Sandwich => {
            let crusts = [1, 1 << (side - 1)];
            for filling in sets.filter(|set| set & (crusts[0] | crusts[1]) == 0) {
                let (size, rest) = (
                    filling.count_ones() as usize,
                    all & !filling & !crusts[0] & !crusts[1],
                );
                for (start, [first, last]) in
                    (0..side - size - 1).flat_map(|it| [(it, crusts), (it, [crusts[1], crusts[0]])])
                {
                    rows.push(row(side, |at| match at.checked_sub(start) {
                        Some(0) => first,
                        Some(inside) if inside <= size => filling,
                        Some(inside) if inside == size + 1 => last,
                        _ => rest,
                    }));
                }
            }
        }
        Outside::XSum => {
            for set in sets.filter(|&set| set != 0) {
                let (size, first) = (set.count_ones() as usize, 1 << (set.count_ones() - 1));
                rows.push(row(side, |at| match at {
                    0 => set & first,
                    _ if at < size => set & !first,
                    _ => all & !set,
                }));
            }
        }
        Outside::LittleKiller | Outside::Skyscraper | Outside::NumberedRoom => {
            unreachable!("these are no tables")
        }
    }
    rows
}

/// Two ends and then inner cells, whose digits depend on the values of the lower and the higher end.
pub(super) fn with_ends(
    side: usize,
    length: usize,
    inner: impl Fn(i64, i64) -> Digits,
) -> Vec<Row> {
    let ends = (0..side).flat_map(|first| (0..side).map(move |second| [first, second]));
    let to_row = |ends: [usize; 2]| {
        let digits = inner(
            ends[0].min(ends[1]) as i64 + 1,
            ends[0].max(ends[1]) as i64 + 1,
        ) & between(1, side as i64);
        (digits != 0).then(|| row(length, |at| ends.get(at).map_or(digits, |end| 1 << end)))
    };
    ends.filter_map(to_row).collect()
}

/// Cells that go through three classes of digits in turn, in any order.
pub(super) fn cycles(length: usize, classes: [Digits; 3]) -> Vec<Row> {
    let orders = (0..3).flat_map(|start| [(start, 1), (start, 2)]);
    orders
        .map(|(start, step)| row(length, |at| classes[(start + step * at) % 3]))
        .collect()
}
