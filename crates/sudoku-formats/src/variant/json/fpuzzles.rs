//! Reading f-puzzles: a `grid` of cell objects, and a key for each kind of rule.

use serde_json::Value;
use sudoku_core::{Groups, Indexing, Line, Mark, Negative, Outside, Rule, Shape};

use super::{Reading, is_set, list, members, misfit, number, optional_number, text};
use crate::content::expect::Expect;

pub const FLAGS: [(&str, Rule); 6] = [
    ("diagonal+", Rule::Groups(Groups::RisingDiagonal)),
    ("diagonal-", Rule::Groups(Groups::FallingDiagonal)),
    ("antiknight", Rule::Groups(Groups::AntiKnight)),
    ("antiking", Rule::Groups(Groups::AntiKing)),
    ("disjointgroups", Rule::Groups(Groups::Disjoint)),
    ("nonconsecutive", Rule::Negative(Negative::Difference)),
];
pub const OUTSIDE: [(&str, Outside); 4] = [
    ("littlekillersum", Outside::LittleKiller),
    ("sandwichsum", Outside::Sandwich),
    ("skyscraper", Outside::Skyscraper),
    ("xsum", Outside::XSum),
];
pub const INDEXERS: [(&str, Indexing); 3] = [
    ("columnindexer", Indexing::Column),
    ("rowindexer", Indexing::Row),
    ("boxindexer", Indexing::Box),
];
pub const DIRECTIONS: [(&str, [isize; 2]); 4] = [
    ("UL", [-1, -1]),
    ("UR", [-1, 1]),
    ("DL", [1, -1]),
    ("DR", [1, 1]),
];

/// The keys of lines, with what each means if it has no `value`.
pub fn lines(shape: Shape) -> [(&'static str, Line); 13] {
    let side = shape.side() as u8;
    [
        ("thermometer", Line::Thermo),
        ("slowthermometer", Line::SlowThermo),
        ("whispers", Line::Whisper(side.div_ceil(2))),
        ("renban", Line::Renban),
        ("palindrome", Line::Palindrome),
        ("regionsumline", Line::RegionSum),
        ("betweenline", Line::Between),
        ("modularline", Line::Modular(3)),
        ("entropicline", Line::Entropic),
        ("zipperline", Line::Zipper),
        ("lockout", Line::Lockout(side / 2)),
        ("doublearrow", Line::DoubleArrow),
        ("nabner", Line::Nabner),
    ]
}

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// The keys that add no rule. The last few are labels that people add to a file.
const LABELS: [&str; 15] = [
    "size",
    "grid",
    "title",
    "author",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "id",
    "name",
    "difficulty",
    "rating",
    "source",
    "date",
    "url",
];
const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
    "parity",
    "c",
    "cArray",
    "highlight",
];
const CLUE_KEYS: [&str; 7] = [
    "cell",
    "cells",
    "lines",
    "value",
    "values",
    "direction",
    "cloneCells",
];
const STYLE_KEYS: [&str; 8] = [
    "outlineC",
    "fontC",
    "baseC",
    "width",
    "height",
    "size",
    "angle",
    "fromConstraint",
];

/// Other programs save a size and a grid of objects too, with other marks for a given or none.
pub fn is_file(puzzle: &Value) -> bool {
    let rows = list(&puzzle["grid"]).unwrap_or_default();
    let cells = || rows.iter().flat_map(|row| list(row).unwrap_or_default());
    let has_clues =
        members(puzzle).any(|(_, value)| CLUE_KEYS[..3].iter().any(|it| is_set(&value[0][it])));
    let has_flags = FLAGS.iter().any(|it| puzzle[it.0] == true);
    let is_own = |cell| members(cell).all(|it| CELL_KEYS.contains(&it.0));
    let has_only_entries =
        cells().any(|it| is_set(&it["value"])) && cells().all(|it| it["given"] != true);
    cells().next().is_some()
        && cells().all(Value::is_object)
        && (has_clues || has_flags || (cells().all(is_own) && !has_only_entries))
}

