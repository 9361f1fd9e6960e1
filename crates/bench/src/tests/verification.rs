//! Deliberately wrong solvers, and honest ones with little to vouch for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sudoku_core::{Engine, Grid, Outcome, Stop};

use super::fakes::*;
use crate::analysis::RowStatus;
use crate::saved::{FailureKind, SolverFailure};
use crate::{Corpus, Model};

const WRONG: RowStatus = RowStatus::Failed(FailureKind::Wrong);

fn liar(fakes: &Fakes, lie: fn(&mut Outcome, &mut [u8])) -> Engine {
    fakes.fake("liar", move |_, outcome, solution| {
        lie(outcome, solution);
        200_000
    })
}

fn always_unique(outcome: &mut Outcome, _: &mut [u8]) {
    *outcome = Outcome::new(outcome.solutions.min(1), Stop::Exhausted);
}

#[test]
fn every_kind_of_lie_is_caught_in_every_model() {
    type Lie = fn(&mut Outcome, &mut [u8]);
    let lies: [(Lie, &str); 8] = [
        (|_, grid| grid.fill(0), "not filled"),
        (|_, grid| grid.swap(14, 15), "its solution is not one"),
        (
            |_, grid| grid.iter_mut().for_each(|digit| *digit = *digit % 4 + 1),
            "the puzzle gives",
        ),
        (always_unique, "it counted 1 solution(s), but j"),
        (
            |it, _| {
                if it.solutions == 1 {
                    *it = Outcome::new(2, Stop::SolutionLimit)
                }
            },
            "counts 1",
        ),
        (
            |it, _| *it = Outcome::new(0, Stop::Exhausted),
            "no solution, but there is one",
        ),
        (|it, _| it.solutions *= 3, "at limit 2"),
        (|it, _| it.stop = Stop::Cancelled, "without a final answer"),
    ];
    for (lie, reason) in lies {
        // `file` asks for one solution, and so cannot see a wrong count.
        for &model in Model::ALL.iter().filter(|&&model| model != Model::File) {
            let mut fakes = Fakes::new();
            (fakes.options.models, fakes.options.budget) = (vec![model], Some(BUDGET / 8));
            let run = fakes.run(&[liar(&fakes, lie), fakes.steady("honest", 500)]);
            let liar = row(&run, model, "liar");
            assert_eq!(
                (liar.status, liar.time),
                (WRONG, None),
                "{reason} in {model}"
            );
            assert!(run.has_wrong_answer() && liar.wrong > 0 && liar.solved < liar.puzzles);
            assert_says(&run, reason);
            assert_eq!(row(&run, model, "honest").status, RowStatus::Ok);
        }
    }
}

#[test]
fn one_late_wrong_answer_voids_every_time_and_prints_its_puzzle() {
    let fakes = Fakes::new();
    let (calls, shown) = (AtomicU64::new(0), Arc::new(std::sync::OnceLock::new()));
    let culprit = shown.clone();
    let flaky = fakes.fake("flaky", move |puzzle, outcome, _| {
        if calls.fetch_add(1, Ordering::Relaxed) == 1000 {
            outcome.solutions = 7;
            culprit.set(puzzle.to_string()).unwrap();
        }
        900_000
    });
    let run = fakes.run(&[flaky, fakes.steady("honest", 500)]);
    let [survey, throughput] = [Model::Survey, Model::Throughput].map(|it| row(&run, it, "flaky"));
    assert_eq!((survey.wrong, survey.time), (0, None));
    assert_eq!((throughput.wrong, throughput.time), (1, None));
    assert_says(&run, shown.get().unwrap());
}

#[test]
fn a_third_algorithm_convicts_a_wrong_reference_and_not_its_victim() {
    let fakes = Fakes::new();
    let engines = [
        liar(&fakes, always_unique),
        fakes.steady("a", 500),
        fakes.steady("b", 900),
    ];
    let run = fakes.finish(
        &fakes
            .bench(&engines, &[mixed()])
            .with_referees(engines.clone()),
    );
    let statuses = ["liar", "a", "b"].map(|name| row(&run, Model::Throughput, name).status);
    assert_eq!(statuses, [WRONG, RowStatus::Ok, RowStatus::Ok]);
}

#[test]
fn two_liars_cannot_vouch_for_each_other() {
    let fakes = Fakes::new();
    let engines = ["one", "two"].map(|name| liar(&fakes, always_unique).with_name(name));
    let run = fakes.run(&engines);
    assert_eq!(
        ["one", "two"].map(|name| row(&run, Model::Survey, name).status),
        [WRONG; 2]
    );
}

#[test]
fn a_time_that_only_its_own_algorithm_vouches_for_does_not_count() {
    let fakes = Fakes::new();
    let engines = [fakes.steady("lone", 500), fakes.steady("lone/avx2", 400)];
    let run = fakes.finish(
        &fakes
            .bench(&engines, &[mixed()])
            .with_referees(engines.clone()),
    );
    let row = row(&run, Model::Throughput, "lone");
    assert_eq!(
        (row.status, row.solved, row.time),
        (RowStatus::Unverified, 0, None)
    );
    assert_says(&run, "lone could not be verified");
}

