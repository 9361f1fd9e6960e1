//! `sudoku runner`.

use std::io;

use crate::exit::Status;

/// Serve a solver over the runner protocol, so that this binary can enter another's benchmark
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The solver, as `sudoku solvers` names it
    solver: String,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench hard --solvers old,new --external 'old=./old-sudoku runner simd' \\
      --external 'new=sudoku runner simd'
  sudoku conform --external 'mine=sudoku runner dlx'";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let engine = sudoku_engines::find(&args.solver)?;
    sudoku_runner::serve(&engine, io::stdin().lock(), io::stdout().lock())?;
    Ok(Status::Success)
}
