//! `canon`, `shuffle` and `minimize`.

use serde_json::{Value, json};
use sudoku_kit::{Minimizer, Puzzle, Rule, Shuffled, Shuffler};
use wasm_bindgen::prelude::wasm_bindgen;

use super::reply_list;
use crate::options::Options;
use crate::{Reply, reply};

#[wasm_bindgen]
pub fn canon(puzzle: &str, options: &Options) -> Reply {
    reply(&sudoku_kit::canon(&options.parse(puzzle)?)?.to_string())
}

/// `index` is the puzzle's place in its batch, which with the seed fixes its isomorphs.
#[wasm_bindgen]
pub fn shuffle(
    puzzle: &str,
    solution: Option<String>,
    index: u32,
    seed: u64,
    options: &Options,
) -> Reply {
    let shuffler = Shuffler::new(seed).count(options.count().map_or(1, |it| it as u64));
    let solution = solution.map(|text| options.parse(&text)).transpose()?;
    let shuffled = shuffler.shuffle_at(index.into(), &options.parse(puzzle)?, solution.as_ref());
    let describe = |it: &Shuffled| {
        let solution = it.solution.as_ref().map(Puzzle::to_string);
        json!({"puzzle": it.puzzle.to_string(), "solution": solution})
    };
    reply_list(shuffled?.iter().map(describe))
}

/// `index` is the puzzle's place in its batch, which with the seed fixes the order of its clues.
#[wasm_bindgen]
pub fn minimize(puzzle: &str, index: u32, seed: u64, options: &Options) -> Reply {
    let mut minimizer = Minimizer::new(seed).timeout(options.time());
    let puzzle = options.parse(puzzle)?;
    let mut results = minimizer.minimize_from(index.into(), [&puzzle]);
    let minimized = results.remove(0)?;
    reply(&json!({
        "puzzle": minimized.puzzle.to_string(),
        "solution": minimized.solution.to_string(),
        "removed": minimized.removed,
        "removedRules": describe(&minimized.removed_rules, &puzzle),
        "minimal": minimized.minimality.name(),
    }))
}

#[wasm_bindgen(js_name = spareClues)]
pub fn spare_clues(puzzle: &str, options: &Options) -> Reply {
    let mut minimizer = Minimizer::new(0).timeout(options.time());
    let puzzle = options.parse(puzzle)?;
    let found = minimizer.spare_clues(&puzzle)?;
    reply(&json!({
        "minimal": found.is_minimal(),
        "spare": found.spare,
        "unproved": found.unproved,
        "spareRules": describe(&found.spare_rules, &puzzle),
        "unprovedRules": describe(&found.unproved_rules, &puzzle),
    }))
}

fn describe(rules: &[Rule], puzzle: &Puzzle) -> Vec<Value> {
    let describe =
        |rule: &Rule| json!({"name": rule.describe(puzzle.problem()), "cells": rule.cells()});
    rules.iter().map(describe).collect()
}
