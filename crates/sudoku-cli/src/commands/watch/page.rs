//! `--html`: one offline page that replays the first steps of each solver.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use indicatif::HumanCount;
use sudoku_kit::{Error, Replay, Trace};

use crate::exit::tell;

/// Past this many steps a browser is slow to load the page and to seek in it.
const HIGHEST_CAP: u64 = 1_000_000;
const DOCTYPE: &[u8] = b"<!DOCTYPE html";

/// Refuses to replace a file that is not a page, as `watch --html puzzle.txt` would.
pub fn check_destination(path: &Path) -> anyhow::Result<()> {
    ensure!(
        path != Path::new("-"),
        "--html needs the name of a file, such as replay.html"
    );
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(DOCTYPE.len() as u64).read_to_end(&mut start))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        start.is_empty() || start.eq_ignore_ascii_case(DOCTYPE),
        "{} exists and is not a page: give --html another name, such as replay.html",
        path.display()
    );
    Ok(())
}

/// Saves traces of at most `cap` steps. They are recorded only once the file has been created.
pub fn save(
    path: &Path,
    traces: impl Iterator<Item = Result<Trace, Error>>,
    cap: u64,
    speed: u64,
    paused: bool,
) -> anyhow::Result<Vec<Replay>> {
    let highest = HumanCount(HIGHEST_CAP);
    ensure!(
        cap <= HIGHEST_CAP,
        "a page holds at most {highest} steps a solver: lower --max-steps"
    );
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = File::create(path).with_context(cannot_write)?;
    let traces = traces.collect::<Result<Vec<_>, _>>()?;
    // With no `<`, no text in the recording can close its script element.
    let solvers = serde_json::to_string(&traces)?.replace('<', "\\u003c");
    let recording =
        format!(r#"{{"cap":{cap},"speed":{speed},"paused":{paused},"solvers":{solvers}}}"#);
    let page = include_str!("page.html")
        .replace("/* player.css */", include_str!("player.css"))
        .replace("/* player.js */", include_str!("player.js"))
        .replace("\"the recording\"", &recording);
    file.write_all(page.as_bytes()).with_context(cannot_write)?;

    let steps = if cap == 1 { "step" } else { "steps" };
    let (path, cap) = (path.display(), HumanCount(cap));
    tell(format_args!(
        "Saved {path}, with a cap of {cap} {steps} a solver (--max-steps)."
    ));
    Ok(traces.into_iter().map(|trace| trace.end).collect())
}
