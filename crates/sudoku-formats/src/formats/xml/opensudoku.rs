//! The data of a game in OpenSudoku's files: 81 digits, or a saved game.
//!
//! A saved game is a line such as `version: 4`, then fields that end in `|`. Each version gives a
//! cell a different number of them, but the first is its digit and the last is 0 for a given.

use crate::Record;
use crate::content::cells::{read_cells, read_string};
use crate::content::expect::Expect;

pub fn read(data: &str, expect: &Expect) -> Record {
    let Some(saved) = data.trim_start().strip_prefix("version:") else {
        return read_string(data.trim(), expect);
    };
    let cells = saved
        .trim()
        .trim_start_matches(|c: char| !c.is_whitespace());
    let fields = cells.split('|').map(str::trim);
    let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    let cells = fields.chunks((fields.len() / 81).max(3));
    let givens = cells.map(|cell| match cell {
        [_, .., "1"] | ["0", .., "0"] => Some("."),
        [digit, .., "0"] => Some(*digit),
        _ => None,
    });
    let cause = "the OpenSudoku game is damaged, or of an unknown version";
    match givens.collect::<Option<Vec<_>>>() {
        Some(givens) if givens.len() == 81 => read_cells(&givens, expect),
        _ => Record::unreadable("", cause),
    }
}
