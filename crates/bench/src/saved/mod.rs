//! A run as its folder holds it. Every table and plot is derived from three of its files:
//! `manifest.json`, `samples.csv` and `puzzles.csv`.

mod folder;
mod host;
mod losses;
mod manifest;
mod order;
mod program_files;
mod rows;
mod sheet;

use std::path::PathBuf;

pub(crate) use folder::{CHART, PAGE, Recorder, SUMMARY, replace};
pub(crate) use host::{Build, Machine, anonymous};
use losses::RowCounts;
pub use manifest::{CorpusRecord, SolverRecord};
pub(crate) use manifest::{Manifest, SCHEMA, Settings, ShardRecord, limit_name};
pub(crate) use order::{Order, digest, mix};
pub(crate) use program_files::hash_files_of;
pub(crate) use rows::{Check, FailureKind, MissedPuzzle, PuzzleRow, Sample, Slice, SolverFailure};
pub(crate) use sheet::to_csv;

/// A saved run. It is displayed as its ranking tables and its conclusion.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) folder: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) samples: Vec<Sample>,
    pub(crate) puzzles: Vec<PuzzleRow>,
}

impl Run {
    /// Whether it ran to its end, and has all its shards if it was merged.
    pub fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    /// Whether any solver gave a wrong answer, lied about its time or remembered answers.
    pub fn has_wrong_answer(&self) -> bool {
        self.samples.iter().any(Sample::disqualifies)
    }

    /// The solvers that were entered.
    pub fn solvers(&self) -> &[SolverRecord] {
        &self.manifest.solvers
    }

    /// The corpora that they were given.
    pub fn corpora(&self) -> &[CorpusRecord] {
        &self.manifest.corpora
    }

    /// Its [`Options::read_flags`](crate::Options::read_flags).
    pub fn read_flags(&self) -> &[String] {
        &self.manifest.options.read_flags
    }
}
