//! The WebAssembly half of the JavaScript package: each job of `sudoku-kit`, from text to JSON.
//!
//! The JavaScript in `sudoku-kit/` checks the arguments, calls these functions and parses what they
//! return. Its `index.d.ts` describes the results. With `--cfg sudoku_classic` this is the small module
//! of `sudoku-kit/classic`.

// The small module uses only some of the options.
#![cfg_attr(sudoku_classic, allow(dead_code))]

mod failure;
mod generate;
mod logic;
mod options;
#[cfg(sudoku_classic)]
mod plain;
mod position;
mod solve;
#[cfg(not(sudoku_classic))]
mod whole;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;

/// The JSON of a result, or why there is none.
type Reply = Result<String, Failure>;

fn reply(result: &impl Serialize) -> Reply {
    Ok(serde_json::to_string(result).expect("the keys are strings"))
}

/// A JSON object with these keys. `json!` would bring a table for writing floats into the small module.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        #[allow(non_camel_case_types)]
        mod declared {
            #[derive(serde::Serialize)]
            pub struct Object<$($key),*> {
                $(pub $key: $key),*
            }
        }
        declared::Object { $($key: $value),* }
    }};
}
use object;

/// Gives a panic a message. Without this, JavaScript sees only `unreachable`.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}
