//! `sudoku check`.

mod report;

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use sudoku_kit::{
    Accuracies, Checker, Doubt, Error, PairedBlock, Pairs, ScoredReply, Selection, Wrong,
};
use sudoku_pipeline::lock;

use crate::exit::{Status, tell};
use crate::input::{Origin, open};
use crate::options::{Format, parse_duration};
use crate::page::Page;
use crate::stream::{Driver, StreamFlags};
use crate::table::OutputTable;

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

    /// The columns, or paths such as doc.reply, to score [default: the one named as a prediction, or the only one]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    prediction: Vec<String>,

    /// Also sum up for each value of this column, such as grade
    #[arg(long, value_name = "NAME")]
    by: Option<String>,

    /// Time allowed for solving a puzzle, in order to score the cells of a wrong grid
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = parse_duration)]
    timeout: Duration,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku check 1234341221434321 --puzzle 1.3....2.14....1
  sudoku check test.csv predictions.txt
  sudoku check results.csv --prediction model_a --format csv > scored.csv
  sudoku check results.jsonl --prediction small,large --by doc.grade
  ./model | sudoku check test.csv -

Without --puzzle, a grid is checked against the puzzle on its own line or row, in the other of two
arguments, or just before it. With a file of puzzles, the grids' file has one line or row for each:
a blank or unreadable one is wrong. A list of replies is several samples. Where it is open what the
predictions are, nothing is scored. Standard error says what was checked, and sums up.

Exit status: 0 if every grid is right, 1 if not, 2 for a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    check(args).map_err(|error| {
        let advice = match error.downcast_ref() {
            Some(Error::SeveralColumns(_)) => "name one with --prediction",
            Some(Error::MoreGrids(_)) => {
                "each line is a reply, so write longer ones as JSON Lines; under a header of one name, pass --input-format csv; check JSON with several lists by itself, and name one with --column"
            }
            Some(Error::OnlyKey(_)) => "to check it all the same, name it with --prediction",
            Some(Error::Doubt(_, Doubt::Title)) => {
                "start a title with #, give the puzzles, or count every line that is not blank with --input-format lines"
            }
            Some(Error::Echo(_)) => "write the puzzles and the replies in a file or a column each",
            Some(Error::Doubt(_, Doubt::Lists(..))) => {
                "check it by itself and name one with --column, or give each a file"
            }
            Some(Error::Doubt(_, Doubt::SplitRow)) => "name its key with --column",
            Some(Error::Doubt(_, Doubt::TooLong)) => "leave out its large fields, such as logprobs",
            Some(Error::Doubt(_, Doubt::LargeTable)) => return error,
            Some(Error::KeyAmongPuzzles(_)) => "write each on its puzzle's line, or as a table",
            Some(Error::Doubt(..)) => {
                "start a title with #, or write the puzzles and the replies alone in a file or a column each"
            }
            Some(Error::NoPuzzleInput | Error::WrongKey(_) | Error::KeyAsPredictions(_)) => {
                "name the puzzles or the answer key with --puzzle, or check each input by itself"
            }
            Some(Error::OnlyGrids(_)) => {
                "name the answer key with --column, or the puzzles with --puzzle"
            }
            Some(Error::NoPuzzleUnder(..)) => "name a list of rows, or a path such as doc.puzzle",
            Some(Error::UnnamedGrids(_)) => {
                "make them columns under a header, and name one with --prediction"
            }
            _ => return error,
        };
        anyhow!("{error}: {advice}")
    })
}

fn check(args: Args) -> anyhow::Result<Status> {
    let pairs = pair(&args)?;
    let (names, subject) = (pairs.predictions(), pairs.subject().to_owned());
    let writer = ScoreWriter {
        format: args.stream.format.unwrap_or(Format::Line),
        names: if names.len() > 1 { &names } else { &[] },
        has_samples: pairs.has_samples(),
        keeps_puzzles: pairs.keeps_puzzles(),
    };
    let mut columns = COLUMNS.to_vec();
    columns.extend((names.len() > 1).then_some("prediction"));
    columns.extend(writer.has_samples.then_some("sample"));
    let table = OutputTable::new(writer.format, &columns, pairs.columns()).quiet();
    let mut stream = Driver::new(&args.stream.input, args.stream.threads, table);
    let totals = Arc::new(Mutex::new(Accuracies::default()));
    let (so_far, by, predictions) = (totals.clone(), args.by, names.clone());
    let sum_up = move |verb: &str| {
        let (report, is_right) = report::words(&lock(&so_far), &predictions, by.as_deref());
        tell(format_args!("{verb} {subject}\n{report}"));
        Status::success_if(is_right)
    };
    let interrupted = sum_up.clone();
    stream.on_interrupt(move || _ = interrupted("interrupted, having checked only the start of"));
    let mut checker = Checker::new()
        .timeout(args.timeout)
        .cancel(stream.cancel_flag());
    let worker = move |block: &PairedBlock, page: &mut Page<'_>| {
        checker.check_block(block, |it| writer.write(it, page))
    };
    stream.run(pairs, worker, |more| lock(&totals).merge(more))?;
    Ok(sum_up("checked"))
}

