//! Grading: run the techniques to their fixed point, always trying the easier ones first.

use sudoku_core::Puzzle;

use crate::{Board, Grade, Technique};

/// How hard a position is. Every isomorph gets the same rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The lowest tier of techniques that solves it.
    pub grade: Grade,
    /// The hardest technique that it needs. A full grid and an extreme puzzle have none.
    pub hardest: Option<Technique>,
}

/// The grade of a puzzle with one solution. It does not check that there is exactly one.
pub fn grade(puzzle: Puzzle<'_>) -> Grade {
    Board::new(puzzle).rate().grade
}

/// The [`grade`], or `None` if it is above `ceiling`. This is faster, as it tries no higher tier.
pub fn grade_up_to(puzzle: Puzzle<'_>, ceiling: Grade) -> Option<Grade> {
    Some(Board::new(puzzle).rate_with(ceiling).grade).filter(|&grade| grade <= ceiling)
}

impl Board {
    /// Rates a position with one solution. It does not check that there is exactly one.
    pub fn rate(self) -> Rating {
        self.rate_with(Grade::Extreme)
    }

    /// Calls a position extreme when the tiers up to `ceiling` do not solve it.
    fn rate_with(mut self, ceiling: Grade) -> Rating {
        let mut hardest = None;
        while !self.is_solved() {
            let used = Technique::ALL
                .iter()
                .take_while(|technique| technique.grade() <= ceiling)
                .find(|technique| technique.apply_all(&mut self));
            if used.is_none() {
                return Rating {
                    grade: Grade::Extreme,
                    hardest: None,
                };
            }
            hardest = hardest.max(used.copied());
        }
        Rating {
            grade: hardest.map_or(Grade::Easy, Technique::grade),
            hardest,
        }
    }
}
