//! The page and the chart of made-up runs, read back by an XML parser.

use std::collections::HashSet;

use roxmltree::{Document, Node};

use super::{chart, render};
use crate::analysis::Analysis;
use crate::saved::{
    Build, Check, FailureKind, Machine, MissedPuzzle, PuzzleRow, SCHEMA, Sample, Slice,
};
use crate::{Model, Run};

const TIMEOUT_NS: u64 = 2_000_000_000;
const ROUNDS: u32 = 6;

/// A complete run in which each solver takes ten times as long as the one before it.
fn run(solvers: &[&str], corpora: &[&str], puzzles: usize, models: &[Model]) -> Run {
    let solver = |name| serde_json::json!({ "name": name, "engine": name, "backend": name, "command": name });
    let corpus = |name| {
        serde_json::json!({
            "name": name, "grid": "9x9", "boxes": "3x3", "puzzles": puzzles,
            "sha256": name, "paths": [name],
        })
    };
    let manifest = serde_json::json!({
        "schema_version": SCHEMA,
        "complete": true,
        "options": {
            "models": models, "limit": 2, "budget_ns": 1, "timeout_ns": TIMEOUT_NS,
            "seed": 4711, "as_given": true, "threads": 2, "shards": 1,
        },
        "build": Build::current(),
        "solvers": solvers.iter().map(solver).collect::<Vec<_>>(),
        "corpora": corpora.iter().map(corpus).collect::<Vec<_>>(),
        "shards": [{
            "number": 1, "complete": true, "started": "2026-01-01T00:00:00Z", "seconds": 1,
            "harness_ns_per_puzzle": 1,
            "machine": Machine { cpu: "Abacus 9".to_owned(), ..Machine::current() },
        }],
    });
    let mut run = Run {
        folder: "run".into(),
        manifest: serde_json::from_value(manifest).unwrap(),
        samples: Vec::new(),
        puzzles: Vec::new(),
    };
    for corpus in corpora {
        for (solver, place) in solvers.iter().zip(0..) {
            let answer = |index| answer(solver, corpus, index, 10u64.pow(place % 7));
            let answers: Vec<PuzzleRow> = (0..puzzles).map(answer).collect();
            (run.samples).extend(models.iter().flat_map(|&model| samples(&answers, model)));
            run.puzzles.extend(answers);
        }
    }
    run
}

/// The later a puzzle is in its corpus, the more it costs.
fn answer(solver: &str, corpus: &str, index: usize, slowness: u64) -> PuzzleRow {
    PuzzleRow {
        solver: solver.to_owned(),
        corpus: corpus.to_owned(),
        index,
        verdict: "unique".to_owned(),
        solutions: 1,
        guesses: index as u64,
        dead_ends: 0,
        ns: (index as u64 + 1) * 100 * slowness,
        check: Check::Ok,
    }
}

fn samples(answers: &[PuzzleRow], model: Model) -> Vec<Sample> {
    let sample = |round, threads: usize| {
        let times = answers.iter().map(|answer| answer.ns / threads as u64);
        Sample {
            audited: 0,
            solver: answers[0].solver.clone(),
            corpus: answers[0].corpus.clone(),
            model,
            threads,
            shard: 1,
            round,
            puzzles: answers.len(),
            ns: times.clone().sum(),
            slices: times.map(|ns| Slice { puzzles: 1, ns }).collect(),
            ..Sample::default()
        }
    };
    let rounds = |threads| (0..ROUNDS).map(move |round| sample(round, threads));
    match model {
        Model::Survey => vec![sample(0, 1)],
        Model::Scaling => rounds(1).chain(rounds(2)).collect(),
        _ => rounds(1).collect(),
    }
}

fn usual_run() -> Run {
    run(&["hare", "fox", "snail"], &["mild", "stiff"], 4, Model::ALL)
}

fn samples_of<'a>(run: &'a mut Run, solver: &'a str) -> impl Iterator<Item = &'a mut Sample> {
    (run.samples.iter_mut()).filter(move |sample| sample.solver == solver)
}

/// Makes a solver time out on every puzzle from this index on.
fn time_out(run: &mut Run, solver: &str, from: usize) {
    let check = Check::Timeout;
    for sample in samples_of(run, solver) {
        for (index, slice) in sample.slices.iter_mut().enumerate().skip(from) {
            slice.ns = TIMEOUT_NS;
            sample.misses.push(MissedPuzzle { check, index });
        }
        sample.ns = sample.slices.iter().map(|slice| slice.ns).sum();
    }
    let is_late = |answer: &&mut PuzzleRow| answer.solver == solver && answer.index >= from;
    for answer in run.puzzles.iter_mut().filter(is_late) {
        (answer.check, answer.ns) = (check, TIMEOUT_NS);
    }
}

