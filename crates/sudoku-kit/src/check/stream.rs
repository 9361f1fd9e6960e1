//! Scoring the rows of an input as they are read, in bounded memory.

use sudoku_formats::{Entry, read_cells, replies_at};

use super::columns::shape_of;
use super::pairs::PairedBlock;
use super::plan::Pairing;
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
    /// Whichever of the two has the [columns](super::Pairs::columns) that the output keeps.
    pub kept: &'a Entry<'a>,
    /// Which of the [predictions](super::Pairs::predictions) it is, from 0.
    pub prediction: usize,
    /// Which of that prediction's replies it is, from 0.
    pub sample: usize,
    /// The cells of the grid, if it could be read.
    pub grid: Option<&'a [u8]>,
    /// How the grid did.
    pub score: &'a Score,
}

/// What there is to tell of a block's replies, besides their scores.
#[derive(Default)]
struct ReadReplies {
    /// How many each row has in each prediction.
    counts: Vec<usize>,
    /// The cells of all their grids, and where those of each end.
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl Checker {
    /// Scores the replies of a block on this thread, shows `add` each of them, and sums them up.
    pub fn check_block(
        &mut self,
        block: &PairedBlock,
        mut add: impl FnMut(&ScoredReply<'_>),
    ) -> Accuracies {
        let (plan, read) = (&*block.plan, self.score_replies(block));
        let (mut counts, mut start) = (read.counts.iter(), 0);
        let mut replies = self.sheet.get().scores.iter().zip(&read.ends);
        let mut totals = Accuracies::new(plan.predictions.len());
        block.for_each_pair(|puzzle, record| {
            let keeps_puzzle = plan.pairing == Pairing::Each;
            let totals = totals.of_group(plan.group_of(puzzle, record));
            for ((prediction, total), &count) in totals.iter_mut().enumerate().zip(&mut counts) {
                let mut right = 0;
                for (sample, (score, &end)) in (0..count).zip(&mut replies) {
                    add(&ScoredReply {
                        puzzle,
                        record,
                        kept: if keeps_puzzle { puzzle } else { record },
                        prediction,
                        sample,
                        grid: (start < end).then(|| &read.cells[start..end]),
                        score,
                    });
                    total.summary.add(score);
                    (start, right) = (end, right + usize::from(score.wrong.is_none()));
                }
                total.count_rows(count, right, 1);
            }
        });
        totals
    }

    /// Fills the sheet with the scores of each row's replies to each prediction.
    fn score_replies(&mut self, block: &PairedBlock) -> ReadReplies {
        let (sheet, limits, mut read) = (self.sheet.get(), &self.limits, ReadReplies::default());
        let columns = block.plan.predictions.iter();
        let columns = Vec::from_iter(columns.map(|it| (it, it.is_own(&block.rows))));
        let is_line = block.rows.puzzle_column().is_none();
        sheet.scores.clear();
        read.cells.reserve(81 * block.rows.len());
        block.for_each_pair(|puzzle, row| {
            let (shape, symbols) = (shape_of(puzzle), puzzle.symbols);
            if let [(column, true)] = columns[..]
                && let (Ok(problem), Ok(own), None) = (puzzle.content, row.content, row.solution)
                && let cells = own.ignoring_rules().givens.cells()
                && !std::ptr::eq(puzzle, row)
                && row.symbols == symbols
                && column.field(row).is_none()
                && sheet.add_if_right((problem, symbols), cells)
            {
                read.cells.extend_from_slice(cells);
                read.ends.push(read.cells.len());
                return read.counts.push(1);
            }
            // A grid that came with no puzzle has none to blame or to solve.
            let mut score =
                |grid: Result<Filled<'_>, &Invalid>, is_lone| match (puzzle.content, grid) {
                    (Ok(it), Ok(grid)) if is_lone => {
                        sheet.push(check_grid((it, symbols), grid).err(), None)
                    }
                    (Err(it), _) if is_lone => sheet.push(Some(Wrong::Grid(it.into())), None),
                    (Err(it), _) => sheet.push(Some(Wrong::Puzzle(it.into())), None),
                    (Ok(it), _) => sheet.add((it, symbols), grid, puzzle.solution, limits),
                };
            for &(column, is_own) in &columns {
                let before = read.ends.len();
                let mut score_text = |reply: &[u8]| {
                    let start = read.cells.len();
                    match read_cells(reply, shape, symbols, &mut read.cells) {
                        Ok(symbols) => {
                            score(Ok(Filled::new(&read.cells[start..], shape, symbols)), false)
                        }
                        Err(cause) => score(Err(&Invalid::Unreadable(cause)), false),
                    }
                    read.ends.push(read.cells.len());
                };
                match column.field(row) {
                    None if is_own => {
                        let is_lone = std::ptr::eq(puzzle, row) && row.solution.is_none();
                        match row.content.map(|it| it.ignoring_rules().givens) {
                            Ok(own) => {
                                // The second grid of a line is its own, but that of a table is the key.
                                let second = row.solution.filter(|_| is_line);
                                let cells = second.unwrap_or(own.cells());
                                score(Ok(Filled::new(cells, own.shape(), row.symbols)), is_lone);
                                read.cells.extend_from_slice(cells);
                            }
                            Err(cause) => score(Err(&cause.into()), is_lone),
                        }
                        read.ends.push(read.cells.len());
                    }
                    // Most replies are text, which needs no list.
                    Some(field @ [b'0'..=b'9', ..]) if column.path.is_empty() => score_text(field),
                    field => (replies_at(field.unwrap_or_default(), &column.path, shape).iter())
                        .for_each(|it| score_text(it)),
                }
                read.counts.push(read.ends.len() - before);
            }
        });
        sheet.solve_waiting(limits);
        read
    }
}
