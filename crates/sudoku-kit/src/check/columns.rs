//! Choosing the column of a table that holds the grids to check.

use sudoku_formats::{Block, Entry, is_prediction_name, read_cells};

use crate::Error;

/// The name of the column to check, or `None` for each record's own grid. The blocks are the start
/// of one input, and the last has all their columns, since a JSON record may bring new keys.
///
/// It is the one that the user named, or else the one that is named as a prediction, or else the
/// only one that holds grids. Guessing among several could score the answer key.
pub(super) fn choose(blocks: &[&Block], named: Option<&str>) -> Result<Option<String>, Error> {
    let Some(last) = blocks.last() else {
        return Ok(None);
    };
    let all = last.columns();
    if let Some(name) = named {
        let is_named = |column: &str| column.eq_ignore_ascii_case(name);
        return match all.iter().find(|column| is_named(column)) {
            None if last.puzzle_column().is_some_and(is_named) => Ok(None),
            None => Err(Error::NoColumn(name.into(), all.to_vec())),
            column => Ok(column.cloned()),
        };
    }
    let with_grids = |columns: &[String]| -> Vec<String> {
        let holds_grids = |name: &&String| fields(blocks, name).any(is_like_a_grid);
        columns.iter().filter(holds_grids).cloned().collect()
    };
    let named = Vec::from_iter(all.iter().filter(|it| is_prediction_name(it)).cloned());
    let mut candidates = match (&named[..], with_grids(&named)) {
        ([], _) if last.puzzle_column().is_some_and(is_prediction_name) => return Ok(None),
        // A column such as `pred_time` is named like a prediction, and is not one.
        (_, grids) if !grids.is_empty() => grids,
        // A model may have answered none, so then the key is not taken on trust.
        ([only], _) if !fields(blocks, only).all(is_number) => named,
        _ => [with_grids(all), named].concat(),
    };
    let has_unnamed_key =
        last.solution_column().is_none() && last.entries().any(|it| it.solution.is_some());
    if has_unnamed_key && matches!(&candidates[..], [only] if !is_prediction_name(only)) {
        candidates.insert(0, "the second grid of a line".to_owned());
    }
    match candidates.len() {
        0 | 1 => Ok(candidates.pop()),
        _ => Err(Error::SeveralColumns(candidates)),
    }
}

/// Each record that has this column, with its field.
fn fields<'a>(blocks: &'a [&Block], name: &'a str) -> impl Iterator<Item = (Entry<'a>, &'a [u8])> {
    blocks.iter().flat_map(move |block| {
        let column = block.columns().iter().position(|column| column == name);
        (block.entries()).filter_map(move |entry| Some((entry, entry.field(column?))))
    })
}

/// A grid, or a run of digits that is near a grid's length, as a model's failed attempt is.
fn is_like_a_grid((entry, field): (Entry<'_>, &[u8])) -> bool {
    entry.content.map(|it| it.shape()).is_ok_and(|shape| {
        let is_near = field.len().abs_diff(shape.cells()) <= shape.cells() / 10;
        (is_near && field.iter().all(u8::is_ascii_digit))
            || read_cells(field, shape, entry.symbols, &mut Vec::new()).is_ok()
    })
}

fn is_number((_, field): (Entry<'_>, &[u8])) -> bool {
    let text = str::from_utf8(field).ok().filter(|text| text.len() < 16);
    text.is_some_and(|text| text.parse::<f64>().is_ok())
}
