//! `generate`, `shuffle`, `minimize` and `canon`.

use std::sync::atomic::Ordering;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use sudoku_kit::{
    GenerateError, Generator, Grade, Invalid, Minimality, Minimizer, Pattern, Puzzle, Refusal,
    RuleKind, Shape, Shuffler, SolutionCount, Symmetry, ToPuzzle, canon_many,
};

use crate::arguments::{Batch, OrFailure, duration, parsed, value_error};
use crate::grids::GridColumns;
use crate::interrupt::{Cancel, POLL, interruptible};

/// The arguments of Python's `generate`, as a `dict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GenerateOptions {
    seed: u64,
    #[pyo3(item("box"))]
    shape: Option<String>,
    size: Option<usize>,
    rules: Vec<String>,
    clues: Option<usize>,
    symmetry: Option<String>,
    difficulty: Vec<String>,
    se: Option<String>,
    pattern: Option<String>,
    solutions: Option<String>,
    hardest: bool,
    distinct: bool,
    grade: bool,
    effort: Option<u64>,
    threads: Option<usize>,
}

impl GenerateOptions {
    fn generator(&self) -> PyResult<Generator> {
        let shape = parsed("box", self.shape.as_deref())?;
        let shape = shape.or(self.size.and_then(Shape::for_variant));
        let rules: Result<Vec<_>, _> = self.rules.iter().map(|it| RuleKind::named(it)).collect();
        let pattern = (self
            .pattern
            .as_ref()
            .map(|text| Pattern::parse(text, shape)))
        .transpose();
        let grades =
            (self.difficulty.iter()).flat_map(|it| parsed("difficulty", Some(it)).transpose());
        let symmetry = parsed("symmetry", self.symmetry.as_deref())?;
        let solutions = parsed("solutions", self.solutions.as_deref())?;
        Ok(Generator::new(self.seed)
            .shape(shape.unwrap_or(Shape::CLASSIC))
            .rules(&rules.map_err(|it| value_error(format!("rules: {it}")))?)
            .clues(self.clues)
            .symmetry(symmetry.unwrap_or(Symmetry::None))
            .difficulties(&grades.collect::<PyResult<Vec<_>>>()?)
            .se(parsed("se", self.se.as_deref())?)
            .pattern(pattern.map_err(|it| value_error(format!("pattern: {it}")))?)
            .solutions(solutions.unwrap_or(SolutionCount::One))
            .hardest(self.hardest)
            .distinct(self.distinct)
            .with_grade(self.grade)
            .effort(self.effort)
            .threads(self.threads))
    }
}

/// The fields of Python's `Generated`, as a `dict`.
#[derive(IntoPyObject)]
pub struct GeneratedColumns<'py> {
    puzzles: Bound<'py, PyArray2<u8>>,
    solutions: Bound<'py, PyArray2<u8>>,
    minimal: Bound<'py, PyArray1<bool>>,
    grades: Vec<&'static str>,
    er: Vec<f64>,
    /// The text of each puzzle, if they are variants.
    lines: Vec<String>,
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    start: u64,
    end: u64,
    options: GenerateOptions,
) -> PyResult<GeneratedColumns<'_>> {
    let stream = options.generator()?.stream(start..end);
    let (mut stream, cancel) = (stream.map_err(value_error)?, Cancel::default());
    let size = [(end - start) as usize, stream.shape().cells()];
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    let (mut minimal, mut grades, mut er) = (Vec::new(), Vec::new(), Vec::new());
    let mut lines = Vec::new();
    let made = interruptible(py, &cancel, || {
        while !cancel.load(Ordering::Relaxed) {
            if stream.wait(POLL) {
                let Some(made) = stream.next().transpose()? else {
                    break;
                };
                puzzles.extend(made.puzzle.cells());
                lines.extend(
                    made.puzzle
                        .problem()
                        .rules()
                        .map(|_| made.puzzle.to_string()),
                );
                solutions.extend(made.solution.iter().flat_map(Puzzle::cells));
                solutions.resize(puzzles.len(), 0);
                minimal.push(made.minimality == Minimality::Minimal);
                grades.extend(made.grade.map(Grade::name));
                er.extend(made.se.map(|rating| f64::from(rating.er)));
            }
        }
        // This waits for its threads, which must not be done with the GIL held.
        drop(stream);
        Ok::<(), GenerateError>(())
    })?;
    made.map_err(value_error)?;
    Ok(GeneratedColumns {
        puzzles: PyArray1::from_vec(py, puzzles).reshape(size)?,
        solutions: PyArray1::from_vec(py, solutions).reshape(size)?,
        minimal: PyArray1::from_vec(py, minimal),
        grades,
        er,
        lines,
    })
}

