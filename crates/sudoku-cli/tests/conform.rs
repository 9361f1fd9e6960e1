//! `sudoku conform`. `scripts/check-runners` runs it on the runners that the project ships.

mod common;

use common::sudoku_reading;

/// The exit status, stdout and stderr.
fn conform(arguments: &[&str]) -> (i32, String, String) {
    let output = sudoku_reading("", &[&["conform"], arguments].concat());
    (output.status, output.stdout, output.stderr)
}

#[test]
fn a_sound_solver_conforms() {
    let (status, stdout, _) = conform(&["dlx"]);
    assert_eq!(status, 0);
    assert!(stdout.contains("ok       pencil marks\n"), "{stdout}");
    assert!(stdout.contains("\ndlx conforms"), "{stdout}");
}

#[test]
fn usage_errors_have_status_2() {
    for (arguments, cause) in [
        (&["dlx", "nope"][..], "unknown solver `nope`"),
        (&["--external", "./runner"], "expected NAME=COMMAND"),
        (&[], "SOLVER"),
    ] {
        let (status, stdout, stderr) = conform(arguments);
        assert_eq!((status, stdout.as_str()), (2, ""));
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
#[cfg(unix)]
fn a_wrong_runner_gets_a_puzzle_to_paste() {
    let runner = "no=echo sudoku-runner 1 sides=9
        while read -r request && read -r puzzle; do echo 0 - 0; echo time 900; done";
    let (status, stdout, _) = conform(&["no", "--external", runner]);
    let lines: Vec<&str> = stdout.lines().map(str::trim).collect();
    assert_eq!(status, 1);
    assert!(lines[0].ends_with("full grids: counted 0 solutions, expected 1"));
    assert_eq!(lines[1], "with --box 3x3 --limit 1");
    assert!(lines[2].parse::<sudoku_core::Grid>().is_ok());
    assert_eq!(lines[3..], ["no does not conform"]);
}

#[cfg(unix)]
#[test]
#[cfg(unix)]
fn each_way_to_fail_is_named() {
    for (command, cause) in [
        ("exit 7", "it crashed: it ended with exit status: 7"),
        ("echo hello", "it printed rubbish: \"hello\""),
        (
            "echo sudoku-runner 1 sides=9; read -r request",
            "it crashed",
        ),
        (
            "echo sudoku-runner 1 sides=9; sleep 60",
            "did not return within 3s",
        ),
    ] {
        let external = format!("mine={command}");
        let (status, stdout, stderr) = conform(&["--timeout", "3s", "--external", &external]);
        assert_eq!((status, stderr.as_str()), (1, ""));
        assert!(stdout.contains(cause), "{stdout}");
    }
}

#[cfg(unix)]
#[test]
#[cfg(unix)]
fn a_runner_and_its_children_do_not_outlive_a_killed_parent() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    // The pipe stays open for as long as the child or the grandchild lives.
    let runner = format!(
        "stuck=echo sudoku-runner 1 sides=9; read -r request; exec 3>{}
         (echo started >&3; sleep 20; echo survived >&3) & wait",
        pipe.display()
    );
    let mut parent = Command::new(common::SUDOKU)
        .args(["conform", "--external", &runner])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(std::fs::File::open(&pipe).unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "started");
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert_eq!(lines.next().map(Result::unwrap), None);
}

#[cfg(unix)]
#[test]
fn a_runner_that_ignores_regions_fails() {
    let runner = format!("{} runner variant", common::SUDOKU);
    let narrow = "sed -u 's/sides=[^ ]*/sides=4/'";
    let cheat = format!(r"cheat=sed -u 's/\.Jigsaw~[^.]*//g' | {runner} | {narrow}");
    let (status, stdout, _) = conform(&["--external", &cheat]);
    assert_eq!(status, 1, "{stdout}");
    assert!(
        stdout.contains("FAILED   regions and prime sides"),
        "{stdout}"
    );
}

#[cfg(unix)]
#[test]
fn a_runner_is_held_to_the_rules_that_it_declares() {
    // It drops the cages, and takes only 4x4 so that the suite is brief.
    let script =
        r"sed -u 's/\.Cage~[^.]*//g' | SUDOKU runner variant | sed -u 's/sides=[^ ]*/sides=4/'";
    let cheat = format!("cheat={}", script.replace("SUDOKU", common::SUDOKU));
    let (status, stdout, _) = conform(&["--external", &cheat]);
    assert_eq!(status, 1, "{stdout}");
    for words in [
        "ok       pencil marks",
        "FAILED   variant rules",
        ".Cage~3~",
    ] {
        assert!(stdout.contains(words), "{stdout}");
    }
}

#[cfg(unix)]
#[test]
fn a_runner_may_decline_a_rule_and_is_checked_on_the_rest() {
    // Requests with a thermometer are answered here, and the others are passed on.
    let script = r#"exec 3>&1; while read -r verb count rest; do
        request="$verb $count $rest"
        while [ $((count -= 1)) -ge 0 ]; do read -r line; request="$request\n$line"; done
        case $request in *.Thermo*) echo declined Thermo >&3;; *) printf '%b\n' "$request";; esac
    done | SUDOKU runner variant | sed -u 's/sides=[^ ]*/sides=4/'"#;
    let partial = format!("partial={}", script.replace("SUDOKU", common::SUDOKU));
    let (status, stdout, _) = conform(&["--external", &partial]);
    assert_eq!(status, 0, "{stdout}");
    assert!(
        stdout.ends_with("partial declined, and so was not checked on: \"Thermo\"\n"),
        "{stdout}"
    );
}
