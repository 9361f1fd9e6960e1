//! The harness's entry point.

use std::collections::HashSet;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, SystemTime};

use sudoku_core::Engine;

use crate::clock::Clock;
use crate::instance::harness_ns_per_puzzle;
use crate::measure::{Halt, Session};
use crate::saved::{Build, Machine, Manifest, Recorder, SCHEMA, Settings, ShardRecord};
use crate::{Corpus, Entrant, Error, Model, Options, Run};

/// Recursive solvers on large grids get as much stack as on a main thread, and more.
const STACK_BYTES: usize = 16 << 20;

/// Where a run has got to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The model that is running.
    pub model: Model,
    /// The corpus that it is on. The survey is on all of them at once.
    pub corpus: Option<&'a str>,
    /// The time since the run began.
    pub elapsed: Duration,
    /// The time that it should take in all.
    pub budget: Duration,
}

/// Solvers and corpora, ready to be run.
pub struct Bench {
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) corpora: Vec<Corpus>,
    pub(crate) references: Vec<Engine>,
    pub(crate) options: Options,
    pub(crate) cancel: Arc<AtomicBool>,
    pub(crate) on_progress: Box<dyn Fn(Progress<'_>) + Send + Sync>,
    pub(crate) clock: Clock,
    /// Off under a fake clock, which does not see the reference work.
    pub(crate) measures_drift: bool,
    build: Build,
}

impl Bench {
    /// Every solver on every corpus, with the default [`Options`].
    ///
    /// A name that is taken gets a number, so a solver can be entered twice: `dlx`, `dlx#2`.
    pub fn new(
        entrants: impl IntoIterator<Item = impl Into<Entrant>>,
        corpora: impl IntoIterator<Item = Corpus>,
    ) -> Bench {
        let mut entrants: Vec<Entrant> = entrants.into_iter().map(Into::into).collect();
        let mut corpora: Vec<Corpus> = corpora.into_iter().collect();
        make_unique(entrants.iter_mut().map(|entrant| &mut entrant.name));
        make_unique(corpora.iter_mut().map(|corpus| &mut corpus.name));
        Bench {
            references: Vec::from_iter(entrants.iter().filter_map(Entrant::engine).cloned()),
            entrants,
            corpora,
            options: Options::default(),
            cancel: Arc::default(),
            on_progress: Box::new(|_| {}),
            clock: Clock::real(),
            measures_drift: true,
            build: Build::current(),
        }
    }

    /// Says what to measure, and for how long.
    #[must_use]
    pub fn with_options(self, options: Options) -> Bench {
        Bench { options, ..self }
    }

    /// The engines that are trusted to confirm a count of solutions, in place of those entered.
    ///
    /// None confirms its own counts, and it takes three algorithms to settle a dispute between two.
    /// On variants they are asked in this order, so put the quickest first.
    #[must_use]
    pub fn with_referees(self, references: impl IntoIterator<Item = Engine>) -> Bench {
        let references = references.into_iter().collect();
        Bench { references, ..self }
    }

    /// Once the flag is set, the run stops, and is saved as incomplete.
    #[must_use]
    pub fn with_cancel(self, cancel: Arc<AtomicBool>) -> Bench {
        Bench { cancel, ..self }
    }

