//! The text of sigh's Interactive Sudoku Solver, which is how a variant is written on one line.
//!
//! It is a run of items such as `.Cage~12~R1C1~R1C2`. One with no name holds givens, as in
//! `.~R1C1_5~R2C2_1_3`.

mod dots;
mod items;
mod lines;
mod write;

use percent_encoding::percent_decode_str;
use sudoku_core::Shape;

use super::draft::record;
use crate::Record;
use crate::content::expect::Expect;
use crate::content::text::{before_comment, is_listed, is_one_of};
pub use lines::IssLines;
pub use write::write;

/// The items that take no argument. A text of only these has no `~` to be known by.
const FLAGS: &str = "antiknight antiking anticonsecutive disjointsets windoku noboxes \
                     strictkropki strictxv";

/// The characters of the key of a table of pairs.
const KEY_DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Reads the text in a link, or the one that starts at a word of the line.
pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    if memchr::memchr3(b'~', b'%', b'?', line.as_bytes()).is_none() && !starts_text(line) {
        return None;
    }
    let text = in_link(line).or_else(|| in_words(line))?;
    Some(read_text(&text, expect))
}

/// Reads a text that is nothing but items and white space.
fn read_text(text: &str, expect: &Expect) -> Record {
    record(items::read(
        &String::from_iter(text.split_whitespace()),
        expect,
    ))
}

/// Whether a text starts with an item.
fn starts_text(text: &str) -> bool {
    let [b'.', b'~' | b'A'..=b'Z', ..] = text.as_bytes() else {
        return false;
    };
    let is_name = |c: char| c.is_ascii_alphabetic();
    let mut names = text[1..].split('.');
    let first = names.clone().next().unwrap_or_default();
    let after = text[1..].trim_start_matches(|c| is_name(c) || c == '.');
    after.trim_start().starts_with('~')
        || is_listed(FLAGS, first.trim_end())
        || names.any(|name| name.starts_with('~'))
}

fn in_link(line: &str) -> Option<String> {
    let (_, query) = line.split_once("?q=").or_else(|| line.split_once("&q="))?;
    let text = query.split(['&', '#', '"', '<', '>', ',', '\t']).next()?;
    let text = &text[..end_of_items(text)];
    let text = percent_decode_str(text)
        .decode_utf8_lossy()
        .replace('+', " ");
    // A link may hold a text of several lines, with its comments.
    let lines = text.lines().filter(|it| !it.trim_start().starts_with('#'));
    Some(String::from_iter(lines)).filter(|it| starts_text(it.trim_start()))
}

fn in_words(line: &str) -> Option<String> {
    let lines = line.lines().filter(|it| !it.trim_start().starts_with('#'));
    let line = Vec::from_iter(lines).join("\n");
    let before = |at: usize| line[..at].chars().next_back();
    let is_apart = |c: char| c.is_whitespace() || is_one_of(c, "=\"',;|:`([<");
    // Only the first `~` is looked at, so that no item before the start is left out.
    let first_word = line.find('~').unwrap_or(line.len());
    let mut dots = line[..first_word]
        .match_indices('.')
        .map(|it| it.0)
        .take(200);
    let start = dots.find(|&at| before(at).is_none_or(is_apart) && starts_text(&line[at..]))?;
    let lines = line[start..].lines().map(before_comment);
    let text = Vec::from_iter(lines).join(" ");
    let text = text[..end_of_items(&text)].trim_end_matches(['"', '\'', '`', ')', ']', '>']);
    Some(text.to_owned())
}

/// Where the last word that can be a part of an item ends. What follows is a name or a solution.
fn end_of_items(text: &str) -> usize {
    let is_apart = |c: char| c.is_whitespace() || is_one_of(c, ",;|\"");
    let (mut end, mut at, mut is_open) = (0, 0, true);
    for piece in text.split_inclusive(is_apart) {
        let word = piece.trim_end_matches(is_apart);
        let is_item = matches!(word.as_bytes(), [b'.', b'A'..=b'Z', ..] | [b'_', ..]);
        let is_argument = word.len() <= 4 && word.starts_with(['R', 'r']);
        if !word.is_empty() && (is_open || is_item || is_argument || word.contains('~')) {
            end = at + word.len();
            is_open = word.ends_with(['~', '_']);
        }
        is_open &= piece[word.len()..].trim_matches(' ').is_empty();
        at += piece.len();
    }
    end
}

/// The diagonal of the little killer that starts at a cell, if one can.
fn diagonal_from(cell: usize, shape: Shape) -> Option<Vec<usize>> {
    let last = shape.side() - 1;
    let step = match (shape.row_of(cell), shape.column_of(cell)) {
        (row, column) if row == last && (column == 0 || column == last) => return None,
        (_, 0) => [1, 1],
        (0, _) => [1, -1],
        (_, column) if column == last => [-1, -1],
        (row, _) if row == last => [-1, 1],
        _ => return None,
    };
    Some(shape.ray(cell, step))
}

/// For each digit, the set of those that a relation allows after it.
fn table_of(shape: Shape, allows: impl Fn(u32, u32) -> bool) -> Vec<u32> {
    let digits = || 1..=shape.side() as u32;
    let after = |a| digits().fold(0, |set, b| set | u32::from(allows(a, b)) << (b - 1));
    digits().map(after).collect()
}
