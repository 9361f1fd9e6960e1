//! From the text of each cell to a grid or to pencil marks.

use sudoku_core::{Candidates, Grid, Shape};

use super::expect::Expect;
use super::found::Found;
use super::text::{is_blank, is_number};
use crate::advice::Message;
use crate::write::excerpt;
use crate::{Advice, Symbols};

/// The digits of a text that is 81 digits or dots, which most puzzles are.
#[inline]
pub fn classic(text: &[u8]) -> Option<[u8; 81]> {
    let text: &[u8; 81] = text.try_into().ok()?;
    // With no early exit and a fixed length, this compiles to a few vector instructions.
    let is_fault = |byte: u8| (byte.wrapping_sub(b'.') > b'9' - b'.') | (byte == b'/');
    let faults = text
        .iter()
        .fold(0, |faults, &byte| faults | u8::from(is_fault(byte)));
    // A dot sorts below the digits, so it becomes 0 too.
    (faults == 0).then(|| std::array::from_fn(|cell| text[cell].saturating_sub(b'0')))
}

/// Reads one character a cell, or one for each candidate of each cell.
pub fn read_string(text: &str, expect: &Expect) -> Found {
    if expect.allows_classic()
        && let Some(digits) = classic(text.as_bytes())
        && let Ok(grid) = Grid::new(Shape::CLASSIC, digits.to_vec())
    {
        return Found::new(Ok(grid.into()), Symbols::Standard);
    }
    Found::or_unreadable(try_string(text, expect), text)
}

fn try_string(text: &str, expect: &Expect) -> Result<Found, Message> {
    if scientific_digits(text).is_some() {
        return Err(format!(
            "{text} is a number in scientific notation, not a puzzle: a spreadsheet has rounded \
             it, so import the original again as text"
        )
        .into());
    }
    if text
        .strip_suffix(".0")
        .is_some_and(|digits| digits.len() > 25 && is_number(digits) && text.len() != 81)
    {
        return Err(
            "it ends in `.0`, so it was saved as a number: import the original as text".into(),
        );
    }
    let characters: Vec<char> = text.chars().collect();
    if let Some(marks) = positional_marks(&characters, expect) {
        return marks;
    }
    let shape = shape_with_cells(characters.len(), expect);
    let found = shape.and_then(|shape| read_characters(&characters, shape, expect));
    // A 9x9 that has lost some cells can have the length of an 8x8 or a 6x6.
    let may_be_cut = expect.shape.is_none() && matches!(characters.len(), 36 | 64);
    let expected = expect.likely_cells(characters.len());
    let lost_zeros = is_number(text) && !text.starts_with('0') && text.len() < expected;
    let zeros_hint = "; if a spreadsheet stripped its leading zeros, import the original as text";
    match found {
        Ok(_)
            if may_be_cut
                && text.len() == 64
                && lost_zeros
                && expect.previous_side() == Some(9) =>
        {
            let cause = format!("64 cells, expected 81{zeros_hint}");
            Err(Message::new(&cause, Some(Advice::EightByEight)))
        }
        Err(_) if may_be_cut && text.contains('9') => {
            let hint = if is_number(text) { zeros_hint } else { "" };
            Err(format!("{} cells, expected 81{hint}", characters.len()).into())
        }
        Err(cause) if lost_zeros && 2 * text.len() > expected => Err(Message {
            text: cause.text + zeros_hint,
            ..cause
        }),
        found => found,
    }
}

/// How many digits a long number had before it was written as `5.3007E+80`.
pub fn scientific_digits(text: &str) -> Option<usize> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let is_marked = exponent.starts_with('+') || (mantissa.contains('.') && text.len() < 26);
    let exponent: usize = exponent.parse().ok()?;
    let is_numeric = mantissa.splitn(2, ['.', ',']).all(is_number);
    (is_marked && is_numeric && (10..1000).contains(&exponent)).then(|| exponent + 1)
}

pub fn shape_with_cells(cells: usize, expect: &Expect) -> Result<Shape, Message> {
    let shape = expect.shape.or(Shape::with_cells(cells));
    shape.filter(|shape| shape.cells() == cells).ok_or_else(|| {
        let expected = expect.likely_cells(cells);
        format!("{}, expected {expected}", count_cells(cells)).into()
    })
}

pub fn count_cells(cells: usize) -> String {
    format!("{cells} {}", if cells == 1 { "cell" } else { "cells" })
}

/// Reads all the cells of a grid, whose number tells its shape.
pub fn read_cells(cells: &[impl AsRef<str>], expect: &Expect) -> Found {
    let tokens: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    let shape = shape_with_cells(tokens.len(), expect);
    let found = shape.and_then(|shape| read_tokens(&tokens, shape, expect));
    found.unwrap_or_else(|cause| Found::unreadable(&tokens.join(" "), cause))
}

