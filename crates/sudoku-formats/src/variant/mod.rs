//! The formats that can state the rules of a variant.
//!
//! Each reader fills a [`Draft`](draft::Draft), and refuses by name whatever it does not understand.

mod draft;
pub mod iss;
#[cfg(feature = "json")]
pub mod json;
mod link;
mod one_line;
mod solo;

use sudoku_core::Grid;

use crate::Record;
use crate::content::expect::Expect;
use crate::content::text::is_one_of;
use crate::formats::tag;
pub use one_line::may_be_layout;

/// Reads a line that has a puzzle in one of these formats, perhaps between a name and a solution.
#[inline]
pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    // Each format but the jigsaw line has a capital or one of a few signs. With no early exit, this
    // pass compiles to vector instructions.
    let is_sign = |byte| matches!(byte, b'#'..=b'%' | b'/' | b':'..=b'^' | b'~');
    let has_sign = line.bytes().fold(false, |has, byte| has | is_sign(byte));
    (has_sign || line.len() >= 2 * 81).then(|| read_any(line, expect))?
}

fn read_any(line: &str, expect: &Expect) -> Option<Record> {
    let mut found = (iss::read(line, expect))
        .or_else(|| link::read(line, expect))
        .or_else(|| one_line::read(line, expect))
        .or_else(|| solo::read(line, expect))?;
    let words = line.split(|c: char| c.is_whitespace() || is_one_of(c, ",;|\""));
    if let Some(shape) = found.shape() {
        let words = words.map(|word| tag::strip(word, expect).map_or(word, |it| it.0));
        let grids = words.filter(|it| it.len() == shape.cells() && !one_line::is_layout(it));
        let mut grids = grids.filter_map(|word| Grid::parse(shape, word).ok());
        found.solution = grids
            .rfind(|it| !it.cells().contains(&0))
            .or(found.solution);
    }
    Some(found)
}

/// Whether a line is one puzzle whose commas would pass for a table's.
pub fn has_own_commas(line: &str) -> bool {
    line.contains(',')
        && !line.contains(['\t', '"', ';', '|'])
        && line
            .split(' ')
            .any(|word| one_line::is_pointers(word) || solo::is_variant_id(word))
}

/// Whether a field is one puzzle, although it has the white space or the signs that part words.
pub fn is_spread_out(field: &str) -> bool {
    let is_iss = || field.starts_with(['.', '#']) && iss::read(field, &Expect::default()).is_some();
    one_line::is_pointers(field)
        || has_own_commas(field)
        || (field.contains([' ', '\n']) && is_iss())
}
