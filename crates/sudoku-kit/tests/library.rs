//! What a Rust program can count on: one error type, a puzzle that is a value, and honest results.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use sudoku_kit::{
    Error, Invalid, NoForm, ProblemBuf, Puzzle, Refusal, Rule, Rules, Shape, Solver, Symbols,
    ToPuzzle, Verdict, Wrong,
};

const PUZZLE: &str = "1.3..4.22.4..3.1";
const SOLUTION: &str = "1234341221434321";

#[test]
fn every_verb_fails_with_one_error() -> Result<(), Error> {
    let made = sudoku_kit::Generator::new(1)
        .shape(Shape::new(3, 3)?)
        .generate(1)?;
    let puzzle = &made[0].puzzle;
    let solution = sudoku_kit::solve(puzzle)?.solution.unwrap();
    sudoku_kit::check(puzzle, &solution)?;
    let isomorph = sudoku_kit::shuffle(puzzle, 1, 1)?.remove(0);
    assert_eq!(sudoku_kit::canon(puzzle)?, sudoku_kit::canon(&isomorph)?);
    assert_eq!(
        sudoku_kit::rate(puzzle)?.grade,
        sudoku_kit::rate(&isomorph)?.grade
    );
    assert_eq!(
        sudoku_kit::rate_se(puzzle)?.er,
        sudoku_kit::rate_se(&isomorph)?.er
    );
    assert_eq!(&sudoku_kit::minimize(puzzle, 1)?.puzzle, puzzle);
    assert!(!sudoku_kit::hint(puzzle)?.steps.is_empty());
    assert!(!sudoku_kit::trace(puzzle)?.steps.is_empty());
    Ok(())
}

#[test]
fn rows_are_a_puzzle_and_puzzles_are_keys() {
    let mut rows = [[0u8; 9]; 9];
    (rows[0][1], rows[4][1]) = (7, 7);
    let puzzle = rows.to_puzzle().unwrap();
    assert_eq!((puzzle[(4, 1)], puzzle[1], puzzle.clue_count()), (7, 7, 2));
    assert_eq!(
        Vec::from_iter(puzzle.clashes().iter().map(|it| it.cells)),
        [[1, 37]]
    );
    assert_eq!(puzzle.candidates()[0], [1, 2, 3, 4, 5, 6, 8, 9]);
    assert_eq!(
        sudoku_kit::solve_many(&[rows]).unwrap().verdicts(),
        [Verdict::Invalid]
    );

    let same = rows.map(Vec::from).to_puzzle().unwrap();
    let all = [puzzle, same, PUZZLE.parse().unwrap()];
    assert_eq!(
        (
            HashSet::<_>::from_iter(&all).len(),
            BTreeSet::from_iter(&all).len()
        ),
        (2, 2)
    );
    let ragged = [vec![0; 4], vec![0; 5], vec![0; 3], vec![0; 4]].to_puzzle();
    assert_eq!(ragged.unwrap_err().to_string(), "row 2 of 4 has 5 cells");
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    let mut solver = Solver::new()
        .limit(u64::MAX)
        .timeout(Duration::from_millis(5));
    let solved = solver.solve([0; 81]).unwrap();
    assert!(!solved.complete);
    let grids = [vec![0; 81], vec![0; 256], vec![1; 81]];
    assert_eq!(
        solver.solve_many(&grids).unwrap().complete(),
        [false, false, true]
    );
    assert!(matches!(solver.solutions([0; 81]), Err(Error::CutShort(_))));
    assert!(Solver::new().limit(5).solve([0; 81]).unwrap().complete);
}

#[test]
fn every_verb_takes_a_cage_or_refuses_it_by_name() {
    let with_cage = |sum| {
        let givens: ProblemBuf = PUZZLE.parse::<Puzzle>().unwrap().problem().to_buf();
        let cage = Rule::Cage {
            cells: vec![0, 1],
            sum: Some(sum),
        };
        let rules = Rules::new(givens.shape(), None, vec![cage]).unwrap();
        Puzzle::new(givens.with_rules(rules), Symbols::Standard)
    };
    assert_eq!(sudoku_kit::check(with_cage(3), SOLUTION), Ok(()));
    let puzzle = &with_cage(4);
    assert!(
        matches!(sudoku_kit::check(puzzle, SOLUTION), Err(Wrong::Rule(it)) if it.cells == [0, 1])
    );

    let verdicts = sudoku_kit::solve_many(&[&with_cage(3), puzzle]).unwrap();
    assert_eq!(verdicts.verdicts(), [Verdict::Unique, Verdict::None]);
    assert_eq!(
        Solver::new().solutions(with_cage(3)).unwrap(),
        [SOLUTION.parse().unwrap()]
    );
    let refused = Solver::new()
        .engine("dlx")
        .unwrap()
        .solve(puzzle)
        .unwrap_err();
    assert_eq!(refused.to_string(), "dlx does not support variant rules");

    let cause = puzzle.classic().unwrap_err();
    assert!(matches!(&cause, Invalid::Rules(rules) if rules.0 == ["killer"]));
    let refusal = Some(Refusal::Invalid(cause.clone()));
    assert_eq!(sudoku_kit::rate(puzzle), Err(Refusal::NoSolution));
    assert_eq!(sudoku_kit::hint(puzzle).err(), Some(Refusal::NoSolution));
    assert_eq!(sudoku_kit::rate_te(puzzle).err(), refusal);
    assert_eq!(sudoku_kit::expand(puzzle).err(), refusal);
    assert_eq!(sudoku_kit::rate_se(puzzle).err(), refusal);
    assert_eq!(sudoku_kit::minimize(puzzle, 1), Err(Refusal::NoSolution));
    assert_eq!(sudoku_kit::spare_clues(puzzle), Err(Refusal::NoSolution));
    assert_eq!(
        sudoku_kit::canon(puzzle),
        Err(NoForm::Invalid(cause.clone()))
    );
    assert_eq!(
        sudoku_kit::trace(puzzle).unwrap_err().to_string(),
        cause.to_string()
    );
    assert_eq!(sudoku_kit::shuffle(puzzle, 1, 1), Err(cause));
}

#[test]
fn parsing_and_records_fail_with_the_one_error() {
    use sudoku_kit::{Error, Grade, Pattern, SeRange, SeScore};
    fn message<T>(job: impl FnOnce() -> Result<T, Error>) -> String {
        job().err().expect("the job fails").to_string()
    }
    assert!(message(|| Ok("tough".parse::<Grade>()?)).contains("`tough`"));
    assert!(message(|| Ok("high".parse::<SeScore>()?)).contains("`high`"));
    assert!(message(|| Ok("9-7".parse::<SeRange>()?)).contains("the lower first"));

    let killer = ".Shape~4x4.Cage~3~R1C1~R1C2";
    for (text, cause) in [(killer, "killer"), ("1.3..4.22.4..3.", "15 cells")] {
        let record = sudoku_kit::read(text.as_bytes()).single().unwrap();
        assert!(message(|| Ok(record.problem()?.classic()?)).contains(cause));
        assert!(message(|| Ok(record.givens()?)).contains(cause));
    }
    assert!(message(|| Pattern::parse(killer, None)).contains("killer"));
}

#[test]
fn an_input_that_cannot_be_read_is_not_also_called_empty() {
    let results = Vec::from_iter(sudoku_kit::read(&b"\0\0\0\0"[..]));
    assert!(matches!(results[..], [Err(sudoku_kit::Error::Read(_))]));
}
