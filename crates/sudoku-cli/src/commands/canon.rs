//! `sudoku canon`.

use sudoku_formats::{drawn_grid, problem_line};
use sudoku_kit::{NoForm, Symbols, Verdict, canon};

use crate::exit::Status;
use crate::options::Format;
use crate::page::invalid_note;
use crate::stream::StreamFlags;
use crate::table::OutputTable;

const EXAMPLES: &str = "\
Examples:
  sudoku canon 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
  sudoku canon puzzles.txt | sort -u
  comm -12 <(sudoku canon train.csv | sort) <(sudoku canon test.csv | sort)

Exit status: 0 if every record has a form, 1 if not, 2 for a usage or I/O error.";

const COLUMNS: [&str; 3] = ["puzzle", "canonical", "note"];

/// Give each puzzle's canonical form, which only its isomorphs share (4x4, 6x6 and 9x9)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or_else(Format::for_stdout);
    let table = |kept: &_| OutputTable::new(format, &COLUMNS, kept);
    let (stream, blocks) = args.stream.open(|_| 256, table)?;
    stream.for_each_record(blocks, |entry, page| {
        let form = canon(entry).map_err(|cause| match cause {
            NoForm::Invalid(cause) => invalid_note(&cause, &entry.place()),
            cause => format!("{}: {cause}", entry.place()),
        });
        let text = form.map(|form| match form.problem().plain() {
            Some(grid) if format == Format::Grid => drawn_grid(grid, Symbols::Standard),
            _ => problem_line(form.problem(), Symbols::Standard),
        });
        page.write_text(entry, text.map_err(|note| (Verdict::Invalid, note)));
    })
}
