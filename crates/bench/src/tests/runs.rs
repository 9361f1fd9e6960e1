//! Reproducing, comparing and merging.

use std::collections::BTreeSet;

use sudoku_core::Engine;

use super::fakes::*;
use crate::{Corpus, Model, Reproduction, Run};

fn replay(fakes: &Fakes, old: &Run, engines: &[Engine], corpora: &[Corpus]) -> Reproduction {
    fakes
        .bench(engines, corpora)
        .reproduce(old, fakes.new_folder())
        .unwrap()
}

#[test]
fn a_replay_runs_the_recorded_prefixes_whatever_the_new_speeds() {
    let mut fakes = Fakes::new();
    fakes.options.models = Model::ALL.to_vec();
    let old = fakes.run(&[
        fakes.steady("a", 500),
        fakes.steady("b", 1000),
        fakes.steady("b", 1000),
    ]);
    fakes.options.seed += 1;
    let reproduction = replay(
        &fakes,
        &old,
        &[fakes.steady("b", 1500), fakes.steady("a", 500)],
        &[mixed()],
    );
    assert!(reproduction.matched(), "{reproduction}");
    let inputs = |run: &Run| -> BTreeSet<_> {
        let samples = run.samples.iter();
        samples
            .map(|it| (it.solver.clone(), it.model, it.round, it.input.clone()))
            .collect()
    };
    assert_eq!(inputs(&old), inputs(reproduction.run().unwrap()));
    assert_says(&reproduction, "2.00  2.00 to 2.00       3.00  3.00 to 3.00");
}

#[test]
fn a_replay_ends_by_naming_the_solvers_that_it_could_not_check() {
    let fakes = Fakes::new();
    let old = fakes.run(&["a", "gone", "exotic"].map(|name| fakes.steady(name, 500)));
    let exotic = Engine::unavailable("exotic", "", "needs a quantum core");
    assert_says(
        &replay(&fakes, &old, &[fakes.steady("a", 500), exotic], &[mixed()]),
        "Reproduced. Not replayed, and so not checked: gone and exotic.",
    );
}

#[test]
fn other_counters_fail_a_replay_only_on_the_same_backend() {
    let fakes = Fakes::new();
    let old = fakes.run(&[fakes.steady("a", 500)]);
    let busier = fakes.fake("a", |_, outcome, _| {
        outcome.guesses += 1;
        500_000
    });
    let reproduction = replay(&fakes, &old, std::slice::from_ref(&busier), &[mixed()]);
    assert!(!reproduction.matched());
    assert_says(&reproduction, "a on mixed, index 0");
    let reproduction = replay(&fakes, &old, &[busier.with_backend("neon")], &[mixed()]);
    assert!(reproduction.matched());
    assert_says(&reproduction, "a ran on scalar, and now runs on neon");
}

#[test]
fn another_verdict_or_seed_or_corpus_fails_a_replay() {
    let fakes = Fakes::new();
    let engines = [fakes.steady("a", 500)];
    let old = fakes.run(&engines);
    let (mut other_verdict, mut other_seed) = (old.clone(), old.clone());
    other_verdict.puzzles[3].verdict = "none".to_owned();
    other_seed.manifest.options.seed += 1;
    for (old, corpus, words) in [
        (&other_verdict, mixed(), "verdicts  1 of"),
        (&other_seed, mixed(), "a on mixed, survey round 0"),
        (
            &old,
            corpus("mixed", &[UNIQUE], 30),
            "The corpus mixed has changed",
        ),
        (
            &old,
            corpus("other", &[UNIQUE], 30),
            "The corpus mixed (built in) is missing",
        ),
    ] {
        let reproduction = replay(&fakes, old, &engines, &[corpus]);
        assert!(!reproduction.matched());
        assert_says(&reproduction, words);
    }
}

