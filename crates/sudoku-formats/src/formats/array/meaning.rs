//! The puzzles in a parsed value.

use sudoku_core::Shape;

use super::fpuzzles;
use super::node::{Kind, Node};
use crate::advice::{Advice, Message};
use crate::content::cells::{as_character, read_cells};
use crate::content::columns::{
    self, Column, Columns, Holds, is_answer_name, puzzle_rank, solution_rank,
};
use crate::content::expect::Expect;
use crate::content::found::{Found, Output};
use crate::content::prose;
use crate::content::text::{is_digit_or_blank, plain};
use crate::formats::field::{self, is_puzzle_field, read_answer, read_field};
use crate::formats::grid::boundary::are_small_puzzles;
use crate::formats::grid::read_grid;
use crate::formats::grid::row::Row;

/// Records, each with its line.
type Records = Vec<(u64, Found)>;

/// What a value is, as far as it can be told without the value around it.
pub enum Meaning {
    /// A few cells: a row, or a whole 4x4.
    Row(Row),
    Grid(Found),
    Records(Records),
    /// An object with no puzzle in it.
    NoPuzzle,
    Nothing,
}

impl Meaning {
    /// What it gives where a record is expected.
    pub fn into_records(self, line: u64, expect: &Expect) -> Records {
        let found = match self {
            Meaning::Row(row) if row.width() >= 4 => read_cells(&row.cells, expect),
            Meaning::Grid(found) => found,
            Meaning::Records(records) => return records,
            Meaning::NoPuzzle => no_puzzle(),
            Meaning::Row(_) | Meaning::Nothing => return Vec::new(),
        };
        vec![(line, found)]
    }
}

fn no_puzzle() -> Found {
    Found::unreadable(
        "",
        Message::new("the object holds no puzzle", Some(Advice::OtherKey)),
    )
}

#[derive(Clone, Copy)]
pub struct Interpreter<'a> {
    expect: Expect,
    /// The key of the puzzles, if the user named it and it has not been passed on the way here.
    wanted_key: Option<&'a str>,
    is_strict: bool,
    keeps_fields: bool,
}

/// A member of an object, with the grids in it.
struct Member<'a> {
    node: &'a Node<'a>,
    column: Column<'a>,
    records: Records,
    /// Whether it is one grid, and not a list or an object that holds records.
    is_grid: bool,
}

