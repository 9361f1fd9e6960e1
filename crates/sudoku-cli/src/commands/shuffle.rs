//! `sudoku shuffle`.

use std::ops::Range;
use std::sync::Arc;

use sudoku_core::Shape;
use sudoku_formats::depends_on_layout;
use sudoku_kit::{Block, Blocks, Entry, Error, Invalid, NumberedBlock, Shuffler, Source};

use crate::exit::{Status, tell};
use crate::grids;
use crate::options::{Format, fresh_seed};
use crate::page::{Page, invalid_note};
use crate::stream::{Job, StreamFlags};
use crate::table::{Kept, OutputTable};

/// A thread makes about this many 9x9 isomorphs at a time.
const PART: u64 = 2048;

const EXAMPLES: &str = "\
Examples:
  sudoku shuffle 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
  sudoku shuffle train.csv --count 100 --seed 7 --format csv > augmented.csv

A solution that comes with a puzzle is transformed alike. A table's other columns are copied, but
for what is true only of the original: other grids, and columns such as `hints` and `guesses`.

Exit status: 0 if every record is a puzzle, 1 if not, 2 for a usage or I/O error.";

/// Give random isomorphs of each puzzle: its digits relabelled, and its lines in another order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    stream: StreamFlags,

    /// How many isomorphs of each puzzle
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed and input give the same isomorphs [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.stream.format.unwrap_or_else(Format::for_stdout);
    let (seed, count) = (args.seed.unwrap_or_else(fresh_seed), args.count);
    let records_in_part = (PART / count.max(1)) as usize;
    let largest = move |shape: Shape| records_in_part * 81 / shape.cells();
    let mut own = &["puzzle", "solution"][..];
    let (stream, blocks) = args.stream.open(largest, |kept| {
        // A table's solution stays in the column that it came in.
        own = &own[..if kept.is_empty() { 2 } else { 1 }];
        OutputTable::without_stale(format, own, kept, depends_on_layout)
    })?;
    tell(format_args!("seed {seed}"));
    let mut shuffler = Shuffler::new(seed);
    let worker = move |part: &Copies, page: &mut Page<'_>| {
        for (index, entry) in (part.block.first..).zip(part.block.entries()) {
            let write = |image: &Entry<'_>| match image.content {
                Ok(problem) if !format.is_table() => {
                    page.write_grids(problem, image.solution, image.symbols);
                }
                _ => write_row(image, &entry, own.len() == 2, page),
            };
            let Err(cause) = shuffler.shuffle_entry(index, &entry, part.copies.clone(), write)
            else {
                continue;
            };
            let note = invalid_note(&cause, &entry.place());
            if format.is_table() {
                write_row(&entry, &entry, own.len() == 2, page);
                page.has_failure = true;
                page.messages.push(note);
            } else {
                page.refuse("invalid", note);
            }
        }
    };
    let parts = CopiesOfBlocks {
        blocks,
        count,
        rest: None,
    };
    stream.run(parts, worker, drop)
}

/// Every column that is the record's solution gets the isomorph's. Any other grid is left out.
fn write_row(image: &Entry<'_>, original: &Entry<'_>, has_own_solution: bool, page: &mut Page<'_>) {
    let mut row = page.row().puzzle(image);
    if has_own_solution {
        row = row.solution(image.solution, image);
    }
    let column = image.solution_column().filter(|_| image.solution.is_some());
    row.end_with_true(image, |at, field| {
        if Some(at) == column {
            return Kept::Solution;
        }
        match grids::in_field(field, original) {
            None => Kept::Same,
            Some(cells) if Some(&*cells) == original.solution && field.len() == cells.len() => {
                Kept::Solution
            }
            Some(_) => Kept::Stale,
        }
    });
}

/// Some of the isomorphs of each record of a block.
struct Copies {
    block: Arc<NumberedBlock>,
    copies: Range<u64>,
}

impl Job for Copies {
    fn block(&self) -> &Block {
        &self.block
    }
}

/// Shares among the threads a record that has too many isomorphs for one page.
struct CopiesOfBlocks {
    blocks: Blocks<'static>,
    count: u64,
    rest: Option<Copies>,
}

impl Iterator for CopiesOfBlocks {
    type Item = Result<Copies, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let whole = |block| Copies {
            block: Arc::new(block),
            copies: 0..self.count,
        };
        let part = self
            .rest
            .take()
            .map(Ok)
            .or_else(|| Some(self.blocks.next()?.map(whole)))?;
        Some(part.map(|Copies { block, copies }| {
            let end = copies.end.min(copies.start.saturating_add(PART));
            let is_valid = |it: Entry<'_>| Invalid::find(it.content, it.symbols).is_none();
            if end < copies.end && block.entries().all(is_valid) {
                self.rest = Some(Copies {
                    block: block.clone(),
                    copies: end..copies.end,
                });
            }
            Copies {
                block,
                copies: copies.start..end,
            }
        }))
    }
}

impl Source for CopiesOfBlocks {
    fn has_more(&mut self) -> bool {
        self.rest.is_some() || self.blocks.has_more()
    }
}
