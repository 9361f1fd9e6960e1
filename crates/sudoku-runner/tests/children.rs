//! Children that behave and misbehave, as shell scripts.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use sudoku_core::{Answers, Batch, Grid, Limits, Shape, Stop};
use sudoku_runner::{Failure, Runner};

const GREETING: &str = "echo sudoku-runner 1 sides=4";
const SOLUTION: &str = "1234341221434321";
const EASY: &str = ".234341221434321";
const HARD: &str = "................";
const PATIENCE: Duration = Duration::from_secs(3);

/// A child that claims a microsecond a request. For the hard puzzle it first runs `on_hard`.
fn script(declarations: &str, on_hard: &str) -> String {
    format!(
        "{GREETING} {declarations}
         while read -r verb count rest; do
             while [ $((count -= 1)) -ge 0 ]; do
                 read -r puzzle
                 if [ $puzzle = {HARD} ]; then {on_hard}; fi
                 echo 1 {SOLUTION} 5
             done
             echo time 1000
         done"
    )
}

fn spawn(command: &str) -> Runner {
    Runner::spawn_with_patience(command, PATIENCE).unwrap()
}

fn timed() -> Limits {
    Limits::default().with_timeout(Duration::from_millis(100))
}

fn solve(runner: &mut Runner, puzzles: &[&str], limits: &Limits) -> Result<Vec<Stop>, Failure> {
    let cells_of = |line: &&str| line.parse::<Grid>().unwrap().cells().to_vec();
    let cells: Vec<u8> = puzzles.iter().flat_map(cells_of).collect();
    let batch = Batch::new(Shape::new(2, 2).unwrap(), &cells).unwrap();
    let mut answers = Answers::new();
    runner.solve(batch, limits, &mut answers)?;
    Ok(answers.outcomes().iter().map(|it| it.stop).collect())
}

/// How the child fails on an easy and a hard puzzle.
fn failure(command: &str) -> String {
    let result = Runner::spawn_with_patience(command, PATIENCE)
        .and_then(|mut runner| solve(&mut runner, &[EASY, HARD], &timed()));
    result.unwrap_err().to_string()
}

fn assert_fails(command: &str, kind: &str, cause: &str) {
    let message = failure(command);
    assert!(message.starts_with(kind), "{command}: {message}");
    assert!(message.contains(cause), "{command}: {message}");
}

