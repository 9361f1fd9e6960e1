//! Writing f-puzzles JSON, which the links of both f-puzzles and SudokuPad hold.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};
use sudoku_core::{
    Groups, Line, Mark, Negative, Outside, Problem, Puzzle, Rule, Rules, Shape, set_bits,
};

use super::fpuzzles::{DIRECTIONS, FLAGS, INDEXERS, OUTSIDE, lines};
use crate::CannotHold;
use crate::variant::draft::{boxes, corner_of_block};

/// A link that opens a puzzle in f-puzzles.
pub fn fpuzzles_link(
    problem: Problem<'_>,
    solution: Option<Puzzle<'_>>,
) -> Result<String, CannotHold> {
    Ok(format!(
        "https://www.f-puzzles.com/?load={}",
        packed(problem, solution)?
    ))
}

/// A link that opens a puzzle in SudokuPad, which checks a player's grid against the solution.
pub fn sudokupad_link(
    problem: Problem<'_>,
    solution: Option<Puzzle<'_>>,
) -> Result<String, CannotHold> {
    let packed = packed(problem, solution)?;
    Ok(format!(
        "https://sudokupad.app/fpuzzles{}",
        utf8_percent_encode(&packed, NON_ALPHANUMERIC)
    ))
}

fn packed(problem: Problem<'_>, solution: Option<Puzzle<'_>>) -> Result<String, CannotHold> {
    let shape = problem.shape();
    if shape.side() > Rules::MAX_SIDE {
        return Err(CannotHold(vec!["a grid above 16x16"]));
    }
    let mut file = File {
        shape,
        keys: Map::new(),
    };
    let mut refused = Vec::new();
    if let Some(rules) = problem.rules() {
        refused.extend(
            rules
                .list()
                .iter()
                .filter(|rule| file.add(rule, rules).is_none())
                .map(Rule::name),
        );
    }
    let sets = problem.ignoring_rules().sets();
    refused.extend(sets.contains(&0).then_some("a cell with no candidate"));
    refused.sort_unstable();
    refused.dedup();
    if !refused.is_empty() {
        return Err(CannotHold(refused));
    }
    let is_tall = Shape::for_variant(shape.side()) != Some(shape);
    let tall_boxes = is_tall.then(|| boxes(shape));
    let regions = problem
        .rules()
        .and_then(Rules::regions)
        .or(tall_boxes.as_deref());
    let cell = |(cell, &set): (usize, &u32)| {
        let mut object = match Vec::from_iter(set_bits(set).map(|bit| bit + 1))[..] {
            _ if set == shape.all_digits() => json!({}),
            [digit] => json!({"value": digit, "given": true}),
            ref digits => json!({"givenPencilMarks": digits}),
        };
        if let Some(regions) = regions {
            object["region"] = regions[cell].into();
        }
        object
    };
    let cells = Vec::from_iter(sets.iter().enumerate().map(cell));
    file.keys.insert("size".into(), shape.side().into());
    file.keys
        .insert("grid".into(), cells.chunks(shape.side()).collect());
    file.keys
        .extend(solution.map(|grid| ("solution".into(), grid.cells().into())));
    Ok(lz_str::compress_to_base64(
        &Value::from(file.keys).to_string(),
    ))
}

struct File {
    shape: Shape,
    keys: Map<String, Value>,
}

impl File {
    fn push(&mut self, key: &str, clue: Value) {
        if let Value::Array(clues) = self.keys.entry(key).or_insert_with(|| json!([])) {
            clues.push(clue);
        }
    }

    /// Adds the picture of a clue that the sites do not draw by themselves.
    fn draw(&mut self, kind: &str, key: &str, mut drawing: Value) {
        drawing["fromConstraint"] = key.into();
        self.push(kind, drawing);
    }

    fn name(&self, cell: usize) -> String {
        self.shape.cell_name(cell).to_uppercase()
    }

    fn names(&self, cells: &[usize]) -> Value {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }

