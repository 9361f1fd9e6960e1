//! Right answers to each kind of puzzle.

use sudoku_core::{Grid, Limits, Shape};

use super::{EASY_KINDS, EVEREST, SMALL, cases, mixed_cases};
use crate::case::{Case, Finding};
use crate::tester::Tester;
use crate::{Kind, PuzzleMaker};

fn solve_kinds(tester: &mut Tester, kinds: &[Kind], count: usize, seed: u64) -> Finding {
    for shape in tester.shapes(SMALL) {
        for case in cases(shape, kinds, count, seed) {
            tester.solve_and_prove(&case)?;
        }
    }
    Ok(())
}

/// A full grid, and the same with its last cell blank.
pub(super) fn full(tester: &mut Tester) -> Finding {
    for shape in tester.all_shapes() {
        let mut grid = PuzzleMaker::new(shape, 1).solution();
        tester.solve_and_prove(&Case::new(grid.clone()))?;
        grid.set(shape.cells() - 1, 0);
        tester.solve_and_prove(&Case::new(grid.clone()))?;
    }
    Ok(())
}

pub(super) fn unique(tester: &mut Tester) -> Finding {
    solve_kinds(tester, &[Kind::Unique], 6, 2)?;
    if tester.engine.supports(Shape::CLASSIC) {
        let everest = EVEREST.parse::<Grid>().expect("Everest is a grid");
        tester.solve_and_prove(&Case::new(everest))?;
    }
    Ok(())
}

pub(super) fn multiple(tester: &mut Tester) -> Finding {
    solve_kinds(tester, &[Kind::ManySolutions], 6, 3)
}

pub(super) fn unsolvable(tester: &mut Tester) -> Finding {
    solve_kinds(tester, &[Kind::Unsolvable], 6, 4)
}

/// Random clashes, one in a full grid, and one that only a row, a column or a box shows.
pub(super) fn clashing(tester: &mut Tester) -> Finding {
    solve_kinds(tester, &[Kind::Clashing], 6, 5)?;
    for shape in tester.shapes(SMALL) {
        let side = shape.side();
        let mut full = PuzzleMaker::new(shape, 5).solution();
        full.set(0, full.cells()[1]);
        tester.solve_and_prove(&Case::new(full.clone()))?;
        for partner in [side - 1, shape.cells() - side, side + 1] {
            let mut grid = Grid::empty(shape);
            grid.set(0, 1);
            grid.set(partner, 1);
            tester.solve_and_prove(&Case::new(grid.clone()))?;
        }
    }
    Ok(())
}

pub(super) fn empty(tester: &mut Tester) -> Finding {
    for shape in tester.shapes(SMALL) {
        let case = Case::new(Grid::empty(shape));
        tester.solve_and_prove(&case)?;
        tester.solve(&case, &Limits::new(100))?;
    }
    Ok(())
}

fn solve_around_count(tester: &mut Tester, case: &Case) -> Finding {
    let Some(count) = case.count else {
        return Ok(());
    };
    for limit in [count.saturating_sub(1), count, count + 1, Limits::ALL] {
        tester.solve(case, &Limits::new(limit))?;
    }
    Ok(())
}

pub(super) fn all_4x4_grids(tester: &mut Tester) -> Finding {
    for shape in tester.shapes(&[(2, 2)]) {
        solve_around_count(tester, &Case::new(Grid::empty(shape)))?;
    }
    Ok(())
}

pub(super) fn limits_around_count(tester: &mut Tester) -> Finding {
    for case in mixed_cases(tester, 6) {
        solve_around_count(tester, &case)?;
    }
    Ok(())
}

/// The same cells under wide and under tall boxes, which give them different answers.
pub(super) fn orientations(tester: &mut Tester) -> Finding {
    for shape in tester.shapes(&[(2, 3), (3, 2), (2, 4), (4, 2), (3, 4), (4, 3)]) {
        let turned = Shape::new(shape.box_columns(), shape.box_rows()).expect("the side is kept");
        for case in cases(shape, &[Kind::Dense, Kind::ManySolutions], 4, 7) {
            tester.solve_and_prove(&case)?;
            let grid = Grid::new(turned, case.clues().givens.cells().to_vec());
            tester.solve_and_prove(&Case::new(grid.expect("the side is kept")))?;
        }
    }
    Ok(())
}

pub(super) fn every_shape(tester: &mut Tester) -> Finding {
    for shape in tester.all_shapes() {
        for case in cases(shape, EASY_KINDS, EASY_KINDS.len(), 8) {
            tester.solve(&case, &Limits::default())?;
        }
    }
    Ok(())
}

pub(super) fn random(tester: &mut Tester) -> Finding {
    solve_kinds(tester, Kind::ALL, 90, 9)
}
