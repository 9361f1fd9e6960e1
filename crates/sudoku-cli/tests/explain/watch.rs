use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use sudoku_core::{Feature, Grid, Limits};

use crate::*;

/// What a reader of the trace alone can work out.
#[derive(Debug, Default, PartialEq)]
struct Replayed {
    first_solution: Option<Vec<u8>>,
    solutions: u64,
    guesses: u64,
    dead_ends: u64,
}

fn replay(lines: &[Value]) -> Replayed {
    let puzzle: Grid = lines[0]["puzzle"].as_str().unwrap().parse().unwrap();
    let (mut board, mut replayed) = (puzzle.cells().to_vec(), Replayed::default());
    for line in lines {
        let event = line["event"].as_str().unwrap();
        if let "guess" | "deduce" | "retreat" = event {
            let cell = line["cell"].as_u64().unwrap() as usize;
            assert_eq!(puzzle.cells()[cell], 0, "a given changed: {line}");
            assert_eq!(board[cell] != 0, event == "retreat", "{line}");
            board[cell] = line["digit"].as_u64().unwrap_or(0) as u8;
        }
        if event == "solution" {
            replayed.first_solution.get_or_insert(board.clone());
        }
        replayed.solutions += u64::from(event == "solution");
        replayed.guesses += u64::from(event == "guess");
        replayed.dead_ends += u64::from(event == "dead_end");
    }
    replayed
}

#[test]
fn replaying_a_trace_gives_the_solution_and_counters_of_solve() {
    let unsolvable = changed(EASY, &[(2, '1')]);
    let (empty_6x6, empty_4x4) = (".".repeat(36), ".".repeat(16));
    let mut engines = sudoku_engines::all();
    engines.retain(|engine| engine.has(Feature::Trace));
    for name in [
        "brute",
        "stepper",
        "backtrack",
        "dlx",
        "constraint",
        "segment",
    ] {
        assert!(engines.iter().any(|engine| engine.name() == name), "{name}");
    }
    for engine in engines {
        let is_slow = ["brute", "stepper"].contains(&engine.name());
        let hardest = if is_slow { EASY } else { EVEREST };
        for (puzzle, limit) in [
            (hardest, 2),
            (&unsolvable, 2),
            (&empty_6x6, 1),
            (&empty_4x4, 300),
        ] {
            let grid: Grid = puzzle.parse().unwrap();
            let mut solution = grid.cells().to_vec();
            let mut solver = engine.build(grid.shape()).unwrap();
            let outcome = solver.solve(grid.as_puzzle(), &Limits::new(limit), &mut solution);

            let (name, limit) = (engine.name(), limit.to_string());
            let output = sudoku(&[
                "watch", puzzle, "--trace", "--solver", name, "--limit", &limit,
            ]);
            let lines = output.json_lines();
            let expected = Replayed {
                first_solution: (outcome.solutions > 0).then_some(solution),
                solutions: outcome.solutions,
                guesses: outcome.guesses,
                dead_ends: outcome.dead_ends,
            };
            assert_eq!(replay(&lines), expected, "{name} on {puzzle}");
            let end = &lines[lines.len() - 1];
            assert_eq!(end["verdict"], outcome.verdict().name());
            assert_eq!(end["step"], lines.len() - 2);
            assert_eq!(output.status, i32::from(outcome.solutions == 0));
        }
    }
}

#[test]
fn a_cut_trace_says_so_and_claims_no_verdict() {
    let end = |arguments: &[&str]| {
        let mut lines = sudoku(&[&["watch", "--trace"], arguments].concat()).json_lines();
        lines.pop().unwrap()
    };
    let cut = end(&[EVEREST, "--solver", "brute", "--max-steps", "3"]);
    assert_eq!(
        cut,
        json!({"solver": "brute", "step": 3, "event": "end", "complete": false, "verdict": "unknown",
            "solutions": 0, "solution": null, "guesses": 3, "dead_ends": 0})
    );
    let whole = end(&[SMALL, "--solver", "dlx"]);
    assert_eq!(whole["solution"], "1243342143122134");
    let just_enough = whole["step"].to_string();
    assert_eq!(
        end(&[SMALL, "--solver", "dlx", "--max-steps", &just_enough]),
        whole
    );
}

#[test]
fn an_endless_trace_streams_and_ends_quietly_with_its_reader() {
    [1, 3]
        .into_iter()
        .for_each(read_the_start_of_endless_traces);
}

fn read_the_start_of_endless_traces(puzzles: usize) {
    let mut child = Command::new(SUDOKU)
        .args(["watch", "--limit", "all", "--trace"])
        .args(vec![".".repeat(81); puzzles])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.take(1000).count(), 1000);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn many_puzzles_give_their_own_traces_in_order_on_any_number_of_threads() {
    // The first trace is longer than the text that a worker may hold.
    let options = ["--trace", "--solver", "stepper,dlx", "--max-steps", "70000"];
    let puzzles = [EVEREST, SMALL, EASY, SMALL, NEEDS_A_WING];
    let alone = puzzles.map(|it| sudoku(&[&["watch", it], &options[..]].concat()).stdout);
    for threads in ["1", "3"] {
        let arguments = [&["watch", "--threads", threads], &options[..], &puzzles].concat();
        let output = sudoku(&arguments);
        assert!(output.stdout == alone.concat(), "on {threads} threads");
        assert_eq!(output.status, 0);
    }
}

