//! Backtracking: put a digit in a free cell, and take it back when it leads nowhere.
//!
//! ```text
//! fill():
//!     choose a free cell; with none left, the board is a solution
//!     for each digit that its row, column and box lack:
//!         place it; fill(); take it back
//! ```
//!
//! | solver | chooses | knows what a house holds by |
//! |---|---|---|
//! | `brute` | the first cell in row-major order | scanning it |
//! | `stepper` | the same, as a state machine: see [`Stepper`] | scanning it |
//! | `backtrack` | a cell with the fewest candidates | a bit mask |
//!
//! `backtrack` keeps the digits that each house lacks, with digit 1 in the lowest bit. A cell's
//! candidates are the bits that its three houses share:
//!
//! ```text
//!                                   987654321
//! row     5 3 . . 7 . . . .   lacks 110101011
//! column  . . 8 . . . . . .   lacks 101111111
//! box     5 3 . 6 . . . 9 8   lacks 001001011
//! candidates of r1c3: 1, 2, 4       000001011
//! ```
//!
//! ```
//! use sudoku_core::{Grid, Limits, Verdict};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let engines = solver_backtrack::engines();
//! let engine = engines.iter().find(|engine| engine.name() == "backtrack").unwrap();
//! let mut solver = engine.build(puzzle.shape())?;
//! let mut solution = [0; 81];
//! let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution);
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! assert_eq!(solution[..9], [8, 1, 2, 7, 5, 3, 6, 4, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backtrack;
mod board;
mod brute;
mod stepper;

use sudoku_core::{Engine, Feature};

pub use stepper::{Move, Stepper};

/// The engines of this crate: `brute`, `stepper` and `backtrack`.
pub fn engines() -> Vec<Engine> {
    let engines = [
        Engine::new(
            "brute",
            "The textbook backtracker: cells in order, digits ascending",
            |shape| brute::Brute(board::Board::new(shape)),
        ),
        Engine::new(
            "stepper",
            "The textbook order as a resumable state machine",
            Stepper::new,
        ),
        Engine::new(
            "backtrack",
            "Bit masks, branching on the cell with the fewest candidates",
            backtrack::Backtrack::new,
        ),
    ];
    let features = [Feature::Visit, Feature::Trace];
    engines.map(|engine| engine.with_features(&features)).into()
}
