//! Grids inside sentences, as in a prompt for a language model and in its reply.

use sudoku_core::Shape;

use super::cells::{as_character, read_cells, read_string};
use super::expect::Expect;
use super::text::{is_digit_or_blank, is_one_of};
use crate::Record;

/// The readable grids in a text, in order: in one word, drawn, or written as an array.
pub fn grids(text: &str, expect: &Expect) -> Vec<Record> {
    let tokens = tokens(text);
    // Single cells may have one or two characters. Groups of cells are all of one length.
    let runs = tokens.chunk_by(|a, b| a.map(|a| a.len().max(2)) == b.map(|b| b.len().max(2)));
    let read = |run: &[Option<&str>]| {
        let run: Vec<&str> = run.iter().copied().collect::<Option<_>>()?;
        let length = run[0].len();
        if length > Shape::MAX_SIDE || (length > 9 && run.len() != length) {
            return Some(run.iter().map(|word| read_string(word, expect)).collect());
        }
        let grid = match Shape::with_cells(run.len() * length) {
            _ if length <= 2 => read_cells(&run, expect),
            Some(shape) if shape.side().is_multiple_of(length) => {
                read_string(&run.concat(), expect)
            }
            _ => return None,
        };
        Some(vec![grid])
    };
    let found = runs.filter_map(read).flatten();
    found.filter(Record::is_readable).collect()
}

/// The last grid with blanks: a prompt gives its examples first.
pub fn puzzle(text: &str, expect: &Expect) -> Option<Record> {
    let mut grids = grids(text, expect).into_iter();
    grids.rfind(|found| !found.is_full())
}

/// The last full grid of a reply, which may have emphasis, a full stop, TeX or escaped newlines.
pub fn answer(text: &str, expect: &Expect) -> Option<Record> {
    let text = text.replace("\\n", "\n").replace("\\hline", "");
    let text = text.replace("\\r", "").replace(['\\', '&', '$'], " ");
    // Emphasis takes a pair of marks. One alone is a blank cell.
    let marks = ['*', '_'].map(|mark| (text.matches(mark).count() > 1).then_some(mark));
    let is_mark = |c: char| marks.contains(&Some(c));
    let mut bare = String::new();
    for piece in text.split_inclusive(|c: char| c.is_whitespace() || is_one_of(c, ":,")) {
        let word = piece.trim_end_matches(|c: char| c.is_whitespace() || is_one_of(c, ":,"));
        let inner = word.trim_matches(is_mark);
        let inner = inner.strip_suffix(['.', '!']).unwrap_or(inner);
        let inner = inner.trim_end_matches(is_mark);
        bare += if inner.is_empty() { word } else { inner };
        bare += &piece[word.len()..];
    }
    grids(&bare, expect).into_iter().rfind(Record::is_full)
}

/// Whether a text has words, and so is more than the cells of a grid.
pub fn has_words(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic() || matches!(c, 'x' | 'X'));
    text.contains(char::is_whitespace) && words.any(|word| word.len() > 1)
}

/// The cells and groups of cells of a text, with `None` wherever something else comes between.
fn tokens(text: &str) -> Vec<Option<&str>> {
    let mut tokens = Vec::new();
    for line in text.lines() {
        let label = line.split_once(':');
        let label =
            label.filter(|(label, _)| label.to_ascii_lowercase().trim().starts_with("row "));
        let line = label.map_or(line, |(_, row)| row);
        if line.contains("--") && !line.contains(char::is_alphanumeric) || line.contains("==") {
            continue;
        }
        let start = tokens.len();
        let words = line.split(|c: char| c.is_whitespace() || is_one_of(c, ",;|/\"'`()[]{}<>"));
        let words = words.flat_map(|word| word.split_inclusive(':'));
        tokens.extend(words.filter(|word| !word.is_empty()).map(as_cells));
        // A number at the end of a sentence is not the first cell of the grid below it.
        if tokens[start..].iter().rev().take(3).any(Option::is_none) {
            tokens.push(None);
        }
    }
    tokens
}

fn as_cells(word: &str) -> Option<&str> {
    let without_stop = word.strip_suffix('.');
    let without_stop = without_stop.filter(|rest| Shape::with_cells(rest.len()).is_some());
    let is_cells = match word.len() {
        1 => word.chars().all(is_digit_or_blank),
        2 => as_character(word, Shape::MAX_SIDE).is_some() && !word.ends_with('.'),
        3..100 => word.chars().all(is_digit_or_blank),
        _ => true,
    };
    is_cells.then(|| without_stop.unwrap_or(word))
}
