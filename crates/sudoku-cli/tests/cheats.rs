//! `bench` against real children that cheat: an honest `sudoku runner` behind a filter.
#![cfg(unix)]

mod common;

use common::{SUDOKU, sudoku_reading};

/// The exit status, and the output and summary, of a brief run with one child on a built-in corpus.
fn bench(flag: &str, command: &str, more: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let (out, child) = (folder.path().to_str().unwrap(), format!("child={command}"));
    let arguments = ["bench", "hard", "--solvers", "simd", "--budget", "300ms"];
    let rest = ["--timeout", "20s", "--out", out, flag, &child];
    let output = sudoku_reading("", &[&arguments, &rest, more].concat());
    let summary = std::fs::read_to_string(folder.path().join("summary.csv"));
    let summary = summary.expect(&output.stderr);
    (output.status, output.stdout + &summary)
}

/// A runner whose lines pass through a shell `case`, which may change `$line`.
fn filtered(cases: &str) -> String {
    format!(
        "'{SUDOKU}' runner dlx | while read -r line; do case $line in {cases} esac; echo \"$line\"; done"
    )
}

fn has_a_time(output: &str) -> bool {
    let mut rows = output.lines().filter(|line| line.starts_with("child,"));
    rows.next_back().is_some_and(|row| row.contains(",ok,"))
}

#[track_caller]
fn assert_caught(command: &str, words: &str) {
    let (status, stdout) = bench("--external", command, &[]);
    assert!(status == 1 && stdout.contains(words), "{status}: {stdout}");
}

#[test]
fn an_honest_runner_is_ranked() {
    let (status, stdout) = bench("--external", &filtered("*) ;;"), &["--as-given"]);
    assert!(status == 0 && has_a_time(&stdout), "{stdout}");
}

#[test]
fn skipping_the_proof_is_caught() {
    assert_caught(&filtered("2*) line=1${line#2};;"), "in an audit");
}

#[test]
fn counting_without_solving_is_caught() {
    let declares = "sudoku*) line=\"$line solution=limit-1\";;";
    let command = filtered(&format!("{declares} [0-9]*) line=\"${{line%% *}} - 0\";;"));
    assert_caught(&command, "in an audit at limit 1");
}

#[test]
fn reporting_half_the_time_is_caught() {
    let command = filtered("time*) line=\"time $((${line#time } / 2))\";;");
    assert_caught(
        &command,
        "No time of child counts, since it lied about its time",
    );
}

#[test]
fn a_program_is_ranked_file_to_file_and_verified() {
    let program = format!("'{SUDOKU}' solve --solver dlx --threads 1 --limit 1");
    let (status, stdout) = bench("--program", &program, &[]);
    let is_ranked = stdout.contains("file to file") && has_a_time(&stdout);
    assert!(status == 0 && is_ranked, "{stdout}");
    let (status, stdout) = bench("--program", &format!("{program} | tr 12 21"), &[]);
    assert!(
        status == 1 && stdout.contains("Wrong answer from child"),
        "{stdout}"
    );
}
