//! Making a run: the schedule, the stopwatch and verification.
//!
//! A [`Session`] takes each model in turn, and within it each corpus: that is a [`RunStage`]. The
//! `survey` has a module of its own. In the other models the `scheduler` asks the `plan` how many
//! puzzles each `timed_solver` gets, and runs one `round` after another. Every answer goes to the
//! `verifier`, and every round becomes saved rows. Between rounds comes an `audit`, with
//! `altered` puzzles. `replay` runs the rounds of a saved run again.

mod altered;
mod audit;
mod drift;
mod plan;
mod replay;
mod round;
mod scheduler;
mod survey;
mod timed_solver;
mod verifier;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use sudoku_core::{Answers, Limits};
use sudoku_pipeline::lock;
use sudoku_runner::{PuzzleList, Puzzles, puzzle_line};

use crate::clock::Clock;
use crate::instance::Instance;
use crate::saved::{
    Check, CorpusRecord, FailureKind, MissedPuzzle, Order, PuzzleRow, Recorder, Sample, Settings,
    SolverFailure,
};
use crate::{Bench, Corpus, Entrant, Error, Model, Progress};
use replay::ReplayWork;
use verifier::{SolverClaim, Verifier};

/// A run in the making.
pub(crate) struct Session<'a> {
    bench: &'a Bench,
    clock: &'a Clock,
    settings: Settings,
    limits: Limits,
    corpora: Vec<CorpusState<'a>>,
    started: Duration,
    replay: Mutex<ReplayWork>,
    pub recorder: Mutex<Recorder>,
    /// The solvers that failed and may not run again, by solver and corpus (`None` for all).
    barred: Mutex<HashMap<(String, Option<String>), SolverFailure>>,
}

/// A corpus, and what is known of its answers.
struct CorpusState<'a> {
    record: CorpusRecord,
    puzzles: Puzzles<'a>,
    verifier: Verifier<'a>,
    /// The puzzles of its audits: those for limit 1, and those for the run's limit if it is higher.
    altered: [OnceLock<PuzzleList>; 2],
}

/// One model on one shard of one corpus.
struct RunStage<'a> {
    session: &'a Session<'a>,
    corpus: &'a CorpusState<'a>,
    model: Model,
    shard: u32,
    order: Order,
    limits: Limits,
    /// The clock that times its solvers.
    clock: Clock,
}

/// Why a run stops early.
pub(crate) enum Halt {
    Interrupted,
    Failed(Error),
}

