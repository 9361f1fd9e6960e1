//! Game IDs of Simon Tatham's Solo, such as `3x3:7b5_2c3…`.
//!
//! Before the colon are the rows and columns of a box, and letters for options. After it are the
//! givens as numbers, with `_` between two of them, and `a` to `z` for runs of 1 to 26 blanks.

use sudoku_core::Shape;

use crate::Record;
use crate::content::cells::read_cells;
use crate::content::expect::Expect;
use crate::content::text::{is_digit_or_blank, is_one_of};
use crate::content::variants;

pub fn read(line: &str, expect: &Expect) -> Option<Record> {
    if let Some((parameters, seed)) = line.trim().split_once('#')
        && parse_parameters(parameters).is_some()
        && seed.parse::<u64>().is_ok()
    {
        let cause = "a Solo random seed holds no cells: copy the game ID, which has a colon";
        return Some(Record::unreadable(line, cause));
    }
    let mut words = line.split(|c: char| c.is_whitespace() || is_one_of(c, "#\"',;"));
    words.find_map(|word| read_id(word, expect))
}

fn read_id(id: &str, expect: &Expect) -> Option<Record> {
    let (parameters, description) = id.split_once(':').or_else(|| id.split_once("%3A"))?;
    let (shape, options) = parse_parameters(parameters)?;
    let is_plain_grid = description.chars().all(is_digit_or_blank)
        && Shape::with_cells(description.len()).is_some();
    let is_code = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_');
    if description.is_empty() || !description.chars().all(is_code) {
        return None;
    }
    let rules = [('k', "killer"), ('j', "jigsaw"), ('x', "diagonal")].into_iter();
    let rules = rules.filter_map(|(letter, rule)| options.contains(letter).then_some(rule));
    if let Some(refusal) = variants::refuse("the Solo game", rules) {
        return Some(refusal);
    }
    let mut cells = Vec::new();
    for part in description.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let number = part.trim_end_matches(|c: char| !c.is_ascii_digit());
        cells.extend(Some(number).filter(|number| !number.is_empty()));
        if let Some(run @ b'a'..=b'z') = part.bytes().last() {
            cells.resize(cells.len() + usize::from(run - b'a' + 1), ".");
        }
    }
    (!is_plain_grid).then(|| match shape {
        Some(shape) => read_cells(&cells, &expect.or_shape(shape)),
        None => Record::unreadable(id, "the Solo game is no grid from 4x4 to 25x25"),
    })
}

/// The shape of `3x3` or `9j`, if we have it, and the letters of the options after it.
fn parse_parameters(text: &str) -> Option<(Option<Shape>, &str)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (rows, rest) = number(text).filter(|&(rows, _)| rows <= Shape::MAX_SIDE)?;
    let (columns, options) = match rest.strip_prefix('x').and_then(number) {
        Some(sized) => sized,
        None if rest.contains('j') => (1, rest),
        None => return None,
    };
    let are_options = options.chars().all(|c| is_one_of(c, "xjkrmadtbieu1248"));
    let shape = Shape::new(rows, columns.min(Shape::MAX_SIDE)).ok();
    are_options.then_some((shape, options))
}
