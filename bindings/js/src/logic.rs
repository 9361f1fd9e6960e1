//! `rate` and `hint`.

use sudoku_kit::{Hinter, Rater};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::options::{Options, parsed};
use crate::position::unpack;
use crate::{Reply, object, reply};

#[wasm_bindgen]
pub fn rate(puzzle: &str, options: &Options) -> Reply {
    let (puzzle, mut rater) = (options.parse(puzzle)?, Rater::new().timeout(options.time()));
    let rating = rater.rate(&puzzle)?;
    let technique = rating.hardest.map(|technique| technique.name());
    reply(&object! { grade: rating.grade.name(), technique: technique })
}

#[wasm_bindgen]
pub fn hint(
    puzzle: &str,
    position: &str,
    struck: &[u16],
    notes: &[u16],
    options: &Options,
) -> Reply {
    let stage = parsed("stage", options.stage())?.unwrap_or_default();
    let hinter = Hinter::new().stage(stage).all(options.all());
    let mut hinter = hinter.se(options.se()).timeout(options.time());
    let (puzzle, position) = (options.parse(puzzle)?, options.parse(position)?);
    let struck = unpack("struck", struck, puzzle.shape())?;
    let notes = unpack("notes", notes, puzzle.shape())?;
    reply(&hinter.hint_with_notes(&puzzle, &position, &struck, &notes)?)
}
