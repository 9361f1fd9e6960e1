//! Sums whose weights give too many partial sums to list.

use std::ops::ControlFlow;

use sudoku_core::{Grid, Limits, ProblemBuf, Rule, Rules, Shape, Stop};

fn weighted(shape: Shape, total: i32) -> ProblemBuf {
    let weight = |cell: usize| (cell * cell * 7919 % 20_001) as i32 - 10_000;
    let terms = (0..shape.cells())
        .map(|cell| (cell, weight(cell)))
        .collect();
    let rules = Rules::new(shape, None, vec![Rule::Sum { terms, total }]).unwrap();
    ProblemBuf::from(Grid::empty(shape)).with_rules(rules)
}

#[test]
fn a_sum_with_large_weights_has_the_solutions_that_pass_its_check() {
    let shape = Shape::new(2, 2).unwrap();
    let mut solver = solver_sat::engines()[0].build(shape).unwrap();
    let (all, mut grids) = (Limits::new(Limits::ALL), Vec::new());
    solver.visit(Grid::empty(shape).as_puzzle(), &all, &mut |grid| {
        grids.push(grid.to_vec());
        ControlFlow::Continue(())
    });
    let any = weighted(shape, 0);
    let Rule::Sum { terms, .. } = &any.as_problem().rules().unwrap().list()[0] else {
        unreachable!()
    };
    for grid in grids.iter().step_by(50) {
        let total: i32 = terms.iter().map(|it| i32::from(grid[it.0]) * it.1).sum();
        for problem in [total, total + 1].map(|it| weighted(shape, it)) {
            let problem = problem.as_problem();
            let passing = grids.iter().filter(|it| problem.check(it).is_ok()).count();
            let outcome = problem.solve(solver.as_mut(), &all, &mut [0; 16]).unwrap();
            assert_eq!(outcome.solutions, passing as u64, "{problem:?}");
        }
    }
}

/// As an automaton it would take hundreds of gigabytes.
#[test]
fn a_sum_of_81_large_weights_is_encoded_and_searched() {
    let mut solver = solver_sat::engines()[0].build(Shape::CLASSIC).unwrap();
    let (problem, limits) = (weighted(Shape::CLASSIC, 1), Limits::new(1).with_guesses(5));
    let outcome = problem
        .as_problem()
        .solve(solver.as_mut(), &limits, &mut [0; 81]);
    assert_eq!(outcome.map(|it| it.stop), Some(Stop::GuessLimit));
}
