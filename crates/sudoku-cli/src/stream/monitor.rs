//! Watching a stream from a thread of its own: progress, records that stall, and Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sudoku_kit::Source;
use sudoku_pipeline::lock;

use crate::exit::tell;
use crate::interrupt::Interrupt;
use crate::page::Searching;
use crate::status_line;

const TICK: Duration = Duration::from_millis(100);
/// A record is named once its search has taken this long.
pub const STALL: Duration = Duration::from_secs(3);

pub struct Monitor<'a> {
    spinner: Option<ProgressBar>,
    pub has_ticked: AtomicBool,
    interrupt: &'a Interrupt,
    threads: Mutex<Vec<Arc<Searching>>>,
    /// The jobs that were taken, and whose pages are not yet written.
    open_jobs: AtomicUsize,
}

impl<'a> Monitor<'a> {
    pub fn new(shows_progress: bool, interrupt: &'a Interrupt) -> Monitor<'a> {
        let spinner = shows_progress.then(|| {
            let style = ProgressStyle::with_template(
                "{spinner} {human_pos} puzzles in {elapsed} ({per_sec:0})",
            );
            status_line::bar(style.expect("the template is well formed"))
        });
        Monitor {
            spinner,
            has_ticked: AtomicBool::new(false),
            interrupt,
            threads: Mutex::default(),
            open_jobs: AtomicUsize::new(0),
        }
    }

    pub fn add_thread(&self) -> Arc<Searching> {
        let searching = Arc::<Searching>::default();
        lock(&self.threads).push(searching.clone());
        searching
    }

    /// The same jobs, up to an interruption.
    pub fn count<S: Source>(&self, jobs: S) -> impl Source<Item = S::Item> {
        Counted(jobs, self)
    }

    pub fn add_records(&self, records: usize) {
        self.spinner.iter().for_each(|it| it.inc(records as u64));
    }

    pub fn close_job(&self) {
        self.open_jobs.fetch_sub(1, SeqCst);
    }

    /// Keeps the spinner out of the way of what goes to the terminal.
    pub fn writing<T>(&self, has_message: bool, write: impl FnOnce() -> T) -> T {
        match &self.spinner {
            Some(spinner) if has_message || io::stdout().is_terminal() => spinner.suspend(write),
            _ => write(),
        }
    }

    pub fn watch(&self, work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let (running, ended) = channel::<()>();
        let tick_until_ended = move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                self.tick();
            }
        };
        let result = thread::scope(|scope| {
            let _running = running;
            // Without the thread, a signal could not end a wait for input.
            if thread::Builder::new()
                .spawn_scoped(scope, tick_until_ended)
                .is_ok()
            {
                self.interrupt.listen()?;
            }
            work()
        });
        self.end();
        result
    }

    fn tick(&self) {
        self.spinner.iter().for_each(ProgressBar::tick);
        self.has_ticked.store(true, SeqCst);
        if self.interrupt.is_cancelled() && self.open_jobs.load(SeqCst) == 0 {
            self.end();
        }
        let threads = lock(&self.threads).clone();
        for searching in threads {
            let has_stalled = |(_, began): &mut (_, Instant)| began.elapsed() >= STALL;
            // The lock is let go before writing, which may wait.
            let stalled = lock(&searching).take_if(has_stalled);
            if let Some((place, _)) = stalled {
                let advice = "--timeout limits each search, and Ctrl-C writes the answers so far";
                self.writing(true, || {
                    tell(format_args!(
                        "{place}: still searching after {STALL:?}; {advice}"
                    ))
                });
            }
        }
    }

    fn end(&self) {
        self.spinner.iter().for_each(ProgressBar::finish_and_clear);
        self.interrupt.end_if_signalled();
    }
}

struct Counted<'a, S>(S, &'a Monitor<'a>);

impl<S: Source> Iterator for Counted<'_, S> {
    type Item = S::Item;

    fn next(&mut self) -> Option<S::Item> {
        let job = (!self.1.interrupt.is_cancelled()).then(|| self.0.next())??;
        self.1.open_jobs.fetch_add(1, SeqCst);
        Some(job)
    }
}

impl<S: Source> Source for Counted<'_, S> {
    fn has_more(&mut self) -> bool {
        self.0.has_more()
    }
}
