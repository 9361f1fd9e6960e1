//! Records in blocks, which is how millions of them are read and shared among threads.

use std::collections::VecDeque;
use std::ops::Deref;

use sudoku_core::{Problem, Shape};
use sudoku_formats::{Block, Record};
use sudoku_pipeline::{Pool, Pooled, Source};

use crate::batch::{FULL_LANES, batch_size, part_size};
use crate::{Error, Records};

/// Givens for a batch engine are never slow, so their blocks soon reach a size that fills its lanes.
const GROWTH: usize = 48;

/// Yields records in blocks, whose memory is used again once they are dropped.
///
/// Blocks start at one record and grow, so that a short file is shared out too. A record that is
/// typed or piped does not wait for the next. The number of threads plays no part in the cuts.
///
/// ```
/// let mut blocks = sudoku_kit::read("id,puzzle\n7,1.3..4.22.4..3.1\n".as_bytes()).blocks(|_| 64);
/// assert_eq!(blocks.columns()?, ["id"]);
/// for block in blocks {
///     assert!(block?.entries().all(|entry| entry.field(0) == b"7"));
/// }
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub struct Blocks<'a> {
    /// Gone at the end, or after an error.
    records: Option<Box<Records<'a>>>,
    ahead: VecDeque<Result<NumberedBlock, Error>>,
    pool: Pool<Block>,
    largest: Box<dyn Fn(Shape) -> usize + Send + 'a>,
    shape: Shape,
    seen: usize,
}

/// A [`Block`] that knows how many records came before it.
#[derive(Debug)]
pub struct NumberedBlock {
    /// The index of its first record.
    pub first: u64,
    block: Pooled<Block>,
}

impl Deref for NumberedBlock {
    type Target = Block;

    fn deref(&self) -> &Block {
        &self.block
    }
}

impl<'a> Records<'a> {
    /// Blocks of up to `largest` records of a shape, which should be about a millisecond's work.
    pub fn blocks(self, largest: impl Fn(Shape) -> usize + Send + 'a) -> Blocks<'a> {
        Blocks {
            records: Some(Box::new(self)),
            ahead: VecDeque::new(),
            pool: Pool::default(),
            largest: Box::new(largest),
            shape: Shape::CLASSIC,
            seen: 0,
        }
    }
}

impl Blocks<'_> {
    /// The names of the next block's columns, but for the puzzle's.
    pub fn columns(&mut self) -> Result<Vec<String>, Error> {
        let next = self.next_or_empty(None)?;
        let columns = next.columns().to_vec();
        self.put_back(vec![next]);
        Ok(columns)
    }

    /// Whether there is no second record. Unless it `waits`, one counts only if it has arrived.
    pub fn is_single(&mut self, waits: bool) -> bool {
        let first = Vec::from_iter(self.take(1 + usize::from(waits)));
        let is_single = first.len() < 2 && !self.has_more();
        (first.into_iter().rev()).for_each(|it| self.ahead.push_front(it));
        is_single
    }

    /// Makes these blocks the next ones.
    pub(crate) fn put_back(&mut self, blocks: Vec<NumberedBlock>) {
        (blocks.into_iter().rev()).for_each(|it| self.ahead.push_front(Ok(it)));
    }

    /// A block that was put back, or else one of up to `limit` records. It is empty at the end.
    pub(crate) fn next_or_empty(&mut self, limit: Option<usize>) -> Result<NumberedBlock, Error> {
        if let Some(block) = self.ahead.pop_front() {
            return block;
        }
        let (seen, largest) = (self.seen, |shape| (self.largest)(shape).max(1));
        let size = limit.unwrap_or(batch_size(seen, largest(self.shape), || {
            // Each batch ends with idle lanes, so a long input soon gets the largest blocks. They start
            // at multiples of `FULL_LANES`, where lines of solutions end on a page and are written faster.
            (GROWTH * seen).min(seen.max(FULL_LANES.saturating_sub(seen)))
        }));
        // Pencil marks, variants and other shapes may be slow, so they are shared out even among givens.
        let mut slow = 0;
        let mut is_last = |record: &Record| {
            let is_slow = |it: &Problem<'_>| !it.is_plain() || it.shape() != self.shape;
            let problem = record.problem().ok().filter(is_slow);
            slow += usize::from(problem.is_some());
            limit.is_none()
                && problem.is_some_and(|it| slow >= part_size(seen, largest(it.shape())))
        };
        let (first, mut block) = (seen as u64, self.pool.take());
        block.clear();
        if let Some(mut records) = self.records.take() {
            records.fill(&mut block, size, &mut is_last)?;
            self.records = (!block.is_empty()).then_some(records);
        }
        self.shape = block.shape().unwrap_or(self.shape);
        self.seen += block.len();
        Ok(NumberedBlock { first, block })
    }
}

impl Iterator for Blocks<'_> {
    type Item = Result<NumberedBlock, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_or_empty(None)).filter(|it| !it.as_ref().is_ok_and(|it| it.is_empty()))
    }
}

impl Source for Blocks<'_> {
    fn has_more(&mut self) -> bool {
        !self.ahead.is_empty() || self.records.as_mut().is_some_and(|it| it.has_more())
    }
}