impl<'a> Interpreter<'a> {
    pub fn new(output: &'a Output) -> Interpreter<'a> {
        Interpreter {
            expect: output.expect,
            wanted_key: output.options.column.as_deref(),
            is_strict: output.options.strict,
            keeps_fields: output.options.keep_fields,
        }
    }

    pub fn outermost(&self, node: &Node) -> Meaning {
        match self.meaning(node, false) {
            Meaning::Nothing if self.is_strict => Meaning::Records(self.each_element(node, true)),
            meaning => meaning,
        }
    }

    fn meaning(&self, node: &Node, is_in_list: bool) -> Meaning {
        match node.kind {
            Kind::Scalar if node.text.len() < 4 => Meaning::Nothing,
            Kind::Scalar => self.scalar(node, is_in_list),
            Kind::List => self.list(node, is_in_list),
            Kind::Object => self.object(node),
        }
    }

    fn scalar(&self, node: &Node, is_in_list: bool) -> Meaning {
        let text = plain(node.text.as_bytes());
        let is_puzzle = text.len() >= 10 && is_puzzle_field(&text);
        let may_be_row = is_in_list
            && !(is_puzzle && (text.len() > Shape::MAX_SIDE || text.contains(':')))
            && as_character(&text, Shape::MAX_SIDE).is_none();
        match may_be_row.then(|| Row::read(&text, node.line)).flatten() {
            Some(row) if row.width() >= 4 => Meaning::Row(row),
            _ if is_puzzle => Meaning::Grid(read_field(&text, &self.expect)),
            _ => Meaning::Nothing,
        }
    }

    fn list(&self, list: &Node, is_in_list: bool) -> Meaning {
        if list
            .children
            .iter()
            .any(|message| message.member(&["role"]).is_some())
        {
            return self.chat(list);
        }
        let (mut rows, mut scalars, mut meanings) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_records = false;
        for element in &list.children {
            let meaning = self.meaning(element, true);
            match &meaning {
                Meaning::Row(row) => rows.push(row.clone()),
                Meaning::Nothing if element.kind == Kind::Scalar => scalars.push(&*element.text),
                Meaning::Grid(_) | Meaning::Records(_) => has_records = true,
                Meaning::Nothing | Meaning::NoPuzzle => {}
            }
            meanings.push(meaning);
        }
        if has_records || are_small_puzzles(&rows, &self.expect) {
            // A list within a list may be a table's row, and braces may be a block of code.
            let is_collection = list.text.starts_with('[') && !is_in_list;
            let mut records = self.records(list, meanings, is_collection);
            if is_in_list {
                join_solutions(&mut records);
            }
            return Meaning::Records(records);
        }
        let is_cell = |text: &&&str| {
            as_character(text, Shape::MAX_SIDE).is_some() || text.chars().all(is_digit_or_blank)
        };
        let are_cells = 2 * scalars.iter().filter(is_cell).count() > scalars.len();
        match (rows.len(), scalars.len()) {
            (4.., _) if rows.iter().all(|row| row.width() == 3) => Meaning::Grid(Found::triples()),
            (2.., _) => Meaning::Grid(read_grid(&rows, &self.expect)),
            (_, 2..=Shape::MAX_SIDE) if are_cells => Meaning::Row(Row::new(
                list.line,
                scalars.into_iter().map(str::to_owned).collect(),
            )),
            (_, 2..) if are_cells => Meaning::Grid(read_cells(&scalars, &self.expect)),
            (1, _) if rows[0].width() >= 4 => Meaning::Grid(read_grid(&rows, &self.expect)),
            _ => fpuzzles::read_grid(list, &self.expect).map_or(Meaning::Nothing, Meaning::Grid),
        }
    }

    fn each_element(&self, list: &Node, is_collection: bool) -> Records {
        let meanings = list
            .children
            .iter()
            .map(|element| self.meaning(element, true));
        self.records(list, meanings.collect(), is_collection)
    }

    /// The records of a list of them. In a collection, an element that is no puzzle is a bad record.
    fn records(&self, list: &Node, meanings: Vec<Meaning>, is_collection: bool) -> Records {
        let records = |(element, meaning): (&Node, Meaning)| {
            let records = meaning.into_records(element.line, &self.expect);
            if records.is_empty()
                && is_collection
                && (element.kind == Kind::Scalar || self.is_strict)
            {
                return vec![(element.line, read_field(&element.text, &self.expect))];
            }
            records
        };
        list.children
            .iter()
            .zip(meanings)
            .flat_map(records)
            .collect()
    }

    /// The messages to and from a language model, of which the user's hold the puzzle.
    fn chat(&self, messages: &Node) -> Meaning {
        let member = |message| {
            let role = Node::member(message, &["role"]).filter(|role| role.text != "system")?;
            Some(self.member(Node::member(message, &["content"])?, &role.text))
        };
        self.choose(
            messages,
            messages.children.iter().filter_map(member).collect(),
        )
    }

    fn object(&self, object: &Node) -> Meaning {
        if let Some(found) = self.keyed_grid(object) {
            return Meaning::Grid(found);
        }
        let members = object
            .children
            .iter()
            .map(|node| self.member(node, &node.key));
        let mut meaning = self.choose(object, members.collect());
        if let Meaning::Records(records) = &mut meaning
            && let Some(refusal) = fpuzzles::refuse_variant(object)
        {
            for (_, found) in records {
                (found.content, found.solution) = (refusal.content.clone(), None);
            }
        }
        meaning
    }

    /// An object with a key for each row or each cell of one grid.
    fn keyed_grid(&self, object: &Node) -> Option<Found> {
        let members = &object.children;
        let is_cell = |member: &Node| {
            member.key.ends_with(|c: char| c.is_ascii_digit())
                && as_character(&member.text, Shape::MAX_SIDE).is_some()
        };
        let is_keyed_by_cell = members.len() >= 16 && members.iter().all(is_cell);
        if !is_keyed_by_cell {
            Shape::with_side(members.len())?;
            let row = |member| match self.meaning(member, true) {
                Meaning::Row(row) if row.width() == members.len() => Some((&member.key, row)),
                _ => None,
            };
            let mut rows: Vec<_> = members.iter().map(row).collect::<Option<_>>()?;
            rows.sort_by_key(|(key, _)| (key.len(), *key));
            let (keys, rows): (Vec<_>, Vec<Row>) = rows.into_iter().unzip();
            if are_small_puzzles(&rows, &self.expect) {
                return None;
            }
            // Other keys may as well name its columns.
            if keys.iter().all(|key| key.starts_with(['r', 'R'])) {
                return Some(read_grid(&rows, &self.expect));
            }
        }
        let cause =
            "a JSON object keyed by row, column or cell: write the grid as an array of rows";
        Some(Found::unreadable(&object.text, cause))
    }

    fn member<'n>(&self, node: &'n Node<'n>, name: &'n str) -> Member<'n> {
        let is_wanted = self
            .wanted_key
            .is_some_and(|key| key.eq_ignore_ascii_case(name));
        let inner = Interpreter {
            wanted_key: self.wanted_key.filter(|_| !is_wanted),
            ..*self
        };
        let (records, is_grid) = match inner.meaning(node, false) {
            // A list of solutions goes with a list of puzzles, and is not one itself.
            Meaning::Records(_)
                if solution_rank(name).is_some() && !is_wanted && !self.is_strict =>
            {
                (Vec::new(), false)
            }
            Meaning::Records(records) => (records, false),
            Meaning::Row(row) if row.width() != 16 => (Vec::new(), false),
            Meaning::NoPuzzle => (Vec::new(), false),
            meaning => (meaning.into_records(node.line, &self.expect), true),
        };
        let holds = match &records[..] {
            [] if node.kind == Kind::Scalar && prose::has_words(&node.text) => {
                field::holds(&plain(node.text.as_bytes()))
            }
            [] => Holds::Text,
            records if records.iter().all(|(_, found)| found.is_full()) => Holds::FullGrid,
            _ => Holds::Puzzle,
        };
        Member {
            node,
            column: Column { name, holds },
            records,
            is_grid,
        }
    }

    /// The records of an object: its one puzzle with the solution, or else all that it holds.
    fn choose(&self, object: &Node, mut members: Vec<Member>) -> Meaning {
        // A grid inside sentences counts only where no other could be the puzzle.
        if members
            .iter()
            .any(|member| member.column.is_unsolved() && !member.records.is_empty())
        {
            let sentences = members
                .iter_mut()
                .filter(|member| member.records.is_empty());
            for member in sentences.filter(|member| member.column.is_unsolved()) {
                member.column.holds = Holds::Text;
            }
        }
        let columns: Vec<Column> = members.iter().map(|member| member.column).collect();
        let chosen = match self.wanted_key {
            Some(key) => columns
                .iter()
                .position(|column| column.name.eq_ignore_ascii_case(key)),
            None => columns::puzzle_column(&columns, self.is_strict),
        };
        let is_the_only_one = |&chosen: &usize| {
            let Member {
                column,
                records,
                is_grid,
                ..
            } = &members[chosen];
            let unsolved = columns.iter().filter(|column| column.is_unsolved()).count();
            let has_collection = members
                .iter()
                .any(|member| !member.is_grid && !member.records.is_empty());
            self.wanted_key.is_some()
                || unsolved == 1
                || (records.is_empty() && !has_collection)
                || is_answer_name(column.name)
                || (*is_grid
                    && !records.is_empty()
                    && (self.is_strict || puzzle_rank(column.name).is_some()))
        };
        let records = match chosen.filter(is_the_only_one) {
            Some(chosen) => self.read_member(object, members, &columns, chosen),
            None => {
                members.retain(|member| match self.wanted_key {
                    Some(_) => !member.is_grid,
                    None => !is_answer_name(member.column.name),
                });
                let mut records = members
                    .into_iter()
                    .flat_map(|member| member.records)
                    .collect();
                join_solutions(&mut records);
                records
            }
        };
        if records.is_empty() {
            Meaning::NoPuzzle
        } else {
            Meaning::Records(records)
        }
    }

    /// The records in the chosen member. If there is just one, the others describe it.
    fn read_member(
        &self,
        object: &Node,
        mut members: Vec<Member>,
        columns: &[Column],
        chosen: usize,
    ) -> Records {
        let (node, mut records) = (
            members[chosen].node,
            std::mem::take(&mut members[chosen].records),
        );
        if records.len() > 1 {
            return records;
        }
        let read = |node: &Node| match node.kind {
            Kind::Scalar if is_answer_name(&node.key) => {
                read_answer(&plain(node.text.as_bytes()), &self.expect)
            }
            Kind::Scalar => read_field(&plain(node.text.as_bytes()), &self.expect),
            _ if !node.children.is_empty()
                && node.children.iter().all(|cell| cell.text.len() <= 4) =>
            {
                read_cells(
                    &node
                        .children
                        .iter()
                        .map(|cell| &cell.text)
                        .collect::<Vec<_>>(),
                    &self.expect,
                )
            }
            _ => no_puzzle(),
        };
        let (line, mut found) = records.pop().unwrap_or_else(|| (node.line, read(node)));
        let solution =
            columns::solution_column(columns, chosen).filter(|_| found.solution.is_none());
        if let Some(solution) = solution {
            found =
                found.with_solution(|expect| self.read_solution(&mut members[solution], expect));
        }
        if self.keeps_fields {
            let names = found.columns.get_or_insert_with(Columns::default);
            names.puzzle = Some(columns[chosen].name.to_owned());
            names.solution = solution
                .map(|index| columns[index].name.to_owned())
                .or(names.solution.take());
            let others = members
                .iter()
                .filter(|member| !std::ptr::eq(member.node, node));
            for Member { node, column, .. } in others.filter(|_| object.kind == Kind::Object) {
                names.others.push(column.name.to_owned());
                found.fields.push(if node.text == "null" {
                    Vec::new()
                } else {
                    node.text.as_bytes().to_vec()
                });
            }
        }
        vec![(line, found)]
    }

    /// The member's grid in the shape and symbols of its puzzle, which may take a second reading.
    fn read_solution(&self, member: &mut Member, expect: &Expect) -> Found {
        let fits = |(_, found): &mut (u64, Found)| {
            (found.shape(), Some(found.symbols)) == (expect.shape, expect.symbols)
        };
        let read_again = || {
            let meaning = Interpreter {
                expect: *expect,
                wanted_key: None,
                ..*self
            }
            .meaning(member.node, false);
            meaning.into_records(0, expect).pop()
        };
        let found = member.records.pop_if(fits).or_else(read_again);
        found.map_or_else(
            || read_answer(&plain(member.node.text.as_bytes()), expect),
            |(_, found)| found,
        )
    }
}

/// Makes each full grid the solution of the puzzle next to it, if it completes that one.
fn join_solutions(records: &mut Records) {
    records.dedup_by(|later, earlier| {
        if later.1.is_completed_by(&earlier.1) {
            std::mem::swap(later, earlier);
        }
        let is_solution = earlier.1.is_completed_by(&later.1);
        if is_solution {
            earlier.1.solution = later.1.grid().cloned();
        }
        is_solution
    });
}
