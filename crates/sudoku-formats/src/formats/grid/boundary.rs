//! Where the first grid of some rows starts and ends.

use sudoku_core::Shape;

use super::row::GridRow;
use crate::content::cells::as_character;
use crate::content::expect::Expect;
use crate::content::output::RecordQueue;
use crate::content::text::is_blank;

/// What the first of the held rows is.
#[derive(Clone, Copy)]
pub enum RowsAhead {
    /// A number above a grid, or the names of its columns.
    Heading,
    /// A record by itself: a 4x4, or something too short for a puzzle.
    Line,
    /// The start of a grid, good or bad, of this many rows.
    Grid(usize),
    /// This many lines that each give a row, a column and a digit.
    Triples(usize),
}

pub fn classify_rows(rows: &[GridRow], output: &RecordQueue) -> RowsAhead {
    let expect = &output.expect;
    if are_small_puzzles(rows, expect) {
        return RowsAhead::Line;
    }
    let triples = rows.iter().take_while(|row| row.is_triple()).count();
    if triples >= 4 {
        return RowsAhead::Triples(triples);
    }
    let side = side_of(rows, expect);
    if is_heading(rows, side, output) {
        return RowsAhead::Heading;
    }
    let count = extent(rows, side);
    let fitting = count_of_width(&rows[..count], side);
    let is_uniform = count > 1 && count_of_width(&rows[..count], rows[0].width()) == count;
    let are_stray_lines = count <= 3 && expect.previous_side().is_some_and(|usual| usual != side);
    if (fitting > 1 || is_uniform) && side >= 4 && !are_stray_lines {
        RowsAhead::Grid(count)
    } else {
        RowsAhead::Line
    }
}

/// The width that the rows at the front agree on.
pub fn side_of(rows: &[GridRow], expect: &Expect) -> usize {
    let agreement = |&side: &usize| {
        let fitting = count_of_width(&rows[..side.min(rows.len())], side);
        let is_demanded = expect.shape.map(Shape::side) == Some(side);
        (1000 * fitting / side, is_demanded)
    };
    let widths = rows.iter().take(3).rev().map(GridRow::width);
    let best = widths.filter(|&width| width >= 4).max_by_key(agreement);
    best.unwrap_or(1)
}

fn count_of_width(rows: &[GridRow], width: usize) -> usize {
    rows.iter().filter(|row| row.width() == width).count()
}

fn paragraph_length(rows: &[GridRow]) -> usize {
    1 + rows[1..].iter().take_while(|row| row.gap == 0).count()
}

/// How many rows belong to the first grid. Its bands may be set apart, but only as wholes.
fn extent(rows: &[GridRow], side: usize) -> usize {
    let first = paragraph_length(rows);
    // A grid that is too short may run into the title of the next.
    let title = (rows[..side.min(first - 1)].iter()).position(|row| row.width() < 4);
    if let Some(title) = title.filter(|&title| title > 1 && (first - title) % side == 1) {
        return title + 1;
    }
    if first >= side {
        let is_one_too_many = first == side + 1 && rows[side].width() == side;
        return side + usize::from(is_one_too_many);
    }
    let (mut count, mut widest_gap) = (first, None);
    while count < side.min(rows.len()) {
        let (gap, next) = (rows[count].gap, paragraph_length(&rows[count..]));
        let is_wider_gap = widest_gap.is_some_and(|widest| gap > widest);
        // Where only bands are set apart, the last one runs into the first of the next grid.
        if count + first == side && first > 1 && (2 * first..=2 * first + 1).contains(&next) {
            return side;
        }
        if count + next > side || (is_wider_gap && (first > 1 || count + 1 == side)) {
            break;
        }
        count += next;
        widest_gap = widest_gap.max(Some(gap));
    }
    count
}

fn is_heading(rows: &[GridRow], side: usize, output: &RecordQueue) -> bool {
    let (first, rest) = (&rows[0], &rows[1..]);
    let is_short = |row: &GridRow| row.width() <= 3 || 2 * row.width() <= side;
    let number = first.cells.concat();
    if is_short(first) && number.trim_end_matches('.') == (output.count + 1).to_string() {
        return output.count > 0 || !rest.is_empty();
    }
    if rest.len() < side || side < 4 {
        return false;
    }
    let shifts_grid = extent(rows, side) != side && extent(rest, side) == side;
    let is_extra = shifts_grid || paragraph_length(rows) % side == 1;
    let names = first.cells.iter().filter(|cell| !cell.is_empty());
    let numbers_columns = names.clone().count() == side && counts_up(names);
    (is_short(first) && (is_extra || rest.get(side).is_some_and(is_short)))
        || (numbers_columns && shifts_grid)
}

