//! Grids with an object for each cell, as f-puzzles and many apps save them, and their extra rules.

use sudoku_core::Shape;

use super::node::{Kind, Node};
use crate::content::cells::read_cells;
use crate::content::expect::Expect;
use crate::content::found::Found;
use crate::content::variants;

const VALUE: &[&str] = &["value", "digit", "number", "val", "num"];
const IS_GIVEN: &[&str] = &["given", "isGiven", "is_given", "fixed", "isFixed"];
const ROW: &[&str] = &["row", "r", "y"];

/// Reads a list of cell objects, or of rows of them. If some are marked as givens, only those count.
pub fn read_grid(list: &Node, expect: &Expect) -> Option<Found> {
    let cells = list.children.iter().flat_map(|child| match child.kind {
        Kind::List => &child.children[..],
        _ => std::slice::from_ref(child),
    });
    let cells: Vec<&Node> = cells.collect();
    let is_cell = |cell: &&Node| match cell.kind {
        Kind::Object => cell.member(VALUE).is_none_or(|value| value.text.len() <= 4),
        _ => !cell.is_set(),
    };
    let has = |keys| cells.iter().any(|cell| cell.member(keys).is_some());
    let is_flat = cells.len() == list.children.len();
    let is_row = is_flat && cells.len() <= Shape::MAX_SIDE && !has(ROW);
    let has_objects = cells.iter().any(|cell| cell.kind == Kind::Object);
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
        return Some(Found::triples());
    }
    let rules = [
        ("region", "jigsaw"),
        ("givenPencilMarks", "given pencil marks"),
    ]
    .into_iter();
    let rules = rules.filter(|(key, _)| {
        let mut values = cells.iter().filter_map(|cell| cell.member(&[key]));
        values.any(|value| value.is_set() || value.text == "0")
    });
    let is_given = |cell: &Node| cell.member(IS_GIVEN).is_some_and(Node::is_set);
    let marks_givens = cells.iter().any(|cell| is_given(cell));
    let values = cells.iter().map(|cell| {
        let value = cell
            .member(VALUE)
            .filter(|_| !marks_givens || is_given(cell));
        value
            .filter(|value| value.is_set())
            .map_or(".", |value| &value.text)
    });
    let refusal = variants::refuse("the puzzle", rules.map(|(_, rule)| rule));
    Some(refusal.unwrap_or_else(|| read_cells(&values.collect::<Vec<_>>(), expect)))
}

/// The refusal of an object whose members add rules to its puzzle.
pub fn refuse_variant(object: &Node) -> Option<Found> {
    let is_fpuzzles = object.member(&["size"]).is_some() && object.member(&["grid"]).is_some();
    let mut rules = Vec::new();
    for member in object.children.iter().filter(|member| member.is_set()) {
        let (key, count) = (&*member.key, rules.len());
        rules.extend(variants::named_in(if variants::describes_rules(key) {
            &member.text
        } else {
            key
        }));
        // Every other constraint of f-puzzles is a list of things that lie on some cells.
        let lies_on_cells = |thing: &Node| thing.member(&["cell", "cells", "lines"]).is_some();
        let is_constraint = key == "negative" || member.children.iter().any(lies_on_cells);
        if is_fpuzzles && is_constraint && rules.len() == count {
            rules.push(key);
        }
    }
    variants::refuse(
        if is_fpuzzles {
            "the f-puzzles file"
        } else {
            "the puzzle"
        },
        rules,
    )
}
