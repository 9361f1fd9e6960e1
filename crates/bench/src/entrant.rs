//! The solvers of a run, in this process or in a child.

use sudoku_core::{Engine, Feature, Unsupported};
use sudoku_runner::{External, Program, PuzzleKind, Puzzles, Runner};

use crate::clock::Clock;
use crate::instance::{Instance, contain};
use crate::saved::{FailureKind, SolverFailure, SolverRecord, anonymous, hash_files_of};

/// A solver entered in a run. Make one from an [`Engine`] or an [`External`], or with
/// [`Entrant::program`].
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its name in the results, which is unique within a run.
    pub(crate) name: String,
    kind: EntrantKind,
    version: Option<String>,
}

#[derive(Clone, Debug)]
enum EntrantKind {
    Engine(Engine),
    External(External),
    Program(External),
}

impl From<Engine> for Entrant {
    fn from(engine: Engine) -> Entrant {
        Entrant {
            name: engine.name().to_owned(),
            kind: EntrantKind::Engine(engine),
            version: None,
        }
    }
}

impl From<External> for Entrant {
    fn from(external: External) -> Entrant {
        Entrant {
            name: external.name().to_owned(),
            kind: EntrantKind::External(external),
            version: None,
        }
    }
}

impl Entrant {
    /// An ordinary [`Program`], which reads puzzles and writes solutions. It is timed in
    /// [`Model::File`](crate::Model::File) alone.
    pub fn program(program: External) -> Entrant {
        Entrant {
            name: program.name().to_owned(),
            kind: EntrantKind::Program(program),
            version: None,
        }
    }

    /// Records its version, or the flags that it was built with, in the run's manifest.
    #[must_use]
    pub fn with_version(self, version: &str) -> Entrant {
        let version = Some(anonymous(version));
        Entrant { version, ..self }
    }

    /// An external command becomes a program if it was one in a saved run.
    pub(crate) fn run_as(self, record: &SolverRecord) -> Entrant {
        match self.kind {
            EntrantKind::External(external) if record.is_program() => Entrant::program(external),
            _ => self,
        }
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self.kind, EntrantKind::Program(_))
    }

    pub(crate) fn engine(&self) -> Option<&Engine> {
        match &self.kind {
            EntrantKind::Engine(engine) => Some(engine),
            EntrantKind::External(_) | EntrantKind::Program(_) => None,
        }
    }

    /// The name that it was entered under, which two entries of one solver share.
    pub fn entered_as(&self) -> &str {
        match &self.kind {
            EntrantKind::Engine(engine) => engine.name(),
            EntrantKind::External(external) | EntrantKind::Program(external) => external.name(),
        }
    }

    /// Says so if this machine cannot run it.
    pub(crate) fn why_unavailable(&self) -> Option<String> {
        let reason = self.engine()?.unavailable_reason()?;
        Some(format!("{} is unavailable: {reason}", self.name))
    }

    /// False if it is known, without starting it, not to take such puzzles.
    pub(crate) fn may_take(&self, puzzles: Puzzles<'_>) -> bool {
        let needs = puzzles.kind().needs();
        (self.engine()).is_none_or(|it| {
            it.supports(puzzles.shape()) && needs.is_none_or(|feature| it.has(feature))
        })
    }

    /// Whether it needs many puzzles in a call to reach its speed.
    pub(crate) fn needs_batches(&self) -> bool {
        (self.engine()).is_some_and(|engine| engine.has(Feature::Batch))
    }

    pub(crate) fn record(&self) -> SolverRecord {
        let (backend, command) = match &self.kind {
            EntrantKind::Engine(engine) if engine.unavailable_reason().is_some() => {
                ("unavailable", None)
            }
            EntrantKind::Engine(engine) => (engine.backend(), None),
            EntrantKind::External(external) => ("external", Some(external.command())),
            EntrantKind::Program(program) => ("program", Some(program.command())),
        };
        SolverRecord {
            name: self.name.clone(),
            engine: self.entered_as().to_owned(),
            backend: backend.to_owned(),
            command: command.map(anonymous),
            files: command.map(hash_files_of).unwrap_or_default(),
            version: self.version.clone(),
        }
    }

    /// Readies it for puzzles of the same shape and kind as these.
    pub(crate) fn start(
        &self,
        puzzles: Puzzles<'_>,
        clock: &Clock,
    ) -> Result<Instance, SolverFailure> {
        let (shape, kind) = (puzzles.shape(), puzzles.kind());
        let instance = match &self.kind {
            EntrantKind::Engine(engine) => match contain(|| engine.build(shape))? {
                Ok(solver) => kind.needs().is_none_or(|it| engine.has(it)).then(|| {
                    let overlaps = self.needs_batches() && kind == PuzzleKind::Grids;
                    Instance::Engine { solver, overlaps }
                }),
                Err(Unsupported::Shape { .. }) => None,
                Err(reason) => return Err(SolverFailure::new(FailureKind::Skipped, reason)),
            },
            EntrantKind::External(external) => {
                let runner = match clock.skips_waits {
                    true => Runner::spawn(external.command())?,
                    false => Runner::spawn_on_wall_clock(external.command())?,
                };
                let fits = runner.supports(shape) && runner.takes(kind);
                fits.then(|| Instance::External(Box::new(runner)))
            }
            EntrantKind::Program(program) => {
                Program::new(program.command(), shape, kind)?.map(Instance::Program)
            }
        };
        instance.ok_or_else(|| {
            let (solver, grid) = (self.entered_as(), shape.grid_name());
            let reason = format!("{solver} does not solve {grid} {kind}");
            SolverFailure::new(FailureKind::Unsupported, reason)
        })
    }
}
