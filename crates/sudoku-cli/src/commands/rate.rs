//! `sudoku rate`.

use std::time::Duration;

use sudoku_formats::{Entry, Held, marks_line};
use sudoku_kit::{Rater, Technique, Verdict};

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
        let mut rater = Rater::new().timeout(args.timeout);
        move |entry: &Entry<'_>, table: &Table, page: &mut Page| {
            let (verdict, rating, note) = match rater.rate(entry) {
                Ok(rating) => (
                    Verdict::Unique,
                    Some(rating),
                    entry.remark.map(String::from),
                ),
                Err(refusal) => (refusal.verdict(), None, Some(refusal.note(&entry.place()))),
            };
            page.has_failure |= rating.is_none();
            let grade = rating.as_ref().map(|rating| rating.grade.name());
            let technique = rating.and_then(|it| it.hardest).map(Technique::name);
            if format != options::Format::Line {
                let row = table.row(&mut page.text).puzzle(entry).text(verdict.name());
                let row = row.text(grade).text(technique).text(note.as_deref());
                return row.end_with_kept(entry, &page.kept);
            }
            append_puzzle(entry, &mut page.text);
            page.text.push(b' ');
            page.text.extend(grade.unwrap_or(verdict.name()).bytes());
            for remark in technique.into_iter().chain(note.as_deref()) {
                page.text.extend([" (", remark, ")"].concat().bytes());
            }
            page.text.push(b'\n');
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

fn append_puzzle(entry: &Entry<'_>, text: &mut Vec<u8>) {
    match entry.content {
        Held::Puzzle(puzzle) => entry.symbols.append(puzzle.cells(), text),
        Held::Marks(marks) => text.extend(marks_line(marks, entry.symbols).bytes()),
        Held::Unreadable(unreadable) => text.extend(unreadable.text.bytes()),
        _ => {}
    }
}
