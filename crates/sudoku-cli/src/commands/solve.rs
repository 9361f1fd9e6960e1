//! `sudoku solve`.

mod booklet;
mod tally;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use sudoku_core::{Answers, Limits, Verdict};
use sudoku_formats::Block;
use sudoku_kit::{Answer, Rater, Solver};

use crate::booklet::FormatOrHtml;
use crate::exit::Status;
use crate::input::{Input, Records};
use crate::options::{parse_duration, parse_limit, parse_threads};
use crate::output::{Output, Page};
use tally::Tally;
use writer::Writer;

/// Under `--all`, text is written once there is this much, or once it has waited this long.
const PAGE_BYTES: usize = 64 << 10;
const PAGE_TIME: Duration = Duration::from_millis(50);

/// Solve puzzles, count their solutions, and give each a verdict
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    input: Input,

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

    /// Threads to solve on; the output is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,

    /// [default: grid on a terminal, line in a pipe]
    #[arg(long, value_enum)]
    format: Option<FormatOrHtml>,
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
  unknown   the time ran out first

Exit status: 0 if every record got a solution, 1 if not, 2 for a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let limit = args.limit.unwrap_or(if args.all { Limits::ALL } else { 2 });
    let cancel = Arc::new(AtomicBool::new(false));
    let mut solver = Solver::new().limit(limit).timeout(args.timeout);
    solver = solver
        .threads(args.threads)
        .stats(args.stats)
        .cancel(cancel.clone());
    if let Some(name) = &args.solver {
        solver = solver.engine(name)?;
    }
    let mut records = args.input.records()?;
    let FormatOrHtml::Format(format) = args.format.unwrap_or_default() else {
        anyhow::ensure!(
            !args.all && !args.stats,
            "a booklet has no room for --all or --stats"
        );
        let rater = Rater::new().timeout(args.timeout).threads(args.threads);
        return booklet::write(records, &solver.limit(1), &rater);
    };
    let writer = Writer::new(format, &records.columns()?, limit > 2, args.stats);
    let mut output = Output::start(&writer.table, !args.input.is_typed())?;
    let mut tally = Tally::default();
    if args.all {
        list_solutions(solver, records, &writer, &mut output, &mut tally)?;
        return tally.finish(output);
    }
    let (is_single, started) = (!records.has_more(), Instant::now());
    // A pipe may yet bring more records, and only the first is told where its solutions differ.
    let is_single = AtomicBool::new(is_single);
    let new_page = |block: &Block| (Page::new(&writer.table, block), Tally::default());
    let add = |answer: &mut Answer<'_>, (page, tally): &mut (Page, Tally)| {
        if is_single.load(Ordering::Relaxed) {
            is_single.store(false, Ordering::Relaxed);
            if answer.verdict == Verdict::Multiple {
                let left = args.timeout.map(|it| it.saturating_sub(started.elapsed()));
                answer.compare_with_second_solution(left);
            }
        }
        tally.count(answer);
        writer.write(answer, page);
    };
    let add_unique = |answers: &Answers, (page, tally): &mut (Page, Tally)| {
        let is_written = writer.write_unique(answers, page);
        if is_written {
            is_single.store(false, Ordering::Relaxed);
            tally.count_unique(answers.outcomes().len());
        }
        is_written
    };
    solver.solve_blocks(records, new_page, add, add_unique, |(mut page, counted)| {
        tally.add(counted);
        let written = output.write(&mut page);
        // With nowhere to write, the searches under way are of no use.
        cancel.store(written.is_err(), Ordering::Relaxed);
        written
    })?;
    tally.finish(output)
}

/// `--all`: every solution of each record, written as it is found.
fn list_solutions(
    mut solver: Solver,
    mut records: Records,
    writer: &Writer,
    output: &mut Output,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    let (mut block, mut written) = (Block::default(), Instant::now());
    loop {
        records.fill(&mut block, 1)?;
        let Some(entry) = block.entries().next() else {
            return Ok(());
        };
        let mut page = Page::new(&writer.table, &block);
        solver.list_solutions(&entry, |answer, is_last| {
            writer.write_one_of_many(answer, &mut page);
            if is_last {
                tally.count(answer);
            } else if page.text.len() < PAGE_BYTES && written.elapsed() < PAGE_TIME {
                return Ok(());
            }
            written = Instant::now();
            output.write(&mut page)
        })?;
    }
}
