//! The program that `scripts/new-solver NAME FOLDER` writes.

use std::time::Duration;

use sudoku_bench::{Bench, Corpus, Options};
use sudoku_core::Grid;

use super::{PUZZLE, Result, SOLUTION, solver};

#[test]
fn it_serves_its_solver() -> Result {
    let (request, mut reply) = (format!("solve 1 2 2 2 0\n{PUZZLE}\n"), Vec::new());
    sudoku_runner::serve(&solver::engines()[0], request.as_bytes(), &mut reply)?;
    assert!(String::from_utf8(reply)?.contains(&format!("\n1 {SOLUTION} ")));
    Ok(())
}

#[test]
fn it_ranks_its_solver_on_a_built_in_corpus() -> Result {
    assert!(
        sudoku_datasets::BUILT_IN
            .iter()
            .any(|(name, _)| *name == "4x4")
    );
    let (puzzle, solution): (Grid, Grid) = (PUZZLE.parse()?, SOLUTION.parse()?);
    let mut corpus = Corpus::new("4x4", puzzle.as_puzzle().shape());
    corpus.push_solved(puzzle.as_puzzle(), solution.cells())?;
    for line in sudoku_datasets::text("4x4")
        .unwrap_or_default()
        .lines()
        .skip(1)
        .take(9)
    {
        corpus.push(line.parse::<Grid>()?.as_puzzle());
    }
    let mut engines = solver::engines();
    engines.push(sudoku_engines::find("dlx")?);
    let mut options = Options::default();
    (options.budget, options.seed) = (Some(Duration::from_millis(200)), 1);
    options.timeout = Some(Duration::from_secs(20));
    let referees = ["simd", "constraint", "sat", "dlx"].map(sudoku_engines::find);
    let folder = tempfile::tempdir()?;
    let run = Bench::new(engines, vec![corpus])
        .with_options(options)
        .with_referees(referees.into_iter().flatten())
        .run(&folder)?;
    assert!(!run.has_wrong_answer() && run.to_string().contains("mine"));
    Ok(())
}
