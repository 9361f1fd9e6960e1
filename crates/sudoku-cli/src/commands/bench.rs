//! `sudoku bench`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use sudoku_bench::{Bench, Entrant, Model, Options};
use sudoku_core::Engine;
use sudoku_runner::External;

use crate::exit::{Status, tell};
use crate::gate::GateFlags;
use crate::input::ReadFlags;
use crate::options::{self, Shard};
use crate::{corpora, recorded, runs};

const QUICK_BUDGET: Duration = Duration::from_secs(10);
/// One corpus gets rounds enough for narrow intervals, and its table fits a screen.
const QUICK_CORPUS: &str = "minimal";
/// These have time for a few dozen puzzles, whose heavy tail leaves no figure worth reading.
const TOO_SLOW_FOR_QUICK: [&str; 2] = ["brute", "stepper"];

/// Time every solver on the corpora, verify every answer, and rank them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files in any format, folders of them, or names of built-in corpora, such as hard or killer [default: the built-in classic corpora]
    #[arg(value_name = "CORPUS", value_hint = clap::ValueHint::AnyPath)]
    corpora: Vec<PathBuf>,

    /// The solvers; name one twice to see the noise [default: all but the forced backends; see --quick]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solvers: Vec<String>,

    /// Also enter a solver in any language, run by this shell command
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// Also enter a program that reads puzzles and prints solutions, or takes {input} and {output}
    ///
    /// It is timed from outside, less its start-up. Every solver then does the same job, the `file`
    /// model: from a file of puzzles to a file with one solution of each, whatever --limit is.
    #[arg(long, value_name = "NAME=COMMAND")]
    program: Vec<External>,

    /// Record a solver's version or flags in the manifest
    #[arg(long, value_name = "NAME=TEXT", value_parser = parse_version)]
    solver_version: Vec<(String, String)>,

    /// Any of survey, throughput, latency, scaling and file; with --program the default is file
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "survey,throughput",
        default_value_if("program", clap::builder::ArgPredicate::IsPresent, "file")
    )]
    models: Vec<Model>,

    /// The whole run's time [default: 60s, and up to 4m for large corpora]
    #[arg(long, value_name = "TIME", value_parser = options::parse_duration)]
    budget: Option<Duration>,

    /// A first look of 10s, or longer on a busy machine: by default on `minimal`, and without brute and stepper
    #[arg(long)]
    quick: bool,

    /// The time allowed for each puzzle [default: fits the budget]
    #[arg(long, value_name = "TIME", value_parser = options::parse_duration)]
    timeout: Option<Duration>,

    /// The solutions sought; 2 proves uniqueness
    #[arg(long, value_name = "N|all", default_value = "2", value_parser = options::parse_limit)]
    limit: u64,

    /// Time the puzzles as they are written and in their order, not as random isomorphs
    #[arg(long)]
    as_given: bool,

    /// Fixes the isomorphs and the lists [default: random, or 0 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The threads of the survey, and the most that scaling tries [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::parse_threads)]
    threads: Option<usize>,

    /// Run every solver on one Nth of each corpus; `sudoku merge` joins the shards
    #[arg(long, value_name = "I/N", value_parser = options::parse_shard)]
    shard: Option<Shard>,

    /// The folder to save the run in [default: a new one under ./runs]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    gate: GateFlags,

    #[command(flatten)]
    read: ReadFlags,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench --quick
  sudoku bench puzzles/ --solvers simd,constraint,dlx --budget 2m --out my-run
  sudoku bench --models survey,throughput,latency,scaling
  sudoku bench --solvers dlx --external 'mine=python3 my_runner.py'
  sudoku bench hard minimal --program 'qq=qqwing --solve --one-line'

Exit status: 0 if the run finished and no solver was wrong or cheated, 1 if not or if
--threshold is not met, 2 for a usage or I/O error.";

fn parse_version(text: &str) -> Result<(String, String), &'static str> {
    let (name, version) = text
        .split_once('=')
        .ok_or("expected NAME=TEXT, such as 'mine=1.2, -O3'")?;
    Ok((name.trim().to_owned(), version.trim().to_owned()))
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut entrants = Vec::from_iter(args.engines()?.into_iter().map(Entrant::from));
    entrants.extend(args.external.iter().cloned().map(Entrant::from));
    entrants.extend(args.program.iter().cloned().map(Entrant::program));
    let versioned = args.solver_version.iter().map(|(name, _)| name);
    for name in versioned.chain(&args.gate.baseline) {
        let entered = Vec::from_iter(entrants.iter().map(Entrant::entered_as));
        let known = entered.join(", ");
        ensure!(
            entered.contains(&name.as_str()),
            "no solver `{name}` is entered; there are {known}"
        );
    }
    let entrants = entrants.into_iter().map(|entrant| {
        match args
            .solver_version
            .iter()
            .rfind(|(name, _)| name == entrant.entered_as())
        {
            Some((_, version)) => entrant.with_version(version),
            None => entrant,
        }
    });
    let corpora = match args.corpora.as_slice() {
        [] if args.quick => corpora::read_built_in(QUICK_CORPUS)?,
        [] => corpora::built_in(sudoku_datasets::BUILT_IN.iter().map(|it| it.0))?,
        paths => corpora::read_all(paths, &args.read.options())?,
    };
    if args.quick && args.solvers.is_empty() {
        let slow = TOO_SLOW_FOR_QUICK.join(" and ");
        tell(format_args!(
            "--quick leaves out the slow {slow}; --solvers enters them."
        ));
    }
    let bench = Bench::new(entrants, corpora).with_options(args.options());
    runs::in_folder(args.out, |folder| {
        let run = runs::measure(bench, |bench| bench.run(folder))?;
        let status = runs::conclude(&run, folder, args.gate.baseline.as_deref())?;
        args.gate.judge(&run, status)
    })
}

impl Args {
    fn engines(&self) -> anyhow::Result<Vec<Engine>> {
        if self.solvers.is_empty() {
            let all = sudoku_engines::all().into_iter();
            let is_left_out =
                |name: &str| name.contains('/') || self.quick && TOO_SLOW_FOR_QUICK.contains(&name);
            return Ok(all.filter(|engine| !is_left_out(engine.name())).collect());
        }
        // An external solver is entered by its own flag, but may be listed too.
        let externals = || self.external.iter().chain(&self.program);
        let find = |name: &str| match sudoku_engines::find(name) {
            Err(_) if externals().any(|external| external.name() == name) => None,
            found => Some(found.map_err(anyhow::Error::from)),
        };
        self.solvers
            .iter()
            .filter_map(|name| find(name.trim()))
            .collect()
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.models.clone_from(&self.models);
        options.limit = self.limit;
        options.budget = self.budget.or(self.quick.then_some(QUICK_BUDGET));
        options.makes_up_for_waits = self.quick && self.budget.is_none();
        options.timeout = self.timeout;
        options.as_given = self.as_given;
        options.read_flags = recorded::words(&self.read);
        options.threads = self.threads.unwrap_or(options.threads);
        if let Some(shard) = self.shard {
            (options.shard, options.shards) = (shard.number, shard.count);
        }
        // Shards must agree on the seed without talking to each other.
        let shared_seed = self.shard.map(|_| 0);
        options.seed = (self.seed.or(shared_seed)).unwrap_or_else(options::fresh_seed);
        options
    }
}
