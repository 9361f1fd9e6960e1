//! The puzzles in a parsed value: here in a string or a list, and in `object` under keys.

mod member;
mod object;
mod table;

use sudoku_core::Shape;

use super::node::{Value, ValueKind};
use super::{fpuzzles, paths};
use crate::content::cells::{as_character, read_cells};
use crate::content::expect::Expect;
use crate::content::output::RecordQueue;
use crate::content::prose::{self, has_words};
use crate::content::text::{is_digit_or_blank, plain};
use crate::formats::field::{is_puzzle_field, read_answer, read_field};
use crate::formats::grid::boundary::are_small_puzzles;
use crate::formats::grid::read_grid;
use crate::formats::grid::row::GridRow;
use crate::{Advice, Record, Unreadable};
pub use table::needs_whole_table;

/// Puzzles are sought this deep. A value may be read several times for each level above it.
const SEARCHED_DEPTH: usize = 8;

/// Records that know their lines.
type RecordList = Vec<Record>;

/// What a value is, as far as it can be told without the value around it.
pub enum Meaning {
    /// A few cells: a row, or a whole 4x4.
    Row(GridRow),
    Grid(Box<Record>),
    Records(RecordList),
    /// An object with no puzzle in it.
    NoPuzzle,
    Nothing,
}

impl Meaning {
    fn grid(found: Record) -> Meaning {
        Meaning::Grid(Box::new(found))
    }

    /// What it gives where a record is expected.
    pub fn into_records(self, line: u64, expect: &Expect) -> RecordList {
        let found = match self {
            Meaning::Row(row) if row.width() >= 4 => read_cells(&row.cells, expect),
            Meaning::Grid(found) => *found,
            Meaning::Records(records) => return records,
            Meaning::NoPuzzle => no_puzzle(),
            Meaning::Row(_) | Meaning::Nothing => return Vec::new(),
        };
        vec![found.at(line)]
    }
}

fn no_puzzle() -> Record {
    let cause = Unreadable::advised("the object holds no puzzle", Some(Advice::OtherKey));
    Record::unreadable("", cause)
}

#[derive(Clone, Copy)]
pub struct Interpreter<'a> {
    expect: Expect,
    /// The key of the puzzles, if the user named it and it has not been passed on the way here.
    wanted_key: Option<&'a str>,
    is_strict: bool,
}

