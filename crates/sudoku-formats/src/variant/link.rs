//! Links to f-puzzles and SudokuPad, and those to puzzles that only a server or another program has.

use crate::Record;
use crate::content::expect::Expect;
use crate::content::text::is_one_of;

/// What the packed part of a link holds.
#[derive(Clone, Copy)]
pub enum Schema {
    Fpuzzles,
    SudokuPad,
}

const PREFIXES: [(&str, Schema); 5] = [
    ("load=", Schema::Fpuzzles),
    ("fpuzzles", Schema::Fpuzzles),
    ("fpuz", Schema::Fpuzzles),
    ("scl", Schema::SudokuPad),
    ("ctc", Schema::SudokuPad),
];
/// What the opening brace of an object is packed as.
const PACKED_START: &str = "N4";
const SHORTENERS: [&str; 7] = [
    "tinyurl.com",
    "bit.ly",
    "t.co",
    "is.gd",
    "goo.gl",
    "git.io",
    "tiny.cc",
];

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    memchr::memchr2(b'N', b'/', line.as_bytes())?;
    if let Some((schema, packed)) = packed_part(line) {
        return Some(unpack(schema, packed, expect));
    }
    let is_alone = !line.trim().contains([' ', '\t', ',']);
    let cause = line
        .split_whitespace()
        .find_map(|word| refusal(word, is_alone))?;
    Some(super::draft::record(Err(cause.to_owned())))
}

fn packed_part(line: &str) -> Option<(Schema, &str)> {
    line.match_indices(PACKED_START).find_map(|(at, _)| {
        let (before, packed) = line.split_at(at);
        let is_start = |text: &str| !text.ends_with(|c: char| c.is_alphanumeric() || c == '+');
        let fits = |it: &&(&str, Schema)| before.strip_suffix(it.0).is_some_and(is_start);
        match PREFIXES.iter().find(fits) {
            Some(&(_, schema)) => Some((schema, packed)),
            // The data of an f-puzzles link by itself, which starts with its size.
            None => {
                (at == 0 && packed.starts_with("N4Igzgl")).then_some((Schema::Fpuzzles, packed))
            }
        }
    })
}

#[cfg(feature = "json")]
use super::json::read_packed as unpack;

#[cfg(not(feature = "json"))]
fn unpack(_: Schema, _: &str, _: &Expect) -> Record {
    let cause = "the link holds JSON, and this program was built without the feature `json`";
    Record::unreadable("", cause)
}

/// Why a link cannot be read. One that may be just a source is refused only if it is alone.
fn refusal(word: &str, is_alone: bool) -> Option<&'static str> {
    let link = word.split_once("://").map_or(word, |it| it.1);
    let (site, path) = link
        .trim_matches(|c| is_one_of(c, "\"'<>()"))
        .split_once('/')?;
    let is_pad = site.contains("sudokupad.") || site == "app.crackingthecryptic.com";
    let name = path.strip_prefix("sudoku/").unwrap_or(path);
    Some(match site {
        _ if path.is_empty() => return None,
        _ if is_pad && name.starts_with("scf") && name.len() > 20 => {
            "a SudokuPad link in the form `scf`, which is not supported: give one that starts with \
             `fpuzzles`, `scl` or `ctc`"
        }
        _ if (is_pad || site.ends_with("f-puzzles.com")) && name.len() > 100 => {
            "the link is damaged: its data does not start as a packed puzzle does"
        }
        _ if is_pad => {
            "a short SudokuPad link, whose puzzle is on its server: give the full link, which starts \
             with `fpuzzles`, `scl` or `ctc` after the site"
        }
        _ if site.ends_with("f-puzzles.com") => {
            "a short f-puzzles link, whose puzzle is on its server: give the full link, with `?load=`"
        }
        _ if site.contains("sudokumaker.") && path.contains("puzzle=") => {
            "a SudokuMaker link, which is not supported: give its f-puzzles or SudokuPad link"
        }
        _ if is_alone && path.contains("penpa") => {
            "a Penpa link, which is not supported: give an f-puzzles or SudokuPad link, or ISS text"
        }
        _ if is_alone && SHORTENERS.contains(&site) => {
            "a shortened link, which holds no puzzle: open it, and give the full link that it leads to"
        }
        _ => return None,
    })
}
