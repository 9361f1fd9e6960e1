//! The recipes of `docs/recipes.md`, run from the page itself.
#![cfg(unix)]

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const PAGE: &str = include_str!("../../../docs/recipes.md");

/// Runs the script under a heading, in a folder of its own.
fn run(heading: &str) -> TempDir {
    let (_, section) = PAGE.split_once(&format!("## {heading}\n")).unwrap();
    let (script, _) = section
        .split_once("```sh\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    run_script(script)
}

fn run_script(script: &str) -> TempDir {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sudoku")).parent().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("bash")
        .args(["-euo", "pipefail", "-c", script])
        .env(
            "PATH",
            format!("{}:{}", binaries.display(), env::var("PATH").unwrap()),
        )
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    folder
}

fn text(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

fn rows(folder: &TempDir, file: &str) -> Vec<HashMap<String, String>> {
    let mut table = csv::Reader::from_path(folder.path().join(file)).unwrap();
    table.deserialize().map(Result::unwrap).collect()
}

#[test]
fn every_recipe_has_a_test() {
    assert_eq!(PAGE.matches("```sh").count(), 4);
}

#[test]
fn five_generations_end_with_harder_puzzles() {
    let folder = run("Breeding harder puzzles");
    let ratings = |file| {
        let rate = |line: &str| f64::from(sudoku_kit::rate_se(&line[..81]).unwrap().er);
        Vec::from_iter(text(&folder, file).lines().map(rate))
    };
    let (first, last) = (ratings("best-0.txt"), ratings("best-5.txt"));
    assert_eq!(last.len(), 4);
    assert!(
        last.iter().all(|&it| it > first[0] + 2.0),
        "{first:?} {last:?}"
    );
    let known = text(&folder, "known.txt");
    assert_eq!(
        known.lines().count(),
        HashSet::<_>::from_iter(known.lines()).len()
    );
}

#[test]
fn the_training_set_is_augmented_labelled_and_scored() {
    let folder = run("A training set and a test set");
    let train = rows(&folder, "train.csv");
    assert_eq!(
        train
            .iter()
            .map(|row| &row["puzzle"])
            .collect::<HashSet<_>>()
            .len(),
        9000
    );
    for row in train.iter().step_by(97) {
        assert_eq!(row["solution"], row["input_solution"]);
        assert_eq!(
            row["grade"],
            sudoku_kit::rate(&row["puzzle"]).unwrap().grade.name()
        );
        assert!(row["guesses"].parse::<u64>().is_ok());
    }
    let scored = rows(&folder, "scored.csv");
    let right = scored.iter().filter(|row| row["result"] == "ok").count();
    assert_eq!((right, scored.len()), (75, 100));
    assert!(scored[0].contains_key("grade"));
}

#[test]
fn the_leak_check_finds_a_training_puzzle_with_fewer_clues() {
    let start = PAGE.find("forms() {").unwrap();
    let check = &PAGE[start..PAGE.find("test ! -s leaks.txt").unwrap()];
    let sets = "sudoku generate --count 5 --clues 40 --seed 1 --format csv > train.csv
        sudoku minimize train.csv --seed 1 | sudoku shuffle --seed 1 > test.csv";
    let folder = run_script(&format!("{sets}\n{check}"));
    assert_eq!(text(&folder, "leaks.txt").lines().count(), 5);
}

#[test]
fn the_booklets_have_their_puzzles_by_grade_and_their_solutions() {
    let folder = run("A booklet");
    let booklet = text(&folder, "booklet.html");
    let captions = booklet.split(".</b> ").skip(1);
    let grades = captions.map(|rest| rest.split_once('<').unwrap().0);
    let expected = [&["Easy"; 14][..], &["Medium"; 13], &["Hard"; 13]].concat();
    assert_eq!(Vec::from_iter(grades), expected.repeat(2));
    assert_eq!(text(&folder, "mine.html").matches("<svg").count(), 2 * 8);
}

#[test]
fn the_search_finds_hard_puzzles_on_the_pattern() {
    let folder = run("A search on a pattern");
    let pattern = text(&folder, "pattern.txt").replace([' ', '\n'], "");
    let [checked, minimal] = ["checked.csv", "minimal.csv"].map(|file| rows(&folder, file));
    assert_eq!((checked.len(), minimal.len()), (20, 20));
    for (row, minimal) in checked.iter().zip(minimal) {
        assert_eq!(row["puzzle"].replace(char::is_numeric, "x"), pattern);
        assert!(row["er"].parse::<f64>().unwrap() >= 7.0);
        assert_eq!(row["minimal"] == "yes", row["puzzle"] == minimal["puzzle"]);
    }
}
