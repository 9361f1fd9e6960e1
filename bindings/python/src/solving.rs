//! `solve` and `solve_many`.

use std::cell::RefCell;

use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use sudoku_kit::{Error, Invalid, Shape, Solutions, Solved, Solver, Verdict};

use crate::arguments::{Answer, Batch, describe, duration, value_error};
use crate::interrupt::{Cancel, POLL, interruptible};

/// It is `_solving.Options`.
#[derive(FromPyObject)]
pub struct Options {
    limit: u64,
    timeout: Option<f64>,
    threads: Option<usize>,
    solver: Option<String>,
    stats: bool,
}

impl Options {
    fn solver(&self) -> PyResult<Solver> {
        let solver = Solver::new().limit(self.limit).threads(self.threads);
        let solver = solver.timeout(duration(self.timeout)?).stats(self.stats);
        match &self.solver {
            Some(name) => solver.engine(name).map_err(value_error),
            None => Ok(solver),
        }
    }
}

/// The verdict, the solution, the count, the note, the guesses and the dead ends.
type Row = (
    &'static str,
    Option<String>,
    u64,
    Option<String>,
    Option<u64>,
    Option<u64>,
);

fn row(solved: Solved) -> Row {
    let (guesses, dead_ends) = solved.stats.map(|it| (it.guesses, it.dead_ends)).unzip();
    let solution = solved.solution.map(|grid| grid.to_string());
    let note = solved.cause.as_ref().map(describe);
    (
        solved.verdict.name(),
        solution,
        solved.count,
        note,
        guesses,
        dead_ends,
    )
}

/// The usual call, on the caller's thread. It gives `None` for bad input, and for a search that is
/// too long to leave Ctrl-C waiting; `solve` then takes over.
#[pyfunction]
pub fn solve_text(py: Python<'_>, text: &str) -> Option<Row> {
    thread_local! {
        // Building an engine takes longer than solving an easy puzzle.
        static SOLVER: RefCell<Solver> = RefCell::new(Solver::new().threads(1).timeout(POLL));
    }
    let solved = py
        .detach(|| SOLVER.with_borrow_mut(|solver| solver.solve(text)))
        .ok()?;
    (!matches!(solved.verdict, Verdict::Unknown | Verdict::Solved)).then(|| row(solved))
}

/// The one puzzle of a batch.
#[pyfunction]
pub fn solve(py: Python<'_>, puzzle: Batch<'_>, options: Options) -> PyResult<Answer<Row>> {
    let solver = options.solver()?;
    match puzzle.run(py, |items, cancel| solver.cancel(cancel).solve(&items[0]))? {
        Err(error @ Error::Unsupported(_)) => Err(value_error(error)),
        solved => Ok(solved.map(row).map_err(Invalid::from).into()),
    }
}

/// The verdicts as indices of `_solving.VERDICTS`, the counts, the guesses and dead ends in turn,
/// and the index and note of each invalid puzzle.
type Columns<'py> = (
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<u64>>,
    Bound<'py, PyArray1<u64>>,
    Vec<(usize, String)>,
);

fn columns<'py>(py: Python<'py>, found: &Solutions) -> Columns<'py> {
    let code = |verdict: &Verdict| match verdict {
        Verdict::Unique => 0,
        Verdict::Multiple => 1,
        Verdict::Solved => 2,
        Verdict::None => 3,
        Verdict::Invalid => 4,
        _ => 5,
    };
    let stats = found
        .stats()
        .iter()
        .flat_map(|it| [it.guesses, it.dead_ends]);
    (
        PyArray1::from_iter(py, found.verdicts().iter().map(code)),
        PyArray1::from_slice(py, found.counts()),
        PyArray1::from_iter(py, stats),
        Vec::from_iter(
            found
                .causes()
                .map(|(index, cause)| (index, describe(cause))),
        ),
    )
}

#[pyfunction]
pub fn solve_texts<'py>(
    py: Python<'py>,
    puzzles: Batch<'_>,
    options: Options,
) -> PyResult<(Columns<'py>, Vec<Option<String>>)> {
    let solver = options.solver()?;
    let found = puzzles.run(py, |items, cancel| {
        let found = solver.cancel(cancel).solve_many(items)?;
        let lines = found
            .iter()
            .map(|solved| Some(solved.solution?.to_string()));
        let lines = lines.collect();
        Ok::<_, Error>((found, lines))
    })?;
    let (found, lines) = found.map_err(value_error)?;
    Ok((columns(py, &found), lines))
}

/// Writes the solutions into `zeros`. 9x9 puzzles are read where they lie, in any type of integer.
#[pyfunction]
pub fn solve_cells<'py>(
    py: Python<'py>,
    puzzles: &Bound<'py, PyAny>,
    shape: &str,
    options: Options,
    mut zeros: PyReadwriteArray2<'py, u8>,
) -> PyResult<Columns<'py>> {
    let (solver, zeros) = (options.solver()?, zeros.as_slice_mut()?);
    let shape: Shape = shape.parse().map_err(value_error)?;
    let done = |found: Result<Solutions, Error>| Ok(columns(py, &found.map_err(value_error)?));
    let cells = puzzles.getattr("cells")?;
    macro_rules! try_classic {
        ($($digit:ty),*) => {$(
            if let (Shape::CLASSIC, Ok(cells)) = (shape, cells.extract::<PyReadonlyArray2<$digit>>()) {
                let grids = cells.as_slice()?.as_chunks::<81>().0;
                let work = |cancel: Cancel| solver.cancel(cancel).solve_into(grids, shape, zeros);
                return done(interruptible(py, work)?);
            }
        )*};
    }
    try_classic!(u8, i8, u16, i16, u32, i32, u64, i64);

    done(puzzles.extract::<Batch<'_>>()?.run(py, |items, cancel| {
        solver.cancel(cancel).solve_into(items, shape, zeros)
    })?)
}