    /// Adds a rule, or others with the same solutions, if the format has them.
    fn add(&mut self, rule: &Rule, rules: &Rules) -> Option<()> {
        let (shape, cells) = (self.shape, self.names(&rule.cells()));
        let is_dot = |it: &Rule| matches!(it, Rule::Edge(Mark::Difference(_) | Mark::Ratio(_), _));
        // The file has one set of maximums, and one of minimums.
        let is_the_only = || {
            rules
                .list()
                .iter()
                .filter(|it| it.noun() == rule.noun())
                .count()
                == 1
        };
        match rule {
            Rule::Cage { sum: Some(sum), .. } => self.push(
                "killercage",
                json!({"cells": cells, "value": sum.to_string()}),
            ),
            Rule::AllDifferent(own) if own.len() == shape.side() => {
                self.push("extraregion", json!({"cells": cells}))
            }
            Rule::Cage { .. } | Rule::AllDifferent(_) => {
                self.push("killercage", json!({"cells": cells}))
            }
            Rule::Edge(Mark::Difference(1), _) => self.push("difference", json!({"cells": cells})),
            Rule::Edge(Mark::Ratio(2), _) => self.push("ratio", json!({"cells": cells})),
            Rule::Edge(Mark::Difference(by), _) => self.push(
                "difference",
                json!({"cells": cells, "value": by.to_string()}),
            ),
            Rule::Edge(Mark::Ratio(by), _) => {
                self.push("ratio", json!({"cells": cells, "value": by.to_string()}))
            }
            Rule::Edge(Mark::X, _) => self.push("xv", json!({"cells": cells, "value": "X"})),
            Rule::Edge(Mark::V, _) => self.push("xv", json!({"cells": cells, "value": "V"})),
            Rule::Negative(Negative::Ratio) => self.push("negative", "ratio".into()),
            Rule::Negative(Negative::Xv) => self.push("negative", "xv".into()),
            Rule::Groups(Groups::Windoku) => {
                rules
                    .groups(Groups::Windoku)
                    .into_iter()
                    .try_for_each(|it| self.add(&Rule::AllDifferent(it), rules))?;
            }
            Rule::Negative(Negative::Difference) | Rule::Groups(_) => {
                self.keys.insert(key_of(&FLAGS, rule)?.into(), true.into());
            }
            Rule::NonConsecutive if rules.list().iter().any(is_dot) => return None,
            Rule::NonConsecutive => self.add(&Rule::Negative(Negative::Difference), rules)?,
            Rule::Arrow { bulb, shaft } => {
                let start = bulb
                    .iter()
                    .find(|&&it| shape.are_adjacent(it, shaft[0]))
                    .unwrap_or(&bulb[0]);
                let line = self.names(&[&[*start], &shaft[..]].concat());
                self.push("arrow", json!({"cells": self.names(bulb), "lines": [line]}));
            }
            Rule::Line(line, own) => self.add_line(*line, own)?,
            Rule::Outside { kind, value, cells } => self.add_outside(*kind, *value, cells)?,
            Rule::Contains {
                cells: own,
                digits,
                is_exact,
            } => {
                corner_of_block(shape, own).filter(|_| !is_exact && digits.len() <= 4)?;
                self.push("quadruple", json!({"cells": cells, "values": digits}));
            }
            Rule::Odd(_) => self.push("odd", json!({"cell": cells[0]})),
            Rule::Even(_) => self.push("even", json!({"cell": cells[0]})),
            Rule::Greater([high, low]) => self.add_line(Line::Thermo, &[*low, *high])?,
            Rule::Maximum(own) | Rule::Minimum(own) if is_the_only() => {
                own.iter()
                    .for_each(|&it| self.push(rule.noun(), json!({"cell": self.name(it)})));
            }
            Rule::Maximum(own) => shape
                .border(own)
                .try_for_each(|it| self.add(&Rule::Greater(it), rules))?,
            Rule::Minimum(own) => shape
                .border(own)
                .try_for_each(|it| self.add_line(Line::Thermo, &it))?,
            Rule::Clone([own, copies]) => self.push(
                "clone",
                json!({"cells": self.names(own), "cloneCells": self.names(copies)}),
            ),
            Rule::SameDigits(groups) if groups[0].len() == 1 => {
                groups[1..].iter().try_for_each(|it| {
                    self.add(&Rule::Clone([groups[0].clone(), it.clone()]), rules)
                })?;
            }
            Rule::Indexing(kind, _) => {
                let key = key_of(&INDEXERS, kind)?;
                self.draw(
                    "cage",
                    key,
                    json!({"cells": cells, "outlineC": "#C05050", "fontC": "#000000"}),
                );
                self.push(key, json!({"cells": cells}));
            }
            Rule::Pairs { .. }
            | Rule::Sum { .. }
            | Rule::EqualSums(_)
            | Rule::SameDigits(_)
            | Rule::CountingCircles(_) => return None,
        }
        Some(())
    }

