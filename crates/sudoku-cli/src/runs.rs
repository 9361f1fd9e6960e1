//! What the commands on runs share: reference solvers, progress, signals, folders and printing.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use sudoku_bench::{Bench, Progress, Run, TableFormat};

use crate::exit::{Status, tell};
use crate::interrupt::Interrupt;
use crate::status_line;

/// The engines that confirm a count of solutions. No two share an algorithm.
const REFERENCES: [&str; 6] = ["simd", "constraint", "variant", "sat", "dlx", "backtrack"];

/// Does the work on a bench that has the reference solvers, a progress bar and a handler for Ctrl-C.
pub fn measure<T>(
    bench: Bench,
    work: impl FnOnce(Bench) -> Result<T, sudoku_bench::Error>,
) -> anyhow::Result<T> {
    let references = REFERENCES
        .into_iter()
        .filter_map(|name| sudoku_engines::find(name).ok());
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} s  {wide_msg}")?;
    let bar = status_line::bar(style);
    bar.set_length(0);
    let interrupt = Interrupt::default();
    interrupt.listen()?;
    let mut bench = (bench.with_referees(references))
        .with_cancel(interrupt.cancel)
        .with_progress(show_progress(bar.clone()));
    if let Some(commit) = option_env!("SUDOKU_COMMIT") {
        bench = bench.with_commit(commit, option_env!("SUDOKU_DIRTY") != Some("false"));
    }
    let result = work(bench);
    bar.finish_and_clear();
    Ok(result?)
}

/// Moves the bar on a terminal, and elsewhere writes a line for each stage.
fn show_progress(bar: ProgressBar) -> impl Fn(Progress<'_>) + Send + Sync {
    let (on_terminal, shown) = (io::stderr().is_terminal(), Mutex::new(String::new()));
    move |progress| {
        let stage = match progress.corpus {
            Some(corpus) => format!("{} on {corpus}", progress.model),
            None => progress.model.to_string(),
        };
        let (elapsed, budget) = (progress.elapsed.as_secs(), progress.budget.as_secs().max(1));
        if on_terminal {
            bar.set_length(budget.max(elapsed));
            bar.set_position(elapsed);
            bar.set_message(stage);
        } else if let Ok(mut shown) = shown.lock()
            && *shown != stage
        {
            tell(format_args!("[{elapsed}/{budget} s] {stage}"));
            *shown = stage;
        }
    }
}

/// Does the work in `out` or in a new folder. If it saves nothing, no new folder is left behind.
pub fn in_folder<T>(
    out: Option<PathBuf>,
    work: impl FnOnce(&Path) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if let Some(folder) = out {
        return work(&folder);
    }
    let runs = Path::new("runs");
    let had_runs = runs.exists();
    let folder = new_folder(runs)?;
    let result = work(&folder);
    // Only an empty folder can be removed.
    if std::fs::remove_dir(folder).is_ok() && !had_runs {
        let _ = std::fs::remove_dir(runs);
    }
    result
}

/// Makes a folder that is named after the time, and that no other run has.
fn new_folder(runs: &Path) -> anyhow::Result<PathBuf> {
    let refusal = || format!("cannot write {}; pass --out", runs.display());
    std::fs::create_dir_all(runs).with_context(refusal)?;
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let name = time.replace([':', 'Z'], "").replace('T', "-");
    let (mut folder, mut number) = (runs.join(&name), 1);
    loop {
        match std::fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|()| folder).with_context(refusal),
        }
        folder = runs.join(format!("{name}-{number}"));
    }
}

/// A run's tables: its usual ranking, unless a format or a baseline is asked for.
pub fn tables(
    run: &Run,
    format: Option<TableFormat>,
    baseline: Option<&str>,
) -> anyhow::Result<String> {
    Ok(match (format, baseline) {
        (None, None) => run.to_string(),
        _ => run.tables(format.unwrap_or(TableFormat::Text), baseline)?,
    })
}

/// Prints a new run, and says where it is.
pub fn conclude(run: &Run, folder: &Path, baseline: Option<&str>) -> anyhow::Result<Status> {
    let is_sound = run.is_complete() && !run.has_wrong_answer();
    let status = print(&tables(run, None, baseline)?, Status::success_if(is_sound))?;
    let folder = folder.display();
    tell(format_args!("Saved in {folder}; open report.html there."));
    Ok(status)
}

/// Prints a result. A reader that stops early, as `head` does, cannot turn a failure into a success.
pub fn print(result: &impl Display, status: Status) -> anyhow::Result<Status> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(result.to_string().as_bytes());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(status),
    }
}
