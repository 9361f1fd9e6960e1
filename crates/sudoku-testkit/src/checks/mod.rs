//! The checks, simplest first, so that the first failure is the easiest to understand.
//!
//! A check that asks the solver nothing is reported as skipped.

mod answers;
mod budgets;
mod features;
mod reuse;
mod rules;
mod trace;

use sudoku_core::Feature::{self, Candidates, Rules, Trace, Visit};
use sudoku_core::Shape;

use crate::case::{Case, Finding};
use crate::tester::Tester;
use crate::{Kind, PuzzleMaker};

pub(crate) type CheckFn = fn(&mut Tester) -> Finding;

/// Each check's name, and the features that an engine must declare to get it.
pub(crate) const CHECKS: &[(&str, &[Feature], CheckFn)] = &[
    ("full grids", &[], answers::full),
    ("one solution", &[], answers::unique),
    ("several solutions", &[], answers::multiple),
    ("no solution", &[], answers::unsolvable),
    ("clashing givens", &[], answers::clashing),
    ("empty grids", &[], answers::empty),
    ("the 288 solutions of the 4x4", &[], answers::all_4x4_grids),
    ("limits around the count", &[], answers::limits_around_count),
    ("box orientations", &[], answers::orientations),
    ("every shape", &[], answers::every_shape),
    ("random puzzles", &[], answers::random),
    ("batches", &[], reuse::batches),
    ("solving A, B, A", &[], reuse::after_another_puzzle),
    ("guess limit", &[], budgets::guess_limit),
    ("time-out", &[], budgets::timeout),
    ("cancel flag", &[], budgets::cancel_flag),
    (
        "solving A, interrupted B, A",
        &[],
        reuse::after_interruption,
    ),
    ("pencil marks", &[Candidates], features::candidates),
    ("variant rules", &[Rules], rules::every_rule),
    ("regions and prime sides", &[Rules], rules::regions),
    ("avoided candidates", &[Candidates], features::avoiding),
    ("visiting solutions", &[Visit], features::visit),
    (
        "visiting pencil marks",
        &[Visit, Candidates],
        features::visit_marks,
    ),
    ("trace", &[Trace], trace::replay),
    ("undeclared features", &[], features::undeclared),
];

/// Arto Inkala's puzzle, which takes real search.
pub(crate) const EVEREST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The boxes on which even sparse puzzles are easy.
const SMALL: &[(usize, usize)] = &[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)];
/// The boxes of the checks that are about something else than shape.
const TYPICAL: &[(usize, usize)] = &[(2, 2), (3, 2), (3, 3), (3, 4), (4, 4), (5, 5)];

/// The kinds that are quick to make and to solve on every shape.
const EASY_KINDS: &[Kind] = &[
    Kind::Dense,
    Kind::ManySolutions,
    Kind::Unsolvable,
    Kind::Clashing,
];

/// `count` cases of the kinds in turn.
fn cases(shape: Shape, kinds: &[Kind], count: usize, seed: u64) -> Vec<Case> {
    let mut maker = PuzzleMaker::new(shape, seed);
    let kinds = kinds.iter().cycle().take(count);
    kinds.map(|&kind| Case::new(maker.make(kind))).collect()
}

/// A mixed lot on each typical shape, fewer on the large ones.
fn mixed_cases(tester: &Tester, seed: u64) -> Vec<Case> {
    let lot = |shape: Shape| match shape.side() {
        ..=9 => cases(shape, Kind::ALL, 18, seed),
        _ => cases(shape, EASY_KINDS, 4, seed),
    };
    tester.shapes(TYPICAL).into_iter().flat_map(lot).collect()
}