#[test]
fn a_comparison_finds_the_regressions_past_its_threshold() {
    let mut fakes = Fakes::new();
    let old = fakes.run(&["same", "worse", "better", "broken"].map(|name| fakes.steady(name, 500)));
    let broken = fakes.fake("broken", |_, _, _| panic!("broken"));
    let new = fakes.run(&[
        fakes.steady("same", 500),
        fakes.steady("worse", 600),
        fakes.steady("better", 250),
        broken,
    ]);
    let comparison = old.compare(&new).unwrap();
    assert_says(&comparison, "+20.0%  +20.0% to +20.0%  slower");
    assert_says(&comparison, "-50.0%  -50.0% to -50.0%  faster");
    let broke = "broken on mixed (throughput): 500 µs, now panicked";
    assert_eq!(
        comparison.regressions(0.1),
        ["worse on mixed (throughput): 500 µs, now 600 µs", broke]
    );
    assert_eq!(comparison.regressions(0.25), [broke]);

    let mut cut_short = old.clone();
    cut_short.samples.retain(|sample| sample.solver != "same");
    assert_eq!(
        old.compare(&cut_short).unwrap().regressions(0.1),
        ["same on mixed (throughput): 500 µs, now not started"]
    );

    let changed = fakes.finish(&fakes.bench(
        &[fakes.steady("same", 500)],
        &[corpus("mixed", &[UNIQUE], 3)],
    ));
    assert_says(
        &old.compare(&changed).unwrap_err(),
        "share no solver on the same corpus",
    );
    fakes.options.limit = 1;
    assert_says(
        &old.compare(&fakes.run(&[fakes.steady("same", 500)]))
            .unwrap_err(),
        "limit 2 and at limit 1",
    );
}

fn shard(fakes: &mut Fakes, number: u32, of: u32) -> Run {
    (fakes.options.shard, fakes.options.shards) = (number, of);
    let engines = [fakes.steady("a", 1000), fakes.steady("b", 2000)];
    fakes.finish(&fakes.bench(&engines, &[mixed(), corpus("tiny", &[UNIQUE], 1)]))
}

#[test]
fn merged_shards_have_the_answers_of_one_run_and_can_be_replayed() {
    let mut fakes = Fakes::new();
    let whole = shard(&mut fakes, 1, 1);
    let shards = [3, 1, 2].map(|number| shard(&mut fakes, number, 3));
    let merged = Run::open(Run::merge(&shards, fakes.new_folder()).unwrap().folder).unwrap();
    let answers = |run: &Run| {
        let mut rows: Vec<String> = run.puzzles.iter().map(|row| format!("{row:?}")).collect();
        rows.sort();
        rows
    };
    assert!(merged.is_complete() && merged.puzzles.len() == 62);
    assert_eq!(answers(&merged), answers(&whole));
    assert_says(
        &merged.compare(&shards[0]).unwrap(),
        "The share of each corpus was all, and is now shard 3/3.",
    );
    let b = row(&merged, Model::Throughput, "b");
    assert_eq!((b.solved, b.ratio.unwrap().estimate.value), (30, 2.0));
    let engines = [fakes.steady("a", 1), fakes.steady("b", 1)];
    assert!(
        replay(
            &fakes,
            &merged,
            &engines,
            &[mixed(), corpus("tiny", &[UNIQUE], 1)]
        )
        .matched()
    );
}

#[test]
fn a_merge_names_missing_shards_and_refuses_strangers_and_duplicates() {
    let mut fakes = Fakes::new();
    let [one, two, three] = [1, 2, 3].map(|number| shard(&mut fakes, number, 3));
    let partial = Run::merge(&[one.clone(), three], fakes.new_folder()).unwrap();
    assert!(!partial.is_complete());
    assert_says(&partial, "Missing shards: 2/3.");
    assert!(
        Run::merge(&[partial.clone(), two], fakes.new_folder())
            .unwrap()
            .is_complete()
    );

    let of_two = shard(&mut fakes, 2, 2);
    fakes.options.seed += 1;
    let reseeded = shard(&mut fakes, 2, 3);
    for (other, words) in [
        (one, "duplicate shard 1/3"),
        (of_two, "number of shards"),
        (reseeded, "the seed"),
    ] {
        let folder = fakes.new_folder();
        assert_says(
            &Run::merge(&[partial.clone(), other], &folder).unwrap_err(),
            words,
        );
        assert!(!folder.exists());
    }
}
