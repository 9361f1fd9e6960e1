//! Writing text for many records on all cores, in order, when one record's text may have no end.
//!
//! Each record gets a channel for its text. One thread empties the channels in the order of the
//! records, and a worker that is far ahead of it waits, so memory is bounded.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use sudoku_formats::Block;
use sudoku_pipeline::{Source, all_cores};

use crate::{Error, Records};

const CHUNK_BYTES: usize = 64 << 10;
/// A record may be 4 MB ahead of the output, which holds most traces whole.
const CHUNKS_AHEAD: usize = 64;
const RECORDS_AHEAD_PER_THREAD: usize = 8;

impl Records<'_> {
    /// Calls `write` for each record, as a block of one, and sends the text to `out` in order.
    ///
    /// `write` is told whether the record seems to be the only one. `deliver` gets its results.
    #[doc(hidden)]
    pub fn write_each<T: Send, E: From<Error> + From<io::Error> + Send>(
        self,
        threads: Option<usize>,
        mut out: impl Write + Send,
        write: impl Fn(&Block, bool, &mut BufWriter<Chunks>) -> Result<T, E> + Sync,
        mut deliver: impl FnMut(T) + Send,
    ) -> Result<(), E> {
        let ahead = RECORDS_AHEAD_PER_THREAD * threads.unwrap_or_else(all_cores);
        let (channels, in_order) = sync_channel(ahead);
        let jobs = Jobs {
            records: self,
            channels: Some(channels),
            is_first: true,
            second: None,
        };
        let work = |job: Result<(Block, bool, Chunks), Error>| {
            let (block, is_alone, chunks) = job?;
            let mut text = BufWriter::with_capacity(CHUNK_BYTES, chunks);
            let result = write(&block, is_alone, &mut text)?;
            text.flush()?;
            Ok::<T, E>(result)
        };
        thread::scope(|scope| {
            let output = thread::Builder::new().spawn_scoped(scope, move || {
                let mut chunks = in_order.into_iter().flatten();
                chunks.try_for_each(|chunk| out.write_all(&chunk).and_then(|()| out.flush()))
            })?;
            let worked = sudoku_pipeline::run(threads, jobs, || &work, |it| it.map(&mut deliver));
            // When the output fails the workers fail too, but only the output knows why.
            output.join().expect("writing does not panic")?;
            worked
        })
    }
}

/// The way to the output for one record's text.
#[doc(hidden)]
pub struct Chunks(SyncSender<Vec<u8>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.send(bytes.to_vec());
        sent.map_or(Err(io::ErrorKind::BrokenPipe.into()), |()| Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Each record, whether it is alone, and the sending end of its channel.
struct Jobs<'a> {
    records: Records<'a>,
    /// Takes the receiving ends to the output. It is gone after an error.
    channels: Option<SyncSender<Receiver<Vec<u8>>>>,
    is_first: bool,
    second: Option<Result<Option<Block>, Error>>,
}

impl Jobs<'_> {
    fn read(&mut self) -> Result<Option<Block>, Error> {
        let mut block = Block::default();
        self.records.fill(&mut block, 1)?;
        Ok(Some(block).filter(|block| !block.is_empty()))
    }
}

impl Iterator for Jobs<'_> {
    type Item = Result<(Block, bool, Chunks), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let channels = self.channels.take()?;
        let block = match self.second.take().unwrap_or_else(|| self.read()) {
            Ok(block) => block?,
            Err(error) => return Some(Err(error)),
        };
        let mut is_alone = std::mem::take(&mut self.is_first) && !self.records.has_more();
        // What is written for a table's row must not depend on how soon a pipe brings the next.
        if is_alone && !block.columns().is_empty() {
            let second = self.read();
            is_alone = matches!(second, Ok(None));
            self.second = Some(second);
        }
        let (sender, receiver) = sync_channel(CHUNKS_AHEAD);
        channels.send(receiver).ok()?;
        self.channels = Some(channels);
        Some(Ok((block, is_alone, Chunks(sender))))
    }
}

impl Source for Jobs<'_> {
    fn has_more(&mut self) -> bool {
        self.records.has_more()
    }
}
