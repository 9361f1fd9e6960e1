//! `vicinity`.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use sudoku_kit::{Neighbour, Neighbours, Vicinity};

use crate::arguments::{Batch, Failure, OrFailure, parsed, value_error};
use crate::interrupt::{Cancel, POLL};

/// The most puzzles to hand over at a time.
const PART: usize = 1024;

/// The arguments of Python's `vicinity`, as a `dict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct VicinityOptions {
    remove: usize,
    add: usize,
    minimal: bool,
    pattern: bool,
    se: Option<String>,
    te: Option<(u32, u32)>,
    shard: (u32, u32),
    threads: Option<usize>,
}

/// The attributes of Python's `Neighbour`, as a `dict`.
#[derive(IntoPyObject)]
pub struct NeighbourFields {
    line: String,
    as_found: String,
    seed: String,
    te_depth: Option<u32>,
    er: Option<f64>,
}

impl From<Neighbour> for NeighbourFields {
    fn from(neighbour: Neighbour) -> NeighbourFields {
        NeighbourFields {
            line: neighbour.puzzle.to_string(),
            as_found: neighbour.as_found.to_string(),
            seed: neighbour.seed.to_string(),
            te_depth: neighbour.te_depth,
            er: neighbour.se.map(|rating| rating.er.into()),
        }
    }
}

/// A search under way.
#[pyclass(frozen)]
pub struct VicinitySearch {
    neighbours: Mutex<Neighbours>,
    cancel: Cancel,
}

#[pyfunction]
pub fn vicinity(
    seeds: Batch<'_>,
    known: Batch<'_>,
    options: VicinityOptions,
) -> PyResult<OrFailure<VicinitySearch>> {
    let cancel = Cancel::default();
    let mut vicinity = Vicinity::new(options.remove, options.add)
        .minimal(options.minimal)
        .pattern(options.pattern)
        .se(parsed("se", options.se.as_deref())?)
        .te(options.te.map(|(low, high)| low..=high))
        .shard(options.shard.0, options.shard.1)
        .threads(options.threads)
        .cancel(cancel.clone());
    vicinity.check().map_err(value_error)?;
    let placed = |name: &str, index: usize, failure: Failure| Failure {
        note: format!("{name} {index}: {}", failure.note),
        ..failure
    };
    let refused = known.run(|items, _| vicinity.add_known(items).into_iter().next())?;
    if let Some((index, cause)) = refused {
        return Ok(OrFailure::Failed(placed(
            "known puzzle",
            index,
            cause.into(),
        )));
    }
    let seeds = seeds.run(|items, _| {
        let seeds = items.iter().map(|item| vicinity.seed(item)).enumerate();
        seeds
            .map(|(index, seed)| seed.map_err(|it| placed("seed", index, it.into())))
            .collect()
    });
    let seeds = match seeds? {
        Ok(seeds) => Vec::into_iter(seeds).peekable(),
        Err(failure) => return Ok(OrFailure::Failed(failure)),
    };
    let neighbours = Mutex::new(vicinity.search(seeds).map_err(value_error)?);
    Ok(OrFailure::Found(VicinitySearch { neighbours, cancel }))
}

#[pymethods]
impl VicinitySearch {
    /// Extends `ready` by the puzzles that come within a moment, so that a signal at the return loses
    /// none. It gives whether the search has ended, and the seeds that are done.
    fn take(&self, ready: &Bound<'_, PyAny>) -> PyResult<(bool, u64)> {
        let (found, has_ended, seeds_done) = ready.py().detach(|| {
            let mut neighbours = self.neighbours.lock().expect("a panic ends the search");
            let (mut found, mut has_ended) = (Vec::new(), false);
            while !has_ended
                && found.len() < PART
                && neighbours.wait(POLL * u32::from(found.is_empty()))
            {
                let next = neighbours.next();
                has_ended = next.is_none();
                found.extend(next.map(NeighbourFields::from));
            }
            (found, has_ended, neighbours.seeds_done())
        });
        ready.call_method1("extend", (found,))?;
        Ok((has_ended, seeds_done))
    }

    fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl Drop for VicinitySearch {
    fn drop(&mut self) {
        self.cancel();
    }
}
