//! `sudoku canon`.

use sudoku_kit::{Entry, NoForm, NumberedBlock, Symbols, canon};

use crate::exit::Status;
use crate::grids;
use crate::options::Format;
use crate::page::{Page, invalid_note};
use crate::stream::{Stream, StreamFlags};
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
    stream: StreamFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let StreamFlags {
        input,
        format,
        threads,
    } = args.stream;
    let format = format.unwrap_or_else(Format::for_stdout);
    let mut blocks = input.records()?.blocks(|_| 256);
    let stream = Stream::new(
        &input,
        threads,
        Table::new(format, &COLUMNS, &blocks.columns()?),
    );
    let worker = |block: &NumberedBlock, page: &mut Page<'_>| {
        block
            .entries()
            .for_each(|entry| write(&entry, format, page));
    };
    stream.run(blocks, worker, drop)
}

fn write(entry: &Entry<'_>, format: Format, page: &mut Page<'_>) {
    let form = canon(entry).map_err(|cause| match cause {
        NoForm::Invalid(cause) => invalid_note(&cause, &entry.place()),
        cause => format!("{}: {cause}", entry.place()),
    });
    page.has_failure |= form.is_err();
    match form {
        _ if format.is_table() => {
            let row = page.row().puzzle(entry);
            let row = match form {
                Ok(form) => row.problem(form.problem(), Symbols::Standard).text(None),
                Err(note) => row.text(None).text(note.as_str()),
            };
            row.end_with_kept(entry);
        }
        Ok(form) => grids::write(
            format,
            (form.problem(), None),
            Symbols::Standard,
            &mut page.text,
        ),
        Err(note) => page.refuse("invalid", note),
    }
}
