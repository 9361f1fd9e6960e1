//! HoDoKu's library lines: `:technique:digits:cells:struck candidates:eliminations:placements`.
//!
//! A `+` marks a digit that the player entered. A struck candidate is its digit, row and column.

use crate::Record;
use crate::content::cells::read_string;
use crate::content::expect::Expect;
use crate::write::excerpt;

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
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
            return Some(Record::unreadable(line, cause));
        };
        found.struck.push(struck);
    }
    Some(found)
}

fn struck_candidate(text: &str, side: usize) -> Option<(usize, u8)> {
    let [digit, row, column] = *text.as_bytes() else {
        return None;
    };
    let index =
        |byte: u8| Some(usize::from(byte.checked_sub(b'1')?)).filter(|&it| it < side.min(9));
    Some((index(row)? * side + index(column)?, index(digit)? as u8 + 1))
}
