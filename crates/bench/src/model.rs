//! The ways to time solvers.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A time that rests on fewer rounds than this has no interval.
pub(crate) const ROUNDS_FOR_AN_INTERVAL: usize = 5;

/// A way to time solvers. It is written and parsed in lower case.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Every solver on every corpus, in parallel: verdicts, counters and indicative times.
    Survey,
    /// One batch call on a slice, on one thread. The ranking comes from here.
    #[default]
    Throughput,
    /// One call on one puzzle, on one thread.
    Latency,
    /// One solver on a whole corpus, on more and more threads.
    Scaling,
    /// From a file of puzzles to a file with a solution of each, on one thread. It is the only
    /// model in which a program is timed.
    File,
}

impl Model {
    /// Every model, in the order in which a run takes them.
    pub const ALL: &[Model] = &[
        Model::Survey,
        Model::Throughput,
        Model::Latency,
        Model::Scaling,
        Model::File,
    ];

    /// The name on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Model::Survey => "survey",
            Model::Throughput => "throughput",
            Model::Latency => "latency",
            Model::Scaling => "scaling",
            Model::File => "file",
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Model, Error> {
        let found = Model::ALL.iter().find(|model| model.name() == name);
        found.copied().ok_or_else(|| {
            let known: Vec<&str> = Model::ALL.iter().map(|model| model.name()).collect();
            Error::Setup(format!(
                "unknown model `{name}`; the known ones are {}",
                known.join(", ")
            ))
        })
    }
}
