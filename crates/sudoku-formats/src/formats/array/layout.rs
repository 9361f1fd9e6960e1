//! The fast path of JSON Lines: an object that differs from the last one only in its values.

use sudoku_core::ClassicLine;

use super::node::{Value, ValueKind};
use crate::Record;
use crate::content::columns::{ColumnNames, puzzle_rank, solution_rank};
use crate::content::output::MAX_KEPT_KEYS;
use crate::content::variants::Role;
use crate::formats::field::is_puzzle_field;

/// A shorter value is no grid, not even a damaged one.
const SHORTEST_GRID: usize = 10;

/// How a flat object with a 9x9 was written.
pub struct ObjectLayout {
    members: Vec<LaidOutMember>,
    /// The text after the last value.
    end: Vec<u8>,
    has_blanks: bool,
    keeps_puzzle: bool,
    /// Whether the names of the puzzle and the solution beat the others, whatever those hold.
    is_settled: bool,
}

struct LaidOutMember {
    /// The text since the last value, which has the key in it.
    before: Vec<u8>,
    key: String,
    holds: Holds,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Puzzle,
    Solution,
    Field(Role),
}

/// The grids of an object, and the text after it.
pub struct ObjectRow<'a> {
    pub puzzle: ClassicLine,
    pub solution: Option<ClassicLine>,
    pub rest: &'a [u8],
}

impl ObjectLayout {
    /// The layout of a parsed object that gave this record, in an input with these columns so far.
    pub fn of(object: &Value, record: &Record, known: &ColumnNames) -> Option<ObjectLayout> {
        let (own, line) = (record.columns.as_ref()?, &*object.text);
        let (puzzle, solution) = (own.puzzle.as_deref()?, own.solution.as_deref());
        let is_in_order = own.others.iter().zip(&known.others).all(|(a, b)| a == b);
        let keeps_puzzle = own.others.iter().any(|name| name == puzzle);
        let is_all_kept = own.others.len() + usize::from(!keeps_puzzle) == object.children.len()
            && own.others.len() <= MAX_KEPT_KEYS;
        if !is_in_order || !is_all_kept || record.grid().is_none() {
            return None;
        }
        let (mut members, mut done) = (Vec::<LaidOutMember>::new(), 0);
        for node in &object.children {
            // A string with escapes is a copy, which lies elsewhere.
            let start = (node.text.as_ptr().addr()).checked_sub(line.as_ptr().addr())?;
            let quotes = usize::from(!node.is_json);
            let is_repeated = members.iter().any(|it| it.key == node.key);
            if start > line.len() || is_repeated || node.kind != ValueKind::Scalar {
                return None;
            }
            members.push(LaidOutMember {
                before: line.get(done..start.checked_sub(quotes)?)?.into(),
                key: node.key.to_string(),
                holds: match &*node.key {
                    key if key == puzzle => Holds::Puzzle,
                    key if Some(key) == solution => Holds::Solution,
                    key => Holds::Field(Role::of(key)),
                },
            });
            done = start + node.text.len() + quotes;
        }
        let beats_others = |name: &str, rank: fn(&str) -> Option<usize>| {
            let mut others = members.iter().filter(|it| it.key != name);
            rank(name).is_some_and(|own| others.all(|it| rank(&it.key).is_none_or(|it| it > own)))
        };
        let has_named_solution = solution.is_some_and(|it| beats_others(it, solution_rank));
        let is_key =
            |it: &LaidOutMember| it.holds != Holds::Puzzle && solution_rank(&it.key).is_some();
        let has_rival_key = !has_named_solution && members.iter().any(is_key);
        let layout = ObjectLayout {
            end: line.get(done..)?.into(),
            has_blanks: !record.is_full(),
            is_settled: beats_others(puzzle, puzzle_rank) && has_named_solution,
            members,
            keeps_puzzle,
        };
        (!has_rival_key && !line.contains('\n')).then_some(layout)
    }

    /// Reads the object at the start of a text, unless the parser might read it otherwise.
    /// `keep` is given each field, and whether it is JSON and not text.
    #[inline]
    pub fn read<'a>(
        &self,
        mut rest: &'a [u8],
        mut keep: impl FnMut(&[u8], bool),
    ) -> Option<ObjectRow<'a>> {
        let (mut puzzle, mut solution) = (None, None);
        for member in &self.members {
            let (value, is_json);
            (value, is_json, rest) = split_value(rest.strip_prefix(&member.before[..])?)?;
            match member.holds {
                Holds::Puzzle => {
                    puzzle =
                        ClassicLine::parse(value).filter(|it| it.contains(&0) == self.has_blanks);
                    if !self.keeps_puzzle {
                        continue;
                    }
                }
                Holds::Solution => {
                    solution = Some(ClassicLine::parse(value).filter(|it| !it.contains(&0))?)
                }
                Holds::Field(role) => {
                    let text = str::from_utf8(value).ok()?;
                    let is_harmless = text.len() < SHORTEST_GRID
                        || (self.has_blanks && (self.is_settled || !is_puzzle_field(text)));
                    if !is_harmless || !role.rules_in(&member.key, text).is_empty() {
                        return None;
                    }
                }
            }
            let is_null = is_json && value == b"null";
            keep(if is_null { b"" } else { value }, is_json);
        }
        Some(ObjectRow {
            puzzle: puzzle?,
            solution,
            rest: rest.strip_prefix(&self.end[..])?,
        })
    }
}

/// The string without escapes, the number or the constant at the start of a text, whether it is
/// no string, and the text after it.
#[inline]
fn split_value(text: &[u8]) -> Option<(&[u8], bool, &[u8])> {
    if let [b'"', text @ ..] = text {
        let (value, rest) = text.split_at(memchr::memchr3(b'"', b'\\', b'\n', text)?);
        let lowest = value.iter().fold(u8::MAX, |lowest, &byte| lowest.min(byte));
        return (lowest >= b' ').then_some((value, false, rest.strip_prefix(b"\"")?));
    }
    let (value, rest) = text.split_at(text.iter().position(|byte| b",} \n".contains(byte))?);
    (matches!(value, b"true" | b"false" | b"null") || is_json_number(value))
        .then_some((value, true, rest))
}

/// Whether some text is a number as JSON writes them, with no exponent.
fn is_json_number(text: &[u8]) -> bool {
    let text = text.strip_prefix(b"-").unwrap_or(text);
    let mut parts = text.splitn(2, |&byte| byte == b'.');
    !matches!(text, [b'0', b'0'..=b'9', ..])
        && parts.all(|part| !part.is_empty() && part.iter().all(u8::is_ascii_digit))
}
