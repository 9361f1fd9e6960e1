//! Work on several threads, with the results in the order of the input and in bounded memory.
//!
//! [`run`] hands each result to a closure, and may borrow from its caller. [`Background`] is the
//! same work as an iterator. Work that is all in memory needs no bound, and [`map_parts`] gives it to
//! rayon. Without the `threads` feature, all three work on the caller's thread.
//!
//! ```
//! let mut squares = Vec::new();
//! let square = || |number: u64| number * number;
//! sudoku_pipeline::run(Some(2), (1..=4).peekable(), square, |result| {
//!     squares.push(result);
//!     Ok::<(), ()>(())
//! })?;
//! assert_eq!(squares, [1, 4, 9, 16]);
//! # Ok::<(), ()>(())
//! ```

mod background;
mod ordered;
mod parts;
mod pool;

use std::iter::Peekable;
use std::num::NonZeroUsize;

pub use background::Background;
pub use ordered::{lock, run, run_in_pieces};
pub use parts::map_parts;
pub use pool::{Pool, Pooled};

/// Some solvers recurse once for each cell.
const STACK_BYTES: usize = 8 << 20;

/// The items to work on. Any [`Peekable`] iterator is one.
pub trait Source: Iterator + Send {
    /// Whether another item can be had without waiting, so that another thread is worth starting.
    fn has_more(&mut self) -> bool;
}

impl<I: Iterator<Item: Send> + Send> Source for Peekable<I> {
    fn has_more(&mut self) -> bool {
        self.peek().is_some()
    }
}

/// How many threads the machine runs at once, or 1 without the `threads` feature.
pub fn all_cores() -> usize {
    let cores = cfg!(feature = "threads").then(std::thread::available_parallelism);
    cores.and_then(Result::ok).map_or(1, NonZeroUsize::get)
}
