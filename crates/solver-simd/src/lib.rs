//! The 9x9 speed engine. `docs/simd.md` explains it in full.
//!
//! The engine propagates simple rules with no branches, and guesses only when they find nothing more:
//!
//! ```text
//! loop:
//!     until nothing changes, for each box:
//!         keep the digits that its neighbours allow in each mini-row and mini-column
//!         give a digit with one place left its cell, and a cell with one digit left that digit
//!     dead end or solution: take the next alternative from the stack
//!     otherwise: try a digit in the best cell, and put the other ways to go on the stack
//! ```
//!
//! Every rule is plain logic between words, so it runs on vectors. Two kernels fill them differently:
//!
//! ```text
//! single: 9 vectors hold one puzzle.     A vector is one place of every box, as 16-bit digit sets.
//!         | box 0 | box 1 | box 2 | ...
//!
//! block:  486 vectors hold 256 searches. A vector is one yes-or-no fact about every search.
//!         |0|1|1|0|1|0|0|1|1|1|0|1|...   "the top mini-row of box 4 may hold a 7"
//! ```
//!
//! Both kernels reach the same fixed point and guess by the same score. So a puzzle's solution and
//! counters are the same on every backend, in any batch, and alone.
//!
//! ```
//! use sudoku_core::{Grid, Limits, Verdict};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let engines = solver_simd::engines();
//! let engine = engines.iter().find(|engine| engine.name() == "simd").unwrap();
//! let mut solver = engine.build(puzzle.shape())?;
//! let mut solution = [0; 81];
//! let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution);
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! assert_eq!(solution[..9], [8, 1, 2, 7, 5, 3, 6, 4, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod vector;

mod backend;
mod band_guess;
mod batch;
mod block;
mod branching;
mod count;
mod escalation;
mod failures;
mod fallback;
mod frame;
mod lone;
mod node;
mod origin;
mod pool;
mod rules;
mod single;
mod solver;
mod subsets;
mod task;
mod turns;

use sudoku_core::{Engine, Feature};

use backend::Backend;
use solver::Simd;

const SUMMARY: &str =
    "A search in each bit of a SIMD vector, or a box in each lane for a lone puzzle";

/// `simd`, on the best backend that this CPU has, then each backend under its own name
/// (`simd/avx2`). A backend that this CPU lacks is listed as unavailable.
pub fn engines() -> Vec<Engine> {
    list(None)
}

/// The same engines, which give `fallback` a share of any long search.
///
/// Depth-first search takes forever on some contrived pencil marks that clause learning settles at
/// once. `sudoku-engines` passes `constraint` here. The fallback must solve 9x9 grids, take pencil
/// marks and a visitor, and be deterministic.
pub fn engines_with_fallback(fallback: &Engine) -> Vec<Engine> {
    list(Some(fallback))
}

fn list(fallback: Option<&Engine>) -> Vec<Engine> {
    let mut engines: Vec<Engine> = backend::all()
        .map(|it| forced(it, fallback.cloned()))
        .into();
    let best = engines
        .iter()
        .find(|engine| engine.unavailable_reason().is_none());
    let best = best.expect("the portable backend runs anywhere");
    engines.insert(0, best.clone().with_name("simd"));
    engines
}

fn forced((name, backend): (&str, Option<Backend>), fallback: Option<Engine>) -> Engine {
    let full_name = format!("simd/{name}");
    let engine = match backend {
        Some(backend) => Engine::new(&full_name, SUMMARY, move |_| {
            Simd::new(backend, fallback.clone())
        }),
        None => Engine::unavailable(&full_name, SUMMARY, &format!("this CPU lacks {name}")),
    };
    engine.with_backend(name).with_sides(9..=9).with_features(&[
        Feature::Batch,
        Feature::Candidates,
        Feature::Visit,
    ])
}
