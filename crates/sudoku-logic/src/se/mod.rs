//! Ratings and hints on the scale of Nicolas Juillerat's Sudoku Explainer, for 9x9 puzzles.
//!
//! The scale is a ladder of techniques, each with a number. A puzzle is solved by applying one use
//! of the first technique that makes progress, again and again, and is rated by the highest number
//! on the way. Which use comes first matters, so two isomorphs can get different ratings.
//!
//! ```
//! use sudoku_core::{Grid, Limits};
//! use sudoku_logic::Board;
//! use sudoku_logic::se::{Ladder, Score};
//!
//! let puzzle: Grid =
//!     ".......6.5...2.....78.3.......2.8..5....7..1.73.9...2.98...47....15....6........4".parse()?;
//! let mut ladder = Ladder::default();
//! let rating = ladder.rate(Board::new(puzzle.as_puzzle()), Score::MAX, &Limits::default())?;
//! assert_eq!(rating.er.to_string(), "7.3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aligned;
mod aligned_pair;
mod aligned_triple;
mod bug;
mod chains;
mod direct_hidden_set;
mod direct_locking;
mod found;
mod ladder;
mod score;
mod shared;
mod single;
mod step;
mod technique;
#[cfg(test)]
mod tests;
mod unique_loop;

pub use ladder::{Ladder, Rating, Unrated};
pub use score::{BadScore, Score};
pub use step::{Chain, Link, Rule, Step};
pub use technique::Technique;
