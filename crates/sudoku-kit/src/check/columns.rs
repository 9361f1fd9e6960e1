//! Choosing the columns that hold the predictions. Where that is open, it is an error.

use std::borrow::Cow;

use sudoku_core::Shape;
use sudoku_formats::{
    Block, Entry, is_label_name, is_prediction_name, is_puzzle_name, paths_in, read_cells,
    replies_at,
};

use crate::Error;

/// What the reader calls a line that is a list of replies.
const REPLIES: &str = "replies";

/// A column, or a path of keys into one. If the records have no such field, it is their own grid.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    pub key: String,
    pub path: String,
}

impl Column {
    fn own(block: &Block) -> Column {
        Column {
            key: block.puzzle_column().unwrap_or(REPLIES).to_owned(),
            path: String::new(),
        }
    }

    pub fn name(&self) -> String {
        format!("{}{}", self.key, self.path)
    }

    pub fn is_own(&self, block: &Block) -> bool {
        *self == Column::own(block)
    }

    /// Its field in a record, unless the record's own grid stands for it.
    #[inline]
    pub fn field<'a>(&self, entry: &Entry<'a>) -> Option<&'a [u8]> {
        let field = entry.field(entry.columns().iter().position(|it| *it == self.key)?);
        (!field.is_empty() || self.key != REPLIES).then_some(field)
    }

    /// Its values in some records, each with its record.
    pub fn values<'a>(
        &'a self,
        blocks: &'a [Block],
    ) -> impl Iterator<Item = (Entry<'a>, Cow<'a, [u8]>)> {
        blocks.iter().flat_map(Block::entries).flat_map(|entry| {
            let values = self
                .field(&entry)
                .map(|it| replies_at(it, &self.path, shape_of(&entry)));
            values
                .into_iter()
                .flatten()
                .map(move |value| (entry, value))
        })
    }

    fn holds_grids(&self, blocks: &[Block]) -> bool {
        self.values(blocks)
            .any(|(entry, value)| is_full_grid(&entry, &value))
    }

    /// Whether it could be a model's answers, even if not one of them is a grid.
    fn may_be_replies(&self, blocks: &[Block]) -> bool {
        let mut values = self.values(blocks);
        if is_label_name(&self.name()) {
            // A prompt may show a solved example.
            let is_bare =
                |entry: &Entry<'_>, value: &[u8]| value.len() < 3 * shape_of(entry).cells();
            return values
                .any(|(entry, value)| is_bare(&entry, &value) && is_full_grid(&entry, &value));
        }
        let mut values = values.map(|it| it.1).filter(|it| !it.is_empty()).peekable();
        values.peek().is_none() || values.any(|it| !is_measure(&it))
    }
}

/// Every column of some blocks, and every path into one.
pub(super) fn all(blocks: &[Block]) -> Vec<Column> {
    let mut columns = Vec::new();
    for (index, key) in blocks
        .last()
        .map_or(&[][..], Block::columns)
        .iter()
        .enumerate()
    {
        let entries = blocks.iter().flat_map(Block::entries);
        let fields = entries
            .filter(|it| index < it.columns().len())
            .map(|it| it.field(index));
        let mut paths = Vec::new();
        for path in fields.filter(|it| !it.is_empty()).flat_map(paths_in) {
            if paths.len() < 256 && !paths.contains(&path) {
                paths.push(path);
            }
        }
        // Among replies that are text, one that is an object is text too.
        if paths.is_empty() || paths.contains(&String::new()) {
            paths = vec![String::new()];
        }
        columns.extend(paths.into_iter().map(|path| Column {
            key: key.clone(),
            path,
        }));
    }
    columns
}

/// The column with a name, or the only one with grids whose path starts so.
pub(super) fn named(blocks: &[Block], name: &str) -> Result<Column, Error> {
    let mut columns = all(blocks);
    let own = blocks
        .last()
        .filter(|it| it.puzzle_column().is_some())
        .map(Column::own);
    columns.extend(own.filter(|own| columns.iter().all(|it| it.name() != own.key)));
    let wanted = format!("{}.", name.to_lowercase());
    let is_meant = |it: &&Column| format!("{}.", it.name().to_lowercase()).starts_with(&wanted);
    if let Some(exact) = columns
        .iter()
        .find(|it| it.name().eq_ignore_ascii_case(name))
    {
        return Ok(exact.clone());
    }
    match Vec::from_iter(columns.iter().filter(is_meant).cloned()) {
        meant if meant.is_empty() => Err(Error::NoColumn(name.into(), names(&columns))),
        meant => only(narrowed(meant, blocks)),
    }
}

