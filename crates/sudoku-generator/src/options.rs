//! What to generate, and the requests that are known to be hopeless.

use sudoku_core::{Shape, Unsupported};
use sudoku_logic::Grade;

use crate::Symmetry;
use crate::canon::has_canonical_form;
use crate::symmetry::OrbitCounts;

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

/// Why a generator cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// More clues than cells.
    #[error("{clues} clues do not fit in the {} cells of a {} grid", .shape.cells(), .shape.grid_name())]
    TooManyClues {
        /// The shape asked for.
        shape: Shape,
        /// The clues asked for.
        clues: usize,
    },
    /// No puzzle with so few clues has one solution.
    #[error(
        "no {} puzzle with {clues} clues ({} holes) has one solution: that takes at least {fewest} clues",
        .shape.grid_name(),
        .shape.cells() - .clues
    )]
    TooFewClues {
        /// The shape asked for.
        shape: Shape,
        /// The clues asked for.
        clues: usize,
        /// The proved lower bound.
        fewest: usize,
    },
    /// No pattern with the symmetry has this many clues.
    #[error(
        "no {} pattern with symmetry {symmetry} has {clues} clues: the nearest have {} and {}",
        .shape.grid_name(),
        .nearest[0],
        .nearest[1]
    )]
    Asymmetric {
        /// The shape asked for.
        shape: Shape,
        /// The clues asked for.
        clues: usize,
        /// The symmetry asked for.
        symmetry: Symmetry,
        /// The counts below and above that the symmetry allows.
        nearest: [usize; 2],
    },
    /// So few cells are blank that singles fill them.
    #[error("a puzzle with fewer than 4 holes is always easy, so with {holes} it is never {grade}")]
    TooFewHoles {
        /// The holes asked for.
        holes: usize,
        /// The grade asked for.
        grade: Grade,
    },
    /// Singles solve every 4x4 puzzle.
    #[error("a 4x4 puzzle is always easy, never {0}")]
    TooSmall(Grade),
    /// Distinct puzzles of a shape that has no canonical form.
    #[error("distinct puzzles are told apart by their canonical form, which 4x4, 6x6 and 9x9 grids have and {} grids do not", .0.grid_name())]
    Distinct(Shape),
    /// Improper puzzles with a target that only proper ones have.
    #[error(
        "a puzzle with no solution or several takes no count of clues or holes, symmetry or difficulty"
    )]
    Improper,
    /// An engine cannot do its part.
    #[error(transparent)]
    Engine(#[from] Unsupported),
    /// An engine cannot be asked to avoid a digit.
    #[error("{0} cannot check puzzles for the generator, as it takes no pencil marks")]
    NoCandidates(String),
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
            hardest: false,
            solutions: Solutions::One,
            distinct: false,
            effort: None,
        }
    }

    /// The most attempts at one puzzle: the effort, or else a default that takes some seconds.
    pub fn attempts(&self) -> u64 {
        let (for_target, for_hardest) = match self.shape.side() {
            ..=9 => (100_000, 5000),
            10..=12 => (2000, 500),
            13..=16 => (30, 10),
            _ => (3, 2),
        };
        let default = if self.hardest {
            for_hardest
        } else {
            for_target
        };
        self.effort.unwrap_or(default).max(1)
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if self.distinct && !has_canonical_form(self.shape) {
            return Err(Refusal::Distinct(self.shape));
        }
        if self.solutions != Solutions::One
            && (self.has_target() || self.symmetry != Symmetry::None)
        {
            return Err(Refusal::Improper);
        }
        if let Some(grade) = self.difficulty
            && grade != Grade::Easy
            && self.shape.side() == 4
        {
            return Err(Refusal::TooSmall(grade));
        }
        self.clues.map_or(Ok(()), |clues| self.check_clues(clues))
    }

    /// Whether an attempt can miss.
    pub(crate) fn has_target(&self) -> bool {
        self.clues.is_some() || self.difficulty.is_some()
    }

    fn check_clues(&self, clues: usize) -> Result<(), Refusal> {
        let (shape, symmetry, fewest) = (self.shape, self.symmetry, fewest_clues(self.shape));
        let Some(holes) = shape.cells().checked_sub(clues) else {
            return Err(Refusal::TooManyClues { shape, clues });
        };
        if clues < fewest {
            return Err(Refusal::TooFewClues {
                shape,
                clues,
                fewest,
            });
        }
        let orbits = OrbitCounts::of(&symmetry.orbits(shape));
        if !orbits.can_make(clues) {
            let allowed = |&count: &usize| orbits.can_make(count);
            let nearest = [(0..clues).rfind(allowed), (clues..).find(allowed)];
            return Err(Refusal::Asymmetric {
                shape,
                clues,
                symmetry,
                nearest: nearest.map(|count| count.expect("no cells and all cells are patterns")),
            });
        }
        match self.difficulty {
            // Of three blanks or fewer, one is always alone in its row or column.
            Some(grade) if grade != Grade::Easy && holes < 4 => {
                Err(Refusal::TooFewHoles { holes, grade })
            }
            _ => Ok(()),
        }
    }
}

/// Up to 9x9 these are the known minima, as the Sudoku Theory wiki lists them under "Snipes".
/// That of 8x8 was proved by Christoph Lass, and that of 9x9 by McGuire, Tugemann and Civario.
fn fewest_clues(shape: Shape) -> usize {
    match shape.side() {
        4 => 4,
        6 => 8,
        8 => 14,
        9 => 17,
        // Two digits that are in no clue could trade places.
        side => side - 1,
    }
}
