use serde_json::{Value, json};

use crate::*;

fn advice(arguments: &[&str]) -> Value {
    let output = sudoku(&[&["hint", "--format", "json"], arguments].concat());
    output.json_lines().remove(0)
}

fn steps(advice: &Value) -> &[Value] {
    advice["steps"].as_array().unwrap()
}

fn candidate(named: &Value) -> Option<(usize, char)> {
    let number = |key: &str| Some(named[key].as_u64()? as usize);
    let symbol = named["symbol"].as_str()?.parse().ok()?;
    Some(((number("row")? - 1) * 9 + number("column")? - 1, symbol))
}

fn placement(step: &Value) -> Option<(usize, char)> {
    candidate(&step["place"])
}

/// The digits that can be placed before any candidate must be removed.
fn singles_of(puzzle: &str) -> Vec<(usize, char)> {
    let path = advice(&[puzzle, "--all"]);
    steps(&path).iter().map_while(placement).collect()
}

#[test]
fn each_stage_reveals_only_a_little_more() {
    let lines = [
        "Where:     box 2\n",
        "Technique: hidden single (easy)\n",
        "Why:       r1c6 is the only place left for 8 in box 2.\nMove:      r1c6 = 8\n",
    ];
    assert_eq!(sudoku(&["hint", EASY]).stdout, lines[0]);
    for (stage, shown) in [("where", 1), ("technique", 2), ("move", 3), ("2", 2)] {
        let output = sudoku(&["hint", EASY, "--stage", stage]);
        assert_eq!((output.status, output.stdout), (0, lines[..shown].concat()));
    }
    assert_eq!(
        advice(&[EASY])["steps"],
        json!([{"from_solution": false, "where": "box 2"}])
    );
}

#[test]
fn the_hint_follows_the_position() {
    let position = changed(EASY_SOLUTION, &[(80, '.'), (78, '.')]);
    let advice = advice(&[EASY, &position, "--stage", "move"]);
    assert_eq!(placement(&steps(&advice)[0]), Some((78, '1')));
    let finished = sudoku(&["hint", EASY, EASY_SOLUTION]);
    assert_eq!(finished.stdout, "Solved: every cell is right.\n");
}

#[test]
fn mistakes_come_first_and_give_nothing_away() {
    let position = changed(EASY, &[(2, '5'), (3, '6'), (5, '2'), (80, '4')]);
    let output = sudoku(&["hint", EASY, &position, "--stage", "move"]);
    assert_eq!(
        output.stdout,
        "Mistake: r1c3 should not be 5, which row 1 has in r1c1.\n\
         Mistake: r1c6 should not be 2.\n\
         Mistake: r9c9 holds 4, but the puzzle gives 9.\n"
    );
    assert_eq!(output.status, 1);

    // The path keeps the right entry and redoes the wrong ones.
    let path = advice(&[EASY, &position, "--all"]);
    let placed: Vec<_> = steps(&path).iter().filter_map(placement).collect();
    assert!(placed.contains(&(2, '4')) && !placed.contains(&(3, '6')));
}

#[test]
fn a_hodoku_line_carries_its_own_position() {
    let line = format!(":0000:x:53+1{}:616::", &EASY[3..]);
    assert_eq!(advice(&[&line])["mistakes"][0]["cell"], "r1c3");
    let line = format!(":0000:x:53+4{}:816::", &EASY[3..]);
    let mistake = &advice(&[&line])["mistakes"][0];
    assert_eq!(
        (&mistake["kind"], &mistake["cell"]),
        (&json!("lost_candidate"), &json!("r1c6"))
    );
}

