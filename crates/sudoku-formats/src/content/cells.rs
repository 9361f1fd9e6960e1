//! From the text of each cell to a grid or to pencil marks.

use sudoku_core::{Candidates, ClassicLine, Grid, ProblemBuf, Rules, Shape};

use super::expect::Expect;
use super::text::{is_blank, is_listed, is_number};
use crate::write::excerpt;
use crate::{Advice, Record, Symbols, Unreadable};

/// What arrays and tables write for a blank, besides one character.
const BLANK_WORDS: &str = "-1 -1.0 .. -- <> null none nan nil na undefined";

/// Reads one character a cell, or one for each candidate of each cell.
pub fn read_string(text: &str, expect: &Expect) -> Record {
    if expect.allows_classic()
        && let Some(digits) = ClassicLine::parse(text.as_bytes()).filter(|it| it.contains(&9))
    {
        return Record::new(Ok(digits.as_puzzle().to_grid().into()), Symbols::Standard);
    }
    try_string(text, expect).unwrap_or_else(|cause| Record::unreadable(text, cause))
}

fn try_string(text: &str, expect: &Expect) -> Result<Record, Unreadable> {
    if scientific_digits(text).is_some() {
        let cause = "is a number in scientific notation, not a puzzle: a spreadsheet has rounded \
                     it, so import the original again as text";
        return Err(format!("{text} {cause}").into());
    }
    let whole = text.strip_suffix(".0").unwrap_or_default();
    if whole.len() > 25 && is_number(whole) && text.len() != 81 {
        let cause = "it ends in `.0`, so it was saved as a number: import the original as text";
        return Err(cause.into());
    }
    if let Some(square) = latin_square(text).filter(|_| expect.shape.is_none()) {
        return Ok(Record::new(Ok(square), Symbols::Standard));
    }
    let characters: Vec<char> = text.chars().collect();
    if let Some(marks) = positional_marks(&characters, expect) {
        return marks;
    }
    let shape = shape_with_cells(characters.len(), expect);
    let found = shape.and_then(|shape| read_characters(&characters, shape, expect.symbols));
    // A 9x9 that has lost some cells can have the length of an 8x8 or a 6x6.
    let may_be_cut = expect.shape.is_none() && matches!(characters.len(), 36 | 64);
    let expected = expect.likely_cells(characters.len());
    let lost_zeros = is_number(text) && !text.starts_with('0') && text.len() < expected;
    let zeros_hint = "; if a spreadsheet stripped its leading zeros, import the original as text";
    let follows_classic = expect.previous_side() == Some(9);
    match found {
        Ok(_) if may_be_cut && text.len() == 64 && lost_zeros && follows_classic => {
            let cause = format!("64 cells, expected 81{zeros_hint}");
            Err(Unreadable::advised(&cause, Some(Advice::EightByEight)))
        }
        Err(_) if may_be_cut && text.contains('9') => {
            let hint = if is_number(text) { zeros_hint } else { "" };
            Err(format!("{} cells, expected 81{hint}", characters.len()).into())
        }
        Err(mut bad) if lost_zeros && 2 * text.len() > expected => {
            bad.cause += zeros_hint;
            Err(bad)
        }
        found => found,
    }
}

/// A full grid of a prime side, as solves a variant with no boxes. One with blanks is more likely
/// a damaged grid of another size.
pub fn latin_square(text: &str) -> Option<ProblemBuf> {
    let side = [5, 7, 11, 13]
        .into_iter()
        .find(|it| it * it == text.len())?;
    let shape = Shape::for_variant(side)?;
    let grid = Grid::parse(shape, text)
        .ok()
        .filter(|it| !it.cells().contains(&0))?;
    Some(ProblemBuf::from(grid).with_rules(Rules::new(shape, None, Vec::new()).ok()?))
}

/// How many digits a long number had before it was written as `5.3007E+80`.
pub fn scientific_digits(text: &str) -> Option<usize> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let is_marked = exponent.starts_with('+') || (mantissa.contains('.') && text.len() < 26);
    let exponent: usize = exponent.parse().ok()?;
    let is_numeric = mantissa.splitn(2, ['.', ',']).all(is_number);
    (is_marked && is_numeric && (10..1000).contains(&exponent)).then(|| exponent + 1)
}

