//! `sudoku hint`, `rate` and `watch`, and the pages of a booklet, as users see them.
//!
//! The ignored tests need tmux or Chromium: run them with `-- --include-ignored`.

mod booklet;
#[path = "../common/mod.rs"]
mod common;
mod hint;
mod rate;
mod se;
#[cfg(unix)]
mod terminal;
mod watch;

use std::path::Path;
use std::process::Command;

use common::{Output, SUDOKU, sudoku_reading};
use serde_json::Value;

const SMALL: &str = "1.....2..3.....4";
const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const EASY_SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const NEEDS_A_WING: &str =
    "..2....9.......48..8.5....2.2.9.8..4..5..36..13..2.....6....1....1....4...81.6..9";
/// Arto Inkala's "Everest".
const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const EVEREST_SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

impl Output {
    fn json_lines(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).expect("a line of JSON");
        self.stdout.lines().map(parse).collect()
    }
}

fn sudoku(arguments: &[&str]) -> Output {
    sudoku_reading("", arguments)
}

/// A page in a temporary folder, once Chromium has run its scripts.
fn rendered(page: &Path, fragment: &str) -> String {
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    let output = Command::new("chromium")
        .args([
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}",
            page.parent().unwrap().display()
        ))
        .args([
            "--dump-dom",
            &format!("file://{}{fragment}", page.display()),
        ])
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// A grid with some characters replaced.
fn changed(grid: &str, changes: &[(usize, char)]) -> String {
    let mut cells: Vec<char> = grid.chars().collect();
    for &(cell, symbol) in changes {
        cells[cell] = symbol;
    }
    cells.into_iter().collect()
}

/// A 9x9 grid as 729 pencil marks, with every candidate in a blank cell but those struck.
fn marks(grid: &str, struck: &[(usize, char)]) -> String {
    let mut marks = String::new();
    for (cell, symbol) in grid.chars().enumerate() {
        let is_kept = |digit| [digit, '.'].contains(&symbol) && !struck.contains(&(cell, digit));
        marks.extend(('1'..='9').map(|digit| if is_kept(digit) { digit } else { '.' }));
    }
    marks
}

/// Pencil marks with the one solution of `EASY`, and too few givens to settle it without them.
fn puzzle_made_of_marks() -> String {
    let mut struck = Vec::new();
    for (cell, digit) in EASY_SOLUTION.chars().enumerate() {
        let is_kept = |other| other == digit || (other == '1' && cell > 0);
        let others = ('1'..='9').filter(|&other| !is_kept(other));
        struck.extend(others.map(|other| (cell, other)));
    }
    marks(&".".repeat(81), &struck)
}