    fn add_line(&mut self, line: Line, cells: &[usize]) -> Option<()> {
        let paths = json!([self.names(cells)]);
        let (key, clue) = match line {
            Line::Whisper(least) => (
                "whispers",
                json!({"lines": paths, "value": least.to_string()}),
            ),
            line => (key_of(&lines(self.shape), &line)?, json!({"lines": paths})),
        };
        self.push(key, clue);
        let (colour, ends) = match line {
            Line::Thermo | Line::Palindrome | Line::Between | Line::Sum(_) | Line::SumLoop(_) => {
                return Some(());
            }
            Line::SlowThermo => ("#B0C4DE", 1),
            Line::Lockout(_) => ("#8090F0", 2),
            Line::DoubleArrow => ("#909090", 2),
            Line::Whisper(_) => ("#60D060", 0),
            Line::Renban => ("#E070E0", 0),
            Line::RegionSum => ("#40B0F0", 0),
            Line::Modular(_) => ("#30B0A0", 0),
            Line::Entropic => ("#F0B890", 0),
            Line::Zipper => ("#C0A8F0", 0),
            Line::Nabner => ("#D8C040", 0),
        };
        self.draw(
            "line",
            key,
            json!({"lines": paths, "outlineC": colour, "width": 0.25}),
        );
        for &end in [cells[0], cells[cells.len() - 1]].iter().take(ends) {
            let cells = self.names(&[end]);
            let circle = json!({"cells": cells, "baseC": "#FFFFFF", "outlineC": colour, "width": 0.8, "height": 0.8});
            self.draw("circle", key, circle);
        }
        Some(())
    }

    fn add_outside(&mut self, kind: Outside, value: u32, cells: &[usize]) -> Option<()> {
        let (shape, key) = (self.shape, key_of(&OUTSIDE, &kind)?);
        let steps = if kind == Outside::LittleKiller {
            DIRECTIONS.map(|it| it.1)
        } else {
            Shape::STRAIGHT_STEPS
        };
        let fits = |&[down, right]: &[isize; 2]| {
            shape.step(cells[0], [-down, -right]).is_none()
                && shape.ray(cells[0], [down, right]) == cells
        };
        let step = steps.into_iter().find(fits)?;
        let before = |line: usize, by: isize| line as isize + 1 - by;
        let place = format!(
            "R{}C{}",
            before(shape.row_of(cells[0]), step[0]),
            before(shape.column_of(cells[0]), step[1])
        );
        let mut clue = json!({"cell": place, "value": value.to_string()});
        if let Some(direction) = key_of(&DIRECTIONS, &step) {
            (clue["direction"], clue["cells"]) = (direction.into(), self.names(cells));
        } else if kind != Outside::Sandwich {
            let text = json!({"cells": [place], "value": value.to_string(), "fontC": "#000000", "size": 0.7});
            self.draw("text", key, text);
        }
        self.push(key, clue);
        Some(())
    }
}

fn key_of<T: PartialEq>(table: &[(&'static str, T)], meaning: &T) -> Option<&'static str> {
    table.iter().find(|it| it.1 == *meaning).map(|it| it.0)
}
