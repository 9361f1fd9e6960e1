//! Grids with an object for each cell, as f-puzzles and many apps save them, and their extra rules.

use sudoku_core::Shape;

use super::node::{Value, ValueKind};
use crate::Record;
use crate::content::cells::read_cells;
use crate::content::expect::Expect;
use crate::content::variants;

const VALUE: &[&str] = &["value", "digit", "number", "val", "num"];
const IS_GIVEN: &[&str] = &["given", "isGiven", "is_given", "fixed", "isFixed"];
const ROW: &[&str] = &["row", "r", "y", "rowIndex", "row_index", "rowIdx"];
const COLUMN: &[&str] = &[
    "column",
    "col",
    "c",
    "x",
    "columnIndex",
    "column_index",
    "colIndex",
    "col_index",
    "colIdx",
];
/// A row and a column, or one number in reading order.
const POSITION: &[&str] = &["position", "pos", "index", "idx", "cell"];

/// Reads a list of cell objects, or of rows of them. If some are marked as givens, only those count.
pub fn read_grid(list: &Value, expect: &Expect) -> Option<Record> {
    let cells = list.children.iter().flat_map(|child| match child.kind {
        ValueKind::List => &child.children[..],
        _ => std::slice::from_ref(child),
    });
    let cells: Vec<&Value> = cells.collect();
    let is_cell = |cell: &&Value| match cell.kind {
        ValueKind::Object => cell.member(VALUE).is_none_or(|value| value.text.len() <= 4),
        _ => !cell.is_set(),
    };
    let has = |keys| cells.iter().any(|cell| cell.member(keys).is_some());
    let is_flat = cells.len() == list.children.len();
    let indices = cells.iter().map(|cell| number(cell.member(POSITION)?));
    let indices = indices.collect::<Option<Vec<_>>>().filter(|_| is_flat);
    let read =
        || read_placed(&cells, expect).or_else(|| read_indexed(&cells, indices.as_ref()?, expect));
    if let Some(found) = has(VALUE).then(read).flatten() {
        return Some(found);
    }
    let is_row = is_flat && cells.len() <= Shape::MAX_SIDE && !has(ROW);
    let has_objects = cells.iter().any(|cell| cell.kind == ValueKind::Object);
    if is_row
        || cells.len() < 4
        || !has_objects
        || !cells.iter().all(is_cell)
        || (!has(VALUE) && (is_flat || cells.iter().any(|cell| cell.is_set())))
    {
        return None;
    }
    let [first_row, second_row] = [0, 1].map(|index| cells[index].member(ROW).map(|row| &row.text));
    if has(ROW) && (first_row != second_row || Shape::with_cells(cells.len()).is_none()) {
        return Some(Record::triples());
    }
    let is_in_order = indices.is_none_or(|it| it.is_sorted_by(|a, b| a + 1 == *b));
    let has_pairs = cells.iter().any(|cell| {
        cell.member(POSITION)
            .is_some_and(|it| it.children.len() == 2)
    });
    if !is_in_order || (has_pairs && Shape::with_cells(cells.len()).is_none()) {
        let cause = "a list of cells leaves open where counting starts, or the size: write the grid as rows of cells";
        return Some(Record::unreadable("", cause));
    }
    let states = |key| {
        let mut values = cells.iter().filter_map(|cell| cell.member(&[key]));
        values.any(|value| value.is_set() || value.text == "0")
    };
    let jigsaw = states("region").then_some("jigsaw");
    let marks = states("givenPencilMarks").then_some("given pencil marks");
    let refusal = variants::refuse("the puzzle", jigsaw.into_iter().chain(marks));
    Some(refusal.unwrap_or_else(|| read_cells(&givens(&cells), expect)))
}

/// The digit or blank of each cell.
fn givens<'a>(cells: &[&'a Value]) -> Vec<&'a str> {
    let is_given = |cell: &&Value| cell.member(IS_GIVEN).is_some_and(Value::is_set);
    let marks_givens = cells.iter().any(is_given);
    Vec::from_iter(cells.iter().map(|cell| match cell.member(VALUE) {
        Some(value) if value.is_set() && (!marks_givens || is_given(cell)) => &value.text,
        _ => ".",
    }))
}

