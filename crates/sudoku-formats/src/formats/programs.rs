//! The one-line formats of other programs: those that are read, and those that hold variants.

use super::{hodoku, sudokuwiki};
use crate::Record;
use crate::content::expect::Expect;
use crate::content::variants;
use crate::variant;

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    if let Some(found) = variant::read(line, expect) {
        return Some(found);
    }
    if line.len() > 40 && memchr::memmem::find(line.as_bytes(), b"SCv7_").is_some() {
        let cause = "a packed share code of sudoku.coach, which is not read: export its 81 digits";
        return Some(Record::unreadable("", cause));
    }
    if memchr::memchr3(b':', b'#', b'=', line.as_bytes()).is_none() {
        return sudokuwiki::read(line);
    }
    let link = line.split(' ').find(|word| is_link(word));
    link.and_then(refuse_link)
        .or_else(|| hodoku::read(line, expect))
        .or_else(|| sudokuwiki::read(line))
}

pub fn is_link(text: &str) -> bool {
    // One pass for two bytes rules out most text before any search for a string is set up.
    memchr::memchr2(b'/', b'w', text.as_bytes()).is_some()
        && (text.contains("://") || text.contains("www."))
}

fn refuse_link(link: &str) -> Option<Record> {
    let (page, query) = link.split_once('?').unwrap_or((link, ""));
    // The name of a site says nothing about one of its puzzles.
    let (_site, path) = page.rsplit("://").next()?.split_once('/')?;
    variants::refuse("the link", variants::named_in(path)).filter(|_| query.len() > 80)
}
