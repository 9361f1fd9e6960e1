//! What an editor needs so as to know no rule and no format.

use serde_json::json;
use sudoku_core::{Candidates, Clues, House, Problem, Rule, Rules};
use sudoku_kit::{Breach, Invalid, Puzzle};
use wasm_bindgen::prelude::wasm_bindgen;

use super::reply_list;
use crate::options::{Options, parsed};
use crate::position::played;
use crate::solve::with_solver;
use crate::{Reply, reply};

#[wasm_bindgen]
pub fn houses(puzzle: &str, options: &Options) -> Reply {
    let puzzle = options.parse(puzzle)?;
    let shape = puzzle.shape();
    let jigsaw = puzzle.problem().rules().filter(|it| it.regions().is_some());
    let regions = jigsaw.map(|it| it.region_cells());
    let describe = |house| {
        let (name, cells) = match (house, &regions) {
            (House::Box(index), Some(regions)) => {
                let first = shape.cell_name(*regions[index].first()?);
                (format!("the region at {first}"), regions[index].clone())
            }
            _ => (house.to_string(), shape.cells_of(house).collect()),
        };
        Some(json!({"name": name, "cells": cells}))
    };
    reply_list(shape.houses().filter_map(describe))
}

#[wasm_bindgen]
pub fn draw(puzzle: &str, options: &Options) -> Reply {
    let drawing = sudoku_kit::draw(options.parse(puzzle)?)?;
    reply(&json!({"svg": drawing.picture(), "sentences": drawing.sentences()}))
}

#[wasm_bindgen]
pub fn convert(puzzle: &str, target: String, options: &Options) -> Reply {
    let target = parsed("to", Some(target))?.expect("it was given");
    reply(&sudoku_kit::convert(options.parse(puzzle)?, target)?)
}

#[wasm_bindgen]
pub fn breaches(puzzle: &str, position: Option<String>, options: &Options) -> Reply {
    let describe = |it: &Breach| json!({"cells": it.cells, "text": it.text});
    reply_list(
        played(puzzle, position, options)?
            .breaches()
            .iter()
            .map(describe),
    )
}

#[wasm_bindgen(js_name = trueCandidates)]
pub fn true_candidates(puzzle: &str, options: &Options) -> Reply {
    let puzzle = options.parse(puzzle)?;
    let found = with_solver(options, |solver| solver.true_candidates(&puzzle))?;
    let sets = found.marks.pencil_marks().unwrap_or_default().iter();
    let digits = |&set: &u32| Vec::from_iter(sudoku_core::set_bits(set).map(|bit| bit + 1));
    reply(&json!({"candidates": Vec::from_iter(sets.map(digits)), "complete": found.complete}))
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
    let mut edited = Problem::from(clues).to_buf();
    if let Some(rules) = puzzle.problem().rules() {
        // The text has odd and even cells as marks, with which a wrong digit would leave none.
        let mut list = rules.list().to_vec();
        list.retain(|it| !matches!(*it, Rule::Odd(at) | Rule::Even(at) if cells[at] != puzzle[at]));
        let rules = Rules::new(shape, rules.regions().map(Vec::from), list);
        edited = edited.with_rules(rules.expect("they fitted before"));
    }
    reply(&Puzzle::new(edited, puzzle.symbols()).to_string())
}
