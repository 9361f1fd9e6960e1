//! From a stream of bytes to lines, in a buffer of bounded size.

mod decode;
mod live;

use std::io::{self, Read};
use std::ops::Range;

pub use decode::Decoder;
pub use live::LiveSource;

/// The longest record, in bytes.
pub const MAX_RECORD_BYTES: usize = 1_000_000;
/// Small enough to stay in cache between the kernel's copy and the parser.
const BUFFER_BYTES: usize = 64 << 10;
/// The buffer starts this small, so that reading one puzzle does not clear a large one.
const FIRST_BUFFER_BYTES: usize = 512;

/// A line without its ending, or a part of a line that is longer than a record may be.
#[derive(Clone, Copy)]
pub struct LinePart<'a> {
    pub bytes: &'a [u8],
    pub line: u64,
    pub starts_line: bool,
    pub ends_line: bool,
}

impl LinePart<'_> {
    pub fn whole(bytes: &[u8], line: u64) -> LinePart<'_> {
        LinePart {
            bytes,
            line,
            starts_line: true,
            ends_line: true,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.starts_line && self.ends_line
    }
}

/// Bytes that may keep their reader waiting.
pub trait ByteSource: Read + Send {
    /// Whether a read returns at once.
    fn is_ready(&mut self) -> bool {
        true
    }
}

impl ByteSource for Decoder<'_> {}

/// Splits decoded text at LF, CRLF or a lone CR.
pub struct LineBuffer<'a> {
    pub source: Box<dyn ByteSource + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How many bytes from `start` are known to hold no line ending.
    searched: usize,
    line: u64,
    inside_line: bool,
    after_carriage_return: bool,
    /// Whether the source has nothing more than what is in the buffer.
    pub ended: bool,
}

impl<'a> LineBuffer<'a> {
    pub fn new(source: impl ByteSource + 'a) -> Self {
        LineBuffer {
            source: Box::new(source),
            buffer: vec![0; FIRST_BUFFER_BYTES],
            start: 0,
            end: 0,
            searched: 0,
            line: 1,
            inside_line: false,
            after_carriage_return: false,
            ended: false,
        }
    }

    /// The next piece that is already in the buffer.
    pub fn next_piece(&mut self) -> Option<LinePart<'_>> {
        self.finish_line_ending();
        let (start, unread) = (self.start, &self.buffer[self.start..self.end]);
        let searched = std::mem::take(&mut self.searched);
        let ending = memchr::memchr2(b'\n', b'\r', &unread[searched..]);
        let (length, ends_line) = match ending.map(|length| searched + length) {
            Some(length) => {
                self.after_carriage_return = unread[length] == b'\r';
                self.start += 1;
                (length, true)
            }
            None if self.ended && (self.inside_line || !unread.is_empty()) => (unread.len(), true),
            None if unread.len() > MAX_RECORD_BYTES => (unread.len(), false),
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        let piece = LinePart {
            bytes: &self.buffer[start..start + length],
            line: self.line,
            starts_line: !self.inside_line,
            ends_line,
        };
        self.start += length;
        self.line += u64::from(ends_line);
        self.inside_line = !ends_line;
        Some(piece)
    }

    fn finish_line_ending(&mut self) {
        if self.after_carriage_return && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_carriage_return = false;
        }
    }

    /// Offers the buffer, from the start of each line in turn, until `take` declines.
    ///
    /// `take` returns what follows the line and its ending. This returns the numbers of the lines taken.
    #[inline]
    pub fn take_while(&mut self, mut take: impl FnMut(&[u8]) -> Option<&[u8]>) -> Range<u64> {
        self.finish_line_ending();
        let (mut lines, mut text) = (self.line..self.line, &self.buffer[self.start..self.end]);
        if !self.inside_line {
            while let Some(rest) = take(text) {
                (lines.end, text) = (lines.end + 1, rest);
            }
        }
        if !lines.is_empty() {
            (self.start, self.line, self.searched) = (self.end - text.len(), lines.end, 0);
        }
        lines
    }

    /// Reads more, once [`next_piece`](LineBuffer::next_piece) has run out.
    pub fn refill(&mut self) -> io::Result<()> {
        if self.end == self.buffer.len() {
            // Only a line that fills the buffer makes it larger than usual.
            let for_line = (2 * (self.end - self.start)).min(MAX_RECORD_BYTES + 1);
            self.buffer
                .resize(for_line.max(BUFFER_BYTES).max(self.end), 0);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let length = self.source.read(&mut self.buffer[self.end..])?;
        self.end += length;
        self.ended = length == 0;
        Ok(())
    }
}
