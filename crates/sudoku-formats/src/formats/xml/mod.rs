//! XML, as quick-xml parses it. Only the text since the last `<` is held.
//!
//! A tag holds no `<`, so a damaged one ends at the next and costs no other.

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

/// The start and the end of what may hold a `<`.
const SECTIONS: [(&str, &str); 2] = [("<!--", "-->"), ("<![CDATA[", "]]>")];

#[derive(Default)]
pub struct XmlReader {
    held: String,
    /// The line on which the held markup starts, or the section that it is in.
    line: u64,
    /// What ends the comment or the CDATA section that the held text is in.
    section_end: Option<&'static str>,
    /// The name of the first element.
    root: Option<String>,
    ksudoku: KSudoku,
}

impl FormatReader for XmlReader {
    fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) {
        for (index, part) in String::from_utf8_lossy(piece.bytes).split('<').enumerate() {
            if index > 0 {
                self.read_held(piece.line, output);
                self.held.push('<');
            }
            self.held += part;
        }
        // A pipe may be silent after a finished tag.
        if self.held.ends_with("/>") {
            self.read_held(piece.line, output);
        }
        self.held.extend(piece.ends_line.then_some('\n'));
        if self.held.len() > MAX_RECORD_BYTES && std::mem::take(&mut self.held).starts_with('<') {
            output.push(self.line, Record::too_long());
        }
    }

    fn finish(&mut self, output: &mut RecordQueue) -> Result<(), String> {
        self.read_held(0, output);
        if self.section_end.is_some() {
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
    /// Reads one piece of markup and the text after it. The next starts on `next_line`.
    fn read_held(&mut self, next_line: u64, output: &mut RecordQueue) {
        let held = std::mem::take(&mut self.held);
        let section = SECTIONS.iter().find(|it| held.starts_with(it.0));
        if let Some(end) = self.section_end.or(section.map(|it| it.1)) {
            self.section_end = (!held.contains(end)).then_some(end);
        } else {
            let mut reader = quick_xml::Reader::from_str(&held);
            let found = match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    self.read_tag(&tag, &held[reader.buffer_position() as usize..], output)
                }
                _ => (held.starts_with("<game"))
                    .then(|| Record::unreadable(&held, "the <game> tag is never closed")),
            };
            output.extend(found.map(|it| it.at(self.line)));
        }
        if self.section_end.is_none() {
            self.line = next_line;
        }
    }

    fn read_tag(&mut self, tag: &BytesStart, text: &str, output: &RecordQueue) -> Option<Record> {
        let name = tag.name().0;
        let root = self.root.get_or_insert_with(|| name.to_owned());
        let data = attribute(tag, "data").or_else(|| attribute(tag, "cells_data"));
        match (root.as_str(), name, data) {
            ("ksudoku", ..) => self.ksudoku.read(tag, text, &output.expect),
            (_, "game" | "puzzle", Some(data)) => Some(opensudoku::read(&data, &output.expect)),
            ("opensudoku" | "game", "game", None) => Some(Record::unreadable(
                tag,
                "the <game> tag has no data attribute",
            )),
            _ => None,
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}
