//! Tests that tell puzzles from the text around them.

use std::borrow::Cow;

/// A line as text, with typographic characters replaced by their plain forms.
pub fn plain(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
    // With no early exit, one pass over the bytes compiles to vector instructions.
    let has_odd = |has: bool, &byte: &u8| has | (byte > 127) | (byte == 0x1a);
    if !bytes.iter().fold(false, has_odd) {
        return text;
    }
    text.chars().filter_map(plain_character).collect()
}

fn plain_character(character: char) -> Option<char> {
    Some(match character {
        // Byte-order marks of joined files, zero-width characters, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
        '·' | '•' | '∙' | '⋅' | '□' | '・' => '.',
        '‐'..='―' | '−' => '-',
        '、' => ',',
        '‘' | '’' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '‖' => '|',
        '─'..='╿' => '=',
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!'))?,
        '\t' | '\n' => character,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// Whether a character is one of the usual signs for a blank. Some are digits in large grids.
pub fn is_blank(character: char) -> bool {
    matches!(character, '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '?')
}

/// Like `set.contains`, but for a literal of ASCII it compiles to comparisons and not to a call.
#[inline]
pub fn is_one_of(character: char, set: &str) -> bool {
    set.bytes().any(|byte| char::from(byte) == character)
}

/// Where a word, in either case, is in a list of lower-case words with spaces between them.
pub fn place_in(list: &str, word: &str) -> Option<usize> {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    // Jumping to each place with the same first letter is faster than splitting the list.
    memchr::memchr_iter(word.first()?.to_ascii_lowercase(), list).find(|&at| {
        let known = || list[at..].split(|&byte| byte == b' ').next();
        (at == 0 || list[at - 1] == b' ') && known().is_some_and(|it| it.eq_ignore_ascii_case(word))
    })
}

pub fn is_listed(list: &str, word: &str) -> bool {
    place_in(list, word).is_some()
}

/// The runs of letters in a text.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    (text.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

pub fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || is_blank(character)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The line up to a comment that follows white space.
pub fn before_comment(line: &str) -> &str {
    let starts_comment = |&at: &usize| {
        matches!(
            line.as_bytes()[at..],
            [b' ' | b'\t', b'#' | b'%', ..] | [b' ', b'/', b'/', ..]
        )
    };
    &line[..(0..line.len()).find(starts_comment).unwrap_or(line.len())]
}

/// A line without the `> ` of a quotation, and without a forum's `[code]` tags and what is outside them.
pub fn without_quoting(mut line: &[u8]) -> &[u8] {
    while let [b'>', b' ', rest @ ..] | [b'>', b'>', b' ', rest @ ..] | [b'>', rest @ ..] = line
        && (rest.is_empty() || line.len() > rest.len() + 1)
    {
        line = rest;
    }
    // Words beside a tag go with it, but not cells, and not a JSON string that holds the tag.
    let is_words = |text: &[u8]| {
        let cells = text.iter().filter(|it| matches!(it, b'0'..=b'9' | b'.'));
        cells.count() < 9 && !has_open_quote(text)
    };
    let (mut start, mut end) = (0, line.len());
    for open in memchr::memchr_iter(b'[', line) {
        let length = line[open + 1..].iter().take(200).position(|&it| it == b']');
        let tag = str::from_utf8(&line[open + 1..][..length.unwrap_or(0)]).unwrap_or_default();
        let (name, after) = (tag.split(['=', ' ']).next(), open + tag.len() + 2);
        if open < start || !name.is_some_and(|it| is_listed("quote code /quote /code", it)) {
            continue;
        }
        let before = &line[start..open];
        if before.trim_ascii().is_empty() || (!tag.starts_with('/') && is_words(before)) {
            start = after;
        } else if is_words(&line[after..]) {
            end = open;
            break;
        }
    }
    &line[start..end]
}

pub fn has_open_quote(line: &[u8]) -> bool {
    !memchr::memchr_iter(b'"', line).count().is_multiple_of(2)
}

/// Whether a line starts with a date or is a version, either of which would pass for cells.
pub fn is_date_or_version(line: &str) -> bool {
    let first = line.split([' ', 'T']).next().unwrap_or_default();
    let numbers = first.strip_prefix('v').unwrap_or(first);
    let length = |part: &str| if is_number(part) { part.len() } else { 0 };
    let lengths = || numbers.split(['-', '/', '.']).map(length);
    match first.len() {
        10 => lengths().eq([4, 2, 2]) || lengths().eq([2, 2, 4]),
        // No row has five or seven cells.
        4..=9 if first == line && (line.starts_with('v') || matches!(line.len(), 5 | 7)) => {
            line.contains('.') && lengths().all(|length| length > 0)
        }
        _ => false,
    }
}

/// The first words of a heading.
const HEADINGS: &str = "grid puzzle puzzles sudoku solution solutions game level easy medium hard \
                        expert extreme total version simple";

/// Whether a line is only a heading, such as `Grid 02`, and so is nobody's reply.
pub fn is_heading(line: &str) -> bool {
    words(line).next().is_some() && words(line).all(|word| is_listed(HEADINGS, word))
}

/// Whether a line reads as a heading, an assignment in a program, or the statistics that qqwing prints after a puzzle.
pub fn is_label(line: &str) -> bool {
    words(line)
        .next()
        .is_some_and(|word| is_listed(HEADINGS, word))
        || line.contains(": ")
        || line.ends_with([':', ';']) && line.contains(['=', ':'])
        || is_report(&line.to_ascii_lowercase())
}

/// Whether a line is a sentence of qqwing's, such as `2 puzzles generated in 0.1 seconds.`
pub fn is_report(line: &str) -> bool {
    let phrases = [" solution", " generated in ", " solved in "];
    line.ends_with('.') && phrases.iter().any(|phrase| line.contains(phrase))
}
