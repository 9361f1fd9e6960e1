//! Reading SudokuPad's own form, which is mostly a drawing. Only givens, regions, cages and a few
//! global rules have a meaning.

use serde_json::Value;
use sudoku_core::{Groups, Negative, Rule, Shape};

use super::{Reading, is_set, list, members, misfit, number, optional_number, text};
use crate::content::expect::Expect;
use crate::content::text::is_one_of;

const SHORT_KEYS: [(&str, &str); 9] = [
    ("ce", "cells"),
    ("v", "value"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("cs", "cellSize"),
];
const DRAWINGS: [&str; 4] = ["lines", "arrows", "overlays", "underlays"];
const MARK_KEYS: [&str; 3] = ["pencilMarks", "centremarks", "candidates"];
const CAGE_KEYS: [&str; 12] = [
    "cells",
    "value",
    "sum",
    "unique",
    "type",
    "style",
    "hidden",
    "outlineC",
    "fontC",
    "textColor",
    "borderColor",
    "fromConstraint",
];

/// JSON from the shortened form, which has bare keys and colours, single quotes, `t` and `f`, and
/// nothing in the place of `{}`. JSON itself passes through.
pub fn as_json(short: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(2 * short.len()), short.trim_start());
    while let Some(first) = rest.chars().next() {
        let is_sign = |c: char| is_one_of(c, "{}[]:,");
        if is_sign(first) {
            let is_gap = matches!(
                (json.chars().next_back(), first),
                (Some('[' | ','), ',') | (Some(','), ']')
            );
            json.extend(is_gap.then_some("{}"));
            json.push(first);
            rest = &rest[1..];
        } else if is_one_of(first, "'\"") {
            rest = copy_string(&rest[1..], first, &mut json);
        } else {
            let (word, after) = rest.split_at(rest.find(is_sign).unwrap_or(rest.len()));
            let (word, is_key) = (word.trim_end(), after.starts_with(':'));
            let long = SHORT_KEYS
                .iter()
                .find(|it| is_key && it.0 == word)
                .map_or(word, |it| it.1);
            json += &match long {
                "t" if !is_key => "true".to_owned(),
                "f" if !is_key => "false".to_owned(),
                _ if !is_key && serde_json::from_str::<Value>(word).is_ok() => word.to_owned(),
                long => Value::from(long).to_string(),
            };
            rest = after;
        }
        rest = rest.trim_start();
    }
    json
}

/// Copies a string up to its closing quote, and returns what follows.
fn copy_string<'a>(text: &'a str, quote: char, json: &mut String) -> &'a str {
    let mut characters = text.chars();
    json.push('"');
    while let Some(character) = characters.next().filter(|&it| it != quote) {
        match (
            character,
            (character == '\\').then(|| characters.next()).flatten(),
        ) {
            (_, Some('\'')) => json.push('\''),
            (_, Some(escaped)) => json.extend(['\\', escaped]),
            ('"', None) => json.push_str("\\\""),
            (plain, None) => json.push(if plain.is_control() { ' ' } else { plain }),
        }
    }
    json.push('"');
    characters.as_str()
}

pub fn read(puzzle: &Value, expect: &Expect) -> Result<Reading, String> {
    let rows = list(&puzzle["cells"]).unwrap_or_default();
    let rows = Vec::from_iter(rows.iter().map(|row| list(row).unwrap_or_default()));
    if let Some(row) = rows.iter().find(|row| row.len() != rows.len()) {
        return Err(format!(
            "its grid is {}x{}, expected a square",
            rows.len(),
            row.len()
        ));
    }
    let mut reading = Reading::new(rows.len(), expect)?;
    for (cell, object) in rows.into_iter().flatten().enumerate() {
        reading.expect_keys("cells", object, &[&["value"], &MARK_KEYS]);
        if MARK_KEYS.iter().any(|key| is_set(&object[key])) {
            reading.drawings.push("pencil marks");
        }
        let given = optional_number(if object.is_object() {
            &object["value"]
        } else {
            object
        });
        let name = reading.draft.shape.cell_name(cell);
        if let Some(digit) = given.map_err(|cause| format!("`cells` at {name}: {cause}"))? {
            reading.draft.allow(cell, &[digit])?;
        }
    }
    read_regions(&puzzle["regions"], &mut reading)
        .map_err(|cause| format!("`regions`: {cause}"))?;
    for (key, value) in members(puzzle).filter(|it| is_set(it.1)) {
        let entries = || list(value).map_err(|cause| format!("`{key}`: {cause}"));
        match key {
            "cells" | "regions" | "id" | "cellSize" | "settings" => {}
            "metadata" | "metaData" => {
                members(value).try_for_each(|it| read_setting(it.0, it.1, &mut reading))?
            }
            "global" => entries()?
                .iter()
                .try_for_each(|it| read_setting(&text(it), &true.into(), &mut reading))?,
            "cages" => {
                for (cage, place) in entries()?.iter().zip(1..) {
                    read_cage(cage, &mut reading)
                        .map_err(|cause| format!("`cages` {place}: {cause}"))?;
                }
            }
            "title" | "author" | "rules" | "solution" | "foglight" | "fogofwar"
            | "triggereffect" => {
                read_setting(key, value, &mut reading)?;
            }
            _ => match DRAWINGS.iter().find(|&&it| it == key) {
                Some(kind) => reading.drawings.push(kind),
                None => reading.unknown.push(key.to_owned()),
            },
        }
    }
    Ok(reading)
}

