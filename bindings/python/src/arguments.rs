//! Python's arguments as the library's types, and the library's causes in Python's words.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sudoku_kit::{
    BadVicinity, Error, Invalid, NoForm, Puzzle, ReadOptions, Refusal, ToPuzzle, Unparsed, Verdict,
};

use crate::interrupt::{Cancel, interruptible};

/// What every batch call takes. It is `_inputs.Batch`.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    items: Items<'py>,
    #[pyo3(attribute("box"))]
    shape: Option<String>,
    symbols: Option<String>,
}

#[derive(FromPyObject)]
enum Items<'py> {
    Cells(PyReadonlyArray2<'py, u8>),
    Texts(Vec<PyBackedStr>),
}

/// One puzzle of a batch. After Ctrl-C it fails at once, which ends any job on the rest.
pub struct Item<'a> {
    puzzle: Unparsed<'a>,
    cancel: &'a AtomicBool,
    /// It is noted as a job reads the puzzle, since a second reading would slow a batch.
    has_rules: AtomicBool,
}

impl Item<'_> {
    /// Whether a job has read it, and found a variant.
    pub fn was_variant(&self) -> bool {
        self.has_rules.load(Ordering::Relaxed)
    }
}

impl Batch<'_> {
    /// Works on the puzzles without the GIL, until Ctrl-C.
    pub fn run<T: Send>(&self, work: impl FnOnce(&[Item<'_>], Cancel) -> T + Send) -> PyResult<T> {
        self.run_with(None, |items, _, cancel| work(items, cancel))
    }

    /// The same with a second batch, such as the solutions. Without one, that slice is empty.
    pub fn run_with<T: Send>(
        &self,
        other: Option<&Batch<'_>>,
        work: impl for<'a> FnOnce(&[Item<'a>], &[Item<'a>], Cancel) -> T + Send,
    ) -> PyResult<T> {
        let options = read_options(self.shape.as_deref(), self.symbols.as_deref())?;
        let cancel = Cancel::default();
        let first = self.items(&options, &cancel)?;
        let second = other.map_or(Ok(Vec::new()), |it| it.items(&options, &cancel))?;
        let work = || work(&first, &second, cancel.clone());
        Python::attach(|py| interruptible(py, &cancel, work))
    }

    /// How many cells each puzzle has, if they came as an array.
    pub fn width(&self) -> Option<usize> {
        match &self.items {
            Items::Cells(cells) => Some(cells.shape()[1]),
            Items::Texts(_) => None,
        }
    }

    fn items<'a>(
        &'a self,
        options: &'a ReadOptions,
        cancel: &'a Cancel,
    ) -> PyResult<Vec<Item<'a>>> {
        let item = |puzzle| Item {
            puzzle,
            cancel,
            has_rules: AtomicBool::new(false),
        };
        Ok(match &self.items {
            Items::Texts(texts) => {
                Vec::from_iter(texts.iter().map(|it| item(Unparsed::Text(it, options))))
            }
            Items::Cells(cells) => {
                let rows = cells.as_slice()?.chunks(cells.shape()[1].max(1));
                Vec::from_iter(rows.map(|it| item(Unparsed::Cells(it, options.shape))))
            }
        })
    }
}

impl ToPuzzle for Item<'_> {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        match self.cancel.load(Ordering::Relaxed) {
            true => Err(Error::NoPuzzle("a cancelled call".into())),
            false => self.puzzle.to_puzzle().inspect(|it| {
                let has_rules = it.problem().rules().is_some();
                self.has_rules.store(has_rules, Ordering::Relaxed);
            }),
        }
    }

    fn to_answer(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        self.puzzle.to_answer(puzzle)
    }

    fn write_classic(&self, cells: &mut [u8; 81]) -> bool {
        self.puzzle.write_classic(cells)
    }
}

pub fn read_options(shape: Option<&str>, symbols: Option<&str>) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.shape = parsed("box", shape)?;
    options.symbols = parsed("symbols", symbols)?;
    Ok(options)
}

/// The value of the argument with this name, if it was given.
pub fn parsed<T: std::str::FromStr<Err: Display>>(
    name: &str,
    text: Option<&str>,
) -> PyResult<Option<T>> {
    let value = text.map(str::parse).transpose();
    value.map_err(|cause| value_error(format!("{name}: {cause}")))
}

pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds.map(Duration::try_from_secs_f64).transpose() {
        Ok(duration) if duration != Some(Duration::ZERO) => Ok(duration),
        _ => Err(value_error(
            "timeout: expected a number of seconds above zero",
        )),
    }
}

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Why one puzzle got no result: its verdict and the cause. It is `_inputs.Failure`.
#[derive(IntoPyObject)]
pub struct Failure {
    pub verdict: &'static str,
    pub note: String,
}

/// A result, or a `Failure`, which arrives as a `dict`.
#[derive(IntoPyObject)]
pub enum OrFailure<T> {
    Found(T),
    Failed(Failure),
}

impl<T, E: Into<Failure>> From<Result<T, E>> for OrFailure<T> {
    fn from(result: Result<T, E>) -> OrFailure<T> {
        result.map_or_else(|cause| OrFailure::Failed(cause.into()), OrFailure::Found)
    }
}

impl<T> OrFailure<T> {
    pub fn each<R, E: Into<Failure>>(
        results: Vec<Result<R, E>>,
        convert: impl Fn(R) -> T,
    ) -> Vec<Self> {
        Vec::from_iter(results.into_iter().map(|it| it.map(&convert).into()))
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        let error = error.into();
        let verdict = match &error {
            Error::Refusal(refusal) => refusal.verdict().name(),
            _ => Verdict::Invalid.name(),
        };
        let note = match &error {
            Error::Invalid(cause)
            | Error::NoForm(NoForm::Invalid(cause))
            | Error::Vicinity(BadVicinity::NoForm(NoForm::Invalid(cause)))
            | Error::Refusal(Refusal::Invalid(cause) | Refusal::InvalidPosition(cause)) => {
                describe(cause)
            }
            Error::Refusal(refusal) if refusal.is_cut_short() => {
                format!("{error}: raise timeout")
            }
            _ => error.to_string(),
        };
        Failure { verdict, note }
    }
}

/// The cause, with advice that names Python's arguments.
pub fn describe(cause: &Invalid) -> String {
    cause.with_advice_as(|name, value| match value {
        Some(value) => format!("{name}={value:?}"),
        None if name == "ignore_drawings" => "`read` with ignore_drawings=True".to_owned(),
        None => format!("`{name}`"),
    })
}