impl<'a> Interpreter<'a> {
    pub fn new(output: &'a RecordQueue) -> Interpreter<'a> {
        Interpreter {
            expect: output.expect,
            wanted_key: output.options.column.as_deref(),
            is_strict: output.options.strict,
        }
    }

    pub fn outermost(&self, node: &Value, is_row: bool) -> Meaning {
        match self.meaning(node, false) {
            meaning if is_row => self.as_one_row(node, meaning),
            Meaning::Nothing if self.is_strict => {
                Meaning::Records(self.records(node, self.elements(node), false))
            }
            Meaning::Nothing | Meaning::NoPuzzle
                if !self.is_strict && node.nests_past(SEARCHED_DEPTH) =>
            {
                let cause = format!(
                    "arrays or objects are nested past {SEARCHED_DEPTH}, and no puzzle is above that"
                );
                Meaning::grid(Record::unreadable("", cause))
            }
            // It may be an empty block of code.
            Meaning::NoPuzzle if node.children.is_empty() && !self.is_strict => Meaning::Nothing,
            meaning => meaning,
        }
    }

    /// Whether a value has nothing under the wanted key, which is its `meaning`, and many records elsewhere.
    pub fn passes_over_records(mut self, node: &Value, meaning: &Meaning) -> bool {
        matches!(meaning, Meaning::NoPuzzle)
            && self.wanted_key.take().is_some()
            && matches!(self.meaning(node, false), Meaning::Records(all) if all.len() > 1)
    }

    /// Whether a list, whose `meaning` is no grid, has a sentence that ends in one.
    pub fn misses_replies(&self, list: &Value, meaning: &Meaning) -> bool {
        let has_grid = match meaning {
            Meaning::Grid(found) => found.is_readable(),
            Meaning::Records(records) => records.iter().any(Record::is_readable),
            _ => false,
        };
        let is_open = !self.is_strict && !has_grid && list.kind == ValueKind::List;
        is_open && has_words(&list.text) && prose::answer(&list.text, &self.expect).is_some()
    }

    /// One prediction. If it holds several replies, they are kept as its fields.
    fn as_one_row(&self, node: &Value, meaning: Meaning) -> Meaning {
        let shape = self.expect.usual_shape();
        let is_list = node.kind == ValueKind::List && node.children.len() > 1;
        let is_replies = is_list && node.messages().is_none() && !paths::is_grid(node, shape);
        // A row that was found deep inside this one would lose its id.
        let is_inner = |found: &Record| {
            let mut keys = found.columns.iter().flat_map(|it| &it.others);
            node.kind == ValueKind::Object && keys.any(|key| node.member(&[key]).is_none())
        };
        let mut row = match meaning {
            Meaning::Records(records)
                if records.len() > 1 || is_replies || records.iter().any(is_inner) =>
            {
                // A table's row may be a list too, of an index, a puzzle and its solution.
                let is_index = |it: &&Value| it.text.parse::<u32>().is_ok();
                let is_pair = is_list && node.children.iter().skip_while(is_index).count() == 2;
                if matches!(&records[..], [only] if is_pair && only.solution.is_some()) {
                    return Meaning::Records(records);
                }
                Record::unreadable(&node.text, "it holds several replies")
            }
            Meaning::Grid(found) if found.is_readable() => return Meaning::Grid(found),
            Meaning::Nothing | Meaning::Row(_) | Meaning::Grid(_) if is_replies => {
                self.read_text(&node.text)
            }
            Meaning::NoPuzzle => no_puzzle(),
            meaning => return meaning,
        };
        match node.kind {
            ValueKind::Object => {
                (node.children.iter()).for_each(|it| row.keep(&it.key, &it.text, it.is_json))
            }
            _ => row.keep("replies", &node.text, node.is_json),
        }
        Meaning::Records(vec![row.at(node.line)])
    }

    fn meaning(&self, node: &Value, is_in_list: bool) -> Meaning {
        match node.kind {
            _ if node.depth > SEARCHED_DEPTH => Meaning::Nothing,
            ValueKind::Scalar if node.text.len() < 4 => Meaning::Nothing,
            ValueKind::Scalar => self.string(node, is_in_list),
            ValueKind::List => (self.chat(node)).unwrap_or_else(|| self.list(node, is_in_list)),
            ValueKind::Object => self.object(node),
        }
    }

    fn string(&self, node: &Value, is_in_list: bool) -> Meaning {
        let text = plain(node.text.as_bytes());
        let is_puzzle = text.len() >= 10 && is_puzzle_field(&text);
        // A 4x4 in a list may as well be a row of a 16x16.
        let is_whole = is_puzzle && (text.len() > Shape::MAX_SIDE || text.contains(':'));
        let may_be_row = is_in_list && !is_whole && as_character(&text, Shape::MAX_SIDE).is_none();
        let row = may_be_row.then(|| GridRow::read(&text, node.line));
        match row.flatten() {
            Some(row) if row.width() >= 4 => Meaning::Row(row),
            _ if is_puzzle => Meaning::grid(self.read_text(&text)),
            _ => Meaning::Nothing,
        }
    }

    fn read_text(&self, text: &str) -> Record {
        if self.is_strict {
            return read_answer(text, &self.expect);
        }
        read_field(text, &self.expect)
    }

    fn elements(&self, list: &Value) -> Vec<Meaning> {
        let meaning = |element| match paths::is_reasoning(element) {
            true => Meaning::Nothing,
            false => self.meaning(element, true),
        };
        list.children.iter().map(meaning).collect()
    }

    fn list(&self, list: &Value, is_in_list: bool) -> Meaning {
        let meanings = self.elements(list);
        let is_record =
            |meaning: &Meaning| matches!(meaning, Meaning::Grid(_) | Meaning::Records(_));
        if meanings.iter().any(is_record) {
            let is_unsolved = |it: &&Meaning| match it {
                Meaning::Grid(found) => !found.is_full(),
                other => is_record(other),
            };
            // One puzzle among other values is a row of a table with no header. So are finished grids beside a sentence.
            let is_sentence = |it: &Value| it.kind == ValueKind::Scalar && has_words(&it.text);
            if is_in_list
                && !self.is_strict
                && list.children.len() > 1
                && match Vec::from_iter(meanings.iter().filter(is_unsolved))[..] {
                    [] => list.children.iter().any(is_sentence),
                    ref unsolved => matches!(unsolved, [Meaning::Grid(_)]),
                }
            {
                let names = (1..=list.children.len()).map(|number| format!("column{number}"));
                return self.named_list(&Vec::from_iter(names), list);
            }
            return Meaning::Records(self.records(list, meanings, is_in_list));
        }
        let (mut rows, mut scalars) = (Vec::new(), Vec::new());
        for (element, meaning) in list.children.iter().zip(meanings) {
            match meaning {
                Meaning::Row(row) => rows.push(row),
                _ if element.kind == ValueKind::Scalar => scalars.push(&*element.text),
                _ => {}
            }
        }
        if are_small_puzzles(&rows, &self.expect) {
            return Meaning::Records(self.records(list, self.elements(list), is_in_list));
        }
        let is_cell = |text: &&&str| {
            as_character(text, Shape::MAX_SIDE).is_some() || text.chars().all(is_digit_or_blank)
        };
        let are_cells = 2 * scalars.iter().filter(is_cell).count() > scalars.len();
        match (rows.len(), scalars.len()) {
            (4.., _) if rows.iter().all(GridRow::is_triple) => Meaning::grid(Record::triples()),
            (2.., _) => Meaning::grid(read_grid(&rows, &self.expect)),
            (_, 2..=Shape::MAX_SIDE) if are_cells => Meaning::Row(GridRow::new(list.line, scalars)),
            (_, 2..) if are_cells => Meaning::grid(read_cells(&scalars, &self.expect)),
            (1, _) if rows[0].width() >= 4 => Meaning::grid(read_grid(&rows, &self.expect)),
            _ => fpuzzles::read_grid(list, &self.expect).map_or(Meaning::Nothing, Meaning::grid),
        }
    }

    /// The records of a list of them, in which an element that is no puzzle is a bad record.
    fn records(&self, list: &Value, meanings: Vec<Meaning>, is_in_list: bool) -> RecordList {
        // But a list within a list may be a table's row, and braces may be a block of code.
        let is_collection = list.text.starts_with('[') && !is_in_list;
        let mut records = RecordList::new();
        for (index, (element, meaning)) in list.children.iter().zip(meanings).enumerate() {
            let meaning = match self.is_strict && is_collection {
                true => self.as_one_row(element, meaning),
                false => meaning,
            };
            let is_header = index == 0 && !element.children.iter().any(|it| it.is_json);
            let should_be_record = self.is_strict
                || element.kind == ValueKind::Scalar
                || (element.kind == ValueKind::List && element.is_set() && !is_header);
            match meaning {
                Meaning::Nothing if is_collection && should_be_record => {
                    records.push(self.read_text(&element.text).at(element.line));
                }
                Meaning::Row(row) if row.width() < 4 && self.is_strict => {
                    records.push(read_cells(&row.cells, &self.expect).at(element.line));
                }
                Meaning::Row(row) if row.width() < 13 && is_in_list => {}
                meaning => records.extend(meaning.into_records(element.line, &self.expect)),
            }
        }
        if is_in_list {
            join_solutions(&mut records);
        }
        records
    }
}

/// Makes each full grid the solution of the puzzle next to it, if it completes that one.
fn join_solutions(records: &mut RecordList) {
    records.dedup_by(|later, earlier| {
        if later.is_completed_by(earlier) {
            std::mem::swap(later, earlier);
        }
        let is_solution = earlier.is_completed_by(later);
        if is_solution {
            earlier.solution = later.grid().cloned();
        }
        is_solution
    });
}
