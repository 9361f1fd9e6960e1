//! Pairing each row of predictions with the puzzle that it answers.

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_formats::{
    Block, Entry, ReadOptions, is_label_name, is_prediction_name, is_puzzle_name,
};
use sudoku_pipeline::{Pool, Pooled, Source};

use super::columns::{self, Column, has_blanks, mostly};
use crate::{Error, Records};

/// The columns are chosen by this many rows, or by as many as a pipe has brought.
const LOOKAHEAD: usize = 2048;
/// Small enough for a block's working memory to be reused: fresh memory costs more than checking.
const BLOCK: usize = 512;
/// Grids past 9x9 may take long to solve, and go in smaller blocks to be shared out.
const SLOW_BLOCK: usize = 16;

/// What to score. A name is a column, a JSON key, or a path of keys such as `doc.reply`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The predictions, each of which is scored by itself. With none, the input must show which.
    pub predictions: Vec<String>,
    /// What to group the scores by.
    pub by: Option<String>,
}

/// Yields the rows of one input in blocks, each row with its puzzle, for [`Checker::check_block`](super::Checker::check_block).
pub struct Pairs<'a> {
    /// Gone after an error.
    grids: Option<Records<'a>>,
    puzzles: Puzzles<'a>,
    plan: Arc<Plan>,
    /// How many columns were seen when the prediction was chosen, unless it was named.
    seen_columns: Option<usize>,
    /// Blocks of grids that were read to see what the input holds.
    ahead: VecDeque<Block>,
    pool: Pool<Block>,
    /// Reported after the grids before it.
    error: Option<Error>,
    limit: usize,
    kept_columns: Vec<String>,
    subject: String,
    has_samples: bool,
}

pub(super) struct Plan {
    pub predictions: Vec<Column>,
    /// The column of the groups, and whether it is in the input of the puzzles.
    pub by: Option<(Column, bool)>,
    /// Whether the predictions are the records' own grids, and not fields.
    pub are_own: bool,
}

type Shared = Arc<Pooled<Block>>;

enum Puzzles<'a> {
    /// Each is beside its grid or just before it. The block before may have ended with one.
    AmongGrids(Option<Shared>),
    One(Arc<Block>),
    /// One for each row, starting with those that are already read, in a block each.
    Each(Box<Records<'a>>, VecDeque<Block>),
}

/// A block of rows and what is needed to check it.
pub struct PairedBlock {
    pub(super) grids: Shared,
    pub(super) plan: Arc<Plan>,
    pub(super) puzzles: BlockPuzzles,
}

pub(super) enum BlockPuzzles {
    /// The last record of this block, if there is one, is a puzzle that waits for its grid.
    AmongGrids(Option<Shared>),
    One(Arc<Block>),
    Each(Vec<Pooled<Block>>),
}

