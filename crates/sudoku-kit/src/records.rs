//! The records of one or more inputs, one at a time.

use std::collections::VecDeque;
use std::io::Read;
use std::path::PathBuf;

use sudoku_formats::{Block, BorrowedReader, ReadError, ReadOptions, Reader, Record};

use crate::Error;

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
    current: Option<OpenInput<'a>>,
    has_had_record: bool,
    warn: Box<dyn FnMut(String) + Send + 'a>,
}

struct OpenInput<'a> {
    name: String,
    reader: BorrowedReader<'a>,
    /// It has given neither a record nor an error.
    is_empty: bool,
}

impl<'a> Records<'a> {
    /// No input yet.
    pub fn new(options: &ReadOptions) -> Records<'a> {
        Records {
            options: options.clone(),
            unopened: VecDeque::new(),
            current: None,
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
        self.with_reader(&name, move |_, options| Reader::open(&path, options))
    }

    /// Adds an input that `open` opens when its turn comes.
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

    /// Whether another record has arrived, or another input is still to be read.
    pub(crate) fn has_more(&mut self) -> bool {
        let current = self.current.as_mut();
        !self.unopened.is_empty() || current.is_some_and(|input| input.reader.has_more())
    }

    /// Fills a block with up to `limit` records of one input, or until it `is_full`. It is left
    /// empty at the end.
    pub(crate) fn fill(
        &mut self,
        block: &mut Block,
        limit: usize,
        is_full: &dyn Fn(&Block) -> bool,
    ) -> Result<(), Error> {
        block.clear();
        let fill = |reader: &mut BorrowedReader<'a>| {
            reader.fill_until(block, limit, is_full)?;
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
                && let Some(found) =
                    read(&mut input.reader).inspect_err(|_| input.is_empty = false)?
            {
                (input.is_empty, self.has_had_record) = (false, true);
                return Ok(Some(found));
            }
            if let Some(input) = self.current.take() {
                let emptiness = input.is_empty.then_some(Error::NoPuzzle(input.name));
                match emptiness {
                    Some(error) if !self.has_had_record && self.unopened.is_empty() => Err(error)?,
                    Some(error) => (self.warn)(error.to_string()),
                    None => input.reader.warning().into_iter().for_each(&mut self.warn),
                }
            }
            let Some((name, open)) = self.unopened.pop_front() else {
                return Ok(None);
            };
            self.current = Some(OpenInput {
                reader: open(&name, &self.options)?,
                name,
                is_empty: true,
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
