//! The three ways to trace a search.

use std::ops::ControlFlow;

use sudoku_kit::{Error, Invalid, Solver, Step, Tracer, Verdict};

const SMALL: &str = "1.....2..3.....4";

#[test]
fn a_trace_ends_with_the_answer_of_solve() {
    let trace = sudoku_kit::trace(SMALL).unwrap();
    let solved = Solver::new().solve(SMALL).unwrap();
    assert_eq!(trace.end.outcome().verdict(), solved.verdict);
    assert_eq!(trace.steps.len() as u64, trace.end.counts.steps);
    let cells = trace.end.first_solution.unwrap().into_iter();
    let digits = Vec::from_iter(cells.map(|cell| cell.digit()));
    assert_eq!(digits, solved.solution.unwrap().cells());
}

#[test]
fn an_endless_search_is_cut_short_and_claims_no_verdict() {
    let tracer = Tracer::new("stepper").unwrap().limit(u64::MAX);
    let trace = tracer.trace([0; 81]).unwrap();
    assert_eq!(trace.steps.len() as u64, Tracer::DEFAULT_MAX_STEPS);
    assert!(trace.end.has_ended() && !trace.end.outcome().is_final());

    let mut calls = 0;
    let end = tracer.stream([0; 81], |replay| {
        calls += 1;
        match replay.counts.steps {
            3 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    });
    let end = end.unwrap();
    assert_eq!((calls, end.counts.steps), (4, 3));
    assert_eq!(end.outcome().verdict(), Verdict::Unknown);
}

#[test]
#[cfg(feature = "threads")]
fn a_live_trace_takes_the_recorded_steps() {
    let tracer = Tracer::new("segment").unwrap();
    let (recorded, mut live) = (tracer.trace(SMALL).unwrap(), tracer.start(SMALL).unwrap());
    let mut steps: Vec<Step> = Vec::new();
    while live.advance(std::time::Duration::MAX) && !live.replay().has_ended() {
        steps.extend(live.replay().last_step);
    }
    assert_eq!(steps, recorded.steps);
    assert_eq!(live.replay().outcome(), recorded.end.outcome());
}

#[test]
fn givens_that_clash_are_a_typed_error() {
    let error = sudoku_kit::trace("11..............").unwrap_err();
    assert!(matches!(error, Error::Invalid(Invalid::Clash { .. })));
}
