//! The empty rows and columns that come with a block of spreadsheet cells.
//!
//! An empty row may be nine blank cells, or the space above, below or between grids. A row of
//! dashes is as doubtful. Only the count of rows in the whole paragraph tells which.

use std::mem;

use super::row::GridRow;
use crate::content::expect::COMMON_SIDES;

/// Removes the margins of a paragraph, and turns the rows that are padding into gaps.
pub fn without_padding(mut rows: Vec<GridRow>) -> Vec<GridRow> {
    remove_margins(&mut rows);
    if rows.iter().all(|row| row.filler().is_none()) {
        return rows;
    }
    let filled: Vec<&GridRow> = rows.iter().filter(|row| row.filler().is_none()).collect();
    let side = filled.first().map_or(rows[0].width(), |row| row.width());
    let is_rule = |row: &GridRow| {
        row.filler().is_some_and(|filler| {
            let is_a_blank = || {
                filled
                    .iter()
                    .flat_map(|row| &row.cells)
                    .any(|it| it == filler)
            };
            row.width() != side || !(filler.is_empty() || filled.is_empty() || is_a_blank())
        })
    };
    let rules: Vec<bool> = rows.iter().map(is_rule).collect();
    let rows = into_gaps(rows, &rules);
    let empty: Vec<bool> = rows.iter().map(|row| row.filler().is_some()).collect();
    into_gaps(rows, &padding(&empty, side))
}

fn into_gaps(rows: Vec<GridRow>, is_gap: &[bool]) -> Vec<GridRow> {
    let mut gap = 0;
    let keep = |(mut row, &is_gap): (GridRow, &bool)| {
        gap += row.gap + usize::from(is_gap);
        if is_gap {
            return None;
        }
        row.gap = mem::take(&mut gap);
        Some(row)
    };
    rows.into_iter().zip(is_gap).filter_map(keep).collect()
}

/// Which rows are padding. In doubt every empty one is, which leaves a grid short and invalid.
fn padding(empty: &[bool], side: usize) -> Vec<bool> {
    let count = empty.len();
    let filled = empty.iter().filter(|&&empty| !empty).count();
    let is_whole = |rows: &[bool]| rows.len().is_multiple_of(side);
    let mark = |is_padding: &dyn Fn(usize) -> bool| (0..count).map(is_padding).collect();
    let is_one_grid_or_band =
        count == side || (filled > 0 && count > 1 && side.is_multiple_of(count));
    if is_one_grid_or_band && side >= 4 {
        return mark(&|_| false);
    }
    if filled == side || empty.split(|&empty| empty).all(is_whole) {
        return empty.to_vec();
    }
    let is_separator = |index: usize| index % (side + 1) == side;
    let has_separators = (0..count).all(|index| empty[index] || !is_separator(index));
    if has_separators && count > 2 * side && [0, side].contains(&(count % (side + 1))) {
        return mark(&is_separator);
    }
    let above = empty.iter().take_while(|&&empty| empty).count();
    let below = empty.iter().rev().take_while(|&&empty| empty).count();
    let inner = count - above - below;
    let missing = inner.next_multiple_of(side) - inner;
    match (above, below) {
        _ if missing == above + below => mark(&|_| false),
        _ if missing == 0 => mark(&|index| index < above || index >= above + inner),
        (0, _) if missing <= below => mark(&|index| index >= inner + missing),
        (_, 0) if missing <= above => mark(&|index| index < above - missing),
        _ => empty.to_vec(),
    }
}

/// Removes the empty columns beside a grid, where it is plain which ones they are.
fn remove_margins(rows: &mut [GridRow]) {
    let width = rows.iter().map(GridRow::width).max().unwrap_or(0);
    let filled_rows = rows.iter().filter(|row| row.filler().is_none()).count();
    let is_square = rows.len() == width || filled_rows == width;
    let side = if COMMON_SIDES.contains(&rows.len()) && rows.len() >= 9 && rows.len() < width {
        rows.len()
    } else if is_square && width != 10 || filled_rows == width {
        return;
    } else {
        let narrower = COMMON_SIDES.into_iter().rfind(|&side| side <= width);
        narrower.unwrap_or(width)
    };
    let is_empty = |&column: &usize| {
        let mut cells = rows.iter().filter_map(|row| row.cells.get(column));
        cells.all(String::is_empty)
    };
    let left = (0..width).take_while(is_empty).count();
    let right = (0..width).rev().take_while(is_empty).count();
    let excess = width - side;
    let left = match (left, right) {
        _ if left + right == excess => left,
        (0, _) if right >= excess => 0,
        (_, 0) if left >= excess => excess,
        _ => return,
    };
    for row in rows {
        row.cells.truncate(left + side);
        row.cells
            .drain(..left.min(row.cells.len().saturating_sub(1)));
    }
}