#[test]
fn pencil_marks_are_a_position_or_a_puzzle() {
    let lost = marks(EASY, &[(2, '4')]);
    for arguments in [&[EASY, &lost][..], &[&lost]] {
        assert_eq!(advice(arguments)["mistakes"][0]["kind"], "lost_candidate");
    }
    // A hint does not repeat a removal that the marks already show.
    let position = changed(NEEDS_A_WING, &singles_of(NEEDS_A_WING));
    let first_step = |struck: &[(usize, char)]| {
        let advice = advice(&[NEEDS_A_WING, &marks(&position, struck), "--stage", "move"]);
        assert_eq!(steps(&advice).len(), 1);
        steps(&advice)[0].clone()
    };
    let step = first_step(&[]);
    let removed = step["remove"].as_array().unwrap().iter();
    assert_ne!(
        first_step(&Vec::from_iter(removed.filter_map(candidate))),
        step
    );

    let path = advice(&[&puzzle_made_of_marks(), "--all"]);
    assert_eq!(path["solution"], EASY_SOLUTION);
}

#[test]
fn a_player_who_takes_every_hint_finishes() {
    let (mut position, mut longest) = (NEEDS_A_WING.to_owned(), 0);
    while position.contains('.') {
        let advice = advice(&[NEEDS_A_WING, &position, "--stage", "move"]);
        assert_eq!(advice["status"], "hint");
        let placed = steps(&advice).last().and_then(placement);
        position = changed(&position, &[placed.expect("a hint ends with a digit")]);
        longest = longest.max(steps(&advice).len());
    }
    assert!(longest > 1, "some hint removed candidates first");
    assert_eq!(advice(&[NEEDS_A_WING, &position])["status"], "solved");
}

#[test]
fn when_logic_runs_out_the_solution_offers_a_cell() {
    assert_eq!(
        sudoku(&["hint", EVEREST]).stdout,
        "Logic has run out here. The solution can give you r8c7.\n"
    );
    let path = advice(&[EVEREST, "--all"]);
    assert_eq!(path["status"], "stuck");
    let placed: Vec<_> = steps(&path).iter().filter_map(placement).collect();
    assert_eq!(changed(EVEREST, &placed), EVEREST_SOLUTION);
}

#[test]
fn a_puzzle_without_one_solution_gets_no_hint() {
    for (puzzle, verdict) in [
        (".".repeat(81), "multiple"),
        (changed(EASY, &[(2, '1')]), "none"),
        (changed(EASY, &[(2, '5')]), "invalid"),
        (EASY[1..].to_owned(), "invalid"),
    ] {
        let output = sudoku(&["hint", &puzzle]);
        assert!(output.stdout.starts_with(&format!("No hint ({verdict}): ")));
        assert_eq!(output.status, 1);
    }
    let output = sudoku(&["hint", EASY, SMALL]);
    assert!(
        output
            .stderr
            .contains("position is 4x4, but the puzzle is 9x9")
    );
    assert_eq!(output.status, 2);
}

#[test]
fn hints_use_the_symbols_of_the_input() {
    let output = sudoku(&["hint", "A.....B..C.....D", "--symbols", "A-D", "--all"]);
    assert!(
        output
            .stdout
            .contains("r1c2 = B. r1c2 is the only place left for B")
    );
    assert!(output.stdout.ends_with("Solution: ABDCCDBADCABBACD\n"));
}

#[test]
fn an_unreadable_position_is_named_as_the_second_argument() {
    let advice = advice(&[EASY, &EASY[1..]]);
    let note = advice["note"].as_str().unwrap();
    assert!(note.starts_with("<argument 2>:1: 80 cells"), "{note}");
}

#[test]
fn a_long_search_says_when_it_will_be_given_up_and_then_is() {
    let endless =
        ".Shape~16x16.AntiKnight.AntiKing.AntiConsecutive.Diagonal~1.Diagonal~-1.DisjointSets";
    let output = sudoku(&["hint", endless, "--timeout", "5s"]);
    let notice = "still searching after 3s; --timeout limits each search to 5s";
    assert!(output.stderr.contains(notice), "{}", output.stderr);
    assert!(
        output
            .stdout
            .starts_with("No hint (unknown): the time ran out")
    );
    assert_eq!(output.status, 1);
}
