//! Records in blocks, which is how millions of them are read and shared among threads.

use std::collections::VecDeque;
use std::ops::Deref;

use sudoku_core::Shape;
use sudoku_formats::Block;
use sudoku_pipeline::{Pool, Pooled, Source};

use crate::batch::part_size;
use crate::{Error, Records};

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
    records: Option<Records<'a>>,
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
            records: Some(self),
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
        let Some(next) = self.next().transpose()? else {
            return Ok(Vec::new());
        };
        let columns = next.columns().to_vec();
        self.ahead.push_front(Ok(next));
        Ok(columns)
    }

    /// Whether there is no second record. Unless it `waits`, one counts only if it has arrived.
    pub fn is_single(&mut self, waits: bool) -> bool {
        while self.ahead.len() <= usize::from(waits)
            && let Some(block) = self.read()
        {
            self.ahead.push_back(block);
        }
        self.ahead.len() < 2 && !self.records.as_mut().is_some_and(Records::has_more)
    }

    fn read(&mut self) -> Option<Result<NumberedBlock, Error>> {
        let limit = part_size(self.seen, (self.largest)(self.shape).max(1));
        let (first, mut block) = (self.seen as u64, self.pool.take());
        let filled = self.records.as_mut()?.fill(&mut block, limit);
        if filled.is_err() || block.is_empty() {
            self.records = None;
            return filled.err().map(Err);
        }
        self.shape = block.shape().unwrap_or(self.shape);
        self.seen += block.len();
        Some(Ok(NumberedBlock { first, block }))
    }
}

impl Iterator for Blocks<'_> {
    type Item = Result<NumberedBlock, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read())
    }
}

impl Source for Blocks<'_> {
    fn has_more(&mut self) -> bool {
        !self.ahead.is_empty() || self.records.as_mut().is_some_and(Records::has_more)
    }
}
