//! Puzzles as one HTML file for printing, with their solutions at the back.

use std::fmt;

use sudoku_core::Shape;
use sudoku_logic::Grade;

use crate::Puzzle;

const STYLE: &str = include_str!("booklet/booklet.css");

/// Numbered puzzles, several to a page, then their solutions. It is displayed as HTML that needs no
/// other file, and whose pages fit both A4 and Letter.
///
/// ```
/// let mut booklet = sudoku_kit::Booklet::new();
/// for it in sudoku_kit::Generator::new(7).with_grade(true).generate(12)? {
///     booklet.add(&it.puzzle, it.solution.as_ref(), it.grade);
/// }
/// assert!(booklet.to_string().starts_with("<!doctype html>"));
/// # Ok::<(), sudoku_kit::GenerateError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
struct Item {
    number: usize,
    puzzle: Puzzle,
    solution: Option<Puzzle>,
    grade: Option<Grade>,
}

impl Booklet {
    /// No puzzle yet.
    pub fn new() -> Booklet {
        Booklet::default()
    }

    /// Adds the givens of a puzzle, under the next number. A solution of another shape is left out.
    pub fn add(&mut self, puzzle: &Puzzle, solution: Option<&Puzzle>, grade: Option<Grade>) {
        self.items.push(Item {
            number: self.items.len() + 1,
            puzzle: puzzle.clone(),
            solution: solution.filter(|it| it.shape() == puzzle.shape()).cloned(),
            grade,
        });
    }
}

/// The two parts of a booklet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Puzzles,
    Solutions,
}

impl Section {
    /// How many grids a page has across and down, and how many millimetres wide each is.
    fn layout(self, shape: Shape) -> [usize; 3] {
        match (self, shape.side()) {
            (Section::Puzzles, ..=4) | (Section::Solutions, 5..=9) => [3, 4, 50],
            (Section::Puzzles, ..=9) | (Section::Solutions, 10..=16) => [2, 3, 71],
            (Section::Puzzles, ..=16) | (Section::Solutions, 17..) => [1, 2, 110],
            (Section::Puzzles, _) => [1, 1, 180],
            (Section::Solutions, _) => [5, 6, 29],
        }
    }
}

impl fmt::Display for Booklet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">"
        )?;
        writeln!(f, "<title>Sudoku</title>\n<style>\n{STYLE}</style>")?;
        let mut page_number = 0;
        for part in [Section::Puzzles, Section::Solutions] {
            let is_shown = |item: &&Item| part == Section::Puzzles || item.solution.is_some();
            let items: Vec<&Item> = self.items.iter().filter(is_shown).collect();
            // The top of a page names the symbols, so its puzzles must share them.
            let kind = |item: &Item| (item.puzzle.shape().side(), item.puzzle.symbols);
            for alike in items.chunk_by(|a, b| kind(a) == kind(b)) {
                let [across, down, _] = part.layout(alike[0].puzzle.shape());
                for page in alike.chunks(across * down) {
                    page_number += 1;
                    write_page(f, part, page, page_number)?;
                }
            }
        }
        writeln!(f, "</html>")
    }
}

fn write_page(
    f: &mut fmt::Formatter<'_>,
    part: Section,
    items: &[&Item],
    number: usize,
) -> fmt::Result {
    let first = &items[0].puzzle;
    let ([across, down, size], side) = (part.layout(first.shape()), first.shape().side());
    let rule = format!(
        "Each row, column and box holds {} once each.",
        symbol_ranges(first)
    );
    let (class, title, remark) = match part {
        Section::Puzzles => ("puzzles", "Sudoku", rule.as_str()),
        Section::Solutions => ("solutions", "Solutions", "The clues are in bold."),
    };
    let style = format!("--across:{across};--down:{down};--size:{size}mm;--side:{side}");
    writeln!(f, "<section class=\"{class}\" style=\"{style}\">")?;
    writeln!(
        f,
        "<header><h2>{title}</h2><span>{remark}</span></header>\n<div>"
    )?;
    for item in items {
        let (number, grade) = (item.number, item.grade.map_or("", Grade::name));
        writeln!(
            f,
            "<figure><figcaption><b>{number}</b> <span>{grade}</span></figcaption>"
        )?;
        write_grid(
            f,
            &item.puzzle,
            item.solution
                .as_ref()
                .filter(|_| part == Section::Solutions),
        )?;
        writeln!(f, "</figure>")?;
    }
    writeln!(f, "</div>\n<footer>{number}</footer>\n</section>")
}

/// As `1 to 9 and A to G`.
fn symbol_ranges(puzzle: &Puzzle) -> String {
    let digits = 1..=puzzle.shape().side() as u8;
    let symbols: Vec<char> = digits.map(|digit| puzzle.symbols.symbol(digit)).collect();
    let ranges = symbols.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let name = |range: &[char]| match range {
        [first, .., last] => format!("{first} to {last}"),
        _ => String::from_iter(range),
    };
    Vec::from_iter(ranges.map(name)).join(" and ")
}

fn write_grid(
    f: &mut fmt::Formatter<'_>,
    puzzle: &Puzzle,
    solution: Option<&Puzzle>,
) -> fmt::Result {
    let shape = puzzle.shape();
    let stack = format!("<colgroup span=\"{}\"></colgroup>", shape.box_columns());
    write!(f, "<table>{}", stack.repeat(shape.box_rows()))?;
    for row in 0..shape.side() {
        let opening = row.is_multiple_of(shape.box_rows()).then_some("<tbody>");
        write!(f, "\n{}<tr>", opening.unwrap_or_default())?;
        for cell in row * shape.side()..(row + 1) * shape.side() {
            let symbol = |digit| puzzle.symbols.symbol(digit);
            match (puzzle.cells()[cell], solution) {
                (0, None) => write!(f, "<td></td>"),
                (0, Some(solution)) => write!(f, "<td>{}</td>", symbol(solution.cells()[cell])),
                (given, None) => write!(f, "<td>{}</td>", symbol(given)),
                (given, Some(_)) => write!(f, "<td><b>{}</b></td>", symbol(given)),
            }?;
        }
        let closing = (row + 1)
            .is_multiple_of(shape.box_rows())
            .then_some("</tbody>");
        write!(f, "</tr>{}", closing.unwrap_or_default())?;
    }
    write!(f, "</table>")
}
