//! The records of one or more inputs, one at a time or in blocks on all cores.

use std::collections::VecDeque;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Mutex;

use sudoku_core::Shape;
use sudoku_formats::{Block, BorrowedReader, ReadError, ReadOptions, Reader, Record};
use sudoku_pipeline::Source;

use crate::Error;

/// A block is at most this fraction of the records before it, so that a short file is shared out.
const GROWTH: usize = 32;

/// The records in some bytes, a file or any other [`Read`], in any usual format.
///
/// ```
/// let text = "id,puzzle\n7,1.3..4.22.4..3.1\n8,................\n";
/// assert_eq!(sudoku_kit::read(text.as_bytes()).count(), 2);
/// ```
pub fn read<'a>(source: impl Read + Send + 'a) -> Records<'a> {
    Records::new(&ReadOptions::default()).with_bytes(source, "<input>")
}

type Opener<'a> =
    Box<dyn FnOnce(&str, &ReadOptions) -> Result<BorrowedReader<'a>, ReadError> + Send + 'a>;

/// Yields the records of its inputs in order, in bounded memory. Having none at all is an error.
pub struct Records<'a> {
    options: ReadOptions,
    unopened: VecDeque<(String, Opener<'a>)>,
    current: Option<Input<'a>>,
    /// Kept by `read_ahead` and `take_only`.
    first_blocks: VecDeque<Block>,
    has_had_record: bool,
    warn: Box<dyn FnMut(String) + Send + 'a>,
}

struct Input<'a> {
    name: String,
    reader: BorrowedReader<'a>,
    has_had_record: bool,
}

