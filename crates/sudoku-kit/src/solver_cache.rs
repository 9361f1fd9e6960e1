//! The solvers of one thread, each built when a puzzle first needs it.

use std::sync::Arc;

use sudoku_core::{Engine, Feature, Limits, Outcome, Shape, Solver, Visitor};
use sudoku_formats::Held;

use crate::Unsupported;
use crate::split::{Cores, SplittingSolver};

/// A file of many shapes must not keep a solver of each alive.
const MAX_SOLVERS: usize = 6;

/// The default takes each shape's default engine, and so never refuses a puzzle.
#[derive(Default)]
pub(crate) struct SolverCache {
    chosen: Option<Engine>,
    /// With these, a long search is shared among the idle ones.
    pub cores: Option<Arc<Cores>>,
    built: Vec<(Shape, Engine, Box<dyn Solver>)>,
}

impl SolverCache {
    pub fn new(chosen: Option<Engine>, cores: Option<Arc<Cores>>) -> SolverCache {
        let built = Vec::new();
        SolverCache {
            chosen,
            cores,
            built,
        }
    }

    /// The solver for a shape, if it has the features that are needed.
    pub fn get(&mut self, shape: Shape, needs: &[Feature]) -> Result<&mut dyn Solver, Unsupported> {
        let known = self.built.iter().position(|built| built.0 == shape);
        if known.is_none() {
            let default = || sudoku_engines::default_for(shape);
            let engine = self.chosen.clone().unwrap_or_else(default);
            let refusal = |_| Unsupported::Shape(engine.name().to_owned(), shape);
            let mut solver = engine.build(shape).map_err(refusal)?;
            if let Some(cores) = self.cores.clone() {
                let engine = engine.clone();
                solver = Box::new(SplittingSolver {
                    solver,
                    engine,
                    shape,
                    cores,
                });
            }
            self.built.truncate(MAX_SOLVERS - 1);
            self.built.insert(0, (shape, engine, solver));
        }
        let (_, engine, solver) = &mut self.built[known.unwrap_or(0)];
        match needs.iter().find(|&&need| !engine.has(need)) {
            Some(Feature::Candidates) => Err(Unsupported::PencilMarks(engine.name().to_owned())),
            Some(_) => Err(Unsupported::Listing(engine.name().to_owned())),
            None => Ok(solver.as_mut()),
        }
    }

    /// Searches givens or pencil marks, and leaves the first solution in `solution`.
    ///
    /// Anything else has no solution.
    pub fn solve(
        &mut self,
        content: Held<'_>,
        limits: &Limits,
        solution: &mut Vec<u8>,
    ) -> Result<Outcome, Unsupported> {
        solution.resize(shape_of(content).map_or(0, Shape::cells), 0);
        Ok(match content {
            Held::Puzzle(puzzle) => self
                .get(puzzle.shape(), &[])?
                .solve(puzzle, limits, solution),
            Held::Marks(marks) => (self.get(marks.shape(), &[Feature::Candidates])?)
                .solve_candidates(marks, limits, solution)
                .expect(DECLARED),
            _ => NO_SOLUTION,
        })
    }

    /// Like `solve`, and hands the visitor each solution.
    pub fn visit(
        &mut self,
        content: Held<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Result<Outcome, Unsupported> {
        let needs = [Feature::Candidates, Feature::Visit];
        let outcome = match content {
            Held::Puzzle(it) => (self.get(it.shape(), &needs[1..])?).visit(it, limits, visitor),
            Held::Marks(it) => {
                (self.get(it.shape(), &needs)?).visit_candidates(it, limits, visitor)
            }
            _ => Some(NO_SOLUTION),
        };
        Ok(outcome.expect(DECLARED))
    }
}

const DECLARED: &str = "a solver has the features that its engine declares";
const NO_SOLUTION: Outcome = Outcome::new(0, sudoku_core::Stop::Exhausted);

/// The shape of givens or pencil marks.
pub(crate) fn shape_of(content: Held<'_>) -> Option<Shape> {
    match content {
        Held::Puzzle(puzzle) => Some(puzzle.shape()),
        Held::Marks(marks) => Some(marks.shape()),
        _ => None,
    }
}
