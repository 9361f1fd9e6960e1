//! Stamps the binary with its commit, so that a run's manifest has it wherever the binary is installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const WORKSPACE: &str = "../..";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Sources that were unpacked inside some other repository have no commit of their own.
    let tracked = git(&["ls-files", "--error-unmatch", "crates/sudoku-cli/build.rs"]);
    let Some(commit) = tracked.and_then(|_| git(&["rev-parse", "HEAD"])) else {
        return;
    };
    let sources = sources();
    let status = ["status", "--porcelain", "--"].into_iter();
    let status: Vec<&str> = status.chain(sources.iter().map(String::as_str)).collect();
    let dirty = git(&status).is_none_or(|changes| !changes.is_empty());
    println!("cargo::rustc-env=SUDOKU_COMMIT={commit}");
    println!("cargo::rustc-env=SUDOKU_DIRTY={dirty}");

    // A change to a source rebuilds the binary anyway, so only a new commit costs a build.
    let branch = git(&["symbolic-ref", "HEAD"]).unwrap_or_default();
    let heads = ["HEAD", "logs/HEAD", &branch].map(|name| git(&["rev-parse", "--git-path", name]));
    let heads = heads
        .into_iter()
        .flatten()
        .map(in_workspace)
        .filter(|path| path.is_file());
    // Cargo would rerun this every time for a path that does not exist.
    let sources = sources
        .into_iter()
        .map(in_workspace)
        .filter(|path| path.exists());
    for path in heads.chain(sources) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

/// What the binary is built from: not the docs, the tests or the results.
fn sources() -> Vec<String> {
    let mut sources = Vec::from(["Cargo.toml", "Cargo.lock", "datasets"].map(String::from));
    for entry in fs::read_dir(in_workspace("crates"))
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name();
        sources
            .extend(["Cargo.toml", "src"].map(|part| format!("crates/{}/{part}", name.display())));
    }
    sources
}

fn in_workspace(path: impl AsRef<Path>) -> PathBuf {
    Path::new(WORKSPACE).join(path)
}

fn git(arguments: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "-C", WORKSPACE]);
    let output = git.args(arguments).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    output.status.success().then(|| text.trim().to_owned())
}
