//! Ordinary programs, as shell commands.
#![cfg(unix)]

use std::time::Duration;

use sudoku_core::{Answers, Grid, Limits, Shape};
use sudoku_runner::{Failure, Program, PuzzleKind, PuzzleList, Runner};

/// Solves the trivial 4x4 whose start-up is timed, and prints `none` for other puzzles with blanks.
const SOLVE: &str = r"sed -e 's/^\.\.\.\.3412/12343412/' -e 's/.*\..*/none/'";
const SOLVED: [&str; 2] = ["1234341221434321", "4321214334121234"];
const CLASHING: &str = "11..............";

fn start(command: &str) -> Result<Option<Program>, Failure> {
    Program::new(command, Shape::new(2, 2).unwrap(), PuzzleKind::Grids)
}

/// The program's time, and its solution or `-` for each puzzle.
fn solve(command: &str, puzzles: &[&str]) -> Result<(Duration, Vec<String>), Failure> {
    let mut list = PuzzleList::new(Shape::new(2, 2).unwrap());
    for line in puzzles {
        list.push(line.parse::<Grid>().unwrap().as_puzzle());
    }
    let (limits, mut answers) = (Limits::new(1), Answers::new());
    let time = (start(command)?.unwrap()).solve(list.as_puzzles(), &limits, &mut answers)?;
    let line = |index: usize| match answers.outcomes()[index].solutions {
        0 => "-".to_owned(),
        _ => answers.solution(index).iter().map(u8::to_string).collect(),
    };
    Ok((time, (0..puzzles.len()).map(line).collect()))
}

#[test]
fn solutions_are_found_among_other_text_in_a_pipe_or_a_file() {
    for command in [
        SOLVE.to_owned(),
        format!("{SOLVE} {{input}}"),
        format!("echo chatter; {SOLVE} '{{input}}' >{{output}}"),
        format!("echo 3 puzzles; {SOLVE} -e 's/.*/................,& 1 solution/'; exit 1"),
        format!("{SOLVE} -e /none/d"),
        format!("{SOLVE} -e p"),
        format!("{SOLVE} | awk '{{ for (i = 0; i < 1500; i++) print }}'"),
        format!("{SOLVE} | fold -w4"),
        format!("{SOLVE} | fold -w4 | sed -e 's/../& | /' -e G"),
    ] {
        let (_, solutions) = solve(&command, &[SOLVED[0], CLASHING, SOLVED[1]]).unwrap();
        assert_eq!(solutions, [SOLVED[0], "-", SOLVED[1]], "{command}");
    }
}

#[test]
fn a_puzzle_that_any_grid_solves_does_not_swallow_later_solutions() {
    let command = format!(r"sed 's/^\.*$/{}/' | {SOLVE}", SOLVED[0]);
    let (_, solutions) = solve(&command, &["................", CLASHING, SOLVED[1]]).unwrap();
    assert_eq!(solutions, [SOLVED[0], "-", SOLVED[1]]);
}

#[test]
fn the_start_up_is_not_in_the_time() {
    let (time, _) = solve(&format!("sleep 0.6; {SOLVE}"), &SOLVED).unwrap();
    assert!(time < Duration::from_millis(600), "{time:?}");
}

#[test]
fn each_way_to_fail_is_named() {
    for (command, words) in [
        ("cat", "expected a solution of 16 digits on one line"),
        (
            "echo oops >&2; exit 3",
            "exit status: 3, after saying \"oops\"",
        ),
        ("./no-such-program", "no-such-program"),
        ("yes", "bytes of output"),
    ] {
        let failure = start(command).unwrap_err().to_string();
        assert!(failure.contains(words), "{command}: {failure}");
    }
    let ends_early = format!("{SOLVE} -e 1q; exit 5");
    assert!(matches!(
        solve(&ends_early, &SOLVED),
        Err(Failure::Crash(_))
    ));
}

#[test]
fn a_program_for_9x9_declines_other_shapes_and_is_no_runner() {
    let command = r"sed 's/^\.\{9\}/123456789/'";
    assert!(start(command).unwrap().is_none());
    for command in [command.to_owned(), format!("{command} {{input}}")] {
        let spawned = Runner::spawn_with_patience(&command, Duration::from_secs(2));
        assert_eq!(spawned.unwrap_err(), Failure::NotARunner);
    }
}
