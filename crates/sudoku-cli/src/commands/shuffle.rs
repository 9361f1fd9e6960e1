//! `sudoku shuffle`.

use sudoku_formats::{Block, Entry};
use sudoku_kit::{Invalid, ShuffledCells, Shuffler};

use crate::exit::{Status, tell};
use crate::grids;
use crate::input::Input;
use crate::options::{Format, fresh_seed, parse_threads};
use crate::output::{Output, Page};
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  sudoku shuffle 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
  sudoku shuffle train.csv --count 100 --seed 7 --format csv > augmented.csv

A solution that comes with a puzzle is transformed alike. A table's other columns are copied as
they are, so one that names cells, such as `hints`, describes the original.

Exit status: 0 if every record is a puzzle, 1 if not, 2 for a usage or I/O error.";

/// Give random isomorphs of each puzzle: its digits relabelled, and its lines in another order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How many isomorphs of each puzzle
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed and input give the same isomorphs [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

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
    let columns = records.columns()?;
    // A table's solution stays in the column that it came in.
    let own = &["puzzle", "solution"][..if columns.is_empty() { 2 } else { 1 }];
    let table = Table::new(format, own, &columns);
    tell(format_args!("seed {seed}"));
    let (mut output, mut has_failure) = (Output::start(&table, !args.input.is_typed())?, false);

    let add = |entry: &Entry<'_>, image: Result<ShuffledCells<'_>, Invalid>, page: &mut Page| {
        let image = image.map_err(|cause| {
            page.has_failure = true;
            (page.messages).push(format!("{}: {}", entry.place(), cause.with_advice()));
        });
        match (format, image) {
            (Format::Line | Format::Grid, Ok(image)) => {
                grids::write(format, image, entry.symbols, &mut page.text);
            }
            (Format::Line | Format::Grid, Err(())) => page.text.extend(b"invalid\n"),
            (_, image) => {
                let image = image.unwrap_or((entry.content, entry.solution));
                write_row(&table, entry, image, own.len() == 2, page);
            }
        }
    };
    let shuffler = Shuffler::new(seed).count(args.count).threads(args.threads);
    let new_page = |block: &Block| Page::new(&table, block);
    shuffler.shuffle_blocks(records, new_page, add, |mut page| {
        has_failure |= page.has_failure;
        output.write(&mut page)
    })?;
    Ok(Status::success_if(!has_failure))
}

/// Every column that holds the record's solution gets the isomorph's.
fn write_row(
    table: &Table,
    entry: &Entry<'_>,
    (puzzle, solution): ShuffledCells<'_>,
    has_own_solution: bool,
    page: &mut Page,
) {
    let mut image = *entry;
    image.content = puzzle;
    let mut row = table.row(&mut page.text).puzzle(&image);
    if has_own_solution {
        row = row.cells(solution, entry.symbols);
    }
    let column = entry.solution_column().filter(|_| solution.is_some());
    let original = column.map(|column| entry.field(column));
    for field in page.kept.iter().map(|at| at.map(|at| entry.field(at))) {
        row = match field {
            Some(_) if field == original => row.cells(solution, entry.symbols),
            _ => row.verbatim(field.unwrap_or_default()),
        };
    }
    row.end();
}
