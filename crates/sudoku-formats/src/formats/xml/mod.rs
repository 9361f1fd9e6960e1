//! XML, as quick-xml parses it. Only the markup that is not yet finished is held.

mod ksudoku;
mod opensudoku;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::FormatReader;
use crate::content::found::{Found, Output};
use crate::source::{MAX_RECORD_BYTES, Piece};
use crate::write::excerpt;
use ksudoku::KSudoku;

/// Unfinished markup that is longer than this is parsed again only when its length has doubled.
const EAGER_BYTES: usize = 8 << 10;

pub fn starts_here(line: &str) -> bool {
    let starts = [
        "<?xml",
        "<opensudoku",
        "<game ",
        "<ksudoku",
        "<!DOCTYPE ksudoku",
    ];
    starts.iter().any(|start| line.starts_with(start))
}

#[derive(Default)]
pub struct Xml {
    unparsed: String,
    /// The line on which `unparsed` starts.
    line: u64,
    /// How much was left unparsed the last time.
    left: usize,
    /// The name of the first element.
    root: Option<String>,
    ksudoku: KSudoku,
}

impl FormatReader for Xml {
    fn read(&mut self, piece: Piece<'_>, output: &mut Output) {
        if self.unparsed.is_empty() {
            self.line = piece.line;
        }
        self.unparsed += &String::from_utf8_lossy(piece.bytes);
        self.unparsed.extend(piece.ends_line.then_some('\n'));
        if self.left < EAGER_BYTES || self.unparsed.len() > MAX_RECORD_BYTES.min(2 * self.left) {
            self.parse(output);
        }
        if self.left > MAX_RECORD_BYTES {
            output.push(self.line, Found::too_long());
            (self.unparsed, self.left) = (String::new(), 0);
        }
    }

    fn finish(&mut self, output: &mut Output) -> Result<(), String> {
        // The start of a tag shows that the one before it will never be closed.
        self.unparsed.push('<');
        self.parse(output);
        if self.unparsed.starts_with("<!") {
            let cause = "an XML comment or CDATA section is never closed";
            output.push(self.line, Found::unreadable("", cause));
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

impl Xml {
    fn parse(&mut self, output: &mut Output) {
        let text = std::mem::take(&mut self.unparsed);
        let mut rest = text.as_str();
        while let Some(length) = self.parse_event(rest, output) {
            self.line += rest[..length].matches('\n').count() as u64;
            rest = &rest[length..];
        }
        (self.unparsed, self.left) = (rest.to_owned(), rest.len());
    }

    /// Reads the markup or text at the start and returns its length, unless it is unfinished.
    fn parse_event(&mut self, text: &str, output: &mut Output) -> Option<usize> {
        let next_markup = text
            .match_indices('<')
            .map(|(index, _)| index)
            .find(|&index| index > 0);
        if !text.starts_with('<') {
            if !self.ksudoku.in_values {
                return next_markup.or((!text.is_empty()).then_some(text.len()));
            }
            self.ksudoku
                .read_values(&text[..next_markup?], self.line, output);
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
                    output.push(
                        self.line,
                        Found::unreadable(markup, "the <game> tag is never closed"),
                    );
                }
                return next_markup;
            }
            Err(_) => return None,
        }
        Some(reader.buffer_position() as usize)
    }

    fn read_tag(&mut self, tag: &BytesStart, output: &mut Output) {
        if self.root.get_or_insert_with(|| tag.name().0.to_owned()) == "ksudoku" {
            self.ksudoku.read_tag(
                tag.name().0,
                attribute(tag, "specific-type").or(attribute(tag, "type")),
            );
        } else if let Some(data) = ["data", "cells_data"]
            .iter()
            .find_map(|name| attribute(tag, name))
        {
            if matches!(tag.name().0, "game" | "puzzle") {
                output.push(self.line, opensudoku::read(&data, &output.expect));
            }
        } else if tag.name().0 == "game"
            && matches!(self.root.as_deref(), Some("opensudoku" | "game"))
        {
            output.push(
                self.line,
                Found::unreadable(tag, "the <game> tag has no data attribute"),
            );
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(
        attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .ok()?
            .into_owned(),
    )
}
