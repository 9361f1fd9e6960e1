//! The parts of engines that `docs/solvers.md`, `docs/segment.md` and `docs/simd.md` show.

use solver_backtrack::Stepper;
use solver_constraint::segment::Pivots;
use solver_dlx::ExactCover;
use sudoku_core::Grid;

use super::{PUZZLE, Result, SOLUTION};

#[test]
fn a_stepper_is_read_between_moves() -> Result {
    let puzzle: Grid = PUZZLE.parse()?;
    let mut stepper = Stepper::new(puzzle.shape());
    stepper.load(puzzle.as_puzzle());
    assert_eq!(stepper.cursor(), Some(1));
    while !stepper.is_solved() && !stepper.is_exhausted() {
        stepper.step();
    }
    assert_eq!(stepper.board(), SOLUTION.parse::<Grid>()?.cells());
    Ok(())
}

#[test]
fn an_exact_cover_knows_nothing_of_sudoku() -> Result {
    let rows: [&[usize]; 3] = [&[0, 1], &[1, 2], &[2]];
    assert_eq!(ExactCover::new(3, rows)?.solve(), Some(vec![0, 2]));
    Ok(())
}

#[test]
fn pivots_have_segments_candidates_and_batches() -> Result {
    for pivot in Pivots::new(PUZZLE.parse::<Grid>()?.as_puzzle()).iter() {
        let valid = pivot.candidates().filter(|candidate| candidate.is_valid());
        let batch = valid.flat_map(|candidate| candidate.batches()).next();
        assert_eq!(
            batch.map(|digits| digits.len()),
            Some(pivot.segment().len())
        );
    }
    Ok(())
}

#[test]
fn simd_has_its_engines_with_no_second_solver() {
    assert_eq!(solver_simd::engines()[0].name(), "simd");
}
