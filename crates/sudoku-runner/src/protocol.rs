//! The text of each message. `docs/runner-protocol.md` is the specification.

use std::ops::RangeInclusive;
use std::time::Duration;

use sudoku_core::{Grid, Limits, Outcome, Shape, Stop};

use crate::{Failure, Puzzles};

const VERSION: &str = "1";

/// What a child declares in its first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Greeting {
    pub sides: RangeInclusive<usize>,
    pub solution_only_at_limit_1: bool,
    pub stops_itself: bool,
    pub takes_marks: bool,
}

/// The start of some output of a child, safe to put on a terminal.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 120;
    let start: String = text.chars().take(SHOWN).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{ellipsis}")
}

fn rubbish(line: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::Rubbish(format!("{}: {cause}", quote(line)))
}

pub(crate) fn parse_greeting(line: &str) -> Result<Greeting, Failure> {
    let expected = || {
        rubbish(
            line,
            format!("expected `sudoku-runner {VERSION} sides=MIN-MAX`"),
        )
    };
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let ["sudoku-runner", version, declarations @ ..] = &words[..] else {
        return Err(expected());
    };
    if *version != VERSION {
        let cause = format!("this release speaks protocol version {VERSION}");
        return Err(rubbish(line, cause));
    }
    let (mut sides, mut solution_only_at_limit_1, mut stops_itself) = (None, false, false);
    let mut takes_marks = false;
    for declaration in declarations {
        match declaration.split_once('=') {
            Some(("sides", range)) => sides = parse_sides(range),
            Some(("solution", "limit-1")) => solution_only_at_limit_1 = true,
            Some(("timeout", "self")) => stops_itself = true,
            Some(("marks", "yes")) => takes_marks = true,
            _ => {
                return Err(rubbish(
                    line,
                    format!("unknown word {}", quote(declaration)),
                ));
            }
        }
    }
    Ok(Greeting {
        sides: sides.ok_or_else(expected)?,
        solution_only_at_limit_1,
        stops_itself,
        takes_marks,
    })
}

fn parse_sides(text: &str) -> Option<RangeInclusive<usize>> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let sides = least.parse().ok()?..=most.parse().ok()?;
    let has_a_shape = Shape::all().any(|shape| sides.contains(&shape.side()));
    has_a_shape.then_some(sides)
}

pub(crate) fn write_request(text: &mut String, puzzles: Puzzles<'_>, limits: &Limits) {
    let shape = puzzles.shape();
    let limit = match limits.solutions() {
        Limits::ALL => 0,
        limit => limit,
    };
    let nanoseconds = |timeout: Duration| timeout.as_nanos().clamp(1, i64::MAX as u128);
    text.push_str(&format!(
        "solve {} {} {} {limit} {}\n",
        puzzles.len(),
        shape.box_rows(),
        shape.box_columns(),
        limits.timeout().map_or(0, nanoseconds)
    ));
    puzzles.write(text);
}

/// Reads the answer to one puzzle. Where it has no grid, `solution` is left as it is.
pub(crate) fn parse_answer(
    line: &str,
    shape: Shape,
    limits: &Limits,
    solution: &mut [u8],
) -> Result<Outcome, Failure> {
    let expected = || rubbish(line, "expected `SOLUTIONS GRID GUESSES`");
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let [solutions, grid, guesses, ending @ ..] = &words[..] else {
        return Err(expected());
    };
    let solutions: u64 = solutions.parse().map_err(|_| expected())?;
    let guesses: u64 = guesses.parse().map_err(|_| expected())?;
    let sought = limits.solutions();
    if solutions > sought {
        return Err(rubbish(
            line,
            format!("the count is past the limit of {sought}"),
        ));
    }
    let stop = match ending {
        [] if solutions == sought => Stop::SolutionLimit,
        [] => Stop::Exhausted,
        ["timeout"] if limits.timeout().is_some() => Stop::Timeout,
        ["timeout"] => return Err(rubbish(line, "no time-out was set")),
        _ => return Err(expected()),
    };
    if *grid != "-" {
        let grid = Grid::parse(shape, grid).map_err(|error| rubbish(line, error))?;
        solution.copy_from_slice(grid.cells());
    }
    Ok(Outcome::new(solutions, stop).with_work(guesses, 0))
}

pub(crate) fn parse_time(line: &str) -> Result<Duration, Failure> {
    line.strip_prefix("time ")
        .and_then(|nanoseconds| nanoseconds.trim().parse().ok())
        .map(Duration::from_nanos)
        .ok_or_else(|| rubbish(line, "expected `time NANOSECONDS`, a whole number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greeting_declares_sides_and_quirks() {
        let greeting = parse_greeting("sudoku-runner 1 solution=limit-1 sides=9").unwrap();
        assert_eq!(greeting.sides, 9..=9);
        assert!(greeting.solution_only_at_limit_1 && !greeting.stops_itself);
        for (line, cause) in [
            ("hello", "expected `sudoku-runner 1"),
            ("sudoku-runner 1", "sides=MIN-MAX"),
            ("sudoku-runner 1 sides=7", "sides=MIN-MAX"),
            ("sudoku-runner 2 sides=9", "speaks protocol version 1"),
            ("sudoku-runner 1 sides=9 fast", "unknown word \"fast\""),
        ] {
            let message = parse_greeting(line).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn a_request_is_a_header_and_a_line_a_puzzle() {
        let grid = Grid::parse(Shape::new(3, 2).unwrap(), &format!("6{:.<35}", "")).unwrap();
        let batch = sudoku_core::Batch::new(grid.shape(), grid.cells())
            .unwrap()
            .into();
        let mut text = String::new();
        write_request(&mut text, batch, &Limits::new(Limits::ALL));
        let timed = Limits::default().with_timeout(Duration::from_millis(2));
        write_request(&mut text, batch, &timed);
        assert_eq!(
            text,
            format!("solve 1 3 2 0 0\n{grid}\nsolve 1 3 2 2 2000000\n{grid}\n")
        );
    }

    #[test]
    fn an_answer_is_read_strictly() {
        let (shape, limits) = (Shape::new(2, 2).unwrap(), Limits::default());
        let read = |line| parse_answer(line, shape, &limits, &mut [0; 16]);
        assert_eq!(read("0 - 0"), Ok(Outcome::new(0, Stop::Exhausted)));
        assert_eq!(
            read("2 1234341221434321 7"),
            Ok(Outcome::new(2, Stop::SolutionLimit).with_work(7, 0))
        );
        for line in [
            "",
            "1 -",
            "-1 - 0",
            "3 - 0",
            "1 1234 0",
            "0 - 0 timeout",
            "0 - 0 0",
        ] {
            assert!(matches!(read(line), Err(Failure::Rubbish(_))), "{line}");
        }
    }

    #[test]
    fn quoted_output_is_short_and_has_no_escape_codes() {
        assert_eq!(quote("\x1b[2J"), r#""\u{1b}[2J""#);
        assert!(quote(&"é".repeat(5000)).ends_with("é\"..."));
    }
}
