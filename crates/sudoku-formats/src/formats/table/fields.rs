//! Splitting the lines of a table into fields.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::content::text::plain;

pub type Fields = Vec<Vec<u8>>;

/// Splits lines at one delimiter. A quoted field may go on over several lines.
pub struct Splitter {
    reader: csv_core::Reader,
    fields: Fields,
    field: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Splitter {
        Splitter {
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            fields: Vec::new(),
            field: Vec::new(),
        }
    }

    /// The fields of the row that this line ends, unless a quote is still open.
    pub fn push(&mut self, line: &[u8]) -> Option<Fields> {
        let mut space = [0; 256];
        for mut rest in [line, b"\n"] {
            while !rest.is_empty() {
                let (result, read, written) = self.reader.read_field(rest, &mut space);
                self.field.extend(&space[..written]);
                rest = &rest[read..];
                if let ReadFieldResult::Field { record_end } = result {
                    self.fields.push(std::mem::take(&mut self.field));
                    if record_end {
                        return Some(std::mem::take(&mut self.fields));
                    }
                }
            }
        }
        None
    }

    /// The fields so far, as if the open quote were closed.
    pub fn abandon(&mut self) -> Fields {
        self.reader.reset();
        self.fields.push(std::mem::take(&mut self.field));
        std::mem::take(&mut self.fields)
    }
}

pub fn texts(fields: &[Vec<u8>]) -> Vec<String> {
    let text = |field: &Vec<u8>| plain(field).trim().to_owned();
    fields.iter().map(text).collect()
}

/// The fields of one line by itself.
pub fn split_text(line: &[u8], delimiter: u8) -> Vec<String> {
    if !line.contains(&delimiter) {
        return vec![plain(line).trim().trim_matches('"').to_owned()];
    }
    let mut splitter = Splitter::new(delimiter);
    texts(&splitter.push(line).unwrap_or_else(|| splitter.abandon()))
}

/// How many fields there are, not counting empty ones at the end.
pub fn used_width(fields: &[String]) -> usize {
    let last = fields.iter().rposition(|field| !field.is_empty());
    last.map_or(0, |last| last + 1)
}
