//! One line of a drawn grid or of a spreadsheet.

use std::collections::BTreeSet;

use sudoku_core::Shape;

use crate::content::cells::as_character;
use crate::content::text::{
    before_comment, is_blank, is_date_or_version, is_digit_or_blank, is_number, is_one_of,
};

/// The widest row, with room for a label or a spreadsheet's margins.
const MAX_CELLS: usize = Shape::MAX_SIDE + 7;

/// Room for the widest row of pencil marks.
const MAX_BYTES: usize = 2000;

/// The cells of a line that may be a row.
#[derive(Clone, Default)]
pub struct GridRow {
    pub line: u64,
    pub cells: Vec<String>,
    /// The blank lines and rules between it and the row before.
    pub gap: usize,
    /// The columns of a box, if bars show them.
    pub box_columns: Option<usize>,
    /// A bit for each column whose digit is marked as the player's.
    pub entered: u32,
}

impl GridRow {
    pub fn new(line: u64, cells: impl IntoIterator<Item: Into<String>>) -> GridRow {
        GridRow {
            line,
            cells: cells.into_iter().map(Into::into).collect(),
            ..GridRow::default()
        }
    }

    pub fn read(text: &str, line: u64) -> Option<GridRow> {
        let text = before_comment(text).replace('!', "|");
        if text.len() > MAX_BYTES || is_date_or_version(text.trim()) {
            return None;
        }
        let cells = cells_by_position(&text)
            .or_else(|| cells_by_delimiter(&text))
            .or_else(|| cells_by_spacing(&text))?;
        let mut row = GridRow::new(line, cells);
        row.box_columns = box_columns(&text, row.width());
        (1..=MAX_CELLS).contains(&row.width()).then_some(row)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether it may be a row, a column and a digit.
    pub fn is_triple(&self) -> bool {
        self.width() == 3 && self.cells.iter().all(|cell| is_number(cell))
    }

    /// The cells as text, with a dot for an empty one.
    pub fn echo(&self) -> String {
        let shown = self
            .cells
            .iter()
            .map(|it| if it.is_empty() { "." } else { it });
        let is_separated = self.cells.iter().any(|cell| cell.len() > 1);
        Vec::from_iter(shown).join(if is_separated { " " } else { "" })
    }

    /// The one text of every cell, if the row may be padding or a rule rather than blank cells.
    pub fn filler(&self) -> Option<&str> {
        let first = self.cells.first()?.as_str();
        let is_uniform = self.cells.iter().all(|cell| cell == first);
        (is_uniform && is_filler(first)).then_some(first)
    }
}

/// Whether a cell is a kind of blank that also makes up padding and rules.
pub fn is_filler(cell: &str) -> bool {
    matches!(cell, "" | "-" | "_" | "*")
}

/// Whether a line is a border between rows, and not a row or a puzzle of blanks.
pub fn is_rule(line: &str) -> bool {
    if line.contains(char::is_alphanumeric) || line.contains(['[', '{', '}', ']', '<']) {
        return false;
    }
    let is_sign = |&c: &char| !c.is_whitespace() && !is_one_of(c, ",;|\"");
    let signs = || line.chars().filter(is_sign);
    let Some(first) = signs().next() else {
        return false;
    };
    let count = signs().count();
    match first {
        _ if signs().any(|sign| sign != first) => true,
        '.' | '?' => false,
        '-' | '_' | '*' => count > Shape::MAX_SIDE && (count != 81 || line.trim().len() != 81),
        _ => true,
    }
}

fn between_outer_bars(text: &str) -> &str {
    let text = text.trim();
    let inner = text.strip_prefix('|').and_then(|it| it.strip_suffix('|'));
    inner.unwrap_or(text)
}

/// `| 5 3   |   7   |       |`, where a blank is a space.
fn cells_by_position(text: &str) -> Option<Vec<String>> {
    let inner = text.trim().strip_prefix('|')?.strip_suffix('|')?;
    let boxes: Vec<&str> = inner.split('|').filter(|part| !part.is_empty()).collect();
    let is_spaced = |part: &&str| {
        part.len() == boxes[0].len()
            && part.len() % 2 == 1
            && part.bytes().step_by(2).all(|byte| byte == b' ')
    };
    let cells = boxes.iter().flat_map(|it| it.chars().skip(1).step_by(2));
    let cells: Vec<String> = cells.map(|it| it.to_string().replace(' ', "")).collect();
    (boxes.len() > 1 && boxes.iter().all(is_spaced) && are_symbols(&cells.concat(), cells.len()))
        .then_some(cells)
}

/// `5,3,,,7,,,,`, where a blank may be an empty field.
fn cells_by_delimiter(text: &str) -> Option<Vec<String>> {
    [',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
        let text = match delimiter {
            '|' => between_outer_bars(text),
            _ => text,
        };
        let fields = text
            .split(delimiter)
            .map(|it| it.trim_matches([' ', '"', '\'']));
        let fields: Vec<&str> = fields.collect();
        // `5|3|.||.|7|.` draws a thick line, and has no empty cell.
        let has_thick_bars = delimiter == '|' && text.contains("||") && text.contains(['.', '0']);
        (fields.len() >= 4 && !has_thick_bars && are_cells(&fields))
            .then(|| fields.into_iter().map(str::to_owned).collect())
    })
}

