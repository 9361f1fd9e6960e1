//! The WebAssembly half of the JavaScript package: each job of `sudoku-kit`, from text to JSON.
//!
//! `sudoku-kit/api.js` checks the arguments, calls these functions and parses what they return.
//! `sudoku-kit/index.d.ts` describes the results.

mod failure;
mod json;
mod logic;
mod options;
mod sets;
mod solve;

use std::ops::ControlFlow;

use sudoku_core::{Engine, Feature};
use sudoku_kit::{Puzzle, Record, Records, ToPuzzle, Tracer};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, describe};
use crate::json::{json, list, object};
use crate::options::Options;

/// The JSON of a result, or why there is none.
type Reply = Result<String, Failure>;

/// Gives a panic a message. Without this, JavaScript sees only `unreachable`.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}

#[wasm_bindgen]
pub fn solvers() -> String {
    let describe = |engine: &Engine| {
        object! {
            "name": engine.name(),
            "summary": engine.summary(),
            "sides": [engine.sides().start(), engine.sides().end()],
            "traces": engine.has(Feature::Trace),
        }
    };
    // A name with a slash forces a backend, and WebAssembly has only one.
    let engines = sudoku_engines::all();
    let engines = engines.iter().filter(|engine| !engine.name().contains('/'));
    list(&Vec::from_iter(engines.map(describe)))
}

#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &Options) -> Reply {
    let records = Records::new(&options.reading()?).with_bytes(bytes, "the input");
    let mut described = Vec::new();
    for record in records.take(options.max_records().map_or(usize::MAX, |it| it as usize)) {
        described.push(describe_record(&record?));
    }
    Ok(list(&described))
}

fn describe_record(record: &Record) -> String {
    let line = record.place.line;
    let puzzle: Puzzle = match record.to_puzzle() {
        Ok(puzzle) => puzzle,
        Err(error) => {
            return object! {"line": line, "puzzle": (), "cause": describe(&error.into())};
        }
    };
    let digits = 1..=puzzle.shape().side() as u8;
    object! {
        "line": line,
        "puzzle": puzzle.to_string(),
        "box": puzzle.shape().to_string(),
        "symbols": String::from_iter(digits.map(|digit| puzzle.symbols().symbol(digit))),
        "cells": puzzle.cells(),
        "marks": puzzle.pencil_marks(),
        "entered": record.entered,
        "struck": record.struck,
        "solution": record.solution.as_ref().map(|grid| {
            String::from_iter(grid.cells().iter().map(|&digit| puzzle.symbols().symbol(digit)))
        }),
        "cause": Puzzle::checked(&puzzle).err().as_ref().map(describe),
    }
}

#[wasm_bindgen]
pub fn trace(puzzle: &str, options: &Options) -> Reply {
    let steps = (options.max_steps()).map_or(Tracer::DEFAULT_MAX_STEPS, |it| it as u64);
    let tracer = Tracer::new(options.solver().as_deref().unwrap_or("dlx"))?;
    let tracer = tracer.limit(options.solutions_sought()).max_steps(steps);
    let (tracer, puzzle) = (tracer.timeout(options.time()), options.parse(puzzle)?);
    if options.packed() {
        return Ok(json(&tracer.trace(&puzzle)?));
    }
    let mut events = Vec::new();
    tracer.stream(&puzzle, |replay| {
        events.push(json(replay));
        ControlFlow::Continue(())
    })?;
    Ok(list(&events))
}
