//! What each item of an ISS text means.

use std::str::FromStr;

use sudoku_core::{Groups, Indexing, Line, Mark, Negative, Outside, Rule, Rules, Shape};

use super::{KEY_DIGITS, diagonal_from, dots, table_of};
use crate::content::expect::Expect;
use crate::variant::draft::{Draft, Regions, block, numbered, refuse_unknown};
use crate::write::excerpt;

/// Reads a text with no white space. An unknown item is reported before any other fault, which it
/// may be the cause of.
pub fn read(text: &str, expect: &Expect) -> Result<Draft, String> {
    let items = text.split('.').filter(|item| !item.is_empty());
    let items: Vec<Vec<&str>> = items.map(|item| item.split('~').collect()).collect();
    let size = items.iter().rfind(|item| item[0] == "Shape");
    let side = size.map_or(Some(9), |item| side_of(&item[1..]));
    let draft = side.map(|side| Draft::new(side, expect));
    let mut reader = ItemReader::new(draft.unwrap_or_else(|| Draft::new(9, expect))?);
    let odd_size = size.filter(|_| side.is_none()).map(|item| item.join("~"));
    let mut unknown = Vec::from_iter(odd_size.as_deref());
    let mut fault = reader.read_regions(&items).err();
    for item in &items {
        match reader.read_item(item[0], &item[1..]) {
            Ok(true) => {}
            Ok(false) => unknown.push(item[0]),
            Err(cause) => _ = fault.get_or_insert_with(|| in_item(item, &cause)),
        }
    }
    refuse_unknown("the ISS text", unknown)?;
    dots::restore(&mut reader.draft.list, reader.draft.shape);
    fault.map_or(Ok(reader.draft), Err)
}

fn in_item(item: &[&str], cause: &str) -> String {
    format!("the ISS item `.{}`: {cause}", excerpt(&item.join("~"), 30))
}

fn side_of(arguments: &[&str]) -> Option<usize> {
    let [size] = arguments else { return None };
    let (rows, columns) = size.split_once('x')?;
    rows.parse().ok().filter(|_| rows == columns)
}

struct ItemReader {
    draft: Draft,
    /// The boxes that the patterns are laid out by, whatever the regions are.
    usual: Shape,
    /// Where in the list the quads and outside clues are, which a later one may replace.
    replaceable: Vec<usize>,
}

impl ItemReader {
    fn new(draft: Draft) -> ItemReader {
        ItemReader {
            usual: draft.shape,
            draft,
            replaceable: Vec::new(),
        }
    }

    /// The first jigsaw takes the place of boxes that are absent. Any other adds houses.
    fn read_regions(&mut self, items: &[Vec<&str>]) -> Result<(), String> {
        let shape = self.usual;
        let mut lacks_boxes = !shape.has_boxes() || items.iter().any(|it| it == &["NoBoxes"]);
        for item in items.iter().filter(|item| item[0] == "Jigsaw") {
            let regions = layout(&item[1..], shape).map_err(|it| in_item(item, &it))?;
            if std::mem::take(&mut lacks_boxes) {
                self.draft.set_regions(regions);
                continue;
            }
            let rules = Rules::new(shape, Some(regions), Vec::new());
            let rules = rules.map_err(|it| in_item(item, &it.to_string()))?;
            self.add_houses(rules.region_cells())?;
        }
        if lacks_boxes {
            self.draft.regions = Some(vec![None; shape.cells()]);
        }
        Ok(())
    }

    fn add_houses(&mut self, houses: Vec<Vec<usize>>) -> Result<(), String> {
        let mut houses = houses.into_iter().filter(|it| !it.is_empty());
        houses.try_for_each(|it| self.draft.add(Rule::AllDifferent(it)))
    }