/// `start` is the index of the first puzzle in the caller's whole batch.
#[pyfunction]
pub fn shuffle(
    puzzles: Batch<'_>,
    solutions: Option<Batch<'_>>,
    start: u64,
    count: u64,
    seed: u64,
    threads: Option<usize>,
) -> PyResult<GridColumns> {
    let shuffler = Shuffler::new(seed).count(count).threads(threads);
    let mut grids = GridColumns::new(puzzles.width());
    puzzles.run_with(solutions.as_ref(), |puzzles, solutions, _| {
        let shuffled = shuffler.shuffle_many_from(start, puzzles, Some(solutions));
        for (index, result) in shuffled.into_iter().enumerate() {
            match result {
                Ok(all) => {
                    (all.iter()).for_each(|it| grids.push(Some(&it.puzzle), it.solution.as_ref()))
                }
                Err(cause) => grids.fail(index, count, cause),
            }
        }
        grids
    })
}

#[pyfunction]
pub fn minimize(
    puzzles: Batch<'_>,
    start: u64,
    seed: u64,
    effort: u32,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<GridColumns> {
    let minimizer = Minimizer::new(seed).effort(effort).threads(threads);
    let minimizer = minimizer.timeout(duration(timeout)?);
    let mut grids = GridColumns::new(puzzles.width());
    puzzles.run(|items, cancel| {
        let results = minimizer.cancel(cancel).minimize_many_from(start, items);
        for (index, result) in results.into_iter().enumerate() {
            match result {
                Ok(it) => {
                    grids.push(Some(&it.puzzle), Some(&it.solution));
                    (grids.unproved)
                        .extend((it.minimality != Minimality::Minimal).then_some(index));
                }
                Err(cause) => grids.fail(index, 1, cause),
            }
        }
        grids
    })
}

/// The cells of one puzzle whose clues are spare, the names of its spare drawn clues, and how many
/// clues were not settled.
type CellsNamesAndUnproved = (Vec<usize>, Vec<String>, usize);

#[pyfunction]
pub fn spare_clues(
    puzzle: Batch<'_>,
    timeout: Option<f64>,
) -> PyResult<OrFailure<CellsNamesAndUnproved>> {
    let minimizer = Minimizer::new(0).timeout(duration(timeout)?);
    let found = puzzle.run(|items, cancel| {
        let puzzle = items[0].to_puzzle().map_err(Invalid::from)?;
        let found = minimizer.cancel(cancel).spare_clues(&puzzle)?;
        let names = found
            .spare_rules
            .iter()
            .map(|it| it.describe(puzzle.problem()));
        let unproved = found.unproved.len() + found.unproved_rules.len();
        Ok::<_, Refusal>((found.spare, names.collect(), unproved))
    })?;
    Ok(found.into())
}

#[pyfunction]
pub fn canon(puzzles: Batch<'_>, threads: Option<usize>) -> PyResult<GridColumns> {
    let mut grids = GridColumns::new(puzzles.width());
    puzzles.run(|items, _| {
        for (index, result) in canon_many(items, threads).into_iter().enumerate() {
            match result {
                Ok(form) => grids.push(Some(&form), None),
                Err(cause) => grids.fail(index, 1, cause),
            }
        }
        grids
    })
}
