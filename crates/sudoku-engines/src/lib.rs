//! The list of engines, and the default choice for a shape.
//!
//! Each solver crate publishes its own engines and knows no other. This crate is the one place that
//! knows them all, so the commands find a new solver as soon as [`all`] lists it.
//!
//! ```text
//! solver-backtrack  -dlx  -constraint  -sat  -simd  -variant  ──>  all()  ──>  find(name), default_for(shape)
//! ```
//!
//! ```
//! use sudoku_core::{Grid, Limits, Verdict};
//!
//! let puzzle: Grid = "1.3..4.22.4..3.1".parse()?;
//! let shape = puzzle.shape();
//! for engine in [sudoku_engines::default_for(shape), sudoku_engines::find("dlx")?] {
//!     let mut solver = engine.build(shape)?;
//!     let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut [0; 16]);
//!     assert_eq!(outcome.verdict(), Verdict::Unique);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use sudoku_core::{CLASSIC_ONLY, Engine, Shape};

/// Every engine, forced backends (`simd/avx2`) included.
pub fn all() -> Vec<Engine> {
    let constraint = solver_constraint::engines();
    if CLASSIC_ONLY {
        return constraint;
    }
    let learner = constraint.iter().find(|it| it.name() == "constraint");
    let simd = solver_simd::engines_with_fallback(learner.expect("the crate has its engine"));
    let crates = [
        solver_backtrack::engines(),
        solver_dlx::engines(),
        constraint,
        #[cfg(feature = "sat")]
        solver_sat::engines(),
        simd,
        solver_variant::engines(),
        // scripts/new-solver adds crates above this line.
    ];
    crates.into_iter().flatten().collect()
}

/// A name that no engine has.
#[derive(Debug, thiserror::Error)]
#[error("unknown solver `{name}`; the known ones are {known}")]
pub struct UnknownSolver {
    name: String,
    known: String,
}

/// The engine with this name.
pub fn find(name: &str) -> Result<Engine, UnknownSolver> {
    let engines = all();
    let found = engines.iter().find(|engine| engine.name() == name);
    found.cloned().ok_or_else(|| {
        let names: Vec<&str> = engines.iter().map(Engine::name).collect();
        UnknownSolver {
            name: name.to_owned(),
            known: names.join(", "),
        }
    })
}

/// The engine for puzzles with the rules of a variant, of any shape: `variant`.
pub fn default_for_rules() -> Engine {
    find("variant").expect("the default engines are in the list")
}

/// The engine that measures best on this shape: `simd` for 9x9, and `constraint` for the others.
///
/// It takes pencil marks and a visitor, counts in constant memory, and is deterministic.
pub fn default_for(shape: Shape) -> Engine {
    if !shape.has_boxes() {
        return default_for_rules();
    }
    let name = if shape == Shape::CLASSIC && !CLASSIC_ONLY {
        "simd"
    } else {
        "constraint"
    };
    find(name).expect("the default engines are in the list")
}
