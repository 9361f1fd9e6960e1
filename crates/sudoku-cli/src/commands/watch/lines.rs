//! `--trace`: the steps of each solver on each puzzle, as JSON Lines.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use sudoku_core::Stop;
use sudoku_kit::{Block, Entry, Invalid, NumberedBlock, Replay, ToPuzzle, Tracer};

use crate::exit::{Status, tell};
use crate::input::InputFlags;
use crate::options::Format;
use crate::page::{Page, invalid_note};
use crate::stream::Driver;
use crate::table::OutputTable;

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

/// Prints the traces. The status says whether each [is a success](is_success).
pub fn print(
    input: &InputFlags,
    tracers: &[Tracer],
    threads: Option<usize>,
) -> anyhow::Result<Status> {
    let mut blocks = input.records()?.blocks(|_| 1);
    // What is written for a table's row must not depend on how soon a pipe brings the next.
    let is_table = !blocks.columns()?.is_empty();
    let is_single = blocks.is_single(is_table);
    let worker = |block: &NumberedBlock, page: &mut Page<'_>| {
        write_record(block, is_single && block.first == 0, tracers, page)
    };
    let (mut has_warned, mut written) = (false, Ok(()));
    let stream = Driver::new(
        input,
        threads,
        OutputTable::new(Format::Jsonl, &[], &[]).quiet(),
    );
    let status = stream.run(blocks, worker, |has_marks| match has_marks {
        Ok(true) if !std::mem::replace(&mut has_warned, true) => tell(MARKS_IGNORED),
        Ok(_) => {}
        Err(error) => written = Err(error),
    })?;
    written.map(|()| status)
}

/// Returns whether the record has pencil marks.
fn write_record(
    block: &Block,
    is_alone: bool,
    tracers: &[Tracer],
    page: &mut Page<'_>,
) -> anyhow::Result<bool> {
    let entry = &block.entries().next().expect("a block of one record");
    if let Some(cause) = Invalid::find(entry.content, entry.symbols) {
        let note = invalid_note(&cause, &entry.place());
        if !is_alone {
            let (table, kept) = table(block, &INVALID_KEYS);
            let row = table
                .row(&mut page.text)
                .keeping(&kept)
                .text(None)
                .number(0);
            row.text("invalid")
                .puzzle(entry)
                .text(note.as_str())
                .end_with_kept(entry);
        }
        page.has_failure = true;
        page.messages.push(format!("invalid: {note}"));
        return Ok(false);
    }
    for tracer in tracers {
        page.has_failure |= !is_success(&match is_alone {
            true => write_promptly(tracer, entry, page)?,
            false => write_with_columns(tracer, block, entry, page)?,
        });
    }
    Ok(entry.content.is_ok_and(|it| !it.is_plain()))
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
            let ((table, kept), mut line) = (table(block, &START_KEYS), Vec::new());
            let start = serde_json::json!(replay);
            let row =
                (START_KEYS.iter()).fold(table.row(&mut line), |row, key| row.json(&start[key]));
            row.keeping(&kept).end_with_kept(entry);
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

/// A table that keeps all the block's columns, and where they are.
fn table(block: &Block, keys: &[&str]) -> (OutputTable, Vec<Option<usize>>) {
    let table = OutputTable::new(Format::Jsonl, keys, block.columns());
    let kept = table.find_kept(block.columns());
    (table, kept)
}