fn fail(run: &mut Run, solver: &str, fault: FailureKind, note: &str) {
    for sample in samples_of(run, solver) {
        (sample.fault, sample.note) = (Some(fault), note.to_owned());
    }
}

/// The page's body and the chart, which are both well formed and draw only within their axes.
struct Report {
    body: String,
    chart: String,
}

impl Report {
    fn of(run: &Run) -> Report {
        let analysis = Analysis::of(run);
        let page = render(&analysis);
        let body = page[page.find("<body>").unwrap()..page.rfind("</html>").unwrap()].to_owned();
        let chart = chart(&analysis);
        for markup in [&body, &chart] {
            assert_sound(&Document::parse(markup).unwrap());
        }
        Report { body, chart }
    }

    /// What `read` makes of each element of this name in a section.
    fn each<T>(&self, section: &str, name: &str, read: impl Fn(Node<'_, '_>) -> T) -> Vec<T> {
        let page = Document::parse(&self.body).unwrap();
        let is_section =
            |it: &Node| it.attribute("id") == Some(section) || it.has_tag_name(section);
        let elements = page.descendants().find(is_section).unwrap().descendants();
        let named = elements.filter(|node| node.has_tag_name(name));
        named.map(read).collect()
    }

    fn rows(&self, section: &str) -> Vec<String> {
        self.each(section, "tr", words)
    }

    fn paragraphs(&self, section: &str) -> String {
        self.each(section, "p", words).join("\n")
    }
}

