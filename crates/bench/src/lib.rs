//! The benchmark harness: corpora, schedule, measurement, statistics and reports.
//!
//! It is handed engines and corpora, so a private engine can be measured from its author's own
//! `main`, beside the public ones:
//!
//! ```
//! use std::time::Duration;
//! use sudoku_bench::{Bench, Corpus, Options};
//! use sudoku_core::{Engine, Grid, Limits, Outcome, Puzzle, Shape, Solver};
//!
//! struct Private(Box<dyn Solver>);
//!
//! impl Solver for Private {
//!     fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
//!         // Your algorithm goes here.
//!         self.0.solve(puzzle, limits, solution)
//!     }
//! }
//!
//! let dlx = sudoku_engines::find("dlx")?;
//! let inner = dlx.clone();
//! let private = Engine::new("private", "my secret weapon", move |shape| {
//!     Private(inner.build(shape).expect("dlx takes every shape"))
//! });
//!
//! let mut corpus = Corpus::new("mine", Shape::new(2, 2)?);
//! corpus.push("1.....2..3.....4".parse::<Grid>()?.as_puzzle());
//!
//! let mut options = Options::default();
//! options.budget = Some(Duration::from_millis(200));
//! options.timeout = Some(Duration::from_secs(10));
//! # let folder = tempfile::tempdir()?;
//! let run = Bench::new([private, dlx], [corpus]).with_options(options).run(&folder)?;
//! assert!(run.is_complete() && !run.has_wrong_answer());
//! println!("{run}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Measuring writes raw samples to the run's folder. Everything else is derived from them:
//!
//! ```text
//! Bench -> measure -> saved (manifest, samples, puzzles) -> analysis -> reports (views, page)
//! ```

mod analysis;
mod bench;
mod clock;
mod compare;
mod corpus;
mod entrant;
mod error;
mod file_job;
mod gate;
mod instance;
mod measure;
mod merge;
mod model;
mod options;
mod page;
mod reports;
mod reproduce;
mod saved;
mod slowest;
#[cfg(test)]
mod tests;
mod views;

pub use bench::{Bench, Progress};
pub use compare::Comparison;
pub use corpus::Corpus;
pub use entrant::Entrant;
pub use error::Error;
pub use gate::Objection;
pub use model::Model;
pub use options::Options;
pub use reproduce::Reproduction;
pub use saved::{CorpusRecord, Run, SolverRecord};
pub use slowest::SlowPuzzle;
pub use views::TableFormat;
