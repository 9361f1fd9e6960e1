//! `check` as the scorer of a model's predictions.

mod common;

use std::fs;

use common::{Output, sudoku_reading};

/// It has 60 blank cells.
const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const KEY: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// Two of the blank cells are swapped.
const WRONG: &str =
    "821753649943682175675491283154237896369845721287169534521974368438526917796318452";
const REFUSAL: &str = "I cannot solve this";

/// Runs `check` on files with these contents, in which P, K, W and R stand for the above.
fn check(files: &[&str], flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = vec!["check".to_owned()];
    for (text, name) in files.iter().zip(["first", "second"]) {
        let expand = |letter| match letter {
            'P' => PUZZLE.to_owned(),
            'K' => KEY.to_owned(),
            'W' => WRONG.to_owned(),
            'R' => REFUSAL.to_owned(),
            other => other.to_string(),
        };
        let path = folder.path().join(name);
        fs::write(&path, String::from_iter(text.chars().map(expand))).unwrap();
        arguments.push(path.display().to_string());
    }
    let arguments = arguments
        .iter()
        .map(String::as_str)
        .chain(flags.iter().copied());
    let mut output = sudoku_reading("", &Vec::from_iter(arguments));
    let prefix = folder.path().join("").display().to_string();
    output.stderr = output.stderr.replace(&prefix, "");
    output
}

/// `+` for each right grid, and `-` for each wrong one.
fn marks(run: &Output) -> String {
    let mark = |line| if line == "ok" { '+' } else { '-' };
    run.stdout.lines().map(mark).collect()
}

