//! `sudoku convert`, and variants as arguments.

mod common;

use common::sudoku_reading;

const KILLER: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_1";
const CLASSIC: &str = "1.3..4.22.4..3.1";

fn converted(puzzle: &str, target: &str) -> String {
    let output = sudoku_reading("", &["convert", "--to", target, puzzle]);
    assert_eq!((output.status, &*output.stderr), (0, ""), "{puzzle}");
    output.stdout.trim_end().to_owned()
}

#[test]
fn what_is_written_is_an_argument_that_gives_the_puzzle_back() {
    for target in ["iss", "fpuzzles", "sudokupad", "line"] {
        assert_eq!(converted(&converted(KILLER, target), "iss"), KILLER);
        assert_eq!(converted(&converted(CLASSIC, target), "line"), CLASSIC);
    }
    assert_eq!(converted(&converted(CLASSIC, "grid"), "line"), CLASSIC);
}

#[test]
fn a_rule_that_the_target_cannot_hold_is_named_and_the_rest_is_written() {
    let input = format!(".Shape~4x4.CountingCircles~R1C1~R2C3\n{KILLER}\n");
    let output = sudoku_reading(&input, &["convert", "--to", "fpuzzles"]);
    assert!(
        output
            .stdout
            .starts_with("invalid\nhttps://www.f-puzzles.com/?load=")
    );
    assert!(
        output
            .stderr
            .contains(":1: the format cannot hold all of the puzzle (circles)")
    );
    assert_eq!(output.status, 1);
    for target in ["grid", "marks"] {
        assert!(
            sudoku_reading(KILLER, &["convert", "--to", target])
                .stderr
                .contains("(killer)")
        );
    }
}

#[test]
fn drawings_are_refused_unless_they_are_ignored() {
    let grid = ["[{},{},{},{}]"; 4].join(",");
    let file =
        format!(r#"{{"size":4,"grid":[{grid}],"antiking":true,"circle":[{{"cells":["R1C1"]}}]}}"#);
    let refused = sudoku_reading(&file, &["convert", "--to", "iss"]);
    assert!(refused.status == 1 && refused.stderr.contains("(circle); --ignore-drawings"));
    let read = sudoku_reading(&file, &["convert", "--to", "iss", "--ignore-drawings"]);
    assert_eq!((read.status, &*read.stdout), (0, ".Shape~4x4.AntiKing\n"));
    assert!(read.stderr.contains("without its drawings"));
}

#[test]
fn check_reads_a_grid_of_a_prime_side() {
    for side in [5, 7] {
        let digit = |cell: usize| ((cell / side + cell) % side + 1).to_string();
        let grid = String::from_iter((0..side * side).map(digit));
        for (sum, status) in [(3, 0), (4, 1)] {
            let puzzle = format!(".Shape~{side}x{side}.Cage~{sum}~R1C1~R1C2");
            assert_eq!(
                sudoku_reading("", &["check", &puzzle, &grid]).status,
                status
            );
            assert_eq!(
                sudoku_reading(&format!("{puzzle} {grid}"), &["check"]).status,
                status
            );
            assert_eq!(
                sudoku_kit::check(puzzle.as_str(), grid.as_str()).is_ok(),
                status == 0
            );
        }
    }
}
