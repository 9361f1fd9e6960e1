//! `sudoku hint`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use clap::ValueHint;
use sudoku_kit::{Blocks, Hint, HintStatus, Hinter, Place, Record, Refusal, ToPuzzle, Verdict};

use crate::exit::{Status, tell};
use crate::input::{InputFlags, ReadFlags};
use crate::options::{self, parse_duration, parse_threads};
use crate::page::refusal_note;
use crate::stream::{Driver, STALL};
use crate::table::OutputTable;

const COLUMNS: [&str; 5] = ["puzzle", "verdict", "steps", "solution", "note"];

/// Flag a player's mistakes, then reveal the next step in stages
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle, or a file with it in any format; `-` or nothing reads standard input
    ///
    /// Pencil marks, and a HoDoKu line with the player's digits, are also a position.
    #[arg(value_hint = ValueHint::FilePath)]
    puzzle: Option<PathBuf>,

    /// How far the player has come: a grid, pencil marks or a HoDoKu line, or a file with one
    #[arg(value_hint = ValueHint::FilePath)]
    position: Option<PathBuf>,

    /// How much to reveal; 1, 2 and 3 name the stages too
    #[arg(long, value_enum, default_value = "where")]
    stage: StageFlag,

    /// Reveal every step from here to the solution; several puzzles get a compact JSON line each
    #[arg(long, conflicts_with = "stage")]
    all: bool,

    /// With --all, write the compact JSON line even for one puzzle
    #[arg(long, requires = "all", conflicts_with = "position")]
    compact: bool,

    /// With --all, add to each compact line the path in sentences, as `text`
    #[arg(long, requires = "all", conflicts_with = "position")]
    words: bool,

    /// Use the techniques of the Sudoku Explainer scale, with which logic does not run out (9x9)
    #[arg(long)]
    se: bool,

    /// Threads to use on several puzzles [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,

    /// How to write the hint
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// The time allowed for showing that the puzzle has one solution; also for each step with
    /// --se, and for all the steps of a variant
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    timeout: Duration,

    #[command(flatten)]
    flags: ReadFlags,
}

const EXAMPLES: &str = "\
Examples:
  sudoku hint puzzle.txt                            where to look
  sudoku hint puzzle.txt mine.txt                   my mistakes, or else where to look
  sudoku hint puzzle.txt mine.txt --stage move      the next move, and why
  sudoku hint puzzle.txt --se --stage move          the same with chains, link by link
  sudoku hint 1.....2..3.....4 --all --format json  the whole path
  sudoku hint puzzles.csv --all > paths.jsonl       the path of each puzzle, a line for each
  sudoku hint puzzles.csv --all --words             the same, with each path in sentences

Exit status: 1 if the position has a mistake, or the puzzle does not have exactly one solution.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum StageFlag {
    /// Where to look
    #[value(alias = "1")]
    Where,
    /// Also which technique
    #[value(alias = "2")]
    Technique,
    /// Also the move, and why it is right
    #[value(alias = "3")]
    Move,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Sentences
    Text,
    /// One JSON object, on one line
    Json,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let source = args.puzzle.as_deref().unwrap_or(Path::new("-"));
    if args.all && args.position.is_none() {
        let (sources, flags) = (vec![source.to_owned()], args.flags.clone());
        let input = InputFlags { sources, flags };
        let se = args.se;
        let mut blocks = input
            .records()?
            .blocks(move |shape| if se || shape.side() > 9 { 4 } else { 32 });
        let is_single = !args.compact && !args.words && blocks.is_single(!input.is_typed());
        let only = is_single.then(|| blocks.next()).flatten().transpose()?;
        return match only.as_ref().and_then(|block| block.entries().next()) {
            Some(entry) => write_hint(&args, &entry, &entry.place(), None),
            None => write_paths(&args, &input, blocks),
        };
    }
    let puzzle = args.flags.single(source, 1)?;
    let position = args.position.as_ref().map(|it| args.flags.single(it, 2));
    write_hint(&args, &puzzle, &puzzle.place, position.transpose()?)
}

