//! Puzzles with more rules than Sudoku's, which must not be solved as if they had none.
//!
//! A field that can only state rules must be understood, or its record is refused. Only labels and
//! links, which mostly say something else, are searched for the names of rules.

use sudoku_core::Rules;

use super::columns::{has_word, is_answer_name, puzzle_rank};
use super::normal_rules::states_normal_rules;
use super::text::{is_listed, is_number, is_one_of, words};
use crate::Record;
use crate::write::excerpt;

/// What to call a rule, and parts of the words by which programs name it.
const RULE_NAMES: [(&str, &[&str]); 17] = [
    ("killer", &["killer", "cage"]),
    ("jigsaw", &["jigsaw", "irregular", "nonomino", "regions"]),
    ("diagonal", &["diagonal", "sudokux", "xsudoku"]),
    ("extra regions", &["windoku", "hypersudoku", "extraregion"]),
    ("anti-knight", &["knight"]),
    ("anti-king", &["antiking"]),
    ("non-consecutive", &["consecutive"]),
    ("disjoint groups", &["disjoint"]),
    ("thermometer", &["thermo"]),
    ("Kropki", &["kropki"]),
    ("sandwich", &["sandwich"]),
    ("renban", &["renban"]),
    ("whispers", &["whisper"]),
    ("samurai", &["samurai"]),
    ("arrow", &["arrow"]),
    ("palindrome", &["palindrom"]),
    ("skyscraper", &["skyscraper"]),
];
/// The name of a field that can only state rules has one of these words, and only fillers besides.
const RULE_FIELDS: &str = "variant variants variation rule rules ruleset constraint constraints";
const FILLERS: &str = "puzzle sudoku game extra additional special custom other global name names \
                       type types kind set list text is has";
/// A flag's name ends in a rule's or in one of these words. Others, like `knight_rating`, measure.
const FLAG_ENDINGS: &str = "sudoku puzzle rule constraint move moves king region regions group \
                            groups sum sums x enabled flag";
/// With one of these words, a list of cells is about play and states no rule.
const PLAY_WORDS: &str = "move moves step steps history trace trajectory path actions undo redo \
    note notes candidate candidates marks pencilmarks hint hints placements eliminations mask clues \
    givens blanks empty holes missing removed hidden filled fixed positions coordinates coords \
    indices errors mistakes conflicts wrong tokens ids solution solutions initial current state \
    scores timings offsets confusion logits logprobs";
const UNSET: &str = "0 0.0 false no none null nan na n/a - [] {}";
/// A name that ends in one of these words is a label's.
const LABELS: &str = "type types kind kinds tag tags category categories genre labels features mode \
                      style flavor flavour";

/// What a column or a key may say about the rules, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It can only state rules, as `variant` and `constraints` do.
    Rules,
    /// Its name is a rule's, as `cages` is.
    OneRule,
    /// Its value may name a rule, as that of `type` may.
    Label,
    /// It states a rule only by holding groups of cells.
    Other,
}

impl Role {
    pub fn of(name: &str) -> Role {
        let is_rule_word = |word| is_listed(RULE_FIELDS, word) || is_listed(FILLERS, word);
        let is_label = |last| is_listed(LABELS, last) || is_listed(RULE_FIELDS, last);
        if !named_in(name).is_empty() {
            Role::OneRule
        } else if has_word(RULE_FIELDS, name) && words(name).all(is_rule_word) {
            Role::Rules
        } else if words(name).next_back().is_some_and(is_label) {
            Role::Label
        } else {
            Role::Other
        }
    }

    /// What to call the rules that a field in this role states.
    pub fn rules_in(self, name: &str, value: &str) -> Vec<String> {
        match self {
            Role::Other if are_cell_groups(value) && !is_about_play(name) => vec![name.to_owned()],
            Role::Other => Vec::new(),
            _ if value.is_empty() || is_listed(UNSET, value) => Vec::new(),
            Role::Rules if states_normal_rules(value) => Vec::new(),
            Role::Rules if named_in(value).is_empty() => vec![format!("{name}: {value}")],
            Role::OneRule if is_measure(name, value) => Vec::new(),
            Role::OneRule => named_in(name),
            Role::Rules | Role::Label => named_in(value),
        }
    }
}

pub fn is_measure(name: &str, value: &str) -> bool {
    let last = words(name).next_back().unwrap_or_default();
    value.parse::<f64>().is_ok() && named_in(last).is_empty() && !is_listed(FLAG_ENDINGS, last)
}

fn is_about_play(name: &str) -> bool {
    has_word(PLAY_WORDS, name) || is_answer_name(name) || puzzle_rank(name).is_some()
}

