//! What to generate.

use sudoku_core::{Grid, Shape};
use sudoku_logic::Grade;

use crate::{SeRange, Symmetry};

/// What to generate. Start from [`Options::new`] and set the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The shape of the grids.
    pub shape: Shape,
    /// With the other options and its index, this fixes each puzzle.
    pub seed: u64,
    /// Exactly this many clues. With `None`, clues go for as long as any can.
    pub clues: Option<usize>,
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// Exactly this grade.
    pub difficulty: Option<Grade>,
    /// In place of one grade, these in turn: index 0 has the first.
    pub difficulties: Vec<Grade>,
    /// A Sudoku Explainer rating (ER) in this range. It is for 9x9 only.
    pub se: Option<SeRange>,
    /// The clues stand in exactly the cells that this grid has filled.
    pub pattern: Option<Grid>,
    /// Give each puzzle's [`grade`](crate::Generated::grade), even if none was asked for.
    pub with_grade: bool,
    /// Spend all the effort on a local search for the puzzle that takes the most guesses.
    pub hardest: bool,
    /// How many solutions each puzzle has.
    pub solutions: Solutions,
    /// No two puzzles of a stream have the same [`canonical_form`](crate::canonical_form).
    pub distinct: bool,
    /// The most attempts at one puzzle. With `None`, this depends on the shape.
    pub effort: Option<u64>,
}

/// How many solutions a puzzle has. Improper puzzles are for testing solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// A proper puzzle.
    One,
    /// A proper puzzle without one of the clues that it needs.
    Several,
    /// A proper puzzle with a wrong clue added, which clashes with no other.
    None,
}

impl Solutions {
    /// Every choice.
    pub const ALL: &[Solutions] = &[Solutions::One, Solutions::Several, Solutions::None];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["one", "several", "none"][self as usize]
    }
}

impl Options {
    /// Minimal puzzles with one solution and no symmetry.
    pub fn new(shape: Shape, seed: u64) -> Options {
        Options {
            shape,
            seed,
            clues: None,
            symmetry: Symmetry::None,
            difficulty: None,
            difficulties: Vec::new(),
            se: None,
            pattern: None,
            with_grade: false,
            hardest: false,
            solutions: Solutions::One,
            distinct: false,
            effort: None,
        }
    }

    /// The most attempts at one puzzle: the effort, or else a default that takes some seconds.
    pub fn attempts(&self) -> u64 {
        let [on_pattern, for_hardest, for_target] = match self.shape.side() {
            ..=9 => [10_000, 5000, 100_000],
            10..=12 => [2000, 500, 2000],
            13..=16 => [300, 10, 30],
            _ => [30, 2, 3],
        };
        let default = match self {
            Options {
                pattern: Some(_), ..
            } => on_pattern,
            Options { hardest: true, .. } => for_hardest,
            Options {
                se: Some(range), ..
            } if range.needs_climb() => 20_000,
            _ => for_target,
        };
        self.effort.unwrap_or(default).max(1)
    }

    /// Whether an attempt can miss.
    pub fn has_target(&self) -> bool {
        let has_difficulty = self.se.is_some() || self.difficulty_at(0).is_some();
        has_difficulty || self.clues.is_some() || self.pattern.is_some()
    }

    /// Whether these are minimal 9x9 puzzles with one solution and nothing else to meet.
    pub(crate) fn is_plain_classic(&self) -> bool {
        (self.shape, self.symmetry, self.solutions)
            == (Shape::CLASSIC, Symmetry::None, Solutions::One)
            && !(self.hardest || self.has_target())
    }

    /// The grade that the puzzle at this index must have.
    pub(crate) fn difficulty_at(&self, index: u64) -> Option<Grade> {
        let turn = index.checked_rem(self.difficulties.len() as u64);
        turn.map(|turn| self.difficulties[turn as usize])
            .or(self.difficulty)
    }
}
