//! Reproducing and merging.

use std::collections::BTreeSet;

use sudoku_core::{Engine, Grid};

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
        let samples = run.samples.iter().filter(|it| it.puzzles > 0);
        samples
            .map(|it| (it.solver.clone(), it.model, it.round, it.input.clone()))
            .collect()
    };
    assert_eq!(inputs(&old), inputs(reproduction.run().unwrap()));
    assert_says(
        &reproduction,
        "1.00 ms   2.00  2.00 to 2.00   1.50 ms   3.00  3.00 to 3.00",
    );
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
fn another_build_may_search_differently_but_must_give_the_same_verdicts() {
    let fakes = Fakes::new();
    let mut old = fakes.run(&[fakes.steady("a", 500), fakes.steady("b", 500)]);
    old.manifest.build.commit = Some("37f284c".to_owned());
    let busier = fakes.fake("a", |_, outcome, _| {
        outcome.guesses += 1;
        500_000
    });
    let reproduction = replay(&fakes, &old, &[busier, fakes.steady("b", 500)], &[mixed()]);
    assert!(reproduction.matched(), "{reproduction}");
    assert_says(&reproduction, "The search of a has changed");
    assert!(!reproduction.to_string().contains("search of b"));

    let hasty = fakes.fake("a", |_, outcome, _| {
        (outcome.guesses, outcome.solutions) = (0, outcome.solutions.min(1));
        500_000
    });
    assert!(!replay(&fakes, &old, &[hasty], &[mixed()]).matched());
}

#[test]
fn a_slower_replay_keeps_its_progress_within_its_total_and_shows_latency() {
    let mut fakes = Fakes::new();
    fakes.options.models = vec![Model::Survey, Model::Throughput, Model::Latency];
    let old = fakes.run(&[fakes.steady("a", 500), fakes.steady("b", 1000)]);
    let (sender, receiver) = std::sync::mpsc::channel();
    let slower = [fakes.steady("a", 1500), fakes.steady("b", 3000)];
    let bench = (fakes.bench(&slower, &[mixed()]))
        .with_progress(move |it| sender.send((it.elapsed, it.budget)).unwrap());
    let reproduction = bench.reproduce(&old, fakes.new_folder()).unwrap();
    assert_says(&reproduction, "mixed: latency, as a multiple");
    let seen: Vec<_> = receiver.try_iter().collect();
    assert!(seen.iter().all(|(elapsed, total)| elapsed <= total));
    let (end, foreseen) = (seen[seen.len() - 1].0, seen[seen.len() / 2].1);
    assert!(end > 2 * BUDGET && foreseen.abs_diff(end) < end / 5);
}

#[test]
fn the_slowest_puzzles_are_the_isomorphs_that_were_timed() {
    let mut fakes = Fakes::new();
    // The cost depends on where the givens stand, so it differs between isomorphs.
    let cost = |cells: &[u8]| -> u64 {
        let terms = cells
            .iter()
            .zip(1..)
            .map(|(&it, place)| u64::from(it) * place);
        10_000 * terms.sum::<u64>()
    };
    let engines = [fakes.fake("a", move |puzzle, _, _| cost(puzzle.cells()))];
    let shards = [1, 2].map(|number| {
        (fakes.options.shard, fakes.options.shards) = (number, 2);
        fakes.run(&engines)
    });
    let run = Run::merge(&shards, fakes.new_folder()).unwrap();
    let slowest = run.slowest("a", &[mixed()], 6).unwrap();
    let costs = slowest
        .iter()
        .map(|it| cost(it.line.parse::<Grid>().unwrap().cells()));
    let mut times: Vec<u64> = run.puzzles.iter().map(|row| row.ns).collect();
    times.sort_by(|a, b| b.cmp(a));
    assert_eq!(costs.collect::<Vec<_>>(), times[..6]);
    assert_says(&run.slowest("z", &[mixed()], 6).unwrap_err(), "it has a");
    let changed = [corpus("mixed", &[UNIQUE], 30)];
    assert_says(&run.slowest("a", &changed, 6).unwrap_err(), "have changed");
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
