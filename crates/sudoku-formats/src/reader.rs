//! From bytes to records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use sudoku_core::Shape;

use crate::formats::FastPath;
use crate::parser::Parser;
use crate::source::Lines;
use crate::{Block, ReadOptions, Record};

/// After this many reads, the records found so far are handed out. Otherwise skipping a huge record
/// would hold up those before it.
const MAX_READS_PER_CALL: usize = 32;

/// Why an input could not be read to its end. A bad record is no error: see [`Unreadable`](crate::Unreadable).
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub struct ReadError {
    name: Arc<str>,
    cause: io::Error,
}

/// Yields the records of an input that it owns, in order and in bounded memory.
///
/// It is a [`BorrowedReader`] with no lifetime to name.
pub struct Reader(BorrowedReader<'static>);

impl Reader {
    /// Reads a source that never keeps its reader waiting, such as text in memory.
    pub fn new(source: impl Read + Send + 'static, name: &str, options: &ReadOptions) -> Reader {
        Reader(BorrowedReader::new(source, name, options))
    }

    /// Reads a pipe or a terminal, where a record is wanted before the next one has arrived.
    ///
    /// It starts a thread. On a target with no threads, the first read is an error.
    pub fn live(source: impl Read + Send + 'static, name: &str, options: &ReadOptions) -> Reader {
        Reader(BorrowedReader::of_lines(Lines::live(source), name, options))
    }

    /// Reads a file, or a named pipe.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Reader, ReadError> {
        let name = path.display().to_string();
        match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
            Ok((metadata, file)) if metadata.is_file() => Ok(Reader::new(file, &name, options)),
            Ok((_, file)) => Ok(Reader::live(file, &name, options)),
            Err(cause) => Err(ReadError {
                name: name.into(),
                cause,
            }),
        }
    }

    /// See [`BorrowedReader::is_ready`].
    pub fn is_ready(&mut self) -> bool {
        self.0.is_ready()
    }

    /// See [`BorrowedReader::has_more`].
    pub fn has_more(&mut self) -> bool {
        self.0.has_more()
    }

    /// See [`BorrowedReader::columns`].
    pub fn columns(&self) -> &[String] {
        self.0.columns()
    }

    /// See [`BorrowedReader::warning`].
    pub fn warning(&self) -> Option<String> {
        self.0.warning()
    }

    /// See [`BorrowedReader::fill`].
    pub fn fill(&mut self, block: &mut Block, limit: usize) -> Result<(), ReadError> {
        self.0.fill(block, limit)
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl From<Reader> for BorrowedReader<'_> {
    fn from(reader: Reader) -> Self {
        reader.0
    }
}

/// Yields the records of an input that may be borrowed, in order and in bounded memory.
pub struct BorrowedReader<'a> {
    lines: Lines<'a>,
    parser: Parser,
    has_ended: bool,
    /// How often the source was read since the caller last asked for records.
    reads_in_call: usize,
    /// What ended the input early. It is reported after the records before it.
    error: Option<io::Error>,
}

impl<'a> BorrowedReader<'a> {
    /// Reads a source that never keeps its reader waiting, such as a slice of bytes.
    pub fn new(source: impl Read + Send + 'a, name: &str, options: &ReadOptions) -> Self {
        BorrowedReader::of_lines(Lines::direct(source), name, options)
    }

    fn of_lines(lines: Lines<'a>, name: &str, options: &ReadOptions) -> Self {
        BorrowedReader {
            lines,
            parser: Parser::new(name, options),
            has_ended: false,
            reads_in_call: 0,
            error: None,
        }
    }

    /// Whether the next record, or the end, can be had without waiting for a live source.
    pub fn is_ready(&mut self) -> bool {
        self.has_more() || self.has_ended
    }

    /// Whether another record can be had without waiting for a live source.
    pub fn has_more(&mut self) -> bool {
        while self.parser.output.records.is_empty() && self.step(false) {}
        !self.parser.output.records.is_empty()
    }

