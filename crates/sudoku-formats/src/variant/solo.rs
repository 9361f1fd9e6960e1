//! Game IDs of Simon Tatham's Solo, such as `3x3:7b5_2c3…`.
//!
//! Before the colon are the rows and columns of a box, and letters for options. After it are the
//! givens as numbers, with `_` between two of them, and `a` to `z` for runs of 1 to 26 blanks.
//! After commas come the walls of a jigsaw's regions, and the walls and sums of a killer's cages.

use percent_encoding::percent_decode_str;
use sudoku_core::{Groups, Rule, Shape};

use super::draft::{Draft, numbered, record};
use crate::Record;
use crate::content::cells::read_cells;
use crate::content::expect::Expect;
use crate::content::text::{is_digit_or_blank, is_one_of};

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    memchr::memchr3(b':', b'#', b'%', line.as_bytes())?;
    memchr::memchr2(b'x', b'j', line.as_bytes())?;
    if let Some((parameters, seed)) = line.trim().split_once('#')
        && parse_parameters(parameters).is_some()
        && seed.parse::<u64>().is_ok()
    {
        let cause = "a Solo random seed holds no cells: copy the game ID, which has a colon";
        return Some(Record::unreadable(line, cause));
    }
    let line = percent_decode_str(line).decode_utf8_lossy();
    let mut words = line.split(|c: char| c.is_whitespace() || is_one_of(c, "#\"';"));
    words.find_map(|word| read_id(word, expect))
}

/// Whether a word starts with the ID of a jigsaw or a killer.
pub fn is_variant_id(word: &str) -> bool {
    let parameters = word
        .rsplit('#')
        .next()
        .and_then(|it| parse_parameters(it.split_once(':')?.0));
    parameters.is_some_and(|(_, options)| options.contains(['j', 'k']))
}

fn read_id(word: &str, expect: &Expect) -> Option<Record> {
    let (parameters, rest) = word.split_once(':')?;
    let (shape, options) = parse_parameters(parameters.rsplit(',').next()?)?;
    let mut parts = rest.split(',');
    let givens = parts.next()?;
    let is_plain_grid =
        givens.chars().all(is_digit_or_blank) && Shape::with_cells(givens.len()).is_some();
    let is_code = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_');
    let is_variant = options.contains(['j', 'k', 'x']);
    if givens.is_empty() || !givens.chars().all(is_code) || (is_plain_grid && !is_variant) {
        return None;
    }
    Some(match shape {
        Some(shape) if is_variant => record(read_variant(shape, options, givens, parts)),
        Some(shape) => read_cells(&numbers(givens), &expect.or_shape(shape)),
        None => Record::unreadable(word, "the Solo game is no grid from 4x4 to 25x25"),
    })
}

fn read_variant<'a>(
    shape: Shape,
    options: &str,
    givens: &str,
    mut parts: impl Iterator<Item = &'a str>,
) -> Result<Draft, String> {
    let mut draft = Draft::new(shape.side(), &Expect::default().or_shape(shape))?;
    let mut part = |name| {
        parts
            .next()
            .ok_or_else(|| format!("the Solo game lacks its {name}"))
    };
    for (cell, digit) in in_cells(givens, "givens", shape)? {
        draft.allow(cell, &[digit])?;
    }
    if options.contains('j') {
        let areas = areas(part("region walls")?, "region", shape)?;
        draft.set_regions(numbered(areas.into_iter().map(Some)));
    }
    if options.contains('x') {
        draft
            .list
            .extend([Groups::RisingDiagonal, Groups::FallingDiagonal].map(Rule::Groups));
    }
    if options.contains('k') {
        let areas = areas(part("cage walls")?, "cage", shape)?;
        let sums = in_cells(part("cage sums")?, "cage sums", shape)?;
        for first in (0..shape.cells()).filter(|&cell| areas[cell] == cell) {
            let own = Vec::from_iter(sums.iter().filter(|it| areas[it.0] == first));
            let [&(_, sum)] = own[..] else {
                let (cell, count) = (shape.cell_name(first), own.len());
                return Err(format!("the cage at {cell} has {count} sums, expected one"));
            };
            let cells = (first..shape.cells())
                .filter(|&it| areas[it] == first)
                .collect();
            draft.add(Rule::Cage {
                cells,
                sum: Some(sum),
            })?;
        }
    }
    Ok(draft)
}

