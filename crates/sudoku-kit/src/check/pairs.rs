//! Pairing each row of predictions with the puzzle that it answers.

use std::iter;
use std::sync::Arc;

use sudoku_core::Shape;
use sudoku_formats::{
    Block, ColumnKind, Entry, ReadOptions, is_failure, is_puzzle_name, may_name_a_model,
};
use sudoku_pipeline::Source;

use super::columns;
use super::field_path::FieldPath;
use super::ids::Ids;
use super::plan::{Pairing, ScoringPlan, Selection};
use super::rows::{entries, givens, has_blanks, keeps_most_givens, key_among_puzzles, mostly};
use crate::{Blocks, Doubt, Error, NumberedBlock, Records};

/// The columns are chosen by about this many rows, or by as many as a pipe has brought.
const LOOKAHEAD: u64 = 2048;

/// Small enough for a block's working memory to be reused, since fresh memory costs more than
/// checking. Grids past 9x9 may take long to solve, and go in smaller blocks to be shared out.
fn block_size(shape: Shape) -> usize {
    if shape.side() > 9 { 16 } else { 512 }
}

/// Yields the rows of one input in blocks, each row with its puzzle, for [`Checker::check_block`](super::Checker::check_block).
pub struct Pairs<'a> {
    /// Gone after an error.
    rows: Option<Blocks<'a>>,
    /// The input of the puzzles, if it has one for each row.
    puzzles: Option<Blocks<'a>>,
    /// A block that ends in a puzzle for the next rows: the only one, or one that waits for its grid.
    carried: Option<Arc<NumberedBlock>>,
    plan: Arc<ScoringPlan>,
    /// How many columns were seen when the prediction was chosen, unless it was named.
    seen_columns: Option<usize>,
    ids: Ids,
    /// Reported after the rows before it.
    error: Option<Error>,
}

/// A block of rows and what is needed to check it.
pub struct PairedBlock {
    /// It is empty where the input has ended on a puzzle with no grid.
    pub(super) rows: Arc<NumberedBlock>,
    pub(super) plan: Arc<ScoringPlan>,
    puzzles: Vec<Arc<NumberedBlock>>,
}

