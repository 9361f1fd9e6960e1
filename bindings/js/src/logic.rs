//! `rate` and `hint`.

use sudoku_kit::{Candidate, Hinter, Rater, Stage};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Reply;
use crate::json::{json, object};
use crate::options::{Options, chosen};

const STAGES: [(&str, Stage); 3] = [
    ("where", Stage::Where),
    ("technique", Stage::Technique),
    ("move", Stage::Move),
];

#[wasm_bindgen]
pub fn rate(puzzle: &str, options: &Options) -> Reply {
    let (puzzle, mut rater) = (options.parse(puzzle)?, Rater::new().timeout(options.time()));
    if options.se() {
        let rating = rater.rate_se(&puzzle)?;
        let [er, ep, ed] = [rating.er, rating.ep, rating.ed].map(f64::from);
        let technique = rating.hardest.map(|technique| technique.name());
        return Ok(object! {"er": er, "ep": ep, "ed": ed, "technique": technique});
    }
    let rating = rater.rate(&puzzle)?;
    let technique = rating.hardest.map(|technique| technique.name());
    Ok(object! {"grade": rating.grade.name(), "technique": technique})
}

/// `struck` holds a cell and a digit for each candidate that the player has removed.
#[wasm_bindgen]
pub fn hint(puzzle: &str, position: &str, struck: &[u16], options: &Options) -> Reply {
    let stage = chosen("stage", options.stage(), STAGES.into_iter())?.unwrap_or_default();
    let hinter = Hinter::new().stage(stage).all(options.all());
    let mut hinter = hinter.se(options.se()).timeout(options.time());
    let struck = Vec::from_iter(struck.chunks_exact(2).map(|pair| Candidate {
        cell: pair[0].into(),
        digit: pair[1] as u8,
    }));
    let (puzzle, position) = (options.parse(puzzle)?, options.parse(position)?);
    Ok(json(&hinter.hint_after(&puzzle, &position, &struck)?))
}
