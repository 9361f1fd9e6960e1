//! The rows of `samples.csv` and `puzzles.csv`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::sheet::{list, text};
use super::{Manifest, Order, anonymous};
use crate::Model;

/// A row with more threads than this is damaged.
const MOST_THREADS: usize = 4096;

/// Schema 1 saved a false stopwatch as a wrong answer whose note starts with this.
const FALSE_TIME: &str = "lied about its time";

/// One solver's whole round, or one stretch of its survey.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    #[serde(with = "text")]
    pub solver: String,
    #[serde(with = "text")]
    pub corpus: String,
    pub model: Model,
    pub threads: usize,
    pub shard: u32,
    pub round: u32,
    /// A second entry of the solver, made by the harness to measure the noise floor.
    pub twin: bool,
    /// The position of its first puzzle in the model's [`Order`].
    pub first: u64,
    pub puzzles: usize,
    pub ns: u64,
    /// For people only: the analysis divides afresh.
    pub ns_per_puzzle: Option<f64>,
    pub setup_ns: u64,
    pub solutions: u64,
    pub guesses: u64,
    pub dead_ends: u64,
    /// An external solver that writes no solution at this limit.
    pub counts_only: bool,
    /// A digest of the bytes that the solver was given.
    pub input: String,
    pub fault: Option<FailureKind>,
    #[serde(with = "text")]
    pub note: String,
    /// Every puzzle that got no verified, final answer.
    #[serde(with = "list")]
    pub misses: Vec<MissedPuzzle>,
    /// The timed calls in the order of the list. The survey has them in `puzzles.csv` instead.
    #[serde(with = "list")]
    pub slices: Vec<Slice>,
    /// The altered puzzles that it answered rightly in an audit, which is a row with no timed puzzle.
    #[serde(default)]
    pub audited: usize,
    /// The part of `ns` in which other processes had the core, if that is known. From schema 3
    /// it is 0 where the clock left it out.
    pub waited_ns: Option<u64>,
    /// The usual and the mean time of a fixed piece of work that is run around its turns.
    pub reference_ns: Option<u64>,
    pub reference_mean_ns: Option<u64>,
    /// The threads that an external solver was seen to use, if it used several.
    pub threads_seen: Option<usize>,
}

impl Sample {
    pub const COLUMNS: &str = "solver,corpus,model,threads,shard,round,twin,first,puzzles,ns,\
        ns_per_puzzle,setup_ns,solutions,guesses,dead_ends,counts_only,input,fault,note,misses,slices,\
        audited,waited_ns,reference_ns,reference_mean_ns,threads_seen";

    pub fn count(&self, check: Check) -> usize {
        let misses = self.misses.iter();
        misses.filter(|miss| miss.check == check).count()
    }

    pub fn failure(&self) -> Option<SolverFailure> {
        self.fault
            .map(|fault| SolverFailure::new(fault, &self.note))
    }

    pub fn disqualifies(&self) -> bool {
        self.fault.is_some_and(FailureKind::disqualifies)
    }

    /// Notes a failure, unless that would hide one that disqualifies the solver.
    pub fn fail(&mut self, failure: SolverFailure) {
        if !self.disqualifies() {
            (self.fault, self.note) = (Some(failure.fault), failure.note);
        }
    }

    /// Brings a row of an earlier schema up to date.
    pub fn migrate(&mut self) {
        if self.fault == Some(FailureKind::Wrong) && self.note.starts_with(FALSE_TIME) {
            self.fault = Some(FailureKind::Lied);
        }
    }

    /// Refuses a row that no run with this manifest could have written.
    pub fn check(&self, manifest: &Manifest) -> Result<(), String> {
        let corpus = manifest.check_names(&self.solver, &self.corpus)?;
        if !manifest.has_shard(self.shard) {
            return Err(format!("shard {} is not in the manifest", self.shard));
        }
        let lap = Order::new(&manifest.options, corpus, self.model, self.shard).len;
        let sliced = (self.slices.iter()).try_fold(0usize, |sum, s| sum.checked_add(s.puzzles));
        let end = self.first.checked_add(self.puzzles as u64);
        let fits = match self.model {
            Model::Survey => end.is_some_and(|end| end <= lap as u64),
            _ => sliced == Some(self.puzzles) && end.is_some(),
        };
        let in_range = self.puzzles <= Order::LONGEST && (1..=MOST_THREADS).contains(&self.threads);
        if fits && in_range && lap > 0 {
            Ok(())
        } else {
            Err("its puzzles, slices or threads do not fit the run".to_owned())
        }
    }
}

