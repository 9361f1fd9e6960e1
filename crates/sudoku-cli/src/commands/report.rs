//! `sudoku report`.

use std::path::PathBuf;

use sudoku_bench::Run;

use crate::exit::Status;
use crate::runs;

/// Print a saved run's ranking, and rebuild its summary.csv and report.html from the samples
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The run's folder; it may be incomplete
    #[arg(value_hint = clap::ValueHint::DirPath)]
    run: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench --quick --out my-run
  sudoku report my-run";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let run = Run::open(args.run)?;
    // The tables come first, so that a run on a full disk can still be read.
    let status = runs::print(&run, Status::Success)?;
    run.write_reports()?;
    Ok(status)
}
