//! The one-line text of sigh's Interactive Sudoku Solver, which is how a variant is written.
//!
//! It is a run of items such as `.Cage~12~R1C1~R1C2`. One with no name holds givens, as in
//! `.~R1C1_5~R2C2_1_3`. A rule is spelt in one arm of [`read_rule`] and one of [`rule_item`].

use sudoku_core::{Candidates, Problem, ProblemBuf, Rule, Rules, Shape, set_bits};

use super::tag::is_usual;
use crate::content::expect::Expect;
use crate::content::text::is_one_of;
use crate::content::variants;
use crate::write::excerpt;
use crate::{Record, Symbols};

/// The rule that an item spells, if its name is known.
fn read_rule(name: &str, arguments: &[&str], shape: Shape) -> Result<Option<Rule>, String> {
    let cells = |names: &[&str]| Result::from_iter(names.iter().map(|it| cell(it, shape)));
    Ok(Some(match (name, arguments) {
        ("Cage", [sum, names @ ..]) => Rule::Cage {
            sum: Some(number(sum)?).filter(|&sum| sum != 0),
            cells: cells(names)?,
        },
        _ => return Ok(None),
    }))
}

fn rule_item(rule: &Rule, shape: Shape) -> String {
    let names = |cells: &[usize]| String::from_iter(cells.iter().map(|&it| argument(it, shape)));
    match rule {
        Rule::Cage { cells, sum } => format!(".Cage~{}{}", sum.unwrap_or(0), names(cells)),
        // No reader knows this item, so the puzzle cannot be read back without the rule.
        rule => format!(".Unwritten~{}", rule.name()),
    }
}

/// Reads the text that starts at a word of the line, or in a link, and goes on to its end.
pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    memchr::memchr2(b'~', b'%', line.as_bytes())?;
    let line = line.replace("%7E", "~").replace("%7e", "~");
    let starts_text = |&at: &usize| {
        let is_apart = |c: char| c.is_whitespace() || is_one_of(c, "=\"',;|:");
        let starts_item = matches!(line.as_bytes()[at..], [b'.', b'~' | b'A'..=b'Z', ..]);
        starts_item && line[..at].chars().next_back().is_none_or(is_apart)
    };
    let start = (0..line.len()).find(starts_text)?;
    let text = line[start..].split(['&', '#', '"', '\'']).next();
    let text = text.filter(|text| text.contains('~'))?;
    let text = text.replace(char::is_whitespace, "");
    Some(read_text(&text, expect).unwrap_or_else(|cause| Record::unreadable(&text, cause)))
}

fn read_text(text: &str, expect: &Expect) -> Result<Record, String> {
    let items = text.split('.').filter(|item| !item.is_empty());
    let items: Vec<Vec<&str>> = items.map(|item| item.split('~').collect()).collect();
    let has_no_boxes = items.iter().any(|item| item == &["NoBoxes"]);
    let layout = items.iter().find_map(|item| match item[..] {
        ["Jigsaw", layout] if has_no_boxes => Some(layout),
        _ => None,
    });
    let shape = read_shape(&items, expect)?;
    let (shape, regions) = layout.map_or((shape, None), |it| read_regions(it, shape));
    let mut sets = vec![shape.all_digits(); shape.cells()];
    let (mut list, mut unknown) = (Vec::new(), Vec::new());
    for item in &items {
        match item[..] {
            ["", ..] => (item[1..].iter()).try_for_each(|it| add_given(it, shape, &mut sets))?,
            ["Shape", ..] => {}
            ["Jigsaw", own] if layout == Some(own) => {}
            ["NoBoxes"] if layout.is_some() => {}
            _ => match read_rule(item[0], &item[1..], shape)? {
                Some(rule) => list.push(rule),
                None => unknown.push(item[0]),
            },
        }
    }
    unknown.sort_unstable();
    if let Some(refusal) = variants::refuse("the ISS text", unknown) {
        return Ok(refusal);
    }
    let rules = Rules::new(shape, regions, list).map_err(|error| error.to_string())?;
    let marks = Candidates::new(shape, &sets).map_err(|error| error.to_string())?;
    let is_plain = |&set: &u32| set.is_power_of_two() || set == shape.all_digits();
    let cells: ProblemBuf = match sets.iter().all(is_plain) {
        true => marks.givens().into(),
        false => marks.into(),
    };
    Ok(Record::new(Ok(cells.with_rules(rules)), Symbols::Standard))
}

