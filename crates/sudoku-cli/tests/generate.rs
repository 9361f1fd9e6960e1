//! `sudoku generate` and `sudoku canon`, and the corpora in `datasets/`.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{Output, SUDOKU, sudoku_reading};
use sudoku_core::{Grid, Isomorph, Limits, Shape, Verdict, find_clash};

const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn run_with_input(arguments: &str, input: &str) -> Output {
    sudoku_reading(input, &arguments.split(' ').collect::<Vec<_>>())
}

fn run(arguments: &str) -> Output {
    run_with_input(arguments, "")
}

fn stdout(arguments: &str) -> String {
    let run = run(arguments);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

#[test]
fn the_reported_seed_repeats_the_run() {
    let first = run("generate --count 5");
    let seed = first.stderr.lines().next().unwrap();
    assert_eq!(first.stdout.lines().count(), 5);
    assert_eq!(
        stdout(&format!("generate --count 5 --{seed}")),
        first.stdout
    );
}

#[test]
fn shards_join_into_the_whole_run_at_any_thread_count() {
    for count in [2, 700] {
        let base = format!("generate --count {count} --seed 3 --format jsonl");
        let shards = [1, 2, 3].map(|i| stdout(&format!("{base} --shard {i}/3 --threads {i}")));
        assert_eq!(shards.concat(), stdout(&format!("{base} --distinct")));
    }
}

#[test]
fn the_hints_of_a_row_fill_its_puzzle_in() {
    let table = stdout("generate --size 12 --holes 70 --seed 1 --format csv");
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(
        rows[0].join(","),
        "puzzle,solution,clues,hints,minimal,seed,index"
    );
    let [puzzle, solution, "74", hints, "unproved", "1", "0"] = rows[1][..] else {
        panic!("{table}");
    };
    let mut grid: Grid = puzzle.parse().unwrap();
    for hint in hints.split(' ') {
        let (name, digit) = hint.split_once('=').unwrap();
        let cell = (0..144).find(|&cell| grid.shape().cell_name(cell) == name);
        assert_eq!(grid.cells()[cell.unwrap()], 0);
        grid.set(cell.unwrap(), u8::from_str_radix(digit, 13).unwrap());
    }
    assert_eq!(grid.to_string(), solution);
}

#[test]
fn every_format_holds_the_same_puzzle_and_solution() {
    let text = |format| {
        stdout(&format!(
            "generate --seed 4 --with-solution --format {format}"
        ))
    };
    let line = text("line");
    let (puzzle, solution) = line.trim_end().split_once(' ').unwrap();
    assert_eq!(
        text("grid").replace(['+', '-', '|', ' ', '\n'], ""),
        [puzzle, solution].concat()
    );
    let record: serde_json::Value = serde_json::from_str(&text("jsonl")).unwrap();
    assert_eq!([&record["puzzle"], &record["solution"]], [puzzle, solution]);
    assert_eq!(record["minimal"], "yes");
    let hint = |key| record["hints"][0][key].as_u64().unwrap() as usize;
    let cell = (hint("row") - 1) * 9 + hint("column") - 1;
    assert_eq!(solution[cell..=cell], hint("digit").to_string());
}

#[test]
fn a_hopeless_request_is_refused_with_its_reason() {
    for (flags, reason) in [
        ("--clues 16", "at least 17 clues"),
        ("--holes 65", "16 clues (65 holes)"),
        ("--holes 82", "82 holes do not fit in the 81 cells"),
        ("--clues 82", "82 clues do not fit in the 81 cells"),
        ("--size 6 --clues 7", "at least 8 clues"),
        ("--size 7", "needs the rule jigsaw"),
        ("--clues 30 --symmetry rotate90", "nearest have 29 and 32"),
        ("--size 6 --clues 15 --symmetry mirror", "14 and 16"),
        ("--holes 3 --difficulty hard", "always easy"),
        ("--size 4 --difficulty medium", "always easy"),
        ("--box 2x4 --distinct", "canonical form"),
        (
            "--solutions none --difficulty easy",
            "no solution or several",
        ),
        ("--shard 1/2", "--seed"),
        ("--clues 30 --holes 51", "cannot be used with"),
    ] {
        let run = run(&format!("generate {flags}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{flags}");
        assert!(run.stderr.contains(reason), "{flags}: {}", run.stderr);
    }
}

#[test]
fn a_missed_target_fails_and_says_how_near_it_came() {
    let run = run("generate --clues 17 --effort 20 --count 1000 --seed 1");
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    let expected = "no puzzle with 17 clues in 20 attempts: the nearest had 2";
    assert!(run.stderr.contains(expected), "{}", run.stderr);
}

#[test]
fn stopping_short_of_minimal_is_said_once() {
    let run = run("generate --size 12 --difficulty easy --count 3 --seed 1");
    assert_eq!(run.stderr.matches("short of minimal").count(), 1);
}

#[test]
fn an_endless_run_streams_and_ends_quietly_with_its_reader() {
    let mut child = Command::new(SUDOKU)
        .args(["generate", "--count", &u64::MAX.to_string()])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().len(), 81);
    assert!(child.wait().unwrap().success());
}

#[test]
fn canon_gives_isomorphs_one_form_and_goes_on_after_a_bad_record() {
    let everest: Grid = EVEREST.parse().unwrap();
    let image = Isomorph::random(Shape::CLASSIC, 1, 0).apply(everest.as_puzzle());
    let input = format!("{EVEREST}\n88{}\n{image}\n", &EVEREST[2..]);
    let run = run_with_input("canon", &input);
    let form = sudoku_kit::canon(EVEREST).unwrap();
    assert_eq!(run.stdout, format!("{form}\ninvalid\n{form}\n"));
    assert!(run.stderr.contains(":2: duplicate 8 in row 1"));
    assert_eq!(run.status, 1);

    let table = run_with_input("canon --format csv", &input).stdout;
    assert!(table.starts_with(&format!("puzzle,canonical,note\n{EVEREST},{form},\n88")));
    let kept = run_with_input("canon --format csv", &format!("id,puzzle\n7,{EVEREST}\n"));
    assert_eq!(
        kept.stdout,
        format!("puzzle,canonical,note,id\n{EVEREST},{form},,7\n")
    );
    let other = run_with_input("canon --format jsonl", &".".repeat(64));
    assert!(other.stdout.contains("this one is 8x8"), "{}", other.stdout);
}

#[test]
fn canon_answers_a_line_while_its_pipe_is_open() {
    let mut child = Command::new(SUDOKU)
        .arg("canon")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{EVEREST}").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().len(), 81);
    assert!(child.wait().unwrap().success());
}

#[test]
fn variants_read_back_from_every_format_that_holds_them() {
    for rules in [
        "killer,diagonal",
        "jigsaw --size 7",
        "anti-king,thermo --box 3x2",
        "xv",
    ] {
        let command =
            format!("generate --count 4 --seed 1 --with-solution --with-grade --rules {rules}");
        let shards = ["1/2", "2/2"].map(|it| stdout(&format!("{command} --shard {it}")));
        assert_eq!(shards.concat(), stdout(&command));
        for format in ["line", "csv", "jsonl"] {
            let made = stdout(&format!("{command} --format {format}"));
            let solved = run_with_input("solve --format csv", &made).stdout;
            assert_eq!(solved.matches(",unique,").count(), 4, "{made}{solved}");
        }
    }
    for (flag, cause) in [
        ("--format grid", "cannot hold the rules"),
        ("--se 7.0", "--se"),
    ] {
        let refused = run(&format!("generate --rules killer {flag}"));
        assert!(refused.status == 2 && refused.stdout.is_empty() && refused.stderr.contains(cause));
    }
}

#[test]
fn minimize_names_a_variants_spare_clues_and_takes_them_out() {
    let puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.V~R1C2~R1C3.~R1C1_1~R1C3_3~R3C2_1";
    let checked = run_with_input("minimize --check", puzzle);
    assert_eq!(
        (checked.status, &*checked.stdout),
        (
            1,
            "spare r1c1, r1c3, 3 cage at r1c1, V between r1c2 and r1c3\n"
        )
    );
    let minimal = run_with_input("minimize --seed 1", puzzle).stdout;
    assert_eq!(
        run_with_input("minimize --check", &minimal).stdout,
        "minimal\n"
    );
}

#[test]
fn each_corpus_of_variants_has_one_solution_for_each_puzzle() {
    for (name, text) in sudoku_datasets::VARIANTS {
        let solved = run_with_input("solve --format csv", text).stdout;
        assert_eq!(
            solved.matches(",unique,").count(),
            text.lines().count() - 1,
            "{name}"
        );
    }
}

fn puzzles_of(text: &str) -> impl Iterator<Item = Grid> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(' ').next().unwrap().parse().unwrap())
}

#[test]
fn each_corpus_has_the_verdict_that_its_name_says() {
    let engine = sudoku_engines::find("constraint").unwrap();
    for &(name, text) in sudoku_datasets::BUILT_IN {
        let (expected, needs_search) = match name {
            "several-solutions" => (Verdict::Multiple, true),
            "no-solution" => (Verdict::None, true),
            _ => (Verdict::Unique, name == "hard"),
        };
        for puzzle in puzzles_of(text) {
            let mut solver = engine.build(puzzle.shape()).unwrap();
            let mut solution = puzzle.cells().to_vec();
            let outcome = solver.solve(puzzle.as_puzzle(), &Limits::default(), &mut solution);
            assert_eq!(outcome.verdict(), expected, "{name} {puzzle}");
            assert_eq!(find_clash(puzzle.as_puzzle()), None);
            assert!(outcome.guesses > 0 || !needs_search, "{name} {puzzle}");
        }
    }
}
