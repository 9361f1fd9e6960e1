//! Puzzles with no givens, whose rules are drawn around a known solution. They take the search
//! through all its stages.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use sudoku_core::{Grid, Limits, Problem, ProblemBuf, Rules, Shape, Solver, Stop};
use sudoku_testkit::{PuzzleMaker, RuleMaker};

/// Every solution, each checked and seen once, unless there are many or they take long.
fn solutions(solver: &mut dyn Solver, problem: Problem<'_>) -> Option<(BTreeSet<Vec<u8>>, u64)> {
    let mut found = BTreeSet::new();
    let limits = Limits::new(200).with_guesses(20_000);
    let outcome = problem.visit(solver, &limits, &mut |grid| {
        assert_eq!(problem.check(grid), Ok(()), "{problem:?}");
        assert!(found.insert(grid.to_vec()), "{problem:?}");
        ControlFlow::Continue(())
    })?;
    (outcome.stop == Stop::Exhausted).then_some((found, outcome.guesses))
}

#[test]
fn the_planted_solution_is_found_whole_and_in_pieces() {
    let mixes: [&[usize]; 6] = [
        &[0],
        &[0, 32, 9],
        &[10, 12, 13, 2, 3],
        &[15, 20, 22, 44, 45, 25],
        &[33, 35, 34, 0],
        &[39, 40, 16, 23, 50, 52, 0],
    ];
    let (mut finished, mut long) = (0, 0);
    for shape in [Shape::new(2, 3).unwrap(), Shape::CLASSIC] {
        let mut solver = solver_variant::engines()[0].build(shape).unwrap();
        for (seed, kinds) in (0..18).zip(mixes.iter().cycle()) {
            let (solution, mut maker) = (
                PuzzleMaker::new(shape, seed).solution(),
                RuleMaker::new(shape, seed),
            );
            let mut list = Vec::new();
            // Rules are added until the solutions are few, which is when the search is at its longest.
            let (problem, (found, guesses)) = loop {
                list.extend(
                    kinds
                        .iter()
                        .cycle()
                        .take(7)
                        .filter_map(|&kind| maker.kept_by(kind, &solution)),
                );
                let problem = ProblemBuf::from(Grid::empty(shape))
                    .with_rules(Rules::new(shape, None, list.clone()).unwrap());
                if let Some(found) = solutions(solver.as_mut(), problem.as_problem()) {
                    break (problem, found);
                }
            };
            assert!(found.contains(solution.cells()), "{problem:?}");
            let pieces = solver.cut_rules(problem.as_problem(), 6).unwrap();
            let of_piece =
                |piece: &ProblemBuf| Some(solutions(solver.as_mut(), piece.as_problem())?.0);
            if let Some(parts) = pieces.iter().map(of_piece).collect::<Option<Vec<_>>>() {
                assert_eq!(parts.iter().map(BTreeSet::len).sum::<usize>(), found.len());
                assert_eq!(BTreeSet::from_iter(parts.into_iter().flatten()), found);
                finished += 1;
            }
            long += u32::from(guesses > 1000);
        }
    }
    assert!(
        finished > 30 && long > 3,
        "{finished} finished, {long} long"
    );
}
