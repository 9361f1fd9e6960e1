//! Hints: a player's mistakes, or else the next step, revealed in stages.

mod advice;
mod position;
mod text;

use std::time::Duration;

use sudoku_core::{Grid, Limits};
use sudoku_logic::{Board, Candidate};

use self::advice::Wording;
pub use self::advice::{
    Hint, HintStatus, HintStep, Mistake, MistakeKind, Move, NamedCandidate, Stage,
};
use self::position::Position;
use crate::solver_cache::SolverCache;
use crate::{Puzzle, Refusal, ToPuzzle};

/// The next move in a puzzle, and why it is right.
///
/// Pencil marks, and a HoDoKu line with the player's digits, are checked for mistakes first.
///
/// ```
/// let hint = sudoku_kit::hint("1.....2..3.....4")?;
/// assert_eq!(hint.steps[0].technique, Some("hidden single"));
/// assert!(hint.to_string().ends_with("Move:      r1c2 = 2\n"));
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
pub fn hint(puzzle: impl ToPuzzle) -> Result<Hint, Refusal> {
    Hinter::new().hint(puzzle)
}

/// Hints with options. It keeps its engines between puzzles, so reuse one in a loop.
///
/// ```
/// use sudoku_kit::{HintStatus, Hinter, Stage};
///
/// let mut hinter = Hinter::new().stage(Stage::Where);
/// let hint = hinter.hint_at("1.....2..3.....4", "14....2..3.....4")?;
/// assert_eq!(hint.status, HintStatus::Mistakes);
/// assert_eq!(hint.mistakes[0].text, "r1c2 should not be 4.");
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Hinter {
    stage: Stage,
    all: bool,
    limits: Limits,
    cache: SolverCache,
}

impl Hinter {
    /// The next move in full, with no time-out.
    pub fn new() -> Hinter {
        Hinter::default()
    }

    /// How much of a step to reveal.
    pub fn stage(self, stage: Stage) -> Hinter {
        Hinter { stage, ..self }
    }

    /// Whether to give every step to the solution in full, after putting any mistakes right.
    pub fn all(self, all: bool) -> Hinter {
        Hinter { all, ..self }
    }

    /// The time allowed for showing that the puzzle has one solution.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Hinter {
        self.limits = self.limits.with_timeout(timeout);
        self
    }

    /// Like [`hint`].
    pub fn hint(&mut self, puzzle: impl ToPuzzle) -> Result<Hint, Refusal> {
        self.hint_at(&puzzle, &puzzle)
    }

    /// A hint for a player who has come as far as `position`: a grid, pencil marks or a HoDoKu line.
    pub fn hint_at(
        &mut self,
        puzzle: impl ToPuzzle,
        position: impl ToPuzzle,
    ) -> Result<Hint, Refusal> {
        let mut puzzle = as_it_was_set(puzzle)?;
        let position = Position::new(position, puzzle.shape())?;
        let solution = self.solve(&mut puzzle)?;
        let wording = Wording {
            shape: puzzle.shape(),
            symbols: puzzle.symbols,
            stage: if self.all { Stage::Move } else { self.stage },
        };
        let mistakes = position.mistakes(&puzzle, &solution);
        let mut board = position.board(&puzzle, &solution);
        let path = std::iter::from_fn(|| take_step(&mut board, &solution, &wording));
        let steps = if self.all {
            path.collect()
        } else if !mistakes.is_empty() {
            Vec::new()
        } else if position.has_marks() {
            path.take(1).collect()
        } else {
            up_to_a_placement(path)
        };
        let solution = Grid::new(puzzle.shape(), solution)
            .ok()
            .filter(|_| self.all);
        let solution = solution.map(|grid| Puzzle::from_grid(grid, puzzle.symbols));
        Ok(Hint::new(mistakes, steps, solution))
    }

    /// Where the filled cells settle the solution, pencil marks are the player's and may be wrong, so
    /// this drops them from the puzzle. Otherwise they are part of it.
    fn solve(&mut self, puzzle: &mut Puzzle) -> Result<Vec<u8>, Refusal> {
        let marks = puzzle.marks.take();
        match self.cache.only_solution(puzzle, &self.limits) {
            Err(Refusal::SeveralSolutions | Refusal::Unproven) if marks.is_some() => {
                puzzle.marks = marks;
                self.cache.only_solution(puzzle, &self.limits)
            }
            settled => settled,
        }
    }
}

/// The puzzle without the digits that its text marks as the player's.
fn as_it_was_set(puzzle: impl ToPuzzle) -> Result<Puzzle, crate::Invalid> {
    let mut puzzle = puzzle.to_puzzle()?;
    for &cell in &puzzle.entered {
        puzzle.givens.set(cell, 0);
    }
    Puzzle::checked(puzzle)
}

/// Makes the next deduction or, failing that, fills the cell with the fewest candidates.
fn take_step(board: &mut Board, solution: &[u8], wording: &Wording) -> Option<HintStep> {
    if let Some(deduction) = board.next_deduction() {
        board.apply(&deduction);
        return Some(wording.deduction(&deduction));
    }
    let blanks = (0..solution.len()).filter(|&cell| board.cells()[cell] == 0);
    let cell = blanks.min_by_key(|&cell| board.candidates(cell).count_ones())?;
    let digit = solution[cell];
    board.place(Candidate { cell, digit });
    Some(wording.offer(Candidate { cell, digit }))
}

/// A grid cannot record a removed candidate, so a move that ended there would be the hint for ever.
fn up_to_a_placement(path: impl Iterator<Item = HintStep>) -> Vec<HintStep> {
    let mut steps = Vec::new();
    for step in path {
        let only_removes = (step.action.as_ref()).is_some_and(|action| action.place.is_none());
        steps.push(step);
        if !only_removes {
            break;
        }
    }
    steps
}
