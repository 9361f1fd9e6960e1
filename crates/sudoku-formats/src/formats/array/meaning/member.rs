//! One value of a row under its name, and the grids in it.

use sudoku_core::find_clash;

use super::{Interpreter, Meaning, RecordList};
use crate::Record;
use crate::content::columns::{
    EXAMPLE_WORDS, Holding, NamedField, has_word, is_answer_name, is_id, is_puzzle_name,
    puzzle_rank, solution_rank,
};
use crate::content::prose;
use crate::content::text::{is_number, place_in, plain};
use crate::formats::array::node::{Value, ValueKind};
use crate::formats::field;

/// The names under which a save lists the cells that it starts from, the surest first.
const START_NAMES: &str = "givens clues cells";
const MOVES_NAMES: &str =
    "moves history actions undo redo undoStack redoStack undo_stack redo_stack";

/// A value of a row, with its key or the name of its column.
pub type Field<'a> = (&'a str, &'a Value<'a>);

pub struct Member<'a> {
    pub name: &'a str,
    pub node: &'a Value<'a>,
    pub records: RecordList,
    /// Whether it is a list or an object that holds records, and not itself a grid.
    pub is_collection: bool,
}

impl<'a> Member<'a> {
    pub fn has_readable_grid(&self) -> bool {
        self.records.iter().any(Record::is_readable)
    }

    pub fn is_list_of_records(&self) -> bool {
        self.is_collection && self.node.kind == ValueKind::List
    }

    /// Whether it is a list of rows, or an object with several.
    pub fn is_group(&self) -> bool {
        self.is_list_of_records() || (self.is_collection && self.records.len() > 1)
    }

    /// Whether it has several rows with fields of their own.
    pub fn is_table(&self) -> bool {
        self.is_collection
            && self.records.len() > 1
            && self.records.iter().any(|it| it.columns.is_some())
    }

    /// Whether what looks like a damaged grid in it is other data: sixteen numbers or a list of
    /// moves, or if it `is_beside_table`, any numbers or short text.
    pub fn is_other_data(&self, is_beside_table: bool) -> bool {
        let elements = &self.node.children;
        let is_short = |element: &Value| match element.kind {
            ValueKind::Scalar => elements.len() == 16,
            _ => element.children.len() < 4,
        };
        let mut grids = self.records.iter().filter_map(Record::grid);
        let is_other = match self.node.kind {
            ValueKind::Scalar if self.node.text.len() >= 70 => false,
            _ if is_beside_table => grids.all(|it| find_clash(it.as_puzzle()).is_some()),
            _ => !elements.is_empty() && elements.iter().all(is_short) && !self.has_readable_grid(),
        };
        is_other
            && !self.is_collection
            && puzzle_rank(self.name).is_none()
            && !is_answer_name(self.name)
    }

    /// Tells its rows that they are in it.
    pub fn name_rows(&mut self) {
        let (is_list, has_several) = (self.is_list_of_records(), self.records.len() > 1);
        let rows = self.records.iter_mut().filter_map(|it| it.columns.as_mut());
        for (index, row) in rows.enumerate() {
            row.starts_list |= has_several && index == 0;
            row.list = Some(match row.list.take().filter(|_| !is_list) {
                Some(inner) => format!("{}.{inner}", self.name),
                None => self.name.to_owned(),
            });
        }
    }

    /// Whether it is an object with one record.
    pub fn is_row(&self) -> bool {
        self.is_collection && self.node.kind == ValueKind::Object && self.records.len() == 1
    }

    /// Whether it has a puzzle that is no reply to a row. A reply keeps the givens, or clashes.
    pub fn has_other_puzzle(&self, row: &Record) -> bool {
        let mut puzzles = (self.records.iter()).filter(|it| !it.is_full() && it.givens().is_ok());
        puzzles.any(|it| !keeps_givens(it, row))
    }

    /// Whether it lists a puzzle in its own right, or has one under the key that a row does.
    pub fn holds_others_than(&self, row: &Record) -> bool {
        fn key(record: &Record) -> Option<&Option<String>> {
            Some(&record.columns.as_ref()?.puzzle)
        }
        (self.is_list_of_records() || (self.is_row() && key(&self.records[0]) == key(row)))
            && !is_answer_name(self.name)
            && !has_word(EXAMPLE_WORDS, self.name)
            && self.has_other_puzzle(row)
    }

    /// What it holds, not counting a grid inside sentences.
    pub fn holds(&self) -> Holding {
        match &self.records[..] {
            [] => Holding::Text,
            records if records.iter().all(Record::is_full) => Holding::FullGrid,
            _ => Holding::Puzzle,
        }
    }

