//! The 9x9 speed engine. `docs/simd.md` explains it in full.
//!
//! A cell is a 16-bit word of candidates, and every rule is plain logic between whole words, so the
//! same code runs on a vector of words. Two kernels differ only in what the lanes hold:
//!
//! ```text
//! batch:   81 vectors, one for each cell.         lane = puzzle   | p0 | p1 | p2 | ... | p15 |
//! single:   9 vectors, one for each cell of a box. lane = box     | b0 b1 b2 . | b3 b4 b5 . | b6 b7 b8 . |
//!
//! loop:
//!     until nothing changes, for each box:
//!         keep the digits that its neighbours allow in each mini-row and mini-column
//!         give a digit with one place left its cell
//!         summarise the mini-rows and mini-columns for the neighbours
//!     dead end or solution: pop.  Otherwise: push a guess.
//! ```
//!
//! Both kernels guess only at the fixed point of the rules, and by the same score. So a puzzle's
//! solution and counters are the same on every backend, in any lane, and alone.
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

mod backend;
mod batch;
mod board;
mod branching;
mod escalation;
mod frame;
mod rules;
mod single;
mod solver;
mod task;
mod vector;

use sudoku_core::{Engine, Feature};

use backend::Backend;
use solver::Simd;

const SUMMARY: &str = "A puzzle in each SIMD lane, or a box in each lane for a lone puzzle";

/// `simd`, on the best backend that this CPU has, then each backend under its own name
/// (`simd/avx2`). A backend that this CPU lacks is listed as unavailable.
pub fn engines() -> Vec<Engine> {
    let mut engines: Vec<Engine> = backend::all().map(forced).into();
    let best = engines
        .iter()
        .find(|engine| engine.unavailable_reason().is_none());
    let best = best.expect("the portable backend runs anywhere");
    engines.insert(0, best.clone().with_name("simd"));
    engines
}

fn forced((name, backend): (&str, Option<Backend>)) -> Engine {
    let full_name = format!("simd/{name}");
    let engine = match backend {
        Some(backend) => Engine::new(&full_name, SUMMARY, move |_| Simd::new(backend)),
        None => Engine::unavailable(&full_name, SUMMARY, &format!("this CPU lacks {name}")),
    };
    engine.with_backend(name).with_sides(9..=9).with_features(&[
        Feature::Batch,
        Feature::Candidates,
        Feature::Visit,
    ])
}
