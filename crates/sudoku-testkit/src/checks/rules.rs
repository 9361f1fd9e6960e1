//! The rules of variants: exact counts, against plain enumeration through `Problem::check`.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Grid, Line, ProblemBuf, Rule, Rules, Shape};

use crate::case::{Case, Finding};
use crate::tester::Tester;
use crate::{PuzzleMaker, RuleMaker, reference};

/// A grid with a cage on the first two cells of its diagonal.
pub(super) fn caged(grid: Grid, sum: u32) -> Case {
    let (cells, sum) = (vec![0, grid.shape().side() + 1], Some(sum));
    with_rules(grid, vec![Rule::Cage { cells, sum }])
}

fn with_rules(grid: Grid, list: Vec<Rule>) -> Case {
    let rules = Rules::new(grid.shape(), None, list).expect("the rules are on the grid");
    Case::new(ProblemBuf::from(grid).with_rules(rules))
}

pub(super) fn every_rule(tester: &mut Tester) -> Finding {
    for shape in tester.shapes(&[(2, 2)]) {
        (3..=7).try_for_each(|sum| tester.count_variant(&caged(Grid::empty(shape), sum)))?;
    }
    for shape in tester.shapes(&[(2, 2), (2, 3), (3, 3), (2, 5)]) {
        let (mut grids, mut maker) = (PuzzleMaker::new(shape, 18), RuleMaker::new(shape, 18));
        let mut rng = ChaCha8Rng::seed_from_u64(18);
        for kind in 0..RuleMaker::KINDS {
            let solution = grids.solution();
            // Its own kind twice, and then another beside them.
            let kept = [kind, kind, (7 * kind + 3) % RuleMaker::KINDS]
                .map(|it| maker.kept_by(it, &solution));
            let kept = Vec::from_iter(kept.into_iter().flatten());
            let lists = [
                vec![maker.any(kind)],
                kept[..kept.len().min(1)].to_vec(),
                kept,
            ];
            let puzzle = loosened(
                solution,
                None,
                lists[2].iter().chain(&lists[0]).flat_map(Rule::cells),
                &mut rng,
            );
            for list in lists.into_iter().filter(|it| !it.is_empty()) {
                tester.count_variant(&with_rules(puzzle.clone(), list))?;
            }
        }
    }
    Ok(())
}

/// Jigsaws and grids with no boxes, alone and with a rule that reads the regions.
pub(super) fn regions(tester: &mut Tester) -> Finding {
    let mut rng = ChaCha8Rng::seed_from_u64(19);
    let mut shapes = Vec::from_iter([4, 5, 6, 7, 9].into_iter().filter_map(Shape::for_variant));
    shapes.retain(|&shape| tester.engine.supports(shape));
    for shape in shapes {
        let side = shape.side();
        let cyclic = (0..shape.cells()).map(|cell| ((cell / side + cell) % side + 1) as u8);
        let solution = Grid::new(shape, cyclic.collect()).expect("the digits fit the side");
        // The rows are regions of any solution, and stay so when two cells of one digit trade theirs.
        let mut jigsaw = Vec::from_iter((0..shape.cells()).map(|cell| Some((cell / side) as u8)));
        for _ in 0..side {
            let cell = rng.random_range(1..side) * side + rng.random_range(0..side - 1);
            jigsaw.swap(cell, cell - side + 1);
        }
        let line = Rule::Line(Line::RegionSum, (side - 2..side + 2).collect());
        for (regions, list) in [
            (jigsaw.clone(), vec![]),
            (jigsaw, vec![line]),
            (vec![None; shape.cells()], vec![]),
        ] {
            let grid = loosened(solution.clone(), Some(&regions), 0..0, &mut rng);
            let rules = Rules::new(shape, Some(regions), list).expect("the regions fit the grid");
            tester.count_variant(&Case::new(ProblemBuf::from(grid).with_rules(rules)))?;
        }
    }
    Ok(())
}

/// A grid with as many blanks as leave it under 300 solutions, and these cells first among them.
fn loosened(
    mut grid: Grid,
    regions: Option<&[Option<u8>]>,
    first: impl Iterator<Item = usize>,
    rng: &mut ChaCha8Rng,
) -> Grid {
    let mut rest = Vec::from_iter(0..grid.shape().cells());
    rest.shuffle(rng);
    for cell in first.chain(rest) {
        let mut looser = grid.clone();
        looser.set(cell, 0);
        let sets = Vec::from_iter(looser.as_puzzle().candidate_sets());
        if reference::solutions(grid.shape(), regions, &sets, 300).len() == 300 {
            break;
        }
        grid = looser;
    }
    grid
}