/// `5 3 . | . 7 . | . . .`, `53.|.7.|...`, or numbers or pencil marks set apart.
fn cells_by_spacing(text: &str) -> Option<Vec<String>> {
    let tokens = spaced_tokens(text);
    if are_cells(&tokens) {
        return Some(tokens.into_iter().map(str::to_owned).collect());
    }
    let joined = tokens.concat();
    let is_even = tokens.iter().all(|token| token.len() == tokens[0].len());
    let is_mostly_digits = 2 * joined.matches(is_digit_or_blank).count() >= joined.len();
    let is_word = |token: &&str| token.len() > 1 && token.chars().all(is_letter);
    let are_groups =
        tokens.len() < 7 && (is_even || (is_mostly_digits && !tokens.iter().any(is_word)));
    let is_row = are_groups && !is_prose(&joined) && are_symbols(&joined, joined.chars().count());
    is_row.then(|| joined.chars().map(String::from).collect())
}

fn spaced_tokens(text: &str) -> Vec<&str> {
    let tokens = text.split(|c: char| c.is_whitespace() || is_one_of(c, "|,;:\"'()[]"));
    tokens.filter(|token| !token.is_empty()).collect()
}

/// Whether each token is one cell, rather than a group of cells or a word.
fn are_cells(tokens: &[&str]) -> bool {
    let count = tokens.len();
    let is_single = |token: &&str| token.chars().count() <= 1;
    if tokens.iter().all(is_single) {
        return are_symbols(&tokens.concat(), count);
    }
    let is_ascending = |token: &&str| {
        let highest = char::from_digit(count.min(Shape::MAX_SIDE) as u32, 36).unwrap_or('9');
        let is_candidate = |c: char| c.is_ascii_alphanumeric() && c != '0' && c <= highest;
        let lower = token.to_ascii_lowercase();
        lower.chars().all(is_candidate) && lower.as_bytes().is_sorted_by(|a, b| a < b)
    };
    let is_number_up_to = |side| move |token: &&str| as_character(token, side).is_some();
    let is_even = tokens.iter().all(|token| token.len() == tokens[0].len());
    match count {
        // Seven groups are more than any row has boxes, so a faulty cell can be put up with.
        7.. if !is_even || tokens[0].len() <= 2 => {
            let is_cell = |token: &&&str| {
                token.chars().all(is_digit_or_blank) && token.len() <= 9
                    || is_number_up_to(Shape::MAX_SIDE)(token)
                    || (is_ascending(token) && token.contains(|c: char| c.is_ascii_digit()))
            };
            let filled = tokens.iter().filter(|token| !token.is_empty());
            4 * filled.clone().filter(is_cell).count() >= 3 * filled.count()
        }
        4 | 6.. => tokens.iter().all(is_ascending) || tokens.iter().all(is_number_up_to(count)),
        _ => false,
    }
}

/// Whether most characters are symbols of a grid of this side.
fn are_symbols(characters: &str, side: usize) -> bool {
    let has_digits = characters.contains(|c| matches!(c, '1'..='9'));
    let highest = if has_digits { side.max(9) } else { side + 9 };
    let fits = |c: char| is_blank(c) || c.to_digit(36).is_some_and(|n| n as usize <= highest);
    let misfits = characters.chars().filter(|&c| !fits(c)).count();
    4 * misfits <= side
}

/// Whether letters are a word. Those of a row have one case, and do not repeat.
fn is_prose(word: &str) -> bool {
    let letters = word.to_ascii_lowercase().replace(is_blank, "");
    let different = BTreeSet::from_iter(letters.chars()).len();
    let repeats = (5..letters.len().saturating_sub(1)).contains(&different);
    // An `x` among other small letters, as in `Expected`, is no blank.
    let is_capitalised = word.starts_with(|c: char| c.is_uppercase() && is_letter(c))
        && word.chars().skip(1).all(char::is_lowercase)
        && word.chars().skip(1).any(is_letter);
    is_capitalised || (repeats && word.chars().all(|c| c.is_alphabetic() || c == '_'))
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !is_blank(character)
}

fn box_columns(text: &str, cells: usize) -> Option<usize> {
    let boxes = between_outer_bars(text).split('|');
    let boxes = Vec::from_iter(boxes.map(spaced_tokens));
    let are_words = boxes.iter().map(Vec::len).sum::<usize>() == cells;
    let size = |words: &Vec<&str>| {
        if are_words {
            words.len()
        } else {
            words.concat().len()
        }
    };
    let sizes = Vec::from_iter(boxes.iter().map(size));
    let is_even = sizes.iter().all(|&size| size * sizes.len() == cells);
    (is_even && sizes.len() > 1 && sizes[0] > 1).then(|| sizes[0])
}
