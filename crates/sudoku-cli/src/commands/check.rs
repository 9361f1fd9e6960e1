//! `sudoku check`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use sudoku_kit::{Checked, Checker, Error, PairedBlock, Pairs, Summary, Wrong};

use crate::exit::{Status, tell};
use crate::input::{Source, open};
use crate::options::{Format, parse_duration};
use crate::page::Page;
use crate::stream::{Stream, StreamFlags};
use crate::table::Table;

const COLUMNS: [&str; 6] = ["puzzle", "grid", "result", "blanks", "blanks_right", "note"];

/// Check filled grids, such as a model's predictions, and score them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("format", Format::flag_without_grid))]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags,

    /// The puzzle that every grid should solve, or a file with one for each grid
    #[arg(long, value_name = "FILE or PUZZLE", value_hint = clap::ValueHint::FilePath)]
    puzzle: Option<PathBuf>,

    /// The column or JSON key of the grids [default: the one named as a prediction, or the only one]
    #[arg(long, value_name = "NAME")]
    prediction: Option<String>,

    /// Time allowed for solving a puzzle, in order to score the cells of a wrong grid
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = parse_duration)]
    timeout: Duration,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku check 1234341221434321 --puzzle 1.3....2.14....1
  sudoku check test.csv predictions.txt
  sudoku check results.csv --prediction model_a --format csv > scored.csv

Without --puzzle, a grid is checked against the puzzle on its own line or row, in the other of two
arguments, or just before it. With a file of puzzles, the grids' file has one line or row for each:
a blank or unreadable one is wrong. Standard error says what was checked, and sums up.

Exit status: 0 if every grid is right, 1 if not, 2 for a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let pairs = pair(&args)?.with_column(args.prediction);
    let StreamFlags {
        input,
        format,
        threads,
    } = args.stream;
    let format = format.unwrap_or(Format::Line);
    let stream = Stream::new(
        &input,
        threads,
        Table::new(format, &COLUMNS, pairs.columns()).quiet(),
    );
    let mut checker = Checker::new()
        .timeout(args.timeout)
        .cancel(stream.cancel_flag());
    let worker = move |block: &PairedBlock, page: &mut Page<'_>| {
        (
            checker.check_block(block, |it| write(it, format, page)),
            block.subject(),
        )
    };
    let (mut summary, mut subjects) = (Summary::default(), Vec::new());
    let ran = stream.run(pairs, worker, |(scores, subject)| {
        scores.iter().for_each(|score| summary.add(score));
        subjects.extend(subject);
    });
    ran.map_err(|error| match error.downcast_ref() {
        Some(Error::SeveralColumns(_)) => anyhow::anyhow!("{error}: name one with --prediction"),
        _ => error,
    })?;
    subjects.dedup();
    tell(format_args!(
        "checked {}\n{summary}",
        subjects.join(", and ")
    ));
    Ok(Status::success_if(summary.right == summary.grids))
}

fn pair(args: &Args) -> anyhow::Result<Pairs<'static>> {
    let (options, mut grids) = (
        &args.stream.input.flags.options(),
        args.stream.input.sources()?,
    );
    let mut puzzles = args
        .puzzle
        .as_deref()
        .map(|it| Source::new(it, 1))
        .transpose()?;
    if puzzles.is_none() && grids.len() == 2 {
        let mut failure = Ok(());
        let found = Pairs::find_puzzles(options, |index, options| {
            if let Err(error) = grids[index].make_repeatable() {
                failure = Err(error);
            }
            open(&grids[index..=index], options).on_warning(drop)
        });
        failure?;
        puzzles = found?.map(|index| grids.remove(index));
    }
    let open_grids = |options: &_| open(&grids, options);
    Ok(match puzzles {
        Some(puzzles) => Pairs::between(options, |options| open(&[puzzles], options), open_grids)?,
        None => Pairs::within(options, open_grids)?,
    })
}

#[inline]
fn write(checked: &Checked<'_>, format: Format, page: &mut Page<'_>) {
    let (score, text) = (checked.score, &mut page.text);
    if format == Format::Line {
        text.extend(if score.wrong.is_some() {
            &b"wrong: "[..]
        } else {
            b"ok"
        });
        push_note(checked, text);
        return text.push(b'\n');
    }
    let mut note = Vec::new();
    push_note(checked, &mut note);
    let row = (page.row().puzzle(checked.puzzle))
        .solution(checked.grid.map(|it| it.0), checked.puzzle)
        .text(if score.wrong.is_some() { "wrong" } else { "ok" });
    let row = match score.blanks {
        Some((right, blanks)) => row.number(blanks.into()).number(right.into()),
        None => row.text(None).text(None),
    };
    let row = row.text(&*String::from_utf8_lossy(&note));
    row.end_with_kept(checked.kept);
}

/// Appends the place and the cause of a grid's flaw, if it has one.
#[inline]
fn push_note(checked: &Checked<'_>, text: &mut Vec<u8>) {
    let (puzzle, record) = (checked.puzzle, checked.record);
    let _ = match &checked.score.wrong {
        None => return,
        Some(Wrong::Puzzle(cause)) => write!(text, "{}: {}", puzzle.place(), cause.with_advice()),
        Some(Wrong::Grid(cause)) => write!(text, "{}: {}", record.place(), cause.with_advice()),
        Some(wrong) => write!(text, "{}: {wrong}", record.place()),
    };
    if let Some(remark) = record.remark {
        text.extend(b"; ".iter().chain(remark.as_bytes()));
    }
}
