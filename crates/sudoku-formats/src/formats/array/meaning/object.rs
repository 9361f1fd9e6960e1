//! Which members of an object are its puzzles, by the rules that choose a table's columns.

use std::mem;

use sudoku_core::Shape;

use super::member::{Field, Member, is_named, keeps_givens, pass_over_moves};
use super::table::{are_numbered, complete_entries, complete_groups};
use super::{Interpreter, Meaning, RecordList, join_solutions, no_puzzle};
use crate::Record;
use crate::content::cells::{as_character, read_cells};
use crate::content::columns::{
    self, ColumnNames, Holding, NamedField, is_answer_name, is_key_name, is_prediction_name,
    is_prompt_name, is_puzzle_name, puzzle_rank,
};
use crate::content::expect::Expect;
use crate::content::text::plain;
use crate::content::{prose, variants};
use crate::formats::array::fpuzzles;
use crate::formats::array::node::{Value, ValueKind};
use crate::formats::array::paths::is_reasoning;
use crate::formats::field::{read_answer, read_field};
use crate::formats::grid::read_grid;
use crate::formats::grid::row::GridRow;

impl Interpreter<'_> {
    pub(super) fn object(&self, object: &Value) -> Meaning {
        #[cfg(feature = "json")]
        if let Some(found) = fpuzzles::read_file(object, &self.expect) {
            return Meaning::grid(found);
        }
        if let Some(records) = self
            .read_by_rows(object)
            .or_else(|| self.read_by_keys(object))
        {
            return Meaning::Records(records);
        }
        let fields = Vec::from_iter(object.children.iter().map(|it| (&*it.key, it)));
        let members = self.members(&fields);
        if members.len() >= 4
            && !members.iter().any(Member::has_readable_grid)
            && let Some(found) = self.keyed_grid(object)
        {
            return Meaning::grid(found);
        }
        self.read_row(members, &fields, fpuzzles::rules_without_lists(object))
    }

    /// Reads a list as an object with these keys.
    pub(super) fn named_list(&self, names: &[impl AsRef<str>], list: &Value) -> Meaning {
        let fields = Vec::from_iter(names.iter().map(AsRef::as_ref).zip(&list.children));
        self.read_row(self.members(&fields), &fields, Vec::new())
    }

    /// The records in some members, under the `rules` and those that the members state.
    pub(super) fn read_row(
        &self,
        members: Vec<Member>,
        fields: &[Field],
        mut rules: Vec<String>,
    ) -> Meaning {
        let stated = |it: &Member| it.node.stated_rules(it.name, it.has_readable_grid());
        rules.splice(..0, members.iter().flat_map(stated));
        let (mut paths, mut members) = (Vec::new(), members);
        if self.is_one_nested_row(&members) {
            members
                .iter()
                .for_each(|it| self.add_paths(it, it.name, &mut paths));
            members = Vec::from_iter(paths.iter().map(|(path, node)| self.member(node, path)));
        }
        let mut meaning = self.choose(members, fields);
        if let Meaning::Records(records) = &mut meaning {
            for found in records {
                variants::apply_stated(found, rules.clone());
            }
        }
        meaning
    }

    /// Whether an object is one record whose parts lie in objects inside it. If those are alike,
    /// it is a dictionary of records.
    fn is_one_nested_row(&self, members: &[Member]) -> bool {
        let is_part = |it: &&Member| it.node.kind == ValueKind::Object && it.is_collection;
        let objects = Vec::from_iter(members.iter().filter(is_part));
        let is_like_first = |it: &&Member| it.node.keys().eq(objects[0].node.keys());
        let are_alike = objects.len() > 1 && objects.iter().all(is_like_first);
        let has_path = self.wanted_key.is_some_and(|key| key.contains('.'));
        let is_alone = |own: &Record| !members.iter().any(|it| it.holds_others_than(own));
        let is_whole_row = |part: &&Member| part.is_row() && is_alone(&part.records[0]);
        has_path || (!are_alike && !are_numbered(members) && objects.iter().any(is_whole_row))
    }

    /// Adds a member under its path, or else its own members if it is only a part of a record.
    fn add_paths<'n>(
        &self,
        member: &Member<'n>,
        path: &str,
        paths: &mut Vec<(String, &'n Value<'n>)>,
    ) {
        let is_part = match &member.records[..] {
            [] => true,
            [only] => member.is_collection && only.is_readable() && !only.states_its_rules,
            _ => self
                .wanted_key
                .is_some_and(|key| key.starts_with(&format!("{path}."))),
        };
        if member.node.kind != ValueKind::Object || !is_part {
            return paths.push((path.to_owned(), member.node));
        }
        for node in &member.node.children {
            let path = format!("{path}.{}", node.key);
            self.add_paths(&self.member(node, &node.key), &path, paths);
        }
    }

    /// Reads the last exchange of a chat with a language model as an object keyed by who speaks.
    pub(super) fn chat(&self, list: &Value) -> Option<Meaning> {
        let mut messages = Vec::new();
        for (role, content) in list.messages()?.into_iter().filter(|it| it.0 != "system") {
            let parts = content.children.iter().filter(|it| !is_reasoning(it));
            let mut texts = Vec::from_iter(parts.filter_map(|it| it.member(&["text"])));
            texts.extend(texts.is_empty().then_some(content));
            messages.extend(texts.into_iter().map(|it| (role, it)));
        }
        let is_user = |role: &str| matches!(role, "user" | "human");
        let poses_puzzle = |&(role, content): &(&str, &Value)| {
            is_user(role) && self.member(content, role).column(false).holds == Holding::Puzzle
        };
        let first = messages.iter().position(|it| is_user(it.0))?;
        let last = (messages[first + 1..].iter().rposition(poses_puzzle)).map(|at| first + 1 + at);
        let spoken = &messages[last.unwrap_or(first)..];
        Some(self.choose(self.members(spoken), spoken))
    }

    /// An object with a key for each row, column or cell of one grid.
    fn keyed_grid<'n>(&self, object: &'n Value) -> Option<Record> {
        let is_cell = |node: &Value| as_character(&node.text, Shape::MAX_SIDE).is_some();
        let is_named_cell = |node: &&Value| node.key.ends_with(char::is_numeric) && is_cell(node);
        let as_row = |member: &'n Value| {
            let row = match member.kind {
                ValueKind::Scalar => GridRow::read(&member.text, member.line)?,
                _ if member.children.iter().all(is_cell) => {
                    GridRow::new(member.line, member.texts())
                }
                _ => return None,
            };
            (row.width() >= 4).then_some((&*member.key, row))
        };
        let mut rows: Vec<(&str, GridRow)> = object.children.iter().filter_map(as_row).collect();
        rows.sort_by_key(|&(key, _)| (key.len(), key));
        let (keys, rows): (Vec<&str>, Vec<GridRow>) = rows.into_iter().unzip();
        let is_square = rows.first().is_some_and(|row| row.width() == rows.len());
        // Other keys may as well name its columns.
        if is_square && keys.iter().all(|key| key.starts_with(['r', 'R'])) {
            return Some(read_grid(&rows, &self.expect));
        }
        let cause =
            "a JSON object keyed by row, column or cell: write the grid as an array of rows";
        let is_keyed = is_square || object.children.iter().filter(is_named_cell).count() >= 16;
        is_keyed.then(|| Record::unreadable(&object.text, cause))
    }

    /// The records of an object: its one puzzle with the solution, or else all that it holds.
    pub(super) fn choose(&self, mut members: Vec<Member>, fields: &[Field]) -> Meaning {
        if self.wanted_key.is_none() {
            pass_over_moves(&mut members);
        }
        if members.iter().any(Member::has_readable_grid) {
            let has_table = members.iter().any(Member::is_table);
            for member in members.iter_mut().filter(|it| it.is_other_data(has_table)) {
                member.records.clear();
            }
        }
        let is_puzzle = |it: &Member| {
            // A log repeats a reply, which may have blanks, under any name in its nested objects.
            let may_be_reply =
                is_answer_name(it.name) || (it.name.contains('.') && !is_puzzle_name(it.name));
            it.holds() == Holding::Puzzle && !may_be_reply && !it.is_collection
        };
        let has_puzzle = members.iter().any(is_puzzle);
        let columns: Vec<NamedField> = members.iter().map(|it| it.column(has_puzzle)).collect();
        let chosen = match self.wanted_key {
            Some(key) => (members.iter()).position(|it| is_named(it.name, key)),
            None => columns::puzzle_column(&columns, self.is_strict),
        };
        let is_numbered = are_numbered(&members);
        if let Some(chosen) = chosen.filter(|_| !is_numbered || self.wanted_key.is_some()) {
            let is_only = self.is_only_puzzle(&members, &columns, chosen);
            if (is_only || puzzle_rank(members[chosen].name).is_some())
                && let Some(records) = self.read_by_columns(&members, &members[chosen])
            {
                return Meaning::Records(records);
            }
            if is_only {
                return Meaning::Records(self.read_member(members, &columns, chosen, fields));
            }
        }
        members.retain(|member| match self.wanted_key {
            Some(_) => member.is_collection,
            None => !is_answer_name(member.name),
        });
        complete_groups(&mut members);
        // Beside a list of rows, a row by itself may be an example. Rows of one puzzle may be by several models.
        let rows = Vec::from_iter(members.iter().filter(|it| it.is_row()));
        let is_alike = |it: &&Member| it.records[0].content == rows[0].records[0].content;
        let has_rows = rows.len() > 1;
        if members.iter().any(Member::is_group) || (has_rows && rows.iter().all(is_alike)) {
            (members.iter_mut().filter(|it| !it.is_group())).for_each(Member::name_rows);
        }
        if is_numbered || has_rows {
            complete_entries(&mut members);
        }
        let mut records: RecordList = members.into_iter().flat_map(|it| it.records).collect();
        join_solutions(&mut records);
        if records.is_empty() {
            Meaning::NoPuzzle
        } else {
            Meaning::Records(records)
        }
    }

    /// Whether the chosen member makes its object one row, and not a dictionary of puzzles.
    fn is_only_puzzle(&self, members: &[Member], columns: &[NamedField], chosen: usize) -> bool {
        let member = &members[chosen];
        let is_grid = !member.is_collection && !member.records.is_empty();
        let is_chat = |it: &&Member| it.node.messages().is_some();
        let is_same = |(other, column): (&Member, &NamedField)| {
            let mut pairs = other.records.iter().zip(&member.records);
            !column.is_unsolved()
                || match other.is_collection {
                    // A trace of the calls repeats the chat.
                    true => is_chat(&member) && !other.has_other_puzzle(&member.records[0]),
                    false => pairs.all(|(a, b)| a.content == b.content),
                }
        };
        // Beside a reply, other grids with blanks are copies of it.
        let has_reply = || {
            members
                .iter()
                .any(|it| is_prediction_name(it.name) && it.has_readable_grid())
                || (is_chat(&member) && members.iter().filter(is_chat).count() == 1)
        };
        self.wanted_key.is_some()
            || (is_grid && (self.is_strict || puzzle_rank(member.name).is_some()))
            || (is_grid && members.iter().zip(columns).all(is_same))
            || (!member.is_collection
                && columns[chosen].is_unsolved()
                && is_prompt_name(member.name))
            || columns.iter().filter(|column| column.is_unsolved()).count() == 1
            || is_answer_name(member.name)
            || (is_grid && has_reply())
            || (member.records.is_empty() && !members.iter().any(|member| member.is_collection))
    }

    /// The records in the chosen member. If there is just one, the other members describe it.
    fn read_member(
        &self,
        mut members: Vec<Member>,
        columns: &[NamedField],
        chosen: usize,
        fields: &[Field],
    ) -> RecordList {
        let mut records = mem::take(&mut members[chosen].records);
        if records.len() > 1 {
            return records;
        }
        let anyway = || read_as_grid(&members[chosen], &self.expect);
        let mut found = records.pop().unwrap_or_else(anyway);
        if !self.is_strict
            && let Some(task) = unanswered_task(&found, &members[chosen].node.text, &self.expect)
        {
            found = task.at(found.place.line);
        }
        // The reply in a chat yields to a key beside it.
        let is_needed = |&at: &usize| found.solution.is_none() || is_key_name(columns[at].name);
        let solution = columns::solution_column(columns, chosen).filter(is_needed);
        if let Some(solution) = solution {
            found =
                found.with_solution(|expect| self.read_solution(&mut members[solution], expect));
        }
        let puzzle = &members[chosen];
        // The object around a list of records says nothing of one of them, unless it has the answer.
        let in_list = (found.columns.as_ref()).filter(|_| puzzle.is_list_of_records());
        let has_answer = columns.iter().any(|it| is_answer_name(it.name));
        if in_list.is_some_and(|row| !has_answer || row.others.iter().any(|it| is_answer_name(it)))
        {
            return vec![found];
        }
        let holds_other_data = in_list.is_some() || puzzle.node.messages().is_some();
        found.fields.clear();
        found.json_fields.clear();
        found.columns = Some(ColumnNames {
            puzzle: Some(puzzle.name.to_owned()),
            solution: solution.map(|index| columns[index].name.to_owned()),
            ..ColumnNames::default()
        });
        // Nested objects are kept whole, and so is a chat or a list of one row. So is a prediction,
        // since the grid of the next object may be under another key.
        let is_reply = self.is_strict && !is_puzzle_name(puzzle.name);
        let is_kept =
            |node: &Value| !std::ptr::eq(node, puzzle.node) || is_reply || holds_other_data;
        for (name, node) in fields.iter().filter(|it| is_kept(it.1)) {
            found.keep(name, &node.text, node.is_json);
        }
        vec![found]
    }

    /// A member's grid in the shape and symbols of its puzzle, which may take a second reading.
    fn read_solution(&self, member: &mut Member, expect: &Expect) -> Record {
        let fits =
            |it: &mut Record| (it.shape(), Some(it.symbols)) == (expect.shape, expect.symbols);
        let mut exact = *self;
        (exact.expect, exact.wanted_key) = (*expect, None);
        let meaning = || exact.meaning(member.node, false);
        let read_again = || meaning().into_records(0, expect).pop();
        let found = member.records.pop_if(fits).or_else(read_again);
        found.unwrap_or_else(|| read_as_grid(member, expect))
    }
}

/// The last puzzle of an echoed prompt, if the grid `found` in it only solves an example before that.
fn unanswered_task(found: &Record, text: &str, expect: &Expect) -> Option<Record> {
    let is_prose = found.is_full() && prose::has_words(text);
    let mut grids = is_prose.then(|| prose::grids(text, expect))?;
    let task = grids
        .pop()
        .filter(|it| !it.is_full() && !keeps_givens(found, it))?;
    let is_solved_example = |it: &Record| !it.is_full() && keeps_givens(found, it);
    grids.iter().any(is_solved_example).then_some(task)
}

/// Reads a member that should be a grid, though it is sentences or does not look like one.
fn read_as_grid(member: &Member, expect: &Expect) -> Record {
    let (text, cells) = (plain(member.node.text.as_bytes()), member.node.texts());
    let found = match member.node.kind {
        ValueKind::Scalar if is_answer_name(member.name) => read_answer(&text, expect),
        ValueKind::Scalar => read_field(&text, expect),
        ValueKind::List if cells.iter().all(|cell| cell.len() <= 4) => read_cells(&cells, expect),
        _ => no_puzzle(),
    };
    found.at(member.node.line)
}
