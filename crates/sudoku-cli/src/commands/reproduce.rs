//! `sudoku reproduce`.

use std::path::PathBuf;

use anyhow::anyhow;
use sudoku_bench::{Bench, Entrant, Run};
use sudoku_runner::External;

use crate::exit::{Status, tell};
use crate::input::ReadFlags;
use crate::{recorded, runs};

/// Replay a saved run, and say whether its inputs, verdicts and counters match
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The run's folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    run: PathBuf,

    /// Files or folders that hold its corpora, if they have moved; their hashes tell which is which
    #[arg(value_name = "CORPUS", value_hint = clap::ValueHint::AnyPath)]
    corpora: Vec<PathBuf>,

    /// The command for one of its runners or programs, which are otherwise left out
    #[arg(long, visible_alias = "program", value_name = "NAME=COMMAND")]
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
Times are shown as ratios, and never decide it. Nor do the counters of an engine whose search
has changed since the run was made.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let old = Run::open(&args.run)?;
    let records: Vec<_> = old.corpora().iter().collect();
    let options = recorded::read_options(&old, &args.read)?;
    let corpora = recorded::candidates(&records, &args.corpora, &options)?;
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
    /// A run may come from anyone, so its commands are never run unasked.
    fn externals(&self, old: &Run) -> anyhow::Result<Vec<External>> {
        let mut externals = self.external.clone();
        for solver in old.solvers() {
            let is_given = self.external.iter().any(|it| it.name() == solver.engine);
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