    /// Once a record has been read: the names of its [`fields`](Record::fields). Where keys of
    /// JSON are kept, a later record may add to them.
    pub fn columns(&self) -> &[String] {
        &self.parser.output.columns.others
    }

    /// Once a record has been read: the name of the column or the kept key that holds the puzzles.
    pub fn puzzle_column(&self) -> Option<&str> {
        self.parser.output.columns.puzzle.as_deref()
    }

    /// The same for their solutions, which are among the [`columns`](Self::columns) too.
    pub fn solution_column(&self) -> Option<&str> {
        self.parser.output.columns.solution.as_deref()
    }

    /// Once the input has ended: what to tell the user about it as a whole.
    pub fn warning(&self) -> Option<String> {
        self.parser
            .output
            .warning
            .clone()
            .filter(|_| self.has_ended)
    }

    /// Replaces the contents of a block with the next records, up to a limit.
    ///
    /// It waits for the first record only, and leaves the block empty at the end of the input.
    pub fn fill(&mut self, block: &mut Block, limit: usize) -> Result<(), ReadError> {
        block.clear();
        self.reads_in_call = 0;
        while block.has_room(limit) {
            if block.is_empty() {
                block.set_origin(&self.parser.output.source, &self.parser.output.columns);
            }
            let records = &mut self.parser.output.records;
            if let Some(record) = records.front() {
                if !block.takes(record.problem().ok().map(|it| it.shape()))
                    || record.fields.len() > block.columns().len()
                {
                    break;
                }
                block.push(records.pop_front().expect("it has a front"));
            } else if !self.take_plain_lines(block, limit) && !self.step(block.is_empty()) {
                break;
            }
        }
        if block.is_empty() {
            self.take_error()
        } else {
            Ok(())
        }
    }

    /// Copies plain 9x9 lines or rows straight into the block, and says whether there were any.
    fn take_plain_lines(&mut self, block: &mut Block, limit: usize) -> bool {
        let (before, keeps_fields) = (block.len(), self.parser.output.options.keep_fields);
        match self
            .parser
            .fast_path()
            .filter(|_| !self.has_ended && block.takes(Some(Shape::CLASSIC)))
        {
            Some(FastPath::Lines) => self.lines.take_while(|text, line| {
                (block.len() < limit).then(|| block.take_line(text, line, keeps_fields))?
            }),
            Some(FastPath::Rows(layout)) => self.lines.take_while(|text, line| {
                block
                    .has_room(limit)
                    .then(|| block.take_row(text, line, layout))?
            }),
            None => {}
        }
        self.parser.output.count_classic(block.len() - before);
        block.len() > before
    }

    /// Parses a line or reads more. It returns false at the end, or where it may not wait.
    fn step(&mut self, may_wait: bool) -> bool {
        if self.has_ended {
            return false;
        }
        let result = if let Some(piece) = self.lines.next_piece() {
            self.parser.read(piece).map_err(io::Error::other)
        } else if self.lines.has_ended() {
            self.has_ended = true;
            self.parser.finish().map_err(io::Error::other)
        } else if !may_wait && self.reads_in_call >= MAX_READS_PER_CALL {
            return false;
        } else if self.lines.is_ready() {
            self.reads_in_call += 1;
            self.lines.refill()
        } else {
            self.parser.pause();
            match self.parser.output.records.is_empty() {
                true if may_wait => self.lines.refill(),
                true => return false,
                false => Ok(()),
            }
        };
        if let Err(error) = result {
            self.parser.pause();
            (self.has_ended, self.error) = (true, Some(error));
        }
        true
    }

    fn take_error(&mut self) -> Result<(), ReadError> {
        self.error.take().map_or(Ok(()), |cause| {
            let name = self.parser.output.source.clone();
            Err(ReadError { name, cause })
        })
    }
}

impl Iterator for BorrowedReader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reads_in_call = 0;
        while self.parser.output.records.is_empty() && self.step(true) {}
        match self.parser.output.records.pop_front() {
            Some(record) => Some(Ok(record)),
            None => self.take_error().err().map(Err),
        }
    }
}
