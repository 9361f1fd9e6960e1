//! The one-line formats of other programs: those that are read, and those that hold variants.

use super::{hodoku, solo, sudokuwiki};
use crate::Record;
use crate::content::expect::Expect;
use crate::content::variants;
use crate::variant::iss;

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    if memchr::memchr3(b':', b'#', b'=', line.as_bytes()).is_none() {
        return iss::read(line, expect).or_else(|| sudokuwiki::read(line));
    }
    let link = line.split(' ').find(|word| is_link(word));
    iss::read(line, expect)
        .or_else(|| link.and_then(refuse_link))
        .or_else(|| refuse_killer(line))
        .or_else(|| hodoku::read(line, expect))
        .or_else(|| solo::read(line, expect))
        .or_else(|| sudokuwiki::read(line))
}

pub fn is_link(text: &str) -> bool {
    // One pass for two bytes rules out most text before any search for a string is set up.
    memchr::memchr2(b'/', b'w', text.as_bytes()).is_some()
        && (text.contains("://") || text.contains("www."))
}

fn refuse_link(link: &str) -> Option<Record> {
    let (page, query) = link.split_once('?').unwrap_or((link, ""));
    if page.contains("sudokupad.")
        || query.contains("fpuzzles")
        || (page.contains("f-puzzles") && !query.is_empty())
    {
        let cause = "a packed f-puzzles or SudokuPad link, which may have variant rules: if it is \
                     classic, give its cells";
        return Some(Record::unreadable("", cause));
    }
    // The name of a site says nothing about one of its puzzles.
    let (_site, path) = page.rsplit("://").next()?.split_once('/')?;
    variants::refuse("the link", variants::named_in(path)).filter(|_| query.len() > 80)
}

fn refuse_killer(line: &str) -> Option<Record> {
    if line.starts_with("SumoCueV") {
        return variants::refuse("the SumoCue puzzle", ["killer or jigsaw"]);
    }
    let is_jsudoku = line.starts_with("3x3:") && line.split(':').nth(2) == Some("k");
    variants::refuse("the JSudoku puzzle", is_jsudoku.then_some("killer"))
}
