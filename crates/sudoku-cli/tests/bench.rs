//! `bench`, `report`, `compare`, `reproduce` and `merge`, as users run them.
//!
//! Nothing here depends on how long anything takes: the harness's own tests have a fake clock.
#![cfg(unix)]
// The commands run in `sh`.
#![cfg(unix)]

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const SUDOKU: &str = env!("CARGO_BIN_EXE_sudoku");
const BRIEFLY: &str = "--budget 200ms --timeout 20s";
/// One solution, several, and clashing givens.
const PUZZLES: &str = "1.....2..3.....4\n1...............\n11..............\n";
const FOREIGN_BACKEND: &str = if cfg!(target_arch = "x86_64") {
    "simd/neon"
} else {
    "simd/avx2"
};

type Row = HashMap<String, String>;

/// An empty folder, which is also the home folder, with `small.txt` in it.
struct Home(TempDir);

struct Reply {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Reply {
    fn from(output: Output) -> Reply {
        Reply {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Reply {
    #[track_caller]
    fn expect(&self, status: i32, words: &str) -> &Reply {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(
            self.status == Some(status) && all.contains(words),
            "{:?}, `{words}`:\n{all}",
            self.status
        );
        self
    }
}

impl Home {
    fn new() -> Home {
        let home = Home(TempDir::new().unwrap());
        home.write("small.txt", PUZZLES);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// A shell line in which `sudoku` replaces the shell.
    fn command(&self, before: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{before}\nexec \"$0\" {arguments}"), SUDOKU]);
        shell.current_dir(self.path("")).env("HOME", self.path(""));
        shell
    }

    fn run(&self, arguments: &str) -> Reply {
        self.command("", arguments).output().unwrap().into()
    }

    fn bench(&self, arguments: &str) -> Reply {
        self.run(&format!("bench {BRIEFLY} {arguments}"))
    }

    fn rows(&self, file: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(file)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// These columns of each row, with spaces between them.
    fn columns(&self, file: &str, columns: &str) -> Vec<String> {
        let pick = |row: &Row| {
            let cells: Vec<&str> = columns.split(' ').map(|name| row[name].as_str()).collect();
            cells.join(" ")
        };
        let mut lines: Vec<String> = self.rows(file).iter().map(pick).collect();
        lines.sort();
        lines
    }
}

#[test]
fn a_run_has_its_five_files_and_the_promised_columns() {
    let home = Home::new();
    home.bench("small.txt --solvers dlx,dlx,simd --threads 1 --out run")
        .expect(0, "On small, ");
    for file in ["manifest.json", "samples.csv", "puzzles.csv", "report.html"] {
        assert!(home.path("run").join(file).is_file(), "{file}");
    }
    let summary = fs::read_to_string(home.path("run/summary.csv")).unwrap();
    let promised =
        "solver,backend,corpus,model,limit,threads,puzzles,solved,timeouts,wrong,ns_per_puzzle,";
    assert!(summary.starts_with(promised));
    let rows = home.columns("run/summary.csv", "model solver corpus limit wrong status");
    assert_eq!(
        rows[..3],
        [
            "survey dlx small 2 0 ok",
            "survey dlx#2 small 2 0 ok",
            "survey simd small 2 0 unsupported"
        ]
    );
    assert_eq!(rows.len(), 6);
    assert_eq!(
        home.columns("run/puzzles.csv", "solver index verdict")[0],
        "dlx 0 unique"
    );
}

#[test]
fn the_built_in_corpora_need_no_files_and_each_run_gets_a_new_folder() {
    let home = Home::new();
    let arguments = "--quick --solvers simd --models survey";
    home.bench(arguments)
        .expect(0, "minimal: 2,000 puzzles")
        .expect(0, "Saved in runs/");
    home.bench(arguments).expect(0, "Saved in runs/");
    let runs: Vec<_> = fs::read_dir(home.path("runs")).unwrap().flatten().collect();
    assert_eq!(runs.len(), 2);
    home.run(&format!("reproduce runs/{}", runs[0].file_name().display()))
        .expect(0, "Reproduced.");
}

#[test]
fn a_usage_error_is_one_line_before_any_timing() {
    let home = Home::new();
    home.write("empty.txt", "# nothing\n");
    home.write("bare/.keep", "");
    home.write("old/manifest.json", "precious");
    for (arguments, words) in [
        ("bench absent.txt", "absent.txt"),
        ("bench empty.txt", "no puzzle in empty.txt"),
        ("bench bare", "no corpus in the folder bare"),
        (
            "bench small.txt --solvers dlx,oracle",
            "unknown solver `oracle`; the known ones are brute",
        ),
        (
            "bench small.txt --out small.txt/run",
            "cannot write small.txt/run",
        ),
        ("bench small.txt --out old", "old already holds a run"),
        (
            &format!("bench small.txt --solvers {FOREIGN_BACKEND}"),
            "is unavailable",
        ),
        ("report bare", "cannot read bare/manifest.json"),
        ("reproduce old", "cannot read old/manifest.json"),
    ] {
        let reply = home.run(arguments);
        reply.expect(2, words);
        assert_eq!(
            (reply.stderr.lines().count(), reply.stdout.as_str()),
            (1, ""),
            "{arguments}"
        );
    }
    assert!(!home.path("runs").exists());
    assert_eq!(
        fs::read_to_string(home.path("old/manifest.json")).unwrap(),
        "precious"
    );
}

#[test]
fn a_folder_gives_its_corpora_and_says_what_it_left_out() {
    let home = Home::new();
    home.write("set/README.md", "Some words about these puzzles.\n");
    home.write(
        "set/torn.txt",
        &format!("{PUZZLES}1.....2..3.....\n{PUZZLES}"),
    );
    home.write("set/small.txt", "1234341221434... 4321341221434321\n");
    home.bench("set small.txt --solvers dlx --models survey --out run")
        .expect(0, "set/README.md is not a file of puzzles")
        .expect(0, "set/torn.txt:4: ");
    let sizes = home.columns("run/summary.csv", "corpus corpus_puzzles");
    assert_eq!(sizes, ["small 1", "small#2 3", "torn 6"]);
}

#[test]
fn reproduce_follows_a_corpus_that_moved_and_names_one_that_changed() {
    let home = Home::new();
    let models = "--models survey,throughput,latency,scaling";
    home.bench(&format!(
        "~/small.txt --solvers dlx,constraint {models} --out run"
    ))
    .expect(0, "p99");
    let manifest = fs::read_to_string(home.path("run/manifest.json")).unwrap();
    assert!(
        manifest.contains("~/small.txt") && !manifest.contains(home.path("").to_str().unwrap())
    );
    home.run("reproduce run --out again")
        .expect(0, "new time")
        .expect(0, "Reproduced.");
    home.run("compare run again --threshold 1000000%")
        .expect(0, "latency");

    home.write("moved/data.zip", "PK\x03\x04\0\0");
    home.write("moved/data/puzzles7_copy", &PUZZLES.replace('.', "0"));
    home.write("small.txt", &PUZZLES.replace('4', "."));
    home.run("reproduce run")
        .expect(1, "The corpus small has changed");
    assert!(!home.path("runs").exists());
    home.run("reproduce run moved").expect(0, "Reproduced.");
}

#[test]
fn shards_agree_on_their_own_and_merge_into_the_whole() {
    let home = Home::new();
    for (flags, out) in [
        ("--shard 1/2", "one"),
        ("--shard 2/2", "two"),
        ("--seed 0", "whole"),
    ] {
        home.bench(&format!("small.txt --solvers dlx {flags} --out {out}"))
            .expect(0, "seed 0");
    }
    home.run("merge one one --out twice")
        .expect(2, "duplicate shard 1/2");
    home.run("merge one whole --out odd")
        .expect(2, "the number of shards");
    home.run("merge two --out half")
        .expect(1, "Missing shards: 1/2");
    home.run("merge one two --out merged")
        .expect(0, "On small, ");
    let answers = |run| home.columns(&format!("{run}/puzzles.csv"), "index verdict guesses");
    let (merged, whole) = (answers("merged"), answers("whole"));
    assert!(merged.iter().any(|answer| whole.contains(answer)));
    for answer in &merged {
        assert!(
            whole
                .iter()
                .all(|other| other[..1] != answer[..1] || other == answer)
        );
    }
}

#[test]
fn a_run_is_published_with_its_programs_hashes_and_gated_on_a_baseline() {
    let home = Home::new();
    home.write("mine", &format!("exec '{SUDOKU}' runner dlx"));
    let mine = "--external 'mine=sh mine' --solver-version 'mine=1.2, -O3'";
    home.bench(&format!(
        "small.txt --solvers dlx {mine} --models survey --out run"
    ))
    .expect(0, "On small, ");
    home.run("report run --format markdown --baseline mine")
        .expect(0, "| time / mine |")
        .expect(0, "mine: 1.2, -O3, mine has SHA-256 ")
        .expect(0, "--external 'mine=sh mine'");
    home.run("report run --baseline dlx --threshold 5%")
        .expect(1, "cannot tell: mine on small");
    home.run("compare run run --threshold 5%")
        .expect(1, "cannot tell");
    home.bench("small.txt --solvers dlx --baseline mine")
        .expect(2, "no solver `mine` is entered");
}

/// A runner that gives this answer to every puzzle, in a microsecond a request.
fn runner(declarations: &str, answer: &str) -> String {
    format!(
        "echo sudoku-runner 1 sides=4 {declarations}
         while read -r verb count rest; do
             while [ $((count -= 1)) -ge 0 ]; do read -r puzzle; {answer}; done
             echo time 1000
         done"
    )
}

#[test]
fn each_kind_of_bad_child_gets_its_row_and_only_a_liar_fails_the_run() {
    let home = Home::new();
    home.write("full.txt", "1234341221434321\n");
    home.write("honest", &format!("exec '{SUDOKU}' runner dlx"));
    let declare = r#"read -r greeting; echo "$greeting solution=limit-1"; exec cat"#;
    home.write("counter", &format!("sh honest | {{ {declare}; }}"));
    home.write("crasher", &runner("", "exit 3"));
    home.write("babbler", &runner("", "echo hello"));
    home.write("liar", &runner("", "echo 1 1111111111111111 0"));
    let external = |name| format!("--external {name}='sh {name}' ");
    let flags: String = ["honest", "counter", "crasher", "babbler"]
        .map(external)
        .concat();
    let common = "full.txt --as-given --solvers dlx";
    home.bench(&format!("{common} {flags} --out run"))
        .expect(0, "counts only");
    let statuses = home.columns("run/summary.csv", "model solver status");
    let expected = [
        "babbler garbled",
        "counter ok",
        "crasher crashed",
        "dlx ok",
        "honest ok",
    ];
    assert_eq!(statuses[..5], expected.map(|row| format!("survey {row}")));

    home.run("reproduce run").expect(0, "honest is left out");
    home.run("reproduce run --trust-commands --out again")
        .expect(0, "Reproduced.");
    assert!(
        home.columns("again/summary.csv", "solver status")
            .contains(&"honest ok".to_owned())
    );

    home.bench(&format!("{common} {} --out lied", external("liar")))
        .expect(1, "Wrong answer from liar on full")
        .expect(1, "given as 1234341221434321");
}

fn wait_for_a_round(samples: &Path) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !fs::read_to_string(samples).is_ok_and(|text| text.contains("throughput")) {
        assert!(Instant::now() < deadline, "no round was saved");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn an_interrupt_or_a_kill_leaves_a_run_that_opens_as_incomplete() {
    let home = Home::new();
    for (signal, status) in [("INT", Some(1)), ("TERM", Some(1)), ("KILL", None)] {
        let mut command =
            home.command("", &format!("bench small.txt --solvers dlx --out {signal}"));
        let child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_for_a_round(&home.path(signal).join("samples.csv"));
        let kill = format!("kill -{signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait_with_output().unwrap().status.code(), status);
        home.run(&format!("report {signal}"))
            .expect(0, "This run is incomplete");
        let statuses = home.columns(&format!("{signal}/summary.csv"), "status");
        assert_eq!(statuses, ["ok", "ok"]);
    }
}

#[test]
fn a_full_disk_is_an_error_and_leaves_a_run_that_opens() {
    let home = Home::new();
    home.write("large.txt", &PUZZLES.repeat(1000));
    let mut command = home.command(
        "trap '' XFSZ; ulimit -f 40",
        "bench large.txt --solvers dlx --out run",
    );
    Reply::from(command.output().unwrap()).expect(2, "cannot write run/puzzles.csv");
    home.run("report run").expect(0, "This run is incomplete");
    assert!(home.rows("run/puzzles.csv").len() >= 256);
}

#[test]
fn variants_are_ranked_for_the_solvers_runners_and_programs_that_take_rules() {
    let home = Home::new();
    // The second has a prime side, and so is a corpus of its own.
    let variants = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1~R1C3_3~R3C2_1\n\
                    .Shape~5x5.Diagonal~1.Cage~9~R1C1~R1C2.~R1C1_4\n";
    home.write(
        "mixed.txt",
        &format!("# as a built-in corpus is written\n{variants}"),
    );
    let children = format!(
        "--external 'new={SUDOKU} runner variant' --external 'old={SUDOKU} runner dlx' \
         --external 'partial=echo sudoku-runner 1 sides=4-5 rules=yes; read l; echo declined Cage; cat >/dev/null' \
         --program 'lines={SUDOKU} solve --limit 1'"
    );
    let arguments = "mixed.txt --solvers variant,dlx --models throughput,file --out run";
    home.bench(&format!("{arguments} {children}"))
        .expect(0, ") does not solve 5x5 variants");
    let mut rows = home.columns("run/summary.csv", "solver status");
    rows.dedup();
    let expected = "dlx unsupported,lines ok,new ok,old unsupported,partial unsupported,variant ok";
    assert_eq!(rows.join(","), expected);
    home.run("report run").expect(0, "1 puzzle, 4x4 variants");
    home.run("reproduce run").expect(0, "Reproduced.");
    home.run("compare run run").expect(0, "mixed 5x5 variants");
}
