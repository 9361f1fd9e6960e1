//! `sudoku rate`.

use std::time::Duration;

use sudoku_core::Verdict;
use sudoku_formats::{Entry, Held, line, marks_line};
use sudoku_kit::{Invalid, Puzzle};
use sudoku_logic::{Board, Grade, Rating, Technique};

use super::hint::problem::obstacle;
use crate::exit::Status;
use crate::input::Input;
use crate::options::{self, parse_duration, parse_threads};
use crate::output::{Page, for_each_record};
use crate::table::Table;

const COLUMNS: [&str; 5] = ["puzzle", "verdict", "grade", "technique", "note"];

/// Grade puzzles by the techniques that they need: easy, medium, hard, expert or extreme
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How to write the grades
    #[arg(long, value_enum, default_value = "line")]
    format: Format,

    /// Threads to grade on [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,

    /// The time allowed for showing that a puzzle has one solution, where logic does not show it
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    timeout: Duration,
}

const EXAMPLES: &str = "\
Grades:
  easy     hidden and naked singles
  medium   locked candidates, naked and hidden pairs
  hard     triples, quads, X-wing, swordfish, jellyfish, XY-wing, XYZ-wing
  expert   simple colouring, X-chains, XY-chains
  extreme  these techniques do not solve it

Examples:
  sudoku rate puzzles.txt
  sudoku rate puzzles.csv.gz --format csv > grades.csv
  sudoku generate --count 100 | sudoku rate

Exit status: 1 if a record got no grade, because it does not have exactly one solution.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The puzzle, its grade or else its verdict, and the hardest technique or a note
    Line,
    /// CSV with the header puzzle,verdict,grade,technique,note, then a table's other columns
    Csv,
    /// One JSON object a line, with the same keys
    Jsonl,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = match args.format {
        Format::Line => options::Format::Line,
        Format::Csv => options::Format::Csv,
        Format::Jsonl => options::Format::Jsonl,
    };
    let new_worker = || {
        let mut solver = sudoku_kit::Solver::new().timeout(args.timeout);
        move |entry: &Entry<'_>, table: &Table, page: &mut Page| {
            let (verdict, rating, note) = match rate(&mut solver, entry) {
                Ok(rating) => (
                    Verdict::Unique,
                    Some(rating),
                    entry.remark.map(String::from),
                ),
                Err((verdict, note)) => (verdict, None, Some(note)),
            };
            page.has_failure |= rating.is_none();
            let grade = rating.as_ref().map(|rating| rating.grade.name());
            let technique = rating.and_then(|it| it.hardest).map(Technique::name);
            if format != options::Format::Line {
                let row = table.row(&mut page.text).puzzle(entry).text(verdict.name());
                let row = row.text(grade).text(technique).text(note.as_deref());
                return row.end_with_kept(entry, &page.kept);
            }
            let mut text = match entry.content {
                Held::Puzzle(puzzle) => line(puzzle, entry.symbols),
                Held::Marks(marks) => marks_line(marks, entry.symbols),
                Held::Unreadable(unreadable) => unreadable.text.clone(),
                _ => String::new(),
            } + " "
                + grade.unwrap_or(verdict.name());
            for remark in technique.into_iter().chain(note.as_deref()) {
                text += &format!(" ({remark})");
            }
            page.text.extend((text + "\n").bytes());
        }
    };
    for_each_record(
        &args.input,
        args.threads,
        (format, &COLUMNS),
        |_| 32,
        new_worker,
    )
}

fn rate(solver: &mut sudoku_kit::Solver, entry: &Entry<'_>) -> Result<Rating, (Verdict, String)> {
    let invalid = |cause: &Invalid| format!("{}: {}", entry.place(), cause.with_advice());
    let puzzle = Puzzle::checked(entry).map_err(|cause| (Verdict::Invalid, invalid(&cause)))?;
    let mut board = Board::new(puzzle.givens());
    for (cell, &set) in puzzle.pencil_marks().into_iter().flatten().enumerate() {
        board.restrict(cell, set);
    }
    let rating = board.rate();
    // Logic that fills the grid has also proved that there is no other solution.
    if rating.grade == Grade::Extreme {
        let verdict = solver
            .solve(puzzle)
            .map_or(Verdict::Unknown, |it| it.verdict);
        if verdict != Verdict::Unique {
            return Err((verdict, obstacle(verdict).to_owned()));
        }
    }
    Ok(rating)
}
