//! Scoring the grids of an input as they are read, in bounded memory.

use std::iter;
use std::ops::Range;

use sudoku_core::Shape;
use sudoku_formats::{Block, Entry, Symbols, read_cells};

use super::pairs::{BlockPuzzles, PairedBlock, is_blank_line, source_of, waits};
use super::score::Case;
use super::{Checker, Score};
use crate::Invalid;

/// A scored grid, with the records that it and its puzzle came from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked<'a> {
    /// The record of the puzzle.
    pub puzzle: &'a Entry<'a>,
    /// The record of the grid.
    pub record: &'a Entry<'a>,
    /// Whichever of the two has the [columns](super::Pairs::columns) that the output keeps.
    pub kept: &'a Entry<'a>,
    /// The cells and symbols of the grid, if it could be read.
    pub grid: Option<(&'a [u8], Symbols)>,
    /// How the grid did.
    pub score: &'a Score,
}

impl Checker {
    /// Scores the grids of a block on this thread, and shows `add` each of them.
    pub fn check_block(
        &mut self,
        block: &PairedBlock,
        mut add: impl FnMut(&Checked<'_>),
    ) -> Vec<Score> {
        let (pairs, mut cells) = (block.pairs(), Vec::new());
        let is_among_grids = matches!(block.puzzles, BlockPuzzles::AmongGrids(_));
        let columns = block.grids.columns();
        let column = (block.column.as_ref()).map(|name| columns.iter().position(|it| it == name));
        let read = |(puzzle, record): &Pair<'_>| read_grid(puzzle, record, column, &mut cells);
        let grids: Vec<_> = pairs.iter().map(read).collect();
        let mut cases = Vec::with_capacity(pairs.len());
        for ((puzzle, record), grid) in pairs.iter().zip(&grids) {
            let filled = |shape, cells| sudoku_core::Puzzle::new(shape, cells).ok();
            let grid = grid.as_ref().map(|(shape, symbols, range)| {
                let grid = filled(*shape, &cells[range.clone()]);
                (grid.expect("the reader checked the cells"), *symbols)
            });
            // A record that is checked against itself has no puzzle to blame or to solve.
            let is_lone = is_among_grids
                && block.column.is_none()
                && record.solution.is_none()
                && puzzle.place() == record.place();
            let key = shape_of(puzzle).zip(puzzle.solution);
            let key = key.and_then(|(shape, cells)| Some((filled(shape, cells)?, puzzle.symbols)));
            cases.push(Case {
                puzzle: (puzzle.content.map(|it| (it, puzzle.symbols)))
                    .map_err(|it| Box::new(it.into())),
                grid,
                key,
                is_lone,
            });
        }
        let has_own_puzzles = matches!(block.puzzles, BlockPuzzles::Each(_));
        let scores = self.score(&cases);
        for (((puzzle, record), case), score) in pairs.iter().zip(&cases).zip(&scores) {
            add(&Checked {
                puzzle,
                kept: if has_own_puzzles { puzzle } else { record },
                record,
                grid: case
                    .grid
                    .ok()
                    .map(|(grid, symbols)| (grid.cells(), symbols)),
                score,
            });
        }
        scores
    }
}

/// The records of a puzzle and of its grid.
type Pair<'a> = (Entry<'a>, Entry<'a>);

impl PairedBlock {
    /// The records whose [columns](super::Pairs::columns) the output keeps, or the last of them.
    pub fn kept(&self) -> &Block {
        match &self.puzzles {
            BlockPuzzles::Each(blocks) => blocks.last().unwrap_or(&self.grids),
            BlockPuzzles::One(_) | BlockPuzzles::AmongGrids(_) => &self.grids,
        }
    }

    /// If it is the first block of an input: what is checked against what, in words.
    pub fn subject(&self) -> Option<String> {
        self.starts_input.then(|| self.describe())
    }

    fn pairs(&self) -> Vec<Pair<'_>> {
        let grids = self.grids.entries();
        match &self.puzzles {
            BlockPuzzles::Each(blocks) => {
                blocks.iter().flat_map(Block::entries).zip(grids).collect()
            }
            BlockPuzzles::One(block) => {
                let grids = grids.filter(|grid| !is_blank_line(grid));
                let puzzle = block.entries().next().expect("it holds one record");
                iter::repeat(puzzle).zip(grids).collect()
            }
            BlockPuzzles::AmongGrids(before) => {
                let mut waiting = before.as_ref().and_then(|block| block.entries().last());
                let mut pairs = Vec::with_capacity(self.grids.len() + 1);
                for entry in grids {
                    let is_puzzle = self.column.is_none() && waits(&entry, &self.grids);
                    match waiting.take() {
                        Some(puzzle) if !is_puzzle && entry.solution.is_none() => {
                            pairs.push((puzzle, entry));
                            continue;
                        }
                        unanswered => pairs.extend(unanswered.map(|it| (it, it))),
                    }
                    match is_puzzle {
                        true => waiting = Some(entry),
                        false => pairs.push((entry, entry)),
                    }
                }
                // Otherwise the next block has it.
                let last = waiting.filter(|_| self.grids.is_empty());
                pairs.extend(last.map(|it| (it, it)));
                pairs
            }
        }
    }

    fn describe(&self) -> String {
        let named = |column: Option<&str>, block: &Block| {
            let source = source_of(block).unwrap_or_default();
            column.map_or(source.to_string(), |it| {
                format!("column `{it}` of {source}")
            })
        };
        let (block, own) = (&self.grids, self.grids.puzzle_column());
        let column = self.column.as_deref();
        let grids = named(column.or(own), block);
        let puzzles = match &self.puzzles {
            BlockPuzzles::One(block) => Some(&**block),
            BlockPuzzles::Each(blocks) => blocks.first(),
            BlockPuzzles::AmongGrids(_) => None,
        };
        match (puzzles, own.filter(|_| column.is_some())) {
            (Some(block), _) => format!("{grids} against {}", named(block.puzzle_column(), block)),
            (None, Some(own)) if column == block.solution_column() && block.columns().len() > 1 => {
                format!(
                    "{grids} against its column `{own}` (no other column holds grids; if that is the answer key, name another with --prediction)"
                )
            }
            (None, Some(own)) => format!("{grids} against its column `{own}`"),
            (None, None) => grids,
        }
    }
}

/// Appends a record's grid to `cells`, and says where it is.
/// `column` is the one to check if there is one, and within that, whether the record has it.
fn read_grid(
    puzzle: &Entry<'_>,
    record: &Entry<'_>,
    column: Option<Option<usize>>,
    cells: &mut Vec<u8>,
) -> Result<(Shape, Symbols, Range<usize>), Invalid> {
    let start = cells.len();
    if let Some(column) = column {
        let shape = shape_of(puzzle)
            .or(shape_of(record))
            .unwrap_or(Shape::CLASSIC);
        let field = column.map_or(&[][..], |column| record.field(column));
        read_cells(field, shape, puzzle.symbols, cells).map_err(Invalid::Unreadable)?;
        return Ok((shape, puzzle.symbols, start..cells.len()));
    }
    let own = record.content?.ignoring_rules().givens;
    cells.extend(record.solution.unwrap_or(own.cells()));
    Ok((own.shape(), record.symbols, start..cells.len()))
}

fn shape_of(entry: &Entry<'_>) -> Option<Shape> {
    Some(entry.content.ok()?.shape())
}
