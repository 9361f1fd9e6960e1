//! The values of the flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_core::Limits;

/// More threads than any machine can use would only exhaust its memory.
const MAX_THREADS: usize = 1024;

/// `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One line a record
    Line,
    /// A drawn grid
    Grid,
    /// CSV with a header
    Csv,
    /// One JSON object a line
    Jsonl,
}

impl Format {
    /// `--format` for a command that draws no grid.
    pub fn flag_without_grid(flag: clap::Arg) -> clap::Arg {
        let formats = [Format::Line, Format::Csv, Format::Jsonl];
        let names = PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value));
        let flag = flag.value_parser(names.try_map(|name| Format::from_str(&name, false)));
        flag.help("The output format").default_value("line")
    }

    /// Whether it has columns.
    pub fn is_table(self) -> bool {
        matches!(self, Format::Csv | Format::Jsonl)
    }

    /// A drawn grid on a terminal, and one line a record in a pipe.
    pub fn for_stdout() -> Format {
        if io::stdout().is_terminal() {
            Format::Grid
        } else {
            Format::Line
        }
    }
}

/// `--shard I/N`: the `number`th of `count` parts, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

pub fn parse_shard(text: &str) -> Result<Shard, String> {
    match text.split_once('/').map(|(i, n)| (i.parse(), n.parse())) {
        Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Shard { number, count }),
        _ => Err("expected I/N with I from 1 to N, such as 1/4".to_owned()),
    }
}

/// `--limit N|all`.
pub fn parse_limit(text: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(limit) if limit > 0 => Ok(limit),
        _ if text.eq_ignore_ascii_case("all") => Ok(Limits::ALL),
        _ => Err("expected a number of solutions from 1 up, or `all`".to_owned()),
    }
}

/// `--timeout` and `--budget`: `250ms`, `1.5s`, `2m`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    // The upper bound keeps the sums and products of durations from overflowing.
    let year = Duration::from_secs(366 * 24 * 60 * 60);
    duration
        .filter(|&duration| !duration.is_zero() && duration <= year)
        .ok_or_else(|| {
            "expected a time above zero and up to a year, such as 250ms, 2s or 5m".to_owned()
        })
}

/// `--threads N`.
pub fn parse_threads(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads))
        .ok_or_else(|| format!("expected a number of threads from 1 to {MAX_THREADS}"))
}

/// The default of `--seed`. It has 32 bits, so that it is easy to type and survives JSON readers.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_units_and_fractions() {
        for (text, millis) in [("250ms", 250), ("1.5s", 1500), ("2", 2000), ("2m", 120_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "0s", "-1", "inf", "NaN", "soon", "1e30", "500y"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!(
            parse_shard("4/4"),
            Ok(Shard {
                number: 4,
                count: 4
            })
        );
        for text in ["0/4", "5/4", "1/0", "1", "a/b"] {
            assert!(parse_shard(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_limit_is_positive_or_all() {
        assert_eq!(
            (parse_limit("3"), parse_limit("all")),
            (Ok(3), Ok(Limits::ALL))
        );
        assert!(parse_limit("0").is_err());
    }
}
