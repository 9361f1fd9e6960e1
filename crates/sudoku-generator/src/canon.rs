//! The canonical form of a grid: the least of its isomorphs, read row by row ("minlex").
//!
//! The form is built a row at a time, keeping every arrangement that gives the least rows so far.
//! Columns and stacks that are blank so far stay tied until a digit tells them apart, so a puzzle
//! needs some dozens of arrangements out of 3,359,232. In a full grid nothing is tied and every
//! first row is as good as another, so there the second row picks the arrangements to start from.
//!
//! A 4x4 or 6x6 grid is padded to 9x9 with blank lines, which come first in any least isomorph.

mod full_grid;

use std::array::from_fn;

use sudoku_core::{Clash, Grid, Puzzle, Shape, find_clash, set_bits};

use self::full_grid::full_grid_starts;

/// Why a grid has no canonical form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonError {
    /// The grid is not 4x4, 6x6 or 9x9.
    #[error("the canonical form is for 4x4, 6x6 and 9x9 grids, and this one is {}", .0.grid_name())]
    Shape(Shape),
    /// A house holds a digit twice.
    #[error("{0}")]
    Clash(Clash),
}

/// The least isomorph of a 4x4, 6x6 or 9x9 grid, where a blank is less than any digit.
///
/// Two grids have the same form exactly when one becomes the other by relabelling the digits,
/// shuffling bands, stacks and the lines within them, and transposing if the boxes are square.
pub fn canonical_form(puzzle: Puzzle<'_>) -> Result<Grid, CanonError> {
    let shape = puzzle.shape();
    if !has_canonical_form(shape) {
        return Err(CanonError::Shape(shape));
    }
    if let Some(clash) = find_clash(puzzle) {
        return Err(CanonError::Clash(clash));
    }
    let (height, width, side) = (shape.box_rows(), shape.box_columns(), shape.side());
    let (rows, columns) = (padded_lines(width, height), padded_lines(height, width));
    let mut lines: Lines = [[0; 9]; 18];
    for (&row, cells) in rows.iter().zip(puzzle.cells().chunks(side)) {
        for (&column, &digit) in columns.iter().zip(cells) {
            (lines[row][column], lines[9 + column][row]) = (digit, digit);
        }
    }
    let starts = if puzzle.givens() == 81 {
        full_grid_starts(&lines)
    } else {
        let sides = [0o777, 0o777 << 9].into_iter();
        sides
            .take(1 + usize::from(height == width))
            .map(Arrangement::start)
            .collect()
    };
    let mut form = least_isomorph(&lines, starts);
    if side < 9 {
        let row = |&row: &usize| columns[..side].iter().map(move |column| row * 9 + column);
        form = rows[..side]
            .iter()
            .flat_map(row)
            .map(|cell| form[cell])
            .collect();
    }
    Ok(Grid::new(shape, form).expect("labels are digits"))
}

pub(crate) fn has_canonical_form(shape: Shape) -> bool {
    shape.box_rows() <= 3 && shape.box_columns() <= 3
}

/// Where `groups` groups of `size` lines lie among nine, when the blank padding comes first.
fn padded_lines(groups: usize, size: usize) -> [usize; 9] {
    let mut lines = (3 - groups..3).flat_map(|group| 3 * group + 3 - size..3 * group + 3);
    from_fn(|_| lines.next().unwrap_or_default())
}

type LineOrder = [u8; 9];
/// The nine rows, then the nine columns, which are the rows of the transposed grid.
type Lines = [LineOrder; 18];
/// A row of the form: the labels in each stack.
type Row = [[u8; 3]; 3];

/// Stands for any digit that has no label yet. It will get one above all the others.
const UNLABELLED: u8 = 15;
/// The first `n!` of these move only the first `n` columns.
const COLUMN_ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [0, 2, 1],
    [2, 0, 1],
    [1, 2, 0],
    [2, 1, 0],
];

/// Finishes arrangements that have used no line, or else a full first line.
fn least_isomorph(lines: &Lines, mut arrangements: Vec<Arrangement>) -> Vec<u8> {
    let blank_lines = (0..18)
        .filter(|&line| lines[line] == [0; 9])
        .fold(0, |set, line| set | 1 << line);
    let mut form = Vec::with_capacity(81);
    let mut ties = Ties::ALL;
    if arrangements[0].unused_lines.count_ones() < 9 {
        form.extend(1..=9);
        ties = ties.after([[1; 3]; 3]);
    }
    let mut winners = Vec::new();
    while form.len() < 81 {
        let mut least = [u32::MAX; 3];
        for arrangement in arrangements.drain(..) {
            for line in arrangement.next_lines(blank_lines) {
                let row = ties.least_row(arrangement.labelled(&lines[line]));
                if row < least {
                    least = row;
                    winners.clear();
                }
                if row == least {
                    winners.push((arrangement, line));
                }
            }
        }
        let row = least.map(unpack);
        let first_label = form.iter().max().map_or(1, |highest| highest + 1);
        for (mut arrangement, line) in winners.drain(..) {
            arrangement.unused_lines &= !(1 << line);
            let fitter = RowFitter {
                line: &lines[line],
                row,
                ties,
                first_label,
            };
            fitter.arrange(arrangement, 0, &mut arrangements);
        }
        let mut labels = first_label..;
        form.extend(row.as_flattened().iter().flat_map(|&label| match label {
            UNLABELLED => labels.next(),
            _ => Some(label),
        }));
        ties = ties.after(row);
    }
    form
}

