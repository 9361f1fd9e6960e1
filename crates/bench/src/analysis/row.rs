//! What one solver did on one corpus in one model.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::estimate::{Estimate, RoundId, quantile};
use super::ratio::{Ratio, mean};
use crate::saved::{
    Check, CorpusRecord, FailureKind, Order, PuzzleRow, Sample, Settings, SolverRecord,
};
use crate::{Model, Run};

/// What a row's time is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowStatus {
    Ok,
    /// The time is a lower bound.
    TimedOut,
    /// No other algorithm could confirm some answer, so the time does not count.
    Unverified,
    /// The run ended first.
    NotStarted,
    /// It gave a wrong answer on another corpus.
    Disqualified,
    Failed(FailureKind),
}

impl std::fmt::Display for RowStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            RowStatus::Ok => f.write_str("ok"),
            RowStatus::TimedOut => f.write_str("timeout"),
            RowStatus::Unverified => f.write_str("unverified"),
            RowStatus::NotStarted => f.write_str("not started"),
            RowStatus::Disqualified => f.write_str("disqualified"),
            RowStatus::Failed(fault) => fault.serialize(f),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ResultRow<'a> {
    pub solver: &'a SolverRecord,
    pub model: Model,
    /// Those that it was given, or those that an external solver was seen to use.
    pub threads: usize,
    /// The puzzles of its corpus that no two algorithms counted.
    pub trusted: usize,
    /// It started every puzzle of the corpus, or of the run's shards of it.
    pub ran_all: bool,
    pub status: RowStatus,
    /// The reason for a failure.
    pub reason: &'a str,
    /// It wrote no solutions, so only its counts were verified.
    pub counts_only: bool,
    /// The different puzzles of the corpus that it started.
    pub puzzles: usize,
    /// Those of them that got a verified, final answer every time.
    pub solved: usize,
    pub timeouts: usize,
    pub wrong: usize,
    /// The timed solves, in which a puzzle counts again for each isomorph and round.
    pub solves: u64,
    /// The mean nanoseconds a puzzle. Only a row that is `Ok` or `TimedOut` has a time.
    pub time: Option<Estimate>,
    /// The time of each call, ascending, in `survey` and `latency`.
    pub calls_ns: Vec<u64>,
    /// From 1. Rows that cannot be told apart share a rank. One that solved nothing has none,
    /// and nor has `scaling`.
    pub rank: Option<usize>,
    /// Its time over the first row's, or in `scaling` over its own on one thread.
    pub ratio: Option<Ratio>,
    /// In the order of shard and round, without those that ran nothing.
    pub samples: Vec<&'a Sample>,
    /// Its answers, in `survey`.
    pub answers: Vec<&'a PuzzleRow>,
}

/// Some rows of `samples.csv` and `puzzles.csv`.
#[derive(Default)]
pub(super) struct SavedRows<'a> {
    pub samples: Vec<&'a Sample>,
    pub answers: Vec<&'a PuzzleRow>,
}

