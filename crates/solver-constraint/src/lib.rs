//! Solvers that reason about candidates before they guess: `constraint`, and [`segment`].
//!
//! At 9x9 and past 16x16, `constraint` keeps every choice that is still open as a bit mask: the
//! digits of each cell, and the places of each digit in each house. Each such *group* takes exactly
//! one candidate, and each candidate lies in four groups.
//!
//! ```text
//! r2c3 = 7    digits of r2c3        0 0 1 0 0 0 1 0 1
//!             places of 7 in row 2  0 1 0 0 0 0 1 0 0
//!             ... in column 3       0 0 0 0 0 0 0 1 0    one left: a hidden single
//!             ... in box 1          0 0 0 1 0 0 0 0 1
//!
//! loop:
//!     place the singles on the work list, strike locked candidates, and repeat to a fixed point
//!     on an empty group or a solution: restore the board of the last guess, and strike that guess
//!     otherwise: guess in the tightest group
//! ```
//!
//! On the other shapes up to 16x16 the same rules run on SIMD vectors, with a box in each lane, and
//! a guess goes to a cell that recent dead ends have often filled.
//!
//! After too many dead ends in a row, it hands what is left to a search that learns a clause from
//! each dead end, once subsets of any size are struck. That removes the heavy tail of plain
//! search, and solves the large grids. If that runs long too, belief propagation estimates which
//! candidates are likely, and leads it to a solution.
//!
//! ```
//! use sudoku_core::{Grid, Limits, Verdict};
//!
//! let puzzle: Grid = "1.3..4.22.4..3.1".parse()?;
//! let constraint = &solver_constraint::engines()[0];
//! let mut solver = constraint.build(puzzle.shape())?;
//! let mut solution = [0; 16];
//! let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution);
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! assert_eq!(solution[..4], [1, 2, 3, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod constraint;
mod learn;
pub mod segment;

use sudoku_core::{CLASSIC_ONLY, Engine, Feature};

use constraint::Constraint;

/// The engines of this crate.
pub fn engines() -> Vec<Engine> {
    let constraint = Engine::new(
        "constraint",
        "Singles and locked candidates on bit masks; learns from its dead ends in a long search",
        Constraint::new,
    )
    // Not the name of an instruction set: that depends on the shape, and changes no counter.
    .with_backend("mixed");
    let features = [Feature::Candidates, Feature::Visit, Feature::Trace];
    if CLASSIC_ONLY {
        return vec![constraint.with_features(&features)];
    }
    let segment = Engine::new(
        "segment",
        "The segment method: lists the fillings of each pivot's row, column and box, and assembles them",
        segment::Assembler::new,
    );
    [constraint, segment]
        .map(|engine| engine.with_features(&features))
        .into()
}