impl<'a> Pairs<'a> {
    /// Each of the `puzzles` has the next row, whatever that holds, and a single one has all rows.
    /// With none, each grid is checked against a puzzle in its own record, or in the one before.
    pub fn new(
        options: &ReadOptions,
        selection: &Selection,
        puzzles: Option<Records<'a>>,
        open_rows: impl FnOnce(&ReadOptions) -> Records<'a>,
    ) -> Result<Pairs<'a>, Error> {
        let (mut puzzles, mut first) = (puzzles.map(|it| it.blocks(block_size)), None);
        let mut row_options = with_fields(options);
        if let Some(puzzles) = &mut puzzles {
            let is_single = puzzles.is_single(true);
            let pairing = if is_single {
                Pairing::One
            } else {
                Pairing::Each
            };
            // These hold a record each. Later blocks are cut to the length of the rows' blocks.
            let start = puzzles.take(2).collect::<Result<Vec<_>, _>>()?;
            if let Some(key) = key_among_puzzles(&start) {
                return Err(Error::KeyAmongPuzzles(key.place()));
            }
            puzzles.put_back(start);
            first = Some((puzzles.next_or_empty(None)?, pairing));
            (row_options.strict, row_options.column) = (true, None);
        }
        let (mut rows, mut ahead) = (open_rows(&row_options).blocks(block_size), Vec::new());
        let plan = loop {
            let has_ended = read_ahead(&mut rows, &mut ahead)?;
            // The rows of failed calls may lack the column of the replies.
            let is_prediction = |name: &String| ColumnKind::of(name) == ColumnKind::Prediction;
            let is_failed = |it: Entry<'_>| {
                it.content.is_err()
                    && it.columns().iter().any(|name| is_failure(name))
                    && !it.columns().iter().any(is_prediction)
            };
            if !has_ended && entries(&ahead).all(is_failed) {
                continue;
            }
            let first = first.as_ref().map(|(block, pairing)| (block, *pairing));
            match ScoringPlan::new(options, selection, &ahead, first) {
                // A key may be missing from the first rows of a pipe.
                Err(Error::NoColumn(..) | Error::NoPuzzleUnder(..)) if !has_ended => {}
                plan => break plan?,
            }
        };
        let seen_columns = ahead.last().map(|it| it.columns().len());
        rows.put_back(ahead);
        let mut first = first.map(|(block, _)| block);
        puzzles.take_if(|_| plan.pairing == Pairing::One);
        if let Some(puzzles) = &mut puzzles {
            puzzles.put_back(Vec::from_iter(first.take()));
        }
        Ok(Pairs {
            rows: Some(rows),
            puzzles,
            carried: first.map(Arc::new),
            plan: Arc::new(plan),
            seen_columns: seen_columns.filter(|_| selection.predictions.is_empty()),
            ids: Ids::default(),
            error: None,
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
            let mut start = open(input, &with_fields(options)).blocks(block_size);
            // The start of a pipe may stop anywhere, so an error counts only before any record.
            let last = match (read_ahead(&mut start, &mut blocks), blocks.last()) {
                (_, Some(last)) => last,
                (Err(Error::NoPuzzle(_)), _) if input == 0 => continue,
                (read, _) => return Err(read.err().unwrap_or(Error::NoPuzzleInput)),
            };
            let is_prediction = |name: &str| ColumnKind::of(name) == ColumnKind::Prediction;
            let mut names = (last.columns().iter().map(String::as_str)).chain(last.puzzle_column());
            // Grids with blanks may be a model's echoes, and the other input the key.
            let may_be_echo = |name| {
                ColumnKind::of(name) == ColumnKind::Key || (input == 1 && may_name_a_model(name))
            };
            // The name of a lone column is taken for a title.
            let has_name = input == 1 && last.doubts().iter().any(|it| it.1 == Doubt::Title);
            let may_be_echoes =
                options.column.is_none() && last.puzzle_column().map_or(has_name, may_be_echo);
            if !mostly(&blocks, has_blanks) || names.any(is_prediction) || may_be_echoes {
                continue;
            }
            // Wrong grids beside the puzzles may be the model's, and the other input the key.
            return match columns::first_failure(&blocks) {
                Some(entry) => Err(Error::WrongKey(entry.place())),
                None => Ok(input),
            };
        }
        Err(Error::NoPuzzleInput)
    }

    /// The columns that the output keeps: those of the input that has a puzzle for each row.
    pub fn columns(&self) -> &[String] {
        &self.plan.kept_columns
    }

    /// The names of the predictions.
    pub fn predictions(&self) -> Vec<String> {
        self.plan.predictions.iter().map(FieldPath::name).collect()
    }

    /// Whether those columns belong to the record of the puzzle, and not to that of the reply.
    pub fn keeps_puzzles(&self) -> bool {
        self.plan.pairing == Pairing::Each
    }

    /// Whether any of the first rows has several replies in one prediction.
    pub fn has_samples(&self) -> bool {
        self.plan.has_samples
    }

    /// What is checked against what, in words.
    pub fn subject(&self) -> &str {
        &self.plan.subject
    }

    fn next_block(&mut self, rows: NumberedBlock) -> Result<Option<PairedBlock>, Error> {
        // Above a puzzle, text can only be a title.
        let applies = |it: &&(_, Doubt)| it.1 != Doubt::Title || self.plan.counts_lines;
        if let Some((place, doubt)) = rows.doubts().iter().find(applies).cloned() {
            return Err(Error::Doubt(place, doubt));
        }
        if let Some(seen) = self.seen_columns.filter(|&it| it < rows.columns().len()) {
            columns::refuse_late_rival(&rows, seen, &self.plan.predictions[0])?;
            self.seen_columns = Some(rows.columns().len());
        }
        let mut block = PairedBlock {
            rows: Arc::new(rows),
            plan: self.plan.clone(),
            puzzles: Vec::from_iter(self.carried.clone()),
        };
        if self.plan.pairing == Pairing::AmongLines {
            block.refuse_echoes()?;
            let ends_waiting = block.rows.entries().last().is_some_and(|it| waits(&it));
            self.carried = ends_waiting.then(|| block.rows.clone());
        }
        if let Some(puzzles) = &mut self.puzzles {
            let mut missing = block.rows.len().max(1);
            while missing > 0
                && let more = puzzles.next_or_empty(Some(missing))?
                && !more.is_empty()
            {
                missing -= more.len();
                block.puzzles.push(Arc::new(more));
            }
            block.refuse_other_puzzles(&mut self.ids)?;
            if missing > 0 {
                // Blank lines at the end of a file are no predictions.
                let answered = block.rows.len().saturating_sub(missing);
                let surplus = (block.rows.entries().skip(answered)).find(|it| !is_blank_line(it));
                self.error = surplus.map(|it| Error::MoreGrids(it.place()));
            }
        }
        let is_waiting = self.plan.pairing == Pairing::AmongLines && !block.puzzles.is_empty();
        Ok((is_waiting || !block.rows.is_empty()).then_some(block))
    }
}

impl Iterator for Pairs<'_> {
    type Item = Result<PairedBlock, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let rows = self.rows.as_mut()?;
        let rows = (self.error.take()).map_or_else(|| rows.next_or_empty(None), Err);
        let block = rows.and_then(|rows| self.next_block(rows));
        self.rows.take_if(|_| block.is_err());
        block.transpose()
    }
}

impl Source for Pairs<'_> {
    fn has_more(&mut self) -> bool {
        self.rows.as_mut().is_some_and(Blocks::has_more)
    }
}

