//! Comparing two runs, on a machine that changes between them.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fakes::*;
use crate::Run;

/// The run as it would have been on a core this much slower, of which it got only one part in
/// `crowd`.
fn on_machine(run: &Run, slowness: f64, crowd: u64) -> Run {
    let mut run = run.clone();
    for sample in &mut run.samples {
        let running = (sample.ns as f64 * slowness.powf(1.2)) as u64;
        (sample.ns, sample.waited_ns) = (running * crowd, Some(running * (crowd - 1)));
        sample.reference_ns = Some((30_000.0 * slowness) as u64);
        sample.reference_mean_ns = sample.reference_ns.map(|ns| ns * crowd);
    }
    run
}

/// Two runs of `a` and `b`. In the second, `b` is slower by a fifth.
fn b_slowed() -> [Run; 2] {
    let fakes = Fakes::new();
    [500, 600].map(|micros| fakes.run(&[fakes.steady("a", 500), fakes.steady("b", micros)]))
}

fn regressed(old: &Run, new: &Run) -> Vec<String> {
    let regressions = old.compare(new).unwrap().regressions(0.05);
    regressions.iter().map(|it| it[..1].to_owned()).collect()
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
    assert_says(&comparison, "+20.0%  +16.5% to +23.7%  slower");
    assert_says(&comparison, "-50.0%  -51.5% to -48.5%  faster");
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

#[test]
fn rows_lost_from_either_run_are_named() {
    let fakes = Fakes::new();
    let [whole, cut] = [500, 500].map(|micros| fakes.run(&[fakes.steady("a", micros)]));
    assert!(whole.compare(&cut).unwrap().losses().is_empty());
    let file = cut.folder.join("samples.csv");
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(file, &text[..=text.trim_end().rfind('\n').unwrap()]).unwrap();
    let cut = Run::open(&cut.folder).unwrap();
    for (old, new, age) in [(&whole, &cut, "new"), (&cut, &whole, "old")] {
        let losses = old.compare(new).unwrap().losses().concat();
        assert_says(
            &losses,
            &format!("the {age} run's samples.csv was cut short"),
        );
    }
}

#[test]
fn measured_drift_is_taken_out_in_either_direction() {
    let [old, new] = b_slowed();
    for (then, now) in [((1.0, 1), (1.15, 3)), ((1.15, 3), (1.0, 1))] {
        let (old, new) = (
            on_machine(&old, then.0, then.1),
            on_machine(&new, now.0, now.1),
        );
        assert_eq!(regressed(&old, &new), ["b"]);
        assert!(!old.compare(&new).unwrap().to_string().contains("faster"));
    }
}

#[test]
fn the_slower_reference_work_of_schema_2_is_no_drift() {
    let [run, _] = b_slowed();
    let (mut old, new) = (on_machine(&run, 1.0, 1), on_machine(&run, 1.0, 1));
    old.manifest.schema_version = 2;
    for sample in &mut old.samples {
        sample.reference_ns = sample.reference_ns.map(|ns| 2 * ns);
    }
    let text = old.compare(&new).unwrap().to_string();
    assert!(text.contains("+0.0%") && !text.contains("slower"), "{text}");
}

#[test]
fn a_solver_that_feels_the_machine_less_than_most_is_not_blamed_for_it() {
    // One round in `period` finds the core slow, which slows the solver by less.
    let flickering = |run: &Run, period: u32| {
        let mut run = on_machine(run, 1.0, 1);
        for sample in run.samples.iter_mut().filter(|it| it.round % period == 0) {
            sample.reference_ns = sample.reference_ns.map(|ns| ns * 2);
            sample.ns = sample.ns * 3 / 2;
        }
        run
    };
    let [old, new] = b_slowed();
    assert_eq!(regressed(&flickering(&old, 2), &flickering(&new, 9)), ["b"]);
}

#[test]
fn a_change_that_drift_could_explain_is_a_doubt_and_says_why() {
    let [old, new] = b_slowed();
    let old = on_machine(&old, 1.0, 1);
    let mut as_child = on_machine(&new, 1.0, 2);
    as_child
        .samples
        .iter_mut()
        .for_each(|it| it.waited_ns = None);
    let mut elsewhere = on_machine(&new, 1.0, 1);
    elsewhere.manifest.shards[0].machine.cpu = "Abacus 9".to_owned();
    for (new, reason) in [
        (on_machine(&new, 1.6, 1), "the machine's speed changed"),
        (as_child, "the machine was busy"),
        (elsewhere, "drift is unknown"),
        (new, "drift is unknown"),
    ] {
        let comparison = old.compare(&new).unwrap();
        assert_says(&comparison, "cannot tell");
        assert_says(&comparison, reason);
        assert!(comparison.regressions(0.05).is_empty(), "{comparison}");
        assert!(!comparison.doubts(0.05).is_empty(), "{comparison}");
    }
}

#[test]
fn runs_that_measured_no_drift_take_it_from_most_solvers() {
    let fakes = Fakes::new();
    let run = |micros: [u64; 3]| {
        fakes.run(&[0, 1, 2].map(|at| fakes.steady(["a", "b", "c"][at], micros[at])))
    };
    assert_eq!(regressed(&run([500; 3]), &run([560, 672, 560])), ["b"]);
}

#[test]
fn many_noisy_results_raise_few_false_alarms_and_together_show_a_slowdown() {
    let fakes = Fakes::new();
    let corpora: Vec<_> = (1..=8).map(|size| corpus("c", &[UNIQUE], size)).collect();
    let engines = ["a", "b", "c"].map(|name| fakes.steady(name, 4000));
    let run = on_machine(&fakes.finish(&fakes.bench(&engines, &corpora)), 1.0, 1);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut noisy = |slowness_of_b: f64| {
        let mut run = run.clone();
        for sample in &mut run.samples {
            let slowness = if sample.solver == "b" {
                slowness_of_b
            } else {
                1.0
            };
            sample.ns = (sample.ns as f64 * slowness * rng.random_range(0.7..1.3)) as u64;
        }
        run
    };
    let alarms = (0..20).filter(|_| !regressed(&noisy(1.0), &noisy(1.0)).is_empty());
    assert!(alarms.count() <= 1);
    let slowed = regressed(&noisy(1.0), &noisy(1.2));
    assert!(!slowed.is_empty() && slowed.iter().all(|solver| solver == "b"));
    assert_says(
        &noisy(1.0).compare(&noisy(1.0)).unwrap(),
        "rounds vary too much",
    );
}
