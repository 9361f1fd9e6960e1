//! Deciding from the first rows what is scored, and against what.

use sudoku_formats::{
    Block, ColumnKind, Entry, ReadOptions, is_key_name, is_puzzle_name, may_name_a_model,
};

use super::columns;
use super::field_path::FieldPath;
use super::rows::{
    are_keyed, entries, fills_in, has_blanks, has_lone_grids, has_unnamed_rivals, shape_of,
};
use crate::{Error, NumberedBlock};

/// What to score. A name is a column, a JSON key, or a path of keys such as `doc.reply`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The predictions, each of which is scored by itself. With none, the input must show which.
    pub predictions: Vec<String>,
    /// What to group the scores by.
    pub by: Option<String>,
    /// Whether the input of the puzzles was [found](super::Pairs::find_puzzles), and not named.
    pub has_found_puzzles: bool,
}

/// What the first rows have shown.
pub(super) struct ScoringPlan {
    pub pairing: Pairing,
    pub predictions: Vec<FieldPath>,
    /// The column of the groups, and whether it is in the input of the puzzles.
    by: Option<(FieldPath, bool)>,
    /// Whether the predictions are the records' own grids, and not fields.
    pub are_own: bool,
    pub kept_columns: Vec<String>,
    pub subject: String,
    pub has_samples: bool,
    /// Whether the grids come with no puzzles, so that only their houses are checked.
    pub has_no_puzzles: bool,
    /// Whether only its lines tell how many grids there should be.
    pub counts_lines: bool,
    pub has_lone_grids: bool,
}

/// Where the puzzle of a row is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pairing {
    InRow,
    /// On its line, or in the record before it.
    AmongLines,
    /// It is the only one of another input.
    One,
    /// At the same position in another input.
    Each,
}

impl ScoringPlan {
    /// The name of a row's group, if the scores are grouped.
    #[inline(always)]
    pub fn group_of(&self, puzzle: &Entry<'_>, row: &Entry<'_>) -> Option<String> {
        let (by, in_puzzles) = self.by.as_ref()?;
        let field = by.field(if *in_puzzles { puzzle } else { row });
        let values = by.replies(field.unwrap_or_default(), shape_of(puzzle));
        Some(String::from_utf8_lossy(&values.join(&b' ')).into_owned())
    }

    /// `puzzles` is the first block of another input that has them.
    pub fn new(
        options: &ReadOptions,
        selection: &Selection,
        rows: &[NumberedBlock],
        puzzles: Option<(&NumberedBlock, Pairing)>,
    ) -> Result<ScoringPlan, Error> {
        let (last, (puzzles, pairing)) =
            (rows.last().ok_or(Error::NoPuzzleInput)?, puzzles.unzip());
        if let (Some(name), None) = (&options.column, puzzles)
            && entries(rows).all(|it| it.content.is_err())
        {
            return Err(Error::NoPuzzleUnder(name.clone(), describe(last, None)));
        }
        let named = (selection.predictions.iter()).map(|name| columns::named(rows, name));
        let mut predictions: Vec<FieldPath> = named.collect::<Result<_, _>>()?;
        if predictions.is_empty() {
            predictions.push(columns::choose(rows, puzzles.is_some())?);
        }
        let group = |name: &String| {
            let in_rows = columns::named(rows, name).map(|it| (it, false));
            match puzzles.map(|it| columns::named(std::slice::from_ref(it), name)) {
                Some(in_puzzles) if in_puzzles.is_ok() || in_rows.is_err() => {
                    Ok((in_puzzles?, true))
                }
                _ => in_rows,
            }
        };
        let by = selection.by.as_ref().map(group).transpose()?;
        let is_table = last.puzzle_column().is_some();
        predictions[0].pass_over_labels(rows);
        if !is_table
            && (has_unnamed_rivals(rows, puzzles.is_none())
                || predictions[0].may_hold_other_data(rows))
        {
            return Err(Error::UnnamedGrids(describe(last, None)));
        }
        if puzzles.is_none() && options.column.is_none() && columns::lacks_puzzles(rows) {
            return Err(Error::OnlyGrids(describe(last, None)));
        }
        let are_own = predictions.iter().all(|it| it.is_own(last));
        let is_chosen = selection.predictions.is_empty();
        let is_key = is_chosen && predictions[0].kind() == ColumnKind::Key;
        // Bare puzzles beside a test set may be what a model echoed.
        if selection.has_found_puzzles
            && (is_key || (is_chosen && !is_table))
            && puzzles.is_some_and(|it| it.entries().all(|it| it.solution.is_none()))
            && are_keyed(rows)
        {
            return Err(Error::KeyAsPredictions(describe(last, None)));
        }
        // The puzzles may be a model's unfinished grids, and the other input their puzzles.
        if let Some(first) = puzzles.filter(|_| selection.has_found_puzzles && are_own)
            && (first.entries().zip(entries(rows))).all(|it| fills_in(&it.0, &it.1))
        {
            return Err(Error::NoPuzzleInput);
        }
        if is_key && puzzles.is_some() && is_key_name(&predictions[0].name()) {
            return Err(Error::OnlyKey(describe(last, Some(&predictions[0].name()))));
        }
        // The grids with blanks beside a key may be what a model echoed.
        if let Some(own) = last.puzzle_column().filter(|it| may_name_a_model(it))
            && is_key
            && puzzles.is_none()
            && options.column.is_none()
        {
            return Err(Error::SeveralColumns(vec![
                predictions[0].name(),
                own.into(),
            ]));
        }
        let (names, source) = (
            predictions.iter().map(FieldPath::name),
            describe(last, None),
        );
        let has_no_puzzles = puzzles.is_none()
            && (are_own || options.column.is_none())
            && !entries(rows).any(|it| has_blanks(&it))
            && (are_own || !last.puzzle_column().is_some_and(is_puzzle_name));
        let scored = match &Vec::from_iter(names)[..] {
            [key] if is_key && puzzles.is_none() && !are_own => {
                format!("column `{key}` of {source}, which is named as the answer key,")
            }
            _ if are_own => describe(last, last.puzzle_column()),
            [only] => describe(last, Some(only)),
            names => format!("columns `{}` of {source}", names.join("`, `")),
        };
        Ok(ScoringPlan {
            pairing: pairing.unwrap_or(match are_own && !is_table {
                true => Pairing::AmongLines,
                false => Pairing::InRow,
            }),
            subject: match (puzzles, last.puzzle_column()) {
                (Some(it), _) => format!("{scored} against {}", describe(it, it.puzzle_column())),
                _ if has_no_puzzles => format!("{scored} by the rules alone, with no puzzles"),
                (None, Some(own)) if !are_own => format!("{scored} against its column `{own}`"),
                (None, _) => scored,
            },
            kept_columns: match puzzles {
                Some(first) if pairing == Some(Pairing::Each) => first.columns().to_vec(),
                // The text beside a line's puzzle is read only in case it is the prediction.
                _ if options.keep_fields || is_table => last.columns().to_vec(),
                _ => Vec::new(),
            },
            has_samples: (predictions.iter())
                .any(|it| it.values(rows).count() > entries(rows).count()),
            has_no_puzzles,
            counts_lines: has_no_puzzles && !is_table,
            has_lone_grids: has_lone_grids(rows),
            predictions,
            by,
            are_own,
        })
    }
}

/// The name of a block's input, or of a column of it.
fn describe(block: &Block, column: Option<&str>) -> String {
    let source = block.entries().next().map(|it| it.place().source);
    let column = column.map(|it| format!("column `{it}` of "));
    column.unwrap_or_default() + &source.unwrap_or_default()
}