    /// Whether the item is known.
    fn read_item(&mut self, name: &str, arguments: &[&str]) -> Result<bool, String> {
        let shape = self.usual;
        let cells = |names: &[&str]| cells(names, shape);
        if let Some((line, names)) = line(name, arguments, shape)? {
            return self.draft.add_line(line, cells(names)?).map(|()| true);
        }
        if let Some(rule) = one_rule(name, arguments, shape)? {
            return self.draft.add(rule).map(|()| true);
        }
        match (name, arguments) {
            ("", _) => arguments.iter().try_for_each(|it| self.add_given(it))?,
            ("Shape" | "Jigsaw", _) | ("NoBoxes", []) => {}
            ("Windoku", []) => self.add_pattern(Groups::Windoku)?,
            ("DisjointSets", []) => self.add_pattern(Groups::Disjoint)?,
            ("StrictKropki", []) => {
                self.draft.add(Rule::Negative(Negative::Difference))?;
                self.draft.add(Rule::Negative(Negative::Ratio))?;
            }
            ("WhiteDot", _) => {
                self.add_edges(arguments, |it| Rule::Edge(Mark::Difference(1), it))?
            }
            ("BlackDot", _) => self.add_edges(arguments, |it| Rule::Edge(Mark::Ratio(2), it))?,
            ("X", _) => self.add_edges(arguments, |it| Rule::Edge(Mark::X, it))?,
            ("V", _) => self.add_edges(arguments, |it| Rule::Edge(Mark::V, it))?,
            ("GreaterThan", _) => self.add_edges(arguments, Rule::Greater)?,
            ("Pair" | "PairX" | "Binary" | "BinaryX", [key, lists @ ..]) => {
                self.add_pairs(name, key, lists)?;
            }
            ("Quad", [corner, digits @ ..]) => self.replace(Rule::Contains {
                cells: block(shape, cell(corner, shape)?).ok_or("its block is off the grid")?,
                digits: numbers(digits.iter().copied())?,
                is_exact: false,
            })?,
            ("LittleKiller", [sum, start]) => {
                let cells = diagonal_from(cell(start, shape)?, shape);
                let cells = cells.ok_or_else(|| misfit(start, "the first cell of a diagonal"))?;
                self.add_outside(Outside::LittleKiller, sum, cells)?;
            }
            ("Sandwich", [sum, house]) => {
                self.add_outside(Outside::Sandwich, sum, row_or_column(house, shape)?)?;
            }
            ("Skyscraper" | "XSum" | "NumberedRoom", [house, clues @ ..]) if clues.len() <= 2 => {
                let kind = match name {
                    "Skyscraper" => Outside::Skyscraper,
                    "XSum" => Outside::XSum,
                    _ => Outside::NumberedRoom,
                };
                let mut cells = row_or_column(house, shape)?;
                for clue in clues {
                    self.add_outside(kind, clue, cells.clone())?;
                    cells.reverse();
                }
            }
            _ if WITH_FIXED_ARGUMENTS.contains(&name) => {
                return Err("its arguments do not fit".into());
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Narrows a cell to the digits of an argument such as `R1C1_2_4`.
    fn add_given(&mut self, argument: &str) -> Result<(), String> {
        if argument.is_empty() {
            return Ok(());
        }
        let mut parts = argument.split('_');
        let cell = cell(parts.next().unwrap_or_default(), self.usual)?;
        self.draft.allow(cell, &numbers(parts)?)
    }

    fn add_pattern(&mut self, pattern: Groups) -> Result<(), String> {
        if !self.usual.has_boxes() {
            return Err("it needs a grid with boxes".into());
        }
        let follows_regions = pattern == Groups::Disjoint && self.draft.regions.is_some();
        if self.draft.shape == self.usual && !follows_regions {
            return self.draft.add(Rule::Groups(pattern));
        }
        let plain = Rules::new(self.usual, None, Vec::new()).map_err(|it| it.to_string())?;
        self.add_houses(plain.groups(pattern))
    }

    /// Adds a rule for each cell and every later one that is adjacent to it.
    fn add_edges(&mut self, names: &[&str], rule: fn([usize; 2]) -> Rule) -> Result<(), String> {
        let (cells, before) = (cells(names, self.usual)?, self.draft.list.len());
        for (at, &one) in cells.iter().enumerate() {
            for &other in &cells[at + 1..] {
                if self.usual.are_adjacent(one, other) {
                    self.draft.add(rule([one, other]))?;
                }
            }
        }
        match self.draft.list.len() > before {
            true => Ok(()),
            false => Err("no two of its cells are adjacent".into()),
        }
    }

    fn add_pairs(&mut self, name: &str, key: &str, lists: &[&str]) -> Result<(), String> {
        let (shape, is_for_all) = (self.usual, name.ends_with('X'));
        let table = table(key, name.starts_with("Binary"), shape)?;
        let line = match is_for_all {
            true => (table == table_of(shape, |a, b| a.abs_diff(b) >= 2)).then_some(Line::Nabner),
            false => (table == table_of(shape, |a, b| a <= b)).then_some(Line::SlowThermo),
        };
        let lists = lists.split(|it| it.is_empty() || it.starts_with('_'));
        for names in lists.filter(|it| !it.is_empty()) {
            let cells = cells(names, shape)?;
            self.draft.add(match line {
                Some(line) => Rule::Line(line, cells),
                None => Rule::Pairs {
                    cells,
                    table: table.clone(),
                    is_for_all,
                },
            })?;
        }
        Ok(())
    }

    fn add_outside(&mut self, kind: Outside, clue: &str, cells: Vec<usize>) -> Result<(), String> {
        if clue.is_empty() {
            return Ok(());
        }
        self.replace(Rule::Outside {
            kind,
            value: number(clue)?,
            cells,
        })
    }

    /// Adds a clue, in the place of an earlier one of its kind on the same cells.
    fn replace(&mut self, rule: Rule) -> Result<(), String> {
        let list = &mut self.draft.list;
        let is_same =
            |&at: &usize| list[at].noun() == rule.noun() && list[at].cells() == rule.cells();
        if let Some(at) = self.replaceable.iter().copied().find(is_same) {
            list[at] = rule;
            return Ok(());
        }
        let at = list.len();
        self.draft.add(rule).map(|()| self.replaceable.push(at))
    }
}

/// The known items that some lists of arguments do not fit.
const WITH_FIXED_ARGUMENTS: [&str; 21] = [
    "Cage",
    "Arrow",
    "PillArrow",
    "Diagonal",
    "Sum",
    "SameValues",
    "Indexing",
    "ContainAtLeast",
    "ContainExact",
    "Quad",
    "LittleKiller",
    "Sandwich",
    "Skyscraper",
    "XSum",
    "NumberedRoom",
    "Pair",
    "PairX",
    "Whisper",
    "Modular",
    "Lockout",
    "SumLine",
];

/// The kind of line that an item is, if it is one, and the names of its cells.
fn line<'a>(
    name: &str,
    arguments: &'a [&'a str],
    shape: Shape,
) -> Result<Option<(Line, &'a [&'a str])>, String> {
    Ok(Some(match (name, arguments) {
        ("Thermo", _) => (Line::Thermo, arguments),
        ("Renban", _) => (Line::Renban, arguments),
        ("Palindrome", _) => (Line::Palindrome, arguments),
        ("RegionSumLine", _) => (Line::RegionSum, arguments),
        ("Between", _) => (Line::Between, arguments),
        ("Zipper", _) => (Line::Zipper, arguments),
        ("DoubleArrow", _) => (Line::DoubleArrow, arguments),
        ("Entropic", _) if shape.side() != 9 => return Err("it needs a 9x9 grid".into()),
        ("Entropic", _) => (Line::Entropic, arguments),
        ("Whisper", [first, ..]) if first.starts_with(['R', 'r']) => (Line::Whisper(5), arguments),
        ("Whisper", [least, names @ ..]) => (Line::Whisper(number(least)?), names),
        ("Modular", [modulus, names @ ..]) => (Line::Modular(number(modulus)?), names),
        ("Lockout", [least, names @ ..]) => (Line::Lockout(number(least)?), names),
        ("SumLine", [sum, names @ .., "LOOP"]) => (Line::SumLoop(number(sum)?), names),
        ("SumLine", [sum, names @ ..]) => (Line::Sum(number(sum)?), names),
        _ => return Ok(None),
    }))
}

