//! Rows of CSV and of JSON Lines: a command's own columns, then the other columns of its input.
//!
//! The csv crate's writer would take longer than the solver does, so fields are quoted here.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Once;

use serde::Serialize;
use sudoku_core::Problem;
use sudoku_formats::{Entry, Symbols, append_line, without_formula};

use crate::exit::tell;
use crate::grids::append_solution;
use crate::options::Format;

/// The columns of an output. In the formats that are not tables it has no header and keeps nothing.
pub struct OutputTable {
    pub format: Format,
    /// The names of all the columns.
    names: Vec<String>,
    /// What comes before each field: a comma, or a JSON key.
    prefixes: Vec<Vec<u8>>,
    /// The other columns of the first input.
    kept: Vec<String>,
    lost_column: Once,
    /// Whether a field could not be written.
    lost_field: Once,
    /// Which names say something that the command makes untrue.
    is_stale: fn(&str) -> bool,
}

impl OutputTable {
    /// Keeps the first input's `columns`, after the command's `own`.
    pub fn new(format: Format, own: &[&str], columns: &[String]) -> OutputTable {
        let names = distinct_names(own, columns);
        let prefix = |(index, name): (usize, &String)| match (format, index) {
            (Format::Jsonl, 0) => format!("{{{}:", serde_json::json!(name)).into(),
            (Format::Jsonl, _) => format!(",{}:", serde_json::json!(name)).into(),
            _ => ",".repeat(index.min(1)).into(),
        };
        let lost_field = Once::new();
        let mut garbled = columns.iter().filter(|it| it.contains('\u{fffd}'));
        if let Some(name) = garbled.next().filter(|_| format == Format::Jsonl) {
            let cause =
                format_args!("the name of the column `{name}` is not UTF-8, as JSON must be");
            lost_field.call_once(|| tell(cause));
        }
        OutputTable {
            format,
            prefixes: names.iter().enumerate().map(prefix).collect(),
            names,
            kept: columns.to_vec(),
            lost_column: Once::new(),
            lost_field,
            is_stale: |_| false,
        }
    }

    /// The same without the columns that the command makes untrue of their rows.
    pub fn without_stale(
        format: Format,
        own: &[&str],
        columns: &[String],
        is_stale: fn(&str) -> bool,
    ) -> OutputTable {
        let (stale, kept): (Vec<_>, Vec<_>) = columns.iter().cloned().partition(|it| is_stale(it));
        if format.is_table() && !stale.is_empty() {
            tell(format_args!(
                "left out, as no longer true: `{}`",
                stale.join("`, `")
            ));
        }
        OutputTable {
            is_stale,
            ..OutputTable::new(format, own, &kept)
        }
    }

    /// An error if a field was lost.
    pub fn finish(&self) -> anyhow::Result<()> {
        let cause = "text that is not UTF-8 was not kept: convert the input, or use --format csv";
        anyhow::ensure!(!self.lost_field.is_completed(), cause);
        Ok(())
    }

    /// Leaves out, with no warning, the columns that the first input lacks.
    pub fn quiet(self) -> OutputTable {
        self.lost_column.call_once(|| {});
        self
    }

    pub fn header(&self) -> Vec<u8> {
        let mut text = Vec::new();
        if self.format == Format::Csv {
            let names = self.names.iter().map(String::as_bytes);
            names.fold(self.row(&mut text), TableRow::kept_text).end();
        }
        text
    }

    /// For each kept column, where an input with these columns has it. In JSON, the input's other
    /// columns follow.
    pub fn find_kept(&self, columns: &[String]) -> Vec<Option<usize>> {
        if columns == self.kept || !self.format.is_table() {
            return (0..columns.len()).map(Some).collect();
        }
        let position = |kept| columns.iter().position(|name| name == kept);
        let mut places: Vec<_> = self.kept.iter().map(position).collect();
        let is_new =
            |&at: &usize| !self.kept.contains(&columns[at]) && !(self.is_stale)(&columns[at]);
        let mut new = (0..columns.len()).filter(is_new);
        if self.format == Format::Jsonl && !self.lost_column.is_completed() {
            places.extend(new.map(Some));
        } else if let Some(lost) = new.next().map(|at| &columns[at]) {
            let warning = format!(
                "warning: column `{lost}` is left out, as the first row lacks it; --format jsonl keeps it"
            );
            self.lost_column.call_once(|| tell(warning));
        }
        places
    }

