//! Pairing each grid of an input with the puzzle that it should solve.

use std::collections::VecDeque;
use std::iter;
use std::sync::Arc;

use sudoku_formats::{Block, Entry, ReadOptions, is_prediction_name};
use sudoku_pipeline::Source;

use super::columns;
use crate::{Error, Records};

/// A table's column is chosen by this many rows.
const LOOKAHEAD: usize = 2048;
/// Small enough for a block's working memory to be reused: fresh memory costs more than checking.
const BLOCK: usize = 256;
/// Grids past 9x9 may take long to solve, and go in smaller blocks to be shared out.
const SLOW_BLOCK: usize = 16;

/// Yields the grids of some input in blocks, each grid with its puzzle, for [`Checker::check_block`](super::Checker::check_block).
pub struct Pairs<'a> {
    /// Gone after an error.
    grids: Option<Records<'a>>,
    puzzles: Puzzles<'a>,
    named_column: Option<String>,
    /// The name of the current input, and its column to check.
    choice: Option<(Arc<str>, Option<String>)>,
    /// Blocks of grids that were read to see what the input holds.
    ahead: VecDeque<Block>,
    /// Reported after the grids before it.
    error: Option<Error>,
    limit: usize,
    keeps_fields: bool,
}

enum Puzzles<'a> {
    /// Each is beside its grid or just before it. The block before may have ended with one.
    AmongGrids(Option<Arc<Block>>),
    One(Arc<Block>),
    /// One for each grid, starting with those that are already read, in a block each.
    Each(Box<Records<'a>>, VecDeque<Block>),
}

/// A block of grids and what is needed to check it.
pub struct PairedBlock {
    pub(super) grids: Arc<Block>,
    /// The name of the column to check, which a JSON record may lack.
    pub(super) column: Option<String>,
    pub(super) starts_input: bool,
    pub(super) puzzles: BlockPuzzles,
}

pub(super) enum BlockPuzzles {
    /// The last record of this block, if there is one, is a puzzle that waits for its grid.
    AmongGrids(Option<Arc<Block>>),
    One(Arc<Block>),
    Each(Vec<Block>),
}

