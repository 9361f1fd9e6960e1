//! `candidates` and `conflicts`: what a game shows of a position.

use sudoku_kit::{Candidate, Clash, Puzzle, Refusal};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::options::Options;
use crate::{Reply, object, reply};

/// Candidates cross from JavaScript as a cell and a digit for each.
pub fn unpack(pairs: &[u16]) -> Vec<Candidate> {
    Vec::from_iter(pairs.chunks_exact(2).map(|pair| Candidate {
        cell: pair[0].into(),
        digit: pair[1] as u8,
    }))
}

/// The puzzle, with the position's digits in its blank cells.
pub fn played(
    puzzle: &str,
    position: Option<String>,
    options: &Options,
) -> Result<Puzzle, Failure> {
    let puzzle = options.parse(puzzle)?;
    let Some(position) = position else {
        return Ok(puzzle);
    };
    let position = options.parse(&position)?;
    if position.shape().side() != puzzle.shape().side() {
        return Err(Refusal::PositionShape(position.shape(), puzzle.shape()).into());
    }
    let mut filled = puzzle.problem().ignoring_rules().givens.to_grid();
    for cell in (0..puzzle.cells().len()).filter(|&cell| puzzle[cell] == 0) {
        filled.set(cell, position[cell]);
    }
    let problem = puzzle.problem().with_givens(filled.as_puzzle());
    Ok(Puzzle::new(problem.to_buf(), puzzle.symbols()))
}

#[wasm_bindgen]
pub fn candidates(
    puzzle: &str,
    position: Option<String>,
    struck: &[u16],
    options: &Options,
) -> Reply {
    let played = played(puzzle, position, options)?;
    let mut candidates = played.candidates();
    for Candidate { cell, digit } in unpack(struck) {
        if let Some(digits) = candidates.get_mut(cell) {
            digits.retain(|&it| it != digit);
        }
    }
    for (digits, &filled) in candidates.iter_mut().zip(played.cells()) {
        if filled != 0 {
            digits.clear();
        }
    }
    reply(&candidates)
}

#[wasm_bindgen]
pub fn conflicts(puzzle: &str, position: Option<String>, options: &Options) -> Reply {
    let describe =
        |it: &Clash| object! { cells: it.cells, digit: it.digit, house: it.house.to_string() };
    let clashes = played(puzzle, position, options)?.clashes();
    reply(&Vec::from_iter(clashes.iter().map(describe)))
}
