//! `sudoku minimize`.

use std::time::Duration;

use clap::value_parser;
use sudoku_core::Shape;
use sudoku_formats::depends_on_clues;
use sudoku_kit::{Entry, Minimality, Minimized, Minimizer, NumberedBlock, Refusal, SpareClues};

use crate::exit::{Status, tell};
use crate::grids;
use crate::options::{Format, fresh_seed, parse_duration};
use crate::page::Page;
use crate::stream::StreamFlags;
use crate::table::{Kept, OutputTable};

const EXAMPLES: &str = "\
Examples:
  sudoku minimize puzzles.txt --seed 7 > minimal.txt
  sudoku minimize --check puzzles.txt
  sudoku minimize train.csv --format csv

A variant's clues are its givens, and its cages, dots, lines and whatever else is drawn on cells.

A table's other columns are copied, but for what is true only of the original, such as its grade.

Exit status: 0 if every record has one solution and, with --check, is minimal; 1 if not;
2 for a usage or I/O error.";

const COLUMNS: &[&str] = &["puzzle", "clues", "minimal", "original", "note"];
const CHECK_COLUMNS: &[&str] = &["puzzle", "minimal", "spare", "note"];

/// Take clues out of each puzzle until none can go, or say whether any can
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags,

    /// Only say whether each puzzle is minimal, and name its spare clues
    #[arg(long)]
    check: bool,

    /// Fixes the order in which clues are tried [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Past 16x16, each clue's search gets 100 guesses at 1, and four times as many at each step up; a variant starts at a million, or past 9x9 at 10,000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=32))]
    effort: u32,

    /// Time allowed for each search, such as 250ms or 2s; a clue whose search runs out stays
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or_else(Format::for_stdout);
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let largest = |shape: Shape| if shape.side() <= 9 { 256 } else { 1 };
    let (stream, blocks) = args.stream.open(largest, |kept| match args.check {
        true => OutputTable::new(format, CHECK_COLUMNS, kept),
        false => OutputTable::without_stale(format, COLUMNS, kept, depends_on_clues),
    })?;
    let minimizer = Minimizer::new(seed)
        .effort(args.effort)
        .timeout(args.timeout);
    let mut minimizer = minimizer.cancel(stream.cancel_flag());
    if args.check {
        return stream.for_each_record(blocks, move |entry, page| {
            write_check(entry, minimizer.spare_clues(entry), page);
        });
    }
    tell(format_args!("seed {seed}"));
    let worker = move |block: &NumberedBlock, page: &mut Page<'_>| {
        // The records that can take long come one to a block.
        block
            .entries()
            .take(1)
            .for_each(|first| page.start_search(&first));
        let results = minimizer.minimize_from(block.first, block.entries());
        for (entry, result) in block.entries().zip(results) {
            write(&entry, result, page);
        }
    };
    stream.run(blocks, worker, drop)
}

const UNPROVED: &str =
    "some clues were proved neither needed nor spare: raise --effort or --timeout";

fn write(entry: &Entry<'_>, result: Result<Minimized, Refusal>, page: &mut Page<'_>) {
    let format = page.table.format;
    page.has_failure |= result.is_err();
    let minimality = result.as_ref().map(|it| it.minimality);
    let note = note(entry, minimality.map(|it| it == Minimality::Unproved), page);
    match &result {
        _ if format.is_table() => {
            let row = match &result {
                Ok(it) => (page.row().problem(it.puzzle.problem(), entry.symbols))
                    .number(it.puzzle.clue_count() as u64),
                Err(_) => page.row().text(None).text(None),
            };
            (row.text(minimality.ok().map(Minimality::name))
                .puzzle(entry))
            .text(note.as_deref())
            .end_with_true(entry, |_, field| match grids::in_field(field, entry) {
                // The solution is the same, but a prompt shows the clues that were taken out.
                Some(cells) if cells.contains(&0) || field.contains(&b'{') => Kept::Stale,
                _ => Kept::Same,
            });
        }
        Ok(it) => page.write_grids(it.puzzle.problem(), None, entry.symbols),
        Err(refusal) => page.text.extend(format!("{}\n", refusal.verdict()).bytes()),
    }
}

fn write_check(entry: &Entry<'_>, result: Result<SpareClues, Refusal>, page: &mut Page<'_>) {
    let found = result.as_ref().ok();
    let is_minimal = found.map(SpareClues::is_minimal);
    page.has_failure |= is_minimal != Some(Some(true));
    let note = note(entry, result.as_ref().map(|it| !it.is_settled()), page);
    let spare: Option<Vec<String>> = (found.zip(entry.content.ok())).map(|(it, problem)| {
        let givens = it.spare.iter().map(|&cell| problem.shape().cell_name(cell));
        givens
            .chain(it.spare_rules.iter().map(|rule| rule.describe(problem)))
            .collect()
    });
    // The name of a drawn clue has spaces.
    let is_variant = entry.content.is_ok_and(|it| it.rules().is_some());
    let names = spare
        .as_ref()
        .map(|names| names.join(if is_variant { ", " } else { " " }));
    if !page.table.format.is_table() {
        let line = match (&result, is_minimal.flatten()) {
            (Err(refusal), _) => refusal.verdict().to_string(),
            (_, Some(true)) => "minimal".to_owned(),
            (_, Some(false)) => format!("spare {}", names.unwrap_or_default()),
            (_, None) => "unproved".to_owned(),
        };
        return page.text.extend((line + "\n").bytes());
    }
    let answer = |known: Option<bool>| known.map_or("unproved", |it| ["no", "yes"][it as usize]);
    let is_json = page.table.format == Format::Jsonl;
    let row = page.row().puzzle(entry).text(is_minimal.map(answer));
    let row = match is_json {
        true => row.json(&spare),
        false => row.text(names.as_deref()),
    };
    row.text(note.as_deref()).end_with_kept(entry);
}

/// What there is to say of a record. Outside a table, it goes to standard error with the place.
fn note(
    entry: &Entry<'_>,
    is_unproved: Result<bool, &Refusal>,
    page: &mut Page<'_>,
) -> Option<String> {
    let note = match is_unproved {
        Err(refusal @ Refusal::Invalid(_)) => page.refusal_note(refusal, entry),
        Err(refusal) => format!("{}: {}", entry.place(), page.refusal_note(refusal, entry)),
        Ok(true) if page.interrupt.is_cancelled() => format!("{}: interrupted", entry.place()),
        Ok(true) => format!("{}: {UNPROVED}", entry.place()),
        Ok(false) => return None,
    };
    page.messages
        .extend((!page.table.format.is_table()).then(|| note.clone()));
    Some(note)
}
