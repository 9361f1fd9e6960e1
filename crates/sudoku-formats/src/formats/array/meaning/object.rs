//! Which members of an object are its puzzles, by the rules that choose a table's columns.

use std::mem;

use sudoku_core::Shape;

use super::{Interpreter, Meaning, Records, join_solutions, no_puzzle};
use crate::content::cells::{as_character, read_cells};
use crate::content::columns::{
    self, Column, Columns, Holds, is_answer_name, puzzle_rank, solution_rank,
};
use crate::content::expect::Expect;
use crate::content::found::Found;
use crate::content::text::plain;
use crate::formats::array::fpuzzles;
use crate::formats::array::node::{Kind, Node};
use crate::formats::field::{self, read_answer, read_field};
use crate::formats::grid::read_grid;
use crate::formats::grid::row::Row;

struct Member<'a> {
    name: &'a str,
    node: &'a Node<'a>,
    records: Records,
    /// Whether it is a list or an object that holds records, and not itself a grid.
    is_collection: bool,
}

impl Member<'_> {
    fn has_readable_grid(&self) -> bool {
        self.records
            .iter()
            .any(|(_, found)| found.shape().is_some())
    }

    /// Whether it is sixteen numbers or a list of moves, which beside a puzzle is no damaged grid.
    fn is_other_list(&self) -> bool {
        let elements = &self.node.children;
        let is_short = |element: &Node| match element.kind {
            Kind::Scalar => elements.len() == 16,
            _ => element.children.len() < 4,
        };
        let is_named = puzzle_rank(self.name).is_some() || is_answer_name(self.name);
        !elements.is_empty()
            && elements.iter().all(is_short)
            && !self.is_collection
            && !self.has_readable_grid()
            && !is_named
    }

    /// What it holds, not counting a grid inside sentences.
    fn holds(&self) -> Holds {
        match &self.records[..] {
            [] => Holds::Text,
            records if records.iter().all(|(_, found)| found.is_full()) => Holds::FullGrid,
            _ => Holds::Puzzle,
        }
    }
}

