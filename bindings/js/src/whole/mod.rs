//! The jobs that the small module leaves out.

mod batch;
mod board;
mod sets;

use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use sudoku_core::{Engine, Feature};
use sudoku_kit::{Invalid, Rater, Record, Records, RuleKind, ToPuzzle, Tracer};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::describe;
use crate::options::Options;
use crate::{Reply, reply};

/// A list whose items are written as they come, since a million as values would not fit in memory.
fn reply_list(items: impl Iterator<Item: Serialize>) -> Reply {
    let mut json = serde_json::Serializer::new(Vec::new());
    json.collect_seq(items).expect("the keys are strings");
    Ok(String::from_utf8(json.into_inner()).expect("JSON is UTF-8"))
}

#[wasm_bindgen]
pub fn solvers() -> Reply {
    let describe = |engine: &Engine| {
        json!({
            "name": engine.name(),
            "summary": engine.summary(),
            "sides": [engine.sides().start(), engine.sides().end()],
            "traces": engine.has(Feature::Trace),
        })
    };
    // A name with a slash forces a backend, and WebAssembly has only one.
    let engines = sudoku_engines::all();
    let engines = engines.iter().filter(|engine| !engine.name().contains('/'));
    reply_list(engines.map(describe))
}

#[wasm_bindgen(js_name = ruleNames)]
pub fn rule_names() -> Reply {
    reply_list(RuleKind::ALL.iter().map(|kind| kind.name()))
}

// The host decodes UTF-16, since the kit's `encodings` would add a quarter to a page's download.
#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &Options) -> Reply {
    let marked = encoding_rs::Encoding::for_bom(bytes);
    let text = marked.map(|(encoding, _)| TextDecoder::new(encoding.name()).decode(bytes));
    let bytes = text.as_ref().map_or(bytes, String::as_bytes);
    let records = Records::new(&options.reading()?).with_bytes(bytes, "the input");
    let most = options.max_records().map_or(usize::MAX, |it| it as usize);
    let records: Vec<Record> = records.take(most).collect::<Result<_, _>>()?;
    reply_list(records.iter().map(describe_record))
}

fn describe_record(record: &Record) -> Value {
    let line = record.place.line;
    let puzzle = match record.to_puzzle() {
        Ok(puzzle) => puzzle,
        Err(error) => {
            return json!({"line": line, "puzzle": null, "cause": describe(&error.into())});
        }
    };
    let clash = Invalid::find_clash(puzzle.problem(), record.symbols);
    // A variant's cells alone would pass for a classic puzzle.
    let is_classic = puzzle.problem().rules().is_none();
    let spell =
        |digits: &[u8]| String::from_iter(digits.iter().map(|&it| record.symbols.symbol(it)));
    json!({
        "line": line,
        "puzzle": puzzle.to_string(),
        "box": puzzle.shape().to_string(),
        "symbols": spell(&Vec::from_iter(1..=puzzle.shape().side() as u8)),
        "variant": !is_classic,
        "cells": if is_classic { puzzle.cells() } else { &[] },
        "givens": puzzle.cells(),
        "marks": puzzle.pencil_marks().filter(|_| is_classic),
        "entered": record.entered,
        "struck": record.struck,
        "solution": record.solution.as_ref().map(|grid| spell(grid.cells())),
        "cause": clash.as_ref().map(describe),
        "note": record.remark,
    })
}

#[wasm_bindgen]
pub fn trace(puzzle: &str, options: &Options) -> Reply {
    let steps = (options.max_steps()).map_or(Tracer::DEFAULT_MAX_STEPS, |it| it as u64);
    let tracer = Tracer::new(options.solver().as_deref().unwrap_or("dlx"))?;
    let tracer = tracer.limit(options.solutions_sought()).max_steps(steps);
    let (tracer, puzzle) = (tracer.timeout(options.time()), options.parse(puzzle)?);
    if options.packed() {
        return reply(&tracer.trace(&puzzle)?);
    }
    let mut events = Vec::new();
    tracer.stream(&puzzle, |replay| {
        events.extend(serde_json::value::to_raw_value(replay));
        ControlFlow::Continue(())
    })?;
    reply(&events)
}

#[wasm_bindgen(js_name = rateSe)]
pub fn rate_se(puzzle: &str, options: &Options) -> Reply {
    let (puzzle, mut rater) = (options.parse(puzzle)?, Rater::new().timeout(options.time()));
    let rating = rater.rate_se(&puzzle)?;
    let [er, ep, ed] = [rating.er, rating.ep, rating.ed].map(f64::from);
    let technique = rating.hardest.map(|technique| technique.name());
    reply(&json!({"er": er, "ep": ep, "ed": ed, "technique": technique}))
}
