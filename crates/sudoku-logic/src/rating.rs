//! Grading: run the techniques to their fixed point, always trying the easier ones first.

use sudoku_core::{Limits, Problem, Puzzle};

use crate::{Board, Grade, Technique, VariantBoard};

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

/// Like [`grade_up_to`], for a puzzle that may have pencil marks and rules. A grade below extreme
/// also proves that a variant has exactly one solution.
///
/// ```
/// use sudoku_core::{Grid, ProblemBuf, Rule, Rules};
/// use sudoku_logic::{Grade, grade_problem_up_to};
///
/// let givens: Grid = "1.....2..3......".parse()?;
/// let cage = Rule::Cage { cells: vec![15], sum: Some(4) };
/// let rules = Rules::new(givens.shape(), None, vec![cage])?;
/// let killer = ProblemBuf::from(givens).with_rules(rules);
/// assert_eq!(grade_problem_up_to(killer.as_problem(), Grade::Hard), Some(Grade::Easy));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade_problem_up_to(problem: Problem<'_>, ceiling: Grade) -> Option<Grade> {
    let rating = match VariantBoard::new(problem) {
        Some(board) => board.rate(ceiling, &Limits::default()).ok()?,
        None => Board::from(problem.ignoring_rules()).rate_with(ceiling),
    };
    Some(rating.grade).filter(|&grade| grade <= ceiling)
}

impl Rating {
    /// The rating of a position that logic has filled, or has not.
    pub(crate) fn new(is_solved: bool, hardest: Option<Technique>) -> Rating {
        let grade = match is_solved {
            true => hardest.map_or(Grade::Easy, Technique::grade),
            false => Grade::Extreme,
        };
        let hardest = hardest.filter(|_| is_solved);
        Rating { grade, hardest }
    }
}

impl Board {
    /// Rates a position with one solution. It does not check that there is exactly one.
    pub fn rate(self) -> Rating {
        self.rate_with(Grade::Extreme)
    }

    /// Calls a position extreme when the tiers up to `ceiling` do not solve it.
    pub(crate) fn rate_with(mut self, ceiling: Grade) -> Rating {
        let mut hardest = None;
        while !self.is_solved() {
            let used = Technique::CLASSIC
                .iter()
                .take_while(|technique| technique.grade() <= ceiling)
                .find(|technique| technique.apply_all(&mut self));
            if used.is_none() {
                break;
            }
            hardest = hardest.max(used.copied());
        }
        Rating::new(self.is_solved(), hardest)
    }
}