    /// Starts a row at the end of `text`. Give it a field for each of the command's columns.
    #[inline]
    pub fn row<'a>(&'a self, text: &'a mut Vec<u8>) -> TableRow<'a> {
        TableRow {
            is_json: self.format == Format::Jsonl,
            prefixes: self.prefixes.iter(),
            kept: &[],
            table: self,
            text,
        }
    }
}

/// What has become of a field when a command has changed its record.
pub enum Kept {
    Same,
    /// It held the solution, and gets the new one.
    Solution,
    /// It is no longer true, and is left empty.
    Stale,
}

/// A row that is being written. A missing value is an empty field, or `null`.
#[must_use]
pub struct TableRow<'a> {
    is_json: bool,
    prefixes: std::slice::Iter<'a, Vec<u8>>,
    kept: &'a [Option<usize>],
    table: &'a OutputTable,
    text: &'a mut Vec<u8>,
}

// Each method is inlined by force, since passing the row to a call costs as much as a field does.
impl<'a> TableRow<'a> {
    /// The row of a record whose other fields are at the places that [`OutputTable::find_kept`] gave.
    #[inline(always)]
    pub fn keeping(self, kept: &'a [Option<usize>]) -> Self {
        TableRow { kept, ..self }
    }

    /// A record's puzzle in its own symbols, or the text of an unreadable one.
    #[inline(always)]
    pub fn puzzle(self, entry: &Entry<'_>) -> Self {
        match entry.content {
            Ok(problem) => self.problem(problem, entry.symbols),
            Err(unreadable) => self.text(unreadable.text.as_str()),
        }
    }

    /// A puzzle as the line that reads back as the same.
    #[inline(always)]
    pub fn problem(mut self, problem: Problem<'_>, symbols: Symbols) -> Self {
        self.in_json_quotes(|text| append_line(problem, symbols, text));
        self
    }

