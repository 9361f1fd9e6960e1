//! `sudoku hint`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueHint;
use sudoku_kit::{Hint, HintStatus, Hinter, Refusal};

use crate::exit::{Status, tell};
use crate::input::ReadFlags;
use crate::options::parse_duration;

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
    stage: Stage,

    /// Reveal every step from here to the solution
    #[arg(long, conflicts_with = "stage")]
    all: bool,

    /// How to write the hint
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// The time allowed for showing that the puzzle has one solution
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
  sudoku hint 1.....2..3.....4 --all --format json  the whole path

Exit status: 1 if the position has a mistake, or the puzzle does not have exactly one solution.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Stage {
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
    #[value(alias = "line")]
    Text,
    /// One JSON object, on one line
    #[value(alias = "jsonl")]
    Json,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let puzzle = args
        .flags
        .single(args.puzzle.as_deref().unwrap_or(Path::new("-")), 1)?;
    let position = match &args.position {
        Some(source) => Some(args.flags.single(source, 2)?),
        None => None,
    };
    let stage = match args.stage {
        Stage::Where => sudoku_kit::Stage::Where,
        Stage::Technique => sudoku_kit::Stage::Technique,
        Stage::Move => sudoku_kit::Stage::Move,
    };
    let mut hinter = Hinter::new()
        .stage(stage)
        .all(args.all)
        .timeout(args.timeout);
    let played = position.as_ref().unwrap_or(&puzzle);
    let hint = hinter.hint_at(&puzzle, played).or_else(|refusal| {
        let note = match refusal {
            Refusal::PositionShape(..) => return Err(refusal),
            Refusal::InvalidPosition(_) => refusal.note(&played.place),
            Refusal::NoSolution if position.is_none() => format!(
                "{refusal}; if some digits are yours, pass the puzzle as it was set, then your position"
            ),
            _ => refusal.note(&puzzle.place),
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
            (_, Stage::Move) => {}
            (HintStatus::Hint, Stage::Where) => {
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
