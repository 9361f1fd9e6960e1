//! Hints: a player's mistakes, or else the next step, revealed in stages.

mod advice;
mod path;
mod position;
mod text;
mod variant;
mod wording;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudoku_core::{CLASSIC_ONLY, Clues, Limits};
use sudoku_logic::se::Ladder;
use sudoku_logic::{Board, Candidate};

pub use self::advice::{
    AnyTechnique, Hint, HintLink, HintStatus, HintStep, Mistake, MistakeKind, Move, NamedCandidate,
    Stage,
};
pub use self::path::{Path, PathStep};
use self::position::Position;
use self::wording::Wording;
use crate::batch::map_many;
use crate::scratch::Scratch;
use crate::solver_cache::SolverCache;
use crate::{Invalid, Puzzle, Refusal, ToPuzzle};

/// The next move in a puzzle, and why it is right.
///
/// Pencil marks, and a HoDoKu line with the player's digits, are checked for mistakes first.
///
/// ```
/// use sudoku_kit::{AnyTechnique, Cell, Technique};
///
/// let hint = sudoku_kit::hint("1.....2..3.....4")?;
/// let step = &hint.steps[0];
/// assert_eq!(step.technique, Some("hidden single"));
/// assert_eq!(step.kind, Some(AnyTechnique::Graded(Technique::HiddenSingle)));
/// assert_eq!(step.action.as_ref().unwrap().cells, [Cell(1, 2)]);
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
/// assert_eq!(hint.mistakes[0].cell, "r1c2");
/// assert_eq!(hint.mistakes[0].cell.index("2x2".parse().unwrap()), 1);
/// assert_eq!(hint.mistakes[0].text, "r1c2 should not be 4.");
/// # Ok::<(), sudoku_kit::Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Hinter {
    stage: Stage,
    all: bool,
    limits: Limits,
    cache: SolverCache,
    /// Whether the steps are those of the Sudoku Explainer scale.
    se: bool,
    ladder: Scratch<Option<Box<Ladder>>>,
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

    /// Whether to use the techniques of the Sudoku Explainer scale, which are for 9x9 puzzles.
    /// They run out only on the hardest pencil-mark puzzles.
    pub fn se(self, se: bool) -> Hinter {
        Hinter { se, ..self }
    }

    /// The time allowed for showing that the puzzle has one solution, and again for each step on
    /// the Sudoku Explainer scale, or for all the steps of a variant.
    pub fn timeout(mut self, timeout: impl Into<Option<Duration>>) -> Hinter {
        self.limits = self.limits.with_timeout(timeout);
        self
    }

    /// Stops the search for the solution, or for a step, soon after the flag is set.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Hinter {
        self.limits = self.limits.with_cancel(flag);
        self
    }

    /// Like [`hint`].
    pub fn hint(&mut self, puzzle: impl ToPuzzle) -> Result<Hint, Refusal> {
        self.hint_at(&puzzle, &puzzle)
    }

    /// The hint for each puzzle, on so many threads or else on all cores.
    pub fn hint_many(
        &self,
        puzzles: &[impl ToPuzzle + Sync],
        threads: Option<usize>,
    ) -> Vec<Result<Hint, Refusal>> {
        let mut hinter = self.clone();
        map_many(puzzles, threads, move |puzzle| hinter.hint(puzzle))
    }

    /// A hint for a player who has come as far as `position`: a grid, pencil marks or a HoDoKu line.
    pub fn hint_at(
        &mut self,
        puzzle: impl ToPuzzle,
        position: impl ToPuzzle,
    ) -> Result<Hint, Refusal> {
        self.hint_after(puzzle, position, &[])
    }

    /// Like `hint_at`, for a player who has also struck out these candidates. A front end that keeps
    /// pencil marks passes them so, since in text a cell with one mark counts as filled.
    pub fn hint_after(
        &mut self,
        puzzle: impl ToPuzzle,
        position: impl ToPuzzle,
        struck: &[Candidate],
    ) -> Result<Hint, Refusal> {
        self.hint_with_notes(puzzle, position, struck, &[])
    }

    /// Like `hint_after`, for a player who has written these candidates down. Nothing is ruled out in a
    /// cell that has no note.
    ///
    /// ```
    /// use sudoku_kit::{Candidate, Hinter};
    ///
    /// let puzzle = "1.....2..3.....4";
    /// for (digit, mistakes) in [(2, 0), (4, 1)] {
    ///     let notes = [Candidate { cell: 1, digit }];
    ///     let hint = Hinter::new().hint_with_notes(puzzle, puzzle, &[], &notes)?;
    ///     assert_eq!(hint.mistakes.len(), mistakes);
    /// }
    /// # Ok::<(), sudoku_kit::Refusal>(())
    /// ```
    pub fn hint_with_notes(
        &mut self,
        puzzle: impl ToPuzzle,
        position: impl ToPuzzle,
        struck: &[Candidate],
        notes: &[Candidate],
    ) -> Result<Hint, Refusal> {
        let puzzle = puzzle.to_puzzle().map_err(Invalid::from)?;
        let wording = Wording {
            shape: puzzle.shape(),
            symbols: puzzle.symbols,
            stage: if self.all { Stage::Move } else { self.stage },
        };
        if self.is_variant(&puzzle) {
            let position = Position::new(position, struck, notes, &puzzle)?;
            return self.variant_hint(&puzzle, &position, &wording);
        }
        // The puzzle as it was set lacks the digits that its text marks as the player's.
        let written = puzzle.problem().classic().map_err(Invalid::from)?;
        let mut givens = written.givens.to_grid();
        puzzle.entered.iter().for_each(|&cell| givens.set(cell, 0));
        let as_set = puzzle.problem().with_givens(givens.as_puzzle());
        let mut clues = Invalid::unless_classic(as_set, puzzle.symbols)?;
        let position = Position::new(position, struck, notes, &puzzle)?;
        self.check_shape(&puzzle)?;
        let solution = self.solve(&mut clues)?;
        let clash = |entry| Some((position.clash_with(entry, clues.givens)?, Vec::new()));
        let mistakes = position.mistakes(clues.givens, puzzle.symbols, &solution, &clash);
        let mut board = position.board(clues, &solution);
        let mut steps: Vec<HintStep> = Vec::new();
        // A cell without marks cannot record a removed candidate, so a hint that ended there would
        // come for ever.
        let is_marked = |it: &NamedCandidate| position.has_marks(it.cell.index(puzzle.shape()));
        let leaves_no_trace = |it: &Move| it.place.is_none() && !it.remove.iter().any(is_marked);
        let needs_more = |last: &HintStep| last.action.as_ref().is_some_and(leaves_no_trace);
        while !board.is_solved()
            && (self.all || steps.last().map_or(mistakes.is_empty(), needs_more))
        {
            let step = self.deduce(&mut board, &wording)?;
            steps.extend(step.or_else(|| Some(wording.offer(offer(&mut board, &solution)?))));
        }
        let solution =
            (self.all).then(|| Puzzle::solution(puzzle.shape(), solution, puzzle.symbols));
        Ok(Hint::new(mistakes, steps, solution))
    }

    fn check_shape(&self, puzzle: &Puzzle) -> Result<(), Refusal> {
        Ok(if self.se { puzzle.check_9x9() } else { Ok(()) }?)
    }

    /// Makes the next deduction, if there is one.
    fn deduce(
        &mut self,
        board: &mut Board,
        wording: &Wording,
    ) -> Result<Option<HintStep>, Refusal> {
        if !self.se || CLASSIC_ONLY {
            return Ok(board.advance().map(|it| wording.deduction(&it)));
        }
        let ladder = self.ladder.get().get_or_insert_default();
        let symbol = |digit| wording.symbols.symbol(digit);
        let step = ladder.advance(board, Some(&symbol), &self.limits)?;
        Ok(step.map(|step| wording.se_step(step)))
    }

    /// Where the filled cells settle the solution, pencil marks are the player's and may be wrong, so
    /// this drops them from the puzzle. Otherwise they are part of it.
    fn solve(&mut self, clues: &mut Clues<'_>) -> Result<Vec<u8>, Refusal> {
        let marks = clues.marks.take();
        match self.cache.only_solution(*clues, &self.limits) {
            Err(Refusal::SeveralSolutions | Refusal::Unproven) if marks.is_some() => {
                clues.marks = marks;
                self.cache.only_solution(*clues, &self.limits)
            }
            settled => settled,
        }
    }
}

/// Fills the cell with the fewest candidates from the solution.
fn offer(board: &mut Board, solution: &[u8]) -> Option<Candidate> {
    let offered = most_constrained(board.cells(), |it| board.candidates(it), solution)?;
    board.place(offered);
    Some(offered)
}

/// The solution's digit in the first blank cell with the fewest candidates.
fn most_constrained(
    cells: &[u8],
    candidates: impl Fn(usize) -> u32,
    solution: &[u8],
) -> Option<Candidate> {
    let blanks = (0..solution.len()).filter(|&cell| cells[cell] == 0);
    let cell = blanks.min_by_key(|&cell| candidates(cell).count_ones())?;
    let digit = solution[cell];
    Some(Candidate { cell, digit })
}