fn pair(args: &Args) -> anyhow::Result<Pairs<'static>> {
    let input = &args.stream.input;
    let (options, mut grids) = (&input.flags.options(), input.sources()?);
    let mut selection = Selection::default();
    selection.predictions = Vec::from_iter(args.prediction.iter().map(|it| it.trim().to_owned()));
    selection.by = args.by.clone();
    let mut puzzles = (args.puzzle.as_deref().map(|it| Origin::new(it, 1))).transpose()?;
    if puzzles.is_none() && grids.len() == 2 {
        let is_same = matches!(&grids[..], [Origin::File(a), Origin::File(b)] if a.canonicalize().ok() == b.canonicalize().ok());
        ensure!(
            !is_same,
            "both arguments name one file: to check it by itself, name it once"
        );
        let mut failure = Ok(());
        let found = Pairs::find_puzzles(options, |index, options| {
            let start = grids[index].peek().map_err(|error| failure = Err(error));
            open(start.ok().as_slice(), options).on_warning(drop)
        });
        failure?;
        (puzzles, selection.has_found_puzzles) = (Some(grids.remove(found?)), true);
    }
    let are_typed = grids.iter().all(|it| matches!(it, Origin::Bytes { .. }));
    ensure!(
        grids.len() == 1 || (are_typed && puzzles.is_some()),
        "files are not pooled into one score: check each file of predictions by itself, or make \
         them columns of one table and name those with --prediction a,b. For grids that are typed, \
         name their puzzle with --puzzle"
    );
    let puzzles = puzzles.map(|it| open(&[it], options));
    Ok(Pairs::new(options, &selection, puzzles, |it| {
        open(&grids, it)
    })?)
}

#[derive(Clone, Copy)]
struct ScoreWriter<'a> {
    format: Format,
    /// The predictions, if there are several.
    names: &'a [String],
    has_samples: bool,
    keeps_puzzles: bool,
}

impl ScoreWriter<'_> {
    #[inline(always)]
    fn write(&self, checked: &ScoredReply<'_>, page: &mut Page<'_>) {
        let (score, text) = (checked.score, &mut page.text);
        let name = self.names.get(checked.prediction);
        if self.format == Format::Line {
            if let Some(name) = name {
                text.extend(name.bytes().chain(*b": "));
            }
            if score.wrong.is_none() {
                return text.extend_from_slice(b"ok\n");
            }
            text.extend_from_slice(b"wrong: ");
            push_note(checked, text);
            return text.push(b'\n');
        }
        let mut note = Vec::new();
        push_note(checked, &mut note);
        let row = (page.row().puzzle(checked.puzzle))
            .solution(checked.grid, checked.puzzle)
            .text(if score.wrong.is_some() { "wrong" } else { "ok" });
        let row = match score.blanks {
            Some((right, blanks)) => row.number(blanks.into()).number(right.into()),
            None => row.text(None).text(None),
        };
        let mut row = row.text(&*String::from_utf8_lossy(&note));
        if let Some(name) = name {
            row = row.text(name.as_str());
        }
        if self.has_samples {
            row = row.number(checked.sample as u64 + 1);
        }
        let (puzzle, record) = (checked.puzzle, checked.record);
        row.end_with_kept(if self.keeps_puzzles { puzzle } else { record });
    }
}

/// Appends the place and the cause of a grid's flaw, if it has one.
#[inline]
fn push_note(checked: &ScoredReply<'_>, text: &mut Vec<u8>) {
    let (wrong, record) = (&checked.score.wrong, checked.record);
    let Some(wrong) = wrong else { return };
    let is_puzzle = matches!(wrong, Wrong::Puzzle(_));
    let blamed = if is_puzzle { checked.puzzle } else { record };
    // Formatting a `Place` would take as long as checking the grid.
    let mut digits = itoa::Buffer::new();
    for part in [blamed.source(), ":", digits.format(blamed.line()), ": "] {
        text.extend_from_slice(part.as_bytes());
    }
    match wrong {
        Wrong::Puzzle(cause) | Wrong::Grid(cause) => text.extend(cause.with_advice().as_bytes()),
        wrong => _ = write!(text, "{wrong}"),
    }
    // A classifier counts its classes from 0.
    if let (Wrong::ChangedGiven(..), Some(grid)) = (wrong, checked.grid)
        && let Ok(puzzle) = checked.puzzle.content
        && !grid.contains(&(puzzle.shape().side() as u8))
        && (puzzle.check(&Vec::from_iter(grid.iter().map(|it| it + 1)))).is_ok()
    {
        text.extend(b"; it would be right with 1 added to every cell");
    }
    if let Some(remark) = record.remark {
        text.extend(b"; ".iter().chain(remark.as_bytes()));
    }
}
