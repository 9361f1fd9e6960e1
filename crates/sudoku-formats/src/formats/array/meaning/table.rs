//! Tables that are saved as one object, and not as a list of rows.

use std::collections::HashSet;

use super::member::Member;
use super::{Interpreter, RecordList, no_puzzle};
use crate::content::cells::read_string;
use crate::content::columns::{ColumnKind, has_word, is_answer_name, is_prediction_name};
use crate::content::prose;
use crate::content::text::words;
use crate::formats::array::node::{Value, ValueKind};
use crate::{Record, is_failure, is_measure};

impl Interpreter<'_> {
    /// The rows of a table that is saved as its `columns` and its `data`, as pandas can.
    pub(super) fn read_by_rows(&self, table: &Value) -> Option<RecordList> {
        let (names, rows) = table.member(&["columns"]).zip(table.member(&["data"]))?;
        let (names, expect) = (names.texts(), &self.expect);
        let index = table.member(&["index"]).map_or(&[][..], |it| &it.children);
        let read = |(at, row)| {
            let mut records = self.named_list(&names, row).into_records(row.line, expect);
            let label: Option<&Value> = index.get(at);
            label.inspect(|it| keep_index(&mut records, &it.text, it.is_json));
            records
        };
        let records: RecordList = rows.children.iter().enumerate().flat_map(read).collect();
        records.iter().any(Record::is_readable).then_some(records)
    }

    /// The rows of a table that is saved column by column, as pandas does: the members that are as
    /// long as the collection of puzzles, and have the same keys.
    pub(super) fn read_by_columns(
        &self,
        members: &[Member],
        puzzles: &Member,
    ) -> Option<RecordList> {
        let rows = &puzzles.node.children;
        let is_column = |it: &&Member| it.node.keys().eq(puzzles.node.keys());
        let columns: Vec<&Member> = members.iter().filter(is_column).collect();
        let read_row = |(index, row): (usize, &Value)| {
            let fields =
                Vec::from_iter(columns.iter().map(|it| (it.name, &it.node.children[index])));
            let meaning = self.choose(self.members(&fields), &fields);
            let mut records = meaning.into_records(row.line, &self.expect);
            keep_index(&mut records, &row.key, false);
            records
        };
        // Rows that have their own replies, or only numbers beside them, are a table already.
        let is_number = |it: &Value| is_measure(&it.text);
        let mut others = columns.iter().filter(|it| it.name != puzzles.name);
        let is_whole =
            self.wanted_key.is_some() || others.all(|it| it.node.children.iter().all(is_number));
        let mut keys = puzzles.records.iter().filter_map(|it| it.columns.as_ref());
        let is_own_table =
            keys.any(|it| is_whole || it.others.iter().any(|it| is_prediction_name(it)));
        // Lists of one are the fields of one row.
        let has_rows = rows.len() > 1 || puzzles.node.kind == ValueKind::Object;
        let is_table = puzzles.is_collection && has_rows && columns.len() > 1 && !is_own_table;
        is_table.then(|| rows.iter().enumerate().flat_map(read_row).collect())
    }

    /// The rows of an object whose keys are the puzzles.
    pub(super) fn read_by_keys(&self, object: &Value) -> Option<RecordList> {
        let read = |entry: &Value| {
            let (line, text) = (entry.line, entry.key.clone());
            let puzzle = Value {
                line,
                text,
                ..Value::default()
            };
            let mut fields = vec![("puzzle", &puzzle)];
            match entry.kind {
                ValueKind::Object => fields.extend(entry.children.iter().map(|it| (&*it.key, it))),
                _ => fields.push(("value", entry)),
            }
            let meaning = self.read_row(self.members(&fields), &fields, Vec::new());
            meaning.into_records(line, &self.expect)
        };
        let first = &object.children.first()?.key;
        let is_puzzle = first.len() >= 16 && read_string(first, &self.expect).is_readable();
        is_puzzle.then(|| object.children.iter().flat_map(read).collect())
    }
}

