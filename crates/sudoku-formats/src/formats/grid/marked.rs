//! Rows of 9x9 pencil marks with signs on some cells.
//!
//! Forum posts mark the cells of a pattern, as in `*148`, `26a` or `47-8`. SudoCue's `.sdx` puts a
//! `u` before a digit that the player entered.

use sudoku_core::Shape;

use super::row::GridRow;
use crate::Record;
use crate::content::progress::{self, SavedCell, only_digit};

/// The row without its signs, if it has nine lists of candidates and any sign.
pub fn read_row(line: &str, number: u64) -> Option<GridRow> {
    // Most lines show at once that they are not, by a blank or by having no sign.
    let may_be_sign = |byte: u8| !matches!(byte, b'1'..=b'9' | b' ' | b'|');
    if line.len() > 300
        || line.bytes().any(|byte| b".0,".contains(&byte))
        || !line.bytes().any(may_be_sign)
    {
        return None;
    }
    let words = line.split(|c: char| c.is_whitespace() || "|:".contains(c));
    // A sign may stand apart from its cell, but at the start of a line it opens a comment.
    let is_cell = |&(index, word): &(usize, &str)| {
        !word.is_empty() && (index == 0 || !matches!(word, "*" | "#" | "^" | "@"))
    };
    let words = words.enumerate().filter(is_cell).map(|(_, word)| word);
    let cells: Vec<String> = words.clone().map(candidates).collect::<Option<_>>()?;
    let has_signs = words.clone().zip(&cells).any(|(word, cell)| word != cell)
        || (cells.iter().any(|cell| cell.len() > 1) && line.contains(['*', '#', '^', '@']));
    let are_column_names = cells.concat() == "123456789";
    let are_groups = words.clone().all(|word| word.len() == 9);
    if cells.len() != 9 || !has_signs || are_column_names || are_groups {
        return None;
    }
    let is_entered = |word: &str| word.len() == 2 && word.starts_with('u');
    let entered = words.enumerate().filter(|(_, word)| is_entered(word));
    Some(GridRow {
        entered: entered.fold(0, |columns, (column, _)| columns | 1 << column),
        ..GridRow::new(number, cells)
    })
}

/// The digits of a word that is different digits from 1 to 9, and at most a few signs.
fn candidates(word: &str) -> Option<String> {
    if word.len() > 13 {
        return None;
    }
    let is_sign = |c: char| c.is_ascii_graphic() && !c.is_ascii_digit() && !matches!(c, ';' | '_');
    let is_balanced =
        word.matches(['[', '{', '(']).count() == word.matches([']', '}', ')']).count();
    let digits = word.replace(is_sign, "");
    let is_list = |digit| matches!(digit, '1'..='9') && digits.matches(digit).count() == 1;
    let has_few_signs = (1..=9).contains(&digits.len()) && word.len() <= digits.len() + 4;
    (has_few_signs && digits.chars().all(is_list) && is_balanced && word != "-1").then_some(digits)
}

/// Turns the pencil marks of a `.sdx` file into a game in progress.
pub fn with_entries(found: Record, rows: &[GridRow]) -> Record {
    let Some(marks) = found.marks() else {
        return found;
    };
    if marks.shape() != Shape::CLASSIC || rows.iter().all(|row| row.entered == 0) {
        return found;
    }
    let cell = |(index, &set): (usize, &u32)| match only_digit(set) {
        Some(digit) if rows[index / 9].entered >> (index % 9) & 1 == 1 => SavedCell::Entered(digit),
        Some(digit) => SavedCell::Given(digit),
        None => SavedCell::Candidates(set),
    };
    let cells: Vec<SavedCell> = marks.sets().iter().enumerate().map(cell).collect();
    progress::read(&cells, marks.shape())
}
