//! Sudoku from 4x4 to 25x25, with one call for each job.
//!
//! ```
//! use sudoku_kit::Verdict;
//!
//! let solved = sudoku_kit::solve("1.3..4.22.4..3.1")?;
//! assert_eq!(solved.verdict, Verdict::Unique);
//! assert_eq!(solved.solution.unwrap().to_string(), "1234341221434321");
//! # Ok::<(), sudoku_kit::Error>(())
//! ```
//!
//! A puzzle is text in any usual format, or an integer for each cell: see [`ToPuzzle`]. The usual case of
//! each job is a function with no options, and a builder such as [`Solver`] takes the rest.
//!
//! | feature | meaning |
//! |---|---|
//! | `threads` (default) | Batches use all cores. Without it the results are the same, and the crate runs on WebAssembly. |
//! | `formats` (default) | All of `json`, `xml` and `encodings` (UTF-16, and the names of binary files). Lines, grids, tables and array literals are always read. |
//! | `gzip` (default) | Reads gzipped input. |
//! | `sat` (default) | The engine `sat`, which is used only if it is named. |
//! | `serde` | Hints and traces serialise as the JSON of their commands. |

mod batch;
mod blocks;
mod booklet;
mod canon;
mod cell;
mod check;
mod convert;
mod depth;
mod draw;
mod error;
mod expand;
mod generate;
mod hint;
mod minimize;
mod pattern;
mod puzzle;
mod rate;
mod records;
mod refusal;
mod scratch;
mod shuffle;
mod solve;
mod solver_cache;
mod split;
mod to_puzzle;
mod trace;
mod vicinity;

pub use blocks::{Blocks, NumberedBlock};
pub use booklet::Booklet;
pub use canon::{NoForm, canon, canon_many};
pub use cell::Cell;
pub use check::{
    Accuracies, Accuracy, Checker, PairedBlock, Pairs, Score, ScoredReply, Selection, Summary,
    Wrong, check, check_many,
};
pub use convert::{Target, UnknownTarget, convert};
pub use draw::{Drawing, draw, draw_solution};
pub use error::{Error, Invalid, Unsupported};
pub use expand::expand;
pub use generate::{GenerateError, Generated, GeneratedStream, Generator, generate};
pub use hint::{
    AnyTechnique, Hint, HintLink, HintStatus, HintStep, Hinter, Mistake, MistakeKind, Move,
    NamedCandidate, Path, PathStep, Stage, hint,
};
pub use minimize::{Minimized, Minimizer, minimize, spare_clues};
pub use pattern::Pattern;
pub use puzzle::Puzzle;
pub use rate::{Rater, rate, rate_many, rate_se, rate_te};
pub use records::{Records, read};
pub use refusal::Refusal;
pub use shuffle::{Shuffled, Shuffler, shuffle};
pub use solve::{
    Answer, AnswerSink, Note, Solutions, Solved, Solver, Stats, TrueCandidates, solve, solve_many,
    true_candidates,
};
pub use sudoku_core::{
    BrokenRule, Clash, Clues, Grid, GridError, HasRules, House, Outcome, Problem, ProblemBuf, Rule,
    Rules, Shape, ShapeError, Step, Stop, Verdict,
};
pub use sudoku_engines::UnknownSolver;
pub use sudoku_formats::{
    Advice, Block, CannotHold, Doubt, Entry, Fault, Format, Place, ReadError, ReadOptions, Record,
    Setting, Symbols, Unreadable, replies_at,
};
pub use sudoku_generator::{
    BadSeRange, Minimality, Miss, Refusal as Impossible, RuleKind, SeRange,
    Solutions as SolutionCount, SpareClues, Symmetry,
};
pub use sudoku_logic::se::{
    BadScore as BadSeScore, Rating as SeRating, Rule as LinkRule, Score as SeScore,
    Technique as SeTechnique, Unrated,
};
pub use sudoku_logic::{Breach, Candidate, Grade, Rating, Technique, UnknownName};
pub use sudoku_pipeline::Source;
pub use to_puzzle::{Digit, ToPuzzle, Unparsed};
#[cfg(feature = "threads")]
pub use trace::LiveTrace;
pub use trace::{CellState, Replay, StepCounts, Trace, Tracer, trace};
pub use vicinity::{BadVicinity, Neighbour, Neighbours, Seed, Vicinity, vicinity};