    /// Sentences are searched for a grid only where one is still missing, since that is slow.
    pub fn column(&self, has_puzzle: bool) -> NamedField<'a> {
        let (name, text, mut holds) = (self.name, &self.node.text, self.holds());
        let is_text = holds == Holding::Text && self.node.kind == ValueKind::Scalar;
        if is_text
            && text.contains(prose::parts_words)
            && (!has_puzzle || solution_rank(name).is_some())
        {
            holds = field::holds(&plain(text.as_bytes()));
        }
        NamedField { name, holds }
    }
}

impl Interpreter<'_> {
    pub(super) fn members<'n>(&self, fields: &[Field<'n>]) -> Vec<Member<'n>> {
        Vec::from_iter(fields.iter().map(|&(name, node)| self.member(node, name)))
    }

    /// The puzzles in a list of prompts, under such a name or the number of its row.
    fn prompts(&self, list: &Value, name: &str) -> Option<Meaning> {
        let is_prose = |it: &Value| it.kind == ValueKind::Scalar && prose::has_words(&it.text);
        // A grid that is an array fails at its first element, before its name is looked up.
        let are_prompts = list.kind == ValueKind::List
            && list.children.iter().all(is_prose)
            && (is_puzzle_name(name) || is_number(name));
        let read =
            |it: &Value| field::read_field(&plain(it.text.as_bytes()), &self.expect).at(it.line);
        let prompts = are_prompts.then_some(&list.children)?;
        let records = Vec::from_iter(prompts.iter().map(read));
        (records.iter().any(Record::is_readable)).then_some(Meaning::Records(records))
    }

    pub(super) fn member<'n>(&self, node: &'n Value<'n>, name: &'n str) -> Member<'n> {
        let mut inner = *self;
        let is_wanted = inner
            .wanted_key
            .take_if(|key| is_named(name, key))
            .is_some();
        let meaning = (self.prompts(node, name)).unwrap_or_else(|| inner.meaning(node, false));
        let is_collection = matches!(meaning, Meaning::Records(_)) && node.messages().is_none();
        // A list of solutions goes with a list of puzzles, and is not one itself.
        let is_key = || solution_rank(name).is_some() && !is_wanted && !self.is_strict;
        let mut records = match meaning {
            Meaning::Records(_) if is_key() => Vec::new(),
            Meaning::Row(row) if row.width() != 16 => Vec::new(),
            Meaning::NoPuzzle => Vec::new(),
            _ if is_id(name, &node.text) && !is_wanted => Vec::new(),
            meaning => meaning.into_records(node.line, &self.expect),
        };
        // The numbers of a model's tokens look like a damaged grid.
        records.retain(|it| it.is_readable() || !has_word("token tokens ids logprobs", name));
        let mut member = Member {
            name,
            node,
            is_collection: is_collection && !records.is_empty(),
            records,
        };
        if member.is_group() {
            member.name_rows();
        }
        member
    }
}

/// Takes no grid from the moves or the entries of a save, which are listed as its givens are.
pub fn pass_over_moves(members: &mut [Member]) {
    let lists_cells = |it: &Member| {
        let first = it.node.children.first();
        !it.is_collection
            && !it.records.is_empty()
            && first.is_some_and(|it| it.kind == ValueKind::Object)
    };
    if !members.iter().any(lists_cells) {
        return;
    }
    let rank = |it: &Member| place_in(START_NAMES, it.name);
    let start = members
        .iter()
        .filter(|it| it.has_readable_grid())
        .filter_map(rank)
        .min();
    for member in members.iter_mut().filter(|it| lists_cells(it)) {
        let is_named = puzzle_rank(member.name).is_some() || is_answer_name(member.name);
        let is_beside_start = start.is_some() && rank(member) != start && !is_named;
        if is_beside_start || place_in(MOVES_NAMES, member.name).is_some() {
            member.records.clear();
        }
    }
}

/// Whether a member's path is the one that the user gave, or ends in it.
pub fn is_named(path: &str, wanted: &str) -> bool {
    let last = path.rsplit('.').next().unwrap_or(path);
    path.eq_ignore_ascii_case(wanted) || last.eq_ignore_ascii_case(wanted)
}

/// Whether both records are grids, and the first has every given of the second.
pub fn keeps_givens(grid: &Record, puzzle: &Record) -> bool {
    grid.grid()
        .zip(puzzle.grid())
        .is_some_and(|(grid, puzzle)| {
            let mut cells = puzzle.cells().iter().zip(grid.cells());
            cells.all(|(&given, &digit)| given == 0 || given == digit)
        })
}