impl<'a> Pairs<'a> {
    /// Each grid is checked against a puzzle in its own record, or in the one before.
    pub fn within(
        options: &ReadOptions,
        open: impl FnOnce(&ReadOptions) -> Records<'a>,
    ) -> Result<Pairs<'a>, Error> {
        Pairs::new(
            options,
            Puzzles::AmongGrids(None),
            open(&with_fields(options)),
        )
    }

    /// Each puzzle has the next grid, whatever that holds. A single puzzle has all the grids.
    pub fn between(
        options: &ReadOptions,
        open_puzzles: impl FnOnce(&ReadOptions) -> Records<'a>,
        open_grids: impl FnOnce(&ReadOptions) -> Records<'a>,
    ) -> Result<Pairs<'a>, Error> {
        let mut records = open_puzzles(options);
        let [mut first, mut second] = [Block::default(), Block::default()];
        records.fill(&mut first, 1)?;
        records.fill(&mut second, 1)?;
        let puzzles = match second.is_empty() {
            true => Puzzles::One(Arc::new(first)),
            false => Puzzles::Each(Box::new(records), [first, second].into()),
        };
        let mut strict = with_fields(options);
        (strict.strict, strict.column) = (true, None);
        Pairs::new(options, puzzles, open_grids(&strict))
    }

    fn new(
        options: &ReadOptions,
        puzzles: Puzzles<'a>,
        mut grids: Records<'a>,
    ) -> Result<Pairs<'a>, Error> {
        let ahead = read_ahead(&mut grids)?;
        Ok(Pairs {
            grids: Some(grids),
            puzzles,
            named_column: None,
            choice: None,
            ahead,
            error: None,
            limit: BLOCK,
            keeps_fields: options.keep_fields,
        })
    }

    /// Which of two inputs holds the puzzles for the other's grids, if either does.
    ///
    /// `open` is given 0 or 1, and only the start of what it opens is read.
    pub fn find_puzzles(
        options: &ReadOptions,
        mut open: impl FnMut(usize, &ReadOptions) -> Records<'a>,
    ) -> Result<Option<usize>, Error> {
        let mut start = |input| {
            let mut block = Block::default();
            match open(input, &with_fields(options)).fill(&mut block, 256) {
                Ok(()) | Err(Error::NoPuzzle(_)) => Ok(block),
                Err(error) => Err(error),
            }
        };
        let mostly = |block: &Block, is_so: fn(&Entry<'_>) -> bool| {
            2 * block.entries().filter(is_so).count() > block.len()
        };
        let is_prediction = |block: &Block| {
            let mut names = block.columns().iter().map(String::as_str);
            names.any(is_prediction_name) || block.puzzle_column().is_some_and(is_prediction_name)
        };
        let first = start(0)?;
        if mostly(&first, is_bare_puzzle) && !is_prediction(&first) {
            return Ok(Some(0));
        }
        let second = start(1)?;
        // Only `solve`'s own table is taken for grids beside a file that has blanks: any other is an
        // answer key, and the blanks are those of a model that did not finish, or echoed the puzzle.
        let is_solved_table = first.columns().iter().any(|name| name == "verdict");
        let mut pairs = first.puzzles().iter().zip(second.puzzles().iter());
        let are_puzzles = is_solved_table && pairs.all(|(one, other)| one == other);
        let has_puzzles = |block: &Block| mostly(block, has_blanks) && !is_prediction(block);
        Ok(match (has_puzzles(&first), has_puzzles(&second)) {
            (true, true) if mostly(&second, is_bare_puzzle) => Some(usize::from(are_puzzles)),
            (true, false) => Some(0),
            (false, true) => Some(1),
            _ => None,
        })
    }

    /// Checks the column with this name.
    pub fn with_column(mut self, name: Option<String>) -> Pairs<'a> {
        self.named_column = name;
        self
    }

    /// The columns that the output keeps: those of the input that has a puzzle for each grid.
    pub fn columns(&self) -> &[String] {
        match (&self.puzzles, self.ahead.back()) {
            (Puzzles::Each(_, first), _) => first.front().map_or(&[], Block::columns),
            // The text beside a line's puzzle is read only in case it is the prediction.
            (_, Some(block)) if self.keeps_fields || block.puzzle_column().is_some() => {
                block.columns()
            }
            _ => &[],
        }
    }

    fn next_block(&mut self, records: &mut Records<'a>) -> Result<Option<PairedBlock>, Error> {
        let mut grids = self.ahead.pop_front().unwrap_or_default();
        if grids.is_empty() {
            records.fill(&mut grids, self.limit)?;
        }
        let is_slow = grids.shape().is_some_and(|shape| shape.side() > 9);
        self.limit = if is_slow { SLOW_BLOCK } else { BLOCK };
        let grids = Arc::new(grids);
        let (column, starts_input) = self.choose_column(&grids)?;
        let puzzles = match &mut self.puzzles {
            Puzzles::AmongGrids(waiting) => {
                let last = grids.entries().last().filter(|_| column.is_none());
                let ends_waiting = last.is_some_and(|it| waits(&it, &grids));
                let before = std::mem::replace(waiting, ends_waiting.then(|| grids.clone()));
                if grids.is_empty() && before.is_none() {
                    return Ok(None);
                }
                BlockPuzzles::AmongGrids(before)
            }
            Puzzles::One(_) if grids.is_empty() => return Ok(None),
            Puzzles::One(block) => BlockPuzzles::One(block.clone()),
            Puzzles::Each(records, first) => {
                let blocks = take_puzzles(records, first, grids.len().max(1))?;
                let unanswered = blocks.first().and_then(|it| it.entries().next());
                if grids.is_empty() {
                    return unanswered.map_or(Ok(None), |it| Err(Error::MorePuzzles(it.place())));
                }
                // Blank lines at the end of a file are no predictions.
                let mut surplus = grids.entries().skip(blocks.iter().map(Block::len).sum());
                let surplus = surplus.find(|entry| !is_blank_line(entry));
                self.error = surplus.map(|entry| Error::MoreGrids(entry.place()));
                BlockPuzzles::Each(blocks)
            }
        };
        Ok(Some(PairedBlock {
            grids,
            column,
            starts_input,
            puzzles,
        }))
    }

    /// The column to check, which holds for a whole input, and whether the block starts an input.
    fn choose_column(&mut self, grids: &Arc<Block>) -> Result<(Option<String>, bool), Error> {
        let Some(source) = source_of(grids) else {
            return Ok((None, false));
        };
        let earlier = self.choice.as_ref().filter(|(name, _)| *name == source);
        let earlier = earlier.map(|(_, column)| column.clone());
        let has_prediction = grids.columns().iter().any(|it| is_prediction_name(it));
        let is_settled = self.named_column.is_some() || !has_prediction;
        if let Some(column) = &earlier
            && (is_settled || column.as_deref().is_some_and(is_prediction_name))
        {
            return Ok((column.clone(), false));
        }
        let ahead = self
            .ahead
            .iter()
            .filter(|it| source_of(it).as_ref() == Some(&source));
        let blocks: Vec<&Block> = iter::once(&**grids).chain(ahead).collect();
        let column = columns::choose(&blocks, self.named_column.as_deref())?;
        match earlier {
            // A key that first comes late in a JSON file shows that the choice was wrong.
            Some(earlier) if earlier != column => Err(Error::SeveralColumns(
                earlier.into_iter().chain(column).collect(),
            )),
            earlier => {
                self.choice = Some((source, column.clone()));
                Ok((column, earlier.is_none()))
            }
        }
    }
}

