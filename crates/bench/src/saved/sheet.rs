//! CSV that is safe to open in a spreadsheet, and that can be read after a crash.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use csv::StringRecord;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;

/// For `#[serde(with)]`: text that a spreadsheet would take for a formula gets a leading `'`.
pub(crate) mod text {
    use super::*;

    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&sudoku_formats::without_formula(text))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let cell = String::deserialize(deserializer)?;
        Ok(cell.strip_prefix('\'').map(str::to_owned).unwrap_or(cell))
    }
}

/// For `#[serde(with)]`: a list in one cell, with spaces between its items.
pub(crate) mod list {
    use super::*;

    pub fn serialize<S: Serializer>(items: &[impl Display], to: S) -> Result<S::Ok, S::Error> {
        let items: Vec<String> = items.iter().map(ToString::to_string).collect();
        to.serialize_str(&items.join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr>(from: D) -> Result<Vec<T>, D::Error> {
        let parse = |item: &str| {
            let unreadable = |_| D::Error::custom(format!("unreadable list item `{item}`"));
            item.parse().map_err(unreadable)
        };
        let cell = String::deserialize(from)?;
        cell.split_whitespace().map(parse).collect()
    }
}

/// The lines of CSV for some rows. A header is a row like any other.
pub(crate) fn to_csv(rows: &[impl Serialize]) -> io::Result<Vec<u8>> {
    let mut writer = (csv::WriterBuilder::new().has_headers(false)).from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// A new CSV file that grows by whole rows, with no buffer for a kill to lose.
pub(crate) struct Appender {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Appender {
    pub fn create(path: PathBuf, columns: &str) -> Result<Appender, Error> {
        let file = File::options().append(true).create_new(true).open(&path);
        let file = file.map_err(|cause| Error::write(&path, cause))?;
        let mut appender = Appender {
            path,
            file,
            length: 0,
        };
        appender.append(&[columns.split(',').collect::<Vec<_>>()])?;
        Ok(appender)
    }

    pub fn append(&mut self, rows: &[impl Serialize]) -> Result<(), Error> {
        let bytes = to_csv(rows).map_err(|cause| Error::write(&self.path, cause))?;
        if let Err(cause) = self.file.write_all(&bytes) {
            // A full disk may have taken part of a row, and another thread may yet add more.
            let _ = self.file.set_len(self.length);
            return Err(Error::write(&self.path, cause));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }
}

/// Reads the rows of a file, as it was written or as a spreadsheet saved it again. Each must pass
/// `check`.
///
/// A last line with no line break may have been cut anywhere. It is dropped if it is unreadable, or
/// if the writer `was_interrupted`.
pub(crate) fn read<T: DeserializeOwned>(
    path: &Path,
    was_interrupted: bool,
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<Vec<T>, Error> {
    let bytes = fs::read(path).map_err(|cause| Error::read(path, cause))?;
    let last_break = bytes.iter().rposition(|byte| b"\r\n".contains(byte));
    let whole_lines = &bytes[..last_break.map_or(0, |position| position + 1)];
    let rows = match was_interrupted || whole_lines.len() == bytes.len() {
        true => parse(whole_lines, &check),
        false => parse(&bytes, &check).or_else(|_| parse(whole_lines, &check)),
    };
    rows.map_err(|cause| Error::read(path, cause))
}

fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<Vec<T>, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8; save it as CSV in UTF-8")?;
    // No column's name holds a separator, so the first one in the file is the file's.
    let separator = text.bytes().find(|byte| b",;\t".contains(byte));
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator.unwrap_or(b','))
        .flexible(true)
        .from_reader(bytes);
    let columns = reader.headers().map_err(|it| it.to_string())?.clone();
    let (mut record, mut rows) = (StringRecord::new(), Vec::new());
    for saved in reader.records() {
        let saved = saved.map_err(|it| it.to_string())?;
        if saved.iter().all(str::is_empty) {
            continue;
        }
        let line = saved.position().map_or(0, csv::Position::line);
        if saved.len() != columns.len() {
            let (found, expected) = (saved.len(), columns.len());
            return Err(format!("line {line}: {found} cells, expected {expected}"));
        }
        record.clear();
        for (column, cell) in columns.iter().zip(&saved) {
            record.push_field(&as_written(column, cell));
        }
        let row = record.deserialize(Some(&columns));
        let row =
            row.map_err(|error| format!("line {line}: {}", cause(&error, &columns, &saved)))?;
        check(&row).map_err(|cause| format!("line {line}: {cause}"))?;
        rows.push(row);
    }
    Ok(rows)
}

/// Undoes what a spreadsheet does to a cell.
fn as_written<'a>(column: &str, cell: &'a str) -> Cow<'a, str> {
    match (column, cell) {
        ("solver" | "corpus" | "note", _) => cell.into(),
        ("ns_per_puzzle", _) => cell.replace(',', ".").into(),
        (_, "TRUE" | "True" | "FALSE" | "False") => cell.to_lowercase().into(),
        _ => cell.into(),
    }
}

/// Names the column and the cell that could not be read, where that is known.
fn cause(error: &csv::Error, columns: &StringRecord, record: &StringRecord) -> String {
    let csv::ErrorKind::Deserialize { err, .. } = error.kind() else {
        return error.to_string();
    };
    let cell = |index| columns.get(index).zip(record.get(index));
    match err.field().and_then(|index| cell(index as usize)) {
        Some((column, cell)) => format!("{column} is {cell:?}: {}", err.kind()),
        None => err.kind().to_string(),
    }
}