pub fn shape_with_cells(cells: usize, expect: &Expect) -> Result<Shape, Unreadable> {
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
pub fn read_cells(cells: &[impl AsRef<str>], expect: &Expect) -> Record {
    let tokens: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    let shape = shape_with_cells(tokens.len(), expect);
    let found = shape.and_then(|shape| read_tokens(&tokens, shape, expect));
    found.unwrap_or_else(|cause| Record::unreadable(&tokens.join(" "), cause))
}

/// Reads cells that were set apart, and so may be numbers, empty, or lists of candidates.
pub fn read_tokens(tokens: &[&str], shape: Shape, expect: &Expect) -> Result<Record, Unreadable> {
    let side = shape.side();
    let characters: Vec<_> = tokens.iter().map(|it| as_character(it, side)).collect();
    let Some(odd) = characters.iter().position(Option::is_none) else {
        if expect.symbols.is_none() && side <= 9 && tokens.contains(&"-1") && tokens.contains(&"0")
        {
            let advice = Advice::ZeroIsDigitOrBlank(side);
            return Err(Unreadable::advised("it holds both -1 and 0", Some(advice)));
        }
        let characters: Vec<char> = characters.into_iter().flatten().collect();
        let from_zero = counts_from_zero(&characters, side).then_some(Symbols::FromZero);
        return read_characters(&characters, shape, expect.symbols.or(from_zero));
    };
    let symbols = expect.symbols.unwrap_or_default();
    let may_be_marks = side <= 9 || !tokens.iter().all(|token| is_number(token));
    let set_of = |cell: usize| candidate_set(tokens[cell], side, symbols);
    let sets: Option<Vec<u32>> = (0..tokens.len()).map(set_of).collect();
    if let Some(sets) = sets.filter(|_| may_be_marks) {
        return marks(shape, &sets, symbols);
    }
    let is_odd = |&cell: &usize| characters[cell].is_none() && set_of(cell).is_none();
    let cell = (0..tokens.len()).find(is_odd).unwrap_or(odd);
    Err(wrong_cell(shape, cell, tokens[cell], symbols).into())
}

/// Whether 0 is a digit of a small grid: other signs mark the blanks, the highest digit is absent,
/// and no row has two zeros. A lone zero in a row may be there to keep a spreadsheet's blank row.
fn counts_from_zero(characters: &[char], side: usize) -> bool {
    let zeros = |row: &[char]| row.iter().filter(|&&c| c == '0').count();
    let is_in_range = |&c: &char| is_blank(c) || digit_of(c, side, Symbols::FromZero).is_some();
    let rows = || characters.chunks(side);
    side <= 9
        && has_other_blanks(characters)
        && rows().all(|row| zeros(row) <= 1)
        && rows().any(|row| zeros(row) == 1 && !row.iter().copied().all(is_blank))
        && characters.iter().all(is_in_range)
}

/// The one character that a cell stands for, unless it is a number past the side or something else.
pub fn as_character(token: &str, side: usize) -> Option<char> {
    let mut characters = token.chars();
    if let (Some(only), None) = (characters.next(), characters.next()) {
        return Some(only);
    }
    let whole = token.strip_suffix(".0").or(token.strip_suffix('.'));
    let whole = whole.unwrap_or(token);
    if whole.len() <= 2 && is_number(whole) {
        return char::from_digit(whole.parse().ok()?, side.min(Shape::MAX_SIDE) as u32 + 1);
    }
    if let Some(number) = whole_float(token) {
        return char::from_digit(number, side.min(Shape::MAX_SIDE) as u32 + 1);
    }
    let is_blank_word = || token.len() <= 9 && is_listed(BLANK_WORDS, token);
    (token.is_empty() || is_blank_word()).then_some('.')
}

/// The small whole number that is written as `3.00` or as `1.600e+01`.
pub fn whole_float(token: &str) -> Option<u32> {
    let (whole, fraction) = token.split_once('.')?;
    let is_float = fraction.to_ascii_lowercase().contains("e+0")
        || (fraction.bytes().all(|it| it == b'0') && !fraction.is_empty());
    let number: f64 = token
        .parse()
        .ok()
        .filter(|_| is_float && whole.len() == 1)?;
    (number.fract() == 0.0 && number < 100.0).then_some(number as u32)
}

fn candidate_set(token: &str, side: usize, symbols: Symbols) -> Option<u32> {
    let set = token.chars().try_fold(0, |set, character| {
        let bit = 1 << (digit_of(character, side, symbols)? - 1);
        (set & bit == 0).then_some(set | bit)
    });
    set.filter(|&set| set != 0)
}

/// Reads pencil marks with a place for each candidate, if the length says that they are.
fn positional_marks(characters: &[char], expect: &Expect) -> Option<Result<Record, Unreadable>> {
    let side = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == characters.len())?;
    let shape = expect.shape.or(Shape::with_side(side));
    let shape = shape.filter(|shape| shape.side() == side)?;
    let symbols = expect.symbols.unwrap_or(detect_symbols(characters, side));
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
    let Some((cell, place, character)) = misplaced else {
        return Some(marks(shape, &sets, symbols));
    };
    let (cell, digit) = (shape.cell_name(cell), symbols.symbol(place as u8 + 1));
    let cause = format!("the pencil marks of {cell} hold {character:?} in the place of {digit}");
    Some(Err(cause.into()))
}

