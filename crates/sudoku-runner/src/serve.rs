//! The child's side of the protocol, for a Rust engine.
//!
//! `scripts/compare-builds` compiles this file alone into earlier commits, so it uses nothing but
//! the released API of `sudoku-core`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use std::time::{Duration, Instant};

use sudoku_core::{
    Answers, Batch, Candidates, Engine, Grid, Limits, Outcome, Shape, Solver, Stop, symbol,
};

/// Answers requests with an engine until the input ends. The error names the line that it refused.
///
/// ```
/// # use sudoku_core::*;
/// # struct Pessimist;
/// # impl Solver for Pessimist {
/// #     fn solve(&mut self, _: Puzzle<'_>, _: &Limits, _: &mut [u8]) -> Outcome {
/// #         Outcome::new(0, Stop::Exhausted)
/// #     }
/// # }
/// let engine = Engine::new("pessimist", "finds nothing", |_| Pessimist);
/// let mut reply = Vec::new();
/// sudoku_runner::serve(&engine, &b"solve 1 2 2 2 0\n11..............\n"[..], &mut reply)?;
/// assert!(String::from_utf8_lossy(&reply).contains("\n0 - 0\ntime "));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn serve(engine: &Engine, input: impl BufRead, output: impl Write) -> io::Result<()> {
    if let Some(reason) = engine.unavailable_reason() {
        let name = engine.name();
        return Err(io::Error::other(format!("{name} is unavailable: {reason}")));
    }
    let mut output = BufWriter::with_capacity(1 << 16, output);
    let (least, most) = engine.sides().into_inner();
    let marks = if engine.has(sudoku_core::Feature::Candidates) {
        " marks=yes"
    } else {
        ""
    };
    writeln!(
        output,
        "sudoku-runner 1 sides={least}-{most} timeout=self{marks}"
    )?;
    output.flush()?;

    let mut lines = Lines {
        input,
        line: String::new(),
        number: 0,
    };
    let (mut solvers, mut answers) = (HashMap::new(), Answers::new());
    while lines.advance()? {
        let request = Request::read(&mut lines).map_err(|cause| lines.refuse(&*cause))?;
        let solver = match solvers.entry(request.shape) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let built = engine.build(request.shape);
                entry.insert(built.map_err(|cause| lines.refuse(&cause))?)
            }
        };
        let time = request.answer(solver.as_mut(), &mut answers);
        let time = time.map_err(|cause| lines.refuse(&*cause))?;
        for (index, outcome) in answers.outcomes().iter().enumerate() {
            write_answer(&mut output, outcome, answers.solution(index))?;
        }
        writeln!(output, "time {}", time.as_nanos())?;
        output.flush()?;
    }
    Ok(())
}

struct Lines<R> {
    input: R,
    line: String,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    /// Reads the next line, if there is one.
    fn advance(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.number += 1;
        Ok(self.input.read_line(&mut self.line)? > 0)
    }

    fn refuse(&self, cause: &dyn Error) -> io::Error {
        let message = format!("line {} of the requests: {cause}", self.number);
        io::Error::new(io::ErrorKind::InvalidData, message)
    }
}

struct Request {
    shape: Shape,
    limits: Limits,
    /// The cells of all its puzzles. They are blank where the puzzles are pencil marks.
    cells: Vec<u8>,
    /// The candidates of each cell, if the puzzles are pencil marks.
    marks: Vec<u32>,
}

impl Request {
    /// Parses the current line as a header, and reads the puzzles that follow it.
    fn read(lines: &mut Lines<impl BufRead>) -> Result<Request, Box<dyn Error>> {
        let words = lines.line.strip_prefix("solve ").unwrap_or_default();
        let numbers: Result<Vec<u64>, _> = words.split_whitespace().map(str::parse).collect();
        let Ok(&[count, rows, columns, limit, timeout]) = numbers.as_deref() else {
            return Err("expected `solve COUNT BOX_ROWS BOX_COLUMNS LIMIT TIMEOUT`".into());
        };
        let shape = Shape::new(rows.try_into()?, columns.try_into()?)?;
        let limits = Limits::new(if limit == 0 { Limits::ALL } else { limit })
            .with_timeout((timeout > 0).then(|| Duration::from_nanos(timeout)));
        let (mut cells, mut marks) = (Vec::new(), Vec::new());
        for _ in 0..count {
            if !lines.advance()? {
                return Err(format!("the input ends within a request of {count} puzzles").into());
            }
            let line = lines.line.trim_end();
            if line.len() == shape.cells() * shape.side() {
                marks.extend(line.as_bytes().chunks(shape.side()).map(candidate_set));
                cells.resize(cells.len() + shape.cells(), 0);
            } else {
                cells.extend_from_slice(Grid::parse(shape, line)?.cells());
            }
        }
        if !marks.is_empty() && marks.len() != cells.len() {
            return Err("a request holds grids or pencil marks, and not both".into());
        }
        Ok(Request {
            shape,
            limits,
            cells,
            marks,
        })
    }

    /// Makes the calls that a benchmark makes on an engine in its own process, and times them.
    fn answer(
        &self,
        solver: &mut dyn Solver,
        answers: &mut Answers,
    ) -> Result<Duration, Box<dyn Error>> {
        let (puzzles, limits) = (Batch::new(self.shape, &self.cells)?, &self.limits);
        let marks = self.marks.chunks(self.shape.cells());
        let marks = marks.map(|sets| Candidates::new(self.shape, sets));
        let marks = marks.collect::<Result<Vec<_>, _>>()?;
        answers.reset(puzzles);
        let (outcomes, solutions) = answers.slots_for(puzzles);
        let start = Instant::now();
        if !marks.is_empty() {
            let solutions = solutions.chunks_mut(self.shape.cells());
            for ((outcome, solution), candidates) in outcomes.iter_mut().zip(solutions).zip(marks) {
                let solved = solver.solve_candidates(candidates, limits, solution);
                *outcome = solved.ok_or("this solver takes no pencil marks")?;
            }
        } else if let [outcome] = outcomes {
            *outcome = solver.solve(puzzles.get(0), limits, solutions);
        } else {
            solver.solve_batch(puzzles, limits, answers);
        }
        Ok(start.elapsed())
    }
}

/// A cell's pencil marks have a character for each digit, which is `.` if the digit is ruled out.
fn candidate_set(characters: &[u8]) -> u32 {
    let bits = characters.iter().rev().map(|&mark| u32::from(mark != b'.'));
    bits.fold(0, |set, bit| set << 1 | bit)
}

fn write_answer(output: &mut impl Write, outcome: &Outcome, solution: &[u8]) -> io::Result<()> {
    let grid = match outcome.solutions {
        0 => "-".to_owned(),
        _ => solution.iter().map(|&digit| symbol(digit)).collect(),
    };
    let ending = match outcome.stop {
        Stop::Timeout => " timeout",
        _ => "",
    };
    let (solutions, guesses) = (outcome.solutions, outcome.guesses);
    writeln!(output, "{solutions} {grid} {guesses}{ending}")
}
