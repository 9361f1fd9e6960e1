//! What the suite found.

use std::fmt;

use sudoku_core::{Engine, Limits, Shape};

/// What a solver was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The shape of the puzzles.
    pub shape: Shape,
    /// The solution limit.
    pub limit: u64,
    /// The puzzle, as a line to paste. A batch that failed as a whole gives all its puzzles.
    pub puzzles: Vec<String>,
}

/// A check that a solver failed, and the puzzle that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FailedCheck {
    /// The name of the check.
    pub check: &'static str,
    /// What the solver did.
    pub finding: String,
    /// What it was last asked.
    pub question: Question,
}

impl fmt::Display for FailedCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, puzzles) = (self.question.shape, self.question.puzzles.join("\n"));
        let limit = match self.question.limit {
            Limits::ALL => "all".to_owned(),
            limit => limit.to_string(),
        };
        writeln!(f, "{}: {}", self.check, self.finding)?;
        write!(f, "         with --box {shape} --limit {limit}\n{puzzles}")
    }
}

/// The result of the suite on one engine. It is displayed as a line a check, then a conclusion.
///
/// The suite ends at the first failure.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) engine: Engine,
    /// The checks before any failure, and whether each had something to ask of this engine.
    pub(crate) checks: Vec<(&'static str, bool)>,
    pub(crate) failure: Option<FailedCheck>,
}

impl Report {
    /// The check that failed, if one did. An engine that this machine cannot run fails none.
    pub fn failure(&self) -> Option<&FailedCheck> {
        self.failure.as_ref()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solver = self.engine.name();
        if let Some(reason) = self.engine.unavailable_reason() {
            return write!(f, "{solver} was skipped: {reason}");
        }
        for &(check, asked) in &self.checks {
            writeln!(f, "{:9}{check}", if asked { "ok" } else { "skipped" })?;
        }
        let passed = self.checks.iter().filter(|(_, asked)| *asked).count();
        let skipped = self.checks.len() - passed;
        match &self.failure {
            Some(failure) => write!(f, "FAILED   {failure}\n{solver} does not conform"),
            None => write!(
                f,
                "{solver} conforms: {passed} checks passed, {skipped} skipped as unsupported"
            ),
        }
    }
}