pub fn read(puzzle: &Value, expect: &Expect) -> Result<Reading, String> {
    let side = number(&puzzle["size"]).map_err(|cause| format!("`size`: {cause}"))?;
    let mut reading = Reading::new(side, expect)?;
    read_grid(&puzzle["grid"], &mut reading)?;
    reading.draft.title = puzzle["title"].as_str().map(str::to_owned);
    let is_left = |(key, value): &(&str, &Value)| {
        is_set(value) && !LABELS.contains(key) && !DRAWINGS.contains(key)
    };
    for (key, value) in members(puzzle).filter(is_left) {
        read_key(key, value, &mut reading).map_err(|cause| format!("`{key}`{cause}"))?;
    }
    for kind in DRAWINGS {
        for drawing in list(&puzzle[kind]).map_err(|cause| format!("`{kind}`: {cause}"))? {
            let is_text = kind == "cage" && reading.take_text_cage(&text(&drawing["value"]));
            if !is_text && !depicts_a_key(drawing, puzzle, &reading) {
                reading.drawings.push(kind);
            }
        }
    }
    Ok(reading)
}

fn read_grid(grid: &Value, reading: &mut Reading) -> Result<(), String> {
    let (shape, side) = (reading.draft.shape, reading.draft.shape.side());
    let rows = list(grid).unwrap_or_default();
    let rows = Vec::from_iter(rows.iter().map(|row| list(row).unwrap_or_default()));
    if rows.len() != side || rows.iter().any(|row| row.len() != side) {
        return Err(format!(
            "`grid` is not {side} rows of {side} cells, as `size` says"
        ));
    }
    let cells = || rows.iter().copied().flatten().enumerate();
    let in_cell = |cell, cause| format!("`grid` at {}: {cause}", shape.cell_name(cell));
    for (cell, object) in cells() {
        let digits = read_cell(cell, object, reading).map_err(|cause| in_cell(cell, cause))?;
        if !digits.is_empty() {
            reading.draft.allow(cell, &digits)?;
        }
    }
    if cells().any(|it| it.1.get("region").is_some()) {
        let usual = Shape::for_variant(side).unwrap_or(shape);
        let region = |(cell, object): (usize, &Value)| match object.get("region") {
            Some(region) => optional_number(region).map_err(|cause| in_cell(cell, cause)),
            None => Ok(Some(usual.box_of(cell) as u8)),
        };
        reading
            .draft
            .set_regions(cells().map(region).collect::<Result<_, _>>()?);
    }
    Ok(())
}

/// The digits that a cell is narrowed to, if any.
fn read_cell(cell: usize, object: &Value, reading: &mut Reading) -> Result<Vec<u32>, String> {
    if !object.is_object() && !object.is_null() {
        return Err(misfit(object, "an object"));
    }
    reading.expect_keys("grid", object, &[&CELL_KEYS]);
    if is_set(&object["c"]) || is_set(&object["cArray"]) {
        reading.note_unread("cell colours");
    }
    match &*text(&object["parity"]) {
        "" => {}
        "Odd" => reading.draft.add(Rule::Odd(cell))?,
        "Even" => reading.draft.add(Rule::Even(cell))?,
        _ => return Err(misfit(&object["parity"], "Odd or Even")),
    }
    match is_set(&object["given"]) && is_set(&object["value"]) && object["value"] != 0 {
        true => Ok(vec![number(&object["value"])?]),
        false => list(&object["givenPencilMarks"])?
            .iter()
            .map(number)
            .collect(),
    }
}