/// The text of each cell, with a dot for a blank.
fn numbers(text: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let number = part.trim_end_matches(|c| matches!(c, 'a'..='z' | '_'));
        cells.extend(Some(number).filter(|number| !number.is_empty()));
        if let Some(run @ b'a'..=b'z') = part.bytes().last() {
            cells.resize(cells.len() + usize::from(run - b'a' + 1), ".");
        }
    }
    cells
}

/// The cells that have a number, with it.
fn in_cells(text: &str, name: &str, shape: Shape) -> Result<Vec<(usize, u32)>, String> {
    let (numbers, expected) = (numbers(text), shape.cells());
    if numbers.len() != expected {
        return Err(format!(
            "the Solo game's {name} cover {} cells, expected {expected}",
            numbers.len()
        ));
    }
    let number = |(cell, text): (usize, &str)| match text.parse() {
        Ok(number) => Ok((cell, number)),
        Err(_) => Err(format!(
            "the Solo game's {name} have no number for {}",
            shape.cell_name(cell)
        )),
    };
    numbers
        .into_iter()
        .enumerate()
        .filter(|it| it.1 != ".")
        .map(number)
        .collect()
}

/// For each cell, the first cell of the area that some walls put it in.
fn areas(walls: &str, name: &str, shape: Shape) -> Result<Vec<usize>, String> {
    let side = shape.side();
    let inner = || (0..side).flat_map(|line| (1..side).map(move |place| (line, place)));
    let across = inner().map(|(row, it)| [row * side + it - 1, row * side + it]);
    let down = inner().map(|(column, it)| [(it - 1) * side + column, it * side + column]);
    // Versions of Solo disagree about how many open edges a `z` is.
    let mut readings = [25, 26]
        .into_iter()
        .filter_map(|run| open_edges(walls, run));
    let are_open = readings.find(|edges| edges.len() == 2 * side * (side - 1) + 1);
    let are_open =
        are_open.ok_or_else(|| format!("the Solo game's {name} walls do not fit its grid"))?;
    let mut firsts = Vec::from_iter(0..shape.cells());
    for (edge, _) in across.chain(down).zip(are_open).filter(|it| it.1) {
        let [one, other] = edge.map(|cell| firsts[cell]);
        for first in firsts.iter_mut().filter(|it| **it == one.max(other)) {
            *first = one.min(other);
        }
    }
    Ok(firsts)
}

fn open_edges(walls: &str, long_run: usize) -> Option<Vec<bool>> {
    let mut edges = Vec::new();
    for code in walls.bytes() {
        let run = match code {
            b'_' => 0,
            b'a'..=b'y' => usize::from(code - b'a' + 1),
            b'z' => long_run,
            _ => return None,
        };
        edges.resize(edges.len() + run, true);
        edges.extend((code != b'z').then_some(false));
    }
    Some(edges)
}

/// The shape of `3x3` or `9j`, if we have it, and the letters of the options after it.
fn parse_parameters(text: &str) -> Option<(Option<Shape>, &str)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (rows, rest) = number(text).filter(|&(rows, _)| rows <= Shape::MAX_SIDE)?;
    let (columns, options) = match rest.strip_prefix('x').and_then(number) {
        Some((columns, options)) => (columns.min(Shape::MAX_SIDE), options),
        None if rest.contains('j') => (1, rest),
        None => return None,
    };
    let are_options = options.chars().all(|c| is_one_of(c, "xjkrmadtbieu1248"));
    let shape = match options.contains('j') {
        true => Shape::for_variant(rows * columns),
        false => Shape::new(rows, columns).ok(),
    };
    are_options.then_some((shape, options))
}
