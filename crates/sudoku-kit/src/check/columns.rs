//! Choosing the column of a table that holds the grids to check.

use sudoku_formats::{Block, is_prediction_name, read_cells};

use crate::Error;
use crate::solver_cache::shape_of;

/// The index of the column to check among a block's other columns, or `None` for each record's
/// own grid.
///
/// It is the one that the user named, or else the one that is named as a prediction, or else the
/// only one that holds grids. Guessing among several could score the answer key.
pub(super) fn choose(block: &Block, named: Option<&str>) -> Result<Option<usize>, Error> {
    let columns = block.columns();
    let list = |indices: &[usize]| indices.iter().map(|&it| columns[it].clone()).collect();
    let is_own = |is_wanted: &dyn Fn(&str) -> bool| block.puzzle_column().is_some_and(is_wanted);
    if let Some(name) = named {
        let is_named = |column: &str| column.eq_ignore_ascii_case(name);
        return match columns.iter().position(|column| is_named(column)) {
            None if !is_own(&is_named) => Err(Error::NoColumn(name.into(), columns.to_vec())),
            found => Ok(found),
        };
    }
    let all = || 0..columns.len();
    let named: Vec<_> = all()
        .filter(|&it| is_prediction_name(&columns[it]))
        .collect();
    let with_grids = |among: Vec<usize>| -> Vec<usize> {
        let among = among.into_iter();
        among.filter(|&it| holds_grids(block, it)).collect()
    };
    let candidates = match (named.len(), with_grids(named.clone())) {
        (0, _) if is_own(&is_prediction_name) => return Ok(None),
        (0, _) => with_grids(all().collect()),
        // A column such as `pred_time` is named like a prediction, and is not one.
        (_, grids) if !grids.is_empty() => grids,
        // A model may have answered none, so then the key is not taken on trust.
        _ if named.len() == 1 && !holds_only_numbers(block, named[0]) => named,
        _ => {
            let others = with_grids(all().collect());
            [others, named].concat()
        }
    };
    let has_unnamed_key =
        block.solution_column().is_none() && block.entries().any(|it| it.solution.is_some());
    match candidates[..] {
        [] => Ok(None),
        [only] if has_unnamed_key && !is_prediction_name(&columns[only]) => {
            let names = [
                "the second grid of a line".to_owned(),
                columns[only].clone(),
            ];
            Err(Error::SeveralColumns(names.into()))
        }
        [only] => Ok(Some(only)),
        _ => Err(Error::SeveralColumns(list(&candidates))),
    }
}

fn holds_grids(block: &Block, column: usize) -> bool {
    block.entries().any(|entry| {
        let read = |shape| read_cells(entry.field(column), shape, entry.symbols, &mut Vec::new());
        shape_of(entry.content).is_some_and(|shape| read(shape).is_ok())
    })
}

fn holds_only_numbers(block: &Block, column: usize) -> bool {
    let is_number = |field: &[u8]| {
        let number = str::from_utf8(field).ok().filter(|text| text.len() < 16);
        number.is_some_and(|text| text.parse::<f64>().is_ok())
    };
    block.entries().all(|entry| is_number(entry.field(column)))
}
