//! `sudoku check`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use sudoku_core::Grid;
use sudoku_formats::{Content, Record, Symbols, describe_clash};

use crate::exit::Status;
use crate::input::Input;

type Records = std::iter::Peekable<crate::input::Records>;

/// Check filled grids, and name the first changed given or broken house
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The puzzle that every grid should solve, or a file with one for each grid
    #[arg(long, value_name = "FILE or PUZZLE", value_hint = clap::ValueHint::FilePath)]
    puzzle: Option<PathBuf>,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku check 1234341221434321
  sudoku check 1234341221434321 --puzzle 1.3....2.14....1
  sudoku check puzzles.txt solutions.txt
  sudoku check train.csv

Without --puzzle, a grid is checked against the puzzle on its own line or row, in the other of two
arguments, or just before it.

Exit status: 0 if every grid is right, 1 if not, 2 for a usage or I/O error.";

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut report = Report {
        out: BufWriter::new(io::stdout().lock()),
        all_right: true,
    };
    let source = |path: &PathBuf| {
        let flags = args.input.flags.clone();
        Input {
            sources: vec![path.clone()],
            flags,
        }
        .records()
        .map(Iterator::peekable)
    };
    match (&args.puzzle, &args.input.sources[..]) {
        (Some(puzzles), _) => check_pairs(
            source(puzzles)?,
            args.input.records()?.peekable(),
            &mut report,
        )?,
        (None, [first, second]) => {
            let (mut first, mut second) = (source(first)?, source(second)?);
            if peek(&mut first).is_some_and(is_bare_puzzle) {
                check_pairs(first, second, &mut report)?;
            } else if peek(&mut second).is_some_and(is_bare_puzzle) {
                check_pairs(second, first, &mut report)?;
            } else {
                check_each(first, &mut report)?;
                check_each(second, &mut report)?;
            }
        }
        (None, _) => check_each(args.input.records()?.peekable(), &mut report)?,
    }
    report.out.flush()?;
    Ok(Status::success_if(report.all_right))
}

struct Report {
    out: BufWriter<io::StdoutLock<'static>>,
    all_right: bool,
}

impl Report {
    fn add(&mut self, result: Result<(), String>, rest: &mut Records) -> io::Result<()> {
        self.all_right &= result.is_ok();
        match result {
            Ok(()) => writeln!(self.out, "ok")?,
            Err(flaw) => writeln!(self.out, "wrong: {flaw}")?,
        }
        if rest.size_hint().0 > 0 {
            Ok(())
        } else {
            self.out.flush()
        }
    }
}

/// Whether a record is a puzzle that came with no solution.
fn is_bare_puzzle(record: &Record) -> bool {
    record.solution.is_none() && record.givens().is_ok_and(|grid| grid.cells().contains(&0))
}

fn check_each(mut records: Records, report: &mut Report) -> anyhow::Result<()> {
    while let Some(record) = records.next().transpose()? {
        let is_filled = |next: &Record| matches!(&next.content, Content::Puzzle(grid) if !grid.cells().contains(&0));
        let result = if is_bare_puzzle(&record) && peek(&mut records).is_some_and(is_filled) {
            check(&record, &records.next().context("the input changed")??)
        } else {
            check(&record, &record)
        };
        report.add(result, &mut records)?;
    }
    Ok(())
}

/// Checks grids against puzzles in order, or all against one puzzle.
fn check_pairs(
    mut puzzles: Records,
    mut grids: Records,
    report: &mut Report,
) -> anyhow::Result<()> {
    let mut puzzle = puzzles.next().context("no puzzle to check against")??;
    let is_only_puzzle = peek(&mut puzzles).is_none();
    let mut is_used = false;
    while let Some(grid) = grids.next().transpose()? {
        if is_used && !is_only_puzzle {
            let next = puzzles.next().transpose()?;
            puzzle = next.with_context(|| format!("{}: more grids than puzzles", grid.place))?;
        }
        is_used = true;
        report.add(check(&puzzle, &grid), &mut grids)?;
    }
    if let Some(unanswered) = puzzles.next().transpose()? {
        bail!("{}: more puzzles than grids", unanswered.place);
    }
    Ok(())
}

/// Checks the grid of `filled`, or the solution that came with it, against `puzzle`.
fn check(puzzle: &Record, filled: &Record) -> Result<(), String> {
    let grid = match (&filled.solution, &filled.content) {
        (Some(grid), _) | (None, Content::Puzzle(grid)) => grid.clone(),
        _ => filled.givens().map_err(|fault| fault.to_string())?,
    };
    let givens = puzzle.givens().map_err(|fault| fault.to_string())?;
    let flaw = changed_given(&givens, puzzle.symbols, &grid, filled.symbols)
        .or_else(|| describe_clash(grid.as_puzzle(), filled.symbols))
        .or_else(|| unfilled_cell(&grid))
        .or_else(|| outside_marks(puzzle, &grid));
    let remark = filled
        .remark
        .as_ref()
        .map_or(String::new(), |remark| format!("; {remark}"));
    flaw.map_or(Ok(()), |flaw| {
        Err(format!("{}: {flaw}{remark}", filled.place))
    })
}

/// It compares symbols, since a sparse puzzle may not show which ones it is written in.
fn changed_given(
    givens: &Grid,
    given_in: Symbols,
    grid: &Grid,
    found_in: Symbols,
) -> Option<String> {
    if givens.shape().side() != grid.shape().side() {
        let [puzzle, grid] = [givens, grid].map(|grid| grid.shape().grid_name());
        return Some(format!("the grid is {grid}, but the puzzle is {puzzle}"));
    }
    let mut cells = givens.cells().iter().zip(grid.cells()).enumerate();
    cells.find_map(|(cell, (&given, &found))| {
        let (given, found) = (given_in.symbol(given), found_in.symbol(found));
        (given != '.' && given != found).then(|| {
            let cell = grid.shape().cell_name(cell);
            format!("changed given: {cell} holds {found}, but the puzzle gives {given}")
        })
    })
}

fn unfilled_cell(grid: &Grid) -> Option<String> {
    let cell = grid.cells().iter().position(|&digit| digit == 0)?;
    Some(format!("{} is blank", grid.shape().cell_name(cell)))
}

fn outside_marks(puzzle: &Record, grid: &Grid) -> Option<String> {
    let Content::Marks(marks) = &puzzle.content else {
        return None;
    };
    let mut cells = marks.as_candidates().sets().iter().zip(grid.cells());
    let cell = cells.position(|(set, digit)| set >> (digit - 1) & 1 == 0)?;
    let digit = puzzle.symbols.symbol(grid.cells()[cell]);
    Some(format!(
        "{} holds {digit}, which is not among its pencil marks",
        grid.shape().cell_name(cell)
    ))
}

fn peek(records: &mut Records) -> Option<&Record> {
    records.peek()?.as_ref().ok()
}
