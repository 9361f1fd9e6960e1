//! The packed boards in SudokuWiki's links, which have two characters for each cell.
//!
//! After `S9B` they are a number in base 36: a given from 1 to 9, an entered digit plus 9, or a set
//! of candidates plus 18. Another first letter stands for a variant. With no prefix they are in
//! base 32: a set of candidates, shifted left to make room for a bit that marks a given.
//! See <https://www.sudokuwiki.org/Sudoku_String_Definitions>.

use sudoku_core::Shape;

use crate::Record;
use crate::content::progress::{self, SavedCell, only_digit, with_singles_entered};
use crate::content::variants;

const SHAPE: Shape = Shape::CLASSIC;
const LENGTH: usize = 2 * SHAPE.cells();

pub fn read(line: &str) -> Option<Record> {
    let line = Some(line).filter(|line| line.len() > 100)?;
    let words = line.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| word.len() > 100).find_map(read_board)
}

fn read_board(word: &str) -> Option<Record> {
    // A large grid may start with the same symbols.
    let has_prefix = Shape::with_cells(word.len()).is_none() && &word[1..3] == "9B";
    let rule = match word.as_bytes()[0] {
        _ if !has_prefix => return read_base_32(word),
        b'S' => return Some(read_base_36(word)),
        b'X' => "diagonal",
        b'J' => "jigsaw",
        b'K' | b'L' | b'M' => "killer",
        b'Q'..=b'Z' => "extra regions",
        _ => return None,
    };
    variants::refuse("the SudokuWiki board", [rule])
}

fn read_base_36(word: &str) -> Record {
    let cell = |number| match number {
        0 => Some(SavedCell::Candidates(0)),
        1..=9 => Some(SavedCell::Given(number as u8)),
        10..=18 => Some(SavedCell::Entered(number as u8 - 9)),
        _ => (number - 18 <= SHAPE.all_digits()).then_some(SavedCell::Candidates(number - 18)),
    };
    match cells(&word[3..], 36, cell) {
        Some(cells) => progress::read(&cells, SHAPE),
        None => Record::unreadable(word, "the SudokuWiki board (S9B) is damaged or cut short"),
    }
}

fn read_base_32(word: &str) -> Option<Record> {
    let cell = |number: u32| match number & 1 {
        1 => only_digit(number >> 1).map(SavedCell::Given),
        _ => Some(SavedCell::Candidates(number >> 1)),
    };
    let cells = cells(word, 32, cell).filter(|_| word.contains(char::is_alphabetic))?;
    Some(progress::read(&with_singles_entered(&cells, SHAPE), SHAPE))
}

fn cells(text: &str, base: u32, cell: impl Fn(u32) -> Option<SavedCell>) -> Option<Vec<SavedCell>> {
    let starts = (text.len() == LENGTH).then(|| (0..LENGTH).step_by(2))?;
    let read = |start| cell(u32::from_str_radix(&text[start..start + 2], base).ok()?);
    starts.map(read).collect()
}