/// Waits for the process whose id is in the file to be gone, or dead and not yet reaped.
fn assert_dies(id_file: &Path) {
    let id = std::fs::read_to_string(id_file).unwrap();
    let deadline = Instant::now() + Duration::from_secs(20);
    loop {
        let ps = Command::new("ps")
            .args(["-o", "stat=", "-p", id.trim()])
            .output();
        if matches!(ps.unwrap().stdout.trim_ascii(), [] | [b'Z', ..]) {
            return;
        }
        assert!(Instant::now() < deadline, "process {id} is still running");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_answers_and_the_times_are_the_childs() {
    let mut runner = spawn(&script("solution=limit-1", ":"));
    let shape = Shape::new(2, 2).unwrap();
    assert!(runner.supports(shape) && !runner.supports(Shape::CLASSIC));
    assert!(runner.writes_solutions(&Limits::new(1)) && !runner.writes_solutions(&Limits::new(2)));

    let (batch, limits) = (Batch::new(shape, &[0; 48]).unwrap(), Limits::default());
    let (mut answers, microsecond) = (Answers::new(), Duration::from_micros(1));
    assert_eq!(runner.solve(batch, &limits, &mut answers), Ok(microsecond));
    let times = runner.solve_each(batch, &limits, &mut answers);
    assert_eq!(times, Ok(vec![microsecond; 3]));
    assert_eq!(answers.outcomes()[2].guesses, 5);
    assert_eq!(
        answers.solution(2),
        SOLUTION.parse::<Grid>().unwrap().cells()
    );
    assert_eq!(solve(&mut runner, &[], &limits), Ok(vec![]));
}

#[test]
fn a_crash_is_told_with_its_status_and_last_words() {
    assert_fails("./no-such-runner", "crashed", "no-such-runner");
    let complain = script("", "echo oops >&2; exit 3");
    assert_fails(
        &complain,
        "crashed",
        "exit status: 3, after saying \"oops\"",
    );
    assert_fails(&script("", "kill -s KILL $$"), "crashed", "signal: 9");
    assert_fails(&script("", "sleep 60 & exit 4"), "crashed", "status: 4");
    assert_fails("exec >&-; sleep 60", "crashed", "closed its output");
}

#[test]
fn rubbish_is_quoted_and_bounded() {
    assert_fails("yes", "printed rubbish", "\"y\"");
    assert_fails("cat /dev/zero", "printed rubbish", "over 4096 bytes");
    assert_fails(&script("", "echo hmm"), "printed rubbish", "\"hmm\"");
    let endless_answers = format!("{GREETING}; yes '0 - 0'");
    assert_fails(&endless_answers, "printed rubbish", "expected `time");
}

#[test]
fn a_child_that_never_greets_has_hung() {
    let result = Runner::spawn_with_patience("yes >&2", Duration::from_millis(100));
    assert!(matches!(result, Err(Failure::Hang(_))));
}

#[test]
fn a_child_that_never_reads_has_hung_and_does_not_block_us() {
    let mut runner = spawn(&format!("{GREETING}; sleep 60"));
    let result = solve(&mut runner, &[EASY; 10_000], &timed());
    assert!(matches!(result, Err(Failure::Hang(_))), "{result:?}");
}

#[test]
fn a_child_that_breaks_its_promise_to_stop_has_hung() {
    assert_fails(&script("timeout=self", "sleep 60"), "hung", "time-out");
}

#[test]
fn a_child_that_cannot_stop_is_restarted_twice_a_call() {
    let mut runner = spawn(&script("", "sleep 60"));
    // The easy puzzles have time to spare on a busy machine.
    let limits = Limits::default().with_timeout(Duration::from_millis(700));
    let (done, timeout) = (Stop::Exhausted, Stop::Timeout);
    assert_eq!(
        solve(&mut runner, &[EASY, HARD, EASY, HARD, EASY], &limits),
        Ok(vec![done, timeout, done, timeout, Stop::Cancelled])
    );
}

#[test]
fn a_silence_that_a_restart_cures_is_a_hang() {
    let folder = tempfile::tempdir().unwrap();
    let once = format!("mkdir {}/hung && sleep 60", folder.path().display());
    let limits = Limits::default().with_timeout(Duration::from_secs(2));
    let result = solve(&mut spawn(&script("", &once)), &[EASY, HARD], &limits);
    assert!(matches!(result, Err(Failure::Hang(_))), "{result:?}");
}

#[test]
fn a_false_stopwatch_is_caught() {
    let an_hour = script("", ":").replace("time 1000", "time 3600000000000");
    assert_fails(&an_hour, "lied", "3600.0s");
    let gives_up_at_once = script("", ":").replace(" 5\n", " 5 timeout\n");
    assert_fails(&gives_up_at_once, "lied", "time-outs");
    let mut hides_its_work = spawn(&script("", "sleep 0.7"));
    let result = solve(&mut hides_its_work, &[HARD], &Limits::default());
    assert!(matches!(result, Err(Failure::Lie(_))), "{result:?}");
}

#[test]
fn one_slow_reply_is_no_lie() {
    let folder = tempfile::tempdir().unwrap();
    let once = format!(
        "[ -d {0} ] && rmdir {0} && sleep 0.3",
        folder.path().display()
    );
    let result = solve(&mut spawn(&script("", &once)), &[HARD], &Limits::default());
    assert_eq!(result, Ok(vec![Stop::Exhausted]));
}

#[test]
fn the_cancel_flag_ends_the_wait_and_the_next_call_starts_afresh() {
    let mut runner = spawn(&script("", "sleep 60"));
    let cancelled = Limits::default().with_cancel(Arc::new(AtomicBool::new(true)));
    let result = solve(&mut runner, &[HARD], &cancelled);
    assert_eq!(result, Err(Failure::Cancelled));
    let result = solve(&mut runner, &[EASY], &Limits::default());
    assert_eq!(result, Ok(vec![Stop::Exhausted]));
}

#[test]
fn grandchildren_die_on_a_failure_and_on_drop() {
    let folder = tempfile::tempdir().unwrap();
    let id_file = folder.path().join("id");
    let start_grandchild = format!("sleep 60 & echo $! > {}", id_file.display());

    let mut runner = spawn(&format!("{start_grandchild}; {}", script("", "echo hmm")));
    solve(&mut runner, &[HARD], &Limits::default()).unwrap_err();
    assert_dies(&id_file);

    drop(spawn(&format!("{start_grandchild}; {GREETING}; wait")));
    assert_dies(&id_file);
}
