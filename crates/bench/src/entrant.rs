//! The solvers of a run, in this process or in a child.

use sudoku_core::{Engine, Feature, Shape, Unsupported};
use sudoku_runner::{External, Runner};

use crate::instance::{Instance, contain};
use crate::saved::{Failure, Fault, SolverRecord, anonymous};

/// A solver entered in a run. Make one from an [`Engine`] or an [`External`].
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its name in the results, which is unique within a run.
    pub(crate) name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Engine(Engine),
    External(External),
}

impl From<Engine> for Entrant {
    fn from(engine: Engine) -> Entrant {
        Entrant {
            name: engine.name().to_owned(),
            kind: Kind::Engine(engine),
        }
    }
}

impl From<External> for Entrant {
    fn from(external: External) -> Entrant {
        Entrant {
            name: external.name().to_owned(),
            kind: Kind::External(external),
        }
    }
}

impl Entrant {
    pub(crate) fn engine(&self) -> Option<&Engine> {
        match &self.kind {
            Kind::Engine(engine) => Some(engine),
            Kind::External(_) => None,
        }
    }

    /// The name that it was entered under, which two entries of one solver share.
    pub(crate) fn entered_as(&self) -> &str {
        match &self.kind {
            Kind::Engine(engine) => engine.name(),
            Kind::External(external) => external.name(),
        }
    }

    /// Says so if this machine cannot run it.
    pub(crate) fn why_unavailable(&self) -> Option<String> {
        let reason = self.engine()?.unavailable_reason()?;
        Some(format!("{} is unavailable: {reason}", self.name))
    }

    /// Whether it needs many puzzles in a call to reach its speed.
    pub(crate) fn needs_batches(&self) -> bool {
        (self.engine()).is_some_and(|engine| engine.has(Feature::Batch))
    }

    pub(crate) fn record(&self) -> SolverRecord {
        let (backend, command) = match &self.kind {
            Kind::Engine(engine) if engine.unavailable_reason().is_some() => ("unavailable", None),
            Kind::Engine(engine) => (engine.backend(), None),
            Kind::External(external) => ("external", Some(anonymous(external.command()))),
        };
        SolverRecord {
            name: self.name.clone(),
            engine: self.entered_as().to_owned(),
            backend: backend.to_owned(),
            command,
        }
    }

    pub(crate) fn start(&self, shape: Shape) -> Result<Instance, Failure> {
        match &self.kind {
            Kind::Engine(engine) => match contain(|| engine.build(shape))? {
                Ok(solver) => Ok(Instance::Engine {
                    solver,
                    overlaps: self.needs_batches(),
                }),
                Err(reason @ Unsupported::Shape { .. }) => {
                    Err(Failure::new(Fault::Unsupported, reason))
                }
                Err(reason) => Err(Failure::new(Fault::Skipped, reason)),
            },
            Kind::External(external) => {
                let runner = Runner::spawn(external.command())?;
                if !runner.supports(shape) {
                    let reason = Unsupported::Shape {
                        solver: external.name().to_owned(),
                        shape,
                    };
                    return Err(Failure::new(Fault::Unsupported, reason));
                }
                Ok(Instance::External(Box::new(runner)))
            }
        }
    }
}
