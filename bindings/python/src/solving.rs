//! `solve` and `solve_many`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use sudoku_kit::{Error, Puzzle, Shape, Solutions, Solved, Solver, Stats, ToPuzzle};

use crate::arguments::{Batch, OrFailure, describe, duration, value_error};
use crate::interrupt::{Cancel, POLL, interruptible};

/// It is `_solving.Options`.
#[derive(FromPyObject)]
pub struct SolveOptions {
    limit: u64,
    timeout: Option<f64>,
    threads: Option<usize>,
    solver: Option<String>,
    stats: bool,
}

impl SolveOptions {
    fn solver(&self) -> PyResult<Solver> {
        let solver = Solver::new().limit(self.limit).threads(self.threads);
        let solver = solver.timeout(duration(self.timeout)?).stats(self.stats);
        match &self.solver {
            Some(name) => solver.engine(name).map_err(value_error),
            None => Ok(solver),
        }
    }
}

/// What a search found, for Python's `Solved`. A class is made faster than a `dict` is.
#[pyclass(frozen, get_all)]
pub struct SolvedLine {
    verdict: &'static str,
    line: Option<String>,
    is_variant: bool,
    count: u64,
    complete: bool,
    note: Option<String>,
    /// The guesses and the dead ends, if they were asked for.
    work: Option<[u64; 2]>,
}

fn as_line(solved: Solved, is_variant: bool) -> SolvedLine {
    SolvedLine {
        verdict: solved.verdict.name(),
        line: solved.solution.as_ref().map(Puzzle::to_string),
        is_variant,
        count: solved.count,
        complete: solved.complete,
        note: solved.cause.as_ref().map(describe).or(solved.note),
        work: solved.stats.map(work),
    }
}

/// The usual call, on the caller's thread. It gives `None` for bad input, and for a search that is
/// too long to leave Ctrl-C waiting; `solve` then takes over.
#[pyfunction]
pub fn solve_text(py: Python<'_>, text: &str) -> Option<SolvedLine> {
    thread_local! {
        // Building an engine takes longer than solving an easy puzzle.
        static SOLVER: RefCell<Solver> = RefCell::new(Solver::new().threads(1).timeout(POLL));
    }
    let solve = |solver: &mut Solver| {
        if text.write_classic(&mut [0; 81]) {
            return Some(as_line(solver.solve(text).ok()?, false));
        }
        let puzzle = text.to_puzzle().ok()?;
        let is_variant = puzzle.problem().rules().is_some();
        Some(as_line(solver.solve(&puzzle).ok()?, is_variant))
    };
    (py.detach(|| SOLVER.with_borrow_mut(solve))).filter(|it| it.complete)
}

/// The one puzzle of a batch.
#[pyfunction]
pub fn solve(puzzle: Batch<'_>, options: SolveOptions) -> PyResult<OrFailure<SolvedLine>> {
    let solver = options.solver()?;
    let solved = puzzle.run(|items, cancel| {
        let solved = solver.cancel(cancel).solve(&items[0]);
        solved.map(|it| as_line(it, items[0].was_variant()))
    });
    match solved? {
        Err(error @ Error::Unsupported(_)) => Err(value_error(error)),
        solved => Ok(solved.into()),
    }
}

/// The solutions of the one puzzle of a batch, whether the time sufficed, and whether it is a variant.
#[pyfunction]
pub fn solutions(
    puzzle: Batch<'_>,
    options: SolveOptions,
) -> PyResult<OrFailure<(Vec<String>, bool, bool)>> {
    let solver = options.solver()?;
    let lines = |found: Vec<Puzzle>| found.iter().map(Puzzle::to_string).collect();
    let (found, is_variant) = puzzle.run(|items, cancel| {
        (
            solver.cancel(cancel).solutions(&items[0]),
            items[0].was_variant(),
        )
    })?;
    match found {
        Err(error @ Error::Unsupported(_)) => Err(value_error(error)),
        Err(Error::CutShort(found)) => Ok(OrFailure::Found((lines(found), false, is_variant))),
        found => Ok(found.map(|it| (lines(it), true, is_variant)).into()),
    }
}

fn work(stats: Stats) -> [u64; 2] {
    [stats.guesses, stats.dead_ends]
}

/// What was found for each puzzle of a batch, as a `dict`.
#[derive(IntoPyObject)]
pub struct SolvedColumns<'py> {
    /// Indices into `_solving.VERDICTS`.
    verdicts: Bound<'py, PyArray1<u8>>,
    counts: Bound<'py, PyArray1<u64>>,
    complete: Bound<'py, PyArray1<bool>>,
    /// The guesses and the dead ends in turn.
    work: Bound<'py, PyArray1<u64>>,
    notes: BTreeMap<usize, String>,
}

fn columns<'py>(py: Python<'py>, found: &Solutions) -> SolvedColumns<'py> {
    SolvedColumns {
        verdicts: PyArray1::from_iter(py, found.verdicts().iter().map(|&it| it as u8)),
        counts: PyArray1::from_slice(py, found.counts()),
        complete: PyArray1::from_slice(py, found.complete()),
        work: PyArray1::from_iter(py, found.stats().iter().copied().flat_map(work)),
        notes: (found.notes().map(|(at, it)| (at, it.to_owned())))
            .chain(found.causes().map(|(at, it)| (at, describe(it))))
            .collect(),
    }
}

/// With the columns come the solutions, and the indices of the variants.
#[pyfunction]
pub fn solve_texts<'py>(
    py: Python<'py>,
    puzzles: Batch<'_>,
    options: SolveOptions,
) -> PyResult<(SolvedColumns<'py>, Vec<Option<String>>, Vec<usize>)> {
    let solver = options.solver()?;
    let found = puzzles.run(|items, cancel| {
        let found = solver.cancel(cancel).solve_many(items)?;
        let line = |solved: Solved| Some(solved.solution?.to_string());
        let lines = found.iter().map(line).collect();
        let variants = (0..items.len()).filter(|&it| items[it].was_variant());
        Ok::<_, Error>((found, lines, variants.collect()))
    })?;
    let (found, lines, variants) = found.map_err(value_error)?;
    Ok((columns(py, &found), lines, variants))
}

/// Writes the solutions into `zeros`. 9x9 puzzles are read where they lie, in any type of integer.
#[pyfunction]
pub fn solve_cells<'py>(
    py: Python<'py>,
    puzzles: &Bound<'py, PyAny>,
    shape: &str,
    options: SolveOptions,
    mut zeros: PyReadwriteArray2<'py, u8>,
) -> PyResult<SolvedColumns<'py>> {
    let (solver, zeros) = (options.solver()?, zeros.as_slice_mut()?);
    let shape: Shape = shape.parse().map_err(value_error)?;
    let done = |found: Result<Solutions, Error>| Ok(columns(py, &found.map_err(value_error)?));
    let (cells, cancel) = (puzzles.getattr("cells")?, Cancel::default());
    macro_rules! try_classic {
        ($($digit:ty),*) => {$(
            if let (Shape::CLASSIC, Ok(cells)) = (shape, cells.extract::<PyReadonlyArray2<$digit>>()) {
                let grids = cells.as_slice()?.as_chunks::<81>().0;
                let work = || solver.cancel(cancel.clone()).solve_into(grids, shape, zeros);
                return done(interruptible(py, &cancel, work)?);
            }
        )*};
    }
    try_classic!(u8, i8, u16, i16, u32, i32, u64, i64);

    done(
        puzzles
            .extract::<Batch<'_>>()?
            .run(|items, cancel| solver.cancel(cancel).solve_into(items, shape, zeros))?,
    )
}
