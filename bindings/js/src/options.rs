//! The options object of a call. `arguments.js` has checked its keys, types and ranges.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use sudoku_kit::ReadOptions;
#[cfg(not(sudoku_classic))]
use sudoku_kit::{Puzzle, ToPuzzle, Unparsed};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;

/// Declares a getter for each property.
macro_rules! properties {
    ($($name:ident $(as $key:literal)?: $type:ty),* $(,)?) => {
        #[wasm_bindgen]
        extern "C" {
            #[wasm_bindgen(typescript_type = "object")]
            pub type Options;
            $(
                #[wasm_bindgen(method, getter $(, js_name = $key)?)]
                pub fn $name(this: &Options) -> $type;
            )*
        }
    };
}

properties! {
    shape as "box": Option<String>,
    symbols: Option<String>,
    column: Option<String>,
    format: Option<String>,
    ignore_drawings as "ignoreDrawings": bool,
    pattern: Option<String>,
    max_records as "maxRecords": Option<f64>,
    solver: Option<String>,
    limit: Option<f64>,
    timeout: Option<f64>,
    max_steps as "maxSteps": Option<f64>,
    packed: bool,
    stage: Option<String>,
    all: bool,
    se: bool,
    se_range as "se": Option<String>,
    rules: Option<Vec<String>>,
    size: Option<f64>,
    clues: Option<f64>,
    holes: Option<f64>,
    symmetry: Option<String>,
    grades: Vec<String>,
    hardest: bool,
    solutions: Option<String>,
    distinct: bool,
    effort: Option<f64>,
    start: Option<f64>,
    count: Option<f64>,
}

impl Options {
    pub fn reading(&self) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::default();
        options.shape = parsed("box", self.shape())?;
        options.symbols = parsed("symbols", self.symbols())?;
        options.column = self.column();
        options.ignore_drawings = self.ignore_drawings();
        options.format = parsed("format", self.format())?;
        Ok(options)
    }

    /// The one puzzle in some text.
    #[cfg(not(sudoku_classic))]
    pub fn parse(&self, text: &str) -> Result<Puzzle, Failure> {
        Ok(Unparsed::Text(text, &self.reading()?).to_puzzle()?)
    }

    /// `Infinity` becomes the limit that counts them all.
    pub fn solutions_sought(&self) -> u64 {
        self.limit().map_or(2, |limit| limit as u64)
    }

    pub fn time(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.timeout()? / 1000.0).ok()
    }
}

/// The value of the option with this name, if it was given.
pub fn parsed<T: FromStr<Err: Display>>(
    option: &str,
    value: Option<String>,
) -> Result<Option<T>, Failure> {
    let parsed = value.map(|value| value.parse()).transpose();
    parsed.map_err(|error| Failure("option", format!("{option}: {error}")))
}
