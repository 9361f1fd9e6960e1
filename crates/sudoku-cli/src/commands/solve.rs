//! `sudoku solve`.

mod booklet;
mod tally;
mod writer;

use std::io::Write;
use std::time::{Duration, Instant};

use sudoku_core::{Limits, Verdict};
use sudoku_kit::{Answer, AnswerSink, Entry, NumberedBlock, Rater, Solver};

use crate::booklet::FormatOrHtml;
use crate::exit::Status;
use crate::options::{Format, parse_duration, parse_limit};
use crate::page::{PIECE_BYTES, Page};
use crate::stream::{Driver, StreamFlags};
use tally::Tally;
use writer::Writer;

/// Solve puzzles, count their solutions, and give each a verdict
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags<FormatOrHtml>,

    /// A solver of `sudoku solvers` [default: the fastest for each shape]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,

    /// Solutions sought: 1 skips the proof of uniqueness [default: 2, or all with --all]
    #[arg(long, value_name = "N|all", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Write every solution, and not only the first
    #[arg(long)]
    all: bool,

    /// Add each search's guesses and dead ends, a measure of difficulty
    #[arg(long, conflicts_with = "all")]
    stats: bool,

    /// Time allowed for each puzzle, such as 250ms or 2s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku solve 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
  sudoku solve puzzles.txt > solutions.txt
  sudoku solve train.csv.gz --format csv > labelled.csv
  sudoku solve mine.txt --format html > booklet.html
  sudoku solve hex.txt --symbols 0-F --solver sat --timeout 2s
  sudoku solve ................ --limit all
  sudoku solve ................ --all

Verdicts:
  unique    one solution, and the search is complete
  multiple  two or more
  solved    one found; uniqueness not examined or not settled
  none      no solution, and the search is complete
  invalid   clashing givens or an unreadable record; the note says where and why
  unknown   the time ran out first, or Ctrl-C came

Exit status: 0 if every record got a solution, 1 if not, 2 for a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let StreamFlags {
        mut input,
        format,
        threads,
    } = args.stream;
    let limit = args.limit.unwrap_or(if args.all { Limits::ALL } else { 2 });
    let mut solver = Solver::new()
        .limit(limit)
        .timeout(args.timeout)
        .threads(threads)
        .stats(args.stats);
    if let Some(name) = &args.solver {
        solver = solver.engine(name)?;
    }
    // The text beside a puzzle is its title in a booklet.
    input.flags.keep_fields |= format == Some(FormatOrHtml::Html);
    let records = input.records()?;
    let FormatOrHtml::Format(format) = format.unwrap_or_default() else {
        anyhow::ensure!(
            !args.all && !args.stats,
            "a booklet has no room for --all or --stats"
        );
        let rater = Rater::new().timeout(args.timeout).threads(threads);
        return booklet::write(records, &solver.limit(1), &rater);
    };
    let writer = Writer {
        format,
        shows_count: limit > 2,
        shows_stats: args.stats,
    };
    let started = Instant::now();
    let mut blocks = solver.blocks(records);
    // A search that waits for its turn to write would spend its time-out on that.
    let threads = if args.all { Some(1) } else { threads };
    let stream = Driver::new(&input, threads, writer.table(&blocks.columns()?));
    let (mut solver, is_single) = (solver.cancel(stream.cancel_flag()), blocks.is_single(false));
    let worker = move |block: &NumberedBlock, page: &mut Page<'_>| {
        let mut sink = Sink {
            writer,
            page,
            tally: Tally::default(),
            // A pipe may yet bring more records, and only the first is told where its solutions differ.
            compares: (is_single && block.first == 0).then(|| (Instant::now(), args.timeout)),
        };
        if args.all {
            _ = (block.entries()).try_for_each(|it| sink.list_solutions(&mut solver, &it));
        } else if let Some(verdict) = solver.solve_block(block, &mut sink) {
            sink.tally.count_verdict(verdict, block.len());
        }
        sink.tally
    };
    let mut tally = Tally::default();
    stream.run(blocks, worker, |counted| tally.add(counted))?;
    tally.finish(stream.shows_progress.then(|| started.elapsed()))
}

/// Writes and counts the answers to one block.
struct Sink<'a, 'p> {
    writer: Writer,
    page: &'a mut Page<'p>,
    tally: Tally,
    /// Set if two solutions are to be compared: when the record's time began, and how much it has.
    compares: Option<(Instant, Option<Duration>)>,
}

impl AnswerSink for Sink<'_, '_> {
    #[inline]
    fn add(&mut self, mut answer: Answer<'_>) {
        if let Some((began, timeout)) = self.compares
            && answer.verdict == Verdict::Multiple
        {
            answer
                .compare_with_second_solution(timeout.map(|it| it.saturating_sub(began.elapsed())));
        }
        self.tally.count(&answer);
        self.writer.write(&answer, self.page);
    }

    fn buffer_for_lines(&mut self) -> Option<&mut Vec<u8>> {
        let is_bare = self.writer.format == Format::Line && !self.writer.shows_stats;
        is_bare.then_some(&mut self.page.text)
    }

    fn before_search(&mut self, entry: &Entry<'_>) {
        self.page.start_search(entry);
    }
}

impl Sink<'_, '_> {
    /// `--all`: every solution of a record, written as it is found. It fails if no more is wanted.
    fn list_solutions(&mut self, solver: &mut Solver, entry: &Entry<'_>) -> std::io::Result<()> {
        self.page.start_search(entry);
        solver.list_solutions(entry, |answer, is_last| {
            self.writer.write_one_of_many(answer, self.page);
            if is_last {
                self.tally.count(answer);
            } else if self.page.text.len() >= PIECE_BYTES || self.page.is_due() {
                self.page.flush()?;
            }
            Ok(())
        })
    }
}
