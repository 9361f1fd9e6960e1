//! `--trace`: the steps of each solver on each puzzle, as JSON Lines.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use sudoku_core::Stop;
use sudoku_formats::{Block, Entry};
use sudoku_kit::{Puzzle, Replay, ToPuzzle, Tracer};

use crate::exit::tell;
use crate::input::Records;
use crate::options::Format;
use crate::table::Table;

pub const MARKS_IGNORED: &str =
    "warning: the solvers start from the filled cells, without the other pencil marks";
/// When a solver takes longer than this over a step, the lines before it are flushed.
const FLUSH_AFTER: Duration = Duration::from_millis(20);
const START_KEYS: [&str; 6] = ["solver", "step", "event", "puzzle", "box", "symbols"];
const INVALID_KEYS: [&str; 5] = ["solver", "step", "event", "puzzle", "note"];

/// Whether a search found a solution, or was cut short by the user before it could.
pub fn is_success(end: &Replay) -> bool {
    end.outcome().solutions > 0 || end.outcome().stop == Stop::Cancelled
}

/// Prints the traces, and says whether each [is a success](is_success).
pub fn print(records: Records, tracers: &[Tracer], threads: Option<usize>) -> anyhow::Result<bool> {
    let (mut all_succeed, mut has_warned) = (true, false);
    records.write_each(
        threads,
        io::stdout(),
        |block, is_alone, out| write_record(block, is_alone, tracers, out),
        |(succeeds, message)| {
            all_succeed &= succeeds;
            let is_warning = message.as_deref() == Some(MARKS_IGNORED);
            if !(is_warning && std::mem::replace(&mut has_warned, true)) {
                message.inspect(|message| tell(message));
            }
        },
    )?;
    Ok(all_succeed)
}

/// Returns whether every search is a success, and a message for standard error.
fn write_record(
    block: &Block,
    is_alone: bool,
    tracers: &[Tracer],
    out: &mut impl Write,
) -> anyhow::Result<(bool, Option<String>)> {
    let entry = &block.entries().next().expect("a block of one record");
    let puzzle = match Puzzle::checked(entry) {
        Ok(puzzle) => puzzle,
        Err(cause) => {
            let note = format!("{}: {}", entry.place(), cause.with_advice());
            if !is_alone {
                let (table, mut line) = (table(block, &INVALID_KEYS), Vec::new());
                let row = table.row(&mut line).text(None).number(0).text("invalid");
                let row = row.puzzle(entry).text(note.as_str());
                row.end_with_kept(entry, &table.find_kept(block.columns()));
                out.write_all(&line)?;
            }
            return Ok((false, Some(format!("invalid: {note}"))));
        }
    };
    let mut all_succeed = true;
    for tracer in tracers {
        all_succeed &= is_success(&match is_alone {
            true => write_promptly(tracer, &puzzle, out)?,
            false => write_with_columns(tracer, block, entry, out)?,
        });
    }
    let warning = puzzle.pencil_marks().map(|_| MARKS_IGNORED.to_owned());
    Ok((all_succeed, warning))
}

/// Searches on a second thread, so that no line waits in a buffer while the solver thinks.
pub fn write_promptly(
    tracer: &Tracer,
    puzzle: impl ToPuzzle,
    out: &mut impl Write,
) -> anyhow::Result<Replay> {
    let mut trace = tracer.start(puzzle)?;
    write_event(trace.replay(), out)?;
    while !trace.replay().has_ended() {
        match trace.advance(FLUSH_AFTER) {
            true => write_event(trace.replay(), out)?,
            false => out.flush()?,
        }
    }
    out.flush()?;
    Ok(trace.replay().clone())
}

/// Searches on this thread, and adds a table's other columns to the `start` line.
fn write_with_columns(
    tracer: &Tracer,
    block: &Block,
    entry: &Entry<'_>,
    out: &mut impl Write,
) -> anyhow::Result<Replay> {
    let (mut written, mut needs_columns) = (Ok(()), !block.columns().is_empty());
    let end = tracer.stream(entry, |replay| {
        written = if std::mem::take(&mut needs_columns) {
            let (table, mut line) = (table(block, &START_KEYS), Vec::new());
            let start = serde_json::json!(replay);
            let row =
                (START_KEYS.iter()).fold(table.row(&mut line), |row, key| row.json(&start[key]));
            row.end_with_kept(entry, &table.find_kept(block.columns()));
            out.write_all(&line)
        } else {
            write_event(replay, out)
        };
        match written {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    Ok(written.map(|()| end)?)
}

fn write_event(replay: &Replay, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, replay)?;
    out.write_all(b"\n")
}

fn table(block: &Block, keys: &[&str]) -> Table {
    Table::new(Format::Jsonl, keys, block.columns())
}