fn read_characters(
    cells: &[char],
    shape: Shape,
    told: Option<Symbols>,
) -> Result<Record, Unreadable> {
    let side = shape.side();
    let symbols = told.unwrap_or_else(|| detect_symbols(cells, side));
    let mut grid = Grid::empty(shape);
    for (cell, &character) in cells.iter().enumerate() {
        if let Some(digit) = digit_of(character, side, symbols) {
            grid.set(cell, digit);
        } else if !is_blank(character) {
            let cause = wrong_cell(shape, cell, &character.to_string(), symbols);
            let may_be_symbols = side > 9 && character.is_ascii_alphanumeric();
            let advice = may_be_symbols.then_some(Advice::OtherSymbols);
            return Err(Unreadable::advised(&cause, advice));
        }
    }
    let mut found = Record::new(Ok(grid.into()), symbols);
    let is_from_zero = |&c: &char| digit_of(c, side, Symbols::FromZero).is_some();
    if told.is_none() && side <= 9 && cells.contains(&'0') && cells.iter().all(is_from_zero) {
        let from_zero = read_characters(cells, shape, Some(Symbols::FromZero))?;
        found.from_zero = from_zero.grid().cloned();
    }
    if told.is_none() && side > 9 && symbols == Symbols::Standard {
        (found.remark, found.remark_advice) = symbols_remark(cells, side).unzip();
    }
    Ok(found)
}

fn marks(shape: Shape, sets: &[u32], symbols: Symbols) -> Result<Record, Unreadable> {
    let marks = Candidates::new(shape, sets).map_err(|error| error.to_string())?;
    Ok(Record::new(Ok(marks.into()), symbols))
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

/// Whether some sign other than 0 marks blanks.
fn has_other_blanks(characters: &[char]) -> bool {
    characters.iter().any(|&c| c != '0' && is_blank(c))
}

pub fn detect_symbols(characters: &[char], side: usize) -> Symbols {
    let is_in = |c, symbols| digit_of(c, side, symbols).is_some();
    // An X alone is a blank.
    let is_only_a_letter =
        |&c: &char| !is_blank(c) && is_in(c, Symbols::Letters) && !is_in(c, Symbols::Standard);
    let has_digits = characters.iter().any(|c| matches!(c, '1'..='9'));
    if !has_digits && characters.iter().any(is_only_a_letter) {
        return Symbols::Letters;
    }
    if side <= 9 || holds(characters, Symbols::Standard.symbol(side as u8)) {
        return Symbols::Standard;
    }
    // Zero is a digit if something else marks the blanks, or if the grid is full.
    let zeros = characters.iter().filter(|&&c| c == '0').count();
    if zeros > 0 && (has_other_blanks(characters) || zeros <= side + 1) {
        Symbols::FromZero
    } else {
        Symbols::Standard
    }
}

/// Says that a large grid was read as `1-9A-P`, where its symbols leave that open.
fn symbols_remark(characters: &[char], side: usize) -> Option<(String, Advice)> {
    let last = Symbols::Standard.symbol(side as u8);
    let has_givens = !characters.iter().copied().all(is_blank);
    let (remark, advice) = match (holds(characters, '0'), holds(characters, last)) {
        (true, true) if has_other_blanks(characters) => (
            format!("it holds both 0 and {last}, so 0 was read as a blank"),
            Advice::OtherSymbols,
        ),
        (false, false) if side == 16 && has_givens => (
            "it holds neither 0 nor G, and was read as 1-G".to_owned(),
            Advice::Hexadecimal,
        ),
        _ => return None,
    };
    Some((advice.append_to(&remark), advice))
}
