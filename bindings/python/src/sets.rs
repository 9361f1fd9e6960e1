//! `generate`, `shuffle`, `minimize` and `canon`.

use std::sync::atomic::Ordering;

use numpy::PyArray1;
use pyo3::prelude::*;
use sudoku_kit::{
    GenerateError, Generator, Grade, Minimizer, NoForm, Pattern, Puzzle, Shape, Shuffled, Shuffler,
    SolutionCount, Symmetry, canon_many,
};

use crate::arguments::{Answer, Batch, Failure, duration, parsed, value_error};
use crate::interrupt::{POLL, interruptible};

/// The arguments of Python's `generate`, as a `dict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    seed: u64,
    #[pyo3(item("box"))]
    shape: Option<String>,
    clues: Option<usize>,
    symmetry: String,
    difficulty: Vec<String>,
    se: Option<String>,
    pattern: Option<String>,
    solutions: String,
    hardest: bool,
    distinct: bool,
    grade: bool,
    effort: Option<u64>,
    threads: Option<usize>,
}

impl Options {
    fn generator(&self) -> PyResult<(Generator, Shape)> {
        let shape = parsed("box", self.shape.as_deref())?;
        let pattern = self
            .pattern
            .as_deref()
            .map(|text| Pattern::parse(text, shape));
        let pattern = pattern
            .transpose()
            .map_err(|it| value_error(format!("pattern: {it}")))?;
        let shape = shape
            .or(pattern.as_ref().map(Pattern::shape))
            .unwrap_or(Shape::CLASSIC);
        let grades = self
            .difficulty
            .iter()
            .map(|it| named("difficulty", it, Grade::ALL, Grade::name));
        let generator = Generator::new(self.seed)
            .shape(shape)
            .clues(self.clues)
            .symmetry(named(
                "symmetry",
                &self.symmetry,
                Symmetry::ALL,
                Symmetry::name,
            )?)
            .difficulties(&grades.collect::<PyResult<Vec<_>>>()?)
            .se(parsed("se", self.se.as_deref())?)
            .pattern(pattern)
            .solutions(named(
                "solutions",
                &self.solutions,
                SolutionCount::ALL,
                SolutionCount::name,
            )?)
            .hardest(self.hardest)
            .distinct(self.distinct)
            .with_grade(self.grade)
            .effort(self.effort)
            .threads(self.threads);
        Ok((generator, shape))
    }
}

fn named<T: Copy>(
    argument: &str,
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> PyResult<T> {
    all.iter()
        .copied()
        .find(|&it| name(it) == text)
        .ok_or_else(|| {
            let names = Vec::from_iter(all.iter().map(|&it| name(it))).join(", ");
            value_error(format!(
                "{argument}: expected one of {names}, and not {text:?}"
            ))
        })
}

/// The cells of a grid, the puzzles' cells, their solutions' cells, and any grades and ratings.
type Generated<'py> = (
    usize,
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<u8>>,
    Vec<&'static str>,
    Vec<f64>,
);

#[pyfunction]
pub fn generate(py: Python<'_>, start: u64, end: u64, options: Options) -> PyResult<Generated<'_>> {
    let (generator, shape) = options.generator()?;
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    let (mut grades, mut ratings) = (Vec::new(), Vec::new());
    let made = interruptible(py, |cancel| {
        let mut stream = generator.stream(start..end)?;
        while !cancel.load(Ordering::Relaxed) {
            if stream.wait(POLL) {
                let Some(made) = stream.next().transpose()? else {
                    break;
                };
                puzzles.extend(made.puzzle.cells());
                solutions.extend(made.solution.iter().flat_map(Puzzle::cells));
                solutions.resize(puzzles.len(), 0);
                grades.extend(made.grade.map(Grade::name));
                ratings.extend(made.se.map(|rating| f64::from(rating.er)));
            }
        }
        Ok::<(), GenerateError>(())
    })?;
    made.map_err(value_error)?;
    let [puzzles, solutions] = [puzzles, solutions].map(|cells| PyArray1::from_vec(py, cells));
    Ok((shape.cells(), puzzles, solutions, grades, ratings))
}

/// A puzzle and its solution, as lines.
type Lines = (String, Option<String>);

#[pyfunction]
pub fn shuffle(
    py: Python<'_>,
    puzzles: Batch<'_>,
    solutions: Option<Batch<'_>>,
    count: u64,
    seed: u64,
    threads: Option<usize>,
) -> PyResult<Vec<Answer<Vec<Lines>>>> {
    let shuffler = Shuffler::new(seed).count(count).threads(threads);
    puzzles.run_with(py, solutions.as_ref(), |puzzles, solutions, _| {
        let lines = |it: Shuffled| (it.puzzle.to_string(), it.solution.map(|it| it.to_string()));
        let shuffled = shuffler.shuffle_many(puzzles, Some(solutions));
        Answer::each(shuffled, |all| all.into_iter().map(lines).collect())
    })
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    puzzles: Batch<'_>,
    seed: u64,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<Answer<Lines>>> {
    let minimizer = Minimizer::new(seed)
        .timeout(duration(timeout)?)
        .threads(threads);
    puzzles.run(py, |items, cancel| {
        let minimized = minimizer.cancel(cancel).minimize_many(items);
        Answer::each(minimized, |it| {
            (it.puzzle.to_string(), Some(it.solution.to_string()))
        })
    })
}

/// The cells of one puzzle whose clues are spare, and those of which that was not settled.
#[pyfunction]
pub fn spare_clues(
    py: Python<'_>,
    puzzle: Batch<'_>,
    timeout: Option<f64>,
) -> PyResult<Answer<(Vec<usize>, Vec<usize>)>> {
    let minimizer = Minimizer::new(0).timeout(duration(timeout)?);
    let found = puzzle.run(py, |items, cancel| {
        minimizer.cancel(cancel).spare_clues(&items[0])
    })?;
    Ok(found.map(|it| (it.spare, it.unproved)).into())
}

#[pyfunction]
pub fn canon(
    py: Python<'_>,
    puzzles: Batch<'_>,
    threads: Option<usize>,
) -> PyResult<Vec<Answer<Lines>>> {
    puzzles.run(py, |items, _| {
        Answer::each(canon_many(items, threads), |it| (it.to_string(), None))
    })
}

impl From<NoForm> for Failure {
    fn from(cause: NoForm) -> Failure {
        match cause {
            NoForm::Invalid(cause) => cause.into(),
            cause => Failure::invalid(cause.to_string()),
        }
    }
}
