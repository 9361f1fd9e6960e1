//! HoDoKu's library lines: `:technique:digits:cells:struck candidates:eliminations:placements`.
//!
//! A `+` marks a digit that the player entered. A struck candidate is its digit, row and column.

use crate::content::cells::read_string;
use crate::content::expect::Expect;
use crate::content::found::Found;
use crate::write::excerpt;

pub fn read(line: &str, expect: &Expect) -> Option<Found> {
    let mut fields = line.trim().strip_prefix(':')?.split(':').skip(2);
    let cells = fields.next().filter(|cells| cells.len() > 25)?;
    let mut found = read_string(&cells.replace('+', ""), expect);
    let Some(shape) = found.shape() else {
        return Some(found);
    };
    let pluses = cells.match_indices('+').enumerate();
    let entered = pluses.map(|(earlier, (index, _))| index - earlier);
    found.entered = entered.filter(|&cell| cell < shape.cells()).collect();
    for candidate in fields.next().unwrap_or_default().split_whitespace() {
        let Some(struck) = struck_candidate(candidate, shape.side()) else {
            let candidate = excerpt(candidate, 20);
            let cause =
                format!("the struck candidate `{candidate}` is not a digit, row and column");
            return Some(Found::unreadable(line, cause));
        };
        found.struck.push(struck);
    }
    Some(found)
}

fn struck_candidate(text: &str, side: usize) -> Option<(usize, u8)> {
    let number = |c: char| {
        c.to_digit(10)
            .map(|n| n as usize)
            .filter(|n| (1..=side).contains(n))
    };
    match text.chars().map(number).collect::<Option<Vec<_>>>()?[..] {
        [digit, row, column] => Some(((row - 1) * side + column - 1, digit as u8)),
        _ => None,
    }
}
