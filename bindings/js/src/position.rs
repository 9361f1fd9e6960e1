//! `candidates` and `conflicts`: what a game shows of a position.

use sudoku_kit::{Candidate, Clash, Puzzle, Refusal, Shape};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::options::Options;
use crate::{Reply, object, reply};

/// Candidates cross from JavaScript as a cell and a digit for each.
pub fn unpack(name: &str, pairs: &[u16], shape: Shape) -> Result<Vec<Candidate>, Failure> {
    let candidate = |pair: &[u16]| {
        let (cell, digit) = (usize::from(pair[0]), pair[1] as u8);
        if cell < shape.cells() && usize::from(digit) <= shape.side() {
            return Ok(Candidate { cell, digit });
        }
        let message = format!("{name}: the grid has no digit {digit} in cell {cell}");
        Err(Failure("option", message))
    };
    pairs.chunks_exact(2).map(candidate).collect()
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
    for Candidate { cell, digit } in unpack("struck", struck, played.shape())? {
        candidates[cell].retain(|&it| it != digit);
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