/// Whether a part of a large object shows it to be a table whose rows need other parts of it: the
/// names of its columns, or else the puzzles that came before a column of replies.
pub fn needs_whole_table(part: &Value, follows_puzzles: bool) -> bool {
    let rows = part.member(&["columns"]).and(part.member(&["data"]));
    let is_replies = |it: &Value| {
        is_prediction_name(&it.key)
            && it.children.len() > 1
            && it.children.iter().all(|it| it.kind == ValueKind::Scalar)
    };
    rows.is_some_and(|rows| rows.children.iter().any(|it| it.kind == ValueKind::List))
        || (follows_puzzles && part.children.iter().any(is_replies))
}

/// The names under which a dictionary of rows describes itself.
const SETTINGS: &str = "meta metadata info config configuration settings options args params \
    parameters summary stats statistics metrics totals usage model run";

/// Whether some entries are rows under ids such as `q1`, even if only one has its puzzle.
pub fn are_numbered(entries: &[Member]) -> bool {
    let has_id = |it: &&Member| it.name.contains(char::is_numeric) && !it.name.contains('.');
    let mut rows = entries
        .iter()
        .filter(|it| !it.records.is_empty())
        .peekable();
    rows.peek().is_some()
        && rows.all(|it| it.is_row() && has_id(&it) && !is_answer_name(it.name))
        && entries.iter().filter(has_id).count() > 1
}

/// Keeps the key of each row of a dictionary, and gives each failed call a row.
pub fn complete_entries(entries: &mut [Member]) {
    let mut rows = entries.iter().flat_map(|it| &it.records);
    let is_log = rows.any(|it| {
        let mut names = it.columns.iter().flat_map(|it| &it.others);
        it.solution.is_some() || names.any(|it| is_answer_name(it))
    });
    let letters = |name: &str| name.replace(char::is_numeric, "");
    let ids = entries.iter().filter(|it| it.is_row()).map(|it| it.name);
    let has_only_numbered = ids.clone().all(|it| it.contains(char::is_numeric));
    let prefixes = HashSet::<String>::from_iter(ids.map(letters));
    for entry in entries {
        let (name, node) = (entry.name, entry.node);
        let is_call = matches!(&*node.text, "null" | "None")
            || words(&node.text).any(is_failure)
            || (is_log && node.kind == ValueKind::Object);
        // `q7` is an id beside `q1`, but `md5` and `seed` are settings.
        let is_row = match name.contains(char::is_numeric) {
            true => is_call || node.kind != ValueKind::Scalar || prefixes.contains(&letters(name)),
            false => {
                is_call && !has_only_numbered && !has_word(SETTINGS, name) && !is_failure(name)
            }
        };
        if entry.records.is_empty() && is_row {
            entry.records.push(no_puzzle().at(node.line));
        }
        keep_index(&mut entry.records, name, false);
    }
}

/// Gives a row to each element of a list that has no grid, but is like a list of replies beside it.
pub fn complete_groups(groups: &mut [Member]) {
    let is_replies =
        |it: &&Member| it.is_list_of_records() && it.records.iter().any(Record::is_full);
    let Some(reply) = groups
        .iter()
        .find(is_replies)
        .map(|it| &it.node.children[0])
    else {
        return;
    };
    for group in groups
        .iter_mut()
        .filter(|it| it.records.is_empty() && it.node.kind == ValueKind::List)
    {
        let is_alike = |it: &Value| match (it.kind, reply.kind) {
            (ValueKind::Object, _) => it.keys().eq(reply.keys()),
            (ValueKind::Scalar, ValueKind::Scalar) => {
                prose::has_words(&it.text) && ColumnKind::of(group.name) == ColumnKind::Unknown
            }
            _ => false,
        };
        let elements = &group.node.children;
        if elements.iter().any(is_alike) {
            group
                .records
                .extend(elements.iter().map(|it| no_puzzle().at(it.line)));
        }
    }
}

/// Keeps the key that a table has one row under, by the name that pandas would give it.
fn keep_index(records: &mut [Record], label: &str, is_json: bool) {
    if let ([row], false) = (records, label.is_empty()) {
        let is_taken = row
            .columns
            .iter()
            .any(|it| it.others.iter().any(|it| it == "index"));
        row.keep(if is_taken { "level_0" } else { "index" }, label, is_json);
    }
}
