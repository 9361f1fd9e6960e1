//! A clock that stands still, and solvers that move it by what they pretend to cost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sudoku_core::{
    Engine, Feature, Grid, Isomorph, Limits, Outcome, Problem, Puzzle, Shape, Solver, Stop,
};
use tempfile::TempDir;

use crate::analysis::{Analysis, ResultRow};
use crate::clock::{Clock, nanos};
use crate::{Bench, Corpus, Model, Options, Run};

pub const UNIQUE: &str = "1.....2..3.....4";
pub const SEVERAL: &str = "1...............";
pub const CLASHING: &str = "11..............";
pub const TIMEOUT: Duration = Duration::from_millis(50);
pub const BUDGET: Duration = Duration::from_secs(4);

/// What a fake solver does to the right answer. It returns the nanoseconds that it pretends to take.
type Behaviour = Arc<dyn Fn(Puzzle<'_>, &mut Outcome, &mut [u8]) -> u64 + Send + Sync>;

struct Fake {
    honest: Box<dyn Solver>,
    behaviour: Behaviour,
    now: Arc<AtomicU64>,
}

impl Solver for Fake {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        let mut outcome = (self.honest).solve(puzzle, &Limits::new(limits.solutions()), solution);
        let cost = (self.behaviour)(puzzle, &mut outcome, solution);
        pretend(&self.now, cost, limits, outcome)
    }
}

/// Moves the clock by a cost, or by the time-out if that comes first.
fn pretend(now: &AtomicU64, cost: u64, limits: &Limits, outcome: Outcome) -> Outcome {
    let timeout = limits.timeout().map(nanos).filter(|&it| cost > it);
    now.fetch_add(timeout.unwrap_or(cost), Ordering::Relaxed);
    timeout.map_or(outcome, |_| Outcome::new(0, Stop::Timeout))
}

type HonestSolve<'a> = &'a mut dyn FnMut(Problem<'_>) -> Outcome;

struct RuleFake<F> {
    honest: Box<dyn Solver>,
    behaviour: Arc<F>,
    now: Arc<AtomicU64>,
}

impl<F> Solver for RuleFake<F>
where
    F: Fn(Problem<'_>, HonestSolve<'_>) -> (Outcome, u64) + Send + Sync,
{
    fn solve(&mut self, _: Puzzle<'_>, _: &Limits, _: &mut [u8]) -> Outcome {
        panic!("a corpus of variants has no classic puzzle")
    }

    fn solve_rules(
        &mut self,
        problem: Problem<'_>,
        limits: &Limits,
        to: &mut [u8],
    ) -> Option<Outcome> {
        let untimed = Limits::new(limits.solutions());
        let mut solve = |it: Problem<'_>| it.solve(self.honest.as_mut(), &untimed, to).unwrap();
        let (outcome, micros) = (self.behaviour)(problem, &mut solve);
        Some(pretend(&self.now, micros * 1000, limits, outcome))
    }
}

pub struct Fakes {
    pub options: Options,
    now: Arc<AtomicU64>,
    folder: TempDir,
    runs: AtomicU64,
}

impl Fakes {
    pub fn new() -> Fakes {
        Fakes {
            options: Options {
                budget: Some(BUDGET),
                timeout: Some(TIMEOUT),
                threads: 1,
                ..Options::default()
            },
            now: Arc::default(),
            folder: TempDir::new().unwrap(),
            runs: AtomicU64::new(0),
        }
    }

    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.now.load(Ordering::Relaxed))
    }

    pub fn fake(
        &self,
        name: &str,
        behaviour: impl Fn(Puzzle<'_>, &mut Outcome, &mut [u8]) -> u64 + Send + Sync + 'static,
    ) -> Engine {
        let (behaviour, now): (Behaviour, _) = (Arc::new(behaviour), self.now.clone());
        let honest = real("backtrack");
        Engine::new(name, "a fake", move |shape| Fake {
            honest: honest.build(shape).unwrap(),
            behaviour: behaviour.clone(),
            now: now.clone(),
        })
    }

    /// A solver of variants, which is lent an honest search. It returns the microseconds that it
    /// pretends to take.
    pub fn for_rules(
        &self,
        name: &str,
        behaviour: impl Fn(Problem<'_>, HonestSolve<'_>) -> (Outcome, u64) + Send + Sync + 'static,
    ) -> Engine {
        let (behaviour, now, honest) = (Arc::new(behaviour), self.now.clone(), real("variant"));
        let build = move |shape| RuleFake {
            honest: honest.build(shape).unwrap(),
            behaviour: behaviour.clone(),
            now: now.clone(),
        };
        Engine::new(name, "a fake", build).with_features(&[Feature::Rules])
    }

    /// An honest solver that takes this many microseconds on every puzzle.
    pub fn steady(&self, name: &str, micros: u64) -> Engine {
        self.fake(name, move |_, _, _| micros * 1000)
    }

    /// A bench with reference solvers that are honest and take no time.
    pub fn bench(&self, engines: &[Engine], corpora: &[Corpus]) -> Bench {
        let mut bench = Bench::new(engines.to_vec(), corpora.to_vec())
            .with_options(self.options.clone())
            .with_referees(["j1", "j2", "j3"].map(|name| self.steady(name, 0)));
        let now = self.now.clone();
        bench.measures_drift = false;
        bench.clock = Clock {
            read: Arc::new(move || Duration::from_nanos(now.load(Ordering::Relaxed))),
            skips_waits: false,
            ..Clock::real()
        };
        bench
    }

    pub fn new_folder(&self) -> std::path::PathBuf {
        let number = self.runs.fetch_add(1, Ordering::Relaxed);
        self.folder.path().join(number.to_string())
    }

    /// Runs on [`mixed`], and reads the run back from its folder.
    pub fn run(&self, engines: &[Engine]) -> Run {
        self.finish(&self.bench(engines, &[mixed()]))
    }

    pub fn finish(&self, bench: &Bench) -> Run {
        Run::open(bench.run(self.new_folder()).unwrap().folder).unwrap()
    }
}

pub fn real(name: &str) -> Engine {
    sudoku_engines::find(name).unwrap()
}

/// `count` different-looking puzzles that cycle through the kinds given.
pub fn corpus(name: &str, kinds: &[&str], count: usize) -> Corpus {
    let shape = Shape::new(2, 2).unwrap();
    let mut corpus = Corpus::new(name, shape);
    for (stream, kind) in (0..).zip(kinds.iter().cycle().take(count)) {
        let grid: Grid = kind.parse().unwrap();
        corpus.push(
            Isomorph::random(shape, 5, stream)
                .apply(grid.as_puzzle())
                .as_puzzle(),
        );
    }
    corpus
}

/// Thirty puzzles with one, several and no solutions.
pub fn mixed() -> Corpus {
    corpus("mixed", &[UNIQUE, SEVERAL, CLASHING], 30)
}

/// A solver's row on the first corpus.
pub fn row<'a>(run: &'a Run, model: Model, solver: &str) -> ResultRow<'a> {
    let analysis = Analysis::of(run);
    let table = analysis.table(&run.corpora()[0].name, model).unwrap();
    table.row(solver).unwrap().clone()
}

#[track_caller]
pub fn assert_says(text: &impl ToString, words: &str) {
    let text = text.to_string();
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}
