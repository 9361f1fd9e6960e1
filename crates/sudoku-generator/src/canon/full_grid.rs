//! The arrangements of a full 9x9 grid that give the least second row.
//!
//! Any line in any order of the columns gives the first row, `123456789`. A digit of the second
//! row is then the place of that digit in the first. The least second rows start with `45`: two
//! columns of one stack whose digits stand, in the first row, in one other stack. Choosing those
//! two columns fixes the first two stacks, which leaves a few hundred orders to try, not 46,656.

use std::array::from_fn;

use super::{Arrangement, COLUMN_ORDERS, LineOrder, Lines};

/// Each has used its first line, which gives the labels.
pub(super) fn full_grid_starts(lines: &Lines) -> Vec<Arrangement> {
    let (mut least, mut starts) = (u64::MAX, Vec::new());
    for (first, top) in lines.iter().enumerate() {
        let mut column_of = [0; 10];
        (0..)
            .zip(top)
            .for_each(|(column, &digit)| column_of[usize::from(digit)] = column);
        for second in [1, 2].map(|step| first - first % 3 + (first + step) % 3) {
            let above = from_fn(|column| column_of[usize::from(lines[second][column])]);
            for_each_order(&above, |columns| {
                let row = second_row(&above, &columns);
                if row < least {
                    least = row;
                    starts.clear();
                }
                if row == least {
                    starts.push(Arrangement::with_first_line(first, top, columns));
                }
            });
        }
    }
    starts
}

/// Visits the orders of the columns under which the second row starts with `45` and may be least.
///
/// `above[c]` is the column in which the first row has the digit that the second has in column `c`.
fn for_each_order(above: &LineOrder, mut visit: impl FnMut([[u8; 3]; 3])) {
    let above = |column: u8| above[usize::from(column)];
    for stack in 0..3 {
        for order in COLUMN_ORDERS {
            let [a, b, c] = order.map(|place| 3 * stack + place as u8);
            let (d, e) = (above(a), above(b));
            if d / 3 != e / 3 {
                continue;
            }
            // The three columns of a stack add up to three times its middle one.
            let f = 3 * (d / 3 * 3 + 1) - d - e;
            let last_stack = 3 - stack - d / 3;
            // The last stack's columns take their places in the order that the row needs them.
            let mut last = [0; 3];
            let mut placed = 0;
            for column in [c, d, e, f].map(above) {
                if column / 3 == last_stack && placed < 2 {
                    last[placed] = column;
                    placed += 1;
                }
            }
            last[2] = 3 * (3 * last_stack + 1) - last[0] - last[1];
            visit([[a, b, c], [d, e, f], last]);
        }
    }
}

/// The second row under an order of the columns, packed for comparison.
fn second_row(above: &LineOrder, columns: &[[u8; 3]; 3]) -> u64 {
    let columns = columns.as_flattened();
    let mut place_of = [0; 16];
    (0..)
        .zip(columns)
        .for_each(|(place, &column)| place_of[usize::from(column % 16)] = place);
    let label = |&column: &u8| place_of[usize::from(above[usize::from(column)] % 16)];
    columns
        .iter()
        .map(label)
        .fold(0, |row, label| row << 4 | label)
}

impl Arrangement {
    fn with_first_line(number: usize, line: &LineOrder, columns: [[u8; 3]; 3]) -> Arrangement {
        let mut labels = [0; 10];
        for (label, &column) in (1..).zip(columns.as_flattened()) {
            labels[usize::from(line[usize::from(column)])] = label;
        }
        Arrangement {
            unused_lines: 0o777 << (number / 9 * 9) & !(1 << number),
            columns,
            labels,
        }
    }
}
