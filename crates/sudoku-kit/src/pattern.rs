//! The cells that a generated puzzle's clues must fill.

use sudoku_core::{Grid, Shape};
use sudoku_formats::{ReadOptions, Symbols};

use crate::{Error, Puzzle};

/// What stands for a clue in a drawing. To the puzzle reader, some of these are blanks.
const MARKS: [char; 8] = ['x', 'X', '#', '*', 'o', 'O', '@', '?'];

/// A layout of clues, for [`Generator::pattern`](crate::Generator::pattern).
///
/// ```
/// let pattern = sudoku_kit::Pattern::parse("x...\n..x.\n.x..\n...x", None)?;
/// let generated = sudoku_kit::Generator::new(1).pattern(pattern).generate(1)?;
/// assert!(generated[0].puzzle.cells()[6] != 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub(crate) Grid);

impl Pattern {
    /// The filled cells of a puzzle in any format, or of a drawing that has `1`, `x`, `#`, `*`, `o`,
    /// `@` or `?` for a clue and `.` or `0` for a blank. Without a shape, the size decides it.
    /// A variant is refused, since the generator would leave out its rules.
    pub fn parse(text: &str, shape: Option<Shape>) -> Result<Pattern, Error> {
        let mut options = ReadOptions::default();
        options.shape = shape;
        // A title or a comment has a word in it, and may have numbers.
        let is_letter = |it: char| it.is_lowercase() && !MARKS.contains(&it);
        let lines = text.lines().filter(|line| !line.contains(is_letter));
        let mut drawing = Vec::from_iter(lines).join("\n");
        if !drawing.contains('1') {
            drawing = drawing.replace(MARKS, "1");
        }
        let mut symbols = drawing.chars().filter(|it| it.is_alphanumeric());
        let is_drawing = drawing.contains('1') && symbols.all(|it| "01".contains(it));
        options.symbols = is_drawing.then_some(Symbols::Standard);
        let puzzle = Puzzle::parse(if is_drawing { &drawing } else { text }, &options)?;
        puzzle.problem().classic()?;
        Ok(puzzle.into())
    }

    /// From one byte a cell in reading order, with 0 for a blank and anything else for a clue.
    pub fn from_cells(shape: Shape, cells: &[u8]) -> Result<Pattern, Error> {
        let cells: Vec<u8> = cells.iter().map(|&cell| cell.min(1)).collect();
        Ok(Puzzle::from_cells(shape, &cells)?.into())
    }

    /// The shape of its grid.
    pub fn shape(&self) -> Shape {
        self.0.shape()
    }
}

impl From<Puzzle> for Pattern {
    /// The cells of its givens.
    fn from(puzzle: Puzzle) -> Pattern {
        let cells = puzzle.cells().iter().map(|&cell| cell.min(1)).collect();
        Pattern(Grid::new(puzzle.shape(), cells).expect("1 is a digit of every shape"))
    }
}
