//! Where puzzles come from: arguments, files and standard input.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use sudoku_core::Shape;
use sudoku_formats::{Format, ReadOptions, Reader, Record, Symbols};

use crate::exit::tell;

const STDIN: &str = "<stdin>";
/// Enough of a pipe to tell puzzles from predictions.
const PEEKED_BYTES: u64 = 256 << 10;

pub type Records = sudoku_kit::Records<'static>;

/// The flags that settle what an input leaves open.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ReadFlags {
    /// Rows and columns of a box, such as 3x2 [default: square or wide, by the size of the grid]
    #[arg(long = "box", value_name = "RxC")]
    pub shape: Option<Shape>,

    /// The symbols of the digits: 1-9A-P, 0-F or A-Y [default: detected]
    #[arg(long, value_name = "RANGE")]
    pub symbols: Option<Symbols>,

    /// The CSV column (a name, or a number from 1) or JSON key of the puzzles [default: detected]
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// The format of the input: lines, grid, csv, json, array or xml [default: detected]
    #[arg(long, value_name = "NAME")]
    pub input_format: Option<Format>,

    /// Keep ids and ratings beside a one-line puzzle, as columns of csv and jsonl output
    #[arg(long)]
    pub keep_fields: bool,

    /// Read an f-puzzles or SudokuPad puzzle by its typed rules, although its drawings may be clues
    #[arg(long)]
    pub ignore_drawings: bool,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.shape = self.shape;
        options.symbols = self.symbols;
        options.column = self.column.clone();
        options.format = self.input_format;
        options.keep_fields = self.keep_fields;
        options.ignore_drawings = self.ignore_drawings;
        options
    }

    /// The one record of a command's `number`th argument, from 1.
    pub fn single(&self, argument: &Path, number: usize) -> anyhow::Result<Record> {
        Ok(open(&[Origin::new(argument, number)?], &self.options()).single()?)
    }
}

/// The arguments of a command that takes puzzles.
#[derive(clap::Args, Clone, Debug)]
pub struct InputFlags {
    /// Files in any format, or the puzzles themselves; `-` or nothing reads standard input
    #[arg(value_name = "FILE or PUZZLE", value_hint = clap::ValueHint::FilePath)]
    pub sources: Vec<PathBuf>,

    #[command(flatten)]
    pub flags: ReadFlags,
}

impl InputFlags {
    /// The records of all the sources in order. A missing file is an error before any is read.
    pub fn records(&self) -> anyhow::Result<Records> {
        Ok(open(&self.sources()?, &self.flags.options()))
    }

    pub fn sources(&self) -> anyhow::Result<Vec<Origin>> {
        if self.sources.is_empty() {
            return Ok(vec![Origin::Stdin]);
        }
        let numbered = self.sources.iter().zip(1..);
        numbered
            .map(|(argument, number)| Origin::new(argument, number))
            .collect()
    }

    /// Whether a person will type the puzzles.
    pub fn is_typed(&self) -> bool {
        let names_stdin = self.sources.iter().any(|source| source == Path::new("-"));
        (names_stdin || self.sources.is_empty()) && io::stdin().is_terminal()
    }

    /// The one record of a command that works on a single puzzle.
    pub fn single(&self) -> anyhow::Result<Record> {
        Ok(self.records()?.single()?)
    }
}

#[derive(Clone)]
pub enum Origin {
    Stdin,
    File(PathBuf),
    Bytes {
        bytes: Arc<[u8]>,
        name: String,
    },
    /// A pipe whose start was read. With no file, the rest is standard input.
    Peeked {
        start: Arc<[u8]>,
        rest: Option<Arc<File>>,
        name: String,
    },
}

impl Origin {
    /// What a command's `number`th argument, from 1, stands for. A missing file is an error.
    pub fn new(argument: &Path, number: usize) -> anyhow::Result<Origin> {
        if argument == Path::new("-") {
            return Ok(Origin::Stdin);
        }
        match (argument.metadata(), argument.to_str()) {
            (Ok(found), _) if found.is_dir() => {
                bail!("{} is a folder: name the files in it", argument.display())
            }
            (Ok(_), _) => Ok(Origin::File(argument.to_owned())),
            (Err(_), Some(text)) if is_puzzle_text(text) => Ok(Origin::Bytes {
                bytes: text.as_bytes().into(),
                name: format!("<argument {number}>"),
            }),
            (Err(error), _) => Err(error).context(format!("cannot read {}", argument.display())),
        }
    }

