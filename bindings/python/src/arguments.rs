//! Python's arguments as the library's types, and the library's causes in Python's words.

use std::fmt::Display;
use std::sync::atomic::Ordering;
use std::time::Duration;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sudoku_kit::{Error, Invalid, Puzzle, ReadOptions, Refusal, Setting, Shape, ToPuzzle, Unrated};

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

/// One puzzle of a batch, which is read on the thread that works on it.
pub struct Item<'a> {
    content: Content<'a>,
    reading: &'a (ReadOptions, Cancel),
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Cells(&'a [u8]),
    Text(&'a str),
}

impl Batch<'_> {
    /// Works on the puzzles without the GIL, until Ctrl-C.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&[Item<'_>], Cancel) -> T + Send,
    ) -> PyResult<T> {
        self.run_with(py, None, |items, _, cancel| work(items, cancel))
    }

    /// The same with a second batch, such as the solutions. Without one, that slice is empty.
    pub fn run_with<T: Send>(
        &self,
        py: Python<'_>,
        other: Option<&Batch<'_>>,
        work: impl for<'a> FnOnce(&[Item<'a>], &[Item<'a>], Cancel) -> T + Send,
    ) -> PyResult<T> {
        let options = read_options(self.shape.as_deref(), self.symbols.as_deref())?;
        let first = self.contents()?;
        let second = other.map_or(Ok(Vec::new()), Batch::contents)?;
        interruptible(py, |cancel| {
            let reading = &(options, cancel.clone());
            let [first, second] = [first, second].map(|contents| {
                Vec::from_iter(
                    contents
                        .into_iter()
                        .map(|content| Item { content, reading }),
                )
            });
            work(&first, &second, cancel)
        })
    }

    fn contents(&self) -> PyResult<Vec<Content<'_>>> {
        Ok(match &self.items {
            Items::Texts(texts) => texts.iter().map(|text| Content::Text(text)).collect(),
            Items::Cells(cells) => {
                let rows = cells.as_slice()?.chunks(cells.shape()[1].max(1));
                rows.map(Content::Cells).collect()
            }
        })
    }
}

impl ToPuzzle for Item<'_> {
    fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let (options, cancel) = self.reading;
        match (self.content, options.shape) {
            // After Ctrl-C the rest of a batch fails at once, whatever the job is.
            _ if cancel.load(Ordering::Relaxed) => Err(Error::NoPuzzle("a cancelled call".into())),
            (Content::Cells(cells), Some(shape)) => Puzzle::from_cells(shape, cells),
            (Content::Cells(cells), None) => cells.to_puzzle(),
            (Content::Text(text), None) if options.symbols.is_none() => text.to_puzzle(),
            (Content::Text(text), _) => Puzzle::parse(text, options),
        }
    }

    fn write_classic(&self, cells: &mut [u8; 81]) -> bool {
        let options = &self.reading.0;
        let is_plain =
            options.shape.is_none_or(|it| it == Shape::CLASSIC) && options.symbols.is_none();
        is_plain
            && match self.content {
                Content::Cells(from) => from.write_classic(cells),
                Content::Text(from) => from.write_classic(cells),
            }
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
    let positive = |seconds| {
        Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|it| !it.is_zero())
    };
    let refusal = || value_error("timeout: expected a number of seconds above zero");
    seconds
        .map(|it| positive(it).ok_or_else(refusal))
        .transpose()
}

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Why one puzzle got no result: its verdict and the cause. It is `_inputs.Failure`.
#[derive(IntoPyObject)]
pub struct Failure {
    verdict: &'static str,
    note: String,
}

/// A result, or a `Failure`, which arrives as a `dict`.
#[derive(IntoPyObject)]
pub enum Answer<T> {
    Found(T),
    Failed(Failure),
}

impl<T, E: Into<Failure>> From<Result<T, E>> for Answer<T> {
    fn from(result: Result<T, E>) -> Answer<T> {
        result.map_or_else(|cause| Answer::Failed(cause.into()), Answer::Found)
    }
}

impl<T> Answer<T> {
    pub fn each<R, E: Into<Failure>>(
        results: Vec<Result<R, E>>,
        convert: impl Fn(R) -> T,
    ) -> Vec<Self> {
        Vec::from_iter(results.into_iter().map(|it| it.map(&convert).into()))
    }
}

impl Failure {
    pub fn invalid(note: String) -> Failure {
        let verdict = sudoku_kit::Verdict::Invalid.name();
        Failure { verdict, note }
    }
}

impl From<Invalid> for Failure {
    fn from(cause: Invalid) -> Failure {
        Failure::invalid(describe(&cause))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        let verdict = refusal.verdict().name();
        let note = match refusal {
            Refusal::Invalid(cause) | Refusal::InvalidPosition(cause) => describe(&cause),
            Refusal::Unproven | Refusal::Unrated(Unrated::Stopped(_)) => {
                format!("{refusal}: raise timeout")
            }
            refusal => refusal.to_string(),
        };
        Failure { verdict, note }
    }
}

/// The cause, with advice that names Python's arguments.
pub fn describe(cause: &Invalid) -> String {
    let spell = |setting, value: Option<&str>| {
        let name = match setting {
            Setting::Shape => "box",
            Setting::Symbols => "symbols",
            Setting::Column => "column",
            _ => "format",
        };
        value.map_or(format!("`{name}`"), |value| format!("{name}={value:?}"))
    };
    let message = cause.with_advice();
    (cause.advice()).map_or(message.clone(), |advice| advice.reword(&message, spell))
}
