//! Who runs what, for how long, and what is concluded.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sudoku_core::{Engine, Feature, Outcome, Stop};

use super::fakes::*;
use crate::analysis::{Gap, RowStatus};
use crate::saved::FailureKind;
use crate::saved::mix;
use crate::views::text_table::WIDTH;
use crate::{Model, Run};

#[test]
fn the_ranking_has_the_true_times_and_keeps_to_the_budget() {
    let fakes = Fakes::new();
    let run = fakes.run(&[
        fakes.steady("slow", 4000),
        fakes.steady("fast", 100),
        fakes.steady("middle", 250),
    ]);
    assert!(
        (BUDGET * 9 / 10..=BUDGET).contains(&fakes.now()),
        "{:?}",
        fakes.now()
    );
    for (name, rank, micros) in [
        ("fast", 1, 100.0),
        ("middle", 2, 250.0),
        ("slow", 3, 4000.0),
    ] {
        let row = row(&run, Model::Throughput, name);
        assert_eq!(
            (row.rank, row.time.unwrap().value),
            (Some(rank), micros * 1e3)
        );
        assert_eq!(row.best_round_ns(), Some(micros * 1e3));
        assert_eq!(
            row.ratio.map_or(1.0, |ratio| ratio.estimate.value),
            micros / 100.0
        );
    }
    assert_says(&run, "On mixed, fast is 2.50x as fast as middle.");
}

#[test]
fn the_interval_of_a_slow_solver_allows_for_its_sample_of_a_sorted_corpus() {
    let mut fakes = Fakes::new();
    fakes.options.as_given = true;
    // The cheap puzzles come first, and the slow solver has time for few.
    let by_givens = |name, factor: u64| {
        fakes.fake(name, move |puzzle, _, _| {
            factor * if puzzle.givens() > 1 { 10_000 } else { 50_000 }
        })
    };
    let kinds: Vec<&str> = [[UNIQUE; 100], [SEVERAL; 100]].concat();
    let engines = [by_givens("fast", 1), by_givens("slow", 300)];
    let run = fakes.finish(&fakes.bench(&engines, &[corpus("sorted", &kinds, 200)]));
    let [fast, slow] = ["fast", "slow"].map(|name| row(&run, Model::Throughput, name));
    assert!(fast.puzzles == 200 && slow.puzzles < 200);
    let quotient = slow.time.unwrap().value / fast.time.unwrap().value;
    let ratio = slow.ratio.unwrap().estimate;
    let (low, high) = ratio.interval.unwrap();
    assert!((ratio.value / quotient - 1.0).abs() < 1e-9);
    assert!(low < 290.0 && 310.0 < high, "{ratio:?}");
}

#[test]
fn a_batch_engine_gets_full_slices() {
    let fakes = Fakes::new();
    let batch = fakes.steady("batch", 20).with_features(&[Feature::Batch]);
    let run = fakes.run(&[batch, fakes.steady("link", 200), fakes.steady("slow", 5000)]);
    let batch = row(&run, Model::Throughput, "batch");
    assert!((batch.samples.iter().flat_map(|sample| &sample.slices)).all(|it| it.puzzles >= 256));
    let ratio = row(&run, Model::Throughput, "slow").ratio.unwrap();
    assert!((ratio.estimate.value - 250.0).abs() < 1e-9);
}

#[test]
fn solvers_share_a_rounds_bytes_and_rounds_differ_unless_as_given() {
    for as_given in [false, true] {
        let mut fakes = Fakes::new();
        fakes.options.as_given = as_given;
        let run = fakes.run(&[fakes.steady("a", 500), fakes.steady("b", 500)]);
        let inputs = |name| -> Vec<&str> {
            let samples = row(&run, Model::Throughput, name).samples;
            samples.iter().map(|sample| sample.input.as_str()).collect()
        };
        assert_eq!(inputs("a"), inputs("b"));
        let different = inputs("a").into_iter().collect::<HashSet<_>>().len();
        assert!(inputs("a").len() > 5);
        assert_eq!(different, if as_given { 1 } else { inputs("a").len() });
    }
}

