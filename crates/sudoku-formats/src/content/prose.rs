//! Grids inside sentences, as in a prompt for a language model and in its reply.

use sudoku_core::Shape;

use super::cells::{as_character, read_cells, read_string, whole_float};
use super::expect::Expect;
use super::text::{is_digit_or_blank, is_listed, is_one_of};
use crate::Record;

/// What a row is called, less its number. Any other label may be that of a column or a box.
const ROW_WORDS: &str =
    "row r zeile reihe fila ligne riga linha rij wiersz строка ряд 行 第行 行目 행";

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
    let text = text
        .replace("\\r", "")
        .replace(['\\', '&', '$'], " ")
        .replace(".]", "]");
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
    text.contains(parts_words) && words.any(|word| word.len() > 1)
}

/// Whether a character ends a word. Chinese, Japanese and Korean need no space beside a number.
pub fn parts_words(character: char) -> bool {
    character.is_whitespace() || ('\u{3000}'..='\u{d7af}').contains(&character)
}

/// The cells and groups of cells of a line, with `None` wherever something else comes between.
struct ProseLine<'a> {
    tokens: Vec<Option<&'a str>>,
    is_labelled: bool,
}

impl<'a> ProseLine<'a> {
    fn new(text: &'a str) -> ProseLine<'a> {
        let row = without_label(text);
        let words = row.split(|c: char| c.is_whitespace() || is_one_of(c, ",;|/\"'`()[]{}<>"));
        let words = words.flat_map(|word| word.split_inclusive(':'));
        let words = words
            .flat_map(|word| word.split_inclusive(parts_words))
            .flat_map(|word| {
                <[_; 2]>::from(word.split_at(word.trim_end_matches(parts_words).len()))
            });
        ProseLine {
            tokens: words
                .filter(|word| !word.is_empty())
                .map(as_cells)
                .collect(),
            is_labelled: row.len() < text.len(),
        }
    }

    /// How many cells it has, if it has nothing else.
    fn width(&self) -> Option<usize> {
        let cells = |token: &str| if token.len() <= 2 { 1 } else { token.len() };
        self.tokens.iter().map(|token| token.map(cells)).sum()
    }
}

/// A row without a label such as `- Row 1:`, `**Row 1:**`, `| R1 |` or `A:`.
fn without_label(line: &str) -> &str {
    let text = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let Some((label, row)) = text.split_once([':', '|', '=', '-', ')']) else {
        return line;
    };
    let label = label.trim_end_matches(['*', '_', ' ']).to_lowercase();
    let is_numeral = |c: char| c.is_numeric() || "一二三四五六七八九十".contains(c);
    let name = label.replace(|c: char| is_numeral(c) || c == ' ', "");
    let is_label = (is_listed(ROW_WORDS, &name) && label.contains(is_numeral))
        || matches!(
            label.as_bytes(),
            [b'a'..=b'j'] | [b'r', b'o', b'w', b' ', _]
        );
    if is_label {
        row.strip_prefix("**").unwrap_or(row)
    } else {
        line
    }
}

/// The tokens of all lines, with `None` around each whole grid and without the numbers of its rows.
fn tokens(text: &str) -> Vec<Option<&str>> {
    let is_rule = |line: &&str| {
        line.contains("--") && !line.contains(char::is_alphanumeric) || line.contains("==")
    };
    let lines: Vec<ProseLine> = text
        .lines()
        .filter(|it| !is_rule(it))
        .map(ProseLine::new)
        .collect();
    let mut tokens = Vec::new();
    for rows in lines.chunk_by(|a, b| (a.width(), a.is_labelled) == (b.width(), b.is_labelled)) {
        let width = rows[0].width().filter(|_| rows.len() >= 4);
        let first = |row: &ProseLine<'_>| row.tokens.first().copied().flatten().map(str::to_owned);
        let marks_row = |(index, row): (usize, &ProseLine)| {
            first(row).is_some_and(|it| it.parse() == Ok(index + 1) || is_listed("- * .", &it))
        };
        let has_margin = width == Some(rows.len() + 1) && rows.iter().enumerate().all(marks_row);
        let is_whole = has_margin || width == Some(rows.len());
        tokens.extend(is_whole.then_some(None));
        for row in rows {
            tokens.extend(&row.tokens[usize::from(has_margin)..]);
            // A number at the end of a sentence is not the first cell of the grid below it.
            if row.tokens.iter().rev().take(3).any(Option::is_none) {
                tokens.push(None);
            }
        }
        tokens.extend(is_whole.then_some(None));
    }
    tokens
}

fn as_cells(word: &str) -> Option<&str> {
    if whole_float(word).is_some_and(|number| number < 10) {
        return Some(&word[..1]);
    }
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