/// Reads cells that were set apart, and so may be numbers, empty, or lists of candidates.
pub fn read_tokens(tokens: &[&str], shape: Shape, expect: &Expect) -> Result<Found, Message> {
    let side = shape.side();
    let characters: Vec<_> = tokens
        .iter()
        .map(|token| as_character(token, side))
        .collect();
    let Some(odd) = characters.iter().position(Option::is_none) else {
        if expect.symbols.is_none() && side <= 9 && tokens.contains(&"-1") && tokens.contains(&"0")
        {
            let advice = Advice::ZeroIsDigitOrBlank(side);
            return Err(Message::new("it holds both -1 and 0", Some(advice)));
        }
        let characters: Vec<char> = characters.into_iter().flatten().collect();
        let symbols = counts_from_zero(&characters, side).then_some(Symbols::FromZero);
        return read_characters(
            &characters,
            shape,
            &Expect {
                symbols: expect.symbols.or(symbols),
                ..*expect
            },
        );
    };
    let symbols = expect.symbols.unwrap_or_default();
    let may_be_marks = side <= 9 || !tokens.iter().all(|token| is_number(token));
    let sets = tokens
        .iter()
        .map(|token| candidate_set(token, side, symbols));
    match sets.collect::<Option<Vec<u32>>>().filter(|_| may_be_marks) {
        Some(sets) => marks(shape, &sets, symbols),
        None => {
            let is_odd = |&cell: &usize| {
                characters[cell].is_none() && candidate_set(tokens[cell], side, symbols).is_none()
            };
            let cell = (0..tokens.len()).find(is_odd).unwrap_or(odd);
            Err(wrong_cell(shape, cell, tokens[cell], symbols).into())
        }
    }
}

/// Whether 0 is a digit of a small grid: other signs mark the blanks, the highest digit is absent,
/// and no row has two zeros. A lone zero in a row may be there to keep a spreadsheet's blank row.
fn counts_from_zero(characters: &[char], side: usize) -> bool {
    let zeros = |row: &[char]| row.iter().filter(|&&c| c == '0').count();
    let is_in_range = |&c: &char| is_blank(c) || digit_of(c, side, Symbols::FromZero).is_some();
    let rows = || characters.chunks(side);
    side <= 9
        && characters.iter().any(|&c| c != '0' && is_blank(c))
        && rows().all(|row| zeros(row) <= 1)
        && rows().any(|row| zeros(row) == 1 && !row.iter().copied().all(is_blank))
        && characters.iter().all(is_in_range)
}

/// The one character that a cell stands for, unless it is a number past the side or something else.
pub fn as_character(token: &str, side: usize) -> Option<char> {
    const NOTHING: [&str; 12] = [
        "",
        "-1",
        "-1.0",
        "..",
        "--",
        "null",
        "none",
        "nan",
        "nil",
        "na",
        "undefined",
        "<>",
    ];
    let mut characters = token.chars();
    if let (Some(only), None) = (characters.next(), characters.next()) {
        return Some(only);
    }
    if NOTHING.iter().any(|word| word.eq_ignore_ascii_case(token)) {
        return Some('.');
    }
    let whole = token
        .strip_suffix(".0")
        .or(token.strip_suffix('.'))
        .unwrap_or(token);
    let number = whole
        .parse()
        .ok()
        .filter(|_| whole.len() <= 2 && is_number(whole))?;
    char::from_digit(number, side.min(Shape::MAX_SIDE) as u32 + 1)
}

fn candidate_set(token: &str, side: usize, symbols: Symbols) -> Option<u32> {
    let set = token.chars().try_fold(0, |set, character| {
        let bit = 1 << (digit_of(character, side, symbols)? - 1);
        (set & bit == 0).then_some(set | bit)
    });
    set.filter(|&set| set != 0)
}

/// Reads pencil marks with a place for each candidate, if the length says that they are.
fn positional_marks(characters: &[char], expect: &Expect) -> Option<Result<Found, Message>> {
    let side = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == characters.len())?;
    let shape = expect
        .shape
        .or(Shape::with_side(side))
        .filter(|shape| shape.side() == side)?;
    let symbols = expect
        .symbols
        .unwrap_or_else(|| detect_symbols(characters, side));
    let mut sets = vec![0; shape.cells()];
    let mut misplaced = None;
    for (index, &character) in characters.iter().enumerate() {
        let (cell, place) = (index / side, index % side);
        match digit_of(character, side, symbols) {
            Some(digit) if usize::from(digit) == place + 1 => sets[cell] |= 1 << place,
            None if is_blank(character) => {}
            _ => misplaced = misplaced.or(Some((cell, place, character))),
        }
    }
    let is_also_a_grid = expect.shape.is_none() && Shape::with_cells(characters.len()).is_some();
    if is_also_a_grid && (misplaced.is_some() || sets.contains(&0)) {
        return None;
    }
    Some(match misplaced {
        None => marks(shape, &sets, symbols),
        Some((cell, place, character)) => Err(format!(
            "the pencil marks of {} hold {character:?} in the place of {}",
            shape.cell_name(cell),
            symbols.symbol(place as u8 + 1)
        )
        .into()),
    })
}