#[test]
fn nobody_keeps_the_core_for_long_even_in_long_rounds() {
    let mut fakes = Fakes::new();
    (fakes.options.models, fakes.options.as_given) = (vec![Model::Throughput], true);
    fakes.options.budget = Some(Duration::from_secs(12));
    let calls = Arc::new(Mutex::new(Vec::new()));
    let logging = |name: &'static str| {
        let calls = calls.clone();
        fakes.fake(name, move |_, _, _| {
            calls.lock().unwrap().push(name);
            1_000_000
        })
    };
    let run = fakes.finish(&fakes.bench(
        &[logging("a"), logging("b")],
        &[corpus("long", &[UNIQUE], 500)],
    ));
    assert_eq!(row(&run, Model::Throughput, "b").samples[0].puzzles, 500);
    // `a` has a twin, and `b` may end one turn, be audited, and begin the next.
    let calls = calls.lock().unwrap();
    let spells = calls
        .chunk_by(|a, b| a == b)
        .filter(|spell| spell[0] == "b");
    assert!(spells.map(<[_]>::len).max().unwrap() <= 170);
}

#[test]
fn a_time_out_is_a_lower_bound_and_two_end_the_corpus() {
    let mut fakes = Fakes::new();
    fakes.options.models = Model::ALL.to_vec();
    let run = fakes.run(&[fakes.steady("fine", 500), fakes.steady("stuck", 1_000_000)]);
    for model in [Model::Survey, Model::Throughput, Model::Latency] {
        let stuck = row(&run, model, "stuck");
        assert_eq!(
            (stuck.status, stuck.solved, stuck.timeouts, stuck.solves),
            (RowStatus::TimedOut, 0, 2, 2)
        );
        assert_eq!(stuck.time.unwrap().value, 50e6);
    }
    assert_says(&run, ">= 50.0 ms");
    assert_eq!(row(&run, Model::Throughput, "stuck").rank, None);
    assert!(!run.has_wrong_answer());
}

#[test]
fn a_solver_that_swallows_the_budget_leaves_the_others_their_intervals() {
    let mut fakes = Fakes::new();
    fakes.options.timeout = Some(BUDGET * 2);
    let stuck = fakes.steady("stuck", 100_000_000);
    let run = fakes.run(&[stuck, fakes.steady("a", 500), fakes.steady("b", 1000)]);
    assert_says(&run, "a is 2.00x as fast as b");
    assert_says(&run, "overran its budget");
    assert_eq!(
        row(&run, Model::Throughput, "stuck").status,
        RowStatus::Failed(FailureKind::Skipped)
    );
    assert!(fakes.now() < BUDGET * 3, "{:?}", fakes.now());
}

#[test]
fn a_win_over_a_lower_bound_is_one_and_solving_nothing_wins_nothing() {
    let fakes = Fakes::new();
    let engines = [fakes.steady("stuck", 1_000_000), fakes.steady("fine", 500)];
    let run = fakes.finish(&fakes.bench(&engines, &[mixed(), mixed()]));
    assert_says(&run, "by >= 100x to >= 100x");
    assert_says(&fakes.run(&engines[..1]), "no solver solved a puzzle");
}

#[test]
fn giving_up_early_wins_nothing() {
    let fakes = Fakes::new();
    let quitter = fakes.fake("quitter", |_, outcome, _| {
        *outcome = Outcome::new(0, Stop::Timeout);
        1
    });
    let run = fakes.run(&[quitter, fakes.steady("honest", 500)]);
    assert_eq!(row(&run, Model::Throughput, "honest").rank, Some(1));
}

#[test]
fn the_best_solver_finishes_the_survey_and_the_slow_run_a_prefix() {
    let fakes = Fakes::new();
    let engines = [fakes.steady("best", 800), fakes.steady("slow", 9000)];
    let run = fakes.finish(&fakes.bench(&engines, &[corpus("large", &[UNIQUE], 2000)]));
    assert_eq!(row(&run, Model::Survey, "best").solved, 2000);
    let slow = row(&run, Model::Survey, "slow");
    assert_eq!((slow.status, slow.timeouts), (RowStatus::Ok, 0));
    assert!(slow.puzzles < 100 && slow.answers.iter().map(|it| it.index).eq(0..slow.puzzles));
}

