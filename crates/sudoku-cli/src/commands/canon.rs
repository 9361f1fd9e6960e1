//! `sudoku canon`.

use sudoku_formats::Entry;
use sudoku_kit::{NoForm, Puzzle, Symbols, canon};

use crate::exit::Status;
use crate::grids;
use crate::input::Input;
use crate::options::{Format, parse_threads};
use crate::output::{Page, for_each_record};
use crate::table::Table;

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
    input: Input,

    /// The output format [default: grid on a terminal, line in a pipe]
    #[arg(long)]
    format: Option<Format>,

    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.format.unwrap_or_else(Format::for_stdout);
    let write = |entry: &Entry<'_>, table: &Table, page: &mut Page| {
        let form = canon(entry).map_err(|cause| match cause {
            NoForm::Invalid(cause) => format!("{}: {}", entry.place(), cause.with_advice()),
            cause => format!("{}: {cause}", entry.place()),
        });
        page.has_failure |= form.is_err();
        match (format, form) {
            (Format::Line | Format::Grid, Ok(form)) => grids::write(
                format,
                (form.content(), None),
                Symbols::Standard,
                &mut page.text,
            ),
            (Format::Line | Format::Grid, Err(note)) => {
                page.messages.push(note);
                page.text.extend(b"invalid\n");
            }
            (_, form) => (table.row(&mut page.text).puzzle(entry))
                .cells(form.as_ref().ok().map(Puzzle::cells), Symbols::Standard)
                .text(form.as_ref().err().map(String::as_str))
                .end_with_kept(entry, &page.kept),
        }
    };
    let columns = (format, &COLUMNS[..]);
    for_each_record(&args.input, args.threads, columns, |_| 256, || write)
}
