//! `--format html`, which `generate` and `solve` have beside the formats of every command.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use sudoku_kit::Booklet;

use crate::options::Format;

/// A booklet is held in memory, and no browser prints many more pages than this makes.
const MAX_PUZZLES: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormatOrHtml {
    Format(Format),
    Html,
}

impl ValueEnum for FormatOrHtml {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Format(Format::Line),
            Self::Format(Format::Grid),
            Self::Format(Format::Csv),
            Self::Format(Format::Jsonl),
            Self::Html,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Format(format) => format.to_possible_value(),
            Self::Html => Some(
                PossibleValue::new("html")
                    .help("A booklet to print, with the solutions at the back"),
            ),
        }
    }
}

impl Default for FormatOrHtml {
    fn default() -> Self {
        Self::Format(Format::for_stdout())
    }
}

pub fn check_count(puzzles: u64) -> anyhow::Result<()> {
    ensure!(
        puzzles <= MAX_PUZZLES,
        "a booklet holds at most {MAX_PUZZLES} puzzles"
    );
    Ok(())
}

pub fn print(booklet: &Booklet) -> anyhow::Result<()> {
    let written = io::stdout().write_all(booklet.to_string().as_bytes());
    written.context("cannot write the booklet")
}
