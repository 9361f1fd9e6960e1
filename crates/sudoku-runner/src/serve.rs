//! The child's side of the protocol, for a Rust engine.

use std::cell::Cell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, Write};
use std::time::{Duration, Instant};

use sudoku_core::{Answers, Engine, Feature, Limits, Problem, Solver};

use crate::{PuzzleKind, Puzzles, protocol, time_on_core};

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
    write!(output, "sudoku-runner 1 sides={least}-{most} timeout=self")?;
    let declared = |feature, word| if engine.has(feature) { word } else { "" };
    let marks = declared(Feature::Candidates, " marks=yes");
    writeln!(output, "{marks}{}", declared(Feature::Rules, " rules=yes"))?;
    output.flush()?;

    let on_core = std::env::var_os(protocol::CLOCK_VARIABLE).is_some_and(|it| it == "cpu");
    let number = Cell::new(0u64);
    let mut lines = input.lines().inspect(|_| number.update(|it| it + 1));
    let refuse = |cause: &dyn Display| {
        let message = format!("line {} of the requests: {cause}", number.get());
        io::Error::new(io::ErrorKind::InvalidData, message)
    };
    let (mut solvers, mut answers) = (HashMap::new(), Answers::new());
    while let Some(header) = lines.next() {
        let request = protocol::parse_request(&header?, &mut lines);
        let (list, limits) = request.map_err(|it| refuse(&it))?;
        let puzzles = list.as_puzzles();
        let solver = match solvers.entry(puzzles.shape()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let built = engine.build(puzzles.shape());
                entry.insert(built.map_err(|it| refuse(&it))?)
            }
        };
        let time = solve(solver.as_mut(), puzzles, &limits, &mut answers, on_core);
        let time =
            time.ok_or_else(|| refuse(&format!("this solver takes no {}", puzzles.kind())))?;
        for (index, outcome) in answers.outcomes().iter().enumerate() {
            protocol::write_answer(&mut output, outcome, answers.solution(index))?;
        }
        writeln!(output, "time {}", time.as_nanos())?;
        output.flush()?;
    }
    Ok(())
}

/// Makes the calls that a benchmark makes on an engine in its own process, and times them.
fn solve(
    solver: &mut dyn Solver,
    puzzles: Puzzles<'_>,
    limits: &Limits,
    answers: &mut Answers,
    on_core: bool,
) -> Option<Duration> {
    answers.reset(puzzles.givens());
    if puzzles.kind() == PuzzleKind::Grids && puzzles.len() != 1 {
        return Some(
            time(on_core, || {
                solver.solve_batch(puzzles.givens(), limits, answers)
            })
            .1,
        );
    }
    let problems: Vec<Problem> = puzzles.iter().collect();
    let (outcomes, solutions) = answers.slots_for(puzzles.givens());
    let slots = (outcomes.iter_mut()).zip(solutions.chunks_mut(puzzles.shape().cells()));
    let (solved, time) = time(on_core, || {
        for (problem, (outcome, solution)) in problems.iter().zip(slots) {
            *outcome = problem.solve(solver, limits, solution)?;
        }
        Some(())
    });
    solved.and(Some(time))
}

fn time<T>(on_core: bool, work: impl FnOnce() -> T) -> (T, Duration) {
    if on_core {
        return time_on_core(work);
    }
    let start = Instant::now();
    (work(), start.elapsed())
}
