//! The README's example, and the calls that the other pages name.

use std::time::Duration;

use sudoku_formats::{BorrowedReader, ReadOptions, Reader, Symbols};

use super::{PUZZLE, Result, SOLUTION};

#[test]
fn the_readme_solves_generates_and_rates() -> Result {
    let solved = sudoku_kit::solve(PUZZLE)?;
    let line = format!("{}: {}", solved.verdict, solved.solution.unwrap());
    assert_eq!(line, format!("unique: {SOLUTION}"));

    let made = sudoku_kit::generate(3, 42)?;
    let puzzles: Vec<_> = made.into_iter().map(|made| made.puzzle).collect();
    let solutions = sudoku_kit::solve_many(&puzzles)?;
    assert_eq!(solutions.verdicts()[0].to_string(), "unique");
    assert_eq!(sudoku_kit::rate(PUZZLE)?.grade.to_string(), "easy");
    Ok(())
}

#[test]
fn a_solver_takes_options_and_a_trace_has_steps() -> Result {
    let mut solver = sudoku_kit::Solver::new().limit(u64::MAX).engine("dlx")?;
    assert_eq!(solver.solve([0; 16])?.count, 288);
    let trace = sudoku_kit::trace(PUZZLE)?;
    assert!(matches!(trace.steps[0], sudoku_kit::Step::Deduce { .. }));
    Ok(())
}

#[test]
fn a_rater_gives_the_explainer_rating() -> Result {
    let puzzle =
        ".......6.5...2.....78.3.......2.8..5....7..1.73.9...2.98...47....15....6........4";
    assert_eq!(sudoku_kit::rate_se(puzzle)?.er.to_string(), "7.3");
    let rater = sudoku_kit::Rater::new()
        .ceiling(None)
        .timeout(Duration::from_secs(60));
    assert!(rater.rate_se_many(&[puzzle])[0].is_ok());
    Ok(())
}

#[test]
fn records_are_read_and_written() -> Result {
    let (text, mut options) = (PUZZLE.to_owned(), ReadOptions::default());
    options.strict = true;
    let owned = Reader::new(PUZZLE.as_bytes(), "owned", &options).next();
    let borrowed = BorrowedReader::new(text.as_bytes(), "borrowed", &options).next();
    for record in [owned, borrowed] {
        let grid = record.unwrap()?.givens()?;
        assert_eq!(
            sudoku_formats::line(grid.as_puzzle(), Symbols::Standard),
            PUZZLE
        );
        assert!(
            sudoku_formats::drawn_grid(grid.as_puzzle(), Symbols::Standard).contains("| 1 . |")
        );
    }
    Ok(())
}
