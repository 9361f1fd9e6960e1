//! Scoring the rows of an input as they are read, in bounded memory.

use std::iter;

use sudoku_formats::{Block, Entry, Symbols, read_cells, replies_at};

use super::columns::shape_of;
use super::pairs::{BlockPuzzles, PairedBlock, is_blank_line, waits};
use super::score::Case;
use super::{Accuracies, Checker, Filled, Score};
use crate::Invalid;

/// A scored reply, with the records that it and its puzzle came from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked<'a> {
    /// The record of the puzzle.
    pub puzzle: &'a Entry<'a>,
    /// The record of the reply.
    pub record: &'a Entry<'a>,
    /// Whichever of the two has the [columns](super::Pairs::columns) that the output keeps.
    pub kept: &'a Entry<'a>,
    /// Which of the [predictions](super::Pairs::predictions) it is, from 0.
    pub prediction: usize,
    /// Which of that prediction's replies it is, from 0.
    pub sample: usize,
    /// The cells and symbols of the grid, if it could be read.
    pub grid: Option<(&'a [u8], Symbols)>,
    /// How the grid did.
    pub score: &'a Score,
}

impl Checker {
    /// Scores the replies of a block on this thread, shows `add` each of them, and sums them up.
    pub fn check_block(
        &mut self,
        block: &PairedBlock,
        mut add: impl FnMut(&Checked<'_>),
    ) -> Accuracies {
        let (plan, mut cells) = (&*block.plan, Vec::new());
        let mut totals = Accuracies::new(plan.predictions.len());
        let has_own_puzzles = matches!(block.puzzles, BlockPuzzles::Each(_));
        let is_among_grids = matches!(block.puzzles, BlockPuzzles::AmongGrids(_));
        let own = Vec::from_iter(plan.predictions.iter().map(|it| it.is_own(&block.grids)));
        block.for_each_pair(|puzzle, record| {
            let (shape, symbols) = (shape_of(puzzle), puzzle.symbols);
            let group = plan.by.as_ref().map(|(by, in_puzzles)| {
                let field = by.field(if *in_puzzles { puzzle } else { record });
                replies_at(field.unwrap_or_default(), &by.path, shape).join(&b' ')
            });
            let totals = totals.of_group(group.as_deref());
            for (prediction, column) in plan.predictions.iter().enumerate() {
                let (mut samples, mut right) = (0, 0);
                let mut take = |grid: Result<Filled<'_>, &Invalid>, is_lone| {
                    let key = puzzle
                        .solution
                        .and_then(|it| sudoku_core::Puzzle::new(shape, it).ok());
                    let score = self.score(&Case {
                        puzzle: (puzzle.content.map(|it| (it, symbols)))
                            .map_err(|it| Box::new(it.into())),
                        grid,
                        key: key.map(|it| (it, symbols)),
                        is_lone,
                    });
                    add(&Checked {
                        puzzle,
                        record,
                        kept: if has_own_puzzles { puzzle } else { record },
                        prediction,
                        sample: samples,
                        grid: grid.ok().map(|(grid, symbols)| (grid.cells(), symbols)),
                        score: &score,
                    });
                    totals[prediction].summary.add(&score);
                    (samples, right) = (samples + 1, right + usize::from(score.wrong.is_none()));
                };
                let mut take_reply = |reply: &[u8]| {
                    cells.clear();
                    match read_cells(reply, shape, symbols, &mut cells) {
                        Ok(symbols) => take(Ok((filled(shape, &cells), symbols)), false),
                        Err(cause) => take(Err(&Invalid::Unreadable(cause)), false),
                    }
                };
                match column.field(record) {
                    None if own[prediction] => {
                        // A record that is checked against itself has no puzzle to blame or to solve.
                        let is_lone = is_among_grids
                            && record.solution.is_none()
                            && std::ptr::eq(puzzle, record);
                        match record.content.map(|it| it.ignoring_rules().givens) {
                            Ok(own) => {
                                let grid =
                                    record.solution.map_or(own, |it| filled(own.shape(), it));
                                take(Ok((grid, record.symbols)), is_lone);
                            }
                            Err(cause) => take(Err(&cause.into()), is_lone),
                        }
                    }
                    // Most replies are text, which needs no list.
                    Some(field @ [b'0'..=b'9', ..]) if column.path.is_empty() => take_reply(field),
                    field => {
                        let replies = replies_at(field.unwrap_or_default(), &column.path, shape);
                        replies.iter().for_each(|it| take_reply(it));
                    }
                }
                totals[prediction].count_row(samples, right, 1);
            }
        });
        totals
    }
}

fn filled(shape: sudoku_core::Shape, cells: &[u8]) -> sudoku_core::Puzzle<'_> {
    sudoku_core::Puzzle::new(shape, cells).expect("the reader checked the cells")
}

impl PairedBlock {
    /// The records whose [columns](super::Pairs::columns) the output keeps, or the last of them.
    pub fn kept(&self) -> &Block {
        match &self.puzzles {
            BlockPuzzles::Each(blocks) => blocks.last().unwrap_or(&self.grids),
            BlockPuzzles::One(_) | BlockPuzzles::AmongGrids(_) => &self.grids,
        }
    }

    /// Visits the record of each puzzle with that of its replies.
    fn for_each_pair(&self, mut visit: impl FnMut(&Entry<'_>, &Entry<'_>)) {
        let mut rows = self.grids.entries();
        match &self.puzzles {
            BlockPuzzles::Each(blocks) => {
                for block in blocks {
                    iter::zip(block.entries(), &mut rows)
                        .for_each(|(puzzle, row)| visit(&puzzle, &row));
                }
            }
            BlockPuzzles::One(block) => {
                let puzzle = block.entries().next().expect("it holds one record");
                rows.filter(|it| !is_blank_line(it))
                    .for_each(|row| visit(&puzzle, &row));
            }
            BlockPuzzles::AmongGrids(before) => {
                let mut waiting = before.as_ref().and_then(|block| block.entries().last());
                for entry in rows {
                    let is_puzzle = self.plan.are_own && waits(&entry, &self.grids);
                    match waiting.take() {
                        Some(puzzle) if !is_puzzle && entry.solution.is_none() => {
                            visit(&puzzle, &entry);
                            continue;
                        }
                        unanswered => unanswered.iter().for_each(|it| visit(it, it)),
                    }
                    match is_puzzle {
                        true => waiting = Some(entry),
                        false => visit(&entry, &entry),
                    }
                }
                // Otherwise the next block has it.
                waiting
                    .filter(|_| self.grids.is_empty())
                    .iter()
                    .for_each(|it| visit(it, it));
            }
        }
    }
}
