//! Undoes gzip, UTF-16 and a byte-order mark, which are known by their first bytes.

use std::io::{self, Cursor, ErrorKind, Read};
use std::mem;

use flate2::read::MultiGzDecoder;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1f\x8b";
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Files that people bring by mistake, by their first bytes, and what to do with each.
const FOREIGN: [(&[u8], &str); 9] = [
    (
        b"PK\x03\x04",
        "a zip archive or a workbook: unpack it, or save it as CSV",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an Office document: save it as CSV or text",
    ),
    (b"\xfd7zX", "compressed with xz: unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd: unpack it first"),
    (b"BZh9", "compressed with bzip2: unpack it first"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
    (b"%PDF", "a PDF, not text"),
    (b"\xff\xfe\0\0", "UTF-32: save it as UTF-8"),
];

/// Reads a source as UTF-8. It does not touch the source before the first read.
pub struct Decoder<'a> {
    bytes: Bytes<'a>,
    sniffed: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Decoder {
            bytes: Box::new(source),
            sniffed: false,
        }
    }
}

impl Read for Decoder<'_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        if !mem::replace(&mut self.sniffed, true) {
            self.bytes = decode(mem::replace(&mut self.bytes, Box::new(io::empty())))?;
        }
        loop {
            match self.bytes.read(space) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

fn decode(mut bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let mut head = read_head(&mut bytes)?;
    if head == [0; 4] {
        return Err(io::Error::other(
            "it starts with zero bytes, and is no text",
        ));
    }
    if head.starts_with(GZIP) {
        bytes = Box::new(Gzip(MultiGzDecoder::new(Cursor::new(head).chain(bytes))));
        head = read_head(&mut bytes)?;
    }
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::other(format!("it is {kind}")));
    }
    let after = |mark: usize| Box::new(Cursor::new(head[mark..].to_vec()).chain(bytes));
    Ok(match head[..] {
        [0xff, 0xfe, ..] => Utf16::boxed(after(2), u16::from_le_bytes),
        [0xfe, 0xff, ..] => Utf16::boxed(after(2), u16::from_be_bytes),
        [1..=127, 0, 1..=127, 0] => Utf16::boxed(after(0), u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127] => Utf16::boxed(after(0), u16::from_be_bytes),
        _ if head.starts_with(UTF8_MARK) => after(UTF8_MARK.len()),
        _ => after(0),
    })
}

fn read_head(bytes: &mut Bytes<'_>) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    bytes.take(4).read_to_end(&mut head)?;
    Ok(head)
}

/// Says in its errors that gzip is at fault, which flate2 leaves out.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        self.0.read(space).map_err(|error| {
            let cause = format!("its gzip data is damaged or cut short ({error})");
            io::Error::new(error.kind(), cause)
        })
    }
}

struct Utf16<'a> {
    bytes: Bytes<'a>,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: Cursor<String>,
}

impl<'a> Utf16<'a> {
    fn boxed(bytes: Bytes<'a>, unit: fn([u8; 2]) -> u16) -> Bytes<'a> {
        Box::new(Utf16 {
            bytes,
            unit,
            undecoded: Vec::new(),
            decoded: Cursor::default(),
        })
    }

    /// Decodes all that was read, but for a character whose second half is still to come.
    fn decode_whole_characters(&mut self) {
        let (pairs, _) = self.undecoded.as_chunks();
        let mut units: Vec<u16> = pairs.iter().copied().map(self.unit).collect();
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        self.undecoded.drain(..2 * units.len());
        self.decoded = Cursor::new(String::from_utf16_lossy(&units));
    }
}

impl Read for Utf16<'_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.decoded.read(space)?;
            if length > 0 {
                return Ok(length);
            }
            let length = self.bytes.read(space)?;
            if length == 0 {
                return Ok(0);
            }
            self.undecoded.extend(&space[..length]);
            self.decode_whole_characters();
        }
    }
}
