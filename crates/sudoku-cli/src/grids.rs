//! Puzzles in the formats that are not tables: one line each, or drawn.

use sudoku_formats::{Held, Symbols, drawn_grid, marks_line};

use crate::options::Format;

/// Appends a puzzle, then its solution if one is given. Pencil marks are one line in any format.
#[inline]
pub fn write(
    format: Format,
    (puzzle, solution): (Held<'_>, Option<&[u8]>),
    symbols: Symbols,
    text: &mut Vec<u8>,
) {
    match puzzle {
        Held::Puzzle(givens) if format == Format::Grid => {
            let solution =
                solution.and_then(|it| sudoku_core::Puzzle::new(givens.shape(), it).ok());
            for grid in [givens].into_iter().chain(solution) {
                text.extend(drawn_grid(grid, symbols).bytes().chain(*b"\n"));
            }
            return;
        }
        Held::Puzzle(givens) => append(givens.cells(), symbols, text),
        Held::Marks(marks) => text.extend(marks_line(marks, symbols).bytes()),
        _ => {}
    }
    if let Some(solution) = solution {
        text.push(b' ');
        append(solution, symbols, text);
    }
    text.push(b'\n');
}

#[inline]
fn append(cells: &[u8], symbols: Symbols, text: &mut Vec<u8>) {
    match <&[u8; 81]>::try_from(cells) {
        // With a fixed length and no letters, this is a tenth of the instructions.
        Ok(cells) if symbols == Symbols::Standard => {
            text.extend(
                cells
                    .iter()
                    .map(|&digit| b'0' + digit - 2 * u8::from(digit == 0)),
            );
        }
        _ => symbols.append(cells, text),
    }
}
