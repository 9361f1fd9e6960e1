//! Scoring the rows of an input as they are read, in bounded memory.

use std::borrow::Cow;

use sudoku_formats::{Entry, Symbols, read_cells};

use super::pairs::PairedBlock;
use super::plan::ScoringPlan;
use super::rows::{shape_of, solved_from_zero};
use super::{Accuracies, Checker, Filled, Score, Wrong, check_grid};
use crate::Invalid;

/// A scored reply, with the records that it and its puzzle came from.
#[derive(Debug)]
#[non_exhaustive]
pub struct ScoredReply<'a> {
    /// The record of the puzzle.
    pub puzzle: &'a Entry<'a>,
    /// The record of the reply.
    pub record: &'a Entry<'a>,
    /// Which of the [predictions](super::Pairs::predictions) it is, from 0.
    pub prediction: usize,
    /// Which of that prediction's replies it is, from 0.
    pub sample: usize,
    /// The cells of the grid, if it could be read.
    pub grid: Option<&'a [u8]>,
    /// How the grid did.
    pub score: &'a Score,
}

/// Which of a row's replies one is.
#[derive(Clone, Copy)]
struct Turn {
    prediction: u32,
    sample: u32,
    is_last: bool,
}

/// Shows each scored reply to the caller, and sums them up.
struct Tally<'a, F> {
    plan: &'a ScoringPlan,
    add: F,
    totals: Accuracies,
    /// The right samples of the row so far.
    right: usize,
}

impl<F: FnMut(&ScoredReply<'_>)> Tally<'_, F> {
    #[inline(always)]
    fn count(
        &mut self,
        [puzzle, record]: [&Entry<'_>; 2],
        at: Turn,
        grid: Option<&[u8]>,
        score: &Score,
    ) {
        let (prediction, sample) = (at.prediction as usize, at.sample as usize);
        (self.add)(&ScoredReply {
            puzzle,
            record,
            prediction,
            sample,
            grid,
            score,
        });
        let total = self
            .totals
            .of(self.plan.group_of(puzzle, record), prediction);
        total.summary.add(score);
        self.right += usize::from(score.wrong.is_none());
        if at.is_last {
            total.count_rows(sample + 1, std::mem::take(&mut self.right), 1);
        }
    }
}

impl Checker {
    /// Scores the replies of a block on this thread, shows `add` each of them, and sums them up.
    pub fn check_block(
        &mut self,
        block: &PairedBlock,
        add: impl FnMut(&ScoredReply<'_>),
    ) -> Accuracies {
        let (plan, scorer, limits) = (&*block.plan, self.scorer.get(), &self.limits);
        let mut tally = Tally {
            plan,
            add,
            totals: Accuracies::default(),
            right: 0,
        };
        let are_own = Vec::from_iter(plan.predictions.iter().map(|it| it.is_own(&block.rows)));
        let is_line = block.rows.puzzle_column().is_none();
        // Once a reply waits for its puzzle to be solved, so do those after it.
        let (mut held, mut scores) = (Vec::with_capacity(block.rows.len()), Vec::new());
        let (mut reply, mut held_cells) = (Vec::new(), Vec::new());
        block.for_each_pair(|puzzle, record| {
            for (prediction, column) in plan.predictions.iter().enumerate() {
                let field = column.field(record);
                let is_own = are_own[prediction] && field.is_none();
                // A grid that came with no puzzle has none to blame or to solve.
                let is_lone = std::ptr::eq(puzzle, record)
                    && ((is_own && record.solution.is_none()) || (plan.has_no_puzzles && !is_own));
                let (field, shape) = (field.unwrap_or_default(), shape_of(puzzle));
                let is_word = column.path.is_empty()
                    && field.len() == shape.cells()
                    && field[0].is_ascii_digit();
                let texts: &[Cow<'_, [u8]>] = match (is_own, is_word) {
                    (true, _) => &[],
                    // A grid in one word is no list, which spares an allocation.
                    (_, true) => &[field.into()],
                    _ => &column.replies(field, shape),
                };
                let samples = texts.len().max(1);
                for sample in 0..samples {
                    let grid = match texts.get(sample) {
                        Some(text) => read_reply(text, puzzle, &mut reply),
                        None => own_grid(record, is_line, (!is_lone).then_some(puzzle.symbols)),
                    };
                    let score = match puzzle.content {
                        _ if is_lone => Score::of(check_alone(record, &grid)),
                        Err(it) => Score::of(Err(Wrong::Puzzle(it.into()))),
                        Ok(it) => {
                            let keyed = ((it, puzzle.symbols), puzzle.solution);
                            scorer.score(held.len(), keyed, grid.as_ref(), limits)
                        }
                    };
                    let at = Turn {
                        prediction: prediction as u32,
                        sample: sample as u32,
                        is_last: sample + 1 == samples,
                    };
                    let cells = grid.as_ref().ok().map(|it| it.cells);
                    if scorer.waiting.is_empty() {
                        tally.count([puzzle, record], at, cells, &score);
                    } else {
                        let start = held_cells.len();
                        held_cells.extend(cells.unwrap_or_default());
                        held.push((
                            [*puzzle, *record],
                            at,
                            cells.map(|_| start..held_cells.len()),
                        ));
                        scores.push(score);
                    }
                }
            }
        });
        scorer.solve_waiting(limits, &mut scores);
        for ((entries, at, grid), score) in held.iter().zip(&scores) {
            let cells = grid.clone().map(|range| &held_cells[range]);
            tally.count(entries.each_ref(), *at, cells, score);
        }
        tally.totals
    }
}

#[inline(always)]
fn read_reply<'a>(
    text: &[u8],
    puzzle: &Entry<'_>,
    cells: &'a mut Vec<u8>,
) -> Result<Filled<'a>, Invalid> {
    cells.clear();
    let shape = shape_of(puzzle);
    let symbols = read_cells(text, shape, puzzle.symbols, cells).map_err(Invalid::Unreadable)?;
    Ok(Filled::new(cells, shape, symbols))
}

/// The grid that the reader found in a record, which answers a puzzle in some symbols, or none.
#[inline(always)]
fn own_grid<'a>(
    record: &Entry<'a>,
    is_line: bool,
    posed_in: Option<Symbols>,
) -> Result<Filled<'a>, Invalid> {
    let own = record.content?.ignoring_rules().givens;
    let from_zero = match posed_in {
        Some(Symbols::FromZero) => record.record().and_then(|it| it.from_zero.as_ref()),
        Some(_) => None,
        None => solved_from_zero(record),
    };
    // The second grid of a line is its own, but that of a table is the key.
    let (cells, symbols) = match (record.solution.filter(|_| is_line), from_zero) {
        (None, Some(grid)) => (grid.cells(), Symbols::FromZero),
        (second, _) => (second.unwrap_or(own.cells()), record.symbols),
    };
    Ok(Filled::new(cells, own.shape(), symbols))
}

/// Checks a grid with no puzzle by the rules that its record states, if any.
fn check_alone(record: &Entry<'_>, grid: &Result<Filled<'_>, Invalid>) -> Result<(), Wrong> {
    let grid = grid.as_ref().map_err(|it| Wrong::Grid(it.clone()))?;
    let cells = sudoku_core::Puzzle::new(grid.shape, grid.cells).expect("they fit the shape");
    let problem = (record.content).map_or(cells.into(), |it| it.with_givens(cells));
    check_grid((problem, grid.symbols), grid)
}
