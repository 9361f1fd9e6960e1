//! A record that stalls a stream is named, and Ctrl-C loses no answer.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

const PUZZLE: &str = "1.3..4.22.4..3.1";
const SOLUTION: &str = "1234341221434321";

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn interrupt(child: &Child) {
    let kill = Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status();
    assert!(kill.unwrap().success());
}

#[test]
fn a_stalled_record_is_named_and_the_answers_after_it_are_written() {
    let endless = ".".repeat(81);
    let mut child = start(&[
        "solve",
        PUZZLE,
        &endless,
        PUZZLE,
        "--limit",
        "all",
        "--solver",
        "dlx",
        "--threads",
        "2",
    ]);
    let message = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    assert!(
        message.starts_with("<argument 2>:1: still searching"),
        "{message}"
    );
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    let lines = Vec::from_iter(str::from_utf8(&output.stdout).unwrap().lines());
    assert_eq!((lines.len(), lines[0], lines[2]), (3, SOLUTION, SOLUTION));
    assert!(
        lines[1].contains("at least") && lines[1].ends_with("interrupted"),
        "{}",
        lines[1]
    );
    assert_eq!(output.status.signal(), Some(2));
}

#[test]
fn one_interrupt_ends_a_wait_for_input() {
    let mut child = start(&["rate"]);
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{PUZZLE}").unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    assert!(line.contains("easy"), "{line}");
    interrupt(&child);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn minimizing_that_is_interrupted_does_not_blame_the_effort() {
    let grid = sudoku_kit::solve(".".repeat(625))
        .unwrap()
        .solution
        .unwrap();
    let mut child = start(&[
        "minimize",
        &grid.to_string(),
        "--effort",
        "9",
        "--seed",
        "1",
    ]);
    let messages = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut messages = messages.map(Result::unwrap);
    assert!(messages.any(|it| it.contains("still searching")));
    interrupt(&child);
    assert_eq!(messages.next().unwrap(), "<argument 1>:1: interrupted");
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn a_pipe_of_predictions_is_scored_as_it_comes_and_summed_up_when_interrupted() {
    let mut child = start(&["check", &format!("{PUZZLE}\n").repeat(3), "-"]);
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{SOLUTION}").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "ok");
    interrupt(&child);
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(
        said.starts_with("interrupted") && said.contains("1 of 1 grids"),
        "{said}"
    );
}

#[test]
fn an_interrupted_vicinity_writes_whole_lines_and_says_how_far_it_came() {
    let everest =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    // One is far from its end, and the other waits for a second seed.
    for (seed, clues) in [(everest, "4"), (PUZZLE, "0")] {
        let mut child = start(&["vicinity", "--remove", clues, "--add", clues]);
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{seed}").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = lines.next().unwrap();
        interrupt(&child);
        let lines = Vec::from_iter([first].into_iter().chain(lines).map(Result::unwrap));
        assert!(lines.iter().all(|line| line.len() == seed.len()));
        let output = child.wait_with_output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap().replace(',', "");
        assert!(
            told.contains(&format!("interrupted: found: {};", lines.len())),
            "{told}"
        );
        assert_eq!(output.status.signal(), Some(2));
    }
}