/// Boxes are regions like any others, so a puzzle that lists none has none.
fn read_regions(value: &Value, reading: &mut Reading) -> Result<(), String> {
    let shape = reading.draft.shape;
    let mut regions = vec![None; shape.cells()];
    for (region, number) in list(value)?.iter().filter(|it| is_set(it)).zip(0..) {
        for cell in cells(region, shape)? {
            if regions[cell]
                .replace(u8::try_from(number).unwrap_or(u8::MAX))
                .is_some()
            {
                return Err(format!("{} is listed twice", shape.cell_name(cell)));
            }
        }
    }
    reading.draft.set_regions(regions);
    Ok(())
}

/// Reads a global rule or a piece of metadata. An unknown switch may be a rule; unknown text is not.
fn read_setting(key: &str, value: &Value, reading: &mut Reading) -> Result<(), String> {
    let is_on = text(value) == "true";
    let rule = match key {
        "antiknight" => Some(Rule::Groups(Groups::AntiKnight)),
        "antiking" => Some(Rule::Groups(Groups::AntiKing)),
        "disjoint" => Some(Rule::Groups(Groups::Disjoint)),
        "nonconsecutive" => Some(Rule::Negative(Negative::Difference)),
        "antiratio" => Some(Rule::Negative(Negative::Ratio)),
        "antixv" => Some(Rule::Negative(Negative::Xv)),
        _ => None,
    };
    match (key, rule) {
        (_, Some(rule)) if is_on && !reading.draft.list.contains(&rule) => {
            reading.draft.add(rule)?
        }
        (_, Some(_)) => {}
        ("title", _) => reading.draft.title = value.as_str().map(str::to_owned),
        ("rules", _) => reading.note_prose(value),
        ("solution", _) => reading.take_solution(value),
        ("foglight" | "fogofwar" | "triggereffect", _) => reading.note_fog(),
        _ => reading.unknown.extend(is_on.then(|| key.to_owned())),
    }
    Ok(())
}

fn read_cage(cage: &Value, reading: &mut Reading) -> Result<(), String> {
    let (cells, label) = (
        cells(&cage["cells"], reading.draft.shape)?,
        text(&cage["value"]),
    );
    if reading.take_text_cage(&label) {
        return Ok(());
    }
    if cells.is_empty() {
        let (key, value) = label.split_once(':').unwrap_or_default();
        return read_setting(key.trim(), &value.into(), reading);
    }
    reading.expect_keys("cages", cage, &[&CAGE_KEYS]);
    let total = optional_number(if is_set(&cage["sum"]) {
        &cage["sum"]
    } else {
        &cage["value"]
    });
    match (cage["unique"].as_bool(), total) {
        _ if is_set(&cage["fromConstraint"]) => reading.drawings.push("cages"),
        (Some(true), Ok(None)) if cells.len() == reading.draft.shape.side() => {
            reading.draft.add(Rule::AllDifferent(cells))?
        }
        (Some(true), sum) | (None, sum @ Ok(Some(_))) => {
            reading.draft.add(Rule::Cage { cells, sum: sum? })?
        }
        (Some(false), Ok(Some(total))) => reading.draft.add(Rule::Sum {
            terms: cells.into_iter().map(|cell| (cell, 1)).collect(),
            total: total.try_into().unwrap_or(i32::MAX),
        })?,
        _ => reading.drawings.push("cages"),
    }
    Ok(())
}

/// The cells of a list of `[row, column]` from 0.
fn cells(places: &Value, shape: Shape) -> Result<Vec<usize>, String> {
    let side = shape.side();
    let cell = |place: &Value| match [0, 1].map(|at| number::<usize>(&place[at])) {
        [Ok(row), Ok(column)] if row < side && column < side => Ok(row * side + column),
        _ => Err(misfit(place, &format!("a cell of the {side}x{side} grid"))),
    };
    list(places)?.iter().map(cell).collect()
}
