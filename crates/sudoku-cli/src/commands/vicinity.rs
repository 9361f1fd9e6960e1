//! `sudoku vicinity`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::vec;

use anyhow::{Context, bail};
use indicatif::HumanCount;
use sudoku_kit::{
    BadVicinity, Blocks, Error, Neighbour, Neighbours, NoForm, Place, SeRange, Seed, Source,
    Symbols, Vicinity,
};

use crate::exit::Status;
use crate::input::{self, InputFlags, Origin};
use crate::interrupt::Interrupt;
use crate::options::{Format, Shard, parse_shard, parse_threads};
use crate::page::invalid_note;
use crate::progress::{ProgressReport, TICK};
use crate::table::OutputTable;

const EXAMPLES: &str = "\
Examples:
  sudoku vicinity --remove 1 --add 1 --minimal seeds.txt > next.txt
  sudoku vicinity --remove 2 --add 2 --minimal --te 2+ --known all.txt seeds.txt
  sudoku vicinity --remove 3 --add 3 --pattern --se 9.0+ --format csv seed.txt
  sudoku vicinity --remove 3 --add 3 --shard 7/100 seed.txt

A line is a canonical form. A table also has the puzzle as it was found, its seed, and the ratings
that were filters. Ctrl-C writes what has been found.

Exit status: 0 if every record was searched, 1 if not, 2 for a usage or I/O error.";

/// Take M clues out of each puzzle and put N in, in every way, and list those with one solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("format", Format::flag_without_grid))]
pub struct Args {
    #[command(flatten)]
    input: InputFlags,

    /// The clues to take out, from 0 to 4
    #[arg(long, value_name = "M")]
    remove: usize,

    /// The clues to put in, from 0 to 4; one may go back where it was
    #[arg(long, value_name = "N")]
    add: usize,

    /// Only puzzles with no clue to spare
    #[arg(long)]
    minimal: bool,

    /// Put clues only in the seed's cells
    #[arg(long)]
    pattern: bool,

    /// Only these Sudoku Explainer ratings, such as 7.0-7.5 or 9.0+
    #[arg(long, value_name = "RANGE")]
    se: Option<SeRange>,

    /// Only this trial-and-error depth, or a range such as 1-2 or 2+
    #[arg(long, value_name = "DEPTH", value_parser = parse_depths)]
    te: Option<RangeInclusive<u32>>,

    /// Leave out the puzzles of this file, and their isomorphs (repeatable)
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    known: Vec<PathBuf>,

    /// Search only the Ith of N parts; `sort -u` of all the parts is the whole search
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<Shard>,

    /// Threads to work on; the output is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,

    #[arg(long, value_enum, required = false)]
    format: Format,
}