#[test]
fn the_prediction_is_checked_and_not_the_key() {
    let csv = "puzzle,solution,prediction\nP,K,R\nP,K,K\nP,K,W\nP,K,\n";
    let json = |prediction| format!(r#"{{"puzzle":"P","solution":"K","prediction":{prediction}}}"#);
    let jsonl = ["\"R\"", "\"K\"", "\"W\"", "null"].map(json).join("\n");
    for text in [csv, &jsonl] {
        let run = check(&[text], &[]);
        assert_eq!((marks(&run).as_str(), run.status), ("-+--", 1));
        assert_eq!(
            run.stderr,
            "checked column `prediction` of first against its column `puzzle`\n\
             1 of 4 grids right (25.00%), 2 unreadable; 118 of 240 blank cells right (49.16%)\n"
        );
    }
    assert_eq!(
        marks(&check(&["puzzle,solution,prediction\nP,K,R\n"], &[])),
        "-"
    );
    let timed = "pred_time,pred,puzzle,answer\n0.5,W,P,K\n";
    assert_eq!(marks(&check(&[timed], &[])), "-");
}

#[test]
fn a_model_that_fails_everywhere_is_not_scored_by_the_key() {
    let key = "puzzle,solution\nP,K\nP,K\n";
    assert_eq!(marks(&check(&[key, "P\nP\n"], &[])), "--");
    assert_eq!(
        marks(&check(
            &["puzzle,verdict,solution\nP,unique,K\n", "P\n"],
            &[]
        )),
        "+"
    );
    let short = format!("puzzle,solution,model\nP,K,{}\n", &KEY[1..]);
    assert_eq!(check(&[&short], &[]).status, 2);
    let refusing = check(&["puzzle,solution,model\nP,K,R\n"], &[]);
    assert!(refusing.stderr.contains("if that is the answer key"));

    let late = r#"{"puzzle":"P","solution":"K"}
        {"puzzle":"P","solution":"K","prediction":"K"}"#;
    for flags in [&[][..], &["--prediction", "prediction"]] {
        assert_eq!(marks(&check(&[late], flags)), "-+");
    }
}

#[test]
fn several_columns_of_grids_are_refused_by_name() {
    let table = "puzzle,solution,small,large\nP,K,R,K\nP,K,W,K\n";
    let run = check(&[table], &[]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    let names = "`solution`, `small`, `large`: name one with --prediction";
    assert!(run.stderr.contains(names), "{}", run.stderr);
    assert_eq!(marks(&check(&[table], &["--prediction", "small"])), "--");
    assert_eq!(marks(&check(&[table], &["--prediction", "large"])), "++");
    assert_eq!(check(&[table], &["--prediction", "medium"]).status, 2);
    for unnamed in ["P,K,W\n", "P K W\n"] {
        assert_eq!(check(&[unnamed], &[]).status, 2, "{unnamed}");
    }
}

#[test]
fn a_blank_or_unreadable_prediction_is_wrong_and_shifts_nothing() {
    let keyed = format!("puzzle,solution\n{}", "P,K\n".repeat(5));
    let predictions = "R\nK\n\nW\nK\n\n";
    let table = "id,prediction\n1,R\n2,K\n3,\n4,W\n5,K\n";
    for puzzles in [&keyed, &"P\n".repeat(5), &"P K\n".repeat(5)] {
        for files in [
            [puzzles, predictions],
            [predictions, puzzles],
            [puzzles, table],
        ] {
            let run = check(&files, &[]);
            assert_eq!(marks(&run), "-+--+", "{files:?} {}", run.stderr);
            let summary = "2 of 5 grids right (40.00%), 2 unreadable; 178 of 300 blank cells right (59.33%)\n";
            assert!(run.stderr.ends_with(summary), "{}", run.stderr);
        }
    }
    let unfinished = format!("P\n{}\n", WRONG.replace('9', "."));
    assert_eq!(
        marks(&check(&["puzzle,solution\nP,K\nP,K\n", &unfinished], &[])),
        "--"
    );
    assert_eq!(marks(&check(&["P\nP\n", "R\nR\n"], &[])), "--");
}

#[test]
fn files_of_different_lengths_are_an_error_with_no_score() {
    for (grids, cause) in [
        ("K\n", "more puzzles than"),
        ("K\nK\nR\n", "more grids than"),
    ] {
        let run = check(&["puzzle,solution\nP,K\nP,K\n", grids], &[]);
        assert_eq!(run.status, 2);
        assert!(
            run.stderr.contains(cause) && !run.stderr.contains('%'),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn pairs_hold_across_blocks_on_any_number_of_threads() {
    let expected = "+--".repeat(1500);
    let (alternating, puzzles) = ("P\nK\nP\nW\nP\n".repeat(1500), "P\n".repeat(4500));
    for threads in ["1", "3"] {
        let flags = ["--threads", threads];
        assert!(marks(&check(&[&alternating], &flags)) == expected);
        let keyed = puzzles.replace('P', "P K");
        assert!(marks(&check(&[&keyed, &"K\nW\n\n".repeat(1500)], &flags)) == expected);
    }
}

#[test]
fn cells_are_scored_only_against_a_solution_that_is_right_or_unique() {
    let several = format!(".{}", &PUZZLE[1..]);
    let table = format!("id,puzzle,solution,prediction\n=a,P,W,W\nb,{several},,W\nc,P,K,=1+1\n");
    let run = check(&[&table], &["--format", "csv"]);
    let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
    let header = "puzzle,grid,result,blanks,blanks_right,note,id,solution,prediction";
    assert_eq!(Vec::from_iter(reader.headers().unwrap()).join(","), header);
    let rows = reader
        .records()
        .map(|row| Vec::from_iter(row.unwrap().iter().skip(2).take(3)).join(" "));
    assert_eq!(
        Vec::from_iter(rows),
        ["wrong 60 58", "wrong  ", "wrong 60 0"]
    );
    assert!(
        run.stderr
            .contains("58 of 120 blank cells right (48.33%), counting the 2")
    );

    let run = check(&["P K\n"], &["--format", "jsonl"]);
    let row: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&row["result"], &row["blanks_right"]),
        (&"ok".into(), &60.into())
    );
}

#[test]
fn what_solve_writes_reads_back_as_the_same_grids() {
    let generate = ["generate", "--box", "3x2", "--count", "9", "--seed", "1"];
    let puzzles = sudoku_reading("", &generate).stdout;
    for format in ["line", "grid", "csv"] {
        let solved = sudoku_reading(&puzzles, &["solve", "--format", format]).stdout;
        for files in [&[&*solved][..], &[&puzzles, &solved]] {
            let run = check(files, &[]);
            assert_eq!(marks(&run), "+".repeat(9), "{format} {}", run.stderr);
            assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        }
    }
}
