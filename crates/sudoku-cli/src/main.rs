//! The `sudoku` command. Data goes to stdout; progress and messages go to stderr.

mod commands;
mod corpora;
mod exit;
mod grids;
mod input;
mod options;
mod output;
mod runs;
mod table;

use std::process::ExitCode;

use clap::Parser;

/// Compare Sudoku solvers; solve, generate, explain and watch puzzles from 4x4 to 25x25.
#[derive(Parser)]
#[command(name = "sudoku", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench --quick
  sudoku solve puzzles.txt --format csv
  sudoku generate --count 10 --difficulty hard

Exit status: 0 on success, 1 if a puzzle got no solution or a check failed, 2 for a usage or I/O error.";

fn main() -> ExitCode {
    exit::report(Cli::parse().command.run())
}
