//! `vicinity`, `rate --te` and `convert --expand`.

mod common;

use common::sudoku_reading;

const SEED: &str = "1.....2..3.....4";
const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn vicinity(input: &str, arguments: &[&str]) -> common::Output {
    sudoku_reading(
        input,
        &[&["vicinity", "--remove", "1", "--add", "1"], arguments].concat(),
    )
}

#[test]
fn a_record_that_is_no_seed_is_named_and_the_rest_are_searched() {
    let (alone, mixed) = (
        vicinity(SEED, &[]),
        vicinity(&format!("11..............\n{SEED}\n"), &[]),
    );
    assert_eq!((alone.status, mixed.status), (0, 1));
    assert_eq!(alone.stdout, mixed.stdout);
    assert!(mixed.stderr.starts_with("<stdin>:1: "), "{}", mixed.stderr);
}

#[test]
fn known_puzzles_are_left_out_and_a_fault_among_them_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("known.txt");
    let with_known = |text: &str| {
        std::fs::write(&path, text).unwrap();
        vicinity(SEED, &["--known", path.to_str().unwrap()])
    };
    let all = with_known("").stdout;
    assert!(!all.is_empty());
    assert_eq!(with_known("# none yet\n\n").stdout, all);
    assert_eq!(with_known("no puzzle\n").status, 2);
    assert_eq!(with_known(&all).stdout, "");
    let faulty = with_known(&format!("{SEED}\n11..............\n"));
    assert_eq!((faulty.status, faulty.stdout.as_str()), (2, ""));
    assert!(faulty.stderr.contains("known.txt:2"), "{}", faulty.stderr);
}

#[test]
fn a_table_has_the_puzzle_in_its_pattern_and_reads_back() {
    let table = vicinity(EVEREST, &["--pattern", "--te", "2", "--format", "csv"]).stdout;
    let form = sudoku_kit::canon(EVEREST).unwrap();
    assert!(
        table.starts_with("puzzle,as_found,seed,te_depth\n"),
        "{table}"
    );
    assert!(
        table.contains(&format!("{form},{EVEREST},{EVEREST},2\n")),
        "{table}"
    );
    let lines = vicinity(EVEREST, &["--pattern", "--te", "2"]).stdout;
    assert_eq!(sudoku_reading(&table, &["canon"]).stdout, lines);
}

#[test]
fn a_depth_is_a_column_and_a_refusal_has_none() {
    let input = format!("{EVEREST}\n{}\n", ".".repeat(16));
    let rated = sudoku_reading(&input, &["rate", "--te", "--format", "csv"]);
    let expected = format!(
        "puzzle,verdict,te_depth,note\n{EVEREST},unique,2,\n\
         ................,multiple,,the puzzle has more than one solution\n"
    );
    assert_eq!((rated.status, rated.stdout), (1, expected));
}

#[test]
fn expanding_needs_no_target_and_names_a_contradiction() {
    let expanded = sudoku_reading(
        "123.............\n123....4........\n",
        &["convert", "--expand"],
    );
    assert_eq!(
        (expanded.status, expanded.stdout.as_str()),
        (1, "1234............\nnone\n")
    );
}
