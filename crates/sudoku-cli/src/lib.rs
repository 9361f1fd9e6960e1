//! The `sudoku` command. Data goes to stdout; progress and messages go to stderr.

mod booklet;
mod commands;
mod corpora;
mod exit;
mod gate;
mod grids;
mod input;
mod interrupt;
mod options;
mod page;
mod progress;
mod recorded;
mod runs;
mod status_line;
mod stream;
mod table;

use std::ffi::OsString;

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

/// Runs the command on these arguments, the first of which is its own name, and gives its exit
/// status. It is for programs that carry the command inside them, as the Python package does.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exit::report(Cli::parse_from(arguments).command.run())
}
