//! The one drawing of a puzzle, for files, booklets, notebooks and the web page.
//!
//! Each rule is drawn where its sentence is written, since the sentence names its look. Kinds of
//! clue differ in shape as well as in colour, so a black and white print loses nothing.

mod areas;
mod canvas;
mod grid;
mod lines;
mod outside;
mod rules;
mod sheet;

use std::fmt;

use sudoku_core::{Problem, Shape};
use sudoku_formats::Symbols;

use self::canvas::{CELL, INK, PAPER, Point, centred, rectangle, whole};
pub(crate) use self::grid::symbol_ranges;
use self::sheet::Sheet;
use crate::{Error, Refusal, ToPuzzle};

/// Draws a puzzle with its clues, and says its rules.
///
/// ```
/// let drawing = sudoku_kit::draw(".Shape~4x4.AntiKing.Cage~3~R1C1~R1C2")?;
/// assert_eq!(drawing.sentences()[1], "Cells that touch at a corner hold different digits.");
/// assert!(drawing.to_string().starts_with("<svg"));
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn draw(puzzle: impl ToPuzzle) -> Result<Drawing, Error> {
    let puzzle = puzzle.to_puzzle()?;
    Ok(Drawing::new(puzzle.problem(), puzzle.symbols(), None))
}

/// Draws a grid with the regions and clues of the puzzle that it answers, which a grid does not carry.
///
/// The givens that it keeps are in bold. It is drawn as it is, whether or not it is right.
///
/// ```
/// let puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2";
/// let drawing = sudoku_kit::draw_solution(puzzle, "1234341221434321")?;
/// assert_eq!(drawing.sentences(), sudoku_kit::draw(puzzle)?.sentences());
/// assert!(sudoku_kit::draw_solution(puzzle, "1".repeat(81)).is_err());
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn draw_solution(puzzle: impl ToPuzzle, grid: impl ToPuzzle) -> Result<Drawing, Error> {
    let puzzle = puzzle.to_puzzle()?;
    let grid = grid.to_answer(&puzzle)?;
    if grid.shape().side() != puzzle.shape().side() {
        return Err(Refusal::PositionShape(grid.shape(), puzzle.shape()).into());
    }
    let mut kept = puzzle.problem().ignoring_rules().givens.to_grid();
    for (cell, (given, digit)) in puzzle.cells().iter().zip(grid.cells()).enumerate() {
        if given != digit {
            kept.set(cell, 0);
        }
    }
    let problem = puzzle.problem().with_givens(kept.as_puzzle());
    Ok(Drawing::new(problem, puzzle.symbols(), Some(grid.cells())))
}

/// A picture of a puzzle, and its rules in words.
///
/// It is displayed as an SVG file on one line, in which a variant has its sentences under the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    shape: Shape,
    is_variant: bool,
    markup: String,
    /// The top left and the bottom right corner.
    bounds: [Point; 2],
    sentences: Vec<String>,
}

impl Drawing {
    /// The digits of a `solution`, if one is given, fill the blanks in a lighter type.
    pub(crate) fn new(problem: Problem<'_>, symbols: Symbols, solution: Option<&[u8]>) -> Drawing {
        let mut sheet = Sheet::new(problem.shape(), symbols);
        sheet.grid(problem.rules());
        if let Some(rules) = problem.rules() {
            sheet.rules(rules);
        }
        sheet.cells(problem.ignoring_rules(), solution);
        sheet.write_tags();
        Drawing {
            shape: problem.shape(),
            is_variant: problem.rules().is_some(),
            markup: sheet.canvas.into_markup(),
            bounds: sheet.bounds,
            sentences: sheet.sentences,
        }
    }

    /// A sentence for each rule in force. The first is that of the rows, columns and boxes.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// The SVG without the sentences. Its origin is the grid's corner, and a cell is 100 wide.
    pub fn picture(&self) -> String {
        self.svg(self.bounds, "")
    }

    fn svg(&self, [from, to]: [Point; 2], words: &str) -> String {
        let (size, side) = (to - from, self.shape.side());
        let cell_pixels = if side <= 9 { 44.0 } else { 32.0 };
        let [width, height] = [size.0, size.1].map(|it| whole(it * cell_pixels / CELL));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{from} {size}\" color=\"#000\" fill=\"none\" stroke-linejoin=\"round\" \
             font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\">\
             <path d=\"{}\" {PAPER}/>{}{words}</svg>",
            rectangle(from, to),
            self.markup,
        )
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_variant {
            return f.write_str(&self.picture());
        }
        let [from, mut to] = self.bounds;
        let size = if self.shape.side() <= 9 { 28.0 } else { 38.0 };
        // An SVG can neither wrap nor measure text, so this allows for a wide font.
        let columns = ((to.0 - from.0 - size) / (0.56 * size)) as usize;
        let mut words = format!(r#"<g font-size="{size}" text-anchor="start" {INK}>"#);
        for sentence in &self.sentences {
            to.1 += 0.4 * size;
            for line in wrapped(sentence, columns) {
                words += &centred(Point(from.0 + 6.0, to.1 + 0.7 * size), size, line, "");
                to.1 += 1.25 * size;
            }
        }
        to.1 += 0.5 * size;
        f.write_str(&self.svg([from, to], &(words + "</g>")))
    }
}

/// A text in lines of up to so many characters.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