pub(super) fn source_of(block: &Block) -> Option<Arc<str>> {
    block.entries().next().map(|entry| entry.place().source)
}

/// The first blocks of some records, or as many as have arrived.
fn read_ahead(records: &mut Records<'_>) -> Result<VecDeque<Block>, Error> {
    let (mut blocks, mut missing) = (VecDeque::new(), LOOKAHEAD);
    while blocks.is_empty() || (missing > 0 && records.has_more()) {
        let mut block = Block::default();
        records.fill(&mut block, missing)?;
        missing = if block.is_empty() {
            0
        } else {
            missing - block.len()
        };
        blocks.push_back(block);
    }
    Ok(blocks)
}

/// The next `count` puzzles, or as many as there are. The first blocks have one each.
fn take_puzzles(
    records: &mut Records<'_>,
    first: &mut VecDeque<Block>,
    count: usize,
) -> Result<Vec<Block>, Error> {
    let mut blocks = Vec::from_iter(first.drain(..count.min(first.len())));
    let mut missing = count - blocks.len();
    while missing > 0 {
        let mut block = Block::default();
        records.fill(&mut block, missing)?;
        if block.is_empty() {
            break;
        }
        missing -= block.len();
        blocks.push(block);
    }
    Ok(blocks)
}

impl Iterator for Pairs<'_> {
    type Item = Result<PairedBlock, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = self.grids.take()?;
        let block = self
            .error
            .take()
            .map_or_else(|| self.next_block(&mut records), Err);
        self.grids = block.is_ok().then_some(records);
        block.transpose()
    }
}

impl Source for Pairs<'_> {
    fn has_more(&mut self) -> bool {
        !self.ahead.is_empty() || self.grids.as_mut().is_some_and(Records::has_more)
    }
}

/// A JSON record's other keys, and the text beside a line's puzzle, may hold the prediction.
fn with_fields(options: &ReadOptions) -> ReadOptions {
    let mut options = options.clone();
    options.keep_fields = true;
    options
}

fn has_blanks(entry: &Entry<'_>) -> bool {
    let clues = entry.content.map(|it| it.ignoring_rules());
    clues.is_ok_and(|it| it.marks.is_some() || it.givens.cells().contains(&0))
}

/// Whether a record is a puzzle that came with no solution.
pub(super) fn is_bare_puzzle(entry: &Entry<'_>) -> bool {
    entry.solution.is_none() && has_blanks(entry)
}

/// Whether the next record may be this one's grid. A table's row has its own.
pub(super) fn waits(entry: &Entry<'_>, block: &Block) -> bool {
    is_bare_puzzle(entry) && block.puzzle_column().is_none()
}

pub(super) fn is_blank_line(entry: &Entry<'_>) -> bool {
    entry
        .content
        .is_err_and(|unreadable| unreadable.text.is_empty())
}
