//! Standard output of the commands that stream, with their progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::mem;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sudoku_core::Shape;
use sudoku_formats::{Block, Entry};

use crate::exit::{Status, tell};
use crate::input::{Input, Records};
use crate::options::Format;
use crate::table::{SpareText, Table};

/// The output for one block of records.
pub struct Page {
    pub text: Vec<u8>,
    /// Lines for standard error, which come out in the order of the records.
    pub messages: Vec<String>,
    /// Whether a record makes the exit status 1.
    pub has_failure: bool,
    /// Where the block has the table's kept columns.
    pub kept: Vec<Option<usize>>,
    records: usize,
    spare: SpareText,
}

impl Page {
    pub fn new(table: &Table, block: &Block) -> Page {
        Page {
            text: table
                .spare
                .lock()
                .ok()
                .and_then(|mut it| it.pop())
                .unwrap_or_default(),
            spare: table.spare.clone(),
            messages: Vec::new(),
            has_failure: false,
            kept: table.find_kept(block.columns()),
            records: block.len(),
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.text.clear();
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(mem::take(&mut self.text));
        }
    }
}

/// Runs a command that writes something for each record: on all cores, and in order.
///
/// Each thread has a worker of its own, which adds a record's text to a page. `largest_block`
/// records of a shape should take it about a millisecond.
pub fn for_each_record<W: FnMut(&Entry<'_>, &Table, &mut Page)>(
    input: &Input,
    threads: Option<usize>,
    layout: (Format, &[&str]),
    largest_block: impl Fn(Shape) -> usize + Send,
    new_worker: impl Fn() -> W + Sync,
) -> anyhow::Result<Status> {
    let records = (input.records()?, input.is_typed());
    for_each_of(records, threads, layout, largest_block, new_worker)
}

/// The same for records that are already open, and whether a person is typing them.
pub fn for_each_of<W: FnMut(&Entry<'_>, &Table, &mut Page)>(
    (mut records, is_typed): (Records, bool),
    threads: Option<usize>,
    (format, columns): (Format, &[&str]),
    largest_block: impl Fn(Shape) -> usize + Send,
    new_worker: impl Fn() -> W + Sync,
) -> anyhow::Result<Status> {
    let table = &Table::new(format, columns, &records.columns()?);
    let (mut output, mut has_failure) = (Output::start(table, !is_typed)?, false);
    let new_worker = || {
        let mut worker = new_worker();
        move |block: &Block| {
            let mut page = Page::new(table, block);
            (block.entries()).for_each(|entry| worker(&entry, table, &mut page));
            page
        }
    };
    records.map_blocks(threads, largest_block, new_worker, |mut page| {
        has_failure |= page.has_failure;
        output.write(&mut page)
    })?;
    Ok(Status::success_if(!has_failure))
}

pub struct Output {
    progress: Option<ProgressBar>,
}

impl Output {
    /// Writes the table's header, and shows progress if it may and a person is watching.
    pub fn start(table: &Table, may_show_progress: bool) -> anyhow::Result<Output> {
        write_out(&table.header())?;
        let progress = (may_show_progress && io::stderr().is_terminal()).then(spinner);
        Ok(Output { progress })
    }

    /// Writes a page and empties it.
    pub fn write(&mut self, page: &mut Page) -> anyhow::Result<()> {
        let uses_terminal = || !page.messages.is_empty() || io::stdout().is_terminal();
        let write = || {
            page.messages.iter().for_each(tell);
            write_out(&page.text)
        };
        match &self.progress {
            Some(progress) if uses_terminal() => progress.suspend(write)?,
            _ => write()?,
        }
        page.text.clear();
        page.messages.clear();
        if let Some(progress) = &self.progress {
            progress.inc(mem::take(&mut page.records) as u64);
        }
        Ok(())
    }

    /// Clears the progress line, and gives the time taken if there was one.
    pub fn finish(self) -> Option<Duration> {
        self.progress.map(|progress| progress.elapsed())
    }
}

fn write_out(text: &[u8]) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text).and_then(|()| stdout.flush());
    written.context("cannot write the output")
}

fn spinner() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {human_pos} puzzles in {elapsed} ({per_sec:0})");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