/// Whether cells run 1 2 3, 0 1 2 or A B C. Letters may leave out the I.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    const SERIES: &str = "123456789abcdefghijklmnop 0123456789abcdef abcdefghijklmnop abcdefghj";
    let name = |cell: &String| Some(as_character(cell, Shape::MAX_SIDE)?.to_ascii_lowercase());
    let names: Option<String> = cells.map(name).collect();
    names.is_some_and(|names| SERIES.split(' ').any(|series| series.starts_with(&names)))
}

/// Removes the names at the left of the first grid, if it is a 9x9 or a 16x16 that has them.
pub fn remove_labels(rows: &mut [GridRow]) {
    for (side, top) in [(9, 1), (9, 0), (16, 1), (16, 0)] {
        let Some(grid) = rows.get(top..top + side) else {
            continue;
        };
        let goes_on = rows.get(top + side).is_some_and(|next| {
            next.gap == 0 && next.width() == side + 1 && next.cells[0] != grid[0].cells[0]
        });
        let has_column_numbers = || counts_up(rows[0].cells.iter().filter(|cell| !cell.is_empty()));
        if grid.iter().all(|row| row.width() == side + 1)
            && counts_up(grid.iter().map(|row| &row.cells[0]))
            && (!goes_on && (top == 0 || has_column_numbers()))
        {
            for row in &mut rows[top..top + side] {
                row.cells.remove(0);
            }
        }
    }
}

pub fn givens(row: &GridRow) -> impl Iterator<Item = char> + Clone {
    let symbol = |cell: &String| as_character(cell, Shape::MAX_SIDE).unwrap_or('#');
    row.cells.iter().map(symbol).filter(|&it| !is_blank(it))
}

/// Of the first sixteen rows, how many hold a digit past 4, and how many repeat one up to 4.
fn large_and_repeating(rows: &[GridRow]) -> (usize, usize) {
    let is_large = |row: &&GridRow| givens(row).any(|symbol| !matches!(symbol, '1'..='4'));
    let repeats =
        |row: &&GridRow| ('1'..='4').any(|digit| givens(row).filter(|&c| c == digit).count() > 1);
    let rows = rows.iter().take(16).filter(|row| row.width() == 16);
    let repeating = rows.clone().filter(|row| !is_large(row)).filter(repeats);
    (rows.filter(is_large).count(), repeating.count())
}

/// Whether the first of these lines of about sixteen cells is a 4x4, and not a row of a 16x16.
pub fn are_small_puzzles(rows: &[GridRow], expect: &Expect) -> bool {
    if expect.is_drawn || !(13..=19).contains(&rows.first().map_or(0, GridRow::width)) {
        return false;
    }
    if let Some(shape) = expect.shape {
        return shape.side() == 4;
    }
    let first_repeats = large_and_repeating(&rows[..1]) == (0, 1);
    let length = paragraph_length(rows);
    match large_and_repeating(rows) {
        _ if first_repeats && !length.is_multiple_of(16) => true,
        (0, 0 | 1) => {
            let goes_on = expect.previous_side() == Some(4) && rows[0].gap == 0;
            side_of(rows, expect) == 16 && (goes_on || !fills_sixteen(rows))
        }
        (large, repeating) => repeating > large || (repeating == large && !fills_sixteen(rows)),
    }
}

/// Whether the first sixteen rows stand together, and apart from any that follow.
fn fills_sixteen(rows: &[GridRow]) -> bool {
    extent(rows, 16) == 16
        && paragraph_length(rows) > 1
        && rows.get(16).is_none_or(|row| row.gap > 0)
}

/// Whether sixteen rows of sixteen have givens, and none past 4.
pub fn may_be_small_puzzles(rows: &[GridRow]) -> bool {
    large_and_repeating(rows).0 == 0 && rows.iter().any(|row| givens(row).next().is_some())
}
