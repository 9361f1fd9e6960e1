//! `runner`, `report --slowest`, and finding a saved run's corpora again.

mod common;

use common::sudoku_reading;

const BRIEFLY: [&str; 6] = [
    "--budget",
    "200ms",
    "--timeout",
    "20s",
    "--models",
    "survey",
];

#[test]
fn a_runner_answers_grids_and_pencil_marks_and_names_a_bad_line() {
    let marks = format!("1...{}", ".2..".repeat(15));
    let requests = format!(
        "solve 2 2 2 2 0\n1.....2..3.....4\n11..............\nsolve 1 2 2 0 0\n{:.<16}\n\
         solve 1 2 2 2 0\n{marks}\n",
        ""
    );
    let output = sudoku_reading(&requests, &["runner", "dlx"]);
    let first_words = output.stdout.lines().flat_map(|it| it.split(' ').next());
    let expected = "sudoku-runner 1 0 time 288 time 0 time";
    assert_eq!(first_words.collect::<Vec<_>>().join(" "), expected);
    assert!(output.status == 0 && output.stdout.contains("\n1 1243342143122134 "));

    let marks = format!("solve 1 2 2 0 0\n.2.41...{}\n", "1234".repeat(14));
    let output = sudoku_reading(&marks, &["runner", "dlx"]);
    assert!(output.stdout.contains("\n48 "), "{}", output.stdout);

    let misplaced = marks.replacen('.', "3", 1);
    for (solver, requests, words) in [
        (
            "dlx",
            &misplaced[..],
            "line 2 of the requests: r1c1 has the mark '3', expected 1",
        ),
        ("backtrack", &marks, "takes no pencil marks"),
        ("dlx", "hello\n", "line 1 of the requests: expected `solve"),
        ("dlx", "solve 2 2 2 2 0\n1.....2..3.....4\n", "ends within"),
        ("dlx", "solve 1 2 2 2 0\n123\n", "line 2"),
        ("dlx", "solve 1 9 9 2 0\n", "line 1"),
        ("simd", "solve 0 2 2 2 0\n", "does not solve 4x4"),
        ("oracle", "", "unknown solver"),
    ] {
        let output = sudoku_reading(requests, &["runner", solver]);
        assert!(
            output.status == 2 && output.stderr.contains(words),
            "{}",
            output.stderr
        );
    }
}

#[test]
#[cfg(unix)]
fn a_runner_conforms() {
    let external = format!("mine='{}' runner simd", common::SUDOKU);
    let output = sudoku_reading("", &["conform", "--external", &external]);
    assert_eq!(output.status, 0, "{}", output.stdout);
}

#[test]
fn the_slowest_puzzles_cost_again_what_they_cost_in_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = folder.path().to_str().unwrap();
    let bench = [
        &["bench", "hard", "4x4", "--solvers", "dlx", "--out", run],
        &BRIEFLY[..],
    ];
    assert_eq!(sudoku_reading("", &bench.concat()).status, 0);

    let report = sudoku_reading("", &["report", run, "--slowest", "dlx", "hard", "-n", "1"]);
    let solve = ["solve", "--solver", "dlx", "--stats", "--format", "jsonl"];
    let solved = sudoku_reading(&report.stdout, &solve).stdout;
    let solved: serde_json::Value = serde_json::from_str(&solved).unwrap();
    let told = report.stderr.replace(',', "");
    assert!(told.starts_with("hard index "), "{told}");
    assert!(
        told.ends_with(&format!(" {} guesses\n", solved["guesses"])),
        "{told}"
    );

    let both = sudoku_reading("", &["report", run, "--slowest", "dlx", "-n", "2"]).stdout;
    let mut lengths: Vec<usize> = both.lines().map(str::len).collect();
    lengths.sort_unstable();
    assert_eq!(lengths, [16, 81]);
}

#[test]
fn the_slowest_puzzles_are_found_in_a_folder_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [run, file, moved] = ["run", "mine.txt", "moved"].map(path);
    let puzzles = sudoku_reading("", &["generate", "-n", "20", "--seed", "1"]).stdout;
    std::fs::write(&file, puzzles).unwrap();
    let bench = ["bench", &file, "--solvers", "dlx", "--out", &run];
    assert_eq!(
        sudoku_reading("", &[&bench, &BRIEFLY[..]].concat()).status,
        0
    );
    let in_place = sudoku_reading("", &["report", &run, "--slowest", "dlx"]).stdout;
    assert!(!in_place.is_empty());

    std::fs::create_dir(&moved).unwrap();
    std::fs::rename(&file, path("moved/other.txt")).unwrap();
    let report = sudoku_reading("", &["report", &run, "--slowest", "dlx", &moved]);
    assert_eq!(report.stdout, in_place, "{}", report.stderr);
}

/// Other systems refuse such names.
#[test]
#[cfg(target_os = "linux")]
fn reproduce_finds_a_corpus_whose_name_is_not_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &[u8]| folder.path().join(OsStr::from_bytes(name));
    std::fs::create_dir(path(b"\xe9t\xe9")).unwrap();
    // Both names are saved alike, so only the hash tells them apart.
    std::fs::write(path(b"\xe9t\xe9/caf\xe8.txt"), "1...............\n").unwrap();
    std::fs::write(path(b"\xe9t\xe9/caf\xe9.txt"), "1.....2..3.....4\n").unwrap();
    let sudoku = || {
        let mut command = assert_cmd::Command::new(common::SUDOKU);
        command.current_dir(folder.path());
        command
    };
    let bench = ["bench", "--solvers", "dlx", "--out", "run"];
    let corpus = path(b"\xe9t\xe9/caf\xe9.txt");
    sudoku()
        .args(bench)
        .args(BRIEFLY)
        .arg(corpus)
        .assert()
        .success();
    sudoku().args(["reproduce", "run"]).assert().success();
}

#[test]
fn a_run_is_replayed_and_published_with_the_flags_that_read_its_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (table, run) = (path("two.csv"), path("run"));
    std::fs::write(&table, "puzzle,b c\n1...............,1.....2..3.....4\n").unwrap();
    let bench = ["bench", &table, "--column", "b c", "--solvers", "dlx"];
    let more = ["--solver-version", "dlx=2", "--out", &run];
    assert_eq!(
        sudoku_reading("", &[&bench[..], &more, &BRIEFLY].concat()).status,
        0
    );
    let replay = sudoku_reading("", &["reproduce", &run, "--out", &path("replay")]);
    assert_eq!(replay.status, 0, "{}", replay.stdout);
    let published = sudoku_reading("", &["report", &run, "--format", "markdown"]).stdout;
    for words in ["'--column=b c'", "--solver-version 'dlx=2'"] {
        assert!(published.contains(words), "{published}");
    }
}

#[test]
fn a_first_look_names_the_solvers_that_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let bench = ["bench", "4x4", "--quick", "--out", out];
    let output = sudoku_reading("", &[&bench[..], &BRIEFLY].concat());
    assert!(
        output
            .stderr
            .contains("leaves out the slow brute and stepper")
    );
    assert!(output.stdout.contains("dlx") && !output.stdout.contains("brute"));
}
