//! The text of each message. `docs/runner-protocol.md` is the specification.

use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use sudoku_core::{
    Candidates, Grid, GridError, Limits, Outcome, ProblemBuf, Puzzle, Shape, Stop, symbol,
};
use sudoku_formats::{BorrowedReader, Format, ReadOptions, Symbols};

use crate::{Failure, PuzzleKind, PuzzleList, Puzzles};

/// The environment variable that is `cpu` if a child may leave its waits for a core out of its times.
pub(crate) const CLOCK_VARIABLE: &str = "SUDOKU_RUNNER_CLOCK";

const OPTIONAL_WORDS: [&str; 4] = ["solution=limit-1", "timeout=self", "marks=yes", "rules=yes"];

/// What a child declares in its first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Greeting {
    pub sides: RangeInclusive<usize>,
    pub solution_only_at_limit_1: bool,
    pub stops_itself: bool,
    pub takes_marks: bool,
    pub takes_rules: bool,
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
    let expected = || rubbish(line, "expected `sudoku-runner 1 sides=MIN-MAX`");
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let ["sudoku-runner", version, declarations @ ..] = &words[..] else {
        return Err(expected());
    };
    if *version != "1" {
        return Err(rubbish(line, "this release speaks protocol version 1"));
    }
    let (mut sides, takes_rules) = (None, declarations.contains(&"rules=yes"));
    for &declaration in declarations {
        if let Some(range) = declaration.strip_prefix("sides=") {
            sides = parse_sides(range, takes_rules);
        } else if !OPTIONAL_WORDS.contains(&declaration) {
            return Err(rubbish(
                line,
                format!("unknown word {}", quote(declaration)),
            ));
        }
    }
    Ok(Greeting {
        sides: sides.ok_or_else(expected)?,
        solution_only_at_limit_1: declarations.contains(&"solution=limit-1"),
        stops_itself: declarations.contains(&"timeout=self"),
        takes_marks: declarations.contains(&"marks=yes"),
        takes_rules,
    })
}

/// Only a variant can have a prime side.
fn parse_sides(text: &str, takes_rules: bool) -> Option<RangeInclusive<usize>> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let sides = least.parse().ok()?..=most.parse().ok()?;
    let shape_of = if takes_rules {
        Shape::for_variant
    } else {
        Shape::with_side
    };
    let has_a_shape = (4..=Shape::MAX_SIDE).any(|it| sides.contains(&it) && shape_of(it).is_some());
    has_a_shape.then_some(sides)
}

pub(crate) fn request(puzzles: Puzzles<'_>, limits: &Limits) -> String {
    let (count, shape) = (puzzles.len(), puzzles.shape());
    let (rows, columns) = (shape.box_rows(), shape.box_columns());
    let limit = match limits.solutions() {
        Limits::ALL => 0,
        limit => limit,
    };
    let nanoseconds = |timeout: Duration| timeout.as_nanos().clamp(1, i64::MAX as u128);
    let timeout = limits.timeout().map_or(0, nanoseconds);
    format!("solve {count} {rows} {columns} {limit} {timeout}\n{puzzles}")
}

/// Reads the first line of a request, and then its puzzles from the lines that follow.
pub(crate) fn parse_request(
    header: &str,
    lines: &mut impl Iterator<Item = io::Result<String>>,
) -> Result<(PuzzleList, Limits), Box<dyn Error>> {
    let words = header.strip_prefix("solve ").unwrap_or_default();
    let numbers: Result<Vec<u64>, _> = words.split_whitespace().map(str::parse).collect();
    let Ok(&[count, rows, columns, limit, timeout]) = numbers.as_deref() else {
        return Err("expected `solve COUNT BOX_ROWS BOX_COLUMNS LIMIT TIMEOUT`".into());
    };
    let (rows, columns) = (rows.try_into()?, columns.try_into()?);
    let prime = Shape::for_variant(columns).filter(|it| rows == 1 && !it.has_boxes());
    let shape = prime.map_or_else(|| Shape::new(rows, columns), Ok)?;
    let limits = Limits::new(if limit == 0 { Limits::ALL } else { limit })
        .with_timeout((timeout > 0).then(|| Duration::from_nanos(timeout)));
    let (mut list, mut cells) = (PuzzleList::new(shape), vec![0; shape.cells()]);
    for _ in 0..count {
        let ended = || format!("the input ends within a request of {count} puzzles");
        let line = lines.next().ok_or_else(ended)??;
        match line.trim_end() {
            variant if variant.contains('~') => {
                list.push(parse_variant(shape, variant)?.as_problem())
            }
            _ if prime.is_some() => return Err("a grid with no boxes must be a variant".into()),
            marks if marks.len() == shape.cells() * shape.side() => {
                let sets = parse_marks(shape, marks)?;
                list.push(ProblemBuf::from(Candidates::new(shape, &sets)?).as_problem());
            }
            grid => {
                parse_cells(shape, grid, &mut cells)?;
                list.push(Puzzle::new(shape, &cells)?);
            }
        }
    }
    Ok((list, limits))
}