/// The column that is named as a prediction, or else the only one that could hold replies.
///
/// `has_puzzles` says whether another input has the puzzles.
pub(super) fn choose(blocks: &[Block], has_puzzles: bool) -> Result<Column, Error> {
    let last = blocks.last().expect("an input has a block");
    let own = Column::own(last);
    let mut rivals = all(blocks);
    rivals.retain(|it| it.name() != own.key && it.may_be_replies(blocks));
    let is_unsolved = mostly(blocks, has_blanks) && !is_prediction_name(&own.key);
    let is_puzzles = match last.puzzle_column() {
        Some(name) => {
            (is_unsolved && !has_puzzles) || (is_puzzle_name(name) && !mostly(blocks, is_full))
        }
        // The second grid of a line is its own.
        None => last
            .entries()
            .all(|it| it.solution.is_none() && !is_full(&it)),
    };
    let has_name = |it: &Column| is_prediction_name(&it.name()) && it.key != REPLIES;
    if !is_puzzles || rivals.is_empty() {
        rivals.insert(0, own.clone());
    }
    if rivals.iter().any(has_name) {
        rivals.retain(has_name);
        // A row may have the reply, and beside it a verdict such as `response_quality`.
        let has_own = rivals.contains(&own);
        rivals.retain(|it| *it != own);
        let with_grids = Vec::from_iter(rivals.iter().filter(|it| it.holds_grids(blocks)).cloned());
        rivals = match has_own {
            true => [vec![own], with_grids].concat(),
            false => narrowed(rivals, blocks),
        };
    }
    only(rivals)
}

/// Whether a grid with no puzzle has another beside it, which may be the key that it should match.
pub(super) fn lacks_puzzles(blocks: &[Block]) -> bool {
    let has_pairs = mostly(blocks, |it| it.solution.is_some());
    mostly(blocks, is_full) && (has_pairs || all(blocks).iter().any(|it| it.holds_grids(blocks)))
}

/// A column that first comes in this block, and could have been chosen in place of `chosen`.
pub(super) fn late_rival(block: &Block, known: usize, chosen: &Column) -> Option<Error> {
    let blocks = std::slice::from_ref(block);
    let is_rival = |it: &Column| {
        block.columns()[known..].contains(&it.key)
            && ![&chosen.key, REPLIES].contains(&&*it.key)
            && (is_prediction_name(&it.name()) || !is_prediction_name(&chosen.name()))
            && it.may_be_replies(blocks)
    };
    let rival = all(blocks).into_iter().find(is_rival)?;
    only(vec![chosen.clone(), rival]).err()
}

/// Those of some columns that hold grids, if any does.
fn narrowed(columns: Vec<Column>, blocks: &[Block]) -> Vec<Column> {
    let with_grids = Vec::from_iter(columns.iter().filter(|it| it.holds_grids(blocks)).cloned());
    if with_grids.is_empty() {
        columns
    } else {
        with_grids
    }
}

fn only(mut columns: Vec<Column>) -> Result<Column, Error> {
    let one = (columns.len() == 1).then(|| columns.remove(0));
    one.ok_or_else(|| Error::SeveralColumns(names(&columns)))
}

fn names(columns: &[Column]) -> Vec<String> {
    let name = |it: &Column| match it.key == REPLIES {
        true => "the grid of each line".to_owned(),
        false => it.name(),
    };
    columns.iter().map(name).collect()
}

pub(super) fn mostly(blocks: &[Block], is_so: fn(&Entry<'_>) -> bool) -> bool {
    let entries = blocks.iter().flat_map(Block::entries);
    2 * entries.filter(is_so).count() > blocks.iter().map(Block::len).sum()
}

#[inline]
pub(super) fn has_blanks(entry: &Entry<'_>) -> bool {
    let clues = entry.content.map(|it| it.ignoring_rules());
    clues.is_ok_and(|it| it.marks.is_some() || it.givens.cells().contains(&0))
}

fn is_full(entry: &Entry<'_>) -> bool {
    entry.content.is_ok() && !has_blanks(entry)
}

#[inline]
pub(super) fn shape_of(entry: &Entry<'_>) -> Shape {
    entry.content.map_or(Shape::CLASSIC, |it| it.shape())
}

fn is_full_grid(entry: &Entry<'_>, value: &[u8]) -> bool {
    let (shape, mut cells) = (shape_of(entry), Vec::new());
    value.len() >= shape.cells()
        && read_cells(value, shape, entry.symbols, &mut cells).is_ok()
        && !cells.contains(&0)
}

/// A number that is too short for an attempt at a grid, or a flag.
fn is_measure(value: &[u8]) -> bool {
    let text = str::from_utf8(value)
        .unwrap_or_default()
        .to_ascii_lowercase();
    let is_number = text.parse::<f64>().is_ok_and(|it| it.abs() < 1e14);
    is_number || matches!(&*text, "true" | "false")
}
