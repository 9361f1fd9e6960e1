//! Reading the argument of `--pattern`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use sudoku_kit::{Error, Pattern, Shape};

use crate::input::is_puzzle_text;

const MAX_BYTES: usize = 1 << 20;

/// Like the puzzle of another command, it is a file, the text itself, or `-` for standard input.
pub fn read_pattern(argument: &Path, shape: Option<Shape>) -> anyhow::Result<Pattern> {
    let name = argument.display();
    let source: io::Result<Box<dyn Read>> = match (File::open(argument), argument.to_str()) {
        (_, Some("-")) => Ok(Box::new(io::stdin())),
        (Err(_), Some(text)) if is_puzzle_text(text) => Ok(Box::new(text.as_bytes())),
        (file, _) => file.map(|file| Box::new(file) as _),
    };
    let mut bytes = Vec::new();
    let read = source.and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() <= MAX_BYTES,
        "{name} has more than 1 MiB, too much for one pattern"
    );
    match Pattern::parse(&encoding_rs::UTF_8.decode(&bytes).0, shape) {
        Ok(pattern) => Ok(pattern),
        Err(Error::Invalid(cause)) => bail!("{name} is not a pattern: {}", cause.with_advice()),
        Err(Error::SeveralPuzzles(at)) => bail!("{name} has a second pattern at line {}", at.line),
        Err(_) => bail!("{name} holds no pattern: draw a grid with x for a clue and . for a blank"),
    }
}