impl Interpreter<'_> {
    pub(super) fn object(&self, object: &Node) -> Meaning {
        let members = object.children.iter();
        let members: Vec<Member> = members.map(|node| self.member(node, &node.key)).collect();
        if !members.iter().any(Member::has_readable_grid)
            && let Some(found) = self.keyed_grid(object)
        {
            return Meaning::grid(found);
        }
        let mut meaning = self.choose(members);
        if let Meaning::Records(records) = &mut meaning
            && let Some(refusal) = fpuzzles::refuse_variant(object)
        {
            for (_, found) in records {
                (found.content, found.solution) = (refusal.content.clone(), None);
            }
        }
        meaning
    }

    /// Reads a list of messages to and from a language model as an object keyed by who speaks.
    pub(super) fn chat(&self, list: &Node) -> Option<Meaning> {
        let message = |message| {
            let role = Node::member(message, &["role", "from"])?;
            Some((&*role.text, Node::member(message, &["content", "value"])?))
        };
        let messages: Vec<(&str, &Node)> =
            list.children.iter().map(message).collect::<Option<_>>()?;
        messages
            .iter()
            .find(|(role, _)| matches!(*role, "user" | "human"))?;
        let spoken = messages.into_iter().filter(|&(role, _)| role != "system");
        Some(
            self.choose(
                spoken
                    .map(|(role, content)| self.member(content, role))
                    .collect(),
            ),
        )
    }

    /// An object with a key for each row, column or cell of one grid.
    fn keyed_grid(&self, object: &Node) -> Option<Found> {
        let is_cell = |node: &Node| as_character(&node.text, Shape::MAX_SIDE).is_some();
        let is_named_cell = |node: &&Node| node.key.ends_with(char::is_numeric) && is_cell(node);
        let mut rows: Vec<(&str, Row)> = Vec::new();
        for member in object
            .children
            .iter()
            .filter(|member| member.children.iter().all(is_cell))
        {
            let row = match member.kind {
                Kind::Scalar => Row::read(&member.text, member.line),
                _ => Some(Row::new(
                    member.line,
                    member
                        .children
                        .iter()
                        .map(|cell| cell.text.to_string())
                        .collect(),
                )),
            };
            rows.extend(
                row.filter(|row| row.width() >= 4)
                    .map(|row| (&*member.key, row)),
            );
        }
        rows.sort_by_key(|&(key, _)| (key.len(), key));
        let (keys, rows): (Vec<&str>, Vec<Row>) = rows.into_iter().unzip();
        let is_square = rows.first().is_some_and(|row| row.width() == rows.len());
        // Other keys may as well name its columns.
        if is_square && keys.iter().all(|key| key.starts_with(['r', 'R'])) {
            return Some(read_grid(&rows, &self.expect));
        }
        let cause =
            "a JSON object keyed by row, column or cell: write the grid as an array of rows";
        let is_keyed = is_square || object.children.iter().filter(is_named_cell).count() >= 16;
        is_keyed.then(|| Found::unreadable(&object.text, cause))
    }

    fn member<'n>(&self, node: &'n Node<'n>, name: &'n str) -> Member<'n> {
        let is_wanted = self
            .wanted_key
            .is_some_and(|key| key.eq_ignore_ascii_case(name));
        let wanted_key = self.wanted_key.filter(|_| !is_wanted);
        let meaning = Interpreter {
            wanted_key,
            ..*self
        }
        .meaning(node, false);
        let is_collection = matches!(meaning, Meaning::Records(_));
        // A list of solutions goes with a list of puzzles, and is not one itself.
        let is_key = || solution_rank(name).is_some() && !is_wanted && !self.is_strict;
        let records = match meaning {
            Meaning::Records(_) if is_key() => Vec::new(),
            Meaning::Row(row) if row.width() != 16 => Vec::new(),
            Meaning::NoPuzzle => Vec::new(),
            meaning => meaning.into_records(node.line, &self.expect),
        };
        Member {
            name,
            node,
            is_collection: is_collection && !records.is_empty(),
            records,
        }
    }

    /// The records of an object: its one puzzle with the solution, or else all that it holds.
    fn choose(&self, mut members: Vec<Member>) -> Meaning {
        if members.iter().any(Member::has_readable_grid) {
            for member in members.iter_mut().filter(|member| member.is_other_list()) {
                member.records.clear();
            }
        }
        let column = |member: &Member<'_>| (member.holds(), is_answer_name(member.name));
        let has_puzzle = members
            .iter()
            .any(|member| column(member) == (Holds::Puzzle, false));
        let mut columns = Vec::new();
        for member in &members {
            // Sentences are searched only for what is still missing, since that is slow.
            let is_searched = member.records.is_empty()
                && member.node.kind == Kind::Scalar
                && (!has_puzzle || solution_rank(member.name).is_some())
                && member.node.text.contains(char::is_whitespace);
            let holds = if is_searched {
                field::holds(&plain(member.node.text.as_bytes()))
            } else {
                member.holds()
            };
            columns.push(Column {
                name: member.name,
                holds,
            });
        }
        let chosen = match self.wanted_key {
            Some(key) => members
                .iter()
                .position(|member| member.name.eq_ignore_ascii_case(key)),
            None => columns::puzzle_column(&columns, self.is_strict),
        };
        let is_the_only_one = |&chosen: &usize| {
            let member = &members[chosen];
            let is_grid = !member.is_collection && !member.records.is_empty();
            self.wanted_key.is_some()
                || columns.iter().filter(|column| column.is_unsolved()).count() == 1
                || is_answer_name(member.name)
                || (is_grid && (self.is_strict || puzzle_rank(member.name).is_some()))
                || (member.records.is_empty() && !members.iter().any(|member| member.is_collection))
        };
        if let Some(chosen) = chosen.filter(|_| self.keeps_fields)
            && (is_the_only_one(&chosen) || puzzle_rank(members[chosen].name).is_some())
            && let Some(records) = self.read_by_columns(&members, &members[chosen])
        {
            return Meaning::Records(records);
        }
        if let Some(chosen) = chosen.filter(is_the_only_one) {
            return Meaning::Records(self.read_member(members, &columns, chosen));
        }
        members.retain(|member| match self.wanted_key {
            Some(_) => member.is_collection,
            None => !is_answer_name(member.name),
        });
        let mut records: Records = members
            .into_iter()
            .flat_map(|member| member.records)
            .collect();
        join_solutions(&mut records);
        if records.is_empty() {
            Meaning::NoPuzzle
        } else {
            Meaning::Records(records)
        }
    }

    /// The rows of a table that is saved column by column, as pandas does: the members that are as
    /// long as the collection of puzzles, and have the same keys.
    fn read_by_columns(&self, members: &[Member], puzzles: &Member) -> Option<Records> {
        let rows = &puzzles.node.children;
        let is_column = |member: &&Member| {
            let keys = member.node.children.iter().map(|value| &value.key);
            keys.eq(rows.iter().map(|row| &row.key))
        };
        let columns: Vec<&Member> = members.iter().filter(is_column).collect();
        let read_row = |(index, row): (usize, &Node)| {
            let values = columns
                .iter()
                .map(|column| self.member(&column.node.children[index], column.name));
            self.choose(values.collect())
                .into_records(row.line, &self.expect)
        };
        let is_table = puzzles.is_collection && columns.len() > 1;
        is_table.then(|| rows.iter().enumerate().flat_map(read_row).collect())
    }

    /// The records in the chosen member. If there is just one, the other members describe it.
    fn read_member(&self, mut members: Vec<Member>, columns: &[Column], chosen: usize) -> Records {
        let mut records = mem::take(&mut members[chosen].records);
        if records.len() > 1 {
            return records;
        }
        let (line, mut found) = records.pop().unwrap_or_else(|| {
            (
                members[chosen].node.line,
                read_anyway(&members[chosen], &self.expect),
            )
        });
        let solution =
            columns::solution_column(columns, chosen).filter(|_| found.solution.is_none());
        if let Some(solution) = solution {
            found =
                found.with_solution(|expect| self.read_solution(&mut members[solution], expect));
        }
        if self.keeps_fields {
            let names = found.columns.get_or_insert_with(Columns::default);
            names.puzzle = Some(members.remove(chosen).name.to_owned());
            names.solution = solution
                .map(|index| columns[index].name.to_owned())
                .or(names.solution.take());
            for Member { name, node, .. } in members {
                names.others.push(name.to_owned());
                found
                    .fields
                    .push(if node.text == "null" { "" } else { &node.text }.into());
            }
        }
        vec![(line, found)]
    }

    /// A member's grid in the shape and symbols of its puzzle, which may take a second reading.
    fn read_solution(&self, member: &mut Member, expect: &Expect) -> Found {
        let fits = |(_, found): &mut (u64, Found)| {
            (found.shape(), Some(found.symbols)) == (expect.shape, expect.symbols)
        };
        let exact = Interpreter {
            expect: *expect,
            wanted_key: None,
            ..*self
        };
        let read_again = || {
            exact
                .meaning(member.node, false)
                .into_records(0, expect)
                .pop()
        };
        match member.records.pop_if(fits).or_else(read_again) {
            Some((_, found)) => found,
            None => read_anyway(member, expect),
        }
    }
}

/// Reads a member that should be a grid, though it is sentences or does not look like one.
fn read_anyway(member: &Member, expect: &Expect) -> Found {
    let text = plain(member.node.text.as_bytes());
    let cells: Vec<&str> = member
        .node
        .children
        .iter()
        .map(|cell| &*cell.text)
        .collect();
    match member.node.kind {
        Kind::Scalar if is_answer_name(member.name) => read_answer(&text, expect),
        Kind::Scalar => read_field(&text, expect),
        Kind::List if cells.iter().all(|cell| cell.len() <= 4) => read_cells(&cells, expect),
        _ => no_puzzle(),
    }
}
