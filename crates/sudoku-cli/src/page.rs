//! What a thread writes for one block of records.

use std::io::{self, Write};
use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use sudoku_core::Problem;
use sudoku_kit::{Entry, Invalid, Place, Refusal, Symbols, Verdict};
use sudoku_pipeline::{Pool, Pooled, lock};

use crate::grids;
use crate::interrupt::Interrupt;
use crate::table::{OutputTable, TableRow};

/// Text that may have no end is sent on in pieces of this size.
pub const PIECE_BYTES: usize = 64 << 10;

/// The record that a thread is searching, and when it began.
pub type Searching = Mutex<Option<(Place, Instant)>>;

pub struct Page<'a> {
    pub text: Pooled<Vec<u8>>,
    /// Lines for standard error, which come out in the order of the records.
    pub messages: Vec<String>,
    /// Whether a record makes the exit status 1.
    pub has_failure: bool,
    /// Where the block has the table's kept columns.
    pub kept: Vec<Option<usize>>,
    pub table: &'a OutputTable,
    pub pool: &'a Pool<Vec<u8>>,
    pub interrupt: &'a Interrupt,
    pub searching: &'a Searching,
    /// Set at each tick of the stream's clock.
    pub has_ticked: &'a AtomicBool,
    /// Sends text ahead of the rest of its page, and says whether more is wanted.
    pub send: &'a dyn Fn(Pooled<Vec<u8>>) -> bool,
}

impl Page<'_> {
    /// Starts a row of the table.
    #[inline]
    pub fn row(&mut self) -> TableRow<'_> {
        self.table.row(&mut self.text).keeping(&self.kept)
    }

    /// Marks the start of a record's search, so that it can be named if it takes long.
    pub fn start_search(&self, entry: &Entry<'_>) {
        *lock(self.searching) = Some((entry.place(), Instant::now()));
    }

    /// Whether text that is waiting should be sent now. Reading a clock would cost an eighth of
    /// the time of listing solutions.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.has_ticked.load(Relaxed) && self.has_ticked.swap(false, Relaxed)
    }

    pub fn end_search(&self) {
        *lock(self.searching) = None;
    }

    /// In the formats that have no column for a note: a word in place of the answer, and a message.
    pub fn refuse(&mut self, word: &str, message: String) {
        self.has_failure = true;
        self.text.extend(word.bytes().chain(*b"\n"));
        self.messages.push(message);
    }

    /// In the formats that are not tables: a puzzle, then its solution if one is given.
    #[inline]
    pub fn write_grids(&mut self, puzzle: Problem<'_>, solution: Option<&[u8]>, symbols: Symbols) {
        let format = self.table.format;
        grids::write(format, (puzzle, solution), symbols, &mut self.text);
    }

    /// Writes an answer that is one text, or else a verdict and a note. A table's own columns are
    /// the puzzle, the text and the note.
    pub fn write_text(&mut self, entry: &Entry<'_>, answer: Result<String, (Verdict, String)>) {
        self.has_failure |= answer.is_err();
        match answer {
            _ if self.table.format.is_table() => {
                let note = answer.as_ref().err().map(|it| it.1.as_str());
                let row = self.row().puzzle(entry).text(answer.as_deref().ok());
                row.text(note.or(entry.remark)).end_with_kept(entry);
            }
            Ok(text) => {
                self.text.extend(text.bytes().chain(*b"\n"));
                let placed = |remark| format!("{}: {remark}", entry.place());
                self.messages.extend(entry.remark.map(placed));
            }
            Err((verdict, note)) => self.refuse(verdict.name(), note),
        }
    }

    /// The [`refusal_note`], unless it was Ctrl-C that cut the search short.
    pub fn refusal_note(&self, refusal: &Refusal, entry: &Entry<'_>) -> String {
        match refusal.is_cut_short() && self.interrupt.is_cancelled() {
            true => "interrupted".to_owned(),
            false => refusal_note(refusal, &entry.place()),
        }
    }
}

/// For a record whose text may have no end.
impl Write for Page<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // An interruption must leave whole lines.
        if self.text.len() >= PIECE_BYTES && self.text.ends_with(b"\n") {
            self.flush()?;
        }
        self.text.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let piece = mem::replace(&mut self.text, self.pool.take());
        // A record that writes has not stalled.
        self.end_search();
        let is_wanted = (self.send)(piece) && !self.interrupt.is_cancelled();
        is_wanted
            .then_some(())
            .ok_or(io::ErrorKind::BrokenPipe.into())
    }
}

/// Where a record is, why it is invalid, and the flag that might help.
pub fn invalid_note(cause: &Invalid, place: &Place) -> String {
    format!("{place}: {}", cause.with_advice())
}

/// The same for any refusal. Only a fault in the input has a place.
pub fn refusal_note(refusal: &Refusal, place: &Place) -> String {
    match refusal {
        Refusal::Invalid(cause) | Refusal::InvalidPosition(cause) => invalid_note(cause, place),
        _ if refusal.is_cut_short() => format!("{refusal}: raise --timeout"),
        _ => refusal.to_string(),
    }
}
