//! `sudoku watch`: the steps of solvers as an animation, as JSON Lines or as a page.

mod animation;
mod frame;
mod lines;
mod page;
mod panel;
mod playback;
mod terminal;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::HumanCount;
use sudoku_core::Stop;
use sudoku_kit::{Replay, Tracer};

use self::playback::{MAX_SPEED, Playback};
use crate::exit::{Status, tell};
use crate::input::InputFlags;
use crate::options::{parse_duration, parse_limit, parse_threads};

/// Watch solvers work on a puzzle, side by side, from their own traces
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("recording").multiple(true))]
pub struct Args {
    #[command(flatten)]
    input: InputFlags,

    /// The solvers to watch: brute, stepper, backtrack, dlx, constraint or segment
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[arg(default_value = "stepper,dlx")]
    solver: Vec<String>,

    /// Solutions sought; 2 proves uniqueness, and 1 stops at the first
    #[arg(long, value_name = "N|all", default_value = "2", value_parser = parse_limit)]
    limit: u64,

    /// Steps a second to start at
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_SPEED))]
    speed: u64,

    /// Start paused
    #[arg(long)]
    paused: bool,

    /// Quit when every solver has finished, without waiting for a key
    #[arg(long)]
    no_wait: bool,

    /// Stream the steps as JSON Lines, one solver after another, for any number of puzzles
    #[arg(long, group = "recording")]
    trace: bool,

    /// Threads to trace many puzzles on [default: all cores]
    #[arg(long, value_name = "N", requires = "trace", value_parser = parse_threads)]
    threads: Option<usize>,

    /// Save an offline page that replays the steps
    #[arg(long, value_name = "FILE", group = "recording")]
    html: Option<PathBuf>,

    /// The steps to record of each solver [default: all for --trace, 100000 for --html]
    #[arg(long, value_name = "N", requires = "recording")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    max_steps: Option<u64>,

    /// The time allowed for recording each solver
    #[arg(long, value_name = "TIME", requires = "recording", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

const EXAMPLES: &str = "\
Keys:
  space pauses, n or right steps, + and - or up and down change the speed, q quits

Examples:
  sudoku watch puzzle.txt --solver stepper,dlx
  sudoku watch 1.....2..3.....4 --solver segment --speed 2
  sudoku watch puzzles.txt --solver constraint --trace > steps.jsonl
  sudoku watch puzzle.txt --solver backtrack,dlx --html replay.html";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut tracers = Vec::new();
    for name in &args.solver {
        let tracer = Tracer::new(name)?.limit(args.limit);
        tracers.push(tracer.timeout(args.timeout).max_steps(args.max_steps));
    }
    if let Some(path) = &args.html {
        page::check_destination(path)?;
    } else if args.trace {
        return lines::print(&args.input, &tracers, args.threads);
    }
    let record = args.input.single()?;
    if let Err(fault) = record.givens() {
        tell(format_args!("invalid: {fault}"));
        return Ok(Status::Failure);
    }
    if record.problem().is_ok_and(|it| !it.is_plain()) {
        tell(lines::MARKS_IGNORED);
    }

    let mut ends = Vec::new();
    if let Some(path) = &args.html {
        let cap = args.max_steps.unwrap_or(Tracer::DEFAULT_MAX_STEPS);
        let traces = tracers.iter().map(|tracer| tracer.trace(&record));
        let traces = traces.inspect(|it| it.iter().for_each(|trace| tell(summary(&trace.end))));
        ends = page::save(path, traces, cap, args.speed, args.paused)?;
        for tracer in tracers.iter().filter(|_| args.trace) {
            let mut out = BufWriter::new(io::stdout().lock());
            ends.push(lines::write_promptly(tracer, &record, &mut out)?);
        }
    } else {
        let traces = tracers.iter().map(|tracer| tracer.start(&record));
        let mut traces = traces.collect::<Result<Vec<_>, _>>()?;
        let playback = Playback::new(args.speed, args.paused);
        animation::play(&mut traces, playback, !args.no_wait)?;
        for trace in &traces {
            writeln!(io::stdout(), "{}", summary(trace.replay()))?;
            ends.push(trace.replay().clone());
        }
    }
    Ok(Status::success_if(ends.iter().all(lines::is_success)))
}

fn summary(replay: &Replay) -> String {
    let (name, outcome) = (replay.solver(), replay.outcome());
    let state = match outcome.stop {
        _ if outcome.is_final() => outcome.verdict().name(),
        Stop::Timeout => "timed out",
        _ => "stopped before the end",
    };
    let [steps, guesses, dead_ends] =
        [replay.counts.steps, outcome.guesses, outcome.dead_ends].map(HumanCount);
    format!("{name}: {state} (steps {steps}, guesses {guesses}, dead ends {dead_ends})")
}
