//! Facts about cells as words.

use crate::bits;
use crate::words::{Words, list};

/// The shortest way to say which digits a cell may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phrase {
    Either(u32),
    Not(u32),
    AtLeast(u8),
    AtMost(u8),
    Range(u8, u8),
}

impl Phrase {
    pub fn new(set: u32, all: u32) -> Phrase {
        let (count, missing) = (set.count_ones(), (all & !set).count_ones());
        let (low, high) = (
            bits::lowest_digit(set),
            (u32::BITS - set.leading_zeros()) as u8,
        );
        let is_run = count > 2 && missing > 1 && u32::from(high - low) + 1 == count;
        match is_run {
            true if low == 1 => Phrase::AtMost(high),
            true if all >> high == 0 => Phrase::AtLeast(low),
            true if missing > 2 => Phrase::Range(low, high),
            _ if missing < count => Phrase::Not(all & !set),
            _ => Phrase::Either(set),
        }
    }

    pub fn length(self) -> u32 {
        match self {
            Phrase::Either(set) => 2 * set.count_ones(),
            Phrase::Not(set) => 2 * set.count_ones() + 1,
            Phrase::AtLeast(_) | Phrase::AtMost(_) => 3,
            Phrase::Range(..) => 4,
        }
    }

    fn text(self, words: &Words<'_>) -> String {
        match self {
            Phrase::Either(set) => words.either(set),
            Phrase::Not(set) => format!("not {}", words.either(set)),
            Phrase::AtLeast(low) => format!("at least {}", words.digit(low)),
            Phrase::AtMost(high) => format!("at most {}", words.digit(high)),
            Phrase::Range(low, high) => format!("{} to {}", words.digit(low), words.digit(high)),
        }
    }
}

/// `r1c1 is 5`, with the cells of one phrase together.
pub fn statements(
    phrases: impl Iterator<Item = (usize, Phrase)>,
    words: &Words<'_>,
) -> Vec<String> {
    let mut groups: Vec<(Phrase, Vec<usize>)> = Vec::new();
    for (cell, phrase) in phrases {
        match groups.iter_mut().find(|it| it.0 == phrase) {
            Some((_, cells)) if cells.contains(&cell) => {}
            Some((_, cells)) => cells.push(cell),
            None => groups.push((phrase, vec![cell])),
        }
    }
    let statement = |(phrase, cells): &(Phrase, Vec<usize>)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", words.cells(cells), phrase.text(words))
    };
    groups.iter().map(statement).collect()
}

/// Statements in a list. Where they hold lists themselves, a comma comes before the last.
pub fn clauses(statements: Vec<String>) -> String {
    match &statements[..] {
        [others @ .., last]
            if !others.is_empty()
                && statements
                    .iter()
                    .any(|it| it.contains(" and ") || it.contains(" or ")) =>
        {
            format!("{}, and {last}", others.join(", "))
        }
        _ => list(statements.into_iter()),
    }
}

/// With a full stop, and a capital unless it starts with the name of a cell.
pub fn sentence(mut text: String) -> String {
    if !text.as_bytes()[1].is_ascii_digit() {
        text[..1].make_ascii_uppercase();
    }
    text + "."
}
