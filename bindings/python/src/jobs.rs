//! `rate`, `hint`, `check` and `trace`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use sudoku_kit::{
    Accuracy, Checker, Error, Hint, Hinter, Rater, Shape, ToPuzzle, Tracer, Wrong, replies_at,
};

use crate::arguments::{Batch, Failure, Item, OrFailure, describe, duration, parsed, value_error};

/// The fields of Python's `Ratings`, as a `dict`. What is missing is empty text, or NaN.
#[derive(Default, IntoPyObject)]
pub struct RatingColumns {
    verdicts: Vec<&'static str>,
    grades: Vec<&'static str>,
    techniques: Vec<&'static str>,
    /// ER, EP and ED in turn.
    scores: Vec<f64>,
    depths: Vec<f64>,
    notes: BTreeMap<usize, String>,
}

/// `scale` is `grade`, `se` or `te`.
#[pyfunction]
pub fn rate(
    puzzles: Batch<'_>,
    scale: &str,
    ceiling: Option<&str>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<RatingColumns> {
    let rater = Rater::new().timeout(duration(timeout)?).threads(threads);
    let rater = rater.ceiling(parsed("ceiling", ceiling)?);
    let (mut all, mut depths) = (RatingColumns::default(), Vec::new());
    let mut add =
        |failure: Option<Failure>, grade: Option<_>, technique: Option<_>, scores: Option<_>| {
            all.verdicts
                .push(failure.as_ref().map_or("unique", |it| it.verdict));
            all.notes
                .extend(failure.map(|it| (all.grades.len(), it.note)));
            all.grades.push(grade.unwrap_or(""));
            all.techniques.push(technique.unwrap_or(""));
            all.scores.extend(scores.unwrap_or([f64::NAN; 3]));
        };
    puzzles.run(|items, cancel| match (scale, rater.cancel(cancel)) {
        ("te", rater) => rater.rate_te_many(items).into_iter().for_each(|it| {
            depths.push(it.as_ref().map_or(f64::NAN, |&depth| depth.into()));
            add(it.err().map(Failure::from), None, None, None);
        }),
        ("se", rater) => rater
            .rate_se_many(items)
            .into_iter()
            .for_each(|it| match it {
                Ok(it) => {
                    let scores = [it.er, it.ep, it.ed].map(f64::from);
                    add(None, None, it.hardest.map(|it| it.name()), Some(scores));
                }
                Err(refusal) => add(Some(refusal.into()), None, None, None),
            }),
        (_, rater) => rater.rate_many(items).into_iter().for_each(|it| match it {
            Ok(it) => add(
                None,
                Some(it.grade.name()),
                it.hardest.map(|it| it.name()),
                None,
            ),
            Err(refusal) => add(Some(refusal.into()), None, None, None),
        }),
    })?;
    Ok(RatingColumns { depths, ..all })
}

/// The hint for each puzzle as JSON and as text: from its start, or at the position for the first.
#[pyfunction]
pub fn hint(
    puzzles: Batch<'_>,
    position: Option<Batch<'_>>,
    stage: &str,
    all: bool,
    se: bool,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<OrFailure<(String, String)>>> {
    let stage = parsed("stage", Some(stage))?.unwrap_or_default();
    let hinter = Hinter::new().stage(stage).all(all).se(se);
    let hinter = hinter.timeout(duration(timeout)?);
    puzzles.run_with(position.as_ref(), |items, position, cancel| {
        let hints = match position {
            [position] => vec![hinter.cancel(cancel).hint_at(&items[0], position)],
            _ => hinter.cancel(cancel).hint_many(items, threads),
        };
        let written = |it: Hint| (serde_json::json!(it).to_string(), it.to_string());
        OrFailure::each(hints, written)
    })
}

/// Fields of Python's `Scores`, as a `dict`.
#[derive(Default, IntoPyObject)]
pub struct ScoreColumns {
    blanks: Vec<u32>,
    blanks_right: Vec<u32>,
    notes: BTreeMap<usize, String>,
    has_invalid_puzzle: bool,
}

#[pyfunction]
pub fn check(
    puzzles: Batch<'_>,
    grids: Batch<'_>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<ScoreColumns> {
    let checker = Checker::new().timeout(duration(timeout)?).threads(threads);
    let scores = puzzles.run_with(Some(&grids), |puzzles, grids, cancel| {
        checker.cancel(cancel).check_many(puzzles, grids)
    })?;
    let mut all = ScoreColumns::default();
    for (index, score) in scores.map_err(value_error)?.into_iter().enumerate() {
        let (right, blanks) = score.blanks.unwrap_or_default();
        all.blanks.push(blanks);
        all.blanks_right.push(right);
        all.has_invalid_puzzle |= matches!(score.wrong, Some(Wrong::Puzzle(_)));
        all.notes.extend(score.wrong.map(|wrong| match wrong {
            Wrong::Puzzle(cause) | Wrong::Grid(cause) => (index, describe(&cause)),
            wrong => (index, wrong.to_string()),
        }));
    }
    Ok(all)
}

/// The replies in each puzzle's list, which is JSON.
#[pyfunction]
pub fn replies(puzzles: Batch<'_>, lists: Vec<String>) -> PyResult<Vec<Vec<String>>> {
    let split = |(puzzle, list): (&Item<'_>, &String)| {
        let shape = puzzle.to_puzzle().map_or(Shape::CLASSIC, |it| it.shape());
        let replies = replies_at(list.as_bytes(), "", shape);
        Vec::from_iter(replies.iter().map(|it| String::from_utf8_lossy(it).into()))
    };
    puzzles.run(|items, _| items.iter().zip(&lists).map(split).collect())
}

/// For puzzles that each have so many replies, and so many right ones.
#[pyfunction]
pub fn pass_at(k: usize, samples: Vec<usize>, right: Vec<usize>) -> f64 {
    let mut accuracy = Accuracy::default();
    (samples.into_iter().zip(right)).for_each(|it| accuracy.count_rows(it.0, it.1, 1));
    accuracy.pass_at(k)
}

/// A search's events, each as JSON.
#[pyfunction]
pub fn trace(
    puzzle: Batch<'_>,
    solver: &str,
    limit: u64,
    max_steps: u64,
) -> PyResult<OrFailure<Vec<String>>> {
    let tracer = Tracer::new(solver).map_err(value_error)?;
    let tracer = tracer.limit(limit).max_steps(max_steps);
    let events = puzzle.run(|items, cancel| {
        let mut events = Vec::new();
        let end = tracer.stream(&items[0], |replay| {
            events.extend(serde_json::to_string(replay));
            match cancel.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        end.map(|_| events)
    })?;
    match events {
        Err(error @ Error::Unsupported(_)) => Err(value_error(error)),
        events => Ok(events.into()),
    }
}
