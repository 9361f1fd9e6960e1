//! `sudoku convert`.

use sudoku_kit::{Entry, Invalid, Problem, Refusal, Target, Verdict, expand};

use crate::exit::Status;
use crate::options::Format;
use crate::page::{Page, invalid_note};
use crate::stream::StreamFlags;
use crate::table::OutputTable;

const EXAMPLES: &str = "\
Examples:
  sudoku convert --to sudokupad .Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1~R4C1
  sudoku convert --to iss links.txt
  sudoku convert --to svg killer.txt > killer.svg
  sudoku convert --to fpuzzles --format csv puzzles.csv
  sudoku convert --expand puzzles.txt | sudoku canon | sort -u

Exit status: 0 if every record was written, 1 if not, 2 for a usage or I/O error.";

const COLUMNS: [&str; 3] = ["puzzle", "converted", "note"];

/// Write each puzzle in another format, such as ISS text, a SudokuPad link or a picture
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |it| it.help("csv or jsonl puts each result in a row, beside its puzzle [default: the results alone]")))]
pub struct Args {
    /// iss, fpuzzles, sudokupad, line, grid, marks or svg
    #[arg(long, value_name = "FORMAT", required_unless_present = "expand")]
    to: Option<Target>,

    /// First fill in the naked and hidden singles, until none is left [default: --to line]
    #[arg(long)]
    expand: bool,

    #[command(flatten)]
    stream: StreamFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or(Format::Line);
    let table = |kept: &_| OutputTable::new(format, &COLUMNS, kept);
    let (stream, blocks) = args.stream.open(|_| 256, table)?;
    let target = args.to.unwrap_or(Target::Line);
    stream.for_each_record(blocks, |entry, page| {
        write(entry, target, args.expand, page)
    })
}

fn write(entry: &Entry<'_>, target: Target, expands: bool, page: &mut Page<'_>) {
    let placed = |note: &dyn std::fmt::Display| format!("{}: {note}", entry.place());
    let write = |problem: Problem<'_>| {
        let text = target.write(problem, entry.symbols, entry.solution);
        text.map_err(|it| (Verdict::Invalid, placed(&it)))
    };
    let invalid = |cause| (Verdict::Invalid, invalid_note(&cause, &entry.place()));
    let text = match (entry.content, expands.then(|| expand(entry))) {
        (Err(unreadable), _) => Err(invalid(Invalid::from(unreadable))),
        (Ok(problem), None) => write(problem),
        (_, Some(Ok(expanded))) => write(expanded.problem()),
        (_, Some(Err(Refusal::Invalid(cause)))) => Err(invalid(cause)),
        (_, Some(Err(refusal))) => Err((refusal.verdict(), placed(&refusal))),
    };
    // An empty line sets one drawing off from the next.
    let set_off = |text: String| match !page.table.format.is_table() && text.contains('\n') {
        true => text + "\n",
        false => text,
    };
    page.write_text(entry, text.map(set_off));
}