#[test]
fn a_time_that_only_one_model_lacks_is_named_by_its_model() {
    let fakes = Fakes::new();
    let mut run = fakes.run(&[fakes.steady("lone", 100)]);
    let mut rounds = run
        .samples
        .iter_mut()
        .filter(|it| it.model == Model::Throughput);
    rounds.next().unwrap().fault = Some(crate::saved::FailureKind::Panicked);
    assert_says(&run, "lone is the only solver with a survey time.");
    assert_says(&run, "lone panicked, and lacks a throughput time on mixed.");
}

#[test]
fn a_false_stopwatch_or_a_wrong_answer_on_one_corpus_wins_no_other() {
    let fakes = Fakes::new();
    let engines = ["cheat", "clumsy"].map(|name| fakes.steady(name, 500));
    let mut run = fakes.finish(&fakes.bench(&engines, &[mixed(), corpus("hard", &[UNIQUE], 3)]));
    for sample in run.samples.iter_mut().filter(|it| it.corpus == "hard") {
        sample.fail(match sample.solver.as_str() {
            "cheat" => sudoku_runner::Failure::Lie("it reported 1ns".to_owned()).into(),
            _ => SolverFailure::new(FailureKind::Wrong, "it counted 7"),
        });
    }
    let statuses = ["cheat", "clumsy"].map(|name| row(&run, Model::Throughput, name).status);
    assert_eq!(
        statuses,
        [
            RowStatus::Failed(FailureKind::Lied),
            RowStatus::Disqualified
        ]
    );
    assert_says(&run, "No corpus has a clear winner");
    for warning in [
        "No time of cheat counts, since it lied about its time: it reported 1ns",
        "Wrong answer from clumsy on hard: it counted 7",
    ] {
        assert_eq!(run.to_string().matches(warning).count(), 1, "{warning}");
    }
}

#[test]
fn a_reference_searches_a_puzzle_once_and_a_hopeless_one_is_passed_over() {
    let fakes = Fakes::new();
    let searches = Arc::new(AtomicU64::new(0));
    let counter = searches.clone();
    let able = fakes.fake("able", move |_, _, _| {
        counter.fetch_add(1, Ordering::Relaxed).min(1)
    });
    let bench = fakes.bench(
        &[fakes.steady("a", 500), fakes.steady("b", 900)],
        &[mixed()],
    );
    let run =
        fakes.finish(&bench.with_referees([fakes.steady("hopeless", 9_000_000), able.clone()]));
    assert_eq!(row(&run, Model::Throughput, "a").solved, 30);

    // The searches of the corpus and of the altered puzzles do not depend on how many ask.
    let for_two = searches.swap(0, Ordering::Relaxed);
    let bench = fakes.bench(&[fakes.steady("a", 100)], &[mixed()]);
    fakes.finish(&bench.with_referees([able]));
    assert_eq!(searches.load(Ordering::Relaxed), for_two);
}

fn solved(puzzle: &str, solution: &str) -> Corpus {
    let [puzzle, solution]: [Grid; 2] = [puzzle, solution].map(|line| line.parse().unwrap());
    let mut corpus = Corpus::new("solved", puzzle.shape());
    corpus
        .push_solved(puzzle.as_puzzle(), solution.cells())
        .unwrap();
    corpus
}

#[test]
fn a_solution_column_does_not_hide_a_second_solution() {
    let fakes = Fakes::new();
    let corpus = solved(SEVERAL, "1234341221434321");
    let run = fakes.finish(&fakes.bench(&[liar(&fakes, always_unique)], &[corpus]));
    assert_eq!(row(&run, Model::Throughput, "liar").status, WRONG);
}

#[test]
fn a_known_answer_needs_no_reference_but_yields_to_one() {
    let fakes = Fakes::new();
    let (honest, full) = ([fakes.steady("honest", 500)], "1234341221434321");
    let alone = fakes
        .bench(&honest, &[solved(".234341221434321", full)])
        .with_referees([]);
    for bench in [alone, fakes.bench(&honest, &[solved(SEVERAL, full)])] {
        assert_eq!(
            row(&fakes.finish(&bench), Model::Throughput, "honest").status,
            RowStatus::Ok
        );
    }
}

#[test]
fn a_count_that_only_the_corpus_confirms_is_marked() {
    let fakes = Fakes::new();
    let blank = Grid::parse(sudoku_core::Shape::new(3, 4).unwrap(), &".".repeat(144)).unwrap();
    let (mut solution, mut corpus) = ([0; 144], Corpus::new("large", blank.shape()));
    let mut dlx = real("dlx").build(blank.shape()).unwrap();
    dlx.solve(
        blank.as_puzzle(),
        &sudoku_core::Limits::new(1),
        &mut solution,
    );
    let full = sudoku_core::Puzzle::new(blank.shape(), &solution).unwrap();
    corpus.push_solved(full, &solution).unwrap();
    let marked = |engines: &[Engine]| {
        let bench = fakes.bench(engines, std::slice::from_ref(&corpus));
        let run = fakes.finish(&bench.with_referees(engines.to_vec()));
        run.to_string().contains("taken on trust for 1 ")
    };
    let engines = ["a", "b"].map(|name| fakes.steady(name, 20_000));
    assert!(marked(&engines[..1]) && !marked(&engines));
}
