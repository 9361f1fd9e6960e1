//! Budgets really stop a search, and only when they are spent.
//!
//! Nothing here bounds a time from above, so a busy machine fails no solver.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use sudoku_core::{Grid, Limits, Outcome, Stop};

use super::mixed_cases;
use crate::PuzzleMaker;
use crate::case::{Case, Finding, require};
use crate::tester::Tester;

pub(super) const BRIEF: Duration = Duration::from_millis(10);

/// Empty grids, whose solutions no solver can finish counting.
pub(super) fn endless_cases(tester: &Tester) -> Vec<Case> {
    let shapes = tester.shapes(&[(3, 3), (3, 4), (5, 5)]);
    shapes.into_iter().map(Grid::empty).map(Case::new).collect()
}

/// Limits that seek every solution, with the cancel flag already set.
pub(super) fn cancelled() -> Limits {
    Limits::new(Limits::ALL).with_cancel(Arc::new(AtomicBool::new(true)))
}

fn require_stop(outcome: Outcome, expected: Stop) -> Finding {
    require!(
        outcome.stop == expected,
        "stopped with {:?}, expected {expected:?}",
        outcome.stop
    );
    Ok(())
}

/// The search must stop for this reason, alone and in a batch.
fn require_stops(tester: &mut Tester, case: &Case, limits: &Limits, expected: Stop) -> Finding {
    require_stop(tester.solve(case, limits)?.outcome, expected)?;
    let batch = [case.clone(), case.clone()];
    let outcomes = tester.solve_batch(case.shape(), &batch, limits)?;
    outcomes
        .into_iter()
        .try_for_each(|outcome| require_stop(outcome, expected))
}

fn require_final(outcome: Outcome) -> Finding {
    require!(
        outcome.is_final(),
        "stopped with {:?} though its budget was ample",
        outcome.stop
    );
    Ok(())
}

pub(super) fn guess_limit(tester: &mut Tester) -> Finding {
    if tester.external {
        return Ok(());
    }
    for case in mixed_cases(tester, 13) {
        // One solver needs no guess where another needs many, so any honest answer passes.
        for guesses in [0, 1, 10] {
            tester.solve(&case, &Limits::default().with_guesses(guesses))?;
        }
        let needed = tester.solve(&case, &Limits::default())?.outcome.guesses;
        let ample = Limits::default().with_guesses(needed.saturating_mul(2).saturating_add(100));
        require_final(tester.solve(&case, &ample)?.outcome)?;
    }
    for endless in endless_cases(tester) {
        for guesses in [0, 1, 20] {
            let limits = Limits::new(10_000).with_guesses(guesses);
            require_stops(tester, &endless, &limits, Stop::GuessLimit)?;
        }
        each_puzzle_has_its_own_budget(tester, &endless)?;
    }
    Ok(())
}

fn each_puzzle_has_its_own_budget(tester: &mut Tester, endless: &Case) -> Finding {
    let shape = endless.shape();
    let mut trivial = PuzzleMaker::new(shape, 14).solution();
    trivial.set(0, 0);
    let pair = [endless.clone(), Case::new(trivial)];
    let pairs = if shape.side() == 9 { 35 } else { 2 };
    let batch: Vec<Case> = pair.iter().cycle().take(2 * pairs).cloned().collect();
    let limits = Limits::new(10_000).with_guesses(30);
    for outcomes in tester.solve_batch(shape, &batch, &limits)?.chunks(2) {
        require_stop(outcomes[0], Stop::GuessLimit)?;
        require_final(outcomes[1])?;
    }
    Ok(())
}

pub(super) fn timeout(tester: &mut Tester) -> Finding {
    let ample = Limits::default().with_timeout(Duration::from_secs(3600));
    for case in mixed_cases(tester, 15) {
        require_final(tester.solve(&case, &ample)?.outcome)?;
    }
    let limits = Limits::new(Limits::ALL).with_timeout(BRIEF);
    for endless in endless_cases(tester) {
        require_stops(tester, &endless, &limits, Stop::Timeout)?;
    }
    Ok(())
}

pub(super) fn cancel_flag(tester: &mut Tester) -> Finding {
    if tester.external {
        return Ok(());
    }
    for endless in endless_cases(tester) {
        require_stops(tester, &endless, &cancelled(), Stop::Cancelled)?;
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::new(Limits::ALL).with_cancel(flag.clone());
        thread::spawn(move || {
            thread::sleep(BRIEF);
            flag.store(true, Ordering::Relaxed);
        });
        require_stops(tester, &endless, &limits, Stop::Cancelled)?;
    }
    Ok(())
}
