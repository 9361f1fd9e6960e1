//! What the suite found.

use std::fmt;

use sudoku_core::{Limits, Shape};

/// A check that a solver failed, and the puzzle that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the check.
    pub check: &'static str,
    /// What the solver did.
    pub finding: String,
    /// The shape of the puzzles.
    pub shape: Shape,
    /// The solution limit.
    pub limit: u64,
    /// The puzzle, as a line to paste. A batch that failed as a whole gives all its puzzles.
    pub puzzles: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = match self.limit {
            Limits::ALL => "all".to_owned(),
            limit => limit.to_string(),
        };
        write!(f, "{}: {}", self.check, self.finding)?;
        write!(f, "\n         with --box {} --limit {limit}", self.shape)?;
        self.puzzles
            .iter()
            .try_for_each(|puzzle| write!(f, "\n{puzzle}"))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum CheckResult {
    Passed(&'static str),
    /// The engine lacks the shapes or the feature that the check is about.
    Skipped(&'static str),
    Failed(Failure),
}

/// The result of the suite on one engine. It is displayed as a line a check, then a conclusion.
///
/// The suite ends at the first failure.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) solver: String,
    pub(crate) unavailable: Option<String>,
    pub(crate) results: Vec<CheckResult>,
}

impl Report {
    /// The check that failed, if one did. An engine that this machine cannot run fails none.
    pub fn failure(&self) -> Option<&Failure> {
        match self.results.last() {
            Some(CheckResult::Failed(failure)) => Some(failure),
            _ => None,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solver = &self.solver;
        if let Some(reason) = &self.unavailable {
            return write!(f, "{solver} was skipped: {reason}");
        }
        let (mut passed, mut skipped) = (0, 0);
        for result in &self.results {
            match result {
                CheckResult::Passed(check) => {
                    passed += 1;
                    writeln!(f, "ok       {check}")?;
                }
                CheckResult::Skipped(check) => {
                    skipped += 1;
                    writeln!(f, "skipped  {check}")?;
                }
                CheckResult::Failed(failure) => writeln!(f, "FAILED   {failure}")?,
            }
        }
        match self.failure() {
            Some(_) => write!(f, "{solver} does not conform"),
            None => write!(
                f,
                "{solver} conforms: {passed} checks passed, {skipped} skipped as unsupported"
            ),
        }
    }
}
