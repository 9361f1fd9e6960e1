//! `sudoku_kit._native`: the library's verbs in Python's types. `python/sudoku_kit` wraps them.
//!
//! Most take a batch, and give for each puzzle either a result or a `Failure`.

#![forbid(unsafe_code)]

mod arguments;
mod grids;
mod interrupt;
mod jobs;
mod reading;
mod sets;
mod solving;
mod vicinity;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `sudoku` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| sudoku_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use super::jobs::{check, hint, pass_at, rate, replies, trace};
    #[pymodule_export]
    use super::reading::{Reader, cells, draw, parse};
    #[pymodule_export]
    use super::sets::{canon, generate, minimize, shuffle, spare_clues};
    #[pymodule_export]
    use super::solving::{SolvedLine, solutions, solve, solve_cells, solve_text, solve_texts};
    #[pymodule_export]
    use super::vicinity::{VicinitySearch, vicinity};
}