fn read_characters(characters: &[char], shape: Shape, expect: &Expect) -> Result<Found, Message> {
    let side = shape.side();
    let symbols = expect
        .symbols
        .unwrap_or_else(|| detect_symbols(characters, side));
    let digit = |(cell, &character): (usize, &char)| {
        let digit = digit_of(character, side, symbols);
        digit.or(is_blank(character).then_some(0)).ok_or_else(|| {
            let cause = wrong_cell(shape, cell, &character.to_string(), symbols);
            let may_be_symbols = side > 9 && character.is_ascii_alphanumeric();
            Message::new(&cause, may_be_symbols.then_some(Advice::OtherSymbols))
        })
    };
    let digits: Vec<u8> = characters
        .iter()
        .enumerate()
        .map(digit)
        .collect::<Result<_, _>>()?;
    let doubt = expect
        .symbols
        .is_none()
        .then(|| symbols_remark(characters, side, symbols));
    let grid = Grid::new(shape, digits).map_err(|error| error.to_string())?;
    Ok(Found {
        remark: doubt.flatten(),
        ..Found::new(Ok(grid.into()), symbols)
    })
}

fn marks(shape: Shape, sets: &[u32], symbols: Symbols) -> Result<Found, Message> {
    let marks = Candidates::new(shape, sets).map_err(|error| error.to_string())?;
    Ok(Found::new(Ok(marks.into()), symbols))
}

fn wrong_cell(shape: Shape, cell: usize, found: &str, symbols: Symbols) -> String {
    format!(
        "{} holds `{}`, expected a blank or a symbol from {} to {}",
        shape.cell_name(cell),
        excerpt(found, 20).escape_debug(),
        symbols.symbol(1),
        symbols.symbol(shape.side() as u8)
    )
}

fn digit_of(character: char, side: usize, symbols: Symbols) -> Option<u8> {
    let value = character.to_digit(36)? as usize;
    let digit = match symbols {
        Symbols::Standard => value,
        Symbols::FromZero => value + 1,
        Symbols::Letters => value.checked_sub(9)?,
    };
    (1..=side).contains(&digit).then_some(digit as u8)
}

fn holds(characters: &[char], symbol: char) -> bool {
    characters.iter().any(|c| c.eq_ignore_ascii_case(&symbol))
}

fn detect_symbols(characters: &[char], side: usize) -> Symbols {
    if !characters.iter().any(|c| matches!(c, '1'..='9')) {
        let is_only_a_letter = |&c: &char| {
            let is_in = |symbols| digit_of(c, side, symbols).is_some();
            is_in(Symbols::Letters) && !is_in(Symbols::Standard)
        };
        // An X alone is a blank.
        if characters
            .iter()
            .filter(|&&c| !is_blank(c))
            .any(is_only_a_letter)
        {
            return Symbols::Letters;
        }
    }
    if side <= 9 || holds(characters, Symbols::Standard.symbol(side as u8)) {
        return Symbols::Standard;
    }
    // Zero is a digit if something else marks the blanks, or if the grid is full.
    let zeros = characters.iter().filter(|&&c| c == '0').count();
    let has_other_blanks = characters.iter().any(|&c| c != '0' && is_blank(c));
    if zeros > 0 && (has_other_blanks || zeros <= side + 1) {
        Symbols::FromZero
    } else {
        Symbols::Standard
    }
}

/// Says which way a large grid was read, where its symbols leave that open.
fn symbols_remark(characters: &[char], side: usize, symbols: Symbols) -> Option<Message> {
    if side <= 9 || symbols != Symbols::Standard {
        return None;
    }
    let last = symbols.symbol(side as u8);
    let has_other_blanks = characters.iter().any(|&c| c != '0' && is_blank(c));
    let has_givens = !characters.iter().copied().all(is_blank);
    let (remark, advice) = match (holds(characters, '0'), holds(characters, last)) {
        (true, true) if has_other_blanks => (
            format!("it holds both 0 and {last}, so 0 was read as a blank"),
            Advice::OtherSymbols,
        ),
        (false, false) if side == 16 && has_givens => (
            "it holds neither 0 nor G, and was read as 1-G".to_owned(),
            Advice::Hexadecimal,
        ),
        _ => return None,
    };
    Some(Message::new(&remark, Some(advice)))
}
