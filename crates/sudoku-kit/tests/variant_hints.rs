//! Hints and grades for variants.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sudoku_kit::{
    Cell, Grade, Hinter, Puzzle, Rater, ReadOptions, Records, Refusal, Stage, Technique,
};

const KILLER: &str = ".Shape~4x4.Cage~7~R1C1~R1C2.Cage~3~R1C3~R1C4.Cage~5~R2C1~R3C1\
    .Cage~6~R2C2~R3C2~R4C2.Cage~5~R2C3~R3C3.Cage~7~R4C3~R4C4.Thermo~R1C3~R1C4.Thermo~R2C1~R3C1";

#[test]
fn a_hint_names_its_clue_and_goes_on_to_a_digit() {
    let hint = sudoku_kit::hint(KILLER).unwrap();
    let reasons = Vec::from_iter(
        hint.steps
            .iter()
            .map(|it| &it.action.as_ref().unwrap().reason[..]),
    );
    assert_eq!(
        reasons,
        [
            "The digits rise along the thermometer from r1c3 to r1c4, so r1c3 is not 4 and r1c4 is not 1.",
            "The 3 cage at r1c3 must be 1 and 2.",
            "2 is the only candidate left in r1c4."
        ]
    );
    assert!(
        hint.steps
            .last()
            .unwrap()
            .action
            .as_ref()
            .unwrap()
            .place
            .is_some()
    );
    let place = Hinter::new().stage(Stage::Where).hint(KILLER).unwrap();
    assert_eq!(place.steps.len(), 1);
    assert_eq!(place.steps[0].location, hint.steps[0].location);
    assert_eq!(place.steps[0].clue, [Cell(1, 3), Cell(1, 4)]);
}

#[test]
fn the_path_the_whole_hint_and_the_grade_agree() {
    let path = Hinter::new().path(KILLER).unwrap();
    let hint = Hinter::new().all(true).hint(KILLER).unwrap();
    assert!(
        path.steps
            .iter()
            .map(|it| it.kind)
            .eq(hint.steps.iter().map(|it| it.kind))
    );
    let rating = sudoku_kit::rate(KILLER).unwrap();
    assert_eq!(
        (rating.grade, rating.hardest),
        (Grade::Easy, Some(Technique::CageSets))
    );
}

#[test]
fn a_mistake_names_the_rule_that_it_breaks() {
    let text = |puzzle: &str, position| {
        Hinter::new()
            .hint_at(puzzle, position)
            .unwrap()
            .mistakes
            .remove(0)
            .text
    };
    assert_eq!(
        text(KILLER, "1..............."),
        "r1c1 should not be 1, which breaks the 7 cage at r1c1."
    );
    assert_eq!(text(KILLER, "4..............."), "r1c1 should not be 4.");
    let knight = ".Shape~4x4.AntiKnight.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R2C1_4";
    assert_eq!(
        text(knight, ".........1......"),
        "r3c2 should not be 1, which is a knight's move away in r1c1."
    );
}

#[test]
fn a_variant_needs_one_solution_and_can_be_cancelled() {
    assert_eq!(
        sudoku_kit::rate(".AntiKing"),
        Err(Refusal::SeveralSolutions)
    );
    assert_eq!(
        sudoku_kit::rate(format!("{KILLER}.X~R1C1~R1C2")),
        Err(Refusal::NoSolution)
    );
    let mut cancelled = Rater::new().cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(cancelled.rate(".AntiConsecutive"), Err(Refusal::Unproven));
    assert!(matches!(
        sudoku_kit::rate_se(KILLER),
        Err(Refusal::Invalid(_))
    ));
}

#[test]
fn a_prime_side_takes_bare_cells_as_its_position() {
    let puzzle = ".Shape~5x5.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5.Thermo~R2C5~R2C1~R2C2~R2C3~R2C4\
        .Thermo~R3C4~R3C5~R3C1~R3C2~R3C3.Thermo~R4C3~R4C4~R4C5~R4C1~R4C2";
    let hint = Hinter::new()
        .hint_at(puzzle, format!("{:.<25}", 5))
        .unwrap();
    assert_eq!(
        hint.mistakes[0].text,
        "r1c1 should not be 5, which breaks the thermometer from r1c1 to r1c5."
    );
    let cells = format!("{:.<25}", 5);
    let record = Records::new(&ReadOptions::default()).with_bytes(cells.as_bytes(), "mine");
    assert_eq!(
        Hinter::new().hint_at(puzzle, record.single().unwrap()),
        Ok(hint)
    );
}

