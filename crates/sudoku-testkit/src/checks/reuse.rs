//! No puzzle may disturb another, in one call or across calls.

use sudoku_core::Limits;

use super::budgets::{BRIEF, cancelled, endless_cases};
use super::{EASY_KINDS, TYPICAL, cases};
use crate::Kind;
use crate::case::{Case, Finding, require};
use crate::tester::Tester;

const LANE_COUNTS: [usize; 5] = [4, 8, 16, 32, 64];

/// Guess counts and the choice among several solutions may differ from those of `solve`.
pub(super) fn batches(tester: &mut Tester) -> Finding {
    let around_lanes = LANE_COUNTS.map(|lanes| [lanes - 1, lanes, lanes + 1]);
    let sizes = [&[0, 1, 2], around_lanes.as_flattened(), &[150]].concat();
    for shape in tester.shapes(&[(2, 3), (3, 3)]) {
        let pool = cases(shape, &[EASY_KINDS, &[Kind::Unique]].concat(), 170, 10);
        for (start, &size) in sizes.iter().enumerate() {
            for limit in [1, 2, 5] {
                tester.solve_batch(shape, &pool[start..start + size], &Limits::new(limit))?;
            }
        }
    }
    for shape in tester.shapes(TYPICAL) {
        tester.solve_batch(shape, &cases(shape, EASY_KINDS, 5, 10), &Limits::default())?;
    }
    Ok(())
}

/// Solves `case`, runs `disturb`, and demands the same answer again.
fn solve_twice(
    tester: &mut Tester,
    case: &Case,
    disturb: impl FnOnce(&mut Tester) -> Finding,
) -> Finding {
    let limits = Limits::default();
    let first = tester.solve(case, &limits)?;
    disturb(tester)?;
    let second = tester.solve(case, &limits)?;
    require!(
        first.outcome == second.outcome,
        "answered {:?}, and after another puzzle {:?}",
        first.outcome,
        second.outcome
    );
    require!(
        tester.external || first.solution == second.solution,
        "gave another first solution after another puzzle"
    );
    Ok(())
}

pub(super) fn after_another_puzzle(tester: &mut Tester) -> Finding {
    for shape in tester.shapes(TYPICAL) {
        let pool = cases(shape, EASY_KINDS, EASY_KINDS.len(), 11);
        for (case, other) in pool.iter().flat_map(|a| pool.iter().map(move |b| (a, b))) {
            solve_twice(tester, case, |tester| tester.solve_and_prove(other))?;
        }
    }
    Ok(())
}

pub(super) fn after_interruption(tester: &mut Tester) -> Finding {
    let all = || Limits::new(Limits::ALL);
    let mut interruptions = vec![all().with_timeout(BRIEF)];
    if !tester.external {
        interruptions.extend([all().with_guesses(7), cancelled()]);
    }
    for endless in endless_cases(tester) {
        let shape = endless.shape();
        let case = &cases(shape, &[Kind::ManySolutions], 1, 12)[0];
        let batch = [endless.clone(), case.clone(), endless.clone()];
        for limits in &interruptions {
            solve_twice(tester, case, |tester| {
                tester.solve(&endless, limits).map(drop)
            })?;
            solve_twice(tester, case, |tester| {
                tester.solve_batch(shape, &batch, limits).map(drop)
            })?;
        }
    }
    Ok(())
}
