//! Variants through the kit: true candidates, and one search on several threads.

use sudoku_kit::{Puzzle, Solver, true_candidates};

#[test]
fn true_candidates_are_the_digits_of_all_the_solutions() {
    let puzzles = [
        "1234..122143..21",
        "1...............",
        ".Shape~4x4.Thermo~R1C1~R1C2",
        ".Shape~6x6.Diagonal~1.Cage~7~R1C1~R1C2~R2C1.Thermo~R6C1~R6C2~R6C3~R6C4~R6C5.Whisper~3~R3C3~R3C4~R4C4",
        ".Shape~4x4.Cage~2~R1C1~R1C2",
    ];
    for puzzle in puzzles {
        let found = true_candidates(puzzle).unwrap();
        let mut sets = vec![0; found.marks.cells().len()];
        for solution in Solver::new().limit(u64::MAX).solutions(puzzle).unwrap() {
            sets.iter_mut()
                .zip(solution.cells())
                .for_each(|(set, digit)| *set |= 1 << (digit - 1));
        }
        assert_eq!(
            (found.marks.pencil_marks(), found.complete),
            (Some(&sets[..]), true),
            "{puzzle}"
        );
    }
}

#[test]
fn a_given_is_struck_from_its_region_its_cage_and_a_knights_move_away() {
    let holds_one = |rules: &str, cell: usize| {
        let puzzle: Puzzle = format!(".Shape~4x4{rules}.~R1C1_1").parse().unwrap();
        puzzle.candidates()[cell].contains(&1)
    };
    let jigsaw = ".NoBoxes.Jigsaw~0011021122332330";
    assert_eq!([holds_one(jigsaw, 5), holds_one(jigsaw, 15)], [true, false]);
    assert!(holds_one("", 6) && !holds_one(".AntiKnight", 6) && !holds_one(".Cage~0~R1C1~R2C3", 6));
}

#[test]
fn a_long_count_is_the_same_on_several_threads() {
    let puzzle = ".Shape~6x6.Diagonal~1.Cage~10~R1C1~R1C2~R2C1";
    let [alone, shared] = [1, 3].map(|threads| {
        Solver::new()
            .limit(u64::MAX)
            .threads(threads)
            .solve(puzzle)
            .unwrap()
    });
    assert!(alone.count > 30_000 && alone.complete, "{alone:?}");
    assert_eq!(alone, shared);
}

#[test]
fn a_verdict_comes_with_a_note_on_rules_in_prose() {
    let grid = ["[{},{},{},{}]"; 4].join(",");
    let [plain, prose] = ["", r#","ruleset":"Red cells are doubled.""#]
        .map(|more| format!(r#"{{"size":4,"grid":[{grid}],"antiknight":true{more}}}"#));
    let note = "the verdict is for the rules that were read, without its rules in prose";
    assert_eq!(
        sudoku_kit::solve(&prose).unwrap().note.as_deref(),
        Some(note)
    );
    let both = sudoku_kit::solve_many(&[plain, prose]).unwrap();
    assert_eq!(Vec::from_iter(both.notes()), [(1, note)]);
}
