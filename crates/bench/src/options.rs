//! What to measure, and for how long.

use std::time::Duration;

use crate::clock::nanos;
use crate::saved::Settings;
use crate::{Error, Model};

/// What to measure, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The default is `survey` and `throughput`. A run with a program always has `file` too.
    pub models: Vec<Model>,
    /// The solutions sought. The default, 2, proves uniqueness. In `file` it is always 1.
    pub limit: u64,
    /// The whole run's time. The default is a minute, or up to four for large corpora.
    pub budget: Option<Duration>,
    /// Keeps waits for a core out of the budget, on Linux. A busy machine then makes the run up to
    /// four times as long, and not its rounds fewer.
    pub makes_up_for_waits: bool,
    /// The time allowed for each puzzle. The default fits the budget.
    pub timeout: Option<Duration>,
    /// Fixes every isomorph and list.
    pub seed: u64,
    /// Times the puzzles as the corpus has them and in its order, not as random isomorphs.
    pub as_given: bool,
    /// The threads of `survey` and of verification, and the most that `scaling` tries.
    pub threads: usize,
    /// Which share of each corpus to run, from 1 to `shards`.
    pub shard: u32,
    /// The number of shares that each corpus is split into.
    pub shards: u32,
    /// The flags of `sudoku` with which the corpora were read. They are only recorded.
    pub read_flags: Vec<String>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            models: vec![Model::Survey, Model::Throughput],
            limit: 2,
            budget: None,
            makes_up_for_waits: false,
            timeout: None,
            seed: 0,
            as_given: false,
            threads: sudoku_pipeline::all_cores(),
            shard: 1,
            shards: 1,
            read_flags: Vec::new(),
        }
    }
}

impl Options {
    /// Fills in the defaults. They depend on nothing but the arguments, so that shards agree.
    pub(crate) fn resolve(&self, pairs: usize, puzzles: usize) -> Result<Settings, Error> {
        let refuse = |reason: &str| Err(Error::Setup(reason.to_owned()));
        if self.models.is_empty() {
            return refuse("there is no model to run");
        } else if self.limit == 0 || self.threads == 0 {
            return refuse("the limit and the threads must be at least 1");
        } else if !(1..=self.shards).contains(&self.shard) {
            return refuse("the shard must be from 1 to the number of shards");
        }
        let mut models = self.models.clone();
        models.sort();
        models.dedup();
        // A millisecond a puzzle is enough to answer and verify even the hardest 9x9 corpora.
        let seconds = (puzzles as u64 / u64::from(self.shards)).div_ceil(1000);
        let budget = (self.budget).unwrap_or(Duration::from_secs(seconds.clamp(60, 240)));
        // A solver leaves a corpus after two time-outs, which then take two thirds of the time that
        // this pair of a solver and a corpus has.
        let millis = (budget.as_millis() / (3 * pairs as u128)).clamp(10, 60_000);
        let timeout = (self.timeout).unwrap_or(Duration::from_millis(millis as u64));
        let is_file_only = models == [Model::File];
        Ok(Settings {
            limit: if is_file_only { 1 } else { self.limit },
            models,
            budget_ns: nanos(budget),
            timeout_ns: nanos(timeout),
            seed: self.seed,
            as_given: self.as_given,
            threads: self.threads,
            shards: self.shards,
            read_flags: self.read_flags.clone(),
        })
    }
}
