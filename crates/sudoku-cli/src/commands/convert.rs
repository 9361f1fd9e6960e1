//! `sudoku convert`.

use sudoku_kit::{Entry, Invalid, Target, Verdict};

use crate::exit::Status;
use crate::options::Format;
use crate::page::{Page, invalid_note};
use crate::stream::StreamFlags;
use crate::table::OutputTable;

const EXAMPLES: &str = "\
Examples:
  sudoku convert --to sudokupad .Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1~R4C1
  sudoku convert --to iss links.txt
  sudoku convert --to fpuzzles --format csv puzzles.csv

Exit status: 0 if every record was written, 1 if not, 2 for a usage or I/O error.";

const COLUMNS: [&str; 3] = ["puzzle", "converted", "note"];

/// Write each puzzle in another format, such as ISS text or a SudokuPad link
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |it| it.help("csv or jsonl puts each result in a row, beside its puzzle [default: the results alone]")))]
pub struct Args {
    /// iss, fpuzzles, sudokupad, line, grid or marks
    #[arg(long, value_name = "FORMAT")]
    to: Target,

    #[command(flatten)]
    stream: StreamFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or(Format::Line);
    let table = |kept: &_| OutputTable::new(format, &COLUMNS, kept);
    let (stream, blocks) = args.stream.open(|_| 256, table)?;
    stream.for_each_record(blocks, |entry, page| write(entry, args.to, page))
}

fn write(entry: &Entry<'_>, target: Target, page: &mut Page<'_>) {
    let placed = |note: &dyn std::fmt::Display| format!("{}: {note}", entry.place());
    let text = match entry.content {
        Ok(problem) => target
            .write(problem, entry.symbols, entry.solution)
            .map_err(|it| placed(&it)),
        Err(unreadable) => Err(invalid_note(&Invalid::from(unreadable), &entry.place())),
    };
    // An empty line sets one drawing off from the next.
    let set_off = |text: String| match !page.table.format.is_table() && text.contains('\n') {
        true => text + "\n",
        false => text,
    };
    let text = text.map(set_off).map_err(|note| (Verdict::Invalid, note));
    page.write_text(entry, text);
}