#[test]
fn a_table_keeps_its_columns_and_an_invalid_row_its_place() {
    let table = format!("id,puzzle,event\n7,{SMALL},a\n8,11..............,b\n9,{SMALL},c\n");
    let output = sudoku_reading(&table, &["watch", "--trace", "--solver", "dlx"]);
    let mut lines = output.json_lines();
    lines.retain(|line| line["step"] == 0);
    let keys = |line: &Value| json!([line["event"], line["id"], line["input_event"]]);
    assert_eq!(
        Value::from_iter(lines.iter().map(keys)),
        json!([
            ["start", "7", "a"],
            ["invalid", "8", "b"],
            ["start", "9", "c"]
        ])
    );
    assert!(
        output.stderr.contains(":3: duplicate 1"),
        "{}",
        output.stderr
    );
    assert_eq!(output.status, 1);
}

#[test]
fn what_cannot_be_watched_is_told_why() {
    let clashing = changed(EASY, &[(2, '5')]);
    let cases: [(&[&str], _, _); 6] = [
        (&[EASY], 2, "needs a terminal"),
        (&[EASY, "--solver", "simd"], 2, "`simd` has no trace"),
        (&[EASY, "--solver", "dlx,magic"], 2, "are brute, stepper"),
        (
            &[EASY, "--html", "no/such/page.html"],
            2,
            "cannot write no/",
        ),
        (&[EASY, SMALL], 2, "expected one puzzle"),
        (&[&clashing, "--trace"], 1, "duplicate 5 in row 1"),
    ];
    for (arguments, status, message) in cases {
        let output = sudoku(&[&["watch"], arguments].concat());
        assert!(output.stderr.contains(message), "{}", output.stderr);
        assert_eq!((output.status, output.stdout.as_str()), (status, ""));
    }
}

fn save_page(path: &Path) -> Output {
    let path = path.to_str().unwrap();
    sudoku(&["watch", EVEREST, "--html", path, "--max-steps", "20000"])
}

#[test]
fn the_page_is_one_file_with_a_stated_cap() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.html");
    let output = save_page(&path);
    assert!(output.stderr.contains("cap of 20,000 steps"));
    assert_eq!(output.status, 0);

    let page = fs::read_to_string(path).unwrap();
    assert!(!page.contains("://") && !page.contains(" src="));
    let recording = between(&page, "application/json\">", "</script>").remove(0);
    let recording: Value = serde_json::from_str(recording).unwrap();
    let [stepper, dlx] = [0, 1].map(|index| &recording["solvers"][index]);
    assert_eq!(stepper["steps"].as_array().unwrap().len(), 3 * 20_000);
    assert_eq!(
        (&stepper["verdict"], &dlx["verdict"]),
        (&json!(null), &json!("unique"))
    );
}

#[test]
fn the_page_starts_as_the_options_say() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.html");
    let start = |options: &[&str]| {
        sudoku(&[&["watch", EASY, "--html", path.to_str().unwrap()], options].concat());
        let page = fs::read_to_string(&path).unwrap();
        let recording = between(&page, "application/json\">", "</script>").remove(0);
        let recording: Value = serde_json::from_str(recording).unwrap();
        json!([recording["paused"], recording["speed"]])
    };
    assert_eq!(start(&[]), json!([false, 20]));
    assert_eq!(start(&["--paused", "--speed", "3"]), json!([true, 3]));
}

#[test]
fn the_page_replaces_a_page_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let [page, puzzle] = ["replay", "puzzle.txt"].map(|name| folder.path().join(name));
    fs::write(&puzzle, EASY).unwrap();
    let statuses = [&page, &page, &puzzle].map(|path| save_page(path).status);
    assert_eq!(statuses, [0, 0, 2]);
    assert_eq!(fs::read_to_string(puzzle).unwrap(), EASY);
    assert_eq!(save_page(Path::new("-")).status, 2);
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_replays_to_the_solution_and_counters_of_the_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.html");
    save_page(&path);
    let rendered = rendered(&path, "#999999");
    assert!(rendered.contains("at most 20,000 steps a solver. Cut off before the end: stepper."));

    let panel = between(&rendered, "<section>", "</section>")[1];
    let cells = between(panel, "<span class=\"cell", "</span>").into_iter();
    let solution: String = cells.filter_map(|cell| cell.chars().last()).collect();
    assert_eq!(solution, EVEREST_SOLUTION);
    let mut trace = sudoku(&["watch", EVEREST, "--trace", "--solver", "dlx"]).json_lines();
    let end = trace.pop().unwrap();
    for (label, key) in [
        ("steps", "step"),
        ("guesses", "guesses"),
        ("dead ends", "dead_ends"),
    ] {
        let count = between(panel, &format!("<dt>{label}</dt><dd>"), "</dd>")[0];
        assert_eq!(count.replace(',', ""), end[key].to_string());
    }
}

/// Each piece of the text that lies between these two.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    let pieces = text.split(start).skip(1);
    pieces.filter_map(|piece| piece.split(end).next()).collect()
}
