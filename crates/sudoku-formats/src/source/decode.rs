//! Undoes gzip, UTF-16 and a byte-order mark, and refuses a file that is no text.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::mem;

use file_format::{FileFormat, Kind};
use flate2::bufread::GzDecoder;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A web page does without the tables for gzip and for signatures, a tenth of its download.
const IS_WASM: bool = cfg!(target_family = "wasm");
const GZIP: &[u8] = b"\x1f\x8b";
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
/// Enough for the signature of a tar archive, which follows the name of its first file.
const HEAD_BYTES: usize = 512;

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
        read_uninterrupted(&mut self.bytes, space)
    }
}

fn read_uninterrupted(bytes: &mut Bytes<'_>, space: &mut [u8]) -> io::Result<usize> {
    loop {
        match bytes.read(space) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn decode(mut bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let mut head = read_head(&mut bytes)?;
    if head.starts_with(GZIP) {
        if IS_WASM {
            return Err(io::Error::other("it is gzipped: unpack it first"));
        }
        let compressed = BufReader::with_capacity(32 << 10, Cursor::new(head).chain(bytes));
        bytes = Box::new(Gzip(Some(GzDecoder::new(compressed))));
        head = read_head(&mut bytes)?;
    }
    match head[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(io::Error::other("it is UTF-32: save it as UTF-8"))
        }
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => from_utf16(head, bytes, false),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => from_utf16(head, bytes, true),
        _ => {
            refuse_other_files(&head)?;
            head.drain(
                ..if head.starts_with(UTF8_MARK) {
                    UTF8_MARK.len()
                } else {
                    0
                },
            );
            Ok(Box::new(Cursor::new(head).chain(bytes)))
        }
    }
}

/// The first bytes. It waits for only four of them, since a person may be typing.
fn read_head(bytes: &mut Bytes<'_>) -> io::Result<Vec<u8>> {
    let mut head = vec![0; HEAD_BYTES];
    let length = read_uninterrupted(bytes, &mut head)?;
    head.truncate(length);
    if (1..4).contains(&length) {
        bytes.take(4 - length as u64).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// Names the format of a file that was brought by mistake, and says what to do with it.
fn refuse_other_files(head: &[u8]) -> io::Result<()> {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    // Text may start as a signature does, so only PDF and RTF are named without a binary byte.
    let is_binary = head.iter().any(is_control)
        || str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
    if !is_binary && !head.starts_with(b"%PDF-") && !head.starts_with(b"{\\rtf") {
        return Ok(());
    }
    let format = match IS_WASM {
        true => FileFormat::ArbitraryBinaryData,
        false => FileFormat::from_bytes(head),
    };
    let remedy = match format.kind() {
        _ if format == FileFormat::ArbitraryBinaryData => {
            let first_line = head.iter().take_while(|&&byte| byte != b'\n');
            if first_line.filter(|byte| is_control(byte)).count() < 2 {
                return Ok(());
            }
            return Err(io::Error::other(
                "it is binary data, and no text: export the puzzles as CSV or text",
            ));
        }
        _ if matches!(format.extension(), "xml" | "html") => return Ok(()),
        _ if format == FileFormat::Zip => {
            "unpack the zip archive, or if it is a workbook, save it as CSV"
        }
        Kind::Archive | Kind::Compressed => "unpack it first",
        Kind::Image => "a picture cannot be read, so type in its cells",
        _ => "export the puzzles as CSV or text",
    };
    let (name, extension) = (format.name(), format.extension());
    Err(io::Error::other(format!(
        "it is in the {name} format (.{extension}): {remedy}"
    )))
}

/// A byte-order mark, if there is one, overrules `is_big_endian`.
#[cfg(not(target_family = "wasm"))]
fn from_utf16(head: Vec<u8>, rest: Bytes<'_>, is_big_endian: bool) -> io::Result<Bytes<'_>> {
    use encoding_rs::{UTF_16BE, UTF_16LE};
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    builder.encoding(Some(if is_big_endian { UTF_16BE } else { UTF_16LE }));
    Ok(Box::new(
        builder
            .bom_override(true)
            .build(Cursor::new(head).chain(rest)),
    ))
}

/// The tables of `encoding_rs` would swell a web page's download, and JavaScript has `TextDecoder`.
#[cfg(target_family = "wasm")]
fn from_utf16(_: Vec<u8>, _: Bytes<'_>, _: bool) -> io::Result<Bytes<'_>> {
    Err(io::Error::other(
        "it is UTF-16: decode it to a string first",
    ))
}

/// Joined gzip files. Unlike `MultiGzDecoder`, it accepts zeros after them, as `gzip` does.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(space).map_err(|error| {
                let cause = format!("its gzip data is damaged or cut short ({error})");
                io::Error::new(error.kind(), cause)
            })?;
            if length > 0 || space.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            let goes_on = !rest.fill_buf()?.is_empty();
            self.0 = self
                .0
                .take()
                .filter(|_| goes_on)
                .map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