/// An error goes on from the name of the key.
fn read_key(key: &str, value: &Value, reading: &mut Reading) -> Result<(), String> {
    let whole = |cause| format!(": {cause}");
    if let Some(rule) = named(&FLAGS, key) {
        let rule = (*value == true)
            .then_some(rule)
            .ok_or_else(|| misfit(value, "true or false"));
        return rule.and_then(|it| reading.draft.add(it)).map_err(whole);
    }
    match key {
        "ruleset" => reading.note_prose(value),
        "solution" => reading.take_solution(value),
        "fogofwar" | "foglight" | "triggereffect" => reading.note_fog(),
        "negative" => {
            for entry in list(value).map_err(whole)? {
                match &*text(entry) {
                    "ratio" => reading
                        .draft
                        .add(Rule::Negative(Negative::Ratio))
                        .map_err(whole)?,
                    "xv" => reading
                        .draft
                        .add(Rule::Negative(Negative::Xv))
                        .map_err(whole)?,
                    other => reading.unknown.push(format!("negative {other}")),
                }
            }
        }
        "maximum" | "minimum" => {
            let shape = reading.draft.shape;
            let cells = list(value)
                .and_then(|it| Result::from_iter(it.iter().map(|it| cell(&it["cell"], shape))));
            let mut cells: Vec<usize> = cells.map_err(whole)?;
            cells.sort_unstable();
            cells.dedup();
            let rule = if key == "maximum" {
                Rule::Maximum
            } else {
                Rule::Minimum
            };
            reading.draft.add(rule(cells)).map_err(whole)?;
        }
        _ => {
            for (clue, place) in list(value)
                .unwrap_or(std::slice::from_ref(value))
                .iter()
                .zip(1..)
            {
                if !read_clue(key, clue, reading).map_err(|cause| format!(" {place}: {cause}"))? {
                    reading.unknown.push(key.to_owned());
                    break;
                }
                reading.expect_keys(key, clue, &[&CLUE_KEYS, &STYLE_KEYS]);
            }
        }
    }
    Ok(())
}

/// Whether the key is known.
fn read_clue(key: &str, clue: &Value, reading: &mut Reading) -> Result<bool, String> {
    let (shape, value) = (reading.draft.shape, &clue["value"]);
    let own = || cells(&clue["cells"], shape);
    let edge = |mark| {
        let pair = own()?
            .try_into()
            .map_err(|_| misfit(&clue["cells"], "two cells"));
        pair.map(|pair| Rule::Edge(mark, pair))
    };
    let paths = || {
        let paths = clue.get("lines").ok_or("it has no `lines`")?;
        Result::<Vec<_>, String>::from_iter(list(paths)?.iter().map(|it| cells(it, shape)))
    };
    if let Some(usual) = named(&lines(shape), key) {
        let line = match (usual, optional_number(value)?) {
            (usual, None) => usual,
            (Line::Whisper(_), Some(least)) => Line::Whisper(least),
            (Line::Lockout(_), Some(least)) => Line::Lockout(least),
            _ => return Err(misfit(value, "no value")),
        };
        let mut paths = paths()?.into_iter().filter(|path| !path.is_empty());
        return paths
            .try_for_each(|it| reading.draft.add_line(line, it))
            .map(|()| true);
    }
    let rule = match (key, named(&OUTSIDE, key), named(&INDEXERS, key)) {
        (_, Some(_), _) | ("xv", ..) if clue.is_object() && !is_set(value) => return Ok(true),
        (_, Some(kind), _) => Rule::Outside {
            kind,
            value: number(value)?,
            cells: seen_cells(kind, clue, shape)?,
        },
        (_, _, Some(kind)) => Rule::Indexing(kind, own()?),
        ("killercage", ..) if reading.take_text_cage(&text(value)) => return Ok(true),
        ("killercage", ..) => Rule::Cage {
            cells: own()?,
            sum: optional_number(value)?,
        },
        ("difference", ..) => edge(Mark::Difference(optional_number(value)?.unwrap_or(1)))?,
        ("ratio", ..) => edge(Mark::Ratio(optional_number(value)?.unwrap_or(2)))?,
        ("xv", ..) => match &*text(value) {
            "X" | "x" => edge(Mark::X)?,
            "V" | "v" => edge(Mark::V)?,
            _ => return Err(misfit(value, "X or V")),
        },
        ("arrow", ..) => {
            for path in paths()?.iter().filter(|path| path.len() > 1) {
                reading.draft.add(Rule::Arrow {
                    bulb: own()?,
                    shaft: path[1..].to_vec(),
                })?;
            }
            return Ok(true);
        }
        ("extraregion", ..) => Rule::AllDifferent(own()?),
        ("quadruple", ..) => Rule::Contains {
            cells: own()?,
            digits: list(&clue["values"])?
                .iter()
                .map(number)
                .collect::<Result<_, _>>()?,
            is_exact: false,
        },
        ("odd", ..) => Rule::Odd(cell(&clue["cell"], shape)?),
        ("even", ..) => Rule::Even(cell(&clue["cell"], shape)?),
        ("clone", ..) => Rule::Clone([own()?, cells(&clue["cloneCells"], shape)?]),
        _ => return Ok(false),
    };
    reading.draft.add(rule).map(|()| true)
}