#[test]
fn a_clue_has_one_name_in_a_hint_a_mistake_a_check_and_a_list() {
    // The givens leave 1234 3412 2143 4321, and the wrong grid has its 1s and 2s swapped.
    let givens = ".~R1C3_3~R2C2_4~R2C4_2~R3C1_2~R3C3_4~R4C2_3~R4C4_1";
    let wrong = "2134342112434312";
    for (clue, name) in [
        (".Cage~4~R2C1~R1C1", "4 cage at r1c1"),
        (".Thermo~R1C1~R1C2~R1C3", "thermometer from r1c1 to r1c3"),
        (".Arrow~R1C4~R1C3~R2C3", "arrow from r1c4 to r2c3"),
        (".V~R1C2~R1C3", "V between r1c2 and r1c3"),
        (".XSum~R1~1~", "X-sum of 1 from r1c1 to r1c4"),
    ] {
        let parse = |rest: &str| format!(".Shape~4x4{clue}{rest}").parse::<Puzzle>().unwrap();
        let (puzzle, the_name) = (parse(givens), format!("the {name}"));
        let spare = sudoku_kit::spare_clues(&puzzle).unwrap().spare_rules;
        assert_eq!(spare[0].describe(puzzle.problem()), name);

        let cells = Vec::from_iter(wrong.bytes().map(|it| it - b'0'));
        let flaw = parse("").problem().check(&cells).unwrap_err().to_string();
        assert!(flaw.starts_with(&the_name), "{flaw}");

        // Hints and mistakes take their names from where a breach does.
        let given = |(at, it)| format!(".~R{}C{}_{it}", at / 4 + 1, at % 4 + 1);
        let filled = parse(&String::from_iter(cells.iter().enumerate().map(given)));
        assert_eq!(filled.breaches()[0].text, format!("The {name} is broken."));
    }
}

#[test]
fn odd_and_even_candidates_are_named_as_they_are_drawn() {
    let puzzle: Puzzle = format!("{KILLER}.~R1C1_1_3.~R1C2_2_4").parse().unwrap();
    let sentences = sudoku_kit::draw(&puzzle).unwrap().sentences().concat();
    assert!(sentences.contains("an even digit") && sentences.contains("an odd digit"));
    let spare = sudoku_kit::spare_clues(&puzzle).unwrap().spare_rules;
    let names = Vec::from_iter(spare.iter().map(|it| it.describe(puzzle.problem())));
    assert_eq!(
        names[names.len() - 2..],
        ["odd cell at r1c1", "even cell at r1c2"]
    );
    let hint = Hinter::new().hint_at(&puzzle, "4...............").unwrap();
    assert_eq!(
        hint.mistakes[0].text,
        "r1c1 should not be 4, which breaks the odd cell at r1c1."
    );
    let wrong = sudoku_kit::check(".Shape~4x4.Thermo~R1C3~R1C4.~R1C1_2_4", "1234341221434321");
    assert_eq!(
        wrong.unwrap_err().to_string(),
        "the even cell at r1c1 does not allow r1c1=1"
    );
    // In a position they are the player's marks, which have lost the 3.
    let hint = Hinter::new()
        .hint_at(KILLER, format!("{KILLER}.~R1C1_2_4"))
        .unwrap();
    assert!(hint.mistakes[0].text.starts_with("r1c1 has lost"));
}

#[test]
fn different_clues_have_different_names() {
    let text = ".SameValues~2~R1C1~R5C5.SameValues~2~R1C1~R9C9.Thermo~R2C2~R2C3~R3C3\
        .Thermo~R2C2~R3C2~R3C3.Whisper~4~R7C1~R7C2.Whisper~5~R7C1~R7C2.V~R9C1~R9C2.V~R9C1~R9C2";
    let puzzle: Puzzle = text.parse().unwrap();
    let list = puzzle.problem().rules().unwrap().list();
    assert_eq!(
        Vec::from_iter(list.iter().map(|it| it.describe(puzzle.problem()))),
        [
            "clone at r1c1 (with r5c5)",
            "clone at r1c1 (with r9c9)",
            "thermometer from r2c2 to r3c3 (with r2c3)",
            "thermometer from r2c2 to r3c3 (with r3c2)",
            "whisper line from r7c1 to r7c2 (no. 1)",
            "whisper line from r7c1 to r7c2 (no. 2)",
            "V between r9c1 and r9c2",
            "V between r9c1 and r9c2",
        ]
    );
}