    /// A source that starts as this one does, and can be read without using this one up.
    pub fn peek(&mut self) -> anyhow::Result<Origin> {
        let (name, rest) = match self {
            Origin::Stdin => (STDIN.to_owned(), None),
            Origin::File(path) if !path.is_file() => {
                (path.display().to_string(), Some(File::open(path)))
            }
            _ => return Ok(self.clone()),
        };
        let context = || format!("cannot read {name}");
        let rest = rest.transpose().with_context(context)?.map(Arc::new);
        let mut start = Vec::new();
        let read = pipe(rest.clone())
            .take(PEEKED_BYTES)
            .read_to_end(&mut start);
        read.with_context(context)?;
        let bytes: Arc<[u8]> = start.into();
        *self = Origin::Peeked {
            start: bytes.clone(),
            rest,
            name: name.clone(),
        };
        Ok(Origin::Bytes { bytes, name })
    }
}

fn pipe(file: Option<Arc<File>>) -> Box<dyn Read + Send> {
    file.map_or_else(|| Box::new(io::stdin()) as _, |file| Box::new(file) as _)
}

/// The records of some sources, each of which is opened when its turn comes.
pub fn open(sources: &[Origin], options: &ReadOptions) -> Records {
    let warn = |warning| tell(format_args!("warning: {warning}"));
    let add = |records: Records, source: &Origin| match source {
        Origin::Stdin => records.with_reader(STDIN, |name, it| Ok(stdin(name, it))),
        Origin::File(path) => records.with_file(path),
        Origin::Bytes { bytes, name } => records.with_bytes(Cursor::new(bytes.clone()), name),
        Origin::Peeked { start, rest, name } => {
            let whole = Cursor::new(start.clone()).chain(pipe(rest.clone()));
            records.with_reader(name, |name, it| Ok(Reader::live(whole, name, it)))
        }
    };
    sources
        .iter()
        .fold(Records::new(options).on_warning(warn), add)
}

fn stdin(name: &str, options: &ReadOptions) -> Reader {
    if io::stdin().is_terminal() {
        tell("Type or paste puzzles; Ctrl-D ends.");
    }
    // A redirected file never keeps us waiting, so it needs no second thread.
    if Path::new("/dev/stdin").is_file() {
        Reader::new(io::stdin(), name, options)
    } else {
        Reader::live(io::stdin(), name, options)
    }
}

/// Whether an argument that names no file was meant as a puzzle, even a bad one.
pub fn is_puzzle_text(text: &str) -> bool {
    let is_solo_id =
        text.starts_with(char::is_numeric) && text.contains(':') && !text.contains('.');
    let is_iss_text = text.starts_with('.') && text.contains('~') && !text.contains('/');
    let is_iss_flag = text.starts_with(".Anti")
        || [".Windoku", ".Disjoint", ".NoBoxes", ".Strict"]
            .iter()
            .any(|it| text.starts_with(it));
    let is_link = ["f-puzzles.com/", "sudokupad.app/", "N4I"]
        .iter()
        .any(|it| text.contains(it));
    if is_solo_id
        || is_iss_text
        || is_iss_flag
        || is_link
        || text.contains("://")
        || text.contains(['\n', '[', '{'])
    {
        return true;
    }
    let is_cell = |character: &char| character.is_ascii_digit() || ".-_*xX".contains(*character);
    let cells = text.chars().filter(is_cell).count();
    let letters = text.chars().filter(|c| !is_cell(c) && c.is_alphabetic());
    let has_extension = Path::new(text)
        .extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| extension.len() > 1 && extension.chars().all(char::is_alphabetic));
    let is_long = text.len() >= 64 && !text.contains('/');
    is_long || (!has_extension && cells > 2 * letters.count())
}

#[cfg(test)]
mod tests {
    use super::is_puzzle_text;

    #[test]
    fn iss_text_is_a_puzzle_and_a_backup_file_is_not() {
        assert!(is_puzzle_text(".Shape~4x4.Cage~3~R1C1~R1C2"));
        assert!(!is_puzzle_text("./puzzles.txt~"));
    }
}
