//! The job of the `file` model for a solver that is not a program: the harness reads its puzzles
//! from a file and writes its solutions to another, and that is part of its time.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

use sudoku_core::Answers;
use sudoku_formats::{Block, Format, ReadOptions, Reader, Symbols};
use sudoku_runner::{PuzzleKind, PuzzleList, Puzzles};

use crate::clock::Clock;
use crate::saved::{FailureKind, SolverFailure};

/// The puzzles that are read, solved and written at a time.
const BLOCK: usize = 8192;

/// Fills in the answers, and returns the time from the file of puzzles to the file of solutions.
pub(crate) fn run(
    puzzles: Puzzles<'_>,
    answers: &mut Answers,
    clock: &Clock,
    mut time_batch: impl FnMut(Puzzles<'_>, &mut Answers) -> Result<Duration, SolverFailure>,
) -> Result<Duration, SolverFailure> {
    let folder = tempfile::tempdir().map_err(cannot_use_files)?;
    let [input, output] = ["puzzles.txt", "solutions.txt"].map(|it| folder.path().join(it));
    fs::write(&input, puzzles.to_string()).map_err(cannot_use_files)?;
    let mut options = ReadOptions::default();
    (options.shape, options.symbols) = (Some(puzzles.shape()), Some(Symbols::Standard));
    options.format = (puzzles.kind() == PuzzleKind::Variants).then_some(Format::Lines);
    let (opened, mut total) =
        clock.time_solver(|| (Reader::open(&input, &options), File::create(output)));
    let mut reader = opened.0.map_err(cannot_use_files)?;
    let mut writer = opened.1.map_err(cannot_use_files)?;

    let (outcomes, solutions) = answers.slots_for(puzzles.givens());
    let mut slots = (outcomes.iter_mut()).zip(solutions.chunks_mut(puzzles.shape().cells()));
    let (mut block, mut solved, mut text) = (Block::default(), Answers::new(), Vec::new());
    loop {
        let (list, reading) = clock.time_solver(|| {
            block.clear();
            let filled = reader.fill(&mut block, BLOCK);
            filled.map(|()| (puzzles.kind() != PuzzleKind::Grids).then(|| list_of(&block)))
        });
        let list = list.map_err(cannot_use_files)?;
        if block.is_empty() {
            return Ok(total);
        }
        let read = (list.as_ref()).map_or(block.puzzles().into(), PuzzleList::as_puzzles);
        solved.reset(read.givens());
        let solving = time_batch(read, &mut solved)?;
        solved.slots_for(read.givens());
        let (written, writing) = clock.time_solver(|| {
            write_lines(&solved, &mut text);
            writer.write_all(&text)
        });
        written.map_err(cannot_use_files)?;
        total += reading + solving + writing;
        for (index, (outcome, solution)) in (0..read.len()).zip(&mut slots) {
            *outcome = solved.outcomes()[index];
            solution.copy_from_slice(solved.solution(index));
        }
    }
}

fn list_of(block: &Block) -> PuzzleList {
    let mut list = PuzzleList::new(block.puzzles().shape());
    let problems = block.entries().filter_map(|entry| entry.content.ok());
    problems.for_each(|problem| list.push(problem));
    list
}

fn write_lines(answers: &Answers, text: &mut Vec<u8>) {
    text.clear();
    for (index, outcome) in answers.outcomes().iter().enumerate() {
        match outcome.solutions {
            0 => text.extend(b"none"),
            _ => Symbols::Standard.append(answers.solution(index), text),
        }
        text.push(b'\n');
    }
}

fn cannot_use_files(cause: impl Error) -> SolverFailure {
    SolverFailure::new(
        FailureKind::Skipped,
        format!("cannot use a temporary file: {cause}"),
    )
}
