//! The driver of every command that writes something for each record: on all cores, and in order.

mod monitor;
mod stdout;

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use clap::ValueEnum;
use sudoku_kit::{Block, Blocks, Entry, Error, NumberedBlock, PairedBlock, Shape, Source};
use sudoku_pipeline::{Pool, Pooled};

use self::monitor::Monitor;
pub use self::monitor::STALL;
use self::stdout::write_out;
use crate::exit::{Status, tell};
use crate::input::InputFlags;
use crate::interrupt::Interrupt;
use crate::options::{Format, parse_threads};
use crate::page::Page;
use crate::table::OutputTable;

/// The flags that the streaming commands share.
#[derive(clap::Args)]
pub struct StreamFlags<F: ValueEnum + Clone + Send + Sync + 'static = Format> {
    #[command(flatten)]
    pub input: InputFlags,

    /// The output format [default: grid on a terminal, line in a pipe]
    #[arg(long, value_enum)]
    pub format: Option<F>,

    /// Threads to work on; the output is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<usize>,
}

impl<F: ValueEnum + Clone + Send + Sync> StreamFlags<F> {
    /// The input in blocks of up to `largest` records, and a stream for the table that is made from
    /// its other columns.
    pub fn open(
        &self,
        largest: impl Fn(Shape) -> usize + Send + 'static,
        table: impl FnOnce(&[String]) -> OutputTable,
    ) -> anyhow::Result<(Driver, Blocks<'static>)> {
        let mut blocks = self.input.records()?.blocks(largest);
        let table = table(&blocks.columns()?);
        Ok((Driver::new(&self.input, self.threads, table), blocks))
    }
}

/// What a thread takes at a time.
pub trait Job: Send {
    /// The records whose other columns the output keeps.
    fn block(&self) -> &Block;
}

impl Job for NumberedBlock {
    fn block(&self) -> &Block {
        self
    }
}

impl Job for PairedBlock {
    fn block(&self) -> &Block {
        self.kept()
    }
}

pub struct Driver {
    table: OutputTable,
    threads: Option<usize>,
    /// Whether a person is watching, who is not typing the input.
    pub shows_progress: bool,
    interrupt: Interrupt,
}

/// A page as it is delivered, or text that was sent ahead of the rest, which has no summary.
struct SentText<T> {
    text: Pooled<Vec<u8>>,
    messages: Vec<String>,
    summary: Option<T>,
}

impl Driver {
    pub fn new(input: &InputFlags, threads: Option<usize>, table: OutputTable) -> Driver {
        Driver {
            table,
            threads,
            shows_progress: io::stderr().is_terminal() && !input.is_typed(),
            interrupt: Interrupt::default(),
        }
    }

    /// The flag for the searches, which Ctrl-C sets, and so does an output that fails.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.interrupt.cancel.clone()
    }

    /// Sets what to say after Ctrl-C, once the pages that were begun are written.
    pub fn on_interrupt(&mut self, say: impl FnOnce() + Send + 'static) {
        self.interrupt.last_words = Mutex::new(Some(Box::new(say)));
    }

    /// Runs a worker that takes one record at a time.
    pub fn for_each_record(
        &self,
        blocks: Blocks<'_>,
        mut worker: impl FnMut(&Entry<'_>, &mut Page<'_>) + Clone + Sync,
    ) -> anyhow::Result<Status> {
        let worker = move |block: &NumberedBlock, page: &mut Page<'_>| {
            for entry in block.entries() {
                page.start_search(&entry);
                worker(&entry, page);
            }
        };
        self.run(blocks, worker, drop)
    }

    /// Writes the table's header, and then the page that a clone of `worker` fills for each job.
    /// `sum_up` gets what the worker returns, in order.
    ///
    /// After Ctrl-C it writes the pages of the jobs that were begun, and ends the process.
    pub fn run<J: Job, T: Send>(
        &self,
        jobs: impl Source<Item = Result<J, Error>>,
        worker: impl FnMut(&J, &mut Page<'_>) -> T + Clone + Sync,
        mut sum_up: impl FnMut(T) + Send,
    ) -> anyhow::Result<Status> {
        write_out(&self.table.header())?;
        let (table, interrupt, pool) = (&self.table, &self.interrupt, &Pool::default());
        let monitor = &Monitor::new(self.shows_progress, interrupt);
        let has_failure = &AtomicBool::new(false);
        let new_worker = || {
            let (mut worker, searching) = (worker.clone(), monitor.add_thread());
            move |job: Result<J, Error>, send: &dyn Fn(Result<SentText<T>, Error>) -> bool| {
                let piece = |text, messages, summary| {
                    Ok(SentText {
                        text,
                        messages,
                        summary,
                    })
                };
                let job = job?;
                let mut page = Page {
                    text: pool.take(),
                    messages: Vec::new(),
                    has_failure: false,
                    kept: table.find_kept(job.block().columns()),
                    table,
                    pool,
                    interrupt,
                    searching: &searching,
                    has_ticked: &monitor.has_ticked,
                    send: &|text| send(piece(text, Vec::new(), None)),
                };
                let summary = worker(&job, &mut page);
                page.end_search();
                has_failure.fetch_or(page.has_failure, Ordering::Relaxed);
                monitor.add_records(job.block().len());
                piece(page.text, page.messages, Some(summary))
            }
        };
        let deliver = |piece: Result<SentText<T>, Error>| {
            let mut piece = piece?;
            let written = monitor.writing(!piece.messages.is_empty(), || {
                piece.messages.iter().for_each(tell);
                write_out(&piece.text)
            });
            piece.text.clear();
            if let Some(summary) = piece.summary {
                sum_up(summary);
                monitor.close_job();
            }
            // With nowhere to write, the searches under way are of no use.
            written.inspect_err(|_| interrupt.cancel.store(true, Ordering::Relaxed))
        };
        let bytes =
            |piece: &Result<SentText<T>, Error>| piece.as_ref().map_or(0, |it| it.text.len());
        let jobs = monitor.count(jobs);
        monitor.watch(|| {
            sudoku_pipeline::run_in_pieces(self.threads, jobs, new_worker, bytes, deliver)
        })?;
        table.finish()?;
        Ok(Status::success_if(!has_failure.load(Ordering::Relaxed)))
    }
}
