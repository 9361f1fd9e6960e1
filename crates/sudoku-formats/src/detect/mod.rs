//! Which format an input is in, judged by its first lines.

mod header;

use crate::Format;
use crate::content::output::RecordQueue;
use crate::content::text::{has_open_quote, plain, without_quoting};
use crate::formats::grid::boundary::are_small_puzzles;
use crate::formats::grid::row::{GridRow, is_rule};
use crate::formats::line_kind::LineKind;
use crate::formats::lines::LinesReader;
use crate::formats::mixed::MixedReader;
use crate::formats::{FormatReader, array};
use crate::source::{LinePart, MAX_RECORD_BYTES};
use crate::variant;
use header::Header;

/// The format is chosen after this many lines, even if none has shown it.
const MAX_HELD_LINES: usize = 10_000;
/// A quote that is still open after this many lines is taken for a stray one.
const MAX_QUOTED_LINES: usize = 200;
/// Fewer lines than this that look like rows may be a table's title, or predictions cut short.
const ROWS_OF_A_GRID: usize = 4;

const XML_STARTS: &str = "<?xml|<opensudoku|<game |<ksudoku|<!DOCTYPE ksudoku";

type ChosenReader = Option<Box<dyn FormatReader>>;

fn xml_reader() -> Result<ChosenReader, String> {
    #[cfg(feature = "xml")]
    return Ok(Some(Box::<crate::formats::xml::XmlReader>::default()));
    #[cfg(not(feature = "xml"))]
    Err("it is XML, and this program was built without the feature `xml`".to_owned())
}

/// Holds the first lines until one of them shows the format, then reads in it.
#[derive(Default)]
pub struct Detector {
    pub format: ChosenReader,
    lines: Vec<Vec<u8>>,
    bytes: usize,
    last_is_cut: bool,
    /// How many have been looked at, and how many of those are a table's title and header.
    seen: usize,
    skipped: usize,
    header: Header,
    /// The widths of the lines so far that look like rows of a grid.
    row_widths: Vec<usize>,
}

impl Detector {
    /// Reads a piece. An error is the cause for which the whole input cannot be read.
    pub fn read(&mut self, piece: LinePart<'_>, output: &mut RecordQueue) -> Result<(), String> {
        let Some(format) = &mut self.format else {
            self.lines.push(piece.bytes.to_vec());
            (self.bytes, self.last_is_cut) = (self.bytes + piece.bytes.len() + 1, !piece.ends_line);
            return self.choose_format(self.last_is_cut, output);
        };
        format.read(piece, output);
        Ok(())
    }

    /// The source has ended: emits everything.
    pub fn finish(&mut self, output: &mut RecordQueue) -> Result<(), String> {
        if self.format.is_none() {
            self.choose_format(true, output)?;
        }
        self.format.as_mut().map_or(Ok(()), |it| it.finish(output))
    }

    /// Once the format is known, reads the held lines in it.
    fn choose_format(&mut self, is_last: bool, output: &mut RecordQueue) -> Result<(), String> {
        if let Some(mut format) = self.detect(is_last, output)? {
            let lines = std::mem::take(&mut self.lines);
            for (index, bytes) in lines.iter().enumerate().skip(self.skipped) {
                let mut piece = LinePart::whole(bytes, index as u64 + 1);
                piece.ends_line = !self.last_is_cut || index + 1 < lines.len();
                format.read(piece, output);
            }
            self.format = Some(format);
        }
        Ok(())
    }