#[test]
fn a_solver_that_cannot_run_gets_a_row_with_the_reason() {
    let fakes = Fakes::new();
    let run = fakes.run(&[
        fakes.steady("large-only", 1).with_sides(9..=9),
        Engine::unavailable("exotic", "", "needs a quantum core"),
        fakes.fake("fragile", |_, _, _| panic!("out of ideas")),
        fakes.steady("fine", 500),
    ]);
    for (name, fault, reason) in [
        ("large-only", FailureKind::Unsupported, "does not solve 4x4"),
        ("exotic", FailureKind::Skipped, "needs a quantum core"),
        ("fragile", FailureKind::Panicked, "out of ideas"),
    ] {
        for model in [Model::Survey, Model::Throughput] {
            let row = row(&run, model, name);
            assert_eq!((row.status, row.time), (RowStatus::Failed(fault), None));
            assert_says(&row.reason, reason);
        }
    }
    assert!(run.is_complete() && row(&run, Model::Throughput, "fine").solved == 30);
    assert_says(&run, "fragile panicked, and lacks a time on mixed.");
}

#[test]
fn a_run_with_no_solver_that_this_machine_can_run_is_refused() {
    let fakes = Fakes::new();
    let exotic = Engine::unavailable("exotic", "", "needs a quantum core");
    let folder = fakes.new_folder();
    let error = fakes.bench(&[exotic], &[mixed()]).run(&folder).unwrap_err();
    assert_says(&error, "exotic is unavailable: needs a quantum core");
    assert!(!folder.exists());
}

#[test]
fn the_tables_fit_a_small_terminal() {
    let mut fakes = Fakes::new();
    fakes.options.models = Model::ALL.to_vec();
    let run = fakes.finish(&fakes.bench(
        &[
            fakes.steady("constraint", 100),
            fakes.steady("constraint", 100),
            fakes.steady("backtrack", 9000),
            fakes.steady("stuck", 1_000_000),
            fakes.fake("fragile", |_, _, _| panic!("out of ideas")),
        ],
        &[mixed(), corpus("several-solutions", &[SEVERAL], 1200)],
    ));
    let text = format!("{run}{}", run.compare(&run).unwrap());
    for line in text.lines().filter(|line| line.starts_with(' ')) {
        let is_condition = ["machine", "build"].map(|it| line.trim().starts_with(it));
        assert!(
            line.chars().count() <= WIDTH || is_condition.contains(&true),
            "{line}"
        );
    }
    for words in [
        "ran part of the corpus",
        "2 timed out",
        "out of ideas",
        " tie ",
    ] {
        assert_says(&text, words);
    }
}

#[test]
fn latency_has_the_tail_that_the_mean_hides() {
    let mut fakes = Fakes::new();
    fakes.options.models = vec![Model::Latency];
    let spiky = fakes.fake("spiky", |puzzle, _, _| {
        if puzzle.givens() == 1 {
            900_000
        } else {
            100_000
        }
    });
    let kinds = [vec![UNIQUE; 19], vec![SEVERAL]].concat();
    let run = fakes.finish(&fakes.bench(&[spiky], &[corpus("spikes", &kinds, 20)]));
    let quantiles = row(&run, Model::Latency, "spiky").quantiles_ns();
    assert_eq!(quantiles, [100_000, 100_000, 900_000, 900_000].map(Some));
}

#[test]
fn scaling_verifies_the_same_puzzles_on_each_number_of_threads() {
    let mut fakes = Fakes::new();
    (fakes.options.models, fakes.options.threads) = (vec![Model::Scaling], 3);
    let run = fakes.run(&[fakes.steady("any", 500)]);
    let first_round = run
        .samples
        .iter()
        .filter(|it| it.round == 0 && it.puzzles > 0);
    let (threads, work): (Vec<_>, HashSet<_>) = first_round
        .map(|it| (it.threads, (&it.input, it.solutions, it.misses.len())))
        .unzip();
    assert_eq!((threads, work.len()), (vec![1, 2, 3], 1));
    assert_eq!(row(&run, Model::Scaling, "any").solved, 30);
}

