//! A whole puzzle on one line, among ids, ratings and its solution.

use sudoku_core::{ClassicLine, Shape};

use super::programs::{self, is_link};
use super::tag;
use crate::Record;
use crate::content::cells::{
    as_character, latin_square, read_string, read_tokens, scientific_digits, shape_with_cells,
};
use crate::content::expect::Expect;
use crate::content::output::RecordQueue;
use crate::content::prose;
use crate::content::text::{before_comment, is_blank, is_digit_or_blank, is_one_of};
use crate::variant::has_own_commas;

/// Reads a line by its words, and keeps the text beside its puzzle if that was asked for.
pub fn read_line(line: &str, output: &RecordQueue) -> Option<Vec<Record>> {
    let tagged = tag::strip(line, &output.expect);
    let (line, expect) = tagged.unwrap_or((line, output.expect));
    // A tag shows that even sixteen cells are a whole grid, and no row of a larger one.
    let whole = || tagged.map(|_| vec![read_string(line.trim(), &expect)]);
    let puzzles = read_words(line, &expect).or_else(whole);
    let first = puzzles.as_ref().map(|puzzles| &puzzles[0]);
    // Of two grids with no sentence around them, the second may be the key to the first.
    if output.options.strict
        && (prose::has_words(line)
            || (!first.is_some_and(Record::is_full) && puzzle_words(line).len() < 2))
        && let Some(answer) = prose::answer(line, &expect)
    {
        return Some(vec![answer]);
    }
    let mut puzzles = puzzles?;
    // Of several puzzles on a line, none has the text for its own, unless only the first counts.
    if output.options.keep_fields && (puzzles.len() == 1 || output.options.strict) {
        let found = &mut puzzles[0];
        let words = match found.states_its_rules {
            true => variant_words(line),
            false => {
                let mut words = puzzle_words(line);
                words.truncate(1 + usize::from(found.solution.is_some()));
                words
            }
        };
        let around = words.first().and_then(|word| line.split_once(word));
        let (before, mut after) = around.unwrap_or_default();
        for word in words.iter().skip(1) {
            after = after.split_once(word).unwrap_or_default().1;
        }
        let is_padding = |c: char| c.is_whitespace() || is_one_of(c, ",;:|\"'");
        let fields = [before, after].map(|text| text.trim_matches(is_padding).into());
        found.fields = fields.into();
        found.columns.get_or_insert_default().others = vec!["before".into(), "after".into()];
    }
    Some(puzzles)
}

/// Reads the puzzles of a line in which some word is a puzzle, or was before it was damaged.
pub fn read_words(line: &str, expect: &Expect) -> Option<Vec<Record>> {
    if let Some(found) = programs::read(line, expect) {
        return Some(vec![found]);
    }
    if has_spaces_for_blanks(line) {
        return Some(vec![read_string(&line.replace(' ', "."), expect)]);
    }
    let line = unescape_link(line.trim());
    let words = puzzle_words(&line);
    let (&first, others) = words.split_first()?;
    let beside =
        |word: &str| word.len().abs_diff(first.len()) <= 3 || (is_whole(word) && is_whole(first));
    if first.len() != 81 && words.iter().map(|word| word.len()).sum::<usize>() == 81 {
        let cause = format!("its 81 cells are broken in two after cell {}", first.len());
        return Some(vec![Record::unreadable(&line, cause)]);
    }
    let read = |word| read_string(word, expect);
    Some(match *others {
        [second, ..] if is_solution_of(second, first) => {
            vec![read(first).with_solution(|expect| read_string(second, expect))]
        }
        [second, ..] if is_solution_of(first, second) => {
            vec![read(second).with_solution(|expect| read_string(first, expect))]
        }
        _ => words
            .into_iter()
            .filter(|it| beside(it))
            .map(read)
            .collect(),
    })
}

