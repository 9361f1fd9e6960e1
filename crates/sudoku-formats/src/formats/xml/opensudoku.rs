//! The data of a game in OpenSudoku's files: 81 digits, or a saved game.
//!
//! A saved game is a line such as `version: 4`, then fields that end in `|`. Each version gives a
//! cell a different number of them, but the first is its digit and the last is 0 for a given.

use crate::content::cells::{read_cells, read_string};
use crate::content::expect::Expect;
use crate::content::found::Found;

pub fn read(data: &str, expect: &Expect) -> Found {
    let Some(saved) = data.trim_start().strip_prefix("version:") else {
        return read_string(data.trim(), expect);
    };
    let (_version, cells) = saved
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or_default();
    let fields: Vec<&str> = cells
        .split('|')
        .map(str::trim)
        .filter(|field| !field.is_empty())
        .collect();
    let cells = fields.chunks((fields.len() / 81).max(3));
    let givens = cells.map(|cell| match cell {
        [digit, .., "0"] => Some(*digit),
        [_, .., "1"] => Some("."),
        _ => None,
    });
    match givens
        .collect::<Option<Vec<_>>>()
        .filter(|givens| givens.len() == 81)
    {
        Some(givens) => read_cells(
            &givens
                .iter()
                .map(|digit| digit.replace('0', "."))
                .collect::<Vec<_>>(),
            expect,
        ),
        None => Found::unreadable(
            "",
            "the OpenSudoku game is damaged, or of an unknown version",
        ),
    }
}