/// The rule of an item that always stands for exactly one.
fn one_rule(name: &str, arguments: &[&str], shape: Shape) -> Result<Option<Rule>, String> {
    let cells = |names: &[&str]| cells(names, shape);
    Ok(Some(match (name, arguments) {
        ("Cage", [sum, names @ ..]) => Rule::Cage {
            sum: Some(number(sum)?).filter(|&sum| sum != 0),
            cells: cells(names)?,
        },
        ("Arrow", [circle, names @ ..]) => Rule::Arrow {
            bulb: cells(&[circle])?,
            shaft: cells(names)?,
        },
        ("PillArrow", [size, names @ ..]) => {
            let mut bulb = cells(names)?;
            let shaft = bulb.split_off(number::<usize>(size)?.min(bulb.len()));
            bulb.sort_unstable();
            Rule::Arrow { bulb, shaft }
        }
        ("AllDifferent", _) => Rule::AllDifferent(cells(arguments)?),
        ("CountingCircles", _) => Rule::CountingCircles(cells(arguments)?),
        ("AntiKnight", []) => Rule::Groups(Groups::AntiKnight),
        ("AntiKing", []) => Rule::Groups(Groups::AntiKing),
        ("AntiConsecutive", []) => Rule::NonConsecutive,
        ("StrictXV", []) => Rule::Negative(Negative::Xv),
        ("Diagonal", ["1"]) => Rule::Groups(Groups::RisingDiagonal),
        ("Diagonal", ["-1"]) => Rule::Groups(Groups::FallingDiagonal),
        ("Indexing", ["C", names @ ..]) => Rule::Indexing(Indexing::Column, cells(names)?),
        ("Indexing", ["R", names @ ..]) => Rule::Indexing(Indexing::Row, cells(names)?),
        ("ContainAtLeast" | "ContainExact", [digits, names @ ..]) => Rule::Contains {
            cells: cells(names)?,
            digits: numbers(digits.split('_'))?,
            is_exact: name == "ContainExact",
        },
        ("Sum", [sum, names @ ..]) => {
            let (total, weights) = match sum.split_once("_=_") {
                Some((total, weights)) => (total, numbers(weights.split('_'))?),
                None => (*sum, vec![1; names.len()]),
            };
            if weights.len() != names.len() {
                return Err(format!(
                    "it has {} weights for {} cells",
                    weights.len(),
                    names.len()
                ));
            }
            let terms = cells(names)?.into_iter().zip(weights).collect();
            Rule::Sum {
                terms,
                total: number(total)?,
            }
        }
        ("EqualSum", _) => Rule::EqualSums(Result::from_iter(
            arguments.split(|&it| it == "-").map(cells),
        )?),
        ("SameValues", [parts, names @ ..]) => {
            let parts: usize = number(parts)?;
            if names.is_empty() || !names.len().is_multiple_of(parts) {
                return Err(format!(
                    "its {} cells do not make {parts} equal parts",
                    names.len()
                ));
            }
            Rule::SameDigits(Result::from_iter(
                names.chunks(names.len() / parts).map(cells),
            )?)
        }
        _ => return Ok(None),
    }))
}

