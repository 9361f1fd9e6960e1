//! Records in blocks, which is how millions of them are read and shared among threads.

use std::collections::VecDeque;
use std::ops::Deref;

use sudoku_core::Shape;
use sudoku_formats::Block;
use sudoku_pipeline::{Pool, Pooled, Source};

use crate::batch::{FULL_LANES, batch_size, part_size};
use crate::{Error, Records};

/// Givens for a batch engine are never slow, so their blocks soon reach a size that fills its lanes.
const GROWTH: usize = 48;
/// A shorter run of slow records does not end a block of givens, which would lose more as a small batch.
const SHORTEST_SLOW_RUN: usize = 8;

/// Yields records in blocks, whose memory is used again once they are dropped.
///
/// Blocks start at one record and grow, so that a short file is shared out too. A record that is
/// typed or piped does not wait for the next. The number of cores plays no part in the cuts.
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
    /// Whether several threads may take the blocks.
    pub(crate) is_shared: bool,
    shape: Shape,
    seen: usize,
    /// The records so far that were not givens alone. Pencil marks and variants may be slow.
    seen_slow: usize,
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
            is_shared: true,
            shape: Shape::CLASSIC,
            seen: 0,
            seen_slow: 0,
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
        let (first, mut block) = (self.seen as u64, self.pool.take());
        block.clear();
        if let Some(mut records) = self.records.take() {
            let is_full = |block: &Block| limit.is_none() && self.is_full(block);
            let limit = limit.unwrap_or(self.size(self.shape));
            records.fill(&mut block, limit, &is_full)?;
            self.records = (!block.is_empty()).then_some(records);
        }
        self.shape = block.shape().unwrap_or(self.shape);
        self.seen += block.len();
        self.seen_slow += block.len() - block.puzzles().len();
        Ok(NumberedBlock { first, block })
    }

    /// The most records in the next block. For a batch engine, a file's blocks have 1, 48, 1,999,
    /// 2,048 and then 4,096, or on one thread 1, 4,095 and then 4,096. They are few, since each
    /// batch ends with idle lanes, and add up to multiples of 2,048, where lines of solutions end
    /// on a page of memory and are written faster.
    fn size(&self, shape: Shape) -> usize {
        let largest = (self.largest)(shape).max(1);
        let (first_total, growth) = match self.is_shared {
            true => (FULL_LANES, GROWTH),
            false => (largest, largest),
        };
        batch_size(self.seen, largest, || {
            let most = first_total.saturating_sub(self.seen).max(self.seen);
            most.min(growth.saturating_mul(self.seen))
        })
    }

    /// Ends a block that was sized for quick givens, if it turns out to hold slower records.
    fn is_full(&self, block: &Block) -> bool {
        let shape = block.shape().unwrap_or(self.shape);
        let largest = (self.largest)(shape);
        let mut longest_run = part_size(self.seen_slow, largest.max(1));
        if !block.puzzles().is_empty() {
            longest_run = longest_run.max(SHORTEST_SLOW_RUN);
        }
        block.len() >= self.size(shape)
            || largest > FULL_LANES && block.len_after_givens() >= longest_run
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
