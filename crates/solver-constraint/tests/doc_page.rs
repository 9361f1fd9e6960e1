//! The examples of `docs/segment.md`. That page is outside the package, so this test is too.

use solver_constraint::segment::{Pivot, Pivots};
use sudoku_core::{Grid, Limits, Outcome, Verdict};

const DOC: &str = include_str!("../../../docs/segment.md");
const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn solve(puzzle: &Grid) -> Outcome {
    let mut solver = solver_constraint::engines()[1]
        .build(puzzle.shape())
        .unwrap();
    solver.solve(
        puzzle.as_puzzle(),
        &Limits::default(),
        &mut puzzle.cells().to_vec(),
    )
}

fn assert_documented(text: &str) {
    assert!(DOC.contains(text), "docs/segment.md should say:\n{text}");
}

/// A table row for each pivot: its cell, its free cells, and what `describe` says of its batches.
fn table(puzzle: &Grid, describe: impl Fn(Vec<Vec<u8>>) -> String) -> String {
    let row = |pivot: Pivot<'_>| {
        let candidates = pivot
            .candidates()
            .map(|candidate| match candidate.is_valid() {
                true => format!(
                    "{}: {}",
                    candidate.digit(),
                    describe(candidate.batches().collect())
                ),
                false => format!("{}: invalid", candidate.digit()),
            });
        let (name, cells) = (
            puzzle.shape().cell_name(pivot.cell()),
            pivot.segment().len(),
        );
        format!(
            "| {name} | {cells} | {} |\n",
            candidates.collect::<Vec<_>>().join("; ")
        )
    };
    Pivots::new(puzzle.as_puzzle()).iter().map(row).collect()
}

#[test]
fn the_doc_page_walks_its_4x4_rightly() {
    let puzzle = ".1..421...2.....".parse::<Grid>().unwrap();
    let digits = |batch: &Vec<u8>| batch.iter().map(u8::to_string).collect::<String>();
    assert_documented(&puzzle.to_string());
    assert_documented(&table(&puzzle, |batches| {
        batches.iter().map(digits).collect::<Vec<_>>().join(", ")
    }));
    let outcome = solve(&puzzle);
    assert_eq!((outcome.verdict(), outcome.guesses), (Verdict::Unique, 0));
}

#[test]
fn the_doc_page_counts_everest_rightly() {
    let everest = EVEREST.parse::<Grid>().unwrap();
    assert_documented(&table(&everest, |batches| batches.len().to_string()));
    let total = Pivots::new(everest.as_puzzle())
        .iter()
        .flat_map(Pivot::candidates)
        .flat_map(|candidate| candidate.batches())
        .count();
    assert_documented(&format!("{total} batches"));
    assert_documented(&format!("{} guesses", solve(&everest).guesses));
}
