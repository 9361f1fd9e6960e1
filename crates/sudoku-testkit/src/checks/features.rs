//! Declared features work, and the others decline.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::Feature::{self, Candidates, Trace, Visit};
use sudoku_core::{Answers, Grid, Limits, Stop, Visitor};

use super::rules::caged;
use super::{EASY_KINDS, TYPICAL, cases, mixed_cases};
use crate::case::{Case, Finding, require};
use crate::tester::{Tester, accepted, pack};

/// Each assorted puzzle as pencil marks: as it is, with some struck, and with a cell emptied of them.
fn marked_cases(tester: &Tester, seed: u64) -> Vec<Case> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut marked = Vec::new();
    for case in mixed_cases(tester, seed) {
        let (shape, mut sets) = (case.shape(), case.clues().sets());
        marked.push(Case::with_marks(shape, &sets));
        if let Some(solution) = case.solution {
            for (set, digit) in sets.iter_mut().zip(solution) {
                *set &= rng.random::<u32>() | 1 << (digit - 1);
            }
            marked.push(Case::with_marks(shape, &sets));
            sets[rng.random_range(0..shape.cells())] = 0;
            marked.push(Case::with_marks(shape, &sets));
        }
    }
    marked
}

/// The limit that lists a case's solutions, or a good many of them.
fn listing_limit(case: &Case) -> u64 {
    case.count.map_or(50, |_| Limits::ALL)
}

pub(super) fn candidates(tester: &mut Tester) -> Finding {
    for case in marked_cases(tester, 16) {
        for limit in [1, 2, listing_limit(&case)] {
            tester.solve(&case, &Limits::new(limit))?;
        }
        if !tester.external {
            tester.solve(&case, &Limits::default().with_guesses(1))?;
        }
    }
    Ok(())
}

pub(super) fn avoiding(tester: &mut Tester) -> Finding {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    for shape in tester.shapes(TYPICAL) {
        let size = if shape.side() <= 9 { 70 } else { 4 };
        let pool = cases(shape, EASY_KINDS, size, 17);
        let (avoided, narrowed): (Vec<_>, Vec<_>) =
            pool.iter().map(|case| avoid_one(case, &mut rng)).unzip();
        let puzzles = pack(shape, &pool);
        for (size, limit) in [(size, 1), (size, 3), (1, 1), (3, 2)] {
            let (batch, limits) = (puzzles.as_batch().slice(0..size), Limits::new(limit));
            tester.judge_batch(batch, &narrowed[..size], &limits, |solver, answers| {
                solver.solve_batch_avoiding(batch, &avoided[..size], &limits, answers)
            })?;
        }
    }
    Ok(())
}

/// A candidate to avoid, most often one of a solution, and the case that remains without it.
fn avoid_one(case: &Case, rng: &mut impl Rng) -> ((usize, u8), Case) {
    let shape = case.shape();
    let cell = rng.random_range(0..shape.cells());
    let digit = match &case.solution {
        Some(solution) if rng.random_ratio(3, 4) => solution[cell],
        _ => rng.random_range(1..=shape.side() as u8),
    };
    let mut sets = case.clues().sets();
    sets[cell] &= !(1 << (digit - 1));
    ((cell, digit), Case::with_marks(shape, &sets))
}

pub(super) fn visit(tester: &mut Tester) -> Finding {
    let mut cases = mixed_cases(tester, 18);
    for shape in tester.shapes(&[(2, 2)]) {
        cases.push(Case::new(Grid::empty(shape)));
    }
    visit_each(tester, &cases)
}

pub(super) fn visit_marks(tester: &mut Tester) -> Finding {
    visit_each(tester, &marked_cases(tester, 19))
}

fn visit_each(tester: &mut Tester, cases: &[Case]) -> Finding {
    for case in cases {
        for limit in [2, listing_limit(case)] {
            list_solutions(tester, case, &Limits::new(limit))?;
        }
        if case.count != Some(0) {
            break_at_first_solution(tester, case)?;
        }
    }
    Ok(())
}

fn list_solutions(tester: &mut Tester, case: &Case, limits: &Limits) -> Finding {
    let mut seen: Vec<Vec<u8>> = Vec::new();
    let solver = tester.solver_for(case, limits);
    let outcome = accepted(case.problem().visit(solver, limits, &mut |solution| {
        seen.push(solution.to_vec());
        ControlFlow::Continue(())
    }))?;
    require!(
        seen.len() as u64 == outcome.solutions,
        "visited {} solutions, but counted {}",
        seen.len(),
        outcome.solutions
    );
    require!(
        seen.iter().collect::<HashSet<_>>().len() == seen.len(),
        "visited a solution twice"
    );
    seen.iter()
        .try_for_each(|solution| case.judge_solution(solution))?;
    case.judge(limits, outcome, seen.first().map_or(&[], Vec::as_slice))
}

fn break_at_first_solution(tester: &mut Tester, case: &Case) -> Finding {
    let limits = Limits::new(10);
    let mut visits = 0;
    let solver = tester.solver_for(case, &limits);
    let outcome = accepted(case.problem().visit(solver, &limits, &mut |_| {
        visits += 1;
        ControlFlow::Break(())
    }))?;
    require!(
        (visits, outcome.solutions, outcome.stop) == (1, 1, Stop::Cancelled),
        "was told to stop at the first solution, but visited {visits} and answered {outcome:?}"
    );
    Ok(())
}

pub(super) fn undeclared(tester: &mut Tester) -> Finding {
    let Some(&shape) = tester.all_shapes().first() else {
        return Ok(());
    };
    let engine = tester.engine.clone();
    let pool = cases(shape, EASY_KINDS, 1, 20);
    let (case, puzzles, limits) = (&pool[0], pack(shape, &pool), &Limits::default());
    let givens = case.clues().givens;
    let (marked, caged) = (
        Case::with_marks(shape, &case.clues().sets()),
        caged(givens.to_grid(), 3),
    );
    let (solution, answers) = (&mut vec![0; shape.cells()], &mut Answers::new());
    let visitor: Visitor<'_> = &mut |_| ControlFlow::Continue(());
    let solver = tester.solver_for(case, limits);
    let demand = |method: &str, needs: &[Feature], answered: bool| {
        require!(
            !answered || needs.iter().all(|&it| engine.has(it)),
            "answers `{method}`, but its engine does not declare the feature"
        );
        Ok(())
    };
    let answer = marked.problem().solve(solver, limits, solution);
    demand("solve_candidates", &[Candidates], answer.is_some())?;
    let answer = caged.problem().solve(solver, limits, solution);
    demand("solve_rules", &[Feature::Rules], answer.is_some())?;
    let answer = solver.solve_batch_avoiding(puzzles.as_batch(), &[(0, 1)], limits, answers);
    demand("solve_batch_avoiding", &[Candidates], answer.is_some())?;
    let answer = solver.visit(givens, limits, visitor);
    demand("visit", &[Visit], answer.is_some())?;
    let answer = marked.problem().visit(solver, limits, visitor);
    demand("visit_candidates", &[Candidates, Visit], answer.is_some())?;
    let answer = solver.trace(givens, limits, solution, &mut |_| {});
    demand("trace", &[Trace], answer.is_some())
}