    /// Calls this often, from any thread, and never while a slice is being timed on that thread.
    #[must_use]
    pub fn with_progress(mut self, report: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Bench {
        self.on_progress = Box::new(report);
        self
    }

    /// Records the commit that the program was built from, and whether its sources had changed.
    #[must_use]
    pub fn with_commit(mut self, commit: &str, dirty: bool) -> Bench {
        (self.build.commit, self.build.dirty) = (Some(commit.to_owned()), Some(dirty));
        self
    }

    /// Runs the benchmark, and saves it as it goes in a folder that holds no other run.
    ///
    /// Wrong answers, panics and time-outs are rows of the run, not errors.
    pub fn run(&self, folder: impl AsRef<Path>) -> Result<Run, Error> {
        if let Some(Corpus { name, .. }) = self.corpora.iter().find(|it| it.puzzles().is_empty()) {
            return Err(Error::Setup(format!("the corpus `{name}` is empty")));
        }
        if self.entrants.is_empty() || self.corpora.is_empty() {
            return Err(Error::Setup("a run needs a solver and a corpus".to_owned()));
        }
        let reasons = self.entrants.iter().map(Entrant::why_unavailable);
        if let Some(reasons) = reasons.collect::<Option<Vec<_>>>() {
            return Err(Error::Setup(reasons.join("; ")));
        }
        let puzzles = self.corpora.iter().map(|corpus| corpus.puzzles().len());
        let mut options = self.options.clone();
        if self.entrants.iter().all(Entrant::is_program) {
            options.models.clear();
        }
        if self.entrants.iter().any(Entrant::is_program) {
            options.models.push(Model::File);
        }
        let takers = |corpus: &Corpus| {
            let entrants = self.entrants.iter();
            entrants.filter(|it| it.may_take(corpus.puzzles())).count()
        };
        let pairs: usize = self.corpora.iter().map(takers).sum();
        let settings = options.resolve(pairs.max(1), puzzles.sum())?;
        let shards = [self.options.shard];
        self.record(folder.as_ref(), settings, &shards, |session| session.run())
    }

    /// Saves what `measure` measures as a run of these shards.
    pub(crate) fn record(
        &self,
        folder: &Path,
        settings: Settings,
        shards: &[u32],
        measure: impl FnOnce(&Session<'_>) -> Result<(), Halt> + Send,
    ) -> Result<Run, Error> {
        let recorder = Recorder::create(folder, self.manifest(settings, shards))?;
        let session = Session::new(self, recorder);
        let started = self.clock.now();
        let (ended, took) = thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let thread = builder.spawn_scoped(scope, || self.clock.time(|| measure(&session)));
            thread.map(|thread| thread.join().unwrap_or_else(|it| resume_unwind(it)))
        })
        .map_err(|cause| Error::Setup(format!("cannot start a thread: {cause}")))?;
        let complete = match ended {
            Ok(()) => true,
            Err(Halt::Interrupted) => false,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let excused = took.saturating_sub(self.clock.now() - started);
        let trusted = session.trusted();
        let mut recorder = session
            .recorder
            .into_inner()
            .expect("a panic has ended the run");
        for shard in &mut recorder.run.manifest.shards {
            (shard.complete, shard.seconds) = (complete, took.as_millis() as f64 / 1e3);
            shard.excused_seconds = excused.as_millis() as f64 / 1e3;
        }
        recorder.run.manifest.shards[0].trusted = trusted;
        let run = recorder.finish(complete)?;
        run.write_reports().map(|()| run)
    }

    fn manifest(&self, options: Settings, shards: &[u32]) -> Manifest {
        let shard = |&number| ShardRecord {
            number,
            complete: false,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            seconds: 0.0,
            excused_seconds: 0.0,
            harness_ns_per_puzzle: harness_ns_per_puzzle(&self.clock),
            machine: Machine::current(),
            trusted: Default::default(),
        };
        Manifest {
            schema_version: SCHEMA,
            complete: false,
            options,
            build: self.build.clone(),
            solvers: self.entrants.iter().map(Entrant::record).collect(),
            corpora: self.corpora.iter().map(Corpus::record).collect(),
            shards: shards.iter().map(shard).collect(),
            rows: None,
            losses: Vec::new(),
        }
    }
}

/// Numbers the names that repeat, and keeps each to one printable line.
fn make_unique<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for name in names {
        let base = name.replace(char::is_control, " ");
        let numbered = (2..).map(|number| format!("{base}#{number}"));
        let mut choices = std::iter::once(base.clone()).chain(numbered);
        *name = (choices.find(|choice| taken.insert(choice.clone()))).expect("numbers never end");
    }
}