impl<'a> Records<'a> {
    /// No input yet.
    pub fn new(options: &ReadOptions) -> Records<'a> {
        Records {
            options: options.clone(),
            unopened: VecDeque::new(),
            current: None,
            first_blocks: VecDeque::new(),
            has_had_record: false,
            warn: Box::new(drop),
        }
    }

    /// Adds an input, which messages call `name`.
    pub fn with_bytes(self, source: impl Read + Send + 'a, name: &str) -> Records<'a> {
        self.with_reader(name, |name, options| {
            Ok(BorrowedReader::new(source, name, options))
        })
    }

    /// Adds a file, which is opened when its turn comes.
    pub fn with_file(self, path: impl Into<PathBuf>) -> Records<'a> {
        let path = path.into();
        let name = path.display().to_string();
        self.with_reader(&name, move |_, options| {
            Ok(Reader::open(&path, options)?.into())
        })
    }

    /// Adds an input that `open` opens when its turn comes.
    #[doc(hidden)]
    pub fn with_reader(
        mut self,
        name: &str,
        open: impl FnOnce(&str, &ReadOptions) -> Result<BorrowedReader<'a>, ReadError> + Send + 'a,
    ) -> Records<'a> {
        self.unopened.push_back((name.to_owned(), Box::new(open)));
        self
    }

    /// Receives what a user should know of an input as a whole, such as that it is empty.
    pub fn on_warning(mut self, warn: impl FnMut(String) + Send + 'a) -> Records<'a> {
        self.warn = Box::new(warn);
        self
    }

    /// The only record.
    pub fn single(mut self) -> Result<Record, Error> {
        let first = self.next().ok_or(Error::NoPuzzle("the input".into()))??;
        match self.has_more().then(|| self.next()).flatten() {
            Some(second) => Err(Error::SeveralPuzzles(second?.place)),
            None => Ok(first),
        }
    }

    /// The next record as a block, which is empty at the end. `fill` then gives the same block.
    pub(crate) fn read_ahead(&mut self) -> Result<&Block, Error> {
        let mut block = Block::default();
        self.fill(&mut block, 1)?;
        self.first_blocks.push_front(block);
        Ok(&self.first_blocks[0])
    }

    /// Whether another record has arrived, or another input is still to be read.
    #[doc(hidden)]
    pub fn has_more(&mut self) -> bool {
        let current = self.current.as_mut();
        !self.unopened.is_empty() || current.is_some_and(|input| input.reader.has_more())
    }

    /// The names of the first input's other columns. Only [`map_blocks`](Records::map_blocks) may
    /// follow, since this reads the first record; `has_more` then tells whether there is a second.
    #[doc(hidden)]
    pub fn columns(&mut self) -> Result<Vec<String>, Error> {
        Ok(self.read_ahead()?.columns().to_vec())
    }

    /// The block of the only record. If there is a second, the methods for blocks still see both.
    /// Unless it `waits`, a second counts only if it has arrived.
    #[doc(hidden)]
    pub fn take_only(&mut self, waits: bool) -> Result<Option<Block>, Error> {
        let [mut first, mut second] = [Block::default(), Block::default()];
        self.fill(&mut first, 1)?;
        if waits || self.has_more() {
            self.fill(&mut second, 1)?;
        }
        if second.is_empty() {
            return Ok(Some(first));
        }
        self.first_blocks.extend([first, second]);
        Ok(None)
    }

    /// Works on blocks of records on several threads, and delivers the results in order.
    ///
    /// Blocks grow to `largest_block` records, which should take about a millisecond. A record that
    /// is typed or piped is answered without waiting for the next.
    #[doc(hidden)]
    pub fn map_blocks<W: FnMut(&Block) -> T, T: Send, E: From<Error> + Send>(
        self,
        threads: Option<usize>,
        largest_block: impl Fn(Shape) -> usize + Send,
        new_worker: impl Fn() -> W + Sync,
        deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let new_worker = || {
            let mut worker = new_worker();
            move |_, block: &Block| worker(block)
        };
        self.map_numbered_blocks(threads, largest_block, new_worker, deliver)
    }

    /// Like `map_blocks`, and tells the worker how many records came before each block.
    #[doc(hidden)]
    pub fn map_numbered_blocks<W: FnMut(u64, &Block) -> T, T: Send, E: From<Error> + Send>(
        self,
        threads: Option<usize>,
        largest_block: impl Fn(Shape) -> usize + Send,
        new_worker: impl Fn() -> W + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let spare = &Mutex::new(Vec::new());
        let blocks = Blocks {
            records: Some(self),
            spare,
            largest_block,
            shape: Shape::CLASSIC,
            seen: 0,
        };
        let new_worker = || {
            let mut worker = new_worker();
            move |block: Result<(u64, Block), Error>| {
                let (before, block) = block?;
                let result = worker(before, &block);
                spare.lock().expect("no holder panics").push(block);
                Ok::<T, Error>(result)
            }
        };
        sudoku_pipeline::run(threads, blocks, new_worker, |result| deliver(result?))
    }

    /// Fills a block with up to `limit` records of one input. It is left empty at the end.
    #[doc(hidden)]
    pub fn fill(&mut self, block: &mut Block, limit: usize) -> Result<(), Error> {
        if let Some(first) = self.first_blocks.pop_front() {
            *block = first;
            return Ok(());
        }
        block.clear();
        let fill = |reader: &mut BorrowedReader<'a>| {
            reader.fill(block, limit)?;
            Ok((!block.is_empty()).then_some(()))
        };
        self.advance(fill).map(drop)
    }

    /// Calls `read` on each input in turn until it gives something.
    fn advance<T>(
        &mut self,
        mut read: impl FnMut(&mut BorrowedReader<'a>) -> Result<Option<T>, ReadError>,
    ) -> Result<Option<T>, Error> {
        loop {
            if let Some(input) = &mut self.current
                && let Some(found) = read(&mut input.reader)?
            {
                (input.has_had_record, self.has_had_record) = (true, true);
                return Ok(Some(found));
            }
            if let Some(input) = self.current.take() {
                let emptiness = (!input.has_had_record).then_some(Error::NoPuzzle(input.name));
                match emptiness {
                    Some(error) if !self.has_had_record && self.unopened.is_empty() => Err(error)?,
                    Some(error) => (self.warn)(error.to_string()),
                    None => input.reader.warning().into_iter().for_each(&mut self.warn),
                }
            }
            let Some((name, open)) = self.unopened.pop_front() else {
                return Ok(None);
            };
            self.current = Some(Input {
                reader: open(&name, &self.options)?,
                name,
                has_had_record: false,
            });
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(|reader| reader.next().transpose()).transpose()
    }
}

/// Cuts records into blocks. The number of threads plays no part in where.
struct Blocks<'a, 's, F> {
    /// Gone after an error.
    records: Option<Records<'a>>,
    /// Blocks that have been worked on, whose memory is used again.
    spare: &'s Mutex<Vec<Block>>,
    largest_block: F,
    shape: Shape,
    seen: usize,
}

impl<F: Fn(Shape) -> usize> Iterator for Blocks<'_, '_, F> {
    type Item = Result<(u64, Block), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let limit = (self.seen / GROWTH).clamp(1, (self.largest_block)(self.shape));
        let spare = self.spare.lock().expect("no holder panics").pop();
        let mut block = spare.unwrap_or_default();
        if let Err(error) = self.records.as_mut()?.fill(&mut block, limit) {
            self.records = None;
            return Some(Err(error));
        }
        self.shape = block.shape().unwrap_or(self.shape);
        let before = self.seen as u64;
        self.seen += block.len();
        (!block.is_empty()).then_some(Ok((before, block)))
    }
}

impl<F: Fn(Shape) -> usize + Send> Source for Blocks<'_, '_, F> {
    fn has_more(&mut self) -> bool {
        self.records.as_mut().is_some_and(Records::has_more)
    }
}
