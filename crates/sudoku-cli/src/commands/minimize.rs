//! `sudoku minimize`.

use std::time::Duration;

use clap::value_parser;
use sudoku_core::Shape;
use sudoku_formats::{Block, Entry};
use sudoku_kit::{Minimality, Minimized, Minimizer, Refusal, SpareClues};

use crate::exit::{Status, tell};
use crate::grids;
use crate::input::Input;
use crate::options::{Format, fresh_seed, parse_duration, parse_threads};
use crate::output::{Output, Page};
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  sudoku minimize puzzles.txt --seed 7 > minimal.txt
  sudoku minimize --check puzzles.txt
  sudoku minimize train.csv --format csv

Exit status: 0 if every record has one solution and, with --check, is minimal; 1 if not;
2 for a usage or I/O error.";

const COLUMNS: &[&str] = &["puzzle", "clues", "minimal", "original", "note"];
const CHECK_COLUMNS: &[&str] = &["puzzle", "minimal", "spare", "note"];

/// Take clues out of each puzzle until none can go, or say whether any can
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Only say whether each puzzle is minimal, and name its spare clues
    #[arg(long)]
    check: bool,

    /// Fixes the order in which clues are tried [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Past 16x16, each clue's search gets 100 guesses at 1, and four times as many at each step up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=32))]
    effort: u32,

    /// Time allowed for each search, such as 250ms or 2s; a clue whose search runs out stays
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,

    /// The output format [default: grid on a terminal, line in a pipe]
    #[arg(long)]
    format: Option<Format>,

    /// Threads to work on; the output does not depend on them [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.format.unwrap_or_else(Format::for_stdout);
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut records = args.input.records()?;
    let own = if args.check { CHECK_COLUMNS } else { COLUMNS };
    let table = &Table::new(format, own, &records.columns()?);
    if !args.check {
        tell(format_args!("seed {seed}"));
    }
    let (mut output, mut has_failure) = (Output::start(table, !args.input.is_typed())?, false);
    let writer = &Writer { format, table };
    let new_worker = || {
        let mut minimizer = Minimizer::new(seed)
            .effort(args.effort)
            .timeout(args.timeout);
        move |first, block: &Block| {
            let mut page = Page::new(table, block);
            if args.check {
                for entry in block.entries() {
                    writer.write_check(&entry, minimizer.spare_clues(entry), block, &mut page);
                }
            } else {
                let results = minimizer.minimize_from(first, block.entries());
                for (entry, result) in block.entries().zip(results) {
                    writer.write(&entry, result, &mut page);
                }
            }
            page
        }
    };
    let largest_block = |shape: Shape| if shape.side() <= 9 { 256 } else { 1 };
    records.map_numbered_blocks(args.threads, largest_block, new_worker, |mut page| {
        has_failure |= page.has_failure;
        output.write(&mut page)
    })?;
    Ok(Status::success_if(!has_failure))
}

const UNPROVED: &str =
    "some clues were proved neither needed nor spare: raise --effort or --timeout";

struct Writer<'a> {
    format: Format,
    table: &'a Table,
}

impl Writer<'_> {
    fn write(&self, entry: &Entry<'_>, result: Result<Minimized, Refusal>, page: &mut Page) {
        page.has_failure |= result.is_err();
        let minimality = result.as_ref().ok().map(|it| it.minimality);
        let note = self.note(
            entry,
            &result,
            minimality == Some(Minimality::Unproved),
            page,
        );
        match (self.format, result) {
            (Format::Line | Format::Grid, Ok(it)) => {
                let grids = (it.puzzle.content(), None);
                grids::write(self.format, grids, entry.symbols, &mut page.text);
            }
            (Format::Line | Format::Grid, Err(refusal)) => {
                page.text.extend(format!("{}\n", refusal.verdict()).bytes());
            }
            (_, result) => {
                let row = self.table.row(&mut page.text);
                let row = match result {
                    Ok(it) => (row.cells(it.puzzle.cells(), entry.symbols))
                        .number(it.puzzle.givens().givens() as u64),
                    Err(_) => row.text(None).text(None),
                };
                (row.text(minimality.map(Minimality::name)).puzzle(entry))
                    .text(note.as_deref())
                    .end_with_kept(entry, &page.kept);
            }
        }
    }

    fn write_check(
        &self,
        entry: &Entry<'_>,
        result: Result<SpareClues, Refusal>,
        block: &Block,
        page: &mut Page,
    ) {
        let found = result.as_ref().ok();
        let is_minimal = found.map(SpareClues::is_minimal);
        page.has_failure |= is_minimal != Some(Some(true));
        let note = self.note(
            entry,
            &result,
            found.is_some_and(|it| !it.unproved.is_empty()),
            page,
        );
        let spare: Option<Vec<String>> = (found.zip(block.shape()))
            .map(|(it, shape)| it.spare.iter().map(|&cell| shape.cell_name(cell)).collect());
        let names = spare.as_ref().map(|names| names.join(" "));
        if matches!(self.format, Format::Line | Format::Grid) {
            let line = match (&result, is_minimal.flatten()) {
                (Err(refusal), _) => refusal.verdict().to_string(),
                (_, Some(true)) => "minimal".to_owned(),
                (_, Some(false)) => format!("spare {}", names.unwrap_or_default()),
                (_, None) => "unproved".to_owned(),
            };
            return page.text.extend((line + "\n").bytes());
        }
        let answer =
            |known: Option<bool>| known.map_or("unproved", |it| ["no", "yes"][it as usize]);
        let row = self
            .table
            .row(&mut page.text)
            .puzzle(entry)
            .text(is_minimal.map(answer));
        let row = match self.format {
            Format::Jsonl => row.json(&spare),
            _ => row.text(names.as_deref()),
        };
        row.text(note.as_deref()).end_with_kept(entry, &page.kept);
    }

    /// What there is to say of a record. Outside a table, it goes to standard error with the place.
    fn note<T>(
        &self,
        entry: &Entry<'_>,
        result: &Result<T, Refusal>,
        is_unproved: bool,
        page: &mut Page,
    ) -> Option<String> {
        let note = match result {
            Err(refusal @ Refusal::Invalid(_)) => refusal.note(&entry.place()),
            Err(refusal) => format!("{}: {}", entry.place(), refusal.note(&entry.place())),
            Ok(_) if is_unproved => format!("{}: {UNPROVED}", entry.place()),
            Ok(_) => return None,
        };
        if matches!(self.format, Format::Line | Format::Grid) {
            page.messages.push(note.clone());
        }
        Some(note)
    }
}