/// An order of the columns and a relabelling under which the used lines give the form so far.
#[derive(Clone, Copy)]
struct Arrangement {
    unused_lines: u32,
    /// For each stack of the form, the places in a line that its columns come from.
    columns: [[u8; 3]; 3],
    /// The label of each digit.
    labels: [u8; 10],
}

impl Arrangement {
    fn start(unused_lines: u32) -> Arrangement {
        let mut labels = [UNLABELLED; 10];
        labels[0] = 0;
        Arrangement {
            unused_lines,
            columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
            labels,
        }
    }

    /// The rest of the band that is begun, or else any unused line.
    fn next_lines(&self, blank_lines: u32) -> impl Iterator<Item = usize> + use<> {
        const FIRST_OF_BAND: u32 = 0o111_111;
        let unused = self.unused_lines;
        let whole_bands = (unused & unused >> 1 & unused >> 2 & FIRST_OF_BAND) * 0b111;
        let lines = match unused & !whole_bands {
            0 => unused,
            begun => begun,
        };
        // The blank lines of a band are all alike, so the first stands for the others.
        let blank = lines & blank_lines;
        let later = (blank << 1 & !FIRST_OF_BAND) | (blank & FIRST_OF_BAND) << 2;
        set_bits(lines & !(blank & later))
    }

    fn labelled(&self, line: &LineOrder) -> Row {
        from_fn(|stack| self.labelled_stack(line, stack))
    }

    fn labelled_stack(&self, line: &LineOrder, stack: usize) -> [u8; 3] {
        from_fn(|place| self.labels[usize::from(line[usize::from(self.columns[stack][place])])])
    }
}

/// How many stacks, and how many columns of each stack, are blank in all the rows of the form so
/// far. These can still be put in any order. Blanks sort first, so they are always the first ones.
#[derive(Clone, Copy)]
struct Ties {
    stacks: usize,
    columns: [usize; 3],
}

impl Ties {
    const ALL: Ties = Ties {
        stacks: 3,
        columns: [3; 3],
    };

    /// The least row that moving the tied columns and stacks gives, packed for comparison.
    fn least_row(self, row: Row) -> [u32; 3] {
        let stacks = from_fn(|stack| pack(sort_prefix(row[stack], self.columns[stack])));
        sort_prefix(stacks, self.stacks)
    }

    fn after(self, row: Row) -> Ties {
        let columns: [usize; 3] = from_fn(|stack| {
            let tied = &row[stack][..self.columns[stack]];
            tied.iter().filter(|&&label| label == 0).count()
        });
        Ties {
            stacks: columns.iter().filter(|&&tied| tied == 3).count(),
            columns,
        }
    }
}

/// Orders the tied columns so that `line` reads as `row`, the next of the form.
struct RowFitter<'a> {
    line: &'a LineOrder,
    row: Row,
    ties: Ties,
    first_label: u8,
}

impl RowFitter<'_> {
    /// Adds every way to arrange the stacks from `stack` on.
    fn arrange(&self, from: Arrangement, stack: usize, found: &mut Vec<Arrangement>) {
        if stack == 3 {
            return found.push(self.with_new_labels(from));
        }
        let (wanted, tied) = (self.row[stack], self.ties.columns[stack]);
        let orders = &COLUMN_ORDERS[..[1, 1, 2, 6][tied]];
        // Columns that stay blank stay tied, so one order of them stands for all.
        let distinct_orders = if wanted[..2] == [0, 0] { 1 } else { 6 };
        for source in stack..self.ties.stacks.max(stack + 1) {
            let labels = from.labelled_stack(self.line, source);
            let fits = |order: &&[usize; 3]| (0..3).all(|i| labels[order[i]] == wanted[i]);
            for order in orders.iter().filter(fits).take(distinct_orders) {
                let mut next = from;
                next.columns[source] = from.columns[stack];
                next.columns[stack] = from_fn(|place| from.columns[source][order[place]]);
                self.arrange(next, stack + 1, found);
                if wanted == [0; 3] {
                    return;
                }
            }
        }
    }

    fn with_new_labels(&self, mut arrangement: Arrangement) -> Arrangement {
        let mut next_label = self.first_label;
        for &column in arrangement.columns.as_flattened() {
            let label = &mut arrangement.labels[usize::from(self.line[usize::from(column)])];
            if *label == UNLABELLED {
                *label = next_label;
                next_label += 1;
            }
        }
        arrangement
    }
}

fn sort_prefix<T: Ord + Copy>([a, b, c]: [T; 3], length: usize) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    match length {
        3 => [low.min(c), low.max(c).min(high), high.max(c)],
        2 => [low, high, c],
        _ => [a, b, c],
    }
}

fn pack([a, b, c]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, a, b, c])
}

fn unpack(stack: u32) -> [u8; 3] {
    let [_, a, b, c] = stack.to_be_bytes();
    [a, b, c]
}