/// Reads a save that lists only the cells in use, each with its row and column. It gives `None`
/// if they leave open where counting starts, or how large the grid is.
fn read_placed(cells: &[&Value], expect: &Expect) -> Option<Record> {
    let place = |cell: &&Value| {
        let holder = cell
            .member(POSITION)
            .filter(|it| it.kind != ValueKind::Scalar);
        let holder = holder.unwrap_or(cell);
        match &holder.children[..] {
            [row, column] if row.key.is_empty() => number(row).zip(number(column)),
            _ => number(holder.member(ROW)?).zip(number(holder.member(COLUMN)?)),
        }
    };
    let places: Vec<(usize, usize)> = cells.iter().map(place).collect::<Option<_>>()?;
    let numbers = || places.iter().flat_map(|&(row, column)| [row, column]);
    let (first, last) = (numbers().min()?.min(1), numbers().max()?);
    let usual = (7..=9).contains(&last).then_some(Shape::CLASSIC);
    let side = expect.shape.or(usual)?.side();
    if last - first >= side || (first == 1 && last != side) {
        return None;
    }
    let indices = places
        .iter()
        .map(|(row, column)| (row - first) * side + column - first);
    read_at(cells, indices, side, expect)
}

/// Reads such a save whose cells have one number each. They may count from 0 or from 1, and the
/// wrong one of the two nearly always repeats a digit in a box.
fn read_indexed(cells: &[&Value], indices: &[usize], expect: &Expect) -> Option<Record> {
    let (&lowest, &highest) = indices.iter().min().zip(indices.iter().max())?;
    let usual = (64..=81).contains(&highest).then_some(Shape::CLASSIC);
    let shape = expect.shape.or(usual)?;
    let firsts = (0..=lowest.min(1)).filter(|first| highest - first < shape.cells());
    let read = |first| {
        read_at(
            cells,
            indices.iter().map(|it| it - first),
            shape.side(),
            expect,
        )
    };
    let mut readings = Vec::from_iter(firsts.filter_map(read));
    if readings.len() > 1 {
        readings.retain(|it| it.problem().is_ok_and(|it| it.clash().is_none()));
    }
    readings.pop().filter(|_| readings.is_empty())
}

/// Reads cells that lie at these places in reading order, unless two share one.
fn read_at(
    cells: &[&Value],
    indices: impl Iterator<Item = usize>,
    side: usize,
    expect: &Expect,
) -> Option<Record> {
    let is_plain = |it: &&Value| it.member(&["region", "cage"]).is_none();
    cells.iter().all(is_plain).then_some(())?;
    let mut grid = vec![None; side * side];
    for (given, index) in givens(cells).into_iter().zip(indices) {
        grid[index].replace(given).is_none().then_some(())?;
    }
    let grid = Vec::from_iter(grid.iter().map(|it| it.unwrap_or(".")));
    Some(read_cells(&grid, expect))
}

fn number(value: &Value) -> Option<usize> {
    value.text.parse::<u16>().ok().map(usize::from)
}

fn has_size_and_grid(object: &Value) -> bool {
    object.member(&["size"]).is_some() && object.member(&["grid"]).is_some()
}

/// Reads an object that is a whole f-puzzles file.
#[cfg(feature = "json")]
pub fn read_file(object: &Value, expect: &Expect) -> Option<Record> {
    let text = has_size_and_grid(object).then_some(&object.text)?;
    let mut found = crate::variant::json::read_object(text, expect)?;
    let labels = object
        .children
        .iter()
        .filter(|it| it.kind == ValueKind::Scalar);
    labels.for_each(|label| found.keep(&label.key, &label.text, label.is_json));
    Some(found)
}

/// The rules with no list of cells, in an object that is only like an f-puzzles file.
pub fn rules_without_lists(object: &Value) -> Vec<String> {
    let lies_on_a_cell = |thing: &Value| thing.member(&["cell"]).is_some();
    let is_rule = |it: &&Value| it.key == "negative" || it.children.iter().any(lies_on_a_cell);
    let rules = object.children.iter().filter(is_rule);
    let rules = rules.filter(|it| it.is_set() && has_size_and_grid(object));
    rules.map(|it| it.key.to_string()).collect()
}
