//! Scoring the grids of an input as they are read, in bounded memory.

use std::iter;
use std::ops::Range;

use sudoku_core::Shape;
use sudoku_formats::{Block, Entry, Held, Symbols, read_cells};

use super::pairs::{Round, RoundPuzzles, is_blank_line, source_of, waits};
use super::score::{Case, Scorer};
use super::{Checker, Pairs, Score, Summary};
use crate::solver_cache::shape_of;
use crate::{Error, Invalid};

/// A scored grid, with the records that it and its puzzle came from.
#[doc(hidden)]
pub struct Checked<'a> {
    pub puzzle: &'a Entry<'a>,
    pub record: &'a Entry<'a>,
    /// Whichever of the two has the columns that the output keeps.
    pub kept: &'a Entry<'a>,
    /// The cells and symbols of the grid, if it could be read.
    pub grid: Option<(&'a [u8], Symbols)>,
    pub score: &'a Score,
}

impl Checker {
    /// Scores the grids on all cores, adding each to a page on the thread that scored it.
    ///
    /// With the first page of each input, `deliver` is told in words what is being checked.
    #[doc(hidden)]
    pub fn check_blocks<P: Send, E: From<Error> + Send>(
        &self,
        pairs: Pairs<'_>,
        new_page: impl Fn(&Block) -> P + Sync,
        add: impl Fn(&Checked<'_>, &mut P) + Sync,
        mut deliver: impl FnMut(P, Option<String>) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        let (new_page, add) = (&new_page, &add);
        let new_worker = || {
            let mut scorer = Scorer::new(&self.limits);
            move |round: Result<Round, Error>| {
                let round = round?;
                let mut page = new_page(match &round.puzzles {
                    RoundPuzzles::Each(blocks) => blocks.last().unwrap_or(&round.grids),
                    _ => &round.grids,
                });
                let scores = round.score(&mut scorer, |checked| add(checked, &mut page));
                Ok::<_, Error>((page, scores, round.starts_input.then(|| round.describe())))
            }
        };
        let mut summary = Summary::default();
        sudoku_pipeline::run(self.threads, pairs, new_worker, |result| {
            let (page, scores, description) = result?;
            scores.iter().for_each(|score| summary.add(score));
            deliver(page, description)
        })?;
        Ok(summary)
    }
}

/// The records of a puzzle and of its grid.
type Pair<'a> = (Entry<'a>, Entry<'a>);

impl Round {
    fn pairs(&self) -> Vec<Pair<'_>> {
        let grids = self.grids.entries();
        match &self.puzzles {
            RoundPuzzles::Each(blocks) => {
                blocks.iter().flat_map(Block::entries).zip(grids).collect()
            }
            RoundPuzzles::One(block) => {
                let grids = grids.filter(|grid| !is_blank_line(grid));
                let puzzle = block.entries().next().expect("it holds one record");
                iter::repeat(puzzle).zip(grids).collect()
            }
            RoundPuzzles::AmongGrids(before) => {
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
                // Otherwise the next round has it.
                let last = waiting.filter(|_| self.grids.is_empty());
                pairs.extend(last.map(|it| (it, it)));
                pairs
            }
        }
    }

    fn score(&self, scorer: &mut Scorer<'_>, mut add: impl FnMut(&Checked<'_>)) -> Vec<Score> {
        let (pairs, mut cells) = (self.pairs(), Vec::new());
        let is_among_grids = matches!(self.puzzles, RoundPuzzles::AmongGrids(_));
        let columns = self.grids.columns();
        let column = (self.column.as_ref()).map(|name| columns.iter().position(|it| it == name));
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
                && self.column.is_none()
                && record.solution.is_none()
                && puzzle.place() == record.place();
            let key = shape_of(puzzle.content).zip(puzzle.solution);
            let key = key.and_then(|(shape, cells)| Some((filled(shape, cells)?, puzzle.symbols)));
            cases.push(Case {
                puzzle: Ok((puzzle.content, puzzle.symbols)),
                grid,
                key,
                is_lone,
            });
        }
        let has_own_puzzles = matches!(self.puzzles, RoundPuzzles::Each(_));
        let scores = scorer.score(&cases);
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

    /// What is checked against what.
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
            RoundPuzzles::One(block) => Some(&**block),
            RoundPuzzles::Each(blocks) => blocks.first(),
            RoundPuzzles::AmongGrids(_) => None,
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
    let (start, own_shape) = (cells.len(), shape_of(record.content));
    let mut symbols = record.symbols;
    let shape = match (column, record.solution, record.content) {
        (Some(column), ..) => {
            let shape = shape_of(puzzle.content)
                .or(own_shape)
                .unwrap_or(Shape::CLASSIC);
            symbols = puzzle.symbols;
            let field = column.map_or(&[][..], |column| record.field(column));
            read_cells(field, shape, symbols, cells).map_err(Invalid::Unreadable)?;
            Some(shape)
        }
        (_, _, Held::Unreadable(text)) => return Err(Invalid::Unreadable(text.clone())),
        (_, Some(solution), _) => own_shape.inspect(|_| cells.extend(solution)),
        (_, _, Held::Puzzle(grid)) => own_shape.inspect(|_| cells.extend(grid.cells())),
        (_, _, Held::Marks(it)) => own_shape.inspect(|_| cells.extend(it.givens().cells())),
        _ => None,
    };
    let shape = shape.ok_or_else(|| Invalid::NotOnePuzzle("it holds no grid".into()))?;
    Ok((shape, symbols, start..cells.len()))
}
