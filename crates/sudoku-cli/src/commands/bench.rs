//! `sudoku bench`.

use std::path::PathBuf;
use std::time::Duration;

use sudoku_bench::{Bench, Entrant, Model, Options};
use sudoku_core::Engine;
use sudoku_runner::External;

use crate::exit::Status;
use crate::input::ReadFlags;
use crate::options::{self, Shard};
use crate::{corpora, runs};

const QUICK_BUDGET: Duration = Duration::from_secs(10);

/// Time every solver on the corpora, verify every answer, and rank them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files in any format, folders of them, or names of built-in corpora [default: the built-in corpora]
    #[arg(value_name = "CORPUS", value_hint = clap::ValueHint::AnyPath)]
    corpora: Vec<PathBuf>,

    /// The solvers; name one twice to see the noise [default: all but the forced backends]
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

    /// A first look: the default budget is 10s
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
    read: ReadFlags,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench --quick
  sudoku bench puzzles/ --solvers simd,constraint,dlx --budget 2m --out my-run
  sudoku bench --models survey,throughput,latency,scaling
  sudoku bench --solvers dlx --external 'mine=python3 my_runner.py'
  sudoku bench hard minimal --program 'qq=qqwing --solve --one-line'

Exit status: 0 if the run finished and no solver was wrong or cheated, 1 if not, 2 for
a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut entrants = Vec::from_iter(args.engines()?.into_iter().map(Entrant::from));
    entrants.extend(args.external.iter().cloned().map(Entrant::from));
    entrants.extend(args.program.iter().cloned().map(Entrant::program));
    let corpora = match args.corpora.as_slice() {
        [] => corpora::built_in()?,
        paths => corpora::read_all(paths, &args.read.options())?,
    };
    let bench = Bench::new(entrants, corpora).with_options(args.options());
    runs::in_folder(args.out, |folder| {
        let run = runs::measure(bench, |bench| bench.run(folder))?;
        runs::conclude(&run, folder)
    })
}

impl Args {
    fn engines(&self) -> anyhow::Result<Vec<Engine>> {
        if self.solvers.is_empty() {
            let all = sudoku_engines::all().into_iter();
            return Ok(all.filter(|engine| !engine.name().contains('/')).collect());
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
        options.timeout = self.timeout;
        options.as_given = self.as_given;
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
