//! `solve`, `check`, `solvers` and `completions`, run as users run them.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use sudoku_core::{Grid, Shape};
use sudoku_formats::{Symbols, line};
use sudoku_testkit::{Kind, PuzzleMaker};

use common::{Output, SUDOKU, sudoku_reading};

const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
const EMPTY: &str = "................";
const TWO_WAYS: &str = "1234..122143..21";
const IMPOSSIBLE: &str = "12.....3...4....";

fn sudoku(args: &[&str], input: &str) -> Output {
    sudoku_reading(input, args)
}

fn solve(flags: &str, input: &str) -> Output {
    let args: Vec<&str> = ["solve"]
        .into_iter()
        .chain(flags.split_whitespace())
        .collect();
    sudoku(&args, input)
}

fn rows(run: &Output) -> Vec<BTreeMap<String, String>> {
    let mut table = csv::Reader::from_reader(run.stdout.as_bytes());
    table.deserialize().collect::<Result<_, _>>().unwrap()
}

fn column(run: &Output, name: &str) -> Vec<String> {
    rows(run).iter().map(|row| row[name].clone()).collect()
}

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(SUDOKU);
    command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn each_record_gets_its_verdict_in_order() {
    let input = format!(
        "{PUZZLE}\n{TWO_WAYS}\n{IMPOSSIBLE}\n11{}\n{}\n",
        &PUZZLE[2..],
        &PUZZLE[1..]
    );
    let run = solve("--format csv", &input);
    assert_eq!(
        column(&run, "verdict"),
        ["unique", "multiple", "none", "invalid", "invalid"]
    );
    assert_eq!(column(&run, "solutions"), ["1", "2", "0", "0", "0"]);
    assert_eq!(
        column(&run, "note")[3..],
        [
            "<stdin>:4: duplicate 1 in row 1 (r1c1, r1c2)",
            "<stdin>:5: 80 cells, expected 81"
        ]
    );
    assert_eq!(
        (run.status, &*run.stderr),
        (1, "5 records: 1 unique, 1 multiple, 1 none, 2 invalid\n")
    );

    let lines = solve("", &input).stdout;
    let lines: Vec<&str> = lines.lines().collect();
    assert_eq!(
        [lines[0], &lines[1][16..], lines[2], lines[4]],
        [
            SOLUTION,
            " multiple",
            "none",
            "invalid: <stdin>:5: 80 cells, expected 81"
        ]
    );
    let json: serde_json::Value =
        serde_json::from_str(&solve("--format jsonl", PUZZLE).stdout).unwrap();
    assert_eq!(
        json,
        serde_json::json!({"puzzle": PUZZLE, "verdict": "unique", "solutions": 1, "solution": SOLUTION, "note": ""})
    );
}

#[test]
fn a_limit_or_a_timeout_never_passes_for_a_proof() {
    assert_eq!(
        solve("--limit 1", PUZZLE).stdout,
        format!("{SOLUTION} solved\n")
    );
    // Whole blocks of lines are written by other code than single answers are.
    assert_eq!(
        solve("--limit 1", &format!("{PUZZLE}\n").repeat(200)).stdout,
        format!("{SOLUTION} solved\n").repeat(200)
    );
    assert_eq!(
        column(&solve("--limit all --format csv", EMPTY), "solutions"),
        ["288"]
    );
    assert!(
        solve("--limit 5", EMPTY)
            .stdout
            .contains("multiple: at least 5 solutions")
    );
    // Cells in order cannot fill this grid, whose last row lacks a place for its 1, in years.
    let hopeless = format!("{}1.........23456789", ".".repeat(63));
    let run = solve("--solver brute --timeout 20ms", &hopeless);
    assert_eq!(
        (run.status, &*run.stdout),
        (1, "unknown: the time ran out\n")
    );
}

#[test]
fn one_puzzle_with_several_solutions_shows_where_they_differ() {
    let run = sudoku(&["solve", TWO_WAYS], "");
    let cells: Vec<&str> = run
        .stdout
        .split(' ')
        .filter(|word| word.starts_with('r'))
        .collect();
    assert_eq!(
        (run.status, cells),
        (0, vec!["r2c1", "r2c2", "r4c1", "r4c2"]),
        "{}",
        run.stdout
    );
}

