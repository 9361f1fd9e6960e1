//! The solvers of one thread, each built when a puzzle first needs it.

use std::sync::Arc;

use sudoku_core::{
    CLASSIC_ONLY, Engine, Feature, Limits, Outcome, Problem, Shape, Solver, Visitor,
};

use crate::Unsupported;
use crate::scratch::Scratch;
use crate::split::{Cores, SplittingSolver};

/// A file of many shapes must not keep a solver of each alive.
const MAX_SOLVERS: usize = 6;

/// The default takes each puzzle's default engine, and so never refuses one.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolverCache {
    pub chosen: Option<Engine>,
    /// With these, a long search is shared among the idle ones.
    pub cores: Option<Arc<Cores>>,
    built: Scratch<Vec<Built>>,
}

struct Built {
    /// The shape, and whether it is for variants.
    purpose: (Shape, bool),
    engine: Engine,
    solver: Box<dyn Solver>,
}

impl SolverCache {
    pub fn new(chosen: Option<Engine>, cores: Option<Arc<Cores>>) -> SolverCache {
        let built = Scratch::default();
        SolverCache {
            chosen,
            cores,
            built,
        }
    }

    /// The solver for a shape, if it has the features that are needed.
    pub fn get(
        &mut self,
        shape: Shape,
        needs: &[Option<Feature>],
    ) -> Result<&mut dyn Solver, Unsupported> {
        let built = self.built.get();
        let has_rules = needs.contains(&Some(Feature::Rules));
        let purpose = (shape, has_rules);
        let known = built.iter().position(|built| built.purpose == purpose);
        if known.is_none() {
            let default = || match has_rules {
                true => sudoku_engines::default_for_rules(),
                false => sudoku_engines::default_for(shape),
            };
            let engine = self.chosen.clone().unwrap_or_else(default);
            let refusal = |_| Unsupported::Shape(engine.name().to_owned(), shape);
            let mut solver = engine.build(shape).map_err(refusal)?;
            if let Some(cores) = self.cores.clone().filter(|_| !CLASSIC_ONLY) {
                let engine = engine.clone();
                solver = Box::new(SplittingSolver {
                    solver,
                    engine,
                    shape,
                    cores,
                });
            }
            built.truncate(MAX_SOLVERS - 1);
            built.insert(
                0,
                Built {
                    purpose,
                    engine,
                    solver,
                },
            );
        }
        let Built { engine, solver, .. } = &mut built[known.unwrap_or(0)];
        let name = || engine.name().to_owned();
        match needs.iter().flatten().find(|&&need| !engine.has(need)) {
            Some(Feature::Candidates) => Err(Unsupported::PencilMarks(name())),
            Some(Feature::Rules) => Err(Unsupported::Rules(name())),
            Some(_) => Err(Unsupported::Listing(name())),
            None => Ok(solver.as_mut()),
        }
    }

    /// Leaves the first solution in `solution`.
    pub fn solve(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        solution: &mut Vec<u8>,
    ) -> Result<Outcome, Unsupported> {
        solution.resize(problem.shape().cells(), 0);
        let solver = self.get(problem.shape(), &[problem.needs()])?;
        Ok(problem.solve(solver, limits, solution).expect(DECLARED))
    }

    /// Hands the visitor each solution.
    pub fn visit(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        visitor: Visitor<'_>,
    ) -> Result<Outcome, Unsupported> {
        let solver = self.get(problem.shape(), &[problem.needs(), Some(Feature::Visit)])?;
        Ok(problem.visit(solver, limits, visitor).expect(DECLARED))
    }
}

const DECLARED: &str = "a solver has the features that its engine declares";
