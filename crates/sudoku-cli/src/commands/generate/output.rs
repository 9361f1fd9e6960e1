//! Writing generated puzzles.

use serde::Serialize;
use sudoku_core::symbol;
use sudoku_kit::{Generated, Puzzle, Symbols};

use crate::options::Format;
use crate::table::Table;

const COLUMNS: [&str; 7] = [
    "puzzle", "solution", "clues", "hints", "minimal", "seed", "index",
];

pub struct Writer {
    pub table: Table,
    format: Format,
    with_solution: bool,
    seed: u64,
}

/// A removed cell, numbered from 1, with its digit.
#[derive(Serialize)]
struct Hint {
    row: u8,
    column: u8,
    digit: u8,
}

impl Writer {
    pub fn new(format: Format, with_solution: bool, seed: u64) -> Writer {
        Writer {
            table: Table::new(format, &COLUMNS, &[]),
            format,
            with_solution,
            seed,
        }
    }

    pub fn write(&self, generated: &Generated, text: &mut Vec<u8>) {
        let Generated {
            puzzle, solution, ..
        } = generated;
        if matches!(self.format, Format::Line | Format::Grid) {
            let solution = solution.as_ref().filter(|_| self.with_solution);
            let grids = (puzzle.content(), solution.map(Puzzle::cells));
            return crate::grids::write(self.format, grids, Symbols::Standard, text);
        }
        let row = (self
            .table
            .row(text)
            .cells(puzzle.cells(), Symbols::Standard))
        .cells(solution.as_ref().map(Puzzle::cells), Symbols::Standard)
        .number((puzzle.cells().len() - generated.holes.len()) as u64);
        let row = match self.format {
            Format::Jsonl => row.json(&hints(generated).collect::<Vec<_>>()),
            _ => row.text(spell(hints(generated)).trim_end()),
        };
        let row = row.text(generated.minimality.name());
        row.number(self.seed).number(generated.index).end();
    }
}

fn hints(generated: &Generated) -> impl Iterator<Item = Hint> {
    let shape = generated.puzzle.shape();
    generated.solution.iter().flat_map(move |solution| {
        generated.holes.iter().map(move |&cell| Hint {
            row: shape.row_of(cell) as u8 + 1,
            column: shape.column_of(cell) as u8 + 1,
            digit: solution.cells()[cell],
        })
    })
}

/// As `r4c7=9 r1c2=3 `. With `write!`, the hints would cost a good part of what the puzzle does.
fn spell(hints: impl Iterator<Item = Hint>) -> String {
    let mut text = String::with_capacity(512);
    for hint in hints {
        for (letter, number) in [('r', hint.row), ('c', hint.column)] {
            text.push(letter);
            text.extend((number >= 10).then(|| char::from(b'0' + number / 10)));
            text.push(char::from(b'0' + number % 10));
        }
        text.extend(['=', symbol(hint.digit), ' ']);
    }
    text
}
