//! Undoes gzip, UTF-16 and a byte-order mark, which are known by their first bytes.

use std::io::{self, Cursor, ErrorKind, Read};
use std::mem;

use flate2::read::MultiGzDecoder;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1f\x8b";
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Files that people bring by mistake, by their first bytes, and what to do with each.
const NOT_TEXT: [(&[u8], &str); 9] = [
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
    has_started: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Decoder {
            bytes: Box::new(source),
            has_started: false,
        }
    }
}

impl Read for Decoder<'_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        if !mem::replace(&mut self.has_started, true) {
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
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::other(format!("it is {kind}")));
    }
    let is_utf16 = matches!(
        head[..],
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, 0] | [0, 1..=127, 0, 1..=127]
    );
    let unmarked = head.strip_prefix(UTF8_MARK).unwrap_or(&head).to_vec();
    let bytes = Box::new(Cursor::new(unmarked).chain(bytes));
    if is_utf16 {
        from_utf16(bytes, head[0] == 0)
    } else {
        Ok(bytes)
    }
}

/// A byte-order mark, if there is one, overrules `is_big_endian`.
#[cfg(not(target_family = "wasm"))]
fn from_utf16(bytes: Bytes<'_>, is_big_endian: bool) -> io::Result<Bytes<'_>> {
    use encoding_rs::{UTF_16BE, UTF_16LE};
    let encoding = if is_big_endian { UTF_16BE } else { UTF_16LE };
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        builder
            .encoding(Some(encoding))
            .bom_override(true)
            .build(bytes),
    ))
}

/// The tables of `encoding_rs` would be a third of a web page's download, and JavaScript has `TextDecoder`.
#[cfg(target_family = "wasm")]
fn from_utf16(_: Bytes<'_>, _: bool) -> io::Result<Bytes<'_>> {
    Err(io::Error::other(
        "it is UTF-16: decode it to a string first",
    ))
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
