//! `rate`, `hint`, `check` and `trace`.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use sudoku_kit::{Checker, Error, Hint, Hinter, Rater, Rating, Score, SeRating, Tracer, Wrong};

use crate::arguments::{Answer, Batch, describe, duration, parsed, value_error};

/// The fields of Python's `Rating`: the grade, the hardest technique, ER, EP and ED.
type RatingRow = (Option<&'static str>, Option<&'static str>, Option<[f64; 3]>);

#[pyfunction]
pub fn rate(
    puzzles: Batch<'_>,
    se: bool,
    ceiling: Option<&str>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<Answer<RatingRow>>> {
    let rater = Rater::new().timeout(duration(timeout)?).threads(threads);
    let rater = rater.ceiling(parsed("ceiling", ceiling)?);
    let graded = |it: Rating| (Some(it.grade.name()), it.hardest.map(|it| it.name()), None);
    let scored = |it: SeRating| {
        let scores = [it.er, it.ep, it.ed].map(f64::from);
        (None, it.hardest.map(|it| it.name()), Some(scores))
    };
    puzzles.run(|items, cancel| match se {
        true => Answer::each(rater.cancel(cancel).rate_se_many(items), scored),
        false => Answer::each(rater.cancel(cancel).rate_many(items), graded),
    })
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
) -> PyResult<Vec<Answer<(String, String)>>> {
    let stage = parsed("stage", Some(stage))?.unwrap_or_default();
    let hinter = Hinter::new().stage(stage).all(all).se(se);
    let hinter = hinter.timeout(duration(timeout)?);
    puzzles.run_with(position.as_ref(), |items, position, cancel| {
        let hints = match position {
            [position] => vec![hinter.cancel(cancel).hint_at(&items[0], position)],
            _ => hinter.cancel(cancel).hint_many(items, threads),
        };
        let written = |it: Hint| (serde_json::json!(it).to_string(), it.to_string());
        Answer::each(hints, written)
    })
}

/// The first flaw, the blank cells that are right, and all the blank cells.
type ScoreRow = (Option<String>, u32, u32);

#[pyfunction]
pub fn check(
    puzzles: Batch<'_>,
    grids: Batch<'_>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<Answer<ScoreRow>>> {
    let checker = Checker::new().timeout(duration(timeout)?).threads(threads);
    let scores = puzzles.run_with(Some(&grids), |puzzles, grids, cancel| {
        checker.cancel(cancel).check_many(puzzles, grids)
    })?;
    let row = |score: Score| {
        let (right, blanks) = score.blanks.unwrap_or_default();
        match score.wrong {
            Some(Wrong::Puzzle(cause)) => Err(cause),
            Some(Wrong::Grid(cause)) => Ok((Some(describe(&cause)), right, blanks)),
            wrong => Ok((wrong.map(|it| it.to_string()), right, blanks)),
        }
    };
    let scores = scores.map_err(value_error)?.into_iter();
    Ok(scores.map(|it| row(it).into()).collect())
}

/// A search's events, each as JSON.
#[pyfunction]
pub fn trace(
    puzzle: Batch<'_>,
    solver: &str,
    limit: u64,
    max_steps: u64,
) -> PyResult<Answer<Vec<String>>> {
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
