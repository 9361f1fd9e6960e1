//! The requests that are known to be hopeless.

use sudoku_core::{CLASSIC_ONLY, Grid, House, HouseTable, Rules, Shape, Unsupported};
use sudoku_logic::Grade;

use crate::canon::has_canonical_form;
use crate::symmetry::OrbitCounts;
use crate::{Options, RuleKind, Solutions, Symmetry};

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
        "a puzzle with no solution or several takes no count of clues or holes, symmetry, pattern or difficulty"
    )]
    Improper,
    /// An engine cannot do its part.
    #[error(transparent)]
    Engine(#[from] Unsupported),
    /// An engine cannot be asked to avoid a digit.
    #[error("{0} cannot check puzzles for the generator, as it takes no pencil marks")]
    NoCandidates(String),
    /// A pattern with an option that says otherwise.
    #[error(
        "a pattern fixes the shape, the count of clues and the symmetry, so it takes no others"
    )]
    PatternConflict,
    /// Two lines of one band or stack have no clue.
    #[error(
        "no puzzle on this pattern has one solution: {0} and {1} are empty, so their digits can trade places"
    )]
    EmptyLines(House, House),
    /// A Sudoku Explainer rating for a shape that has none.
    #[error("Sudoku Explainer ratings are for 9x9 grids, not {}", .0.grid_name())]
    SeShape(Shape),
    /// Rules that have no grid, or an option that they cannot take. The text says which.
    #[error("{0}")]
    Rules(String),
}

impl Options {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if let Some(cause) = (!CLASSIC_ONLY).then(|| self.misfit_of_rules()).flatten() {
            return Err(Refusal::Rules(cause));
        }
        if self.distinct && !has_canonical_form(self.shape) {
            return Err(Refusal::Distinct(self.shape));
        }
        if self.se.is_some() && self.shape != Shape::CLASSIC {
            return Err(Refusal::SeShape(self.shape));
        }
        if self.solutions != Solutions::One
            && (self.has_target() || self.with_grade || self.symmetry != Symmetry::None)
        {
            return Err(Refusal::Improper);
        }
        if let Some(grade) = self.grade_above_easy()
            && self.shape.side() == 4
            && !self.is_variant()
        {
            return Err(Refusal::TooSmall(grade));
        }
        (self.pattern.iter()).try_for_each(|pattern| self.check_pattern(pattern))?;
        self.clues.map_or(Ok(()), |clues| self.check_clues(clues))
    }

    fn misfit_of_rules(&self) -> Option<String> {
        let (grid, has) = (self.shape.side(), |kind| self.rules.contains(&kind));
        let classic_only = [
            ("pattern", self.pattern.is_some()),
            ("se", self.se.is_some()),
            ("hardest", self.hardest),
            ("distinct", self.distinct),
            ("solutions", self.solutions != Solutions::One),
        ];
        let option = classic_only.iter().find(|it| it.1 && self.is_variant());
        Some(match option {
            Some((name, _)) => {
                format!("the option `{name}` is for classic Sudoku only, so it takes no rules")
            }
            None if self.is_variant() && grid > Rules::MAX_SIDE => {
                format!(
                    "a variant is at most {0}x{0}, and this is {grid}x{grid}",
                    Rules::MAX_SIDE
                )
            }
            None if self.shape.has_boxes() => return None,
            None if has(RuleKind::Windoku) => {
                format!("windoku needs boxes, and a {grid}x{grid} grid has none")
            }
            None if has(RuleKind::Jigsaw) => return None,
            None => format!("a {grid}x{grid} grid has no boxes, so it needs the rule jigsaw"),
        })
    }

    /// The first of the grades asked for that takes more than singles.
    fn grade_above_easy(&self) -> Option<Grade> {
        self.grades().iter().copied().find(|&it| it != Grade::Easy)
    }

    fn check_pattern(&self, pattern: &Grid) -> Result<(), Refusal> {
        let shape = self.shape;
        if self.clues.is_some() || self.symmetry != Symmetry::None || pattern.shape() != shape {
            return Err(Refusal::PatternConflict);
        }
        self.check_clues(pattern.as_puzzle().givens())?;
        let table = HouseTable::new(shape);
        let kinds = [
            (House::Row as fn(usize) -> House, shape.box_rows()),
            (House::Column, shape.box_columns()),
        ];
        for (house, group) in kinds {
            let is_empty = |&line: &usize| {
                let mut cells = table.cells(table.number(house(line))).iter();
                cells.all(|&cell| pattern.cells()[usize::from(cell)] == 0)
            };
            let empty: Vec<usize> = (0..shape.side()).filter(is_empty).collect();
            if let Some(pair) = empty
                .windows(2)
                .find(|pair| pair[0] / group == pair[1] / group)
            {
                return Err(Refusal::EmptyLines(house(pair[0]), house(pair[1])));
            }
        }
        Ok(())
    }

    fn check_clues(&self, clues: usize) -> Result<(), Refusal> {
        let (shape, symmetry) = (self.shape, self.symmetry);
        let fewest = if self.is_variant() {
            0
        } else {
            fewest_clues(shape)
        };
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
        match self.grade_above_easy() {
            // Of three blanks or fewer, one is always alone in its row or column.
            Some(grade) if holes < 4 => Err(Refusal::TooFewHoles { holes, grade }),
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