/// The cells that a clue outside the grid looks along.
fn seen_cells(kind: Outside, clue: &Value, shape: Shape) -> Result<Vec<usize>, String> {
    let outside = || misfit(&clue["cell"], "a place beside the grid that looks into it");
    let [row, column] = place(&clue["cell"]).ok_or_else(outside)?;
    let inward = |line| isize::from(line == 0) - isize::from(line == shape.side() + 1);
    let step = match kind {
        Outside::LittleKiller => named(&DIRECTIONS, &text(&clue["direction"])),
        _ => Some([inward(row), inward(column)]),
    };
    let step = step.ok_or_else(|| misfit(&clue["direction"], "UL, UR, DL or DR"))?;
    let first = [
        row.wrapping_add_signed(step[0]),
        column.wrapping_add_signed(step[1]),
    ];
    let first = on_grid(first, shape).filter(|_| on_grid([row, column], shape).is_none());
    Ok(shape.ray(first.ok_or_else(outside)?, step))
}

/// Whether a drawing is tagged as the picture of a rule, and the file has that rule.
fn depicts_a_key(drawing: &Value, puzzle: &Value, reading: &Reading) -> bool {
    let key = text(&drawing["fromConstraint"])
        .to_lowercase()
        .replace([' ', '-'], "");
    let key = if key.ends_with("whispers") {
        "whispers"
    } else {
        &key
    };
    let is_typed = |path: &Value| {
        let path = cells(path, reading.draft.shape).unwrap_or_default();
        (reading.draft.list.iter())
            .any(|it| matches!(it, Rule::Line(_, cells) if path.starts_with(cells)))
    };
    let are_typed =
        || list(&drawing["lines"]).is_ok_and(|it| !it.is_empty() && it.iter().all(is_typed));
    (is_set(&puzzle[key]) && !DRAWINGS.contains(&key))
        || (is_set(&drawing["isLLConstraint"]) && is_set(&puzzle["lockout"]))
        || ((is_set(&drawing["isNewConstraint"]) || !key.is_empty()) && are_typed())
}

fn named<T: Clone>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|it| it.0 == name).map(|it| it.1.clone())
}

/// The row and the column of a name such as `R1C12`.
fn place(name: &Value) -> Option<[usize; 2]> {
    let (row, column) = name
        .as_str()?
        .strip_prefix(['R', 'r'])?
        .split_once(['C', 'c'])?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

fn on_grid([row, column]: [usize; 2], shape: Shape) -> Option<usize> {
    let lines = 1..=shape.side();
    (lines.contains(&row) && lines.contains(&column)).then(|| (row - 1) * shape.side() + column - 1)
}

fn cell(name: &Value, shape: Shape) -> Result<usize, String> {
    let cell = place(name).and_then(|it| on_grid(it, shape));
    cell.ok_or_else(|| misfit(name, &format!("a cell of the {0}x{0} grid", shape.side())))
}

fn cells(names: &Value, shape: Shape) -> Result<Vec<usize>, String> {
    list(names)?.iter().map(|name| cell(name, shape)).collect()
}
