//! Writing generated puzzles.

use serde::Serialize;
use sudoku_core::symbol;
use sudoku_kit::{Cell, Generated, Grade, Puzzle, Symbols};

use crate::grids;
use crate::options::Format;
use crate::table::OutputTable;

/// What is written beside each puzzle, where the format has room for it.
#[derive(Clone, Copy)]
pub struct Extras {
    /// In `line` and `grid`. Tables always have it.
    pub solution: bool,
    pub hints: bool,
    pub grade: bool,
    /// The Sudoku Explainer ratings, in tables.
    pub se: bool,
}

pub struct PuzzleWriter {
    pub table: OutputTable,
    format: Format,
    extras: Extras,
    seed: u64,
}

/// A removed cell, numbered from 1, with its digit.
#[derive(Serialize)]
struct RemovedClue {
    row: u8,
    column: u8,
    digit: u8,
}

impl PuzzleWriter {
    pub fn new(format: Format, extras: Extras, seed: u64) -> PuzzleWriter {
        let mut columns = vec!["puzzle", "solution", "clues"];
        columns.extend(extras.hints.then_some("hints"));
        columns.extend(["minimal", "seed", "index"]);
        columns.extend(extras.grade.then_some("grade"));
        columns.extend(["er", "ep", "ed"].iter().filter(|_| extras.se));
        PuzzleWriter {
            table: OutputTable::new(format, &columns, &[]),
            format,
            extras,
            seed,
        }
    }

    pub fn write(&self, generated: &Generated, text: &mut Vec<u8>) {
        let (puzzle, extras) = (&generated.puzzle, self.extras);
        let solution = generated.solution.as_ref().map(Puzzle::cells);
        let grade = generated.grade.filter(|_| extras.grade).map(Grade::name);
        if matches!(self.format, Format::Line | Format::Grid) {
            // The reader takes a word after a line, or a comment before a grid, as a label.
            if let (Format::Grid, Some(grade)) = (self.format, grade) {
                text.extend(format!("# {grade}\n").bytes());
            }
            let grids = (puzzle.problem(), solution.filter(|_| extras.solution));
            grids::write(self.format, grids, Symbols::Standard, text);
            if let (Format::Line, Some(grade)) = (self.format, grade) {
                text.pop();
                text.extend(format!(" {grade}\n").bytes());
            }
            return;
        }
        let row = (self.table.row(text)).problem(puzzle.problem(), Symbols::Standard);
        let row = match &generated.solution {
            Some(solution) => row.problem(solution.problem(), Symbols::Standard),
            None => row.text(None),
        };
        let row = row.number((puzzle.cells().len() - generated.holes.len()) as u64);
        let row = match self.format {
            _ if !extras.hints => row,
            Format::Jsonl => row.json(&hints(generated).collect::<Vec<_>>()),
            _ => row.raw(|text| spell(hints(generated), text)),
        };
        let row = row.text(generated.minimality.name());
        let row = row.number(self.seed).number(generated.index);
        let row = if extras.grade { row.text(grade) } else { row };
        let scores = generated.se.iter().flat_map(|it| [it.er, it.ep, it.ed]);
        scores
            .fold(row, |row, score| row.json(&f64::from(score)))
            .end();
    }
}

fn hints(generated: &Generated) -> impl Iterator<Item = RemovedClue> {
    let shape = generated.puzzle.shape();
    generated.solution.iter().flat_map(move |solution| {
        generated.holes.iter().map(move |&cell| {
            let (Cell(row, column), digit) = (Cell::new(shape, cell), solution[cell]);
            RemovedClue { row, column, digit }
        })
    })
}

/// Appends `r4c7=9 r1c2=3`, which needs no quotes in CSV.
fn spell(hints: impl Iterator<Item = RemovedClue>, text: &mut Vec<u8>) {
    for (index, hint) in hints.enumerate() {
        text.extend((index > 0).then_some(b' '));
        Cell(hint.row, hint.column).append_to(text);
        text.extend([b'=', symbol(hint.digit) as u8]);
    }
}
