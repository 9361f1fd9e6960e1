//! Hints and paths for variants.

use sudoku_core::{CLASSIC_ONLY, Meter, Problem};
use sudoku_logic::{Candidate, VariantBoard, VariantStep};

use super::position::Position;
use super::wording::Wording;
use super::{AnyTechnique, Hint, Hinter, Path, PathStep, Stage, most_constrained};
use crate::{Puzzle, Refusal};

/// A step of logic, or else a digit from the solution.
type Progress = Result<VariantStep, Candidate>;

impl Hinter {
    /// Whether a puzzle takes the way for variants. The Sudoku Explainer scale refuses them.
    pub(super) fn is_variant(&self, puzzle: &Puzzle) -> bool {
        !CLASSIC_ONLY && !self.se && puzzle.problem().rules().is_some()
    }

    pub(super) fn variant_hint(
        &mut self,
        puzzle: &Puzzle,
        position: &Position,
        wording: &Wording,
    ) -> Result<Hint, Refusal> {
        let (problem, mut board, solution) = self.start(puzzle)?;
        let givens = problem.ignoring_rules().givens;
        let filled = position.over(givens);
        let fault = |entry| board.broken_by(entry, &filled);
        let mistakes = position.mistakes(givens, puzzle.symbols, &solution, &fault);
        for (cell, &digit) in solution.iter().enumerate() {
            board.restrict(cell, position.right_marks(cell, digit));
            if filled[cell] == digit {
                board.place(Candidate { cell, digit });
            }
        }
        let leaves_trace = |it: &VariantStep| {
            it.placement.is_some() || it.eliminations.iter().any(|it| position.has_marks(it.cell))
        };
        let needs_more = |last: &Progress| last.as_ref().is_ok_and(|it| !leaves_trace(it));
        let (mut steps, mut meter) = (Vec::new(), Meter::new(&self.limits));
        while !board.is_solved()
            && (self.all || steps.last().map_or(mistakes.is_empty(), needs_more))
        {
            steps.push(progress(&mut board, puzzle, &solution, &mut meter)?);
        }
        if !self.all {
            steps = needed_for_last(steps);
            steps.truncate(if wording.stage == Stage::Move {
                usize::MAX
            } else {
                1
            });
        }
        let word = |step: Progress| {
            step.map_or_else(|it| wording.offer(it), |it| wording.variant_step(it))
        };
        let solution =
            (self.all).then(|| Puzzle::solution(puzzle.shape(), solution, puzzle.symbols));
        Ok(Hint::new(
            mistakes,
            steps.into_iter().map(word).collect(),
            solution,
        ))
    }

    pub(super) fn variant_path(&mut self, puzzle: &Puzzle) -> Result<Path, Refusal> {
        let (_, mut board, solution) = self.start(puzzle)?;
        let (mut steps, mut meter) = (Vec::new(), Meter::new(&self.limits));
        while !board.is_solved() {
            let mut step = PathStep::default();
            match progress(&mut board, puzzle, &solution, &mut meter)? {
                Ok(found) => {
                    step.kind = Some(AnyTechnique::Graded(found.technique));
                    step.technique = Some(found.technique.name());
                    (step.place, step.remove) = (found.placement, found.eliminations);
                }
                Err(offered) => step.place = Some(offered),
            }
            steps.push(step);
        }
        let solution = Puzzle::solution(puzzle.shape(), solution, puzzle.symbols);
        Ok(Path { steps, solution })
    }

    /// A variant's own pencil marks are its setter's clues, so they always count as part of it.
    fn start<'a>(
        &mut self,
        puzzle: &'a Puzzle,
    ) -> Result<(Problem<'a>, VariantBoard<'a>, Vec<u8>), Refusal> {
        let problem = puzzle.without_clash()?;
        let solution = self.cache.only_solution(problem, &self.limits)?;
        let board = VariantBoard::new(problem).expect("a variant has rules");
        Ok((problem, board, solution))
    }
}

fn progress(
    board: &mut VariantBoard<'_>,
    puzzle: &Puzzle,
    solution: &[u8],
    meter: &mut Meter<'_>,
) -> Result<Progress, Refusal> {
    let step = board.advance(&|digit| puzzle.symbols.symbol(digit), meter);
    Ok(step.map_err(|_| Refusal::StepsUnfinished)?.ok_or_else(|| {
        let offered = most_constrained(board.cells(), |it| board.candidates(it), solution);
        let offered = offered.expect("the board has a blank");
        board.place(offered);
        offered
    }))
}

/// Leaves out the steps that the last one does not rest on. A killer can have dozens before its
/// first digit.
fn needed_for_last(steps: Vec<Progress>) -> Vec<Progress> {
    let mut needed: Vec<Progress> = Vec::new();
    for step in steps.into_iter().rev() {
        // Where logic runs out, all that it found is worth having.
        let rests_on_it = |later: &Progress| match (later, &step) {
            (Ok(later), Ok(step)) => later.rests_on(step),
            _ => true,
        };
        if needed.is_empty() || needed.iter().any(rests_on_it) {
            needed.push(step);
        }
    }
    needed.reverse();
    needed
}