/// Reads a line whose cells or rows are set apart, if it holds more cells than any one row.
pub fn read_separated(line: &str, expect: &Expect) -> Option<Record> {
    let line = before_comment(line);
    let tokens = separated_tokens(line)?;
    let are_cells = tokens
        .iter()
        .all(|it| as_character(it, Shape::MAX_SIDE).is_some());
    if !are_cells && tokens.iter().all(|token| token.len() == tokens[0].len()) {
        return Some(read_string(&tokens.concat(), expect));
    }
    let result = match shape_with_cells(tokens.len(), expect) {
        Ok(shape) => read_tokens(&tokens, shape, expect),
        Err(cause) if are_cells => Err(cause),
        // Joining uneven groups could fill the gap in a short puzzle with its rating.
        Err(_) => Err(format!("{} cells in groups of uneven length", tokens.concat().len()).into()),
    };
    Some(result.unwrap_or_else(|cause| Record::unreadable(line, cause)))
}

/// Whether a word or a link is a puzzle, perhaps a damaged one.
pub fn holds_puzzle_word(word: &str) -> bool {
    ClassicLine::parse(word.as_bytes()).is_some()
        || is_small_puzzle(word)
        || tag::strip(word, &Expect::default()).is_some()
        || programs::read(word, &Expect::default()).is_some()
        || !puzzle_words(&unescape_link(word)).is_empty()
}

pub fn has_spaces_for_blanks(line: &str) -> bool {
    let is_cell = |byte| matches!(byte, b' ' | b'1'..=b'9');
    // Without two digits side by side, the spaces are more likely to set cells apart.
    let mut runs = line.split(' ').map(str::len);
    line.len() == 81
        && line.bytes().all(is_cell)
        && line.trim().contains("  ")
        && runs.any(|run| run > 1)
        // A row of numbers or of pencil marks has no more words than this.
        && line.split_whitespace().count() > 9
}

fn unescape_link(line: &str) -> std::borrow::Cow<'_, str> {
    if !is_link(line) {
        return line.into();
    }
    let dots = line.replace("%2E", ".").replace("%2e", ".");
    dots.replace(".html", "").replace(['?', '&'], " ").into()
}

/// The words that hold puzzles, from the one that is most likely the line's own.
fn puzzle_words(line: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || is_one_of(c, ",;|:\"'`=/#()[]{}<>");
    let words = || line.split(is_separator).filter(|word| !word.is_empty());
    let mut puzzles: Vec<&str> = words().filter(|word| is_puzzle_word(word)).collect();
    let is_separated = puzzles.len() == 3 && puzzles.iter().all(|band| band.len() == 27);
    if is_separated {
        return Vec::new();
    }
    if puzzles.is_empty() && (2..16).contains(&words().count()) {
        // A 4x4 alone on a line may be a row of a 16x16, so it is left to the grid parser.
        if before_comment(line).split_whitespace().nth(1).is_some() || !line.contains(" #") {
            puzzles = words().filter(|word| is_small_puzzle(word)).collect();
        }
    }
    // A banner may have a long word too: a hash, a link, or a string of switches.
    let is_other_word = |word: &str| word.contains(char::is_alphabetic) && !is_puzzle_word(word);
    if puzzles.iter().any(|word| word.len() != 81) && words().any(is_other_word) {
        puzzles.retain(|word| may_be_puzzle_in_text(word));
        for word in &mut puzzles {
            // A full stop is no cell where dots are not the blanks.
            let is_grid = |rest: &&str| is_whole(rest) && !rest.contains('.');
            *word = word.strip_suffix('.').filter(is_grid).unwrap_or(word);
        }
    }
    // A long id may come before the puzzle, but a damaged puzzle must not yield to its solution.
    let size = |word: &str| scientific_digits(word).unwrap_or(word.len());
    let wholes = puzzles.iter().filter(|word| is_whole(word));
    if let Some(&whole) = wholes.max_by_key(|word| word.len())
        && whole.contains(is_blank)
        && puzzles.iter().map(|word| word.len()).sum::<usize>() != 81
    {
        puzzles.retain(|word| 5 * size(word) >= 3 * whole.len());
    }
    puzzles
}

/// The words of a variant and of its solution. They may be several, and shorter than any grid.
fn variant_words(line: &str) -> Vec<&str> {
    let separators = if has_own_commas(line) { "" } else { ",;|" };
    let words = line.split(|c: char| c.is_whitespace() || is_one_of(c, separators));
    words.filter(|word| holds_puzzle_word(word)).collect()
}

fn is_whole(word: &str) -> bool {
    Shape::with_cells(word.len()).is_some() || latin_square(word).is_some()
}

