//! CSV that is safe to open in a spreadsheet, and that can be read after a crash.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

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
        self.write(rows).map_err(|cause| {
            // A full disk may have taken part of a row, and another thread may yet add more.
            let _ = self.file.set_len(self.length);
            Error::write(&self.path, cause)
        })
    }

    fn write(&mut self, rows: &[impl Serialize]) -> io::Result<()> {
        let bytes = to_csv(rows)?;
        self.file.write_all(&bytes)?;
        self.length += bytes.len() as u64;
        Ok(())
    }
}

/// Reads every row that `check` accepts. If the file `may_be_cut_short`, an unfinished last line
/// is dropped.
pub(crate) fn read<T: DeserializeOwned>(
    path: &Path,
    may_be_cut_short: bool,
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<Vec<T>, Error> {
    let mut bytes = fs::read(path).map_err(|cause| Error::read(path, cause))?;
    if may_be_cut_short {
        let last_break = bytes.iter().rposition(|&byte| byte == b'\n');
        bytes.truncate(last_break.map_or(0, |position| position + 1));
    }
    let mut reader = csv::Reader::from_reader(bytes.as_slice());
    let rows = reader.deserialize().zip(2..).map(|(row, line)| {
        let row = row.map_err(|cause| Error::read(path, cause))?;
        check(&row).map_err(|cause| Error::read(path, format!("line {line}: {cause}")))?;
        Ok(row)
    });
    rows.collect()
}
