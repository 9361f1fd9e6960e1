//! Declared features work, and the others decline.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_core::{Answers, Feature, Limits, Outcome, Solver, Stop, Visitor};

use super::{EASY_KINDS, TYPICAL, cases, mixed_cases};
use crate::case::{Case, Finding, require};
use crate::reference;
use crate::tester::{Answer, Tester, accepted, pack};

/// Each assorted puzzle as it is, with some candidates struck, and with a cell emptied of them.
fn marked_cases(tester: &Tester, seed: u64) -> Vec<Case> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut marked = Vec::new();
    for case in mixed_cases(tester, seed) {
        let (shape, mut sets) = (case.shape(), case.candidates().sets().to_vec());
        let solutions = reference::solutions(case.candidates(), 1);
        if let Some(solution) = solutions.first() {
            for (set, &digit) in sets.iter_mut().zip(solution.cells()) {
                *set &= rng.random::<u32>() | 1 << (digit - 1);
            }
            marked.push(Case::with_marks(shape, sets.clone()));
            sets[rng.random_range(0..shape.cells())] = 0;
            marked.push(Case::with_marks(shape, sets));
        }
        marked.push(case);
    }
    marked
}

/// The limit that lists a case's solutions, or a good many of them.
fn listing_limit(case: &Case) -> u64 {
    case.count.map_or(50, |_| Limits::ALL)
}

pub(super) fn candidates(tester: &mut Tester) -> Finding {
    if !tester.engine.has(Feature::Candidates) {
        return Ok(());
    }
    for case in marked_cases(tester, 16) {
        let budgeted = Limits::default().with_guesses(1);
        let limits = [1, 2, listing_limit(&case)].map(Limits::new);
        for limits in limits.iter().chain([&budgeted]) {
            let solver = tester.solver_for(&case, limits);
            Answer::judged(&case, limits, |solution| {
                solver.solve_candidates(case.candidates(), limits, solution)
            })?;
        }
    }
    Ok(())
}

pub(super) fn avoiding(tester: &mut Tester) -> Finding {
    if !tester.engine.has(Feature::Candidates) {
        return Ok(());
    }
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
    let digit = match reference::solutions(case.candidates(), 1).first() {
        Some(solution) if rng.random_ratio(3, 4) => solution.cells()[cell],
        _ => rng.random_range(1..=shape.side() as u8),
    };
    let mut sets = case.candidates().sets().to_vec();
    sets[cell] &= !(1 << (digit - 1));
    ((cell, digit), Case::with_marks(shape, sets))
}

type Visit = fn(&mut dyn Solver, &Case, &Limits, Visitor<'_>) -> Option<Outcome>;

const VISIT_PUZZLE: Visit =
    |solver, case, limits, visitor| solver.visit(case.puzzle(), limits, visitor);
const VISIT_MARKS: Visit =
    |solver, case, limits, visitor| solver.visit_candidates(case.candidates(), limits, visitor);

pub(super) fn visit(tester: &mut Tester) -> Finding {
    if !tester.engine.has(Feature::Visit) {
        return Ok(());
    }
    let mut cases = mixed_cases(tester, 18);
    cases.extend(tester.shapes(&[(2, 2)]).into_iter().map(Case::empty));
    visit_each(tester, &cases, VISIT_PUZZLE)
}

pub(super) fn visit_candidates(tester: &mut Tester) -> Finding {
    if !(tester.engine.has(Feature::Visit) && tester.engine.has(Feature::Candidates)) {
        return Ok(());
    }
    visit_each(tester, &marked_cases(tester, 19), VISIT_MARKS)
}

fn visit_each(tester: &mut Tester, cases: &[Case], visit: Visit) -> Finding {
    for case in cases {
        for limit in [2, listing_limit(case)] {
            list_solutions(tester, case, &Limits::new(limit), visit)?;
        }
        if case.count != Some(0) {
            break_at_first_solution(tester, case, visit)?;
        }
    }
    Ok(())
}

fn list_solutions(tester: &mut Tester, case: &Case, limits: &Limits, visit: Visit) -> Finding {
    let mut seen: Vec<Vec<u8>> = Vec::new();
    let solver = tester.solver_for(case, limits);
    let outcome = accepted(visit(solver, case, limits, &mut |solution| {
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

fn break_at_first_solution(tester: &mut Tester, case: &Case, visit: Visit) -> Finding {
    let limits = Limits::new(10);
    let mut visits = 0;
    let solver = tester.solver_for(case, &limits);
    let outcome = accepted(visit(solver, case, &limits, &mut |_| {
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
    let [marks, visits, traces] =
        [Feature::Candidates, Feature::Visit, Feature::Trace].map(|it| tester.engine.has(it));
    let pool = cases(shape, EASY_KINDS, 1, 20);
    let (case, puzzles, limits) = (&pool[0], pack(shape, &pool), &Limits::default());
    let (solution, answers) = (&mut vec![0; shape.cells()], &mut Answers::new());
    let visitor: Visitor<'_> = &mut |_| ControlFlow::Continue(());
    let solver = tester.solver_for(case, limits);
    let demand = |method: &str, declared: bool, answered: bool| {
        require!(
            declared || !answered,
            "answers `{method}`, but its engine does not declare the feature"
        );
        Ok(())
    };
    let answer = solver.solve_candidates(case.candidates(), limits, solution);
    demand("solve_candidates", marks, answer.is_some())?;
    let answer = solver.solve_batch_avoiding(puzzles.as_batch(), &[(0, 1)], limits, answers);
    demand("solve_batch_avoiding", marks, answer.is_some())?;
    let answer = VISIT_PUZZLE(solver, case, limits, visitor);
    demand("visit", visits, answer.is_some())?;
    let answer = VISIT_MARKS(solver, case, limits, visitor);
    demand("visit_candidates", marks && visits, answer.is_some())?;
    let answer = solver.trace(case.puzzle(), limits, solution, &mut |_| {});
    demand("trace", traces, answer.is_some())
}