/// Whether a word is longer than any row, and looks more like cells than like a hash or prose.
fn is_puzzle_word(word: &str) -> bool {
    let share = |is_cell: fn(char) -> bool| 5 * word.matches(is_cell).count() >= 4 * word.len();
    let is_letter_cell = |c: char| is_blank(c) || matches!(c, 'A'..='I' | 'a'..='i');
    let is_hash = || word.matches(|c| matches!(c, 'a'..='f' | 'A'..='F')).count() >= 3;
    match word.len() {
        0..=Shape::MAX_SIDE => scientific_digits(word).is_some() || latin_square(word).is_some(),
        70.. => true,
        ..=64 if is_hash() => share(is_letter_cell),
        _ => share(is_digit_or_blank) || share(is_letter_cell),
    }
}

/// Whether a long word has about the length of a grid, or the digits and blanks of one cut short.
fn may_be_puzzle_in_text(word: &str) -> bool {
    let length = word.len();
    let count = |is_kind: fn(char) -> bool| word.matches(is_kind).count();
    let different_digits = ('1'..='9').filter(|&digit| word.contains(digit)).count();
    let is_near = length.abs_diff(Expect::default().likely_cells(length)) <= 10;
    let is_mostly_cells = 10 * count(is_digit_or_blank) >= 9 * length;
    let is_switches = count(|c| matches!(c, '0' | '1')) == length && length < 70;
    scientific_digits(word).is_some()
        || (is_whole(word) && !is_switches)
        || (is_near && (length > 100 || (length >= 70 && is_mostly_cells)))
        || (is_mostly_cells && different_digits >= 3 && 4 * count(is_blank) >= length)
        || is_small_puzzle(word) && !is_switches
}

/// Whether a word is a 4x4, give or take a few cells.
fn is_small_puzzle(word: &str) -> bool {
    (13..=19).contains(&word.len()) && word.chars().all(|c| is_blank(c) || matches!(c, '1'..='4'))
}

/// Whether one word fills in another, as a solution or an attempt at one does.
fn is_solution_of(solution: &str, puzzle: &str) -> bool {
    // Zero and X are digits in some large grids.
    let blanks = |word: &str| word.matches(is_blank).count();
    let is_large = solution.len() >= 100 && solution.chars().all(char::is_alphanumeric);
    let is_full = blanks(solution) == 0 || (is_large && blanks(solution) <= solution.len().isqrt());
    let mut pairs = puzzle.chars().zip(solution.chars());
    let adds_to_it = solution.len() == puzzle.len()
        && blanks(solution) < blanks(puzzle)
        && pairs.all(|(given, filled)| is_blank(given) || given == filled);
    is_full || adds_to_it || scientific_digits(solution).is_some()
}

/// The cells or groups of cells of a line, if that is all it holds and there are too many for a row.
fn separated_tokens(line: &str) -> Option<Vec<&str>> {
    let is_padding = |c: char| c.is_whitespace() || is_one_of(c, "\"'[]{}()");
    let delimited = [',', ';', '\t'].into_iter().find_map(|delimiter| {
        let fields = line.split(delimiter).map(|it| it.trim_matches(is_padding));
        let fields: Vec<&str> = fields.collect();
        let is_cell = |field: &&str| as_character(field, Shape::MAX_SIDE).is_some();
        (fields.len() > Shape::MAX_SIDE && fields.iter().all(is_cell)).then_some(fields)
    });
    let tokens = match delimited {
        Some(mut fields) => {
            let ends_in_delimiter = Shape::with_cells(fields.len() - 1).is_some();
            fields.pop_if(|last| last.is_empty() && ends_in_delimiter);
            fields
        }
        None => {
            let tokens = line.split(|c| is_padding(c) || is_one_of(c, ",;|/"));
            tokens.filter(|token| !token.is_empty()).collect()
        }
    };
    let is_cells = |token: &&&str| {
        as_character(token, Shape::MAX_SIDE).is_some()
            || token.chars().all(is_digit_or_blank)
            || (token.len() == tokens.len() && token.len() > 9)
    };
    let groups = tokens.iter().filter(is_cells);
    let others = tokens.len() - groups.clone().count();
    let cells: usize = groups.map(|token| token.len().max(1)).sum();
    (cells > Shape::MAX_SIDE && tokens.len() > 1 && 4 * others <= tokens.len()).then_some(tokens)
}