#[test]
fn stats_add_the_guesses_and_dead_ends_of_each_search() {
    let input = format!("{SOLUTION}\n{PUZZLE}\n1.3\n");
    let run = solve("--stats --format csv", &input);
    assert!(
        run.stdout
            .starts_with("puzzle,verdict,solutions,solution,note,guesses,dead_ends\n")
    );
    let mut engine = sudoku_engines::default_for(Shape::CLASSIC)
        .build(Shape::CLASSIC)
        .unwrap();
    let grid: Grid = PUZZLE.parse().unwrap();
    let alone = engine.solve(grid.as_puzzle(), &Default::default(), &mut [0; 81]);
    let (guesses, dead_ends) = (alone.guesses.to_string(), alone.dead_ends.to_string());
    assert_eq!(column(&run, "guesses"), ["0", &guesses, ""]);
    assert_eq!(column(&run, "dead_ends"), ["0", &dead_ends, ""]);
    let line = format!("{SOLUTION} unique: guesses={guesses} dead_ends={dead_ends}\n");
    assert_eq!(solve("--stats", PUZZLE).stdout, line);
}

#[test]
fn all_streams_every_solution_once() {
    let run = solve("--all", EMPTY);
    assert_eq!(run.stdout.lines().collect::<BTreeSet<_>>().len(), 288);
    assert_eq!(sudoku(&["check"], &run.stdout).stdout, "ok\n".repeat(288));
    let run = solve(
        "--all --limit 3 --format csv",
        &format!("{EMPTY}\n{PUZZLE}\n{IMPOSSIBLE}\n"),
    );
    assert_eq!(column(&run, "solutions"), ["1", "2", "3", "1", "0"]);
    assert_eq!(column(&run, "verdict")[2..], ["multiple", "unique", "none"]);
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let mut maker = PuzzleMaker::new(Shape::CLASSIC, 1);
    let kinds = [Kind::Dense, Kind::ManySolutions, Kind::Clashing]
        .into_iter()
        .cycle();
    let puzzles: Vec<String> = kinds
        .take(31)
        .map(|kind| maker.make(kind).to_string())
        .collect();
    let input = (puzzles.join("\n") + &format!("\n{TWO_WAYS}\n")).repeat(100);
    let alone = solve("--threads 1 --format csv", &input);
    assert_eq!(column(&alone, "puzzle"), input.lines().collect::<Vec<_>>());
    for threads in [2, 7] {
        assert!(solve(&format!("--threads {threads} --format csv"), &input).stdout == alone.stdout);
    }
}

#[test]
fn a_table_keeps_its_columns_and_is_compared_with_its_solutions() {
    let wrong = SOLUTION.replacen("27", "72", 1);
    let input = format!(
        "note;quizzes;solutions\n\"a, \"\"b\"\"\";{PUZZLE};{SOLUTION}\nc;{PUZZLE};{wrong}\nd;=1+1;\n"
    );
    let run = solve("--format csv", &input);
    assert!(
        run.stdout
            .starts_with("puzzle,verdict,solutions,solution,note,input_note,input_solutions\n")
    );
    assert_eq!(column(&run, "input_note"), ["a, \"b\"", "c", "d"]);
    assert_eq!(
        column(&run, "note")[..2],
        ["", "mismatch: the given solution differs at r1c3"]
    );
    assert!(!column(&run, "puzzle")[2].starts_with('='));
    assert!(
        run.stderr
            .contains("mismatch with the given solution in 1 of 3"),
        "{}",
        run.stderr
    );

    let again = solve("--format csv", &run.stdout);
    assert_eq!(column(&again, "verdict"), ["unique", "unique", "invalid"]);
    assert_eq!(rows(&again)[0].len(), 11);
}

