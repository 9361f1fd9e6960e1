//! The animation and the progress line, in a tmux server of the test's own.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::*;

/// Runs its arguments, and then reports how they left the terminal.
const WRAPPER: &str = r#"
trap : INT
before=$(stty -g)
sh -c 'echo $$ > pid; exec "$@"' sh "$@"
status=$?
[ "$(stty -g)" = "$before" ] && mode=restored || mode=raw
echo "status $status, $mode"
read -r _
"#;

struct Session(TempDir);

impl Session {
    fn start(size: [&str; 2], environment: &str, arguments: &[&str]) -> Session {
        Session::run(size, environment, &[&["watch"], arguments].concat())
    }

    fn run(size: [&str; 2], environment: &str, arguments: &[&str]) -> Session {
        let session = Session(tempfile::tempdir().unwrap());
        let new = [
            "new", "-d", "-x", size[0], "-y", size[1], "sh", "-c", WRAPPER,
        ];
        let sudoku = ["sh", "env", environment, SUDOKU];
        session.tmux(&[&new[..], &sudoku, arguments].concat());
        session
    }

    fn paused(arguments: &[&str]) -> Session {
        let arguments = [arguments, &["--paused"]].concat();
        let session = Session::start(["80", "24"], "NO_COLOR=", &arguments);
        session.wait_for("paused, 20 steps/s");
        session
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let output = Command::new("tmux")
            .args(["-u", "-f", "/dev/null", "-S", "socket"])
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .expect("tmux is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// The screen, once it shows this text.
    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            let screen = self.tmux(&["capture-pane", "-p", "-J"]);
            if screen.contains(text) {
                return screen;
            }
            assert!(Instant::now() < deadline, "no {text:?} in:\n{screen}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn assert_restored_with(&self, status: i32) {
        self.wait_for(&format!("status {status}, restored"));
        let state = self.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag}"]);
        assert_eq!(state, "0 1\n", "the main screen, with a cursor");
    }

    fn uses_colour(&self) -> bool {
        self.tmux(&["capture-pane", "-p", "-e"]).contains("38;5;")
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn keys_step_and_change_speed_with_two_grids_side_by_side() {
    let session = Session::paused(&[EASY]);
    session.press(&["n", "n", "Right"]);
    session.wait_for("│ 5 3 1?│ 2?7 4?│ · · · │ 3 ");
    session.wait_for("deduce");
    assert!(session.uses_colour());
    session.press(&["+", "+", "-"]);
    session.wait_for("paused, 50 steps/s");
    session.press(&["+"; 20]);
    session.press(&["Space"]);
    let screen = session.wait_for("finished");
    assert_eq!(
        screen
            .lines()
            .next()
            .unwrap()
            .matches("done: unique")
            .count(),
        2
    );
    assert!(screen.contains("│ 5 3 4?│ 6?7 8?│") && screen.contains("│ 5 3 4'│ 6'7 8'│"));
    session.press(&["q"]);
    session.assert_restored_with(0);
    session.wait_for("dlx: unique");
}

#[test]
#[ignore = "needs tmux"]
fn a_retreat_shows_without_colour() {
    // The first row can take 1 and 2, and then nothing fits in its third cell.
    let arguments = ["...4..3.........", "--solver", "stepper", "--paused"];
    let session = Session::start(["80", "24"], "NO_COLOR=1", &arguments);
    session.wait_for("paused");
    session.press(&["n"; 4]);
    session.wait_for("│ 1? × │ ·  4 │");
    assert!(!session.uses_colour());
}

#[test]
#[ignore = "needs tmux"]
fn the_segment_method_shows_its_pivot_and_segment() {
    let session = Session::paused(&[EVEREST, "--solver", "segment"]);
    session.press(&["n"]);
    let screen = session.wait_for("segment  pivot r");
    let grid: String = screen
        .lines()
        .filter(|line| line.starts_with('│'))
        .collect();
    assert!(grid.contains('*') && grid.contains('+'), "{screen}");
}

#[test]
#[ignore = "needs tmux"]
fn every_exit_restores_the_terminal() {
    let session = Session::paused(&[EVEREST]);
    session.press(&["C-c"]);
    session.assert_restored_with(0);

    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let session = Session::paused(&[EVEREST]);
        let pid = fs::read_to_string(session.0.path().join("pid")).unwrap();
        let kill = format!("kill -{signal} {pid}");
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        session.assert_restored_with(status);
    }

    let unsolvable = changed(EASY, &[(2, '1')]);
    let arguments = [&unsolvable, "--no-wait", "--speed", "1000000"];
    Session::start(["80", "24"], "NO_COLOR=", &arguments).assert_restored_with(1);
}

#[test]
#[ignore = "needs tmux"]
fn a_small_terminal_is_told_the_size_that_it_needs() {
    let session = Session::start(["40", "20"], "NO_COLOR=", &[EASY]);
    session.wait_for("too small: it is 40x20, and this needs 52x23");
    session.assert_restored_with(2);

    let session = Session::paused(&[EASY]);
    session.tmux(&["resize-window", "-x", "51", "-y", "23"]);
    session.wait_for("too small");
    session.tmux(&["resize-window", "-x", "52", "-y", "23"]);
    session.wait_for("dead ends");
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_clears_the_progress_line() {
    for (command, progress) in [
        (
            "generate --clues 17 --effort 1000000 --threads 1",
            "made 0 of 1",
        ),
        ("bench easy --solvers dlx --budget 1m --out run", " s  "),
    ] {
        let arguments = Vec::from_iter(command.split(' '));
        let session = Session::run(["80", "200"], "NO_COLOR=", &arguments);
        let screen = session.wait_for(progress);
        let line = screen.lines().rfind(|it| it.contains(progress)).unwrap();
        let start = String::from_iter(line.chars().take(8));
        session.press(&["C-c"]);
        let screen = session.wait_for(", restored");
        assert!(!screen.contains(&start), "{command}:\n{screen}");
    }
}