    /// A grid for a record's puzzle, as the line that reads back as the same.
    #[inline(always)]
    pub fn solution<'c>(mut self, cells: impl Into<Option<&'c [u8]>>, entry: &Entry<'_>) -> Self {
        let Some(cells) = cells.into() else {
            return self.text(None);
        };
        self.in_json_quotes(|text| append_solution(cells, entry, text));
        self
    }

    /// Text, which a spreadsheet will not take for a formula.
    #[inline(always)]
    pub fn text<'t>(mut self, text: impl Into<Option<&'t str>>) -> Self {
        match text.into() {
            // A verdict or an empty note needs no escapes in either format.
            Some(text) if text.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                self.in_json_quotes(|out| out.extend_from_slice(text.as_bytes()));
                self
            }
            text if self.is_json => self.json(&text),
            // Nearly all other text starts with a letter, and needs no copy.
            Some(text) if text.starts_with(|first: char| !first.is_ascii_alphanumeric()) => {
                self.verbatim(without_formula(text).as_bytes())
            }
            text => self.verbatim(text.unwrap_or_default().as_bytes()),
        }
    }

    #[inline(always)]
    pub fn number(mut self, number: u64) -> Self {
        match u8::try_from(number) {
            // Nearly every count is one digit, which needs no formatter.
            Ok(digit @ ..10) => self.next_field().push(b'0' + digit),
            _ => write!(self.next_field(), "{number}").expect("memory takes any write"),
        }
        self
    }

    /// Any value as JSON. In CSV this suits numbers and booleans only.
    pub fn json(mut self, value: &impl Serialize) -> Self {
        serde_json::to_writer(self.next_field(), value).expect("memory takes any write");
        self
    }

    /// A field that `append` writes as it is.
    pub fn raw(mut self, append: impl FnOnce(&mut Vec<u8>)) -> Self {
        append(self.next_field());
        self
    }

    /// Ends a row of a table that keeps no columns.
    #[inline(always)]
    pub fn end(self) {
        self.text.extend(self.is_json.then_some(b'}'));
        self.text.push(b'\n');
    }

    /// Ends the row with a record's other fields.
    #[inline(always)]
    pub fn end_with_kept(self, entry: &Entry<'_>) {
        self.end_with_true(entry, |_, _| Kept::Same);
    }

    /// The same for a record that was changed. `judge` says what has become of each column's field.
    #[inline(always)]
    pub fn end_with_true(mut self, entry: &Entry<'_>, judge: impl Fn(usize, &[u8]) -> Kept) {
        for &place in self.kept {
            let place = place.filter(|&at| at < entry.columns().len());
            if self.prefixes.len() == 0 {
                let Some(at) = place else { continue };
                self.start_late_key(&entry.columns()[at]);
            }
            self = match place.map(|at| (at, judge(at, entry.field(at)))) {
                Some((at, Kept::Same)) => self.field(entry, at),
                Some((_, Kept::Solution)) => self.solution(entry.solution, entry),
                Some((_, Kept::Stale)) | None => self.text(None),
            };
        }
        self.end();
    }

    /// Writes a JSON key that the first row lacks.
    #[cold]
    fn start_late_key(&mut self, name: &str) {
        static NO_PREFIX: [Vec<u8>; 1] = [Vec::new()];
        let taken = Vec::from_iter(self.table.names.iter().map(String::as_str));
        let name = distinct_names(&taken, &[name.to_owned()]).pop();
        self.text
            .extend(format!(",{}:", serde_json::json!(name)).bytes());
        self.prefixes = NO_PREFIX.iter();
    }

    /// A field of the input, with its type.
    #[inline(always)]
    fn field(self, entry: &Entry<'_>, at: usize) -> Self {
        match self.is_json {
            true => self.json_field(entry, at),
            false => self.kept_text(entry.field(at)),
        }
    }

    fn json_field(self, entry: &Entry<'_>, at: usize) -> Self {
        let field = entry.field(at);
        match str::from_utf8(field) {
            Ok(text) if !entry.is_json(at) => self.json(&text),
            Ok("") => self.text(None),
            // In a JSON value, a line break can only be space between its parts.
            Ok(_) => self.raw(|text| text.extend(field.iter().filter(|it| !b"\r\n".contains(it)))),
            Err(_) => {
                let (place, name) = (entry.place(), &entry.columns()[at]);
                let cause =
                    format_args!("{place}: the field `{name}` is not UTF-8, as JSON must be");
                self.table.lost_field.call_once(|| tell(cause));
                self.text(None)
            }
        }
    }

    /// Text of the input in CSV, with a `'` before what a spreadsheet would run. A number stays one.
    #[inline(always)]
    fn kept_text(self, field: &[u8]) -> Self {
        let is_number =
            || str::from_utf8(field).is_ok_and(|it| it.trim().parse().is_ok_and(f64::is_finite));
        match field.trim_ascii_start() {
            [b'=' | b'+' | b'-' | b'@', _, ..] if !is_number() => {
                self.verbatim(&[b"'", field].concat())
            }
            _ => self.verbatim(field),
        }
    }

    /// A field of CSV, in quotes if it needs them.
    #[inline(always)]
    fn verbatim(mut self, field: &[u8]) -> Self {
        let text = self.next_field();
        // A minimum vectorises, and the bytes that need quotes are all low ones.
        let lowest = field.iter().fold(u8::MAX, |lowest, &byte| lowest.min(byte));
        if lowest > b',' || !field.iter().any(|byte| b",\"\r\n".contains(byte)) {
            text.extend_from_slice(field);
        } else {
            text.push(b'"');
            for &byte in field {
                text.extend((byte == b'"').then_some(b'"'));
                text.push(byte);
            }
            text.push(b'"');
        }
        self
    }

    /// Writes a field that needs no escapes, and so no quotes in CSV.
    #[inline(always)]
    fn in_json_quotes(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.next_field();
        if self.is_json {
            self.text.push(b'"');
        }
        write(self.text);
        if self.is_json {
            self.text.push(b'"');
        }
    }

    #[inline(always)]
    fn next_field(&mut self) -> &mut Vec<u8> {
        let prefix = self.prefixes.next().expect("a column for each field");
        match prefix[..] {
            // A copy of unknown length is a call, which a comma does not need.
            [comma] => self.text.push(comma),
            _ => self.text.extend_from_slice(prefix),
        }
        self.text
    }
}

/// A name that is taken, by our columns or by an earlier one, gets `input_` in front.
fn distinct_names(own: &[&str], columns: &[String]) -> Vec<String> {
    let mut taken: HashSet<String> = own.iter().map(|&name| name.to_owned()).collect();
    let distinct = |(index, name): (usize, &String)| {
        let numbered = (index + 1..).map(|number| format!("input_{name}_{number}"));
        let mut choices = [name.clone(), format!("input_{name}")]
            .into_iter()
            .chain(numbered);
        choices
            .find(|name| taken.insert(name.to_lowercase()))
            .expect("the numbers have no end")
    };
    let own = own.iter().map(|&name| name.to_owned());
    own.chain(columns.iter().enumerate().map(distinct))
        .collect()
}
