//! `rate` and `hint`.

use serde_json::json;
use sudoku_kit::{Candidate, Hinter, Rater};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::options::{Options, parsed};
use crate::{Reply, reply};

#[wasm_bindgen]
pub fn rate(puzzle: &str, options: &Options) -> Reply {
    let (puzzle, mut rater) = (options.parse(puzzle)?, Rater::new().timeout(options.time()));
    if options.se() {
        let rating = rater.rate_se(&puzzle)?;
        let [er, ep, ed] = [rating.er, rating.ep, rating.ed].map(f64::from);
        let technique = rating.hardest.map(|technique| technique.name());
        return reply(&json!({"er": er, "ep": ep, "ed": ed, "technique": technique}));
    }
    let rating = rater.rate(&puzzle)?;
    let technique = rating.hardest.map(|technique| technique.name());
    reply(&json!({"grade": rating.grade.name(), "technique": technique}))
}

/// `struck` holds a cell and a digit for each candidate that the player has removed.
#[wasm_bindgen]
pub fn hint(puzzle: &str, position: &str, struck: &[u16], options: &Options) -> Reply {
    let stage = parsed("stage", options.stage())?.unwrap_or_default();
    let hinter = Hinter::new().stage(stage).all(options.all());
    let mut hinter = hinter.se(options.se()).timeout(options.time());
    let struck = Vec::from_iter(struck.chunks_exact(2).map(|pair| Candidate {
        cell: pair[0].into(),
        digit: pair[1] as u8,
    }));
    let (puzzle, position) = (options.parse(puzzle)?, options.parse(position)?);
    reply(&hinter.hint_after(&puzzle, &position, &struck)?)
}
