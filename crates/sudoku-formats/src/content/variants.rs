//! Puzzles with more rules than Sudoku's, which must not be solved as if they had none.

use super::found::Found;
use crate::write::excerpt;

/// Parts of the words by which programs name a rule, and what to call it.
const RULES: [(&str, &str); 20] = [
    ("killer", "killer"),
    ("cage", "killer"),
    ("jigsaw", "jigsaw"),
    ("irregular", "jigsaw"),
    ("diagonal", "diagonal"),
    ("sudokux", "diagonal"),
    ("xsudoku", "diagonal"),
    ("knight", "anti-knight"),
    ("antiking", "anti-king"),
    ("consecutive", "non-consecutive"),
    ("disjoint", "disjoint groups"),
    ("windoku", "extra regions"),
    ("hypersudoku", "extra regions"),
    ("extraregion", "extra regions"),
    ("thermo", "thermometer"),
    ("kropki", "Kropki"),
    ("sandwich", "sandwich"),
    ("renban", "renban"),
    ("whisper", "whispers"),
    ("samurai", "samurai"),
];

/// Whether it is the value of a key or column, and not its name, that tells the rules.
pub fn describes_rules(name: &str) -> bool {
    let last_word = name.rsplit(['_', '-', ' ']).next().unwrap_or(name);
    let words = ["variant", "type", "kind", "rules", "ruleset", "constraints"];
    words
        .iter()
        .any(|word| word.eq_ignore_ascii_case(last_word))
        && named_in(name).next().is_none()
}

/// The rules that a key, a title or a link names, however its words are joined.
pub fn named_in(text: &str) -> impl Iterator<Item = &str> {
    let mut letters = text.to_ascii_lowercase();
    letters.retain(|c| !matches!(c, '-' | '_' | ' '));
    // Diagonal symmetry is a pattern of the givens, and no rule.
    if letters.contains("symmetr") {
        letters.clear();
    }
    let named = RULES
        .iter()
        .filter(move |(part, _)| letters.len() >= part.len() && letters.contains(part));
    named.map(|&(_, rule)| rule)
}

/// Why something that has these rules is refused, if there are any.
pub fn cause<'a>(what: &str, rules: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut rules: Vec<&str> = rules.into_iter().collect();
    rules.dedup();
    let rules = (!rules.is_empty()).then(|| excerpt(&rules.join(", "), 200))?;
    Some(format!(
        "{what} has variant rules ({rules}); only classic Sudoku is supported"
    ))
}

/// The record of such a puzzle. It has no text, which could be read back as a classic puzzle.
pub fn refuse<'a>(what: &str, rules: impl IntoIterator<Item = &'a str>) -> Option<Found> {
    cause(what, rules).map(|cause| Found::unreadable("", cause))
}
