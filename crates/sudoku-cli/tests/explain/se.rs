//! `rate --se`, `hint --se`, and `hint --all` on many puzzles.

use serde_json::json;

use crate::*;

const NEEDS_A_CHAIN: &str =
    ".......6.5...2.....78.3.......2.8..5....7..1.73.9...2.98...47....15....6........4";
const NEEDS_A_RECTANGLE: &str =
    ".2.4..7....4.5.6..5.6.....8...3...2....1.....45..6.1..8...3.4.17....8..6...612...";

#[test]
fn each_format_gives_three_numbers_and_the_hardest_technique() {
    let rate = |input: &str, format| sudoku_reading(input, &["rate", "--se", "--format", format]);
    let table = format!("id,puzzle\n7,{NEEDS_A_CHAIN}\n");
    assert_eq!(
        rate(&table, "line").stdout,
        format!("{NEEDS_A_CHAIN} 7.3/1.2/1.2 (forcing chain)\n")
    );
    assert_eq!(
        rate(&table, "csv").stdout,
        format!(
            "puzzle,verdict,er,ep,ed,technique,note,id\n{NEEDS_A_CHAIN},unique,7.3,1.2,1.2,forcing chain,,7\n"
        )
    );
    let output = rate(&table, "jsonl");
    assert_eq!(
        (&output.json_lines()[0]["er"], output.status),
        (&json!(7.3), 0)
    );
}

#[test]
fn what_has_no_rating_gets_a_note_and_no_number() {
    let (empty, unsolvable) = (".".repeat(81), changed(EASY, &[(2, '1')]));
    for (arguments, note, status) in [
        (&[SMALL][..], "for 9x9 puzzles, and this is 4x4", 1),
        (&[&empty], "more than one solution", 1),
        (&[&unsolvable], "no solution", 1),
        (
            &[EVEREST, "--timeout", "1ms"],
            "or more: raise --timeout",
            1,
        ),
        (&[EVEREST, "--ceiling", "9"], "the rating is above 9.0", 0),
    ] {
        let output = sudoku(&[&["rate", "--se", "--format", "jsonl"], arguments].concat());
        let row = &output.json_lines()[0];
        assert!(row["note"].as_str().unwrap().contains(note), "{row}");
        assert_eq!((&row["er"], output.status), (&json!(null), status), "{row}");
    }
    assert_eq!(
        sudoku(&["rate", EASY, "--se", "--ceiling", "7.25"]).status,
        2
    );
}

#[test]
fn a_chain_is_told_link_by_link() {
    let text = sudoku(&["hint", "--se", "--all", NEEDS_A_CHAIN]).stdout;
    assert!(text.contains(
        "forcing X-chain (6.6): remove 2 from r1c7. \
         If r1c7 is 2, it follows that r1c7 is not 2. So r1c7 is not 2.
     (1)  Suppose that r1c7 is 2.
     (2)  r1c3 is not 2, as row 1 has it in r1c7.
     (3)  r7c3 is 2, the only place left for it in column 3.
"
    ));
    let output = sudoku(&["hint", "--se", "--all", "--format", "json", NEEDS_A_CHAIN]);
    let hint = &output.json_lines()[0];
    let mut steps = hint["steps"].as_array().unwrap().iter();
    let step = steps.find(|step| step["rating"] == 6.6).unwrap();
    assert_eq!(
        step["chains"][0][1],
        json!({
            "cell": "r1c3", "row": 1, "column": 3, "digit": 2, "symbol": "2", "on": false,
            "from": [0], "rule": "house", "house": "row 1",
            "text": "r1c3 is not 2, as row 1 has it in r1c7.",
        })
    );
}

#[test]
fn a_step_that_assumes_one_solution_says_so() {
    let output = sudoku(&[
        "hint",
        "--se",
        "--all",
        "--format",
        "json",
        NEEDS_A_RECTANGLE,
    ]);
    let hint = &output.json_lines()[0];
    let mut steps = hint["steps"].as_array().unwrap().iter();
    let step = steps.find(|step| step["assumes_unique"] == true).unwrap();
    assert_eq!(step["technique"], "unique rectangle");
    assert!(
        step["reason"]
            .as_str()
            .unwrap()
            .starts_with("This assumes that the puzzle has one solution.")
    );
}

#[test]
fn logic_does_not_run_out() {
    let path = |flags: &[&str]| sudoku(&[&["hint", "--all", "--compact", EVEREST], flags].concat());
    assert!(path(&[]).stdout.contains("from_solution"));
    let output = path(&["--se"]);
    assert!(!output.stdout.contains("from_solution"));
    assert_eq!(output.json_lines()[0]["solution"], EVEREST_SOLUTION);
}

#[test]
fn many_puzzles_get_a_line_each_with_the_steps_that_one_gets() {
    let puzzles = [NEEDS_A_WING, NEEDS_A_CHAIN, EVEREST, SMALL];
    let rows = puzzles
        .iter()
        .zip(1..)
        .map(|(puzzle, id)| format!("{id},{puzzle}\n"));
    let table = format!(
        "id,puzzle\n{}5,{}\n",
        rows.collect::<String>(),
        ".".repeat(81)
    );
    let output = sudoku_reading(&table, &["hint", "--all", "--threads", "2"]);
    let lines = output.json_lines();
    for ((line, puzzle), id) in lines.iter().zip(puzzles).zip(1..) {
        let alone = &sudoku(&["hint", "--all", "--format", "json", puzzle]).json_lines()[0];
        let short = |it: &Value| format!("{}={}", it["cell"].as_str().unwrap(), it["digit"]);
        let compact = |step: &Value| match (&step["technique"], &step["place"]) {
            (Value::Null, place) => json!({"from_solution": true, "place": short(place)}),
            (technique, Value::Null) => {
                let removed = step["remove"].as_array().unwrap().iter().map(short);
                json!({"technique": technique, "remove": removed.collect::<Vec<_>>()})
            }
            (technique, place) => json!({"technique": technique, "place": short(place)}),
        };
        let steps: Vec<Value> = alone["steps"]
            .as_array()
            .unwrap()
            .iter()
            .map(compact)
            .collect();
        let expected = json!({
            "puzzle": puzzle, "verdict": "unique", "steps": steps, "solution": alone["solution"],
            "note": null, "id": id.to_string(),
        });
        assert_eq!(line, &expected);
    }
    assert_eq!(
        (&lines[4]["verdict"], &lines[4]["steps"]),
        (&json!("multiple"), &json!([]))
    );
    assert_eq!((lines.len(), output.status), (5, 1));
}