/// One timed call. It is written `ns` for one puzzle, and `puzzles@ns` for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slice {
    pub puzzles: usize,
    pub ns: u64,
}

impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.puzzles {
            1 => write!(f, "{}", self.ns),
            puzzles => write!(f, "{puzzles}@{}", self.ns),
        }
    }
}

impl FromStr for Slice {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Slice, Self::Err> {
        let (puzzles, ns) = text.split_once('@').unwrap_or(("1", text));
        Ok(Slice {
            puzzles: puzzles.parse::<std::num::NonZeroUsize>()?.get(),
            ns: ns.parse()?,
        })
    }
}

/// A puzzle that got no verified, final answer. It is written `timeout@index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MissedPuzzle {
    pub check: Check,
    /// The puzzle's place in the corpus, from 0.
    pub index: usize,
}

impl fmt::Display for MissedPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.check.serialize(&mut *f)?;
        write!(f, "@{}", self.index)
    }
}

impl FromStr for MissedPuzzle {
    type Err = ();

    fn from_str(text: &str) -> Result<MissedPuzzle, ()> {
        let (check, index) = text.split_once('@').ok_or(())?;
        Ok(MissedPuzzle {
            check: serde_json::from_value(check.into()).map_err(drop)?,
            index: index.parse().map_err(drop)?,
        })
    }
}

/// What the harness made of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Check {
    /// Final, and verified.
    Ok,
    Timeout,
    Wrong,
    /// Final, but no other algorithm could confirm or refute it.
    Unverified,
}

/// Why a solver left a corpus, or never started it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FailureKind {
    Wrong,
    Panicked,
    Crashed,
    Hung,
    /// An external solver broke the protocol.
    Garbled,
    Unsupported,
    /// This machine cannot run it, or the budget has no room for it.
    Skipped,
    /// An external solver reported a time that cannot be true.
    Lied,
    /// It answered puzzles much faster for having seen them before.
    Remembered,
    /// An external solver is an ordinary program, which does not speak the protocol.
    #[serde(rename = "not a runner")]
    NotARunner,
}

impl FailureKind {
    /// Whether it takes seconds to detect, and does not depend on the corpus.
    pub fn is_slow_to_find(self) -> bool {
        matches!(
            self,
            FailureKind::Hung
                | FailureKind::NotARunner
                | FailureKind::Lied
                | FailureKind::Remembered
        )
    }

    /// Whether it fails the run, and voids the solver's times on every corpus.
    pub fn disqualifies(self) -> bool {
        matches!(
            self,
            FailureKind::Wrong | FailureKind::Lied | FailureKind::Remembered
        )
    }
}

/// A [`FailureKind`] and its reason, on one line.
#[derive(Clone, Debug)]
pub(crate) struct SolverFailure {
    pub fault: FailureKind,
    pub note: String,
}

impl SolverFailure {
    pub fn new(fault: FailureKind, note: impl fmt::Display) -> SolverFailure {
        SolverFailure {
            fault,
            note: anonymous(&note.to_string()).replace(char::is_control, " "),
        }
    }
}

/// One answer of the survey.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PuzzleRow {
    #[serde(with = "text")]
    pub solver: String,
    #[serde(with = "text")]
    pub corpus: String,
    /// The puzzle's place in the corpus, from 0.
    pub index: usize,
    pub verdict: String,
    pub solutions: u64,
    pub guesses: u64,
    pub dead_ends: u64,
    pub ns: u64,
    pub check: Check,
}

impl PuzzleRow {
    pub const COLUMNS: &str = "solver,corpus,index,verdict,solutions,guesses,dead_ends,ns,check";
}
