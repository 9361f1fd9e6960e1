//! Scoring the rows of an input as they are read, in bounded memory.

use sudoku_formats::{Entry, Symbols, read_cells, replies_at};

use super::columns::{shape_of, solved_from_zero};
use super::pairs::PairedBlock;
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

impl Checker {
    /// Scores the replies of a block on this thread, shows `add` each of them, and sums them up.
    pub fn check_block(
        &mut self,
        block: &PairedBlock,
        mut add: impl FnMut(&ScoredReply<'_>),
    ) -> Accuracies {
        let (plan, scorer, limits) = (&*block.plan, self.scorer.get(), &self.limits);
        let (mut totals, mut right) = (Accuracies::default(), 0);
        let mut report = |puzzle: &Entry<'_>,
                          record: &Entry<'_>,
                          prediction,
                          (sample, samples),
                          grid: Option<&[u8]>,
                          score: &Score| {
            add(&ScoredReply {
                puzzle,
                record,
                prediction,
                sample,
                grid,
                score,
            });
            let total = totals.of(plan.group_of(puzzle, record), prediction);
            total.summary.add(score);
            right += usize::from(score.wrong.is_none());
            if sample + 1 == samples {
                total.count_rows(samples, std::mem::take(&mut right), 1);
            }
        };
        let columns = plan.predictions.iter();
        let columns = Vec::from_iter(columns.map(|it| {
            (
                it,
                it.index_in(block.rows.columns()),
                it.is_own(&block.rows),
            )
        }));
        let is_line = block.rows.puzzle_column().is_none();
        // Once a reply waits for its puzzle to be solved, so do those after it.
        let rows = block.rows.len();
        let (mut pairs, mut held, mut scores) = (
            Vec::with_capacity(rows),
            Vec::with_capacity(rows),
            Vec::with_capacity(rows),
        );
        block.for_each_pair(|puzzle, record| {
            for (prediction, &(column, index, is_own)) in columns.iter().enumerate() {
                let field = index.and_then(|index| column.field_at(record, index));
                let is_own = is_own && field.is_none();
                // A grid that came with no puzzle has none to blame or to solve.
                let is_lone = is_own && std::ptr::eq(puzzle, record) && record.solution.is_none();
                let (field, shape) = (field.unwrap_or_default(), shape_of(puzzle));
                // Digits alone are one reply, which spares a list of one.
                let is_bare = column.path.is_empty()
                    && field.len() == shape.cells()
                    && field[0].is_ascii_digit();
                let list = (!is_own && !is_bare).then(|| replies_at(field, &column.path, shape));
                let texts = list.as_deref().unwrap_or_default();
                let samples = texts.len().max(1);
                for sample in 0..samples {
                    let grid = match texts
                        .get(sample)
                        .map(|it| &**it)
                        .or(is_bare.then_some(field))
                    {
                        Some(text) => read_reply(text, puzzle),
                        None => own_grid(record, is_line, (!is_lone).then_some(puzzle.symbols)),
                    };
                    let score = match (puzzle.content, grid.as_ref()) {
                        (Ok(own), Ok(grid)) if is_lone => Score::of(check_alone(own, grid)),
                        (Err(it), _) if is_lone => Score::of(Err(Wrong::Grid(it.into()))),
                        (Err(it), _) => Score::of(Err(Wrong::Puzzle(it.into()))),
                        (Ok(it), grid) => {
                            let keyed = ((it, puzzle.symbols), puzzle.solution);
                            scorer.score(held.len(), keyed, grid, limits)
                        }
                    };
                    let (turn, cells) = ((sample, samples), grid.ok().map(|it| it.cells));
                    if scorer.waiting.is_empty() {
                        report(puzzle, record, prediction, turn, cells.as_deref(), &score);
                    } else {
                        pairs.push([*puzzle, *record]);
                        held.push((prediction, turn, cells));
                        scores.push(score);
                    }
                }
            }
        });
        scorer.solve_waiting(limits, &mut scores);
        for (([puzzle, record], (prediction, turn, cells)), score) in
            pairs.iter().zip(&held).zip(&scores)
        {
            report(puzzle, record, *prediction, *turn, cells.as_deref(), score);
        }
        totals
    }
}

fn read_reply<'a>(text: &[u8], puzzle: &Entry<'_>) -> Result<Filled<'a>, Invalid> {
    let (shape, mut cells) = (shape_of(puzzle), Vec::new());
    let symbols = read_cells(text, shape, puzzle.symbols, &mut cells);
    Ok(Filled::new(
        cells,
        shape,
        symbols.map_err(Invalid::Unreadable)?,
    ))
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
fn check_alone(own: sudoku_core::Problem<'_>, grid: &Filled<'_>) -> Result<(), Wrong> {
    let cells = sudoku_core::Puzzle::new(grid.shape, &grid.cells).expect("they fit the shape");
    check_grid((own.with_givens(cells), grid.symbols), grid)
}