    /// The reader for the input, once it is known. An error is about the whole input.
    fn detect(
        &mut self,
        is_last_chance: bool,
        output: &mut RecordQueue,
    ) -> Result<ChosenReader, String> {
        match output.options.format {
            Some(Format::Lines) => return Ok(Some(Box::<LinesReader>::default())),
            Some(Format::Xml) => return xml_reader(),
            Some(Format::Grid | Format::Json | Format::Array) => {
                return Ok(Some(Box::<MixedReader>::default()));
            }
            Some(Format::Csv) | None => {}
        }
        let is_full = self.lines.len() >= MAX_HELD_LINES || self.bytes > MAX_RECORD_BYTES;
        let is_last_chance = is_last_chance || is_full;
        while self.seen < self.lines.len() {
            let Some(last) = self.end_of_row(is_last_chance) else {
                return Ok(None);
            };
            if let Some(reader) = self.look_at(last, output)? {
                return Ok(Some(reader));
            }
        }
        is_last_chance.then(|| self.by_lines(output)).transpose()
    }

    /// The last line of the row that starts at the next line, since a quoted field may span several.
    fn end_of_row(&self, is_last_chance: bool) -> Option<usize> {
        let first = &self.lines[self.seen];
        let starts_field = |pair: &[u8]| matches!(pair, [b',' | b';' | b'\t' | b'|', b'"']);
        let has_quoted_field = first.starts_with(b"\"") || first.windows(2).any(starts_field);
        if !has_open_quote(first) || !has_quoted_field || matches!(first[0], b'{' | b'[') {
            return Some(self.seen);
        }
        let mut later = self.seen + 1..self.lines.len();
        let closing = later.find(|&index| has_open_quote(&self.lines[index]));
        let is_stray = is_last_chance || self.lines.len() - self.seen > MAX_QUOTED_LINES;
        closing.or(is_stray.then_some(self.seen))
    }

    /// Looks at the next line, or as a table's row at the lines up to `last`.
    fn look_at(&mut self, last: usize, output: &mut RecordQueue) -> Result<ChosenReader, String> {
        let index = self.seen;
        self.seen += 1;
        let row = self.lines[index..=last].join(&b'\n');
        let text = plain(without_quoting(&self.lines[index])).into_owned();
        let line = text.trim();
        if XML_STARTS.split('|').any(|start| line.starts_with(start)) {
            return xml_reader();
        }
        if let Some(reader) = header::under_cell_names(&row, output) {
            self.skipped = last + 1;
            return Ok(Some(Box::new(reader)));
        }
        // A quoted field of several lines shows that the name above it is a header.
        if self.header.is_one_name() && last > index {
            return self.by_lines(output).map(Some);
        }
        let kind = LineKind::of(&text, index as u64 + 1, output);
        let is_padding = match &kind {
            LineKind::Row(row) => row.filler().is_some(),
            kind => matches!(kind, LineKind::Blank | LineKind::Rule),
        };
        let fits_header = self.header.fits(&row);
        if !fits_header && variant::has_own_commas(line) {
            return self.by_puzzle(output).map(Some);
        }
        // The name of a later column may have brackets in it.
        let first_field = line.split(',').next().unwrap_or_default();
        let starts_with_name = first_field.chars().all(char::is_alphabetic) && !line.contains('=');
        if !is_padding && (fits_header || starts_with_name || !array::starts_here(line)) {
            let is_comment = matches!(kind, LineKind::Comment) && !fits_header;
            if !is_comment && let Some(table) = self.header.table_with(&row, output)? {
                self.skipped = self.header.first_row.unwrap_or(index);
                return Ok(Some(Box::new(table)));
            }
            if self.header.take_if_named(&row, last + 1, output) || fits_header {
                self.seen = last + 1;
                return Ok(None);
            }
            if matches!(&kind, LineKind::Text)
                || matches!(&kind, LineKind::Row(row) if row.width() < 4)
            {
                self.header.take_unnamed(&row, output);
                // Its later lines are passed over, unless they may hold puzzles between stray quotes.
                if row.iter().filter(|byte| byte.is_ascii_digit()).count() < 16 {
                    self.seen = last + 1;
                }
            }
        }
        if self.is_in_block_marks(index)? {
            return Ok(None);
        }
        self.by_kind(kind, line, output)
    }

