//! The rules of variants: exact counts, against plain enumeration through `Problem::check`.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Grid, Limits, ProblemBuf, Rule, Rules};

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
    let all = Limits::new(Limits::ALL);
    for shape in tester.shapes(&[(2, 2)]) {
        (3..=7).try_for_each(|sum| {
            tester
                .solve(&caged(Grid::empty(shape), sum), &all)
                .map(drop)
        })?;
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
                lists[2].iter().chain(&lists[0]).flat_map(Rule::cells),
                &mut rng,
            );
            for list in lists.into_iter().filter(|it| !it.is_empty()) {
                tester.solve(&with_rules(puzzle.clone(), list), &all)?;
            }
        }
    }
    Ok(())
}

/// A grid with as many blanks as leave it under 300 solutions, and these cells first among them.
fn loosened(mut grid: Grid, first: impl Iterator<Item = usize>, rng: &mut ChaCha8Rng) -> Grid {
    let mut rest = Vec::from_iter(0..grid.shape().cells());
    rest.shuffle(rng);
    for cell in first.chain(rest) {
        let mut looser = grid.clone();
        looser.set(cell, 0);
        if reference::count(&looser, 300) == 300 {
            break;
        }
        grid = looser;
    }
    grid
}