impl<'a> Session<'a> {
    pub fn new(bench: &'a Bench, recorder: Recorder) -> Session<'a> {
        let manifest = &recorder.run.manifest;
        let limits = Limits::new(manifest.options.limit)
            .with_timeout(manifest.options.timeout())
            .with_cancel(bench.cancel.clone());
        let corpus = |(corpus, record): (&'a Corpus, &CorpusRecord)| CorpusState {
            record: record.clone(),
            puzzles: corpus.puzzles(),
            altered: Default::default(),
            verifier: Verifier::new(
                corpus,
                &bench.references,
                &limits,
                manifest.options.budget(),
                &bench.clock,
            ),
        };
        Session {
            bench,
            clock: &bench.clock,
            settings: manifest.options.clone(),
            corpora: (bench.corpora.iter().zip(&manifest.corpora))
                .map(corpus)
                .collect(),
            limits,
            started: bench.clock.now(),
            replay: Mutex::default(),
            recorder: Mutex::new(recorder),
            barred: Mutex::default(),
        }
    }

    /// Runs each model in turn. Time that one leaves unused goes to the rest.
    pub fn run(&self) -> Result<(), Halt> {
        let weight = |model: &Model| match model {
            Model::Throughput | Model::File => 3,
            Model::Latency => 2,
            Model::Survey | Model::Scaling => 1,
        };
        let models = &self.settings.models;
        let all: u32 = models.iter().map(weight).sum();
        for (done, &model) in models.iter().enumerate() {
            let rest: u32 = models[done..].iter().map(weight).sum();
            let time =
                share(self.time_left() / rest, self.settings.budget() / all) * weight(&model);
            let deadline = self.clock.now() + time;
            let shard = self.bench.options.shard;
            let stages = (self.corpora.iter()).map(|corpus| self.stage(corpus, model, shard));
            let stages: Vec<RunStage> = stages.filter(|stage| stage.order.len > 0).collect();
            match model {
                Model::Survey => survey::run(self, &stages, deadline)?,
                _ => scheduler::run(self, &stages, deadline)?,
            }
        }
        Ok(())
    }

    fn stage<'b>(&'b self, corpus: &'b CorpusState<'b>, model: Model, shard: u32) -> RunStage<'b> {
        RunStage {
            session: self,
            corpus,
            model,
            shard,
            order: Order::new(&self.settings, &corpus.record, model, shard),
            limits: (self.limits.clone()).with_solutions(self.settings.limit_in(model)),
            clock: Clock {
                // Threads that wait for each other's cores are what `scaling` must show.
                skips_waits: self.clock.skips_waits && model != Model::Scaling,
                ..self.clock.clone()
            },
        }
    }

    /// By corpus, how many counts of solutions were taken on trust, where any was.
    pub fn trusted(&self) -> BTreeMap<String, usize> {
        let counts =
            (self.corpora.iter()).map(|it| (it.record.name.clone(), it.verifier.trusted()));
        counts.filter(|&(_, count)| count > 0).collect()
    }

    /// Does work that is charged to the budget: with its waits for a core, unless the run makes up for them.
    fn charge<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.bench.options.makes_up_for_waits {
            true => self.clock.excusing_waits(work),
            false => work(),
        }
    }

    fn time_left(&self) -> Duration {
        self.clock.until(self.started + self.settings.budget())
    }

    /// Whether time-outs that are too long for the budget have taken the run well past it.
    fn is_overdue(&self) -> bool {
        self.clock.now() > self.started + self.settings.budget() * 5 / 4 + Duration::from_secs(1)
    }

    /// Fails if the run was cancelled. The caller then discards what it has just measured.
    fn check_interrupt(&self) -> Result<(), Halt> {
        let goes_on = !self.limits.is_cancelled();
        goes_on.then_some(()).ok_or(Halt::Interrupted)
    }

    /// Saves samples, and bars the solvers that failed in them.
    fn record(&self, mut samples: Vec<Sample>, puzzles: &[PuzzleRow]) -> Result<(), Halt> {
        self.check_interrupt()?;
        for sample in &mut samples {
            sample.ns_per_puzzle = (sample.puzzles > 0)
                .then(|| (sample.ns as f64 * 10.0 / sample.puzzles as f64).round() / 10.0);
            if let Some(failure) = sample
                .failure()
                .filter(|it| it.fault != FailureKind::Skipped)
            {
                let corpus = (!failure.fault.is_slow_to_find()).then(|| sample.corpus.clone());
                lock(&self.barred).insert((sample.solver.clone(), corpus), failure);
            }
        }
        let appended = lock(&self.recorder).append(&samples, puzzles);
        appended.map_err(Halt::Failed)
    }

    /// Maps some work on the run's threads, one piece at a time. The results are in order.
    fn in_parallel<T: Send, R: Send>(
        &self,
        pieces: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        let pieces = Vec::from_iter(pieces).into_iter();
        sudoku_pipeline::map_parts(Some(self.settings.threads), pieces, || &work).into_iter()
    }

    /// The same for work that can halt the run. None is begun after Ctrl-C.
    fn try_in_parallel<T: Send>(
        &self,
        pieces: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let work = |piece| self.check_interrupt().and_then(|()| work(piece));
        self.in_parallel(pieces, work).collect()
    }
}

