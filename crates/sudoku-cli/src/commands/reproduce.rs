//! `sudoku reproduce`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::anyhow;
use sudoku_bench::{Bench, Corpus, Entrant, Run};
use sudoku_core::Shape;
use sudoku_runner::External;

use crate::exit::{Status, tell};
use crate::input::ReadFlags;
use crate::{corpora, runs};

/// Replay a saved run, and say whether its inputs, verdicts and counters match
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The run's folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    run: PathBuf,

    /// Files or folders that hold its corpora, if they have moved
    #[arg(value_name = "CORPUS", value_hint = clap::ValueHint::AnyPath)]
    corpora: Vec<PathBuf>,

    /// The command for one of its external solvers, which are otherwise left out
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// Run the external solvers by the commands in its manifest; read them first
    #[arg(long)]
    trust_commands: bool,

    /// The folder to save the replay in [default: a new one under ./runs]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    read: ReadFlags,
}

const EXAMPLES: &str = "\
Examples:
  sudoku reproduce my-run
  sudoku reproduce their-run downloads/corpora --external 'mine=python3 my_runner.py'

Exit status: 0 if all matched, 1 if not or if a corpus changed, 2 for a usage or I/O error.
Times are shown as ratios, and never decide it.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let old = Run::open(&args.run)?;
    let corpora = args.corpora(&old)?;
    let engines = sudoku_engines::all().into_iter().map(Entrant::from);
    let externals = args.externals(&old)?.into_iter().map(Entrant::from);
    let bench = Bench::new(engines.chain(externals), corpora);
    runs::in_folder(args.out, |folder| {
        let reproduction = runs::measure(bench, |bench| bench.reproduce(&old, folder))?;
        let status = runs::print(&reproduction, Status::success_if(reproduction.matched()))?;
        if reproduction.run().is_some() {
            tell(format_args!("The replay is saved in {}.", folder.display()));
        }
        Ok(status)
    })
}

impl Args {
    /// Whatever could be one of the run's corpora. The harness chooses among them by hash.
    fn corpora(&self, old: &Run) -> anyhow::Result<Vec<Corpus>> {
        let mut corpora = corpora::read_all(&self.corpora, &self.read.options())?;
        let is_given = |name: &str| corpora.iter().any(|given| given.name() == name);
        let wanted: Vec<_> = old
            .corpora()
            .iter()
            .filter(|record| !is_given(&record.name))
            .collect();
        // A file that mixes shapes holds several of them.
        let mut read = HashSet::new();
        for record in &wanted {
            let mut options = self.read.options();
            // Only boxes that are not the default can have come from --box.
            let is_unusual = |shape: &Shape| Shape::with_side(shape.side()) != Some(*shape);
            options.shape = options.shape.or(record.shape().filter(is_unusual));
            let paths = record.paths();
            let Some(path) = paths.iter().find(|path| path.is_file()) else {
                continue;
            };
            if !read.insert((path.clone(), options.shape)) {
                continue;
            }
            match corpora::read_file(path, &options) {
                Ok(found) => corpora.extend(found),
                Err(error) => tell(format_args!("warning: {error:#}")),
            }
        }
        let is_wanted = |corpus: &Corpus| {
            (wanted.iter()).any(|record| record.name == corpus.name() && record.paths().is_empty())
        };
        corpora.extend(corpora::built_in()?.into_iter().filter(is_wanted));
        Ok(corpora)
    }

    /// A run may come from anyone, so its commands are never run unasked.
    fn externals(&self, old: &Run) -> anyhow::Result<Vec<External>> {
        let mut externals = self.external.clone();
        for solver in old.solvers() {
            let is_given = self
                .external
                .iter()
                .any(|given| given.name() == solver.engine);
            let Some(command) = solver.command.as_ref().filter(|_| !is_given) else {
                continue;
            };
            if self.trust_commands {
                let external = format!("{}={command}", solver.engine).parse();
                externals.push(external.map_err(|cause| anyhow!("{}: {cause}", solver.name))?);
            } else {
                let name = &solver.name;
                tell(format_args!(
                    "warning: {name} is left out; pass --trust-commands to run {command:?}, or give its --external"
                ));
            }
        }
        Ok(externals)
    }
}