/// The lists of an object that holds nothing else, as one list, unless one repeats an element.
fn as_lists(object: &str) -> Option<String> {
    let members = object.strip_prefix('{')?.strip_suffix('}')?.trim_end();
    let list = |member: &str| {
        let (key, list) = member.split_once(':')?;
        let list = list.trim_start().strip_prefix('[')?;
        let elements: Vec<&str> = list.split(',').map(str::trim).collect();
        let are_distinct = (1..elements.len()).all(|at| !elements[..at].contains(&elements[at]));
        (are_distinct && !is_about_play(key)).then(|| format!("[{list}]"))
    };
    let members = members.strip_suffix(']').filter(|it| it.len() < 10_000)?;
    let lists: Option<Vec<String>> = members.split(']').map(list).collect();
    Some(format!("[{}]", lists?.join(",")))
}

/// Whether a value is a list or an object of lists of cells, or of objects that lie on some cells.
fn are_cell_groups(value: &str) -> bool {
    if let Some(lists) = as_lists(value) {
        return are_cell_groups(&lists);
    }
    let Some(elements) = value.strip_prefix('[').map(str::trim_start) else {
        return false;
    };
    if !elements.starts_with(['[', '(']) {
        let keys = ["\"cells\"", "'cells'", "\"lines\"", "'lines'"];
        return elements.starts_with('{') && keys.iter().any(|key| elements.contains(key));
    }
    let cells = elements.split(|c: char| c.is_whitespace() || is_one_of(c, "[](){},:\"'"));
    let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
    // A cell is `r1c2`, `A2`, or an object with its row and column.
    let is_name = |cell: &str| {
        cell.split(['r', 'R', 'c', 'C']).skip(1).any(is_number)
            || matches!(cell.as_bytes(), [b'A'..=b'J', b'1'..=b'9'])
            || is_listed("row col column", cell)
    };
    let is_cell = |cell: &&str| is_name(cell) || cell.parse().is_ok_and(|it: u32| it <= 625);
    // Rows of digits are a grid, even where some cells are lost.
    let side = cells.len().isqrt();
    let is_digit = |cell: &&str| cell.parse().is_ok_and(|it: usize| it <= side + 1);
    cells.len() > 1 && cells.iter().all(is_cell) && !(side > 3 && cells.iter().all(is_digit))
}

/// The rules that a key, a label or a link names, however its words are joined.
pub fn named_in(text: &str) -> Vec<String> {
    let letters = text.to_ascii_lowercase().replace(['-', '_', ' '], "");
    // Diagonal symmetry is a pattern of the givens, and no rule.
    let is_named = |part: &str| {
        letters.len() >= part.len() && letters.contains(part) && !letters.contains("symmetr")
    };
    let named = RULE_NAMES
        .iter()
        .filter(|(_, parts)| parts.iter().copied().any(is_named));
    named.map(|&(rule, _)| rule.to_owned()).collect()
}

/// Refuses a record for the rules that the fields beside it state. If its own format states rules,
/// they are taken for a description, which gets a remark unless the puzzle has all that it names.
pub fn apply_stated(found: &mut Record, mut stated: Vec<String>) {
    if !found.states_its_rules {
        if let Some(refusal) = refuse("the puzzle", stated) {
            (found.content, found.solution) = (refusal.content, None);
        }
    } else if let Ok(problem) = found.problem()
        && !stated.is_empty()
    {
        let mut own = problem.rules().map(Rules::names).unwrap_or_default();
        if problem.ignoring_rules().marks.is_some() {
            own.extend(["pencilmarks", "parity"]);
        }
        let known = named_in(&own.join(","));
        let are_own = |rule: &str| {
            words(rule.split_once(": ").map_or(rule, |it| it.1))
                .all(|word| own.iter().any(|it| words(it).any(|it| it == word)))
        };
        stated.retain(|rule| !known.contains(rule) && !are_own(rule));
        if !stated.is_empty() {
            let stated = excerpt(&stated.join(", "), 60);
            found.note_unread(&format!("other fields ({stated})"));
        }
    }
}

/// The record of a puzzle with these rules, if there are any. It has no text, which could be read
/// back as a classic puzzle.
pub fn refuse(what: &str, rules: impl IntoIterator<Item: Into<String>>) -> Option<Record> {
    let mut rules: Vec<String> = rules.into_iter().map(Into::into).collect();
    rules.dedup();
    let rules = (!rules.is_empty()).then(|| excerpt(&rules.join(", "), 200))?;
    let cause = format!(
        "{what} has variant rules ({rules}) in a form that is not supported: give it as ISS text or an f-puzzles link"
    );
    Some(Record::unreadable("", cause))
}