/// `0..count` in pieces of this size.
fn ranges(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count)
        .step_by(size)
        .map(move |start| start..count.min(start + size))
}

impl RunStage<'_> {
    /// Builds or spawns a solver, and times that.
    fn start(&self, entrant: &Entrant) -> Result<(Instance, Duration), SolverFailure> {
        for corpus in [None, Some(self.corpus.record.name.clone())] {
            if let Some(failure) = lock(&self.session.barred).get(&(entrant.name.clone(), corpus)) {
                return Err(failure.clone());
            }
        }
        let start = || entrant.start(self.corpus.puzzles, &self.clock);
        let (instance, setup) = self.clock.time_solver(start);
        Ok((instance?, setup))
    }

    /// The bytes that solvers get for `count` positions of the list, from `first`.
    fn inputs(&self, first: u64, count: usize) -> PuzzleList {
        let images = |range: Range<usize>| {
            let positions = first + range.start as u64..first + range.end as u64;
            self.order.puzzles(self.corpus.puzzles, positions)
        };
        let mut list = PuzzleList::new(self.corpus.puzzles.shape());
        for piece in self.session.in_parallel(ranges(count, 1024), images) {
            list.append(piece.as_puzzles());
        }
        list
    }

    /// The start of the first lap of the list from this position on.
    fn lap_from(&self, position: u64) -> u64 {
        position.next_multiple_of(self.order.len as u64)
    }

    /// The solvers that run in its model.
    fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        let entrants = self.session.bench.entrants.iter();
        entrants.filter(|entrant| self.model == Model::File || !entrant.is_program())
    }

    fn announce(&self) {
        let elapsed = self.session.clock.now() - self.session.started;
        (self.session.bench.on_progress)(Progress {
            model: self.model,
            corpus: (self.model != Model::Survey).then_some(&self.corpus.record.name),
            elapsed,
            budget: self.session.expected_time(elapsed),
        });
    }

    fn blank_sample(&self, entrant: &Entrant) -> Sample {
        Sample {
            solver: entrant.name.clone(),
            corpus: self.corpus.record.name.clone(),
            model: self.model,
            threads: 1,
            shard: self.shard,
            ..Sample::default()
        }
    }

    /// The answer at `offset` in a call whose first puzzle has this position.
    fn claim<'b>(
        &self,
        position: u64,
        puzzles: Puzzles<'b>,
        answers: &'b Answers,
        offset: usize,
        counts_only: bool,
    ) -> SolverClaim<'b> {
        SolverClaim {
            index: self.order.index(position + offset as u64),
            puzzle: puzzles.get(offset),
            limit: self.limits.solutions(),
            outcome: answers.outcomes()[offset],
            solution: (!counts_only).then(|| answers.solution(offset)),
        }
    }
}

/// The time that is `left` for some work, but at least half of what was planned:
/// a child that hung, or a long time-out, must not leave the solvers that come after it with nothing.
fn share(left: Duration, planned: Duration) -> Duration {
    left.max(planned / 2)
}

/// Adds a checked answer to a sample.
fn tally(sample: &mut Sample, claim: SolverClaim<'_>, checked: Result<Check, String>) -> Check {
    sample.puzzles += 1;
    sample.solutions = sample.solutions.saturating_add(claim.outcome.solutions);
    sample.guesses = sample.guesses.saturating_add(claim.outcome.guesses);
    sample.dead_ends = sample.dead_ends.saturating_add(claim.outcome.dead_ends);
    let SolverClaim { index, puzzle, .. } = claim;
    let check = checked.unwrap_or_else(|reason| {
        if sample.fault != Some(FailureKind::Wrong) {
            let note = format!("{reason}; index {index}, given as {}", puzzle_line(puzzle));
            sample.fail(SolverFailure::new(FailureKind::Wrong, note));
        }
        Check::Wrong
    });
    if check != Check::Ok {
        sample.misses.push(MissedPuzzle { check, index });
    }
    check
}
