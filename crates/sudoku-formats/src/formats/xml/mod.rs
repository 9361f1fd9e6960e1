//! XML, as quick-xml parses it. Only the markup that is not yet finished is held.

mod ksudoku;
mod opensudoku;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::FormatReader;
use crate::Record;
use crate::content::output::RecordQueue;
use crate::source::{LinePart, MAX_RECORD_BYTES};
use crate::write::excerpt;
use ksudoku::KSudoku;

/// Unfinished markup that is longer than this is parsed again only when its length has doubled.
const EAGER_BYTES: usize = 8 << 10;

#[derive(Default)]
pub struct XmlReader {
    unparsed: String,
    /// The line on which `unparsed` starts.
    line: u64,
    /// How much was left unparsed the last time.
    left: usize,
    /// The name of the first element.
    root: Option<String>,
    ksudoku: KSudoku,
}

impl FormatReader for XmlReader {
    fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) {
        if self.unparsed.is_empty() {
            self.line = piece.line;
        }
        self.unparsed += &String::from_utf8_lossy(piece.bytes);
        self.unparsed.extend(piece.ends_line.then_some('\n'));
        if self.left < EAGER_BYTES || self.unparsed.len() > MAX_RECORD_BYTES.min(2 * self.left) {
            self.parse(output);
        }
        if self.left > MAX_RECORD_BYTES {
            output.push(self.line, Record::too_long());
            (self.unparsed, self.left) = (String::new(), 0);
        }
    }

    fn finish(&mut self, output: &mut RecordQueue) -> Result<(), String> {
        // The start of a tag shows that the one before it will never be closed.
        self.unparsed.push('<');
        self.parse(output);
        if self.unparsed.starts_with("<!") {
            let cause = "an XML comment or CDATA section is never closed";
            output.push(self.line, Record::unreadable("", cause));
        }
        match &self.root {
            Some(root) if output.count == 0 && !root.ends_with("sudoku") => Err(format!(
                "it is XML (<{}>), but not OpenSudoku's or KSudoku's: write one puzzle a line",
                excerpt(root, 40)
            )),
            None if output.options.format.is_some() => Err("it is not XML".to_owned()),
            _ => Ok(()),
        }
    }
}

impl XmlReader {
    fn parse(&mut self, output: &mut RecordQueue) {
        let text = std::mem::take(&mut self.unparsed);
        let mut rest = text.as_str();
        while let Some(length) = self.parse_event(rest, output) {
            self.line += rest[..length].matches('\n').count() as u64;
            rest = &rest[length..];
        }
        (self.unparsed, self.left) = (rest.to_owned(), rest.len());
    }

    /// Reads the markup or text at the start and returns its length, unless it is unfinished.
    fn parse_event(&mut self, text: &str, output: &mut RecordQueue) -> Option<usize> {
        let mut starts = text.match_indices('<').map(|(index, _)| index);
        let next_markup = starts.find(|&index| index > 0);
        if !text.starts_with('<') {
            if !self.ksudoku.in_values {
                return next_markup.or((!text.is_empty()).then_some(text.len()));
            }
            let values = &text[..next_markup?];
            output.push(self.line, self.ksudoku.read_values(values, &output.expect));
            return next_markup;
        }
        // A tag holds no `<`, so a damaged one ends at the next and costs no other.
        let is_tag = !text.starts_with("<!") && !text.starts_with("<?");
        let markup = &text[..next_markup.filter(|_| is_tag).unwrap_or(text.len())];
        let mut reader = quick_xml::Reader::from_str(markup);
        reader.config_mut().allow_unmatched_ends = true;
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => self.read_tag(&tag, output),
            Ok(_) => {}
            Err(_) if is_tag && next_markup.is_some() => {
                if markup.starts_with("<game") {
                    let cause = "the <game> tag is never closed";
                    output.push(self.line, Record::unreadable(markup, cause));
                }
                return next_markup;
            }
            Err(_) => return None,
        }
        Some(reader.buffer_position() as usize)
    }

    fn read_tag(&mut self, tag: &BytesStart, output: &mut RecordQueue) {
        let name = tag.name().0;
        let root = self.root.get_or_insert_with(|| name.to_owned());
        let data = attribute(tag, "data").or_else(|| attribute(tag, "cells_data"));
        let found = match (root.as_str(), name, data) {
            ("ksudoku", ..) => return self.ksudoku.read_tag(tag),
            (_, "game" | "puzzle", Some(data)) => opensudoku::read(&data, &output.expect),
            ("opensudoku" | "game", "game", None) => {
                Record::unreadable(tag, "the <game> tag has no data attribute")
            }
            _ => return,
        };
        output.push(self.line, found);
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}
