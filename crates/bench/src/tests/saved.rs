//! The files of a run: whole, cut short, damaged, and from earlier releases.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use sudoku_core::Grid;

use super::fakes::*;
use crate::analysis::RowStatus;
use crate::saved::SCHEMA;
use crate::{Corpus, Error, Model, Run};

fn read_csv(path: PathBuf) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn interrupted(fakes: &Fakes) -> Run {
    let (cancel, calls) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let flag = cancel.clone();
    let engine = fakes.fake("a", move |_, _, _| {
        flag.fetch_or(
            calls.fetch_add(1, Ordering::Relaxed) > 300,
            Ordering::Relaxed,
        );
        1_000_000
    });
    let corpora = [corpus("µ", &[UNIQUE], 3), mixed()];
    fakes.finish(&fakes.bench(&[engine], &corpora).with_cancel(cancel))
}

#[test]
fn an_interrupted_run_keeps_its_finished_rounds_and_says_so() {
    let fakes = Fakes::new();
    let run = interrupted(&fakes);
    assert!(!run.is_complete() && !run.has_wrong_answer());
    assert_eq!(row(&run, Model::Throughput, "a").status, RowStatus::Ok);
    assert_says(&run, "This run is incomplete");
    let summary = read_csv(run.folder.join("summary.csv"));
    assert_eq!(summary.last().unwrap()["status"], "not started");
}

#[test]
fn an_incomplete_run_opens_wherever_a_file_was_cut() {
    let fakes = Fakes::new();
    let folder = interrupted(&fakes).folder;
    for name in ["samples.csv", "puzzles.csv"] {
        let whole = fs::read(folder.join(name)).unwrap();
        for length in (0..whole.len().min(500)).rev() {
            fs::write(folder.join(name), &whole[..length]).unwrap();
            assert_says(&Run::open(&folder).unwrap(), "incomplete");
        }
    }
}

#[test]
fn a_damaged_run_is_refused_with_the_place_and_the_cause() {
    let fakes = Fakes::new();
    let folder = fakes.run(&[fakes.steady("a", 2000)]).folder;
    for (file, from, to, words) in [
        (
            "samples.csv",
            "\na,mixed,survey",
            "\nb,mixed,survey",
            "line 2: the solver `b`",
        ),
        (
            "samples.csv",
            "survey,1,1,0,false,0,30",
            "survey,1,1,0,false,0,31",
            "do not fit",
        ),
        (
            "samples.csv",
            "survey,1,1",
            "survey,1,0",
            "shard 0 is not in",
        ),
        (
            "puzzles.csv",
            "mixed,2,",
            "mixed,two,",
            "line 4: index is \"two\"",
        ),
        (
            "manifest.json",
            "\"schema_version\": 3",
            "\"schema_version\": 99",
            "upgrade",
        ),
        (
            "manifest.json",
            "\"number\": 1",
            "\"number\": 0",
            "out of range",
        ),
        (
            "manifest.json",
            "\"seed\"",
            "\"weed\"",
            "missing field `seed`",
        ),
    ] {
        let whole = fs::read_to_string(folder.join(file)).unwrap();
        fs::write(folder.join(file), whole.replacen(from, to, 1)).unwrap();
        let error = Run::open(&folder).unwrap_err();
        assert_says(&error, file);
        assert_says(&error, words);
        fs::write(folder.join(file), whole).unwrap();
    }
}

#[test]
fn a_run_is_never_overwritten_and_its_reports_are_rebuilt_the_same() {
    let fakes = Fakes::new();
    let bench = fakes.bench(
        &[fakes.steady("a", 2000), fakes.steady("b", 3000)],
        &[mixed()],
    );
    let run = fakes.finish(&bench);
    let reports =
        || ["summary.csv", "report.html"].map(|it| fs::read(run.folder.join(it)).unwrap());
    let before = reports();
    assert!(matches!(bench.run(&run.folder), Err(Error::Occupied(_))));
    fs::remove_file(run.folder.join("summary.csv")).unwrap();
    run.write_reports().unwrap();
    assert!(before == reports());
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_come_back_unchanged() {
    let fakes = Fakes::new();
    let names = [
        "=cmd|' /C calc'!A0",
        "+1",
        "-1",
        "@sum",
        "'quoted",
        " =1",
        "a,\"b\"",
    ];
    let run = fakes.finish(&fakes.bench(
        &names.map(|name| fakes.steady(name, 5000)),
        &[corpus("=A1", &[UNIQUE], 2)],
    ));
    for name in names {
        assert_eq!(row(&run, Model::Survey, name).solved, 2);
    }
    for file in ["samples.csv", "puzzles.csv", "summary.csv"] {
        let rows = read_csv(run.folder.join(file));
        assert!(
            rows.iter()
                .any(|row| row["solver"] == "a,\"b\"" && row["corpus"] == "'=A1")
        );
        let mut cells = rows.iter().flat_map(HashMap::values);
        assert_eq!(
            cells.find(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])),
            None
        );
    }
}

/// A fixture is never edited: its `summary.csv` holds what its release concluded.
#[test]
fn a_run_of_every_schema_version_still_opens_and_replays() {
    for version in 1..=SCHEMA {
        let fixture = format!(
            "{}/tests/fixtures/schema-{version}",
            env!("CARGO_MANIFEST_DIR")
        );
        let (fixture, fakes) = (Path::new(&fixture), Fakes::new());
        let mut run = Run::open(fixture).unwrap();
        run.folder = fakes.new_folder();
        fs::create_dir(&run.folder).unwrap();
        run.write_reports().unwrap();
        let [then, now] = [fixture, &run.folder].map(|it| read_csv(it.join("summary.csv")));
        assert_eq!(then.len(), now.len());
        for (then, now) in then.iter().zip(&now) {
            // Columns may be added, and notes reworded. Before schema 3, a ratio was of the puzzles
            // that two solvers shared, and schema 1 had narrower intervals.
            let may_differ = |column: &str| {
                let is_interval = column.ends_with("_low") || column.ends_with("_high");
                let follows = ["basis", "noise_floor", "gap", "rank"].contains(&column);
                column == "note"
                    || version < 3 && (column.starts_with("ratio") || follows)
                    || version == 1 && is_interval
            };
            for (column, value) in then.iter().filter(|(column, _)| !may_differ(column)) {
                assert_eq!(&now[column], value, "{column} of {then:?}");
            }
        }

        let mut corpus = Corpus::new("corpus", run.corpora()[0].shape().unwrap());
        for line in fs::read_to_string(fixture.join("corpus.txt"))
            .unwrap()
            .lines()
        {
            corpus.push(line.parse::<Grid>().unwrap().as_puzzle());
        }
        let mut bench = fakes.bench(&[real("brute")], &[corpus]);
        // A real solver does not move the fake clock, so its warm-ups would go on and on.
        bench.clock = crate::clock::Clock::real();
        let reproduction = bench.reproduce(&run, fakes.new_folder()).unwrap();
        assert!(reproduction.matched(), "{reproduction}");
    }
}

#[test]
fn a_false_stopwatch_of_schema_1_opens_with_its_own_fault() {
    let fakes = Fakes::new();
    let folder = fakes.run(&[fakes.steady("a", 2000)]).folder;
    let samples = fs::read_to_string(folder.join("samples.csv")).unwrap();
    let saved = samples.replacen(",,,", ",wrong,lied about its time: it reported 1ns,", 1);
    fs::write(folder.join("samples.csv"), saved).unwrap();
    let run = Run::open(folder).unwrap();
    assert_eq!(row(&run, Model::Survey, "a").status.to_string(), "lied");
    assert!(run.has_wrong_answer());
}
