//! Puzzles in the formats that are not tables: one line each, or drawn.

use sudoku_core::Problem;
use sudoku_formats::{Entry, Symbols, append_line, drawn_grid, read_cells, solution_line};

use crate::options::Format;

/// Appends a puzzle, then its solution if one is given. Only plain givens are drawn.
#[inline]
pub fn write(
    format: Format,
    (puzzle, solution): (Problem<'_>, Option<&[u8]>),
    symbols: Symbols,
    text: &mut Vec<u8>,
) {
    if let Some(givens) = puzzle.plain().filter(|_| format == Format::Grid) {
        let solution = solution.and_then(|it| sudoku_core::Puzzle::new(givens.shape(), it).ok());
        for grid in [givens].into_iter().chain(solution) {
            text.extend(drawn_grid(grid, symbols).bytes().chain(*b"\n"));
        }
        return;
    }
    append_line(puzzle, symbols, text);
    if let Some(solution) = solution {
        text.push(b' ');
        symbols.append(solution, text);
    }
    text.push(b'\n');
}

/// Appends a grid in the shape and the symbols of a record, with a tag if its boxes are unusual.
#[inline]
pub fn append_solution(cells: &[u8], entry: &Entry<'_>, text: &mut Vec<u8>) {
    let is_classic = cells.len() == 81 && entry.symbols == Symbols::Standard;
    let problem = entry.content.ok().filter(|_| !is_classic);
    match problem.and_then(|it| sudoku_core::Puzzle::new(it.shape(), cells).ok()) {
        Some(grid) => text.extend(solution_line(grid, entry.symbols).bytes()),
        None => entry.symbols.append(cells, text),
    }
}

/// The cells of the grid that a field of a record holds, alone or among other things.
#[inline]
pub fn in_field(field: &[u8], entry: &Entry<'_>) -> Option<Vec<u8>> {
    let shape = entry.content.ok().map(|it| it.shape());
    let (shape, mut cells) = (shape.filter(|it| field.len() >= it.cells())?, Vec::new());
    // A string inside a JSON value still has its escapes.
    let text = String::from_utf8_lossy(field).replace("\\n", "\n");
    read_cells(text.as_bytes(), shape, entry.symbols, &mut cells).ok()?;
    Some(cells)
}
