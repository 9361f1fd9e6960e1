//! What the docs of the release, 7e925f2, promise: `programs/` uses its libraries as they show, and
//! `transcripts/` its commands. Change one only with an upgrade step in `CHANGELOG.md`.
//!
//! A transcript is run in `inputs/`:
//!
//! ```text
//! $ ARGUMENTS [< FILE]
//! the whole standard output, or else lines that start with `~ ` and give words that it holds
//! ? EXIT STATUS
//! ```
//!
//! To check a new entry against the release, set `SUDOKU_RELEASE` to the path of its binary.

mod programs;

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release");

/// The standard output and the exit status.
fn run(arguments: &[&str], stdin: &[u8]) -> (String, i32) {
    let binary = env::var_os("SUDOKU_RELEASE").unwrap_or(env!("CARGO_BIN_EXE_sudoku").into());
    let output = assert_cmd::Command::new(binary)
        .current_dir(Path::new(HERE).join("inputs"))
        .args(arguments)
        .write_stdin(stdin)
        .timeout(Duration::from_secs(120))
        .output()
        .unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    (stdout, output.status.code().expect("an exit status"))
}

fn agrees(expected: &str, found: &str) -> bool {
    if !expected.starts_with("~ ") {
        return expected == found;
    }
    let words = found.split_whitespace().collect::<Vec<_>>().join(" ");
    expected.lines().all(|line| words.contains(&line[2..]))
}

fn replay(name: &str) {
    let transcript = fs::read_to_string(format!("{HERE}/transcripts/{name}.txt")).unwrap();
    let mut differences = String::new();
    for entry in transcript.strip_prefix("$ ").unwrap().split("\n$ ") {
        let (command, rest) = entry.split_once('\n').unwrap();
        let (expected, status) = rest.rsplit_once("? ").unwrap();
        let (arguments, stdin) = match command.split_once(" < ") {
            Some((arguments, file)) => (arguments, fs::read(format!("{HERE}/inputs/{file}"))),
            None => (command, Ok(Vec::new())),
        };
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let (found, found_status) = run(&arguments, &stdin.unwrap());
        if !agrees(expected, &found) || found_status.to_string() != status.trim_end() {
            differences += &format!("\n$ {entry}\nbut it gave\n{found}? {found_status}\n");
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

macro_rules! transcripts {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            replay(stringify!($name));
        })*
    };
}

transcripts!(canon, check, commands, generate, hint, rate, solve, watch);

/// A later schema may add columns after these, and keys beside them.
#[test]
fn a_saved_run_has_its_files_columns_and_keys() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [one, two, whole, again] = ["one", "two", "whole", "again"].map(path);
    let bench = "bench unique.txt --solvers dlx --budget 200ms --timeout 20s --shard";
    let bench: Vec<&str> = bench.split(' ').collect();
    for arguments in [
        [&bench[..], &["1/2", "--out", &one]].concat(),
        [&bench[..], &["2/2", "--out", &two]].concat(),
        vec!["merge", &one, &two, "--out", &whole],
        vec!["report", &whole],
        vec!["reproduce", &one, "--out", &again],
        vec!["compare", &one, &again],
    ] {
        assert_eq!(run(&arguments, b"").1, 0, "{arguments:?}");
    }

    let read = |file: &str| fs::read_to_string(Path::new(&whole).join(file)).unwrap();
    for line in include_str!("saved-run.txt").lines() {
        let (file, expected) = line.split_once(' ').unwrap();
        let text = read(file);
        let holds = if file == "manifest.json" {
            let manifest: serde_json::Value = serde_json::from_str(&text).unwrap();
            manifest.pointer(expected).is_some()
        } else {
            text.starts_with(expected)
        };
        assert!(holds, "{file} lacks {expected}");
    }
}
