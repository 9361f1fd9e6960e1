//! The tag before a line of cells that would otherwise be read as another puzzle.
//!
//! It is the shape of the boxes and a colon, as in `3x2:`. Symbols that the cells do not show come
//! after a slash, as in `3x3/0-F:`.

use sudoku_core::Shape;

use crate::Symbols;
use crate::content::cells::detect_symbols;
use crate::content::expect::Expect;

/// Whether these are the boxes that a grid of their size is taken to have.
#[inline]
pub fn is_usual(shape: Shape) -> bool {
    shape == Shape::CLASSIC || Shape::with_side(shape.side()) == Some(shape)
}

/// The tag that these cells need, or nothing.
pub fn needed(cells: &str, shape: Shape, symbols: Symbols) -> String {
    let side = shape.side();
    let detected = || detect_symbols(&cells.chars().collect::<Vec<_>>(), side);
    // A 4x4 in letters passes for a row, and its pencil marks for an 8x8 if a cell has none.
    let has_empty_cell = || cells.len() == 64 && cells.as_bytes().chunks(4).any(|it| it == b"....");
    if symbols != Symbols::Standard && (side == 4 || symbols != detected()) {
        format!("{shape}/{symbols}:")
    } else if !is_usual(shape) || (side == 4 && has_empty_cell()) {
        format!("{shape}:")
    } else {
        String::new()
    }
}

/// The text after its tag, and what the tag says. One that does not fit its cells is just a label.
pub fn strip<'a>(text: &'a str, expect: &Expect) -> Option<(&'a str, Expect)> {
    let (tag, rest) = text.trim_start().split_once(':')?;
    let (shape, symbols) = tag.split_once('/').unwrap_or((tag, ""));
    let shape: Shape = shape.parse().ok()?;
    let mut expect = expect.or_shape(shape);
    expect.symbols = expect.symbols.or(symbols.parse().ok());
    let length = rest.split([' ', '\t', ',']).next()?.len();
    let lengths = [shape.cells(), shape.cells() * shape.side()];
    lengths.contains(&length).then_some((rest, expect))
}