impl<'a> ResultRow<'a> {
    pub(super) fn new(
        run: &'a Run,
        solver: &'a SolverRecord,
        corpus: &CorpusRecord,
        model: Model,
        threads: usize,
        saved: SavedRows<'a>,
    ) -> ResultRow<'a> {
        let (mut samples, answers) = (saved.samples, saved.answers);
        // The first sample that disqualifies the solver: on this corpus, or failing that on any.
        let offences =
            (run.samples.iter()).filter(|it| it.disqualifies() && it.solver == solver.name);
        let offence = offences.min_by_key(|it| it.corpus != corpus.name);
        let is_unsupported = |it: &&Sample| it.fault == Some(FailureKind::Unsupported);
        let offence = offence.filter(|_| !samples.iter().any(is_unsupported));
        let is_wrong_elsewhere = offence
            .is_some_and(|it| it.fault == Some(FailureKind::Wrong) && it.corpus != corpus.name);
        let failed = offence.or_else(|| samples.iter().copied().find(|it| it.fault.is_some()));
        samples.retain(|sample| sample.puzzles > 0);
        samples.sort_by_key(|sample| RoundId::of(sample));
        let count = |check| samples.iter().map(|it| it.count(check)).sum::<usize>();
        let status = match failed.and_then(|sample| sample.fault) {
            _ if is_wrong_elsewhere => RowStatus::Disqualified,
            Some(fault) => RowStatus::Failed(fault),
            None if samples.is_empty() => RowStatus::NotStarted,
            None if count(Check::Unverified) > 0 => RowStatus::Unverified,
            None if count(Check::Timeout) > 0 => RowStatus::TimedOut,
            None => RowStatus::Ok,
        };
        let is_timed = matches!(status, RowStatus::Ok | RowStatus::TimedOut);
        let time = is_timed.then(|| Estimate::of(&[mean(&samples)]));
        let misses = samples.iter().flat_map(|sample| &sample.misses);
        let missed: HashSet<usize> = misses.map(|miss| miss.index).collect();
        let puzzles = coverage(&run.manifest.options, corpus, &samples);
        let mut calls_ns: Vec<u64> = match model {
            _ if !is_timed => Vec::new(),
            Model::Latency => (samples.iter().flat_map(|sample| &sample.slices))
                .map(|slice| slice.ns)
                .collect(),
            _ => answers.iter().map(|answer| answer.ns).collect(),
        };
        calls_ns.sort_unstable();
        let (options, shards) = (&run.manifest.options, run.manifest.shards.iter());
        let laps = (shards.clone()).map(|it| Order::new(options, corpus, model, it.number).len);
        let ran_all = puzzles >= laps.sum();
        // Rounds that repeat one part of the corpus say nothing of the rest.
        let is_sampled = ran_all || samples.iter().any(|it| it.first != samples[0].first);
        let seen = Vec::from_iter(samples.iter().filter_map(|it| it.threads_seen));
        // A runtime's own threads, as a compiler's, are busy in a few rounds only.
        let seen = seen.iter().max().filter(|_| 2 * seen.len() > samples.len());
        ResultRow {
            solver,
            model,
            threads: seen.copied().unwrap_or(threads),
            trusted: shards.filter_map(|it| it.trusted.get(&corpus.name)).sum(),
            ran_all,
            status,
            reason: failed.map_or("", |sample| &sample.note),
            counts_only: samples.iter().any(|sample| sample.counts_only),
            puzzles,
            solved: puzzles.saturating_sub(missed.len()),
            timeouts: count(Check::Timeout),
            wrong: count(Check::Wrong),
            solves: samples.iter().map(|sample| sample.puzzles as u64).sum(),
            // The survey's stretches are not rounds.
            time: time.map(|time| match is_sampled && model != Model::Survey {
                true => time,
                false => Estimate::bare(time.value),
            }),
            calls_ns,
            rank: None,
            ratio: None,
            samples,
            answers,
        }
    }

    pub fn is_lower_bound(&self) -> bool {
        self.status == RowStatus::TimedOut
    }

    /// The value of its ratio, which is 1 for the row that the others are measured against.
    pub fn multiple(&self) -> f64 {
        self.ratio
            .as_ref()
            .map_or(1.0, |ratio| ratio.estimate.value)
    }

    pub fn rounds(&self) -> Option<usize> {
        (self.model != Model::Survey).then_some(self.samples.len())
    }

    /// The least nanoseconds a puzzle in any round of the usual length or more.
    pub fn best_round_ns(&self) -> Option<f64> {
        self.time.and(self.rounds())?;
        let mut lengths: Vec<usize> = self.samples.iter().map(|sample| sample.puzzles).collect();
        lengths.sort_unstable();
        let usual = quantile(&lengths, 0.5)?;
        let rounds = self.samples.iter().filter(|sample| sample.puzzles >= usual);
        let times = rounds.map(|sample| sample.ns as f64 / sample.puzzles as f64);
        times.reduce(f64::min)
    }

    /// The median, the 90th and 99th percentiles, and the maximum of the calls.
    pub fn quantiles_ns(&self) -> [Option<u64>; 4] {
        [0.5, 0.9, 0.99, 1.0].map(|share| quantile(&self.calls_ns, share))
    }

    pub fn guesses_per_puzzle(&self) -> Option<f64> {
        let guesses = self.samples.iter().map(|sample| sample.guesses as f64);
        self.time.map(|_| guesses.sum::<f64>() / self.solves as f64)
    }

    /// The time to build the solver or to start its process.
    pub fn setup_ns(&self) -> Option<u64> {
        self.samples.iter().map(|sample| sample.setup_ns).min()
    }

    /// All that a reader must be told beside the figures.
    pub fn remarks(&self) -> Vec<String> {
        let status = match self.status {
            RowStatus::Ok | RowStatus::NotStarted => None,
            RowStatus::TimedOut => Some(format!("{} timed out", self.timeouts)),
            RowStatus::Unverified => {
                Some("no other algorithm could confirm an answer; raise --timeout".to_owned())
            }
            RowStatus::Disqualified => Some("gave a wrong answer on another corpus".to_owned()),
            RowStatus::Failed(_) => Some(self.reason.to_owned()),
        };
        let counts_only = (self.counts_only).then(|| "counts only: wrote no solutions".to_owned());
        let is_timed = self.time.is_some();
        let is_alone = !matches!(self.model, Model::Survey | Model::Scaling);
        let threads = (is_timed && is_alone && self.threads > 1).then(|| {
            format!(
                "ran on {} threads, and is ranked by their CPU time",
                self.threads
            )
        });
        let trusted = (is_timed && self.trusted > 0 && self.model != Model::File).then(|| {
            format!(
                "uniqueness is taken on trust for {} of the corpus's puzzles, which no two algorithms counted",
                self.trusted
            )
        });
        [status, counts_only, threads, trusted]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// How many different puzzles the samples ran.
fn coverage(settings: &Settings, corpus: &CorpusRecord, samples: &[&Sample]) -> usize {
    let mut shards: BTreeMap<u32, (Order, HashSet<usize>)> = BTreeMap::new();
    for sample in samples {
        let (order, seen) = shards.entry(sample.shard).or_insert_with(|| {
            let order = Order::new(settings, corpus, sample.model, sample.shard);
            (order, HashSet::new())
        });
        for position in sample.first..sample.first + sample.puzzles as u64 {
            if seen.len() == order.len {
                break;
            }
            seen.insert(order.index(position));
        }
    }
    shards.values().map(|(_, seen)| seen.len()).sum()
}
