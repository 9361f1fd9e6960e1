//! `manifest.json`: everything needed to repeat a run, and nothing that names a person or a host.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudoku_core::{Limits, Shape};
use sudoku_runner::PuzzleKind;

use super::RowCounts;
use super::host::{self, Build, Machine};
use crate::Model;

/// The version of a run's files. Each version keeps a fixture in `tests/fixtures`.
pub(crate) const SCHEMA: u32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub schema_version: u32,
    /// False until the run has ended by itself.
    pub complete: bool,
    pub options: Settings,
    pub build: Build,
    pub solvers: Vec<SolverRecord>,
    pub corpora: Vec<CorpusRecord>,
    /// Never empty. A run that was not split is shard 1 of 1.
    pub shards: Vec<ShardRecord>,
    /// Unknown until the run has ended, and in schema 1.
    pub rows: Option<RowCounts>,
    /// A sentence for each file that was found on opening to have lost rows.
    #[serde(skip)]
    pub losses: Vec<String>,
}

impl Manifest {
    /// The numbers of the shards that this folder lacks.
    pub fn missing_shards(&self) -> impl Iterator<Item = u32> {
        (1..=self.options.shards).filter(|&number| !self.has_shard(number))
    }

    pub fn has_shard(&self, number: u32) -> bool {
        self.shards.iter().any(|shard| shard.number == number)
    }

    pub fn solver(&self, name: &str) -> Option<&SolverRecord> {
        self.solvers.iter().find(|solver| solver.name == name)
    }

    /// The corpus of a saved row, unless it or the row's solver is not of this run.
    pub fn check_names(&self, solver: &str, corpus: &str) -> Result<&CorpusRecord, String> {
        let unknown = |kind, name| format!("the {kind} `{name}` is not in the manifest");
        self.solver(solver)
            .ok_or_else(|| unknown("solver", solver))?;
        self.corpus(corpus).ok_or_else(|| unknown("corpus", corpus))
    }

    pub fn corpus(&self, name: &str) -> Option<&CorpusRecord> {
        self.corpora.iter().find(|corpus| corpus.name == name)
    }
}

/// The [`Options`](crate::Options) with their defaults filled in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub models: Vec<Model>,
    pub limit: u64,
    pub budget_ns: u64,
    pub timeout_ns: u64,
    pub seed: u64,
    pub as_given: bool,
    pub threads: usize,
    pub shards: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub read_flags: Vec<String>,
}

impl Settings {
    pub fn budget(&self) -> Duration {
        Duration::from_nanos(self.budget_ns)
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_nanos(self.timeout_ns)
    }

    /// A program shows one solution, and cannot be asked for more.
    pub fn limit_in(&self, model: Model) -> u64 {
        if model == Model::File { 1 } else { self.limit }
    }

    pub fn limit_name(&self) -> String {
        limit_name(self.limit)
    }
}

/// A limit as `--limit` takes it.
pub(crate) fn limit_name(limit: u64) -> String {
    match limit {
        Limits::ALL => "all".to_owned(),
        limit => limit.to_string(),
    }
}

/// A solver as a run's manifest describes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SolverRecord {
    /// Its name in the results. A second entry of `dlx` is `dlx#2`.
    pub name: String,
    /// The name that it was entered under.
    pub engine: String,
    /// The instructions that it ran on, `external` for a runner, or `program`.
    pub backend: String,
    /// The command of a runner or a program. It is text from a file: do not run it unasked.
    pub command: Option<String>,
    /// The SHA-256 of each file that its command names.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// Its version or its flags, as the user gave them.
    pub version: Option<String>,
}

impl SolverRecord {
    /// Whether it is an ordinary program, to be entered with [`Entrant::program`](crate::Entrant::program).
    pub fn is_program(&self) -> bool {
        self.backend == "program"
    }

    /// What tells this build of it from another: its version, and the hashes of its files.
    pub(crate) fn build(&self) -> Vec<String> {
        let files =
            (self.files.iter()).map(|(file, hash)| format!("{file} has SHA-256 {hash:.12}"));
        self.version.iter().cloned().chain(files).collect()
    }
}

/// A corpus as a run's manifest describes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CorpusRecord {
    /// Its name in the results.
    pub name: String,
    pub(crate) grid: String,
    pub(crate) boxes: String,
    /// Its puzzles are pencil marks.
    #[serde(default)]
    pub(crate) marks: bool,
    /// Its puzzles are variants.
    #[serde(default)]
    pub(crate) rules: bool,
    pub(crate) puzzles: usize,
    pub(crate) sha256: String,
    pub(crate) paths: Vec<String>,
}

impl CorpusRecord {
    /// Where its file may be on this machine. There is no such place if it came from no file.
    pub fn paths(&self) -> Vec<PathBuf> {
        let paths = self.paths.iter().map(|path| host::personal(path));
        paths.flat_map(|path| host::spellings(&path)).collect()
    }

    /// Its puzzles in a few words, such as `9x9` or `6x6 variants`.
    pub(crate) fn kind_name(&self) -> String {
        match (self.rules, self.marks) {
            (true, _) => format!("{} {}", self.grid, PuzzleKind::Variants),
            (false, true) => format!("{} {}", self.grid, PuzzleKind::Marks),
            (false, false) => self.grid.clone(),
        }
    }

    /// The shape of its puzzles, unless they have no boxes or the manifest is damaged.
    pub fn shape(&self) -> Option<Shape> {
        self.boxes.parse().ok()
    }
}

/// The part of a run that one machine made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShardRecord {
    pub number: u32,
    pub complete: bool,
    /// In UTC, as RFC 3339.
    pub started: String,
    pub seconds: f64,
    /// The part of `seconds` that went in waits for a core, and was not charged to the budget.
    #[serde(default)]
    pub excused_seconds: f64,
    /// What a solver that does nothing takes in `throughput`.
    pub harness_ns_per_puzzle: f64,
    pub machine: Machine,
    /// By corpus, the puzzles whose count of solutions rests on a solution column, or on one reference.
    #[serde(default)]
    pub trusted: BTreeMap<String, usize>,
}