/// The regions of a jigsaw. If just one group has the wrong size, its cells are in no region.
fn layout(arguments: &[&str], shape: Shape) -> Result<Regions, String> {
    let ([text] | [_, text]) = arguments else {
        return Err("it needs one layout".into());
    };
    let (found, expected) = (text.chars().count(), shape.cells());
    if found != expected {
        return Err(format!("its layout has {found} cells, expected {expected}"));
    }
    let mut wrong = text
        .chars()
        .filter(|&it| text.matches(it).count() != shape.side());
    let unassigned = wrong.next().filter(|&first| wrong.all(|it| it == first));
    Ok(numbered(
        text.chars()
            .map(|it| Some(it).filter(|_| Some(it) != unassigned)),
    ))
}

/// The table of pairs in a key. The older items swap the last two digits of a key.
fn table(key: &str, is_older: bool, shape: Shape) -> Result<Vec<u32>, String> {
    let value = |byte| match KEY_DIGITS.iter().position(|&it| it == byte)? {
        value @ 62.. if is_older => Some(value ^ 1),
        value => Some(value),
    };
    let values = Option::<Vec<_>>::from_iter(key.bytes().map(value));
    let values = values.ok_or_else(|| misfit(key, "a key in base64"))?;
    Ok(table_of(shape, |a, b| {
        let bit = (a as usize - 1) * shape.side() + b as usize - 1;
        values
            .get(bit / 6)
            .is_some_and(|it| it >> (bit % 6) & 1 == 1)
    }))
}

fn index(byte: u8, shape: Shape) -> Option<usize> {
    (char::from(byte).to_digit(shape.side() as u32 + 1)? as usize).checked_sub(1)
}

/// Its number is decimal, as in `R10`, although that row's first cell is `RaC1`.
fn row_or_column(name: &str, shape: Shape) -> Result<Vec<usize>, String> {
    let number = name.get(1..).and_then(|it| it.parse::<usize>().ok());
    let cells = match (name.as_bytes(), number.filter(|&it| it <= shape.side())) {
        ([b'R' | b'r', ..], Some(row @ 1..)) => Some(shape.ray((row - 1) * shape.side(), [0, 1])),
        ([b'C' | b'c', ..], Some(column @ 1..)) => Some(shape.ray(column - 1, [1, 0])),
        _ => None,
    };
    cells.ok_or_else(|| misfit(name, "a row or a column of the grid"))
}

fn cells(names: &[&str], shape: Shape) -> Result<Vec<usize>, String> {
    if names.len() > Rules::MAX_CELLS {
        return Err(format!(
            "it has {} cells, and the limit is {}",
            names.len(),
            Rules::MAX_CELLS
        ));
    }
    names.iter().map(|name| cell(name, shape)).collect()
}

fn cell(name: &str, shape: Shape) -> Result<usize, String> {
    let side = shape.side();
    let place = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row, shape).zip(index(column, shape)),
        _ => None,
    };
    let cell = place.map(|(row, column)| row * side + column);
    cell.ok_or_else(|| misfit(name, &format!("a cell of the {side}x{side} grid")))
}

fn numbers<'a, T: FromStr>(texts: impl Iterator<Item = &'a str>) -> Result<Vec<T>, String> {
    texts.map(number).collect()
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| match text.parse::<i128>() {
        Ok(number) => format!("{number} is out of range"),
        Err(_) => misfit(text, "a number"),
    })
}

fn misfit(found: &str, expected: &str) -> String {
    format!("found `{}`, expected {expected}", excerpt(found, 20))
}
