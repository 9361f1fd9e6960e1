//! `sudoku candidates`.

use std::time::Duration;

use sudoku_core::{Candidates, ProblemBuf, Verdict};
use sudoku_formats::{drawn_marks, problem_line};
use sudoku_kit::{Entry, Error, Solver, ToPuzzle};

use crate::exit::Status;
use crate::options::{Format, parse_duration};
use crate::page::{Page, invalid_note};
use crate::stream::StreamFlags;
use crate::table::OutputTable;

const EXAMPLES: &str = "\
Examples:
  sudoku candidates puzzle.txt
  sudoku candidates --true .Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1
  sudoku candidates --true puzzles.txt --format line

A line has a place for each digit of each cell, which is 729 characters at 9x9.

Exit status: 0 if every record got its candidates, 1 if not, 2 for a usage or I/O error.";

const COLUMNS: [&str; 3] = ["puzzle", "candidates", "note"];

/// Give each cell's candidates: the digits that no given rules out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags,

    /// Only the digits that occur in some solution
    #[arg(long = "true")]
    only_true: bool,

    /// Time allowed for each search, such as 250ms or 2s
    #[arg(long, value_name = "TIME", requires = "only_true", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or_else(Format::for_stdout);
    let largest = move |_| if args.only_true { 8 } else { 256 };
    let table = |kept: &_| OutputTable::new(format, &COLUMNS, kept);
    let (stream, blocks) = args.stream.open(largest, table)?;
    let solver = Solver::new().timeout(args.timeout);
    let mut solver = args.only_true.then(|| solver.cancel(stream.cancel_flag()));
    stream.for_each_record(blocks, move |entry, page| {
        let sets = find(entry, solver.as_mut(), page);
        page.write_text(entry, sets.map(|it| written(&it, entry, format)));
    })
}

/// A set for each cell, or else a verdict and a note.
fn find(
    entry: &Entry<'_>,
    solver: Option<&mut Solver>,
    page: &Page<'_>,
) -> Result<Vec<u32>, (Verdict, String)> {
    let note = |error: Error| invalid_note(&error.into(), &entry.place());
    let invalid = |error| (Verdict::Invalid, note(error));
    let placed = |verdict, note| Err((verdict, format!("{}: {note}", entry.place())));
    let puzzle = entry.to_puzzle().map_err(invalid)?;
    let Some(solver) = solver else {
        let problem = puzzle.without_clash().map_err(|it| invalid(it.into()))?;
        return Ok(problem.candidate_sets());
    };
    let found = solver.true_candidates(&puzzle).map_err(invalid)?;
    match found.marks.pencil_marks().unwrap_or_default() {
        _ if !found.complete && page.interrupt.is_cancelled() => {
            placed(Verdict::Unknown, "interrupted")
        }
        _ if !found.complete => placed(Verdict::Unknown, "the time ran out: raise --timeout"),
        [0, ..] => placed(Verdict::None, "the puzzle has no solution"),
        sets => Ok(sets.to_vec()),
    }
}

fn written(sets: &[u32], entry: &Entry<'_>, format: Format) -> String {
    let problem = entry.content.expect("it has candidates");
    let marks = Candidates::new(problem.shape(), sets).expect("they are digits of the shape");
    match format {
        Format::Grid => drawn_marks(marks, problem.rules(), entry.symbols),
        _ => problem_line(ProblemBuf::from(marks).as_problem(), entry.symbols),
    }
}