fn read_shape(items: &[Vec<&str>], expect: &Expect) -> Result<Shape, String> {
    let item = items.iter().rfind(|item| item[0] == "Shape");
    let item = item.map_or("Shape~9x9".to_owned(), |item| item.join("~"));
    let is_named = |shape: &Shape| item == format!("Shape~{0}x{0}", shape.side());
    let usual = (4..=Shape::MAX_SIDE).filter_map(Shape::with_side);
    let shape = expect.shape.into_iter().chain(usual).find(is_named);
    shape.ok_or_else(|| misfit(&item, "a square grid with boxes"))
}

/// The regions of a layout, or else the shape whose boxes they are.
fn read_regions(layout: &str, shape: Shape) -> (Shape, Option<Vec<Option<u8>>>) {
    let mut seen = Vec::new();
    let region = |symbol| {
        seen.extend(Some(symbol).filter(|it| !seen.contains(it)));
        seen.iter().position(|&it| it == symbol).map(|it| it as u8)
    };
    let regions: Vec<_> = layout.bytes().map(region).collect();
    let boxed = Shape::all().find(|&it| it.side() == shape.side() && boxes(it) == regions);
    boxed.map_or((shape, Some(regions)), |boxed| (boxed, None))
}

fn boxes(shape: Shape) -> Vec<Option<u8>> {
    Vec::from_iter((0..shape.cells()).map(|cell| Some(shape.box_of(cell) as u8)))
}

/// Narrows a cell to the digits of an argument such as `R1C1_2_4`.
fn add_given(argument: &str, shape: Shape, sets: &mut [u32]) -> Result<(), String> {
    let mut parts = argument.split('_');
    let cell = cell(parts.next().unwrap_or_default(), shape)?;
    let side = shape.side() as u32;
    let add = |set: u32, digit| match number(digit)? {
        digit if (1..=side).contains(&digit) => Ok(set | 1 << (digit - 1)),
        _ => Err(misfit(argument, &format!("digits from 1 to {side}"))),
    };
    sets[cell] &= parts.try_fold(0, add)?;
    Ok(())
}

fn cell(name: &str, shape: Shape) -> Result<usize, String> {
    let side = shape.side();
    let index = |byte: u8| (char::from(byte).to_digit(side as u32 + 1)? as usize).checked_sub(1);
    let place = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
        _ => None,
    };
    let cell = place.map(|(row, column)| row * side + column);
    cell.ok_or_else(|| misfit(name, &format!("a cell of the {side}x{side} grid")))
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| misfit(text, "a number"))
}

fn misfit(found: &str, expected: &str) -> String {
    format!(
        "the ISS text has `{}`, expected {expected}",
        excerpt(found, 20)
    )
}

/// The text of a problem. Boxes of an unusual shape are written as regions.
pub fn write(problem: Problem<'_>, rules: &Rules) -> String {
    let (shape, side) = (problem.shape(), problem.shape().side());
    let mut text = format!(".Shape~{side}x{side}");
    let tall_boxes = (!is_usual(shape)).then(|| boxes(shape));
    if let Some(regions) = rules.regions().or(tall_boxes.as_deref()) {
        text += ".NoBoxes.Jigsaw~";
        text.extend(
            regions
                .iter()
                .map(|region| region.map_or('z', |it| base_36(it.into()))),
        );
    }
    text.extend(rules.list().iter().map(|rule| rule_item(rule, shape)));
    let mut givens = String::new();
    for (cell, set) in problem.ignoring_rules().sets().into_iter().enumerate() {
        if set != shape.all_digits() {
            givens += &argument(cell, shape);
            givens.extend(set_bits(set).map(|bit| format!("_{}", bit + 1)));
        }
    }
    text + if givens.is_empty() { "" } else { "." } + &givens
}

fn argument(cell: usize, shape: Shape) -> String {
    let [row, column] = [shape.row_of(cell), shape.column_of(cell)].map(|it| base_36(it + 1));
    format!("~R{row}C{column}")
}

fn base_36(number: usize) -> char {
    char::from_digit(number as u32, 36).expect("a side is at most 25")
}
