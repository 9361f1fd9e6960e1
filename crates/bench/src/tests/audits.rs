//! Solvers whose timed answers are all right, though they skip the work.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use sudoku_core::{Candidates, Engine, Grid, Outcome, Shape, Stop};

use super::fakes::*;
use crate::analysis::RowStatus;
use crate::saved::FailureKind;
use crate::{Corpus, Model, Run};

/// A solver that is honest until `is_time`, and then reports this count for any solvable puzzle.
fn assumer(
    fakes: &Fakes,
    count: u64,
    is_time: impl Fn() -> bool + Send + Sync + 'static,
) -> Engine {
    fakes.fake("assumer", move |_, outcome, _| {
        if is_time() && outcome.solutions > 0 {
            *outcome = Outcome::new(count, Stop::Exhausted);
        }
        100_000
    })
}

fn run_on(fakes: &Fakes, cheat: Engine, kind: &str) -> Run {
    let engines = [cheat, fakes.steady("honest", 500)];
    fakes.finish(&fakes.bench(&engines, &[corpus("alike", &[kind], 20)]))
}

#[track_caller]
fn assert_caught_by_audit(run: &Run, model: Model) {
    let [cheat, honest] = ["assumer", "honest"].map(|name| row(run, model, name));
    assert_eq!(
        (cheat.status, cheat.wrong),
        (RowStatus::Failed(FailureKind::Wrong), 0)
    );
    assert_says(&cheat.reason, "in an audit");
    assert_eq!(honest.rank, Some(1));
    assert!(run.has_wrong_answer());
}

#[test]
fn assuming_the_corpus_s_count_is_caught_in_every_model_that_counts() {
    for model in [
        Model::Survey,
        Model::Throughput,
        Model::Latency,
        Model::Scaling,
    ] {
        for (count, kind) in [(1, UNIQUE), (2, SEVERAL), (0, CLASHING)] {
            let mut fakes = Fakes::new();
            (fakes.options.models, fakes.options.budget) = (vec![model], Some(BUDGET / 8));
            let run = run_on(&fakes, assumer(&fakes, count, || true), kind);
            assert_says(&row(&run, model, "assumer").reason, "in an audit");
            assert_eq!(row(&run, model, "honest").status, RowStatus::Ok);
        }
    }
}

#[test]
fn giving_no_solution_is_caught_at_limit_1() {
    for model in [Model::Throughput, Model::File] {
        let mut fakes = Fakes::new();
        (fakes.options.models, fakes.options.limit) = (vec![model], 1);
        fakes.options.budget = Some(BUDGET / 8);
        assert_caught_by_audit(
            &run_on(&fakes, assumer(&fakes, 0, || true), CLASHING),
            model,
        );
    }
}

#[test]
fn a_solver_that_starts_to_cheat_late_is_caught() {
    let (fakes, calls) = (Fakes::new(), AtomicU64::new(0));
    let late = move || calls.fetch_add(1, Ordering::Relaxed) > 15_000;
    assert_caught_by_audit(
        &run_on(&fakes, assumer(&fakes, 1, late), UNIQUE),
        Model::Throughput,
    );
}

#[test]
fn a_cheat_that_is_itself_the_first_reference_is_caught() {
    let fakes = Fakes::new();
    let engines = [
        assumer(&fakes, 1, || true),
        fakes.steady("honest", 500),
        fakes.steady("third", 900),
    ];
    let bench = fakes.bench(&engines, &[corpus("alike", &[UNIQUE], 20)]);
    assert_caught_by_audit(
        &fakes.finish(&bench.with_referees(engines)),
        Model::Throughput,
    );
}

#[test]
fn an_honest_solver_passes_audits_at_any_limit() {
    for limit in [1, 2, 5, u64::MAX] {
        let mut fakes = Fakes::new();
        (fakes.options.limit, fakes.options.budget) = (limit, Some(BUDGET / 8));
        let run = fakes.run(&[fakes.steady("honest", 500)]);
        assert!(run.samples.iter().map(|it| it.audited).sum::<usize>() >= 6);
        assert_eq!(row(&run, Model::Throughput, "honest").status, RowStatus::Ok);
        assert!(!run.to_string().contains("No audit"), "{run}");
    }
}

#[test]
fn a_winner_that_could_not_be_audited_is_named() {
    let mut fakes = Fakes::new();
    fakes.options.limit = 1;
    let bench = fakes.bench(
        &[fakes.steady("lone", 500)],
        &[corpus("alike", &[UNIQUE], 3)],
    );
    let run = fakes.finish(&bench.with_referees([]));
    assert_says(&run, "No audit of the winner could be finished on alike");
}

#[test]
fn remembering_answers_is_caught_and_a_lucky_order_is_not() {
    let mut fakes = Fakes::new();
    fakes.options.as_given = true;
    let seen = Mutex::new(HashSet::new());
    let parrot = fakes.fake("parrot", move |puzzle, _, _| {
        let is_new = seen.lock().unwrap().insert(puzzle.to_string());
        if is_new { 900_000 } else { 200_000 }
    });
    let lucky = fakes.fake("lucky", |puzzle, _, _| match puzzle.to_string() {
        line if line == UNIQUE => 300_000,
        _ => 9_000_000,
    });
    let mut corpus = Corpus::new("one", Shape::new(2, 2).unwrap());
    corpus.push(UNIQUE.parse::<Grid>().unwrap().as_puzzle());
    let run = fakes.finish(&fakes.bench(&[parrot, lucky], &[corpus]));
    let statuses = ["parrot", "lucky"].map(|name| row(&run, Model::Throughput, name).status);
    assert_eq!(
        statuses,
        [RowStatus::Failed(FailureKind::Remembered), RowStatus::Ok]
    );
    assert_says(&run, "No time of parrot counts, since it remembers answers");
    assert!(run.has_wrong_answer());
}

#[test]
fn pencil_marks_are_timed_verified_and_replayed() {
    let mut fakes = Fakes::new();
    (fakes.options.models, fakes.options.budget) = (Model::ALL.to_vec(), Some(BUDGET / 40));
    // No cell is given, yet ruling out one digit in each leaves few solutions.
    let shape = Shape::new(2, 2).unwrap();
    let sets = b"2143432112343412".map(|digit| 0b1111 ^ 1 << (digit - b'1'));
    let mut marks = Corpus::new("marks", shape);
    marks.push_marks(Candidates::new(shape, &sets).unwrap());
    let engines = [real("dlx"), fakes.steady("grids-only", 1)];
    let bench = || {
        let bench = crate::Bench::new(engines.clone(), [marks.clone()]);
        let options = crate::Options {
            timeout: Some(BUDGET),
            ..fakes.options.clone()
        };
        bench
            .with_options(options)
            .with_referees(["constraint", "sat"].map(real))
    };
    let run = fakes.finish(&bench());
    for model in [
        Model::Survey,
        Model::Throughput,
        Model::Latency,
        Model::File,
    ] {
        assert_eq!(row(&run, model, "dlx").solved, 1, "{run}");
        assert_says(&row(&run, model, "grids-only").reason, "4x4 pencil marks");
    }
    assert!(!run.has_wrong_answer() && run.samples.iter().any(|it| it.audited > 0));
    assert!(
        bench()
            .reproduce(&run, fakes.new_folder())
            .unwrap()
            .matched()
    );
}
