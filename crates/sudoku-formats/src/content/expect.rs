//! The size and the symbols that the next record is expected to have.

use sudoku_core::Shape;

use crate::Symbols;

/// The sides that people use, for guessing what a damaged record was meant to be.
pub const COMMON_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// What the options demand of a record, and what the record before it suggests.
#[derive(Clone, Copy, Default)]
pub struct Expect {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// Whether the input is said to be drawn grids, so that no line is a whole 4x4.
    pub is_drawn: bool,
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub ignores_drawings: bool,
    /// The shape of the last record that could be read.
    pub previous: Option<Shape>,
}

impl Expect {
    pub fn exactly(shape: Shape, symbols: Symbols) -> Expect {
        Expect {
            shape: Some(shape),
            symbols: Some(symbols),
            ..Expect::default()
        }
    }

    /// With the shape that the input itself states, unless the options demand another.
    pub fn or_shape(mut self, shape: Shape) -> Expect {
        self.shape = self.shape.or(Some(shape));
        self
    }

    pub fn allows_classic(&self) -> bool {
        self.shape.is_none_or(|shape| shape == Shape::CLASSIC)
            && self.symbols.unwrap_or_default() == Symbols::Standard
    }

    pub fn usual_shape(&self) -> Shape {
        self.shape.or(self.previous).unwrap_or(Shape::CLASSIC)
    }

    pub fn previous_side(&self) -> Option<usize> {
        self.previous.map(Shape::side)
    }

    /// The number of cells that a record of the wrong size was most likely meant to have.
    pub fn likely_cells(&self, found: usize) -> usize {
        if let Some(shape) = self.shape {
            return shape.cells();
        }
        let usual = self.usual_shape().cells();
        let sizes = COMMON_SIDES.map(|side| side * side);
        let is_near = |&size: &usize| 8 * found.abs_diff(size) <= size;
        let mut likeliest_first = [usual, 729].into_iter().chain(sizes);
        likeliest_first.find(is_near).unwrap_or(usual)
    }
}
