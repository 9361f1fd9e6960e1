//! A search stops when it is told to, even before its first guess.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sudoku_core::{Grid, Limits, ProblemBuf, Rule, Rules, Shape, Stop};

#[test]
fn lowering_huge_rules_can_be_stopped() {
    let shape = Shape::new(4, 4).unwrap();
    let huge = Rule::Pairs {
        cells: (0..shape.cells()).collect(),
        table: vec![shape.all_digits(); 16],
        is_for_all: true,
    };
    // The last rule cannot be met, so a lowering that got so far would end the search by itself.
    let mut list = vec![huge; 200];
    list.push(Rule::Cage {
        cells: vec![0, 1],
        sum: Some(2),
    });
    let problem =
        ProblemBuf::from(Grid::empty(shape)).with_rules(Rules::new(shape, None, list).unwrap());
    let mut solver = solver_variant::engines()[0].build(shape).unwrap();
    let limits = Limits::default().with_cancel(Arc::new(AtomicBool::new(true)));
    let outcome = problem
        .as_problem()
        .solve(solver.as_mut(), &limits, &mut [0; 256]);
    assert_eq!(outcome.map(|it| it.stop), Some(Stop::Cancelled));
}