impl PairedBlock {
    /// The records whose [columns](Pairs::columns) the output keeps, or the last of them.
    pub fn kept(&self) -> &Block {
        let keeps_puzzles = self.plan.pairing == Pairing::Each || self.rows.is_empty();
        (self.puzzles.last().filter(|_| keeps_puzzles)).unwrap_or(&self.rows)
    }

    /// Visits the record of each puzzle with that of its replies, which may be the very same.
    #[inline]
    pub(super) fn for_each_pair<'a>(&'a self, mut visit: impl FnMut(&Entry<'a>, &Entry<'a>)) {
        let mut rows = self.rows.entries();
        let carried = || self.puzzles.last().and_then(|it| it.entries().last());
        match self.plan.pairing {
            Pairing::InRow => rows.for_each(|row| visit(&row, &row)),
            Pairing::One => {
                let puzzle = carried().expect("it is carried to every block");
                (rows.filter(|it| !is_blank_line(it))).for_each(|row| visit(&puzzle, &row));
            }
            Pairing::Each => self.puzzles.iter().for_each(|block| {
                iter::zip(block.entries(), &mut rows).for_each(|it| visit(&it.0, &it.1));
            }),
            Pairing::AmongLines => {
                let mut lines = carried().into_iter().chain(rows).peekable();
                // A puzzle at the end waits for the next block, unless there is none.
                while let Some(line) = lines.next()
                    && (lines.peek().is_some() || !waits(&line) || self.rows.is_empty())
                {
                    let is_grid = |it: &Entry<'_>| !waits(it) && it.solution.is_none();
                    let fits = |it: &Entry<'_>| !self.plan.has_lone_grids || answers(it, &line);
                    let grid = lines.next_if(|it| waits(&line) && is_grid(it) && fits(it));
                    visit(&line, grid.as_ref().unwrap_or(&line));
                }
            }
        }
    }

    /// An error if a puzzle is followed by a grid with blanks that may be its reply, or the next puzzle.
    fn refuse_echoes(&self) -> Result<(), Error> {
        let carried = self.puzzles.last().and_then(|it| it.entries().last());
        let mut lines = carried.into_iter().chain(self.rows.entries());
        let mut before: Option<Entry<'_>> = None;
        let echo = lines.find(|line| {
            let now = waits(line).then_some(*line);
            let pair = std::mem::replace(&mut before, now).zip(now);
            pair.is_some_and(|(puzzle, next)| {
                puzzle.line() == next.line() || answers(&next, &puzzle)
            })
        });
        echo.map_or(Ok(()), |it| Err(Error::Echo(it.place())))
    }

    /// An error if a puzzle is left over at the end, or if a row states another puzzle or id.
    fn refuse_other_puzzles(&self, ids: &mut Ids) -> Result<(), Error> {
        let mut puzzles = self.puzzles.iter().flat_map(|it| it.entries());
        if self.rows.is_empty() {
            return (puzzles.next()).map_or(Ok(()), |it| Err(Error::MorePuzzles(it.place())));
        }
        let has_puzzle =
            !self.plan.are_own && self.rows.puzzle_column().is_some_and(is_puzzle_name);
        let of_puzzles = self.puzzles.last().map_or(&[][..], |it| it.columns());
        let has_ids = ids.choose(of_puzzles, self.rows.columns());
        let differs = |(a, b): &(Entry<'_>, Entry<'_>)| {
            (has_puzzle && a.content.is_ok() && givens(a) != givens(b) && has_blanks(b))
                || ids.differ(a, b)
        };
        if (has_puzzle || has_ids)
            && let Some((puzzle, row)) = puzzles.zip(self.rows.entries()).find(differs)
        {
            return Err(Error::OtherPuzzle(row.place(), puzzle.place()));
        }
        Ok(())
    }
}

/// Adds the next block and those that have arrived, and says whether there can be no more.
fn read_ahead(rows: &mut Blocks<'_>, ahead: &mut Vec<NumberedBlock>) -> Result<bool, Error> {
    while let Some(block) = rows.next().transpose()? {
        let is_enough = block.first + block.len() as u64 >= LOOKAHEAD;
        ahead.push(block);
        if is_enough || !rows.has_more() {
            return Ok(is_enough);
        }
    }
    Ok(true)
}

/// The text beside a line's puzzle may hold the prediction.
fn with_fields(options: &ReadOptions) -> ReadOptions {
    let mut options = options.clone();
    options.keep_fields = true;
    options
}

/// Whether the next line may be this one's grid.
fn waits(line: &Entry<'_>) -> bool {
    line.solution.is_none() && has_blanks(line)
}

/// Whether a grid keeps most of the givens of a puzzle, as even a poor reply to it does.
fn answers(grid: &Entry<'_>, puzzle: &Entry<'_>) -> bool {
    keeps_most_givens(givens(puzzle), givens(grid))
}

fn is_blank_line(entry: &Entry<'_>) -> bool {
    let has_no_fields = (0..entry.columns().len()).all(|at| entry.field(at).is_empty());
    entry.content.is_err_and(|it| it.text.is_empty()) && has_no_fields
}