/// [`Grid::parse`], after a pass that vectorises for digits and dots. With a quick solver, lines
/// take most of a runner's budget, and what they leave decides how narrow its interval is.
fn parse_cells(shape: Shape, text: &str, cells: &mut [u8]) -> Result<(), GridError> {
    let mut highest = 0;
    for (cell, byte) in cells.iter_mut().zip(text.bytes()) {
        *cell = if byte == b'.' {
            0
        } else {
            byte.wrapping_sub(b'0')
        };
        highest = highest.max(*cell);
    }
    if text.len() != cells.len() || usize::from(highest) > shape.side().min(9) {
        cells.copy_from_slice(Grid::parse(shape, text)?.cells());
    }
    Ok(())
}

fn parse_variant(shape: Shape, line: &str) -> Result<ProblemBuf, Box<dyn Error>> {
    let mut options = ReadOptions::default();
    (options.shape, options.format) = (Some(shape), Some(Format::Lines));
    let record = BorrowedReader::new(line.as_bytes(), "", &options).next();
    let problem = record.ok_or("expected a variant")??.content;
    let problem = problem.map_err(|unreadable| unreadable.cause)?;
    let [found, expected] = [problem.shape(), shape].map(Shape::grid_name);
    match problem.shape() == shape {
        true => Ok(problem),
        false => Err(format!("the variant is {found}, expected {expected}").into()),
    }
}

/// Pencil marks have a place for each digit of each cell, which holds that digit or a dot.
fn parse_marks(shape: Shape, line: &str) -> Result<Vec<u32>, String> {
    let mut sets = vec![0; shape.cells()];
    for (place, mark) in line.chars().enumerate().filter(|&(_, mark)| mark != '.') {
        let (cell, bit) = (place / shape.side(), place % shape.side());
        let digit = symbol(bit as u8 + 1);
        if mark != digit {
            let name = shape.cell_name(cell);
            return Err(format!(
                "{name} has the mark {mark:?}, expected {digit} or a dot"
            ));
        }
        sets[cell] |= 1 << bit;
    }
    Ok(sets)
}

pub(crate) fn write_answer(to: &mut impl Write, outcome: &Outcome, grid: &[u8]) -> io::Result<()> {
    let mut symbols = Vec::new();
    match outcome.solutions {
        0 => symbols.push(b'-'),
        _ => Symbols::Standard.append(grid, &mut symbols),
    }
    write!(to, "{} ", outcome.solutions)?;
    to.write_all(&symbols)?;
    match outcome.stop {
        Stop::Timeout => writeln!(to, " {} timeout", outcome.guesses),
        _ => writeln!(to, " {}", outcome.guesses),
    }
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
        parse_cells(shape, grid, solution).map_err(|error| rubbish(line, error))?;
    }
    Ok(Outcome::new(solutions, stop).with_work(guesses, 0))
}

/// Fails if a line declines the request, as one of variants may be.
pub(crate) fn check_accepted(line: &str, kind: PuzzleKind) -> Result<(), Failure> {
    match line.strip_prefix("declined").map(str::trim) {
        None => Ok(()),
        Some(what) if kind == PuzzleKind::Variants => Err(Failure::Declined(quote(what))),
        Some(_) => Err(rubbish(line, "only variants may be declined")),
    }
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
        let timed = Limits::default().with_timeout(Duration::from_millis(2));
        let text = request(batch, &Limits::new(Limits::ALL)) + &request(batch, &timed);
        assert_eq!(
            text,
            format!("solve 1 3 2 0 0\n{grid}\nsolve 1 3 2 2 2000000\n{grid}\n")
        );
    }

    #[test]
    fn a_variant_of_any_shape_survives_a_request() {
        assert!(parse_greeting("sudoku-runner 1 sides=7 rules=yes").is_ok());
        for shape in [Shape::for_variant(7).unwrap(), Shape::new(3, 2).unwrap()] {
            let mut sent = PuzzleList::new(shape);
            let variant = crate::puzzles::trivial_puzzle(shape, PuzzleKind::Variants, 9);
            sent.push(variant.as_problem());
            let text = request(sent.as_puzzles(), &Limits::default());
            let (header, line) = text.split_once('\n').unwrap();
            let parse = |line: &str| parse_request(header, &mut [Ok(line.to_owned())].into_iter());
            assert_eq!(
                parse(line).unwrap().0.as_puzzles().get(0),
                variant.as_problem()
            );
            let refusal = parse(".Shape~4x4.Cage~3~R1C1~R1C2")
                .unwrap_err()
                .to_string();
            assert!(refusal.contains("4x4"), "{refusal}");
        }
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