impl<'a> Pairs<'a> {
    /// Each grid is checked against a puzzle in its own record, or in the one before.
    pub fn within(
        options: &ReadOptions,
        selection: &Selection,
        open: impl FnOnce(&ReadOptions) -> Records<'a>,
    ) -> Result<Pairs<'a>, Error> {
        let grids = open(&with_fields(options));
        Pairs::new(options, selection, Puzzles::AmongGrids(None), grids)
    }

    /// Each puzzle has the next row, whatever that holds. A single puzzle has all the rows.
    pub fn between(
        options: &ReadOptions,
        selection: &Selection,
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
        Pairs::new(options, selection, puzzles, open_grids(&strict))
    }

    fn new(
        options: &ReadOptions,
        selection: &Selection,
        puzzles: Puzzles<'a>,
        mut grids: Records<'a>,
    ) -> Result<Pairs<'a>, Error> {
        let first_puzzle = match &puzzles {
            Puzzles::AmongGrids(_) => None,
            Puzzles::One(block) => Some(&**block),
            Puzzles::Each(_, first) => first.front(),
        };
        let mut ahead = Vec::new();
        let plan = loop {
            let has_ended = read_ahead(&mut grids, &mut ahead)?;
            match Plan::new(selection, &ahead, first_puzzle) {
                // A key may be missing from the first rows of a pipe.
                Err(Error::NoColumn(..)) if !has_ended => {}
                plan => break plan?,
            }
        };
        let last = ahead.last().expect("an input has a block");
        if first_puzzle.is_none() && options.column.is_none() && columns::lacks_puzzles(&ahead) {
            return Err(Error::OnlyGrids(source_of(last)));
        }
        let kept_columns = match (&puzzles, first_puzzle) {
            (Puzzles::Each(..), Some(first)) => first.columns(),
            // The text beside a line's puzzle is read only in case it is the prediction.
            _ if options.keep_fields || last.puzzle_column().is_some() => last.columns(),
            _ => &[],
        };
        let rows = ahead.iter().map(Block::len).sum();
        Ok(Pairs {
            grids: Some(grids),
            has_samples: (plan.predictions.iter()).any(|it| it.values(&ahead).count() > rows),
            subject: plan.describe(last, first_puzzle),
            kept_columns: kept_columns.to_vec(),
            seen_columns: selection
                .predictions
                .is_empty()
                .then_some(last.columns().len()),
            plan: Arc::new(plan),
            puzzles,
            ahead: ahead.into(),
            pool: Pool::default(),
            error: None,
            limit: BLOCK,
        })
    }

    /// Which of two inputs holds the puzzles for the other. It is an error if that is open.
    ///
    /// `open` is given 0, and 1 only if that is needed. Only the start of what it opens is read.
    pub fn find_puzzles(
        options: &ReadOptions,
        mut open: impl FnMut(usize, &ReadOptions) -> Records<'a>,
    ) -> Result<usize, Error> {
        for input in [0, 1] {
            let mut blocks = Vec::new();
            match read_ahead(&mut open(input, &with_fields(options)), &mut blocks) {
                Err(Error::NoPuzzle(_)) if input == 0 => continue,
                // The start of a pipe may stop anywhere.
                Err(error) if blocks.is_empty() => return Err(error),
                _ => {}
            }
            let last = blocks.last().expect("an input has a block");
            let is_prediction = |name: &str| is_prediction_name(name) && !is_label_name(name);
            let mut names = last
                .columns()
                .iter()
                .map(String::as_str)
                .chain(last.puzzle_column());
            if !mostly(&blocks, has_blanks) || names.any(is_prediction) {
                continue;
            }
            // Wrong grids beside the puzzles may be the model's, and the other input the key.
            let is_wrong = |it: &Entry<'_>| {
                (it.content.ok().zip(it.solution))
                    .is_some_and(|(puzzle, grid)| puzzle.check(grid).is_err())
                    || it.remark.is_some_and(|it| it.contains("given solution"))
            };
            return match blocks.iter().flat_map(Block::entries).find(is_wrong) {
                Some(entry) => Err(Error::WrongKey(entry.place())),
                None => Ok(input),
            };
        }
        Err(Error::NoPuzzleInput)
    }

    /// The columns that the output keeps: those of the input that has a puzzle for each row.
    pub fn columns(&self) -> &[String] {
        &self.kept_columns
    }

    /// The names of the predictions.
    pub fn predictions(&self) -> Vec<String> {
        self.plan.predictions.iter().map(Column::name).collect()
    }

    /// Whether any of the first rows has several replies in one prediction.
    pub fn has_samples(&self) -> bool {
        self.has_samples
    }

    /// What is checked against what, in words.
    pub fn subject(&self) -> &str {
        &self.subject
    }

    fn next_block(&mut self, records: &mut Records<'a>) -> Result<Option<PairedBlock>, Error> {
        let mut grids = self.pool.take();
        match self.ahead.pop_front() {
            Some(block) => *grids = block,
            None => records.fill(&mut grids, self.limit)?,
        }
        let is_slow = grids.shape().is_some_and(|shape| shape.side() > 9);
        self.limit = if is_slow { SLOW_BLOCK } else { BLOCK };
        if let Some(seen) = self.seen_columns.filter(|&it| it < grids.columns().len()) {
            columns::late_rival(&grids, seen, &self.plan.predictions[0]).map_or(Ok(()), Err)?;
            self.seen_columns = Some(grids.columns().len());
        }
        let (grids, are_own) = (Arc::new(grids), self.plan.are_own);
        let puzzles = match &mut self.puzzles {
            Puzzles::AmongGrids(waiting) => {
                let may_wait = are_own && grids.puzzle_column().is_none();
                let last = may_wait.then(|| grids.entries().last()).flatten();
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
                let blocks = take_puzzles(records, first, &self.pool, grids.len().max(1))?;
                let puzzles = || blocks.iter().flat_map(|it| it.entries());
                if grids.is_empty() {
                    return puzzles()
                        .next()
                        .map_or(Ok(None), |it| Err(Error::MorePuzzles(it.place())));
                }
                if !are_own && grids.puzzle_column().is_some_and(is_puzzle_name) {
                    let differs = |(a, b): &(Entry<'_>, Entry<'_>)| {
                        let givens = [a, b]
                            .map(|it| it.content.map(|it| it.ignoring_rules().givens.cells()));
                        matches!(givens, [Ok(a), Ok(b)] if a != b) && has_blanks(b)
                    };
                    if let Some((puzzle, row)) = puzzles().zip(grids.entries()).find(differs) {
                        return Err(Error::OtherPuzzle(row.place(), puzzle.place()));
                    }
                }
                let answered = blocks.iter().map(|it| it.len()).sum();
                if answered < grids.len() {
                    // Blank lines at the end of a file are no predictions.
                    let surplus = grids.entries().skip(answered).find(|it| !is_blank_line(it));
                    self.error = surplus.map(|entry| Error::MoreGrids(entry.place()));
                }
                BlockPuzzles::Each(blocks)
            }
        };
        let plan = self.plan.clone();
        Ok(Some(PairedBlock {
            grids,
            plan,
            puzzles,
        }))
    }
}

