//! `sudoku check`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use sudoku_kit::{Pairs, Wrong};

use crate::exit::Status;
use crate::input::Input;

/// Check filled grids, and name the first changed given or broken house
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The puzzle that every grid should solve, or a file with one for each grid
    #[arg(long, value_name = "FILE or PUZZLE", value_hint = clap::ValueHint::FilePath)]
    puzzle: Option<PathBuf>,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku check 1234341221434321
  sudoku check 1234341221434321 --puzzle 1.3....2.14....1
  sudoku check puzzles.txt solutions.txt
  sudoku check train.csv

Without --puzzle, a grid is checked against the puzzle on its own line or row, in the other of two
arguments, or just before it.

Exit status: 0 if every grid is right, 1 if not, 2 for a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let source = |path: &PathBuf| args.input.flags.records(std::slice::from_ref(path), 1);
    let inputs = match (&args.puzzle, &args.input.sources[..]) {
        (None, [one, other]) => Pairs::of_either(source(one)?, source(other)?)?,
        (puzzles, _) => {
            let puzzles = puzzles.as_ref().map(source).transpose()?;
            vec![Pairs::new(puzzles, args.input.records()?)]
        }
    };
    let (mut out, mut all_right) = (BufWriter::new(io::stdout().lock()), true);
    for mut pairs in inputs {
        while let Some(result) = pairs.check_next()? {
            all_right &= result.is_ok();
            if let Err((wrong, place, remark)) = result {
                let cause = match wrong {
                    Wrong::Puzzle(cause) | Wrong::Grid(cause) => cause.with_advice(),
                    wrong => wrong.to_string(),
                };
                let remark = remark.map(|it| format!("; {it}")).unwrap_or_default();
                writeln!(out, "wrong: {place}: {cause}{remark}")?;
            } else {
                writeln!(out, "ok")?;
            }
            if !pairs.has_more() {
                out.flush()?;
            }
        }
    }
    out.flush()?;
    Ok(Status::success_if(all_right))
}
