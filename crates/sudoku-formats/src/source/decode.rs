//! Undoes gzip and a byte-order mark, and refuses a file that is no text.

use std::io::{self, Cursor, ErrorKind, Read};
use std::mem;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Enough for the signature of a tar archive, which follows the name of its first file.
const SIGNATURE_BYTES: usize = 512;
/// The head is passed on as one chunk. A short one would make a pipe that is written in bulk look
/// like typing, and then the rest would not be waited for.
const HEAD_BYTES: usize = 16 << 10;
const NO_TEXT: &str = match cfg!(feature = "encodings") {
    true => "it is no text in UTF-8, but binary data, UTF-32, or UTF-16 with no byte-order mark",
    false => "it is no text in UTF-8, but binary data or UTF-16",
};

/// Reads a source as UTF-8. It does not touch the source before the first read.
pub struct Decoder<'a> {
    bytes: Bytes<'a>,
    has_started: bool,
    is_gzip: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Decoder {
            bytes: Box::new(source),
            has_started: false,
            is_gzip: false,
        }
    }

    fn start(&mut self) -> io::Result<()> {
        let mut head = self.read_head()?;
        if head.starts_with(b"\x1f\x8b") {
            (self.bytes, self.is_gzip) = (unzipped(self.after(head))?, true);
            head = self.read_head()?;
        }
        self.bytes = match head[..] {
            [0xef, 0xbb, 0xbf, ..] => self.after(head.split_off(3)),
            // In UTF-32, two zeros follow the same mark.
            #[cfg(feature = "encodings")]
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if !head[2..].starts_with(&[0, 0]) => {
                Box::new(encoding_rs_io::DecodeReaderBytes::new(self.after(head)))
            }
            _ => refuse_binary(&head[..head.len().min(SIGNATURE_BYTES)])
                .map(|()| self.after(head))
                .map_err(io::Error::other)?,
        };
        Ok(())
    }

    /// The first bytes. It waits for only four of them, since a person may be typing.
    fn read_head(&mut self) -> io::Result<Vec<u8>> {
        let mut head = vec![0; HEAD_BYTES];
        let length = self.read(&mut head)?;
        head.truncate(length);
        if (1..4).contains(&length) {
            self.take(4 - length as u64).read_to_end(&mut head)?;
        }
        Ok(head)
    }

    /// Takes the unread bytes, with those of `head` put back before them.
    fn after(&mut self, head: Vec<u8>) -> Bytes<'a> {
        let rest = mem::replace(&mut self.bytes, Box::new(io::empty()));
        Box::new(Cursor::new(head).chain(rest))
    }
}

impl Read for Decoder<'_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        if !mem::replace(&mut self.has_started, true) {
            self.start()?;
        }
        match self.bytes.read(space) {
            Err(error) if error.kind() == ErrorKind::Interrupted => self.read(space),
            Err(error) if self.is_gzip => {
                let cause = format!("its gzip data is damaged or cut short ({error})");
                Err(io::Error::other(cause))
            }
            result => result,
        }
    }
}

fn unzipped(_bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
    #[cfg(feature = "gzip")]
    return Ok(Box::new(flate2::read::MultiGzDecoder::new(_bytes)));
    #[cfg(not(feature = "gzip"))]
    Err(io::Error::other("it is gzipped: unpack it first"))
}

/// Names the format of a file that was brought by mistake, and says what to do with it.
fn refuse_binary(head: &[u8]) -> Result<(), String> {
    if head.starts_with(b"\x93NUMPY") {
        let remedy =
            "load it with numpy.load for the Python package, or save it with numpy.savetxt";
        return Err(format!("it is a NumPy array (.npy): {remedy}"));
    }
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    // Text may start as a signature does, so only PDF and RTF are named without a binary byte.
    #[cfg(feature = "encodings")]
    if head.iter().any(is_control)
        || str::from_utf8(head).is_err_and(|error| error.error_len().is_some())
        || head.starts_with(b"%PDF-")
        || head.starts_with(b"{\\rtf")
    {
        refuse_by_signature(head)?;
    }
    let first_line = head.iter().take_while(|&&byte| byte != b'\n');
    if first_line.filter(|byte| is_control(byte)).count() > 1 {
        return Err(format!(
            "{NO_TEXT}: save the puzzles as CSV or text in UTF-8"
        ));
    }
    Ok(())
}

#[cfg(feature = "encodings")]
fn refuse_by_signature(head: &[u8]) -> Result<(), String> {
    use file_format::{FileFormat, Kind};
    let format = FileFormat::from_bytes(head);
    let (name, extension) = (format.name(), format.extension());
    let remedy = match (extension, format.kind()) {
        ("bin" | "xml" | "html", _) => return Ok(()),
        ("zip", _) => "unpack the zip archive, or if it is a workbook, save it as CSV",
        (_, Kind::Archive | Kind::Compressed) => "unpack it first",
        (_, Kind::Image) => "a picture cannot be read, so type in its cells",
        _ => "export the puzzles as CSV or text",
    };
    let name = name.trim_end_matches(" Format");
    Err(format!(
        "it is in the {name} format (.{extension}): {remedy}"
    ))
}