#[test]
fn every_output_format_is_read_back() {
    for (side, symbols) in [
        (4, Symbols::Standard),
        (6, Symbols::Standard),
        (9, Symbols::Standard),
        (12, Symbols::Letters),
        (16, Symbols::FromZero),
    ] {
        let mut maker = PuzzleMaker::new(Shape::with_side(side).unwrap(), 2);
        let mut puzzle = |kind| line(Grid::as_puzzle(&maker.make(kind)), symbols) + "\n";
        let input = [Kind::Dense, Kind::Clashing, Kind::Dense, Kind::Dense]
            .map(&mut puzzle)
            .concat();
        let first = solve("--format csv", &input);
        for format in ["line", "grid", "csv", "jsonl"] {
            let written = solve(&format!("--format {format}"), &input).stdout;
            let again = solve("--format csv", &written);
            assert_eq!(
                column(&again, "solution"),
                column(&first, "solution"),
                "{written}"
            );
            if matches!(format, "csv" | "jsonl") {
                assert_eq!(column(&again, "puzzle"), input.lines().collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn tall_boxes_are_read_back_from_every_command() {
    let run = |line: &str, input| sudoku(&Vec::from_iter(line.split(' ')), input).stdout;
    let made = run("generate --box 3x2 --count 20 --seed 1", "");
    for command in [
        "generate --box 3x2 --count 20 --seed 1",
        "shuffle",
        "minimize",
        "canon",
        "solve",
        "rate",
    ] {
        for format in ["line", "grid", "csv", "jsonl"] {
            // A bare solution is no puzzle, and a rating is not drawn.
            if matches!(
                (command, format),
                ("solve", "line") | ("rate", "line" | "grid")
            ) {
                continue;
            }
            let input = if command.contains(' ') { "" } else { &made };
            let written = run(&format!("{command} --format {format}"), input);
            let again = solve("--format csv", &written);
            assert_eq!(column(&again, "verdict"), ["unique"; 20], "{written}");
        }
    }
}

#[test]
fn pencil_marks_are_solved_as_candidates_or_refused() {
    // No cell is given: each has its own digit and a 1 or a 2.
    let set = |digit: char| {
        ('1'..='9').map(move |c| {
            if c == digit || c == if digit == '1' { '2' } else { '1' } {
                c
            } else {
                '.'
            }
        })
    };
    let marks: String = SOLUTION.chars().flat_map(set).collect();
    for solver in ["constraint", "dlx", "sat", "simd"] {
        let run = solve(&format!("--solver {solver} --format csv"), &marks);
        assert_eq!(column(&run, "puzzle"), [marks.as_str()]);
        assert_eq!(sudoku(&["check"], &run.stdout).stdout, "ok\n");
    }
    let run = solve("--solver backtrack", &format!("{marks}\n{PUZZLE}\n"));
    assert!(
        run.stderr
            .contains("error: <stdin>:1: backtrack does not support pencil marks"),
        "{}",
        run.stderr
    );
    assert_eq!((run.status, run.stdout.lines().last()), (2, Some(SOLUTION)));
}

#[test]
fn arguments_are_files_or_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("one.txt");
    fs::write(&file, PUZZLE).unwrap();
    let run = sudoku(
        &["solve", file.to_str().unwrap(), "-", PUZZLE, "5.3007E+80"],
        PUZZLE,
    );
    assert!(
        run.stdout.starts_with(
            &(format!("{SOLUTION}\n").repeat(3) + "invalid: <argument 4>:1: 5.3007E+80")
        )
    );

    for (args, message) in [
        (&[PUZZLE, "puzles.txt"][..], "cannot read puzles.txt"),
        (&["2024-01-15.csv"], "cannot read 2024-01-15.csv"),
        (&["top1465"], "cannot read top1465"),
        (&[folder.path().to_str().unwrap()], "is a folder"),
        (&[], "no puzzle in <stdin>"),
        (&[PUZZLE, "--solver", "magic"], "the known ones are brute"),
    ] {
        let run = sudoku(&[&["solve"], args].concat(), "");
        assert_eq!(
            (run.status, &*run.stdout, run.stderr.lines().count()),
            (2, "", 1),
            "{args:?}"
        );
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut child = spawn(&["solve"]);
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for _ in 0..100 {
        writeln!(input, "{PUZZLE}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let mut child = spawn(&["solve", "--all", &".".repeat(81)]);
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().len(), 81);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    for args in [
        &["solve", PUZZLE, PUZZLE][..],
        &["solve", "--all", EMPTY],
        &["check", SOLUTION],
        &["solvers"],
        &["completions", "bash"],
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        let ended = Command::new(SUDOKU)
            .args(args)
            .stdout(full)
            .output()
            .unwrap();
        assert_eq!(ended.status.code(), Some(2), "{args:?}");
    }
}

#[test]
fn check_names_the_first_flaw() {
    let check = |args: &[&str], input: &str| {
        let run = sudoku(&[&["check"], args].concat(), input);
        assert_eq!(
            run.status,
            i32::from(run.stdout != "ok\n"),
            "{}",
            run.stderr
        );
        run.stdout
            .trim_end()
            .rsplit(":1: ")
            .next()
            .unwrap()
            .to_owned()
    };
    let relabelled: String = SOLUTION
        .chars()
        .map(|c| match c {
            '8' => '9',
            '9' => '8',
            c => c,
        })
        .collect();
    let changed = "changed given: r1c1 holds 9, but the puzzle gives 8";
    assert_eq!(check(&[&relabelled], ""), "ok");
    assert_eq!(check(&[PUZZLE, SOLUTION], ""), "ok");
    assert_eq!(check(&[], &format!("{PUZZLE}\n{SOLUTION}\n")), "ok");
    assert_eq!(check(&[PUZZLE, &relabelled], ""), changed);
    assert_eq!(check(&[&relabelled, PUZZLE], ""), changed);
    assert_eq!(check(&["--puzzle", PUZZLE], &relabelled), changed);
    assert_eq!(
        check(&[], &format!("puzzle,solution\n{PUZZLE},{relabelled}")),
        format!("wrong: <stdin>:2: {changed}")
    );
    assert_eq!(
        check(&["1234214334124321"], ""),
        "duplicate 2 in box 1 (r1c2, r2c1)"
    );
    assert_eq!(check(&[PUZZLE], ""), "r1c2 is blank");
    assert_eq!(
        check(&[&SOLUTION[1..]], "").split(';').next(),
        Some("80 cells, expected 81")
    );
    assert_eq!(
        check(&[EMPTY, SOLUTION], ""),
        "the grid is 9x9, but the puzzle is 4x4"
    );
    let uneven = sudoku(
        &["check", "--puzzle", "-", SOLUTION],
        &format!("{PUZZLE}\n{PUZZLE}\n"),
    );
    assert_eq!(
        (uneven.status, &*uneven.stderr),
        (2, "error: <stdin>:2: more puzzles than grids\n")
    );
}

#[test]
fn solvers_lists_every_engine_and_the_defaults() {
    let listing = sudoku(&["solvers"], "").stdout;
    for engine in sudoku_engines::all() {
        let row = listing
            .lines()
            .find(|row| row.split(' ').next() == Some(engine.name()));
        assert_eq!(
            row.unwrap().contains("skipped"),
            engine.unavailable_reason().is_some()
        );
    }
    let classic = listing.lines().find(|row| row.starts_with("  9x9"));
    assert!(classic.unwrap().ends_with(" simd"));
    assert!(
        !sudoku(&["solvers", "--box", "4x4"], "")
            .stdout
            .contains("simd")
    );
}

#[test]
fn completions_offer_flags_and_solver_names() {
    for shell in ["bash", "zsh", "fish"] {
        let script = sudoku(&["completions", shell], "").stdout;
        assert!(
            script.contains("symbols") && script.contains("simd/avx2"),
            "{shell}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_large_output_widens_its_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzles.txt");
    for (count, is_widened) in [(100, false), (2000, true)] {
        fs::write(&file, format!("{PUZZLE}\n").repeat(count)).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        let before = rustix::pipe::fcntl_setpipe_size(&reader, 64 << 10).unwrap();
        let mut child = (Command::new(SUDOKU)
            .arg("solve")
            .arg(&file)
            .stdout(writer)
            .spawn())
        .unwrap();
        let text = std::io::read_to_string(&reader).unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(text, format!("{SOLUTION}\n").repeat(count));
        let after = rustix::pipe::fcntl_getpipe_size(&reader).unwrap();
        assert_eq!(after > before, is_widened);
    }
}
