//! Writing a grid in a form that the reader reads back.

use sudoku_core::{CLASSIC_ONLY, Candidates, Problem, ProblemBuf, Puzzle, Rules, Shape, set_bits};

use crate::Symbols;
use crate::formats::tag;
use crate::variant::iss;

/// What a puzzle has that a format cannot hold: the names of some rules, or its size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format cannot hold all of the puzzle ({})", .0.join(", "))]
pub struct CannotHold(pub Vec<&'static str>);

/// Any puzzle as one line that reads back as the same puzzle, with no line ending.
///
/// Tall boxes get a tag such as `3x2:`, and a variant or a prime side is its [`iss_text`](crate::iss_text).
pub fn problem_line(problem: Problem<'_>, symbols: Symbols) -> String {
    let clues = problem.ignoring_rules();
    let mut cells = match (problem.rules(), clues.marks) {
        (Some(_), _) => return iss::write(problem),
        _ if !problem.shape().has_boxes() && !CLASSIC_ONLY => return iss::write(problem),
        (None, Some(marks)) => marks_line(marks, symbols),
        (None, None) => line(clues.givens, symbols),
    };
    cells.insert_str(0, &tag::needed(&cells, problem.shape(), symbols));
    cells
}

/// A solution as one line. It is tagged only if its boxes are unusual.
pub fn solution_line(grid: Puzzle<'_>, symbols: Symbols) -> String {
    let is_prime = Shape::with_side(grid.shape().side()).is_none();
    match is_prime || tag::is_usual(grid.shape()) {
        true => line(grid, symbols),
        false => problem_line(grid.into(), symbols),
    }
}

/// Appends the [`problem_line`], which for a usual puzzle takes no allocation.
#[inline]
pub fn append_line(problem: Problem<'_>, symbols: Symbols, text: &mut Vec<u8>) {
    let needs_no_tag = symbols == Symbols::Standard && tag::is_usual(problem.shape());
    match problem.plain() {
        Some(givens) if needs_no_tag => symbols.append(givens.cells(), text),
        _ => text.extend(problem_line(problem, symbols).bytes()),
    }
}

/// The cells of a grid as one line, with no tag and no line ending.
pub fn line(grid: Puzzle<'_>, symbols: Symbols) -> String {
    let mut text = Vec::new();
    symbols.append(grid.cells(), &mut text);
    String::from_utf8(text).expect("the symbols are ASCII")
}

/// Pencil marks as one line with a place for each candidate of each cell: 729 characters at 9x9.
fn marks_line(marks: Candidates<'_>, symbols: Symbols) -> String {
    let side = marks.shape().side() as u8;
    let places = |&set: &u32| (1..=side).map(move |digit| digit * (set >> (digit - 1) & 1) as u8);
    let digits = marks.sets().iter().flat_map(places);
    digits.map(|digit| symbols.symbol(digit)).collect()
}

/// Text for a CSV field that echoes the input, with a `'` before what a spreadsheet would run.
///
/// Text that starts with a `'` gets another, so taking one off always gives the text back.
pub fn without_formula(text: &str) -> String {
    let needs_quote = text.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    format!("{}{text}", if needs_quote { "'" } else { "" })
}

/// A grid drawn with borders around its boxes. Every line ends with a newline.
pub fn drawn_grid(grid: Puzzle<'_>, symbols: Symbols) -> String {
    drawn_solution(grid, None, symbols)
}

/// The [`drawn_grid`] of a puzzle with these rules. Where it has no boxes, none are drawn.
pub fn drawn_solution(grid: Puzzle<'_>, rules: Option<&Rules>, symbols: Symbols) -> String {
    let cells = Vec::from_iter(grid.cells().iter().map(|&digit| [symbols.symbol(digit)]));
    drawn(grid.shape(), rules, &cells)
}

/// Pencil marks drawn as forums do, with each cell's candidates as one word.
///
/// Where the words would read back as something else, it is the [`problem_line`]: if a cell has no
/// candidate, if the symbols are not the standard ones, or if they could all be numbers above 9.
pub fn drawn_marks(marks: Candidates<'_>, rules: Option<&Rules>, symbols: Symbols) -> String {
    let (shape, sets) = (marks.shape(), marks.sets());
    // `12` is one number, unless some word is too long for that and some has a letter.
    let are_words = shape.side() <= 9
        || (sets.iter().any(|it| it.count_ones() > 2) && sets.iter().any(|it| it >> 9 != 0));
    if sets.contains(&0) || !are_words || symbols != Symbols::Standard {
        return problem_line(ProblemBuf::from(marks).as_problem(), symbols) + "\n";
    }
    let word = |&set: &u32| Vec::from_iter(set_bits(set).map(|bit| symbols.symbol(bit as u8 + 1)));
    drawn(shape, rules, &Vec::from_iter(sets.iter().map(word)))
}

/// Draws cells in columns, each as wide as its longest word.
fn drawn(shape: Shape, rules: Option<&Rules>, cells: &[impl AsRef<[char]>]) -> String {
    let side = shape.side();
    let (in_band, in_box) = match shape.box_rows() > 1 && rules.and_then(Rules::regions).is_none() {
        true => (shape.box_rows(), shape.box_columns()),
        false => (side, side),
    };
    let width = |column| {
        cells[column..]
            .iter()
            .step_by(side)
            .map(|it| it.as_ref().len())
            .max()
    };
    let widths = Vec::from_iter((0..side).filter_map(width));
    let box_top =
        |widths: &[usize]| format!("+{}", "-".repeat(widths.iter().sum::<usize>() + in_box + 1));
    let rule = String::from_iter(widths.chunks(in_box).map(box_top)) + "+\n";
    let mut text = String::with_capacity(rule.len() * (side + side / in_band + 1));
    text.push_str(&rule);
    for band in cells.chunks(side * in_band) {
        for row in band.chunks(side) {
            for (words, widths) in row.chunks(in_box).zip(widths.chunks(in_box)) {
                text.push_str("| ");
                for (word, width) in words.iter().zip(widths) {
                    let word = word.as_ref();
                    word.iter().for_each(|&symbol| text.push(symbol));
                    (word.len()..=*width).for_each(|_| text.push(' '));
                }
            }
            text.push_str("|\n");
        }
        text.push_str(&rule);
    }
    text
}

/// Text for a message or a CSV field: on one line, harmless to a terminal, and not too long.
pub(crate) fn excerpt(text: &str, characters: usize) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut rest = text.trim().chars().map(printable);
    let mut excerpt: String = rest.by_ref().take(characters).collect();
    excerpt.extend(rest.next().map(|_| '…'));
    excerpt
}
