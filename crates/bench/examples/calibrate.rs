//! Checks on this machine that the harness can be believed:
//!
//! - it costs under 10 ns a puzzle in `throughput`;
//! - a solver entered twice is called indistinguishable in at least 9 of 10 runs;
//! - a copy slowed by 10% is called slower in at least 9 of 10.
//!
//! `cargo run --release -p sudoku-bench --example calibrate [SECONDS_A_RUN]`, on a quiet machine.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use sudoku_bench::{Bench, Corpus, Model, Options};
use sudoku_core::{Answers, Batch, Engine, Grid, Limits, Outcome, Puzzle, Shape, Solver};

const RUNS: u64 = 10;
const MUST_PASS: usize = 9;
const MOST_HARNESS_NS: f64 = 10.0;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Spins after each batch for a tenth of the time that it took.
struct Slowed(Box<dyn Solver>);

impl Solver for Slowed {
    fn solve(&mut self, puzzle: Puzzle<'_>, limits: &Limits, solution: &mut [u8]) -> Outcome {
        self.0.solve(puzzle, limits, solution)
    }

    fn solve_batch(&mut self, puzzles: Batch<'_>, limits: &Limits, answers: &mut Answers) {
        let start = Instant::now();
        self.0.solve_batch(puzzles, limits, answers);
        let slowed = start.elapsed() * 11 / 10;
        while start.elapsed() < slowed {}
    }
}

/// What one run of two solvers said.
struct RaceResult {
    runner_up: HashMap<String, String>,
    harness_ns: f64,
}

fn race(engines: [Engine; 2], seed: u64, budget: Duration) -> Result<RaceResult> {
    let mut corpus = Corpus::new("minimal", Shape::CLASSIC);
    for line in sudoku_datasets::puzzles("minimal") {
        corpus.push(line.parse::<Grid>()?.as_puzzle());
    }
    let mut options = Options::default();
    options.models = vec![Model::Throughput];
    (options.seed, options.budget) = (seed, Some(budget));
    let folder = tempfile::tempdir()?;
    (Bench::new(engines, [corpus]).with_options(options))
        .with_referees([sudoku_engines::find("simd")?])
        .run(&folder)?;

    let mut summary = csv::Reader::from_path(folder.path().join("summary.csv"))?;
    let runner_up: HashMap<String, String> =
        summary.deserialize().nth(1).ok_or("no second row")??;
    let [solver, ratio, gap, floor] =
        ["solver", "ratio", "gap", "noise_floor"].map(|it| &runner_up[it]);
    println!("seed {seed}: {solver} at {ratio}, noise floor {floor}: {gap}");
    let manifest: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("manifest.json"))?)?;
    let harness_ns = manifest["shards"][0]["harness_ns_per_puzzle"]
        .as_f64()
        .ok_or("no harness cost")?;
    Ok(RaceResult {
        runner_up,
        harness_ns,
    })
}

fn main() -> Result<ExitCode> {
    let seconds = std::env::args()
        .nth(1)
        .map_or(Ok(5.0), |text| text.parse())?;
    let budget = Duration::try_from_secs_f64(seconds)?;
    let dlx = sudoku_engines::find("dlx")?;
    let inner = dlx.clone();
    let slowed = Engine::new("slowed", "dlx, and a tenth more", move |shape| {
        Slowed(inner.build(shape).expect("dlx takes every shape"))
    });
    let races = |rival: &Engine| -> Result<Vec<RaceResult>> {
        (0..RUNS)
            .map(|seed| race([dlx.clone(), rival.clone()], seed, budget))
            .collect()
    };
    let (twice, slower) = (races(&dlx)?, races(&slowed)?);

    let harness_ns = twice.iter().map(|it| it.harness_ns).fold(0.0, f64::max);
    let tied = (twice.iter())
        .filter(|it| it.runner_up["gap"] == "indistinguishable")
        .count();
    let caught = (slower.iter())
        .filter(|it| it.runner_up["solver"] == "slowed" && it.runner_up["gap"] == "slower")
        .count();
    println!("harness: at most {harness_ns:.1} ns a puzzle (must be under {MOST_HARNESS_NS})");
    println!("entered twice: indistinguishable in {tied} of {RUNS} (must be {MUST_PASS})");
    println!("slowed by 10%: caught in {caught} of {RUNS} (must be {MUST_PASS})");
    let passed = harness_ns < MOST_HARNESS_NS && tied.min(caught) >= MUST_PASS;
    Ok(ExitCode::from(u8::from(!passed)))
}