fn write_paths(args: &Args, input: &InputFlags, mut blocks: Blocks<'_>) -> anyhow::Result<Status> {
    let (words, mut columns) = (args.words, COLUMNS.to_vec());
    columns.extend(words.then_some("text"));
    let table = OutputTable::new(options::Format::Jsonl, &columns, &blocks.columns()?);
    let stream = Driver::new(input, args.threads, table);
    let mut hinter = Hinter::new()
        .all(true)
        .se(args.se)
        .timeout(args.timeout)
        .cancel(stream.cancel_flag());
    stream.for_each_record(blocks, move |entry, page| {
        let path = hinter.path(entry);
        let hint = (words && path.is_ok()).then(|| hinter.hint(entry).ok());
        let text = hint.flatten().map(|it| it.to_string());
        let row = match path {
            Ok(path) => (page.row().puzzle(entry).text(Verdict::Unique.name()))
                .raw(|text| path.append_json(text))
                .solution(path.solution.cells(), entry)
                .text(entry.remark),
            Err(refusal) => {
                page.has_failure = true;
                let note = page.refusal_note(&refusal, entry);
                let row = page.row().puzzle(entry).text(refusal.verdict().name());
                row.raw(|text| text.extend(b"[]"))
                    .text(None)
                    .text(note.as_str())
            }
        };
        let row = if words {
            row.text(text.as_deref())
        } else {
            row
        };
        row.end_with_kept(entry);
    })
}

/// Says when a search that takes long will be given up.
fn telling_of_a_stall<T>(place: &Place, timeout: Duration, search: impl FnOnce() -> T) -> T {
    let (_running, ended) = channel::<()>();
    let notice = format!(
        "{place}: still searching after {STALL:?}; --timeout limits each search to {timeout:?}"
    );
    // The hint does not need the thread.
    let _ = thread::Builder::new().spawn(move || {
        if ended.recv_timeout(STALL) == Err(RecvTimeoutError::Timeout) {
            tell(notice);
        }
    });
    search()
}

fn write_hint(
    args: &Args,
    puzzle: &impl ToPuzzle,
    place: &Place,
    position: Option<Record>,
) -> anyhow::Result<Status> {
    let stage = match args.stage {
        StageFlag::Where => sudoku_kit::Stage::Where,
        StageFlag::Technique => sudoku_kit::Stage::Technique,
        StageFlag::Move => sudoku_kit::Stage::Move,
    };
    let mut hinter = Hinter::new()
        .stage(stage)
        .all(args.all)
        .se(args.se)
        .timeout(args.timeout);
    let (hint, position_place) = telling_of_a_stall(place, args.timeout, || match &position {
        Some(position) => (hinter.hint_at(puzzle, position), &position.place),
        None => (hinter.hint(puzzle), place),
    });
    let hint = hint.or_else(|refusal| {
        let note = match refusal {
            Refusal::PositionShape(..) => return Err(refusal),
            Refusal::InvalidPosition(_) => refusal_note(&refusal, position_place),
            Refusal::NoSolution if position.is_none() => format!(
                "{refusal}; if some digits are yours, pass the puzzle as it was set, then your position"
            ),
            _ => refusal_note(&refusal, place),
        };
        let mut hint = Hint::from(refusal);
        hint.note = Some(note);
        Ok(hint)
    })?;

    let mut out = io::stdout().lock();
    match args.format {
        Format::Text => write!(out, "{hint}")?,
        Format::Json => writeln!(out, "{}", serde_json::to_string(&hint)?)?,
    }
    if args.format == Format::Text && !args.all {
        match (hint.status, args.stage) {
            (_, StageFlag::Move) => {}
            (HintStatus::Hint, StageFlag::Where) => {
                tell("For more, add --stage technique or --stage move.")
            }
            (HintStatus::Hint, _) => tell("For the move, use --stage move."),
            (HintStatus::Stuck, _) => tell("For its digit, use --stage move."),
            _ => {}
        }
    }
    let failed = matches!(hint.status, HintStatus::Mistakes | HintStatus::Refused);
    Ok(Status::success_if(!failed))
}
