//! From bytes to records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use sudoku_core::Shape;

use crate::content::output::RecordQueue;
use crate::detect::Detector;
use crate::formats::FastPath;
use crate::source::{Decoder, LineBuffer, LiveSource};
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

/// The reader of an input that it owns, such as a file or a pipe.
pub type Reader = BorrowedReader<'static>;

impl Reader {
    /// Reads a pipe or a terminal, where a record is wanted before the next one has arrived.
    ///
    /// It starts a thread. On a target with no threads, the first read is an error.
    pub fn live(source: impl Read + Send + 'static, name: &str, options: &ReadOptions) -> Reader {
        let source = LiveSource::start(Decoder::new(source));
        Reader::of_lines(LineBuffer::new(source), name, options)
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
}

/// Yields the records of an input that may be borrowed, in order and in bounded memory.
pub struct BorrowedReader<'a> {
    lines: LineBuffer<'a>,
    parser: Detector,
    output: RecordQueue,
    has_ended: bool,
    /// How often the source was read since the caller last asked for records.
    reads_in_call: usize,
    /// What ended the input early. It is reported after the records before it.
    error: Option<ReadError>,
}

impl<'a> BorrowedReader<'a> {
    /// Reads a source that never keeps its reader waiting, such as a slice of bytes.
    pub fn new(source: impl Read + Send + 'a, name: &str, options: &ReadOptions) -> Self {
        BorrowedReader::of_lines(LineBuffer::new(Decoder::new(source)), name, options)
    }

    fn of_lines(lines: LineBuffer<'a>, name: &str, options: &ReadOptions) -> Self {
        BorrowedReader {
            lines,
            parser: Detector::default(),
            output: RecordQueue::new(name, options),
            has_ended: false,
            reads_in_call: 0,
            error: None,
        }
    }

    /// Whether another record can be had without waiting for a live source.
    pub fn has_more(&mut self) -> bool {
        while self.output.records.is_empty() && self.step(false) {}
        !self.output.records.is_empty()
    }

    /// Once a record has been read: the names of its [`fields`](Record::fields). Where keys of
    /// JSON are kept, a later record may add to them.
    pub fn columns(&self) -> &[String] {
        &self.output.columns.others
    }

    /// Once the input has ended: what to tell the user about it as a whole.
    pub fn warning(&self) -> Option<String> {
        self.output.warning.clone().filter(|_| self.has_ended)
    }

    /// Replaces the contents of a block with the next records, up to a limit.
    ///
    /// It waits for the first record only, and leaves the block empty at the end of the input.
    pub fn fill(&mut self, block: &mut Block, limit: usize) -> Result<(), ReadError> {
        self.fill_until(block, limit, &|_| false)
    }

    /// The same, but it also stops once the block `is_full`. That is not asked after each plain
    /// 9x9, since runs of those are copied at once.
    pub fn fill_until(
        &mut self,
        block: &mut Block,
        limit: usize,
        is_full: &dyn Fn(&Block) -> bool,
    ) -> Result<(), ReadError> {
        block.clear();
        (self.reads_in_call, block.wants_nines) = (0, self.output.options.keep_fields);
        while block.has_room(limit) {
            if block.is_empty() {
                block.source = self.output.source.clone();
                block.columns = self.output.columns.clone();
            }
            if let Some(record) = self.output.records.front() {
                let fits = record.shape().is_none_or(|shape| block.takes(shape));
                if !fits || record.fields.len() > block.columns().len() {
                    break;
                }
                block.push(self.output.records.pop_front().expect("it has a front"));
                if is_full(block) {
                    break;
                }
            } else if !self.take_plain_lines(block, limit) && !self.step(block.is_empty()) {
                break;
            }
        }
        block.doubts.clone_from(&self.output.doubts);
        let error = self.error.take_if(|_| block.is_empty());
        error.map_or(Ok(()), Err)
    }

    /// Copies plain 9x9 lines or rows straight into the block, and says whether there were any.
    fn take_plain_lines(&mut self, block: &mut Block, limit: usize) -> bool {
        let (before, keeps_fields) = (block.len(), self.output.options.keep_fields);
        // Kept fields get their names from the first record that is parsed.
        let is_open = !self.has_ended && self.output.count > 0;
        let takes_classic = self.output.expect.allows_classic() && block.takes(Shape::CLASSIC);
        let fast_path = self.parser.format.as_ref().and_then(|it| it.fast_path());
        let objects = self.output.object_layout.as_ref();
        let Some(fast_path) = fast_path.filter(|_| is_open && takes_classic) else {
            return false;
        };
        block.reserve_for_run(limit);
        let lines = match fast_path {
            FastPath::Lines if objects.is_some() => self.lines.take_while(|text| {
                (block.has_room(limit)).then(|| block.take_object(text, objects?))?
            }),
            FastPath::Lines => self.lines.take_while(|text| {
                (block.len() < limit).then(|| block.take_line(text, keeps_fields))?
            }),
            FastPath::Rows(layout) => self.lines.take_while(|text| {
                (block.has_room(limit)).then(|| block.take_row(text, layout))?
            }),
        };
        block.end_run(lines);
        self.output.count_classic(block.len() - before);
        block.len() > before
    }

    /// Parses a line or reads more. It returns false at the end, or where it may not wait.
    fn step(&mut self, may_wait: bool) -> bool {
        if self.has_ended {
            return false;
        }
        let result = if let Some(piece) = self.lines.next_piece() {
            self.output.has_other_encoding |= str::from_utf8(piece.bytes).is_err();
            (self.parser.read(piece, &mut self.output)).map_err(io::Error::other)
        } else if self.lines.ended {
            self.has_ended = true;
            (self.parser.finish(&mut self.output)).map_err(io::Error::other)
        } else if !may_wait && self.reads_in_call >= MAX_READS_PER_CALL {
            return false;
        } else if self.lines.source.is_ready() {
            self.reads_in_call += 1;
            self.lines.refill()
        } else {
            (self.parser.format.iter_mut()).for_each(|it| it.pause(&mut self.output));
            match self.output.records.is_empty() {
                true if may_wait => self.lines.refill(),
                true => return false,
                false => Ok(()),
            }
        };
        if let Err(cause) = result {
            (self.parser.format.iter_mut()).for_each(|it| it.pause(&mut self.output));
            let name = self.output.source.clone();
            (self.has_ended, self.error) = (true, Some(ReadError { name, cause }));
        }
        true
    }
}

impl Iterator for BorrowedReader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reads_in_call = 0;
        while self.output.records.is_empty() && self.step(true) {}
        let record = self.output.records.pop_front();
        record.map(Ok).or_else(|| self.error.take().map(Err))
    }
}
