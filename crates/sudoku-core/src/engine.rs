//! A solver's name, abilities and constructor, as one value.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Shape, Solver};

/// An optional ability of a [`Solver`]. It is displayed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// [`Solver::solve_batch`] works on several puzzles at once.
    Batch,
    /// [`Solver::solve_candidates`].
    Candidates,
    /// [`Solver::visit`].
    Visit,
    /// [`Solver::trace`].
    Trace,
    /// [`Solver::solve_rules`], and with `Visit`, [`Solver::visit_rules`].
    Rules,
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Feature::Batch => "batch",
            Feature::Candidates => "candidates",
            Feature::Visit => "visit",
            Feature::Trace => "trace",
            Feature::Rules => "rules",
        })
    }
}

/// Why an engine built no solver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// The engine does not take this shape.
    #[error("{solver} does not solve {} grids", .shape.grid_name())]
    Shape {
        /// The engine's name.
        solver: String,
        /// The shape asked for.
        shape: Shape,
    },
    /// The engine cannot run on this machine.
    #[error("{solver} is unavailable: {reason}")]
    Machine {
        /// The engine's name.
        solver: String,
        /// What is missing.
        reason: String,
    },
}

type Constructor = Arc<dyn Fn(Shape) -> Box<dyn Solver> + Send + Sync>;

/// Names a solver, says which shapes and features it supports, and builds it.
#[derive(Clone)]
pub struct Engine {
    name: String,
    summary: String,
    backend: String,
    sides: RangeInclusive<usize>,
    features: Vec<Feature>,
    constructor: Result<Constructor, String>,
}

impl Engine {
    /// An engine for every shape, with no optional feature, on the backend `scalar`.
    pub fn new<S: Solver + 'static>(
        name: &str,
        summary: &str,
        build: impl Fn(Shape) -> S + Send + Sync + 'static,
    ) -> Engine {
        Engine {
            constructor: Ok(Arc::new(move |shape| Box::new(build(shape)))),
            ..Engine::unavailable(name, summary, "")
        }
    }

    /// An engine that is listed, but that this machine cannot run, for the reason given.
    pub fn unavailable(name: &str, summary: &str, reason: &str) -> Engine {
        Engine {
            name: name.to_owned(),
            summary: summary.to_owned(),
            backend: "scalar".to_owned(),
            sides: 4..=Shape::MAX_SIDE,
            features: Vec::new(),
            constructor: Err(reason.to_owned()),
        }
    }

    /// The same engine under another name. `solver/backend` names a forced backend of `solver`.
    #[must_use]
    pub fn with_name(self, name: &str) -> Engine {
        Engine {
            name: name.to_owned(),
            ..self
        }
    }

    /// Names the instructions that the solver runs on.
    #[must_use]
    pub fn with_backend(self, backend: &str) -> Engine {
        Engine {
            backend: backend.to_owned(),
            ..self
        }
    }

    /// Restricts the engine to grids of these sides.
    #[must_use]
    pub fn with_sides(self, sides: RangeInclusive<usize>) -> Engine {
        Engine { sides, ..self }
    }

    /// Declares the solver's optional features.
    #[must_use]
    pub fn with_features(self, features: &[Feature]) -> Engine {
        Engine {
            features: features.to_vec(),
            ..self
        }
    }

    /// The name on the command line and in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The algorithm in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The instructions that the solver runs on.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    /// The sides of the grids that it takes.
    pub fn sides(&self) -> RangeInclusive<usize> {
        self.sides.clone()
    }

    /// Its optional features.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// Whether it has this feature.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Why this machine cannot run it, if it cannot.
    pub fn unavailable_reason(&self) -> Option<&str> {
        self.constructor.as_ref().err().map(String::as_str)
    }

    /// Whether [`build`](Engine::build) succeeds for this shape.
    pub fn supports(&self, shape: Shape) -> bool {
        let takes_boxes = shape.has_boxes() || self.has(Feature::Rules);
        self.constructor.is_ok() && takes_boxes && self.sides.contains(&shape.side())
    }

    /// Builds a solver for one shape.
    pub fn build(&self, shape: Shape) -> Result<Box<dyn Solver>, Unsupported> {
        match &self.constructor {
            Err(reason) => Err(Unsupported::Machine {
                solver: self.name.clone(),
                reason: reason.clone(),
            }),
            Ok(build) if self.supports(shape) => Ok(build(shape)),
            Ok(_) => Err(Unsupported::Shape {
                solver: self.name.clone(),
                shape,
            }),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("name", &self.name)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}
