//! `sudoku merge`.

use std::path::PathBuf;

use sudoku_bench::Run;

use crate::exit::Status;
use crate::runs;

/// Join the shards of a run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folders made by `sudoku bench --shard I/N`
    #[arg(value_name = "RUN", required = true, value_hint = clap::ValueHint::DirPath)]
    runs: Vec<PathBuf>,

    /// The folder to save the joined run in
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench --shard 1/2 --out shard-1
  sudoku bench --shard 2/2 --out shard-2
  sudoku merge shard-1 shard-2 --out whole

Exit status: 1 if a shard is missing, is incomplete or has a wrong answer, and the rest are joined;
2 if the shards do not match or one is given twice, and nothing is written.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let shards: Result<Vec<Run>, _> = args.runs.iter().map(Run::open).collect();
    runs::conclude(&Run::merge(&shards?, &args.out)?, &args.out, None)
}
