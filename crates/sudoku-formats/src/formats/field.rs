//! A CSV field or a JSON string, which holds at most one puzzle.

use sudoku_core::{ClassicLine, Shape};

use super::oneline::{has_spaces_for_blanks, holds_puzzle_word, read_separated, read_words};
use super::tag;
use crate::content::cells::{read_string, scientific_digits};
use crate::content::columns::Holding;
use crate::content::expect::Expect;
use crate::content::text::{is_digit_or_blank, plain};
use crate::content::{prose, reply};
use crate::{BorrowedReader, ReadOptions, Record, Symbols, Unreadable, variant};

/// Appends the cells of the grid in a reply to a puzzle of this shape and these symbols, and gives
/// the symbols that they were written in. Every front end reads a prediction with this.
///
/// Only what the reply marks as its answer counts, if it marks any. The grid may be one word,
/// drawn, or an array. Of several, the last full one is taken, or else the last.
///
/// ```
/// use sudoku_formats::{Symbols, read_cells};
///
/// let (shape, mut cells) = ("2x2".parse()?, Vec::new());
/// let reply = b"It is:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
/// assert!(read_cells(reply, shape, Symbols::Standard, &mut cells).is_ok());
/// assert_eq!(cells[4..8], [3, 4, 1, 2]);
/// assert!(read_cells(b"I give up", shape, Symbols::Standard, &mut cells).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_cells(
    text: &[u8],
    shape: Shape,
    symbols: Symbols,
    cells: &mut Vec<u8>,
) -> Result<Symbols, Unreadable> {
    if (shape, symbols) == (Shape::CLASSIC, Symbols::Standard)
        && let Some(digits) = ClassicLine::parse(text)
    {
        cells.extend(*digits);
        return Ok(symbols);
    }
    let (text, mut expect) = (plain(text), Expect::exactly(shape, symbols));
    // A large puzzle with few givens may not show its symbols.
    expect
        .symbols
        .take_if(|it| *it == Symbols::Standard && shape.side() > 9);
    let mut found = read_answer(&text, &expect);
    let answer = reply::final_part(&text);
    if !found.is_readable() && answer.matches(char::is_numeric).count() >= shape.cells() / 2 {
        // It may be a whole file in some format.
        let options = ReadOptions {
            shape: expect.shape,
            symbols: expect.symbols,
            ..ReadOptions::default()
        };
        let mut records = BorrowedReader::new(answer.as_bytes(), "", &options);
        if let (Some(Ok(only)), None) = (records.next(), records.next())
            && only.is_readable()
        {
            found = only;
        }
    }
    if let Some(grid) = found.content?.grid().filter(|grid| grid.shape() == shape) {
        cells.extend(grid.cells());
        return Ok(found.symbols);
    }
    let cause = format!("it is no {} grid", shape.grid_name());
    Record::unreadable(&text, cause).content.map(|_| symbols)
}

/// Reads a field that is nothing but the cells of a 9x9, or cells after a tag.
fn read_one_word(text: &str, expect: &Expect) -> Option<Record> {
    if ClassicLine::parse(text.as_bytes()).is_some() {
        return Some(read_string(text, expect));
    }
    let (cells, expect) = tag::strip(bare(text), expect)?;
    (!cells.contains(' ')).then(|| read_string(cells, &expect))
}

/// Reads a field that should hold a solution, perhaps at the end of the reasoning that led to it.
pub fn read_answer(text: &str, expect: &Expect) -> Record {
    if let Some(found) = read_one_word(text, expect) {
        return found;
    }
    let text = reply::final_part(text);
    if text.trim().is_empty() {
        return Record::unreadable("", "the answer is missing");
    }
    let last = || prose::has_words(text).then(|| prose::grids(text, expect).pop())?;
    let found = prose::answer(text, expect).or_else(last);
    found.unwrap_or_else(|| read_field(text, expect))
}

/// Reads a field that should hold a puzzle.
pub fn read_field(text: &str, expect: &Expect) -> Record {
    if let Some(found) = read_one_word(text, expect) {
        return found;
    }
    let separated = read_separated(text, expect);
    if let Some(found) = separated.as_ref().filter(|found| found.is_readable()) {
        return found.clone();
    }
    let mut words = read_words(text, expect).map(|mut found| found.swap_remove(0));
    if let Some(found) = words.take_if(|found| found.states_its_rules) {
        return found;
    }
    let is_prose = prose::has_words(text);
    if is_prose
        && !text.contains("://")
        && let Some(found) = prose::puzzle(text, expect)
    {
        return found;
    }
    let drawn = || prose::grids(text, expect).pop();
    (words.or_else(drawn).or(separated)).unwrap_or_else(|| match bare(text) {
        "" => Record::unreadable("", "the puzzle is missing"),
        bare if is_prose || (bare.len() < 13 && !bare.chars().all(is_digit_or_blank)) => {
            Record::not_a_puzzle(bare)
        }
        bare => read_string(bare, expect),
    })
}

/// Whether a field is a puzzle, perhaps a damaged one, and little else.
pub fn is_puzzle_field(text: &str) -> bool {
    if variant::is_spread_out(text.trim()) {
        return true;
    }
    let bare = bare(text);
    let is_one_word = !bare.contains(|c: char| c.is_whitespace() || ",;|".contains(c));
    if is_one_word || bare.contains("://") {
        return holds_puzzle_word(bare);
    }
    let expect = Expect::default();
    scientific_digits(bare).is_some()
        || has_spaces_for_blanks(text)
        || read_separated(bare, &expect).is_some_and(|found| found.is_readable())
        || (!prose::has_words(bare)
            && bare.contains('\n')
            && !prose::grids(bare, &expect).is_empty())
}

/// What a field holds, counting a grid inside its sentences.
pub fn holds(text: &str) -> Holding {
    let expect = Expect::default();
    let has_grid = is_puzzle_field(text)
        || (prose::has_words(text) && !prose::grids(text, &expect).is_empty());
    match has_grid.then(|| read_field(text, &expect).is_full()) {
        Some(true) => Holding::FullGrid,
        Some(false) => Holding::Puzzle,
        None if text.is_empty() => Holding::Nothing,
        None => Holding::Text,
    }
}

/// A field without the quotes by which a spreadsheet is told to keep it as text.
fn bare(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'', '='])
}