    /// The reader that a line calls for, where it is no row of a table.
    fn by_kind(
        &mut self,
        kind: LineKind,
        line: &str,
        output: &mut RecordQueue,
    ) -> Result<ChosenReader, String> {
        let is_strict = output.options.strict;
        let row = match kind {
            LineKind::Puzzles(found) if !is_strict || found[0].is_readable() => {
                return self.by_puzzle(output).map(Some);
            }
            LineKind::Brackets
                if line.matches(['[', '{']).count() != line.matches([']', '}']).count()
                    || line.starts_with("/*") =>
            {
                return Ok(Some(Box::<MixedReader>::default()));
            }
            LineKind::Brackets => match GridRow::read(line, 0).filter(|_| !line.contains("[[")) {
                None if line.contains(['{', '"']) || line.contains("[[") || line.len() > 40 => {
                    return self.by_puzzle(output).map(Some);
                }
                row => row,
            },
            LineKind::Row(row) => Some(row),
            _ => None,
        };
        let Some(row) = row.filter(|row| row.filler().is_none()) else {
            return Ok(None);
        };
        if are_small_puzzles(std::slice::from_ref(&row), &output.expect) {
            return self.by_puzzle(output).map(Some);
        }
        self.row_widths.push(row.width());
        let is_alike = |&&width: &&usize| !is_strict || (width == row.width() && width >= 4);
        let alike = self.row_widths.iter().rev().take_while(is_alike);
        Ok((alike.count() >= ROWS_OF_A_GRID).then(|| Box::<MixedReader>::default() as _))
    }

    /// The reader of an input whose first puzzle is a line to itself.
    fn by_puzzle(&mut self, output: &mut RecordQueue) -> Result<Box<dyn FormatReader>, String> {
        if !self.header.is_one_name() && output.options.format.is_none() {
            self.header = Header::default();
        }
        self.by_lines(output)
    }

    /// The reader of an input with no good row of a table and no drawn grid at its start.
    fn by_lines(&mut self, output: &mut RecordQueue) -> Result<Box<dyn FormatReader>, String> {
        let may_be_table = self.row_widths.is_empty() || output.options.strict;
        if may_be_table && let Some(table) = self.header.table_alone(output)? {
            self.skipped = self.header.first_row.unwrap_or(0);
            return Ok(Box::new(table));
        }
        let is_by_line = output.options.strict || output.options.format.is_some();
        Ok(if is_by_line && !self.last_is_cut {
            Box::<LinesReader>::default()
        } else {
            Box::<MixedReader>::default()
        })
    }

    /// Whether a line may start pencil marks that take three lines for each row, with 1 to 3 in the
    /// first and 7 to 9 in the last. It is an error once the third line shows that they do.
    fn is_in_block_marks(&self, index: usize) -> Result<bool, String> {
        let line = |back: usize| Some(plain(&self.lines[index.checked_sub(back)?]));
        let count = |back, digits: [char; 3]| {
            let line = line(back).filter(|line| line.len() >= 27 && !is_rule(line))?;
            let signs = line.chars().filter(|&c| c != ' ' && c != '|');
            let fits = signs.clone().count() <= 27
                && signs.clone().all(|c| c == '.' || digits.contains(&c));
            fits.then(|| signs.filter(|&c| c != '.').count())
        };
        let top = |back| count(back, ['1', '2', '3']);
        // A row of a grid has each digit at most once.
        let bottom = count(0, ['7', '8', '9']);
        if top(2).is_some() && bottom.is_some() && top(2).max(bottom) > Some(3) {
            let cause = "it is pencil marks drawn as a 3x3 block in each cell: write each cell's \
                         candidates as one word, or give just the puzzle";
            return Err(cause.to_owned());
        }
        Ok([0, 1].into_iter().any(|back| top(back) > Some(3))
            && line(0).is_some_and(|line| line.contains(' ')))
    }
}
