//! What to generate.

use sudoku_core::{CLASSIC_ONLY, Grid, Shape};
use sudoku_logic::Grade;

use crate::{RuleKind, SeRange, Symmetry};

/// What to generate. Start from [`Options::new`] and set the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The shape of the grids.
    pub shape: Shape,
    /// With the other options and its index, this fixes each puzzle.
    pub seed: u64,
    /// The rules of a variant, in any order. Each puzzle needs them all.
    pub rules: Vec<RuleKind>,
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

sudoku_logic::named_enum! {
    /// How many solutions a puzzle has. Improper puzzles are for testing solvers.
    #[non_exhaustive]
    pub enum Solutions {
        /// A proper puzzle.
        One = "one",
        /// A proper puzzle without one of the clues that it needs.
        Several = "several",
        /// A proper puzzle with a wrong clue added, which clashes with no other.
        None = "none",
    }
}

impl Options {
    /// Minimal puzzles with one solution and no symmetry.
    pub fn new(shape: Shape, seed: u64) -> Options {
        Options {
            shape,
            seed,
            rules: Vec::new(),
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
        let [on_pattern, for_hardest, for_target, for_variant] = match self.shape.side() {
            ..=6 => [10_000, 5000, 100_000, 2000],
            7..=9 => [10_000, 5000, 100_000, 500],
            10..=12 => [2000, 500, 2000, 100],
            13..=16 => [300, 10, 30, 30],
            _ => [30, 2, 3, 1],
        };
        let default = match self.se {
            _ if self.is_variant() => for_variant,
            _ if self.pattern.is_some() => on_pattern,
            _ if self.hardest => for_hardest,
            Some(range) if range.needs_climb() => 20_000,
            _ => for_target,
        };
        self.effort.unwrap_or(default).max(1)
    }

    /// Whether an attempt can miss.
    pub fn has_target(&self) -> bool {
        let has_difficulty = self.se.is_some() || !self.grades().is_empty();
        has_difficulty || self.clues.is_some() || self.pattern.is_some() || self.is_variant()
    }

    /// Whether it has rules.
    #[inline]
    pub fn is_variant(&self) -> bool {
        !CLASSIC_ONLY && !self.rules.is_empty()
    }

    /// Whether these are minimal 9x9 puzzles with one solution and no target but a grade.
    pub(crate) fn is_minimal_classic(&self) -> bool {
        (self.shape, self.symmetry, self.solutions)
            == (Shape::CLASSIC, Symmetry::None, Solutions::One)
            && !self.hardest
            && !self.is_variant()
            && (self.se.is_none() && self.clues.is_none() && self.pattern.is_none())
    }

    /// The grades that the puzzles take in turn, if any were asked for.
    pub(crate) fn grades(&self) -> &[Grade] {
        match self.difficulties.is_empty() {
            true => self.difficulty.as_slice(),
            false => &self.difficulties,
        }
    }

    /// The grade that the puzzle at this index must have.
    pub(crate) fn difficulty_at(&self, index: u64) -> Option<Grade> {
        let grades = self.grades();
        Some(grades[index.checked_rem(grades.len() as u64)? as usize])
    }

    /// The seed with every target mixed in, so that two sets of targets share no full grid.
    ///
    /// The targets are hashed as text, so a new one changes no puzzle that does not use it. Another
    /// shape has other grids anyway, and the effort decides a puzzle only if it is all spent.
    pub(crate) fn mixed_seed(&self) -> u64 {
        let targets = [
            self.clues.map(|clues| format!("clues {clues}")),
            (self.symmetry != Symmetry::None).then(|| format!("symmetry {}", self.symmetry)),
            self.is_variant()
                .then(|| self.rules.iter().map(|it| format!("rule {it}")).collect()),
            self.se.map(|range| format!("se {range}")),
            self.pattern.as_ref().map(|it| format!("pattern {it}")),
            self.hardest.then(|| format!("hardest {}", self.attempts())),
            (self.solutions != Solutions::One).then(|| format!("solutions {}", self.solutions)),
        ];
        let grades = self.grades().iter().map(|grade| format!("grade {grade}"));
        let text: String = targets.into_iter().flatten().chain(grades).collect();
        // FNV-1a, started from 0, leaves the seed as it is where there is no target.
        let hash = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.seed ^ text.bytes().fold(0, hash)
    }
}
