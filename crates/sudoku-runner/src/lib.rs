//! Drives a solver in any language as a child process, which holds its own stopwatch.
//!
//! ```text
//! child   sudoku-runner 1 sides=4-25 timeout=self
//! parent  solve 1 2 2 2 0              one puzzle, 2x2 boxes, limit 2, no time-out
//! parent  1.3..4.2.1..4..1
//! child   1 1234341221434321 0         solutions, the first of them, guesses
//! child   time 5300                    nanoseconds
//! ```
//!
//! `docs/runner-protocol.md` specifies the protocol. A [`Runner`] checks the form of the answers
//! and the stopwatch; whether the answers are right is for its caller to verify. A [`Program`]
//! knows no protocol: it reads a file of puzzles, writes their solutions, and is timed from outside.
//!
//! ```
//! # #[cfg(unix)] {
//! use sudoku_core::{Answers, Batch, Grid, Limits};
//! use sudoku_runner::Runner;
//!
//! // A runner that knows the answer to one puzzle.
//! let script = "echo sudoku-runner 1 sides=4; read request; read puzzle
//!               echo 1 1234341221434321 0; echo time 5300; read next";
//! let mut runner = Runner::spawn(script)?;
//! let puzzle: Grid = "1.3..4.2.1..4..1".parse()?;
//! let mut answers = Answers::new();
//! runner.solve(Batch::new(puzzle.shape(), puzzle.cells())?, &Limits::new(2), &mut answers)?;
//! assert_eq!(answers.outcomes()[0].solutions, 1);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod child;
mod core_clock;
mod external;
mod program;
mod protocol;
mod puzzles;
mod runner;
mod serve;
mod solutions;
mod stopwatch;
mod usage;

pub use core_clock::time_on_core;
pub use external::{External, ExternalError};
pub use program::Program;
pub use puzzles::{PuzzleKind, PuzzleList, Puzzles, puzzle_line};
pub use runner::{Runner, timeouts};
pub use serve::serve;
pub use usage::with_waits;

/// Why a child gave no answer. If it is at fault it has been killed, with its own children.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It could not be started, or it ended.
    #[error("crashed: {0}")]
    Crash(String),
    /// It fell silent, and no hard puzzle explains that.
    #[error("hung: {0}")]
    Hang(String),
    /// It printed something that the protocol does not allow.
    #[error("printed rubbish: {0}")]
    Rubbish(String),
    /// The times that it reports cannot be true.
    #[error("lied about its time: {0}")]
    Lie(String),
    /// It said that it does not know a rule of a variant, which is no fault.
    #[error("declined a variant: {0}")]
    Declined(String),
    /// The cancel flag of the limits was set, through no fault of the child.
    #[error("was cancelled")]
    Cancelled,
    /// It gave no greeting, but it solves puzzles as a [`Program`].
    #[error(
        "is an ordinary program, which reads puzzles and prints solutions, and not a runner; enter it with `bench --program`"
    )]
    NotARunner,
    /// A [`Program`] took far longer on a file than its earlier runs and the time-out allow.
    #[error("was stopped: {0}")]
    Slow(String),
}
