//! `solve`.

use std::cell::Cell;

use sudoku_kit::{Error, Puzzle, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, describe};
use crate::options::Options;
use crate::{Reply, object, reply};

thread_local! {
    /// Building the default engine takes longer than solving an easy puzzle, so it is kept.
    static DEFAULT_SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
}

pub fn with_solver<T>(
    options: &Options,
    job: impl FnOnce(&mut Solver) -> Result<T, Error>,
) -> Result<T, Failure> {
    let name = options.solver();
    let solver = match &name {
        Some(name) => Solver::new().engine(name)?,
        None => DEFAULT_SOLVER.take().unwrap_or_default(),
    };
    let mut solver = solver
        .limit(options.solutions_sought())
        .timeout(options.time());
    let result = job(&mut solver);
    if name.is_none() {
        DEFAULT_SOLVER.set(Some(solver));
    }
    Ok(result?)
}

#[wasm_bindgen]
pub fn solve(puzzle: &str, options: &Options) -> Reply {
    let puzzle = options.parse(puzzle)?;
    let solved = with_solver(options, |solver| solver.solve(&puzzle))?;
    reply(&object! {
        verdict: solved.verdict.name(),
        solution: solved.solution.as_ref().map(Puzzle::to_string),
        count: solved.count,
        complete: solved.complete,
        cause: solved.cause.as_ref().map(describe),
        note: solved.note,
    })
}
