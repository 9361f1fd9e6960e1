//! A drawing while it is being made.

use std::collections::BTreeMap;

use sudoku_core::Shape;
use sudoku_formats::Symbols;

use super::canvas::{CELL, Canvas, Layer, PAPER, Point, ink_pen, rectangle, whole};

/// Room for the outer half of the border.
const MARGIN: f32 = 6.0;

pub struct Sheet {
    pub shape: Shape,
    pub symbols: Symbols,
    pub canvas: Canvas,
    pub bounds: [Point; 2],
    pub sentences: Vec<String>,
    pub cells: Vec<CellUse>,
    /// Where the numbers outside the grid are.
    pub outside: Vec<Point>,
    /// By the middle of an edge, how many marks it has.
    edges: BTreeMap<(i32, i32), usize>,
    /// The letter of each table of pairs, by whether it holds for all of a line.
    pub tables: BTreeMap<(Vec<u32>, bool), String>,
    letters_used: usize,
}

/// What is already drawn in a cell, which a further clue must keep clear of.
#[derive(Clone, Default)]
pub struct CellUse {
    /// Bit `n` is set if an outline runs at the `n`th depth.
    pub outlines: u8,
    pub is_shaded: bool,
    /// The width of the totals in its top left corner.
    pub corner: f32,
    /// The letters for its bottom right corner.
    tags: Vec<String>,
}

impl Sheet {
    pub fn new(shape: Shape, symbols: Symbols) -> Sheet {
        let far = shape.side() as f32 * CELL + MARGIN;
        Sheet {
            shape,
            symbols,
            canvas: Canvas::default(),
            bounds: [Point(-MARGIN, -MARGIN), Point(far, far)],
            sentences: Vec::new(),
            cells: vec![CellUse::default(); shape.cells()],
            outside: Vec::new(),
            edges: BTreeMap::new(),
            tables: BTreeMap::new(),
            letters_used: 0,
        }
    }

    pub fn centre(&self, cell: usize) -> Point {
        Point::centre(self.shape, cell)
    }

    /// Adds a sentence, unless another clue has said it.
    pub fn say(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }

    /// `a` to `z`, and then `aa`.
    pub fn new_letter(&mut self) -> String {
        self.letters_used += 1;
        let places =
            std::iter::successors(Some(self.letters_used - 1), |it| (it / 26).checked_sub(1));
        let letters = Vec::from_iter(places.map(|it| char::from(b'a' + (it % 26) as u8)));
        letters.into_iter().rev().collect()
    }

    pub fn tag(&mut self, cells: &[usize], tag: &str) {
        for &cell in cells {
            self.cells[cell].tags.push(tag.to_owned());
        }
    }

    /// Marks cells as belonging together.
    pub fn tag_with_new_letter(&mut self, cells: &[usize]) -> String {
        let letter = self.new_letter();
        self.tag(cells, &letter);
        letter
    }

    pub fn write_tags(&mut self) {
        for cell in 0..self.shape.cells() {
            let text = self.cells[cell].tags.join(" ");
            if !text.is_empty() {
                let size = (140.0 / text.chars().count() as f32).clamp(6.0, 22.0);
                let at = self.centre(cell) + Point(38.0, 28.0);
                let look = r#"text-anchor="end" font-style="italic""#;
                self.canvas.text(at, size, &text, look);
            }
        }
    }

    /// The middle of an edge, or beside the marks that it already has.
    pub fn free_place_on_edge(&mut self, middle: Point) -> Point {
        let key = (whole(middle.0), whole(middle.1));
        let is_upright = key.0 % whole(CELL) == 0;
        let earlier = self.edges.entry(key).or_default();
        let shift = [0.0, 29.0, -29.0][*earlier % 3];
        *earlier += 1;
        middle
            + if is_upright {
                Point(0.0, shift)
            } else {
                Point(shift, 0.0)
            }
    }

    /// Small text in a frame, for a line's number or letter.
    pub fn plate(&mut self, at: Point, text: &str) {
        let at = self.free_place_on_edge(at);
        let reach = Point(7.0 + 7.0 * text.len() as f32, 14.0);
        let (frame, look) = (rectangle(at - reach, at + reach), ink_pen(1));
        (self.canvas).path(Layer::Labels, &frame, &format!("{PAPER} {look}"));
        self.canvas.text(at, 22.0, text, "");
    }

    pub fn spell(&self, digits: &[u8]) -> Vec<String> {
        Vec::from_iter(digits.iter().map(|&it| self.symbols.symbol(it).to_string()))
    }

    pub fn names(&self, cells: &[usize]) -> Vec<String> {
        Vec::from_iter(cells.iter().map(|&it| self.shape.cell_name(it).to_string()))
    }
}
