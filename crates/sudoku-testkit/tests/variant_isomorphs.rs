//! The image of a variant has the images of its solutions, and no others.

use std::collections::HashSet;

use sudoku_core::{Candidates, Grid, ProblemBuf, Rule, Rules, Shape, VariantIsomorph};
use sudoku_testkit::{PuzzleMaker, RuleMaker};

/// The first cell is given, and the second has lost a candidate.
fn marked(solution: &Grid) -> ProblemBuf {
    let (shape, digits) = (solution.shape(), solution.cells());
    let mut sets = vec![shape.all_digits(); shape.cells()];
    sets[0] = 1 << (digits[0] - 1);
    sets[1] &= !(1 << (digits[2] - 1));
    Candidates::new(shape, &sets).unwrap().into()
}

#[test]
fn a_grid_solves_a_variant_exactly_if_its_image_solves_the_image() {
    let mut verdicts = [0, 0];
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)] {
        let shape = Shape::new(rows, columns).unwrap();
        let (mut grids, mut maker) = (PuzzleMaker::new(shape, 4), RuleMaker::new(shape, 4));
        let grids = Vec::from_iter((0..40).map(|_| grids.solution()));
        // Every full grid keeps these regions, which move with the grid where boxes cannot.
        let regions = Vec::from_iter((0..shape.cells()).map(|it| Some(shape.box_of(it) as u8)));
        for stream in 0..24 * RuleMaker::KINDS {
            let (kind, round) = (stream % RuleMaker::KINDS, stream / RuleMaker::KINDS);
            let mut list = vec![maker.kept_by(kind, &grids[round])];
            list.extend(
                (round % 4 == 3)
                    .then(|| maker.kept_by((kind + round) % RuleMaker::KINDS, &grids[round])),
            );
            let list = list.into_iter().map(|it| it.unwrap_or(maker.any(kind)));
            let regions = (round % 3 == 2).then(|| regions.clone());
            let rules = Rules::new(shape, regions, list.collect()).unwrap();
            let problem = match round % 5 {
                0 => marked(&grids[round]),
                _ => Grid::empty(shape).into(),
            };
            let problem = problem.with_rules(rules);
            let isomorph = VariantIsomorph::random(problem.as_problem(), 9, stream as u64);
            let image = isomorph.clone().into_image();
            for grid in &grids {
                let solves = problem.as_problem().check(grid.cells()).is_ok();
                let moved = isomorph.apply(grid.as_puzzle());
                let checked = image.as_problem().check(moved.cells());
                assert_eq!(checked.is_ok(), solves, "{problem:?} became {image:?}");
                verdicts[usize::from(solves)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20_000), "{verdicts:?}");
}

#[test]
fn a_variant_has_every_image_that_its_rules_allow() {
    let images = |shape, rule| {
        let rules = Rules::new(shape, None, vec![rule]).unwrap();
        let problem = ProblemBuf::from(Grid::empty(shape)).with_rules(rules);
        let image = |stream| VariantIsomorph::random(problem.as_problem(), 1, stream).into_image();
        HashSet::<ProblemBuf>::from_iter((0..2000).map(image)).len()
    };
    let (cells, sum, digits) = (vec![0, 1], Some(4), vec![1]);
    let cage = Rule::Cage { cells, sum };
    assert_eq!(images(Shape::CLASSIC, cage.clone()), 8 * 2);
    assert_eq!(images(Shape::new(2, 3).unwrap(), cage), 4 * 2);
    let (bulb, shaft) = (vec![0], vec![1, 2]);
    assert_eq!(images(Shape::CLASSIC, Rule::Arrow { bulb, shaft }), 8);
    let (cells, is_exact) = (vec![0, 1], false);
    let contains = Rule::Contains {
        cells,
        digits,
        is_exact,
    };
    assert_eq!(images(Shape::CLASSIC, contains), 8 * 9);
}