fn parse_depths(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let depths = match text.strip_suffix('+') {
        Some(low) => (low.parse(), Ok(u32::MAX)),
        None => (low.parse(), high.parse()),
    };
    match depths {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a depth from 0, or a range such as 1-2 or 2+".to_owned()),
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (interrupt, shard) = (Interrupt::default(), args.shard);
    let mut vicinity = Vicinity::new(args.remove, args.add)
        .minimal(args.minimal)
        .pattern(args.pattern)
        .se(args.se)
        .te(args.te.clone())
        .shard(
            shard.map_or(1, |it| it.number),
            shard.map_or(1, |it| it.count),
        )
        .threads(args.threads)
        .cancel(Arc::clone(&interrupt.cancel));
    vicinity.check()?;
    let ((notes, sent_notes), (errors, sent_errors)) = (channel(), channel());
    let seeds = Seeds {
        blocks: args.input.records()?.blocks(|_| 256),
        ready: Vec::new().into_iter(),
        vicinity: vicinity.clone(),
        notes,
        errors,
    };
    args.read_known(&mut vicinity)?;
    interrupt.listen()?;
    let status = args.write(vicinity.search(seeds)?, &sent_notes, &interrupt);
    interrupt.end_if_signalled();
    sent_errors
        .try_recv()
        .map_or(status, |error| Err(error.into()))
}

fn note(cause: &BadVicinity, place: &Place) -> String {
    match cause {
        BadVicinity::NoForm(NoForm::Invalid(cause)) => invalid_note(cause, place),
        cause => format!("{place}: {cause}"),
    }
}

impl Args {
    /// A record that is passed over would come back as new, so any fault is an error.
    fn read_known(&self, vicinity: &mut Vicinity) -> anyhow::Result<()> {
        for path in &self.known {
            let records = input::open(&[Origin::new(path, 1)?], &self.input.flags.options());
            for block in records.blocks(|_| 1 << 16) {
                let block = match block {
                    // Before the first generation, nothing is known.
                    Err(Error::NoPuzzle(_)) => break,
                    block => block?,
                };
                let entries = Vec::from_iter(block.entries());
                if let Some((at, cause)) = vicinity.add_known(&entries).into_iter().next() {
                    bail!("--known: {}", note(&cause.into(), &entries[at].place()));
                }
            }
        }
        Ok(())
    }

    fn table(&self) -> OutputTable {
        let mut columns = vec!["puzzle", "as_found", "seed"];
        columns.extend(self.te.as_ref().map(|_| "te_depth"));
        columns.extend(self.se.iter().flat_map(|_| ["er", "ep", "ed"]));
        OutputTable::new(self.format, &columns, &[])
    }

    fn write_row(&self, table: &OutputTable, neighbour: &Neighbour, text: &mut Vec<u8>) {
        let Neighbour {
            puzzle,
            as_found,
            seed,
            ..
        } = neighbour;
        let mut row = table.row(text).problem(puzzle.problem(), Symbols::Standard);
        if self.format.is_table() {
            row = ([as_found, seed].iter())
                .fold(row, |row, it| row.problem(it.problem(), Symbols::Standard));
            row = (neighbour.te_depth.iter()).fold(row, |row, &it| row.number(it.into()));
            row = match (self.se, neighbour.se) {
                (_, Some(it)) => [it.er, it.ep, it.ed]
                    .iter()
                    .fold(row, |row, &it| row.json(&f64::from(it))),
                (Some(_), None) => row.text(None).text(None).text(None),
                (None, None) => row,
            };
        }
        row.end();
    }

    /// Writes the puzzles as they come. In each pause it flushes and shows the progress.
    fn write(
        &self,
        mut neighbours: Neighbours,
        notes: &Receiver<String>,
        interrupt: &Interrupt,
    ) -> anyhow::Result<Status> {
        const UNWRITTEN: &str = "cannot write the puzzles";
        let (table, mut out) = (self.table(), BufWriter::new(io::stdout().lock()));
        let (mut text, mut progress) = (table.header(), ProgressReport::new());
        let (mut patience, mut status) = (Duration::ZERO, Status::Success);
        loop {
            out.write_all(&text).context(UNWRITTEN)?;
            text.clear();
            let next = neighbours.wait(patience).then(|| neighbours.next());
            for note in notes.try_iter() {
                progress.tell(note);
                status = Status::Failure;
            }
            match next {
                Some(Some(neighbour)) => {
                    progress.count_puzzle();
                    self.write_row(&table, &neighbour, &mut text);
                    patience = Duration::ZERO;
                }
                Some(None) => break,
                None => {
                    out.flush().context(UNWRITTEN)?;
                    if !self.input.is_typed() {
                        progress.show(|found| summary(&neighbours, found));
                    }
                    patience = TICK;
                }
            }
        }
        out.flush().context(UNWRITTEN)?;
        if interrupt.is_cancelled() {
            progress.tell(format!(
                "interrupted: {}",
                summary(&neighbours, progress.done())
            ));
        }
        Ok(status)
    }
}

fn summary(neighbours: &Neighbours, found: u64) -> String {
    let counts = [found, neighbours.seeds_done(), neighbours.grids_done()];
    let [found, seeds, grids] = counts.map(HumanCount);
    format!("found: {found}; seeds finished: {seeds}; grids tried: {grids}")
}

/// The records that can be seeds. They are read on the threads of the search.
struct Seeds {
    blocks: Blocks<'static>,
    ready: vec::IntoIter<Seed>,
    vicinity: Vicinity,
    /// Takes a note on each other record, and the error that ends the input.
    notes: Sender<String>,
    errors: Sender<Error>,
}

impl Iterator for Seeds {
    type Item = Seed;

    fn next(&mut self) -> Option<Seed> {
        // Sending fails only when the command has ended.
        while self.ready.len() == 0 {
            let block = self
                .blocks
                .next()?
                .map_err(|it| self.errors.send(it))
                .ok()?;
            let seeds = block.entries().filter_map(|entry| {
                let refuse = |cause| self.notes.send(note(&cause, &entry.place()));
                self.vicinity.seed(entry).map_err(refuse).ok()
            });
            self.ready = Vec::from_iter(seeds).into_iter();
        }
        self.ready.next()
    }
}

impl Source for Seeds {
    fn has_more(&mut self) -> bool {
        self.ready.len() > 0 || self.blocks.has_more()
    }
}
