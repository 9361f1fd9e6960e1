//! Stamps the binary with its commit, so that a run's manifest has it wherever the binary is installed.

use std::path::Path;
use std::process::Command;

const WORKSPACE: &str = "../..";
/// What the binary is built from: not the docs, the tests or the results.
const SOURCES: &str = "Cargo.toml Cargo.lock datasets crates/*/Cargo.toml crates/*/src/*";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Sources that were unpacked inside some other repository have no commit of their own.
    let tracked = git("ls-files --error-unmatch crates/sudoku-cli/build.rs");
    let Some(commit) = tracked.and_then(|_| git("rev-parse HEAD")) else {
        return;
    };
    let changes = git(&format!("status --porcelain -- {SOURCES}"));
    let dirty = changes.is_none_or(|changes| !changes.is_empty());
    println!("cargo::rustc-env=SUDOKU_COMMIT={commit}");
    println!("cargo::rustc-env=SUDOKU_DIRTY={dirty}");

    // A change to a source rebuilds the binary anyway, so only a new commit costs a build.
    let branch = git("symbolic-ref HEAD").unwrap_or("HEAD".to_owned());
    let heads = format!("rev-parse --git-path HEAD --git-path logs/HEAD --git-path {branch}");
    let lists = [git(&heads), git(&format!("ls-files -- {SOURCES}"))];
    let paths = lists.iter().flatten().flat_map(|list| list.lines());
    // Cargo would rerun this every time for a path that does not exist.
    for path in paths
        .map(|it| Path::new(WORKSPACE).join(it))
        .filter(|it| it.is_file())
    {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

fn git(arguments: &str) -> Option<String> {
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "-C", WORKSPACE]);
    let output = git.args(arguments.split(' ')).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    output.status.success().then(|| text.trim().to_owned())
}
