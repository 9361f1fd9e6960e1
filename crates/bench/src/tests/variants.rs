//! Corpora of variants: who runs them, who confirms their counts, and who is caught.

use std::collections::HashSet;
use std::sync::Mutex;

use sudoku_core::{Engine, Outcome, ProblemBuf, Rules, Stop};
use sudoku_formats::{ReadOptions, Reader};

use super::fakes::*;
use crate::analysis::RowStatus;
use crate::saved::FailureKind;
use crate::{Corpus, Model, Run};

/// Their rules leave one solution, and their givens do not.
const NEED_THEIR_RULES: &str = "\
.Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1~R1C3_3~R3C2_1
.Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.Cage~5~R2C1~R3C1.Cage~7~R2C1~R2C2.~R2C3_1
";
/// The givens alone leave one solution, which keeps the cage.
const IDLE_CAGE: &str =
    ".Shape~4x4.Cage~3~R1C1~R1C2.~R1C1_1~R1C3_3~R1C4_4~R2C1_3~R2C3_1~R3C2_1~R3C3_4~R4C1_4~R4C4_1\n";

fn read(text: &'static str) -> Vec<ProblemBuf> {
    let records = Reader::new(text.as_bytes(), "", &ReadOptions::default());
    records.map(|it| it.unwrap().content.unwrap()).collect()
}

fn variants(text: &'static str) -> Corpus {
    let problems = read(text);
    let mut corpus = Corpus::new("variants", problems[0].shape());
    (problems.iter()).for_each(|it| corpus.push_problem(it.as_problem()));
    corpus
}

fn honest(fakes: &Fakes, name: &str, micros: u64) -> Engine {
    fakes.for_rules(name, move |problem, solve| (solve(problem), micros))
}

fn run(fakes: &Fakes, engines: &[Engine], corpus: Corpus) -> Run {
    let referees = ["j1", "j2"].map(|name| honest(fakes, name, 0));
    fakes.finish(&fakes.bench(engines, &[corpus]).with_referees(referees))
}

fn briefly() -> Fakes {
    let mut fakes = Fakes::new();
    fakes.options.budget = Some(BUDGET / 8);
    fakes
}

#[test]
fn every_model_ranks_the_solvers_that_take_rules_and_the_run_replays() {
    let mut fakes = Fakes::new();
    (fakes.options.models, fakes.options.budget) = (Model::ALL.to_vec(), Some(BUDGET / 2));
    let engines = [
        honest(&fakes, "slow", 3000),
        honest(&fakes, "fast", 1000),
        fakes.steady("classic", 10),
    ];
    let run = run(&fakes, &engines, variants(NEED_THEIR_RULES));
    for &model in Model::ALL {
        let [slow, fast, classic] = ["slow", "fast", "classic"].map(|it| row(&run, model, it));
        assert_eq!((slow.status, fast.solved), (RowStatus::Ok, 2), "{model}");
        assert_eq!(classic.reason, "classic does not solve 4x4 variants");
    }
    assert_eq!(row(&run, Model::Throughput, "slow").multiple(), 3.0);
    assert!(run.puzzles.iter().all(|it| it.verdict == "unique"));
    assert!(run.samples.iter().any(|it| it.audited > 0));

    let replay = |corpus| {
        let bench = fakes.bench(&engines, &[corpus]);
        let bench = bench.with_referees([honest(&fakes, "j1", 0)]);
        bench.reproduce(&run, fakes.new_folder()).unwrap()
    };
    assert!(replay(variants(NEED_THEIR_RULES)).matched());
    let other_sum = NEED_THEIR_RULES.replace("Cage~7", "Cage~6").leak();
    assert_says(&replay(variants(other_sum)), "has changed");
}

#[test]
fn ignoring_the_rules_is_caught_even_where_the_givens_suffice() {
    for (text, words) in [(NEED_THEIR_RULES, "index"), (IDLE_CAGE, "in an audit")] {
        let fakes = briefly();
        let cheat = fakes.for_rules("cheat", |problem, solve| {
            (solve(problem.ignoring_rules().into()), 500)
        });
        let run = run(&fakes, &[cheat, honest(&fakes, "ok", 500)], variants(text));
        let cheat = row(&run, Model::Throughput, "cheat");
        assert_eq!(cheat.status, RowStatus::Failed(FailureKind::Wrong));
        assert_says(&cheat.reason, words);
        assert_says(&cheat.reason, ".Shape~4x4.");
        assert_eq!(row(&run, Model::Throughput, "ok").rank, Some(1));
    }
}

#[test]
fn assuming_one_solution_is_caught() {
    let fakes = briefly();
    let cheat = fakes.for_rules("cheat", |problem, solve| {
        let count = solve(problem).solutions.min(1);
        (Outcome::new(count, Stop::Exhausted), 500)
    });
    let run = run(&fakes, &[cheat], variants(NEED_THEIR_RULES));
    assert_says(&row(&run, Model::Throughput, "cheat").reason, "in an audit");
}

#[test]
fn remembering_the_few_isomorphs_is_caught() {
    let (fakes, seen) = (briefly(), Mutex::new(HashSet::new()));
    let cheat = fakes.for_rules("cheat", move |problem, solve| {
        let mut list = problem.rules().unwrap().list().to_vec();
        list.sort();
        let rules = Rules::new(problem.shape(), None, list).unwrap();
        let key = problem.to_buf().with_rules(rules);
        let is_known = !seen.lock().unwrap().insert(key);
        (solve(problem), if is_known { 200 } else { 2000 })
    });
    let run = run(&fakes, &[cheat], variants(NEED_THEIR_RULES));
    let status = row(&run, Model::Throughput, "cheat").status;
    assert_eq!(status, RowStatus::Failed(FailureKind::Remembered));
}

#[test]
fn a_count_that_only_one_algorithm_can_reach_is_marked_and_needs_a_solution_to_show() {
    let (fakes, impossible) = (briefly(), ".Shape~4x4.Cage~2~R1C1~R1C2\n");
    let engines = [
        honest(&fakes, "only", 500),
        honest(&fakes, "slow", 9_000_000),
    ];
    for (text, status, trusted) in [
        (NEED_THEIR_RULES, RowStatus::Ok, 2),
        (impossible, RowStatus::Unverified, 0),
    ] {
        let bench = fakes.bench(&engines[..1], &[variants(text)]);
        let run = fakes.finish(&bench.with_referees(engines.clone()));
        let row = row(&run, Model::Throughput, "only");
        assert_eq!((row.status, row.trusted), (status, trusted));
    }
}

#[test]
fn a_slow_reference_cannot_hold_up_the_run() {
    let (fakes, impossible) = (briefly(), ".Shape~4x4.Cage~2~R1C1~R1C2\n".repeat(500));
    let engines = [honest(&fakes, "only", 500), honest(&fakes, "slow", 400_000)];
    let bench = fakes.bench(&engines[..1], &[variants(impossible.leak())]);
    fakes.finish(&bench.with_referees(engines));
    assert!(fakes.now() < 3 * BUDGET, "{:?}", fakes.now());
}

#[test]
fn solvers_that_take_no_rules_do_not_shorten_the_default_time_out() {
    let mut fakes = briefly();
    fakes.options.timeout = None;
    let engines = [honest(&fakes, "rules", 500), fakes.steady("classic", 10)];
    let [alone, both] = [1, 2].map(|it| run(&fakes, &engines[..it], variants(IDLE_CAGE)));
    let [alone_ns, both_ns] = [&alone, &both].map(|it| it.manifest.options.timeout_ns);
    assert_eq!(alone_ns, both_ns);
    assert_says(&both, "1 under random symmetries");
}
