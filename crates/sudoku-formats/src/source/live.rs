//! Reads a pipe on a thread of its own, so that the reader can tell whether it would have to wait.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{BUFFER_BYTES, ByteSource};

/// A chunk of this size comes from a program that writes in bulk, and not from a person.
const BULK_BYTES: usize = 4096;
/// Waiting this long for a bulk writer keeps batches full.
const BULK_WAIT: Duration = Duration::from_millis(100);

pub struct LiveSource {
    chunks: Receiver<io::Result<Vec<u8>>>,
    /// The chunk after the current one, if `is_ready` has received it.
    arrived: Option<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
}

impl LiveSource {
    pub fn start(mut source: impl Read + Send + 'static) -> LiveSource {
        let (sender, chunks) = mpsc::sync_channel(4);
        let started = thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; BUFFER_BYTES];
            loop {
                let read = source.read(&mut buffer);
                let chunk = read.map(|length| buffer[..length].to_vec());
                let is_last = chunk.as_ref().map_or(true, Vec::is_empty);
                if sender.send(chunk).is_err() || is_last {
                    return;
                }
            }
        });
        LiveSource {
            chunks,
            arrived: started.err().map(Err),
            current: Cursor::default(),
        }
    }

    fn is_drained(&self) -> bool {
        self.current.position() == self.current.get_ref().len() as u64
    }
}

impl ByteSource for LiveSource {
    fn is_ready(&mut self) -> bool {
        if !self.is_drained() || self.arrived.is_some() {
            return true;
        }
        let is_bulk = self.current.get_ref().len() >= BULK_BYTES;
        let received = self.chunks.recv_timeout(BULK_WAIT * u32::from(is_bulk));
        let is_ready = !matches!(received, Err(RecvTimeoutError::Timeout));
        self.arrived = received.ok();
        is_ready
    }
}

impl Read for LiveSource {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        if self.is_drained()
            && let Some(chunk) = self.arrived.take().or_else(|| self.chunks.recv().ok())
        {
            self.current = Cursor::new(chunk?);
        }
        self.current.read(space)
    }
}

#[test]
fn a_bulk_writers_first_chunk_shows_that_it_is_one() {
    let text = "1".repeat(BUFFER_BYTES);
    let mut inputs = vec![text.clone().into_bytes(), format!("\u{feff}{text}").into()];
    if cfg!(feature = "encodings") {
        let utf16 = format!("\u{feff}{text}");
        inputs.push(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    for input in inputs {
        let mut source = LiveSource::start(super::decode::Decoder::new(Cursor::new(input)));
        let length = source.read(&mut vec![0; BUFFER_BYTES]).unwrap();
        assert!(length >= BULK_BYTES, "{length}");
    }
}