/// The text that an element shows, with single spaces between its pieces.
fn words(node: Node<'_, '_>) -> String {
    let is_shown = |it: &Node| it.is_text() && !it.parent().unwrap().has_tag_name("title");
    let pieces = node.descendants().filter(is_shown);
    let words = pieces.flat_map(|piece| piece.text().unwrap().split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

fn assert_sound(document: &Document<'_>) {
    let ids = document.descendants().filter_map(|it| it.attribute("id"));
    let ids: HashSet<&str> = ids.collect();
    for attribute in document.descendants().flat_map(|node| node.attributes()) {
        let value = attribute.value();
        match attribute.name() {
            "href" => assert!(ids.contains(value.strip_prefix('#').unwrap()), "{value}"),
            "x" | "y" | "x1" | "x2" | "y1" | "y2" if value.ends_with('%') => {
                let place: f64 = value.trim_end_matches('%').parse().unwrap();
                assert!((0.0..=100.0).contains(&place), "{value}");
            }
            name => assert!(name != "src" && !name.starts_with("on"), "{name}"),
        }
    }
}

#[test]
fn the_conclusion_comes_first_and_the_machine_last() {
    let report = Report::of(&usual_run());
    let headline = "hare wins on mild and stiff, at 10.0x";
    assert!(report.paragraphs("body").starts_with(headline));
    let ids = report.each("main", "section", |it| {
        it.attribute("id").unwrap().to_owned()
    });
    let expected = "overview ranking solved latency guesses scaling slowest setup";
    assert_eq!(ids.join(" "), expected);
    for text in [&report.each("setup", "dl", words)[0], &report.chart] {
        assert!(text.contains("Abacus 9") && text.contains("seed 4711"));
    }
}

#[test]
fn the_tables_give_the_figures_of_the_samples() {
    let report = Report::of(&usual_run());
    let ranking = [
        "1 hare 250 ns 1.00× all 4",
        "2 fox 2.50 µs 10.0× 10.0 to 10.0 all 4",
        "3 snail 25.0 µs 100× 100 to 100 all 4",
    ];
    assert_eq!(report.rows("ranking")[1..4], ranking);
    assert_eq!(
        report.rows("latency")[1],
        "hare 24 200 ns 400 ns 400 ns 400 ns"
    );
    assert_eq!(report.rows("scaling")[1], "hare 2 8,000,000 2.00×");
    let slowest = ["mild 3 400 ns", "stiff 3 400 ns", "mild 2 300 ns"];
    assert_eq!(report.rows("slowest")[1..4], slowest);
}

#[test]
fn puzzles_that_were_never_started_do_not_read_as_failures() {
    let mut run = usual_run();
    run.manifest.corpora[0].puzzles = 1000;
    let report = Report::of(&run);
    assert!(report.rows("corpus-0")[1].ends_with("all 4 tried"));
    assert!(report.paragraphs("corpus-0").contains("never started"));
    assert!(!report.paragraphs("corpus-1").contains("never started"));
}

#[test]
fn the_winner_has_the_boldest_mark_wherever_it_was_entered() {
    let mut run = usual_run();
    run.manifest.solvers.reverse();
    let report = Report::of(&run);
    assert_eq!(
        report.each("overview", "li", words),
        ["hare", "fox", "snail"]
    );
    let ringed = report.each("overview", "circle", |ring| {
        ring.parent()
            .unwrap()
            .attribute("class")
            .unwrap()
            .to_owned()
    });
    assert_eq!(ringed, ["series s0"; 2]);
}

#[test]
fn equal_ratios_are_equal_distances() {
    let report = Report::of(&usual_run());
    let mut places = report.each("corpus-0", "use", |it| {
        it.attribute("x").unwrap().to_owned()
    });
    places.retain(|place| place.ends_with('%'));
    assert_eq!(places, ["13.3%", "46.6%", "79.9%"]);
}

#[test]
fn a_time_out_is_a_lower_bound_everywhere() {
    let mut run = usual_run();
    time_out(&mut run, "snail", 2);
    let report = Report::of(&run);
    let ranked = &report.rows("ranking")[3];
    assert!(ranked.starts_with("3 snail ≥ 1.00 s ≥ "), "{ranked}");
    assert!(ranked.ends_with("2 of 4 12 timed out"), "{ranked}");
    let tail = "snail 24 20.0 µs ≥ 2.00 s ≥ 2.00 s ≥ 2.00 s";
    assert_eq!(report.rows("latency")[3], tail);
    assert_eq!(report.rows("scaling")[3], "snail 2 ≤ 1.00 ?");
    assert!(report.rows("slowest").contains(&"mild 2 ≥ 2.00 s".into()));
    assert_eq!(report.chart.matches(super::key::ONWARD).count(), 2);

    let curves = report.each("solved", "path", |path| {
        let steps = path.attribute("d").unwrap().rsplit('V').next().unwrap();
        let last_level = steps.split('H').next().unwrap().to_owned();
        (path.attribute("class") == Some("curve")).then_some(last_level)
    });
    let levels: Vec<String> = curves.into_iter().flatten().collect();
    assert_eq!(levels[..3], ["0", "0", "100"], "snail ends half way up");
}

#[test]
fn a_solver_without_a_verified_time_is_named_and_never_drawn() {
    for (fault, status) in [
        (FailureKind::Wrong, "wrong"),
        (FailureKind::Crashed, "crashed"),
        (FailureKind::Skipped, "skipped"),
    ] {
        let mut run = usual_run();
        fail(&mut run, "hare", fault, "the cause");
        let report = Report::of(&run);
        assert_eq!(
            report.rows("ranking")[3],
            format!("hare {status} the cause")
        );
        for section in ["overview", "solved", "latency", "guesses", "scaling"] {
            let notes = report.paragraphs(section);
            assert!(notes.contains(&format!("{status} hare")), "{section}");
        }
        let drawn = report.each("main", "g", |it| it.attribute("class").map(str::to_owned));
        assert!(drawn.contains(&Some("series s1".into())));
        assert!(!drawn.contains(&Some("series s2".into())));
        assert!(report.each("slowest", "article", words)[2] == "hare no verified time");
    }
}

#[test]
fn an_unsupported_shape_is_a_note_under_the_ranking() {
    let mut run = usual_run();
    fail(&mut run, "fox", FailureKind::Unsupported, "too wide");
    let report = Report::of(&run);
    assert!(report.rows("corpus-0")[2].starts_with("2 snail 25.0 µs 100×"));
    let notes = report.paragraphs("corpus-0");
    assert!(notes.ends_with("unsupported fox (too wide)"), "{notes}");
}

#[test]
fn what_limits_a_run_is_said_on_the_page_and_in_the_chart() {
    let mut run = usual_run();
    (run.manifest.complete, run.manifest.options.shards) = (false, 3);
    samples_of(&mut run, "fox").for_each(|sample| sample.counts_only = true);
    let report = Report::of(&run);
    for text in [&report.each("header", "ul", words)[0], &report.chart] {
        assert!(text.contains("incomplete") && text.contains("shard"));
    }
    assert!(report.rows("ranking")[2].contains("counts only"));
    assert!(report.chart.contains("no solutions written: fox."));
}

#[test]
fn a_section_without_its_model_says_how_to_get_it() {
    let report = Report::of(&run(&["a", "b"], &["c"], 2, &[Model::Throughput]));
    for (section, models) in [
        ("solved", "survey,throughput"),
        ("latency", "throughput,latency"),
        ("guesses", "survey,throughput"),
        ("scaling", "throughput,scaling"),
        ("slowest", "survey,throughput"),
    ] {
        let command = format!("sudoku bench --models {models}");
        assert_eq!(report.each(section, "code", words)[1], command);
    }
    let report = Report::of(&run(&["a"], &["c"], 2, &[Model::Survey]));
    assert!(report.paragraphs("latency").contains("only indicative"));
    assert_eq!(report.rows("latency")[1], "a 2 100 ns 200 ns 200 ns 200 ns");
}

#[test]
fn names_stay_text() {
    let long = "é".repeat(300);
    let names = ["</title><script>x</script>", "\" onload=\"x' &lt;", &long];
    let mut run = run(&names, &names, 2, Model::ALL);
    fail(&mut run, &long, FailureKind::Wrong, "<script>");
    let report = Report::of(&run);
    assert!(!report.body.contains("<script") && !report.chart.contains("<script"));
    assert_eq!(report.each("setup", "bdi", words), [names, names].concat());
    assert_eq!(report.each("setup", "code", words), [names, names].concat());
    assert!(!report.chart.contains(&long));

    run.manifest.shards[0].machine.cpu = "a\u{1}b\u{ffff}".to_owned();
    assert!(Document::parse(&chart(&Analysis::of(&run))).is_ok());
}

#[test]
fn the_chart_needs_no_style_sheet_and_tells_long_names_apart() {
    let names = ["2", "3"].map(|it| format!("a-solver-that-was-built-with-O{it}-and-more-flags"));
    let chart = Report::of(&run(&[&names[0], &names[1]], &["c"], 2, Model::ALL)).chart;
    assert!(!chart.contains("style") && !chart.contains("var("));
    assert_eq!(chart.matches("class=\"interval\"").count(), 2);
    assert!(chart.contains("O2-") && chart.contains("O3-"), "{chart}");
}

#[test]
fn a_tie_says_with_whom_and_a_wrong_solver_makes_one_warning() {
    let mut run = usual_run();
    samples_of(&mut run, "fox").for_each(|sample| sample.ns /= 10);
    fail(&mut run, "snail", FailureKind::Wrong, "the cause");
    let report = Report::of(&run);
    assert!(report.chart.contains("tied with fox"));
    let warnings = report.each("header", "li", words);
    assert_eq!(warnings.iter().filter(|it| it.contains("snail")).count(), 1);
}

#[test]
fn a_ranking_tells_names_of_any_length_apart() {
    let names = ["2", "3"].map(|it| format!("{0}-O{it}-{0}", "solver".repeat(30)));
    let report = Report::of(&run(&[&names[0], &names[1]], &["c"], 2, Model::ALL));
    let rows = report.rows("ranking");
    assert!(
        rows[1].contains("-O2-") && rows[2].contains("-O3-"),
        "{rows:?}"
    );
    assert!(rows[1].len() < names[0].len());
}

#[test]
fn two_lower_bounds_have_no_ratio() {
    let mut run = run(&["fox", "snail"], &["c"], 4, Model::ALL);
    time_out(&mut run, "fox", 2);
    time_out(&mut run, "snail", 2);
    let rows = Report::of(&run).rows("ranking");
    assert!(rows[1].contains(" s 1.00× "), "{rows:?}");
    assert!(!rows[2].contains('×'), "{rows:?}");
    let text = run.to_string();
    let second = text.lines().nth(3).unwrap();
    assert_eq!(second.matches(">=").count(), 1, "{text}");
}

#[test]
fn one_solver_on_one_puzzle() {
    let mut run = run(&["only"], &["one"], 1, Model::ALL);
    assert_eq!(
        Report::of(&run).rows("ranking")[1],
        "1 only 100 ns 1.00× all 1"
    );
    run.puzzles[0].ns = 0;
    assert!(Report::of(&run).chart.contains("100 ns, unopposed"));
}

#[test]
fn a_run_that_has_measured_nothing() {
    let mut run = usual_run();
    (run.samples, run.puzzles) = (Vec::new(), Vec::new());
    let report = Report::of(&run);
    assert_eq!(report.rows("ranking")[0], "hare not started");
    assert!(report.paragraphs("scaling").contains("did not reach"));
    assert_eq!(report.chart.matches("no solver has a time").count(), 2);
}

#[test]
fn a_run_of_nothing_but_time_outs() {
    let mut run = run(&["a", "b"], &["c"], 2, Model::ALL);
    time_out(&mut run, "a", 0);
    time_out(&mut run, "b", 0);
    let report = Report::of(&run);
    assert!(report.paragraphs("header").contains("no solver solved"));
    assert!(report.paragraphs("guesses").contains("solved none a and b"));
    assert!(report.chart.contains("no solver solved") && !report.chart.contains("<circle"));
}

#[test]
fn a_dozen_solvers_differ_in_shape_and_the_page_does_not_grow_with_the_puzzles() {
    let names: Vec<String> = (0..12).map(|number| format!("n{number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let report = Report::of(&run(&names, &["c"], 5000, &[Model::Survey]));
    assert!(report.body.len() < 60_000, "{}", report.body.len());
    let shapes = report.each("defs", "path", |path| {
        ["d", "class"].map(|name| path.attribute(name).map(str::to_owned))
    });
    assert_eq!(shapes[..12].iter().collect::<HashSet<_>>().len(), 12);
}
