//! `houses` and `withGivens`: what an editor needs so as to know no rule and no format.

use serde_json::json;
use sudoku_core::{Candidates, Clues};
use sudoku_kit::{Invalid, Puzzle};
use wasm_bindgen::prelude::wasm_bindgen;

use super::reply_list;
use crate::options::Options;
use crate::{Reply, reply};

#[wasm_bindgen]
pub fn houses(puzzle: &str, options: &Options) -> Reply {
    let puzzle = options.parse(puzzle)?;
    puzzle.problem().classic().map_err(Invalid::from)?;
    let shape = puzzle.shape();
    reply_list(shape.houses().map(
        |house| json!({"name": house.to_string(), "cells": Vec::from_iter(shape.cells_of(house))}),
    ))
}

#[wasm_bindgen(js_name = withGivens)]
pub fn with_givens(puzzle: &str, cells: &[u8], options: &Options) -> Reply {
    let puzzle = options.parse(puzzle)?;
    let shape = puzzle.shape();
    let givens = Puzzle::from_cells(shape, cells)?;
    // A given is a cell with one mark, so a changed cell needs new marks.
    let marks_of = |(cell, &set): (usize, &u32)| match cells[cell] {
        digit if digit == puzzle[cell] => set,
        0 => shape.all_digits(),
        digit => 1 << (digit - 1),
    };
    let sets = puzzle.pencil_marks();
    let sets = sets.map(|sets| Vec::from_iter(sets.iter().enumerate().map(marks_of)));
    let marks = sets.as_ref().map(|sets| Candidates::new(shape, sets));
    let clues = Clues {
        marks: marks.transpose().map_err(Invalid::from)?,
        ..givens.problem().ignoring_rules()
    };
    let edited = puzzle.problem().with_clues(clues).to_buf();
    reply(&Puzzle::new(edited, puzzle.symbols()).to_string())
}