impl Plan {
    fn new(selection: &Selection, rows: &[Block], puzzles: Option<&Block>) -> Result<Plan, Error> {
        let named = selection
            .predictions
            .iter()
            .map(|name| columns::named(rows, name));
        let mut predictions: Vec<Column> = named.collect::<Result<_, _>>()?;
        if predictions.is_empty() {
            predictions.push(columns::choose(rows, puzzles.is_some())?);
        }
        let group = |name: &String| {
            let in_rows = || Ok((columns::named(rows, name)?, false));
            let Some(puzzles) = puzzles else {
                return in_rows();
            };
            let in_puzzles = columns::named(std::slice::from_ref(puzzles), name);
            in_puzzles
                .map(|it| (it, true))
                .or_else(|error| in_rows().map_err(|_: Error| error))
        };
        let last = rows.last().expect("an input has a block");
        Ok(Plan {
            by: selection.by.as_ref().map(group).transpose()?,
            are_own: predictions.iter().all(|it| it.is_own(last)),
            predictions,
        })
    }

    fn describe(&self, rows: &Block, puzzles: Option<&Block>) -> String {
        let named = |columns: &[String], block: &Block| match columns {
            [] => source_of(block),
            [only] => format!("column `{only}` of {}", source_of(block)),
            _ => format!("columns `{}` of {}", columns.join("`, `"), source_of(block)),
        };
        let own = |block: &Block| Vec::from_iter(block.puzzle_column().map(str::to_owned));
        let grids = match self.are_own {
            true => named(&own(rows), rows),
            false => named(
                &Vec::from_iter(self.predictions.iter().map(Column::name)),
                rows,
            ),
        };
        match (puzzles, rows.puzzle_column()) {
            (Some(block), _) => format!("{grids} against {}", named(&own(block), block)),
            (None, Some(own)) if !self.are_own => format!("{grids} against its column `{own}`"),
            (None, _) => grids,
        }
    }
}

fn source_of(block: &Block) -> String {
    let first = block.entries().next();
    first
        .map(|it| it.place().source.to_string())
        .unwrap_or_default()
}

/// Adds the next block and those that have arrived, and says whether there can be no more.
fn read_ahead(records: &mut Records<'_>, blocks: &mut Vec<Block>) -> Result<bool, Error> {
    loop {
        let mut block = Block::default();
        let missing = LOOKAHEAD - blocks.iter().map(Block::len).sum::<usize>();
        records.fill(&mut block, missing.min(BLOCK))?;
        let has_ended = block.is_empty() || block.len() == missing;
        blocks.extend((!block.is_empty()).then_some(block));
        if has_ended || !records.has_more() {
            return Ok(has_ended);
        }
    }
}

/// The next `count` puzzles, or as many as there are. The first blocks have one each.
fn take_puzzles(
    records: &mut Records<'_>,
    first: &mut VecDeque<Block>,
    pool: &Pool<Block>,
    mut count: usize,
) -> Result<Vec<Pooled<Block>>, Error> {
    let mut blocks = Vec::new();
    while count > 0 {
        let mut block = pool.take();
        match first.pop_front() {
            Some(first) => *block = first,
            None => records.fill(&mut block, count)?,
        }
        if block.is_empty() {
            break;
        }
        count -= block.len();
        blocks.push(block);
    }
    Ok(blocks)
}

impl Iterator for Pairs<'_> {
    type Item = Result<PairedBlock, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = self.grids.take()?;
        let block = (self.error.take()).map_or_else(|| self.next_block(&mut records), Err);
        self.grids = block.is_ok().then_some(records);
        block.transpose()
    }
}

impl Source for Pairs<'_> {
    fn has_more(&mut self) -> bool {
        !self.ahead.is_empty() || self.grids.as_mut().is_some_and(Records::has_more)
    }
}

/// The text beside a line's puzzle may hold the prediction.
fn with_fields(options: &ReadOptions) -> ReadOptions {
    let mut options = options.clone();
    options.keep_fields = true;
    options
}

/// Whether the next record may be this one's grid. A table's row has its own.
#[inline]
pub(super) fn waits(entry: &Entry<'_>, block: &Block) -> bool {
    entry.solution.is_none() && block.puzzle_column().is_none() && has_blanks(entry)
}

pub(super) fn is_blank_line(entry: &Entry<'_>) -> bool {
    let has_no_fields = (0..entry.columns().len()).all(|at| entry.field(at).is_empty());
    entry.content.is_err_and(|it| it.text.is_empty()) && has_no_fields
}
