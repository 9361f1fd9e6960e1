//! Puzzles in the formats that are not tables: one line each, or drawn.

use sudoku_formats::{Held, drawn_grid};
use sudoku_kit::Puzzle;

use crate::options::Format;

/// Appends a puzzle, then its solution if there is one to write. Pencil marks are never drawn.
pub fn write(format: Format, puzzle: &Puzzle, solution: Option<&Puzzle>, text: &mut Vec<u8>) {
    let separator = if format == Format::Grid { b'\n' } else { b' ' };
    for (grid, before) in [(Some(puzzle), None), (solution, Some(separator))] {
        let Some(grid) = grid else { break };
        text.extend(before);
        match grid.content() {
            Held::Puzzle(givens) if format == Format::Grid => {
                text.extend(drawn_grid(givens, grid.symbols()).bytes());
            }
            Held::Puzzle(givens) => grid.symbols().append(givens.cells(), text),
            _ => text.extend(grid.to_string().bytes()),
        }
    }
    text.push(b'\n');
}