#[test]
fn a_budget_too_small_for_an_interval_says_so() {
    let mut fakes = Fakes::new();
    fakes.options.budget = Some(Duration::from_millis(50));
    let run = fakes.run(&[fakes.steady("a", 5000), fakes.steady("b", 9000)]);
    assert_eq!(
        row(&run, Model::Throughput, "b").ratio.unwrap().gap,
        Gap::NoInterval
    );
    assert_says(&run, "Too few rounds for an interval on mixed");
}

#[test]
fn the_conclusion_names_each_winner_and_calls_a_lead_with_no_interval_a_lead() {
    let mut fakes = Fakes::new();
    let picky = fakes.fake("picky", |puzzle, _, _| 1_000_000 * puzzle.givens() as u64);
    let engines = [picky, fakes.steady("steady", 2000)];
    let corpora = [
        corpus("sparse", &[SEVERAL], 3),
        corpus("dense", &[UNIQUE], 3),
    ];
    let run = fakes.finish(&fakes.bench(&engines, &corpora));
    assert_says(
        &run,
        "picky wins on sparse, at 2.00x the speed of the runner-up.",
    );
    assert_says(&run, "steady wins on dense, at 2.00x");
    fakes.options.models = vec![Model::Survey];
    let run = fakes.finish(&fakes.bench(&engines, &corpora));
    assert_says(&run, "picky leads on sparse by 2.00x, with no interval.");
}

/// Ten runs of a solver and a copy of it, on a machine that drifts by 30% and stalls now and then.
fn noisy_runs(copy_percent: u64) -> impl Iterator<Item = Run> {
    (0..10).map(move |seed| {
        let mut fakes = Fakes::new();
        (fakes.options.seed, fakes.options.models) = (seed, vec![Model::Throughput]);
        let calls = Arc::new(AtomicU64::new(0));
        let noisy = |percent: u64| {
            let calls = calls.clone();
            fakes.fake("solver", move |_, _, _| {
                let call = calls.fetch_add(1, Ordering::Relaxed);
                let drift = 100 + mix(seed, call / 500) % 30;
                let stall = if mix(!seed, call).is_multiple_of(200) {
                    2_000_000
                } else {
                    0
                };
                50 * drift * percent + stall
            })
        };
        fakes.run(&[noisy(100), noisy(copy_percent)])
    })
}

#[test]
fn a_solver_entered_twice_is_indistinguishable() {
    let tied = noisy_runs(100).filter(|run| run.to_string().contains("are indistinguishable"));
    assert!(tied.count() >= 9);
}

#[test]
fn a_copy_slowed_by_a_tenth_is_caught() {
    let gap = |run: Run| {
        row(&run, Model::Throughput, "solver#2")
            .ratio
            .map(|ratio| ratio.gap)
    };
    assert!(
        noisy_runs(110)
            .filter_map(gap)
            .filter(|&gap| gap == Gap::Slower)
            .count()
            >= 9
    );
}

#[test]
fn the_conclusion_sums_up_many_wins_and_starts_with_the_first_corpus() {
    let fakes = Fakes::new();
    let picky = fakes.fake("picky", |puzzle, _, _| 1_000_000 * puzzle.givens() as u64);
    let engines = [picky, fakes.steady("steady", 2000)];
    let dense = ["a", "b", "c", "d"].map(|name| corpus(name, &[UNIQUE], 3));
    let run = fakes.finish(&fakes.bench(&engines, &dense));
    assert_says(&run, "steady wins on all 4 of the 4x4 corpora");

    let sparse = ["e", "f", "g", "h"].map(|name| corpus(name, &[SEVERAL], 3));
    let both: Vec<_> = dense.into_iter().chain(sparse).collect();
    let text = fakes.finish(&fakes.bench(&engines, &both)).to_string();
    let position = |name| {
        text.find(&format!("{name} wins on 4 of the 8 corpora"))
            .unwrap()
    };
    assert!(position("steady") < position("picky"), "{text}");
}
