//! `candidates`, run as users run it.

mod common;

use common::sudoku_reading;

#[test]
fn true_candidates_are_fewer_and_read_back_as_pencil_marks() {
    let puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2.~R2C1_3\n";
    let plain = sudoku_reading(puzzle, &["candidates"]).stdout;
    let only_true = sudoku_reading(puzzle, &["candidates", "--true"]).stdout;
    assert_eq!(
        (&plain[..8], &only_true[..8], only_true.len()),
        ("12.412.4", "12..12..", 65)
    );
    let drawn = sudoku_reading(puzzle, &["candidates", "--true", "--format", "grid"]).stdout;
    assert!(
        drawn.lines().nth(1).unwrap().starts_with("| 12 "),
        "{drawn}"
    );
    assert_eq!(
        sudoku_reading(&drawn, &["candidates", "--true"]).stdout,
        only_true
    );
}

#[test]
fn a_record_with_no_candidates_to_give_says_why() {
    let output = sudoku_reading(
        "11..............\n12.....3...4....\n",
        &["candidates", "--true"],
    );
    assert_eq!(
        (output.status, output.stdout.as_str()),
        (1, "invalid\nnone\n")
    );
    assert!(
        output
            .stderr
            .contains("<stdin>:2: the puzzle has no solution"),
        "{}",
        output.stderr
    );
}

#[test]
fn the_candidates_of_a_prime_side_read_back() {
    let marks = sudoku_reading(".Shape~5x5.~R1C1_1\n", &["candidates"]).stdout;
    assert!(marks.contains("~R1C2_2_3_4_5~"), "{marks}");
    assert_eq!(sudoku_reading(&marks, &["candidates"]).stdout, marks);
}
