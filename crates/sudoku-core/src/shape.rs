//! The geometry of a grid: its boxes, houses and cells.

use std::fmt;
use std::str::FromStr;

/// The size of a box, which fixes the whole grid: boxes of 2x3 make a grid of side 6.
///
/// It is written and parsed as the box, `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The box is too thin or too large.
    #[error(
        "a box of {0}x{1} is not supported: it needs at least 2 rows and 2 columns, and at most 25 cells"
    )]
    Box(usize, usize),
    /// The text is not two numbers around an `x`.
    #[error("`{0}` is not a box size: expected ROWSxCOLUMNS, such as 3x3 or 2x3")]
    Syntax(String),
}

/// A row, column or box, numbered from 0. Boxes are in row-major order.
///
/// It is displayed for people, numbered from 1: `row 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum House {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box.
    Box(usize),
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Shape = Shape {
        box_rows: 3,
        box_columns: 3,
    };
    /// The side of the largest grid.
    pub const MAX_SIDE: usize = 25;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Shape, ShapeError> {
        if box_rows < 2 || box_columns < 2 || box_rows.saturating_mul(box_columns) > Self::MAX_SIDE
        {
            return Err(ShapeError::Box(box_rows, box_columns));
        }
        Ok(Shape {
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
        })
    }

    /// The default shape of a side: square boxes, or else the squarest wide ones.
    pub fn with_side(side: usize) -> Option<Shape> {
        let box_rows =
            (2..=side.min(Self::MAX_SIDE).isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        Shape::new(box_rows, side / box_rows).ok()
    }

    /// The shape of a variant: [`with_side`](Shape::with_side), or for a prime side from 5 up, one
    /// whose boxes are its rows. Only an engine that takes rules solves that.
    pub fn for_variant(side: usize) -> Option<Shape> {
        let rows = || Shape {
            box_rows: 1,
            box_columns: side as u8,
        };
        Shape::with_side(side).or_else(|| (5..=Self::MAX_SIDE).contains(&side).then(rows))
    }

    /// False for a prime side.
    #[inline]
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The default shape of a grid with this many cells.
    pub fn with_cells(cells: usize) -> Option<Shape> {
        Shape::with_side(cells.isqrt()).filter(|shape| shape.cells() == cells)
    }

    /// Every shape, in both box orientations, by increasing side.
    pub fn all() -> impl Iterator<Item = Shape> {
        (4..=Self::MAX_SIDE).flat_map(|side| {
            (2..side)
                .filter(move |&rows| side.is_multiple_of(rows))
                .filter_map(move |rows| Shape::new(rows, side / rows).ok())
        })
    }

    /// Rows in a box, and so in a band.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// Columns in a box, and so in a stack.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// Cells in a house, which is also the highest digit.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// Cells in the grid.
    #[inline]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The candidate set of every digit.
    #[inline]
    pub const fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    /// The row of a cell.
    #[inline]
    pub const fn row_of(self, cell: usize) -> usize {
        cell / self.side()
    }

    /// The column of a cell.
    #[inline]
    pub const fn column_of(self, cell: usize) -> usize {
        cell % self.side()
    }

    /// The box of a cell.
    #[inline]
    pub const fn box_of(self, cell: usize) -> usize {
        // A band holds as many boxes as a box has rows.
        self.row_of(cell) / self.box_rows() * self.box_rows()
            + self.column_of(cell) / self.box_columns()
    }

    /// The row, column and box of a cell.
    pub const fn houses_of(self, cell: usize) -> [House; 3] {
        [
            House::Row(self.row_of(cell)),
            House::Column(self.column_of(cell)),
            House::Box(self.box_of(cell)),
        ]
    }

    /// Every house: the rows, then the columns, then the boxes.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        let indices = || 0..self.side();
        indices()
            .map(House::Row)
            .chain(indices().map(House::Column))
            .chain(indices().map(House::Box))
    }

    /// The cells of a house, ascending.
    pub fn cells_of(self, house: House) -> impl Iterator<Item = usize> + Clone {
        let (side, rows, columns) = (self.side(), self.box_rows(), self.box_columns());
        (0..side).map(move |place| match house {
            House::Row(row) => row * side + place,
            House::Column(column) => place * side + column,
            House::Box(index) => {
                (index / rows * rows + place / columns) * side
                    + index % rows * columns
                    + place % columns
            }
        })
    }

    /// The name that people know a cell by: `r1c1` for cell 0.
    pub fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", self.row_of(cell) + 1, self.column_of(cell) + 1)
    }

    /// The grid as messages name it: `9x9`, or `6x6 (3x2 boxes)` where the boxes are not the default.
    pub fn grid_name(self) -> String {
        let side = self.side();
        if Shape::for_variant(side) == Some(self) {
            format!("{side}x{side}")
        } else {
            format!("{side}x{side} ({self} boxes)")
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let (rows, columns) = text
            .split_once(['x', 'X'])
            .and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)))
            .ok_or_else(|| ShapeError::Syntax(text.to_owned()))?;
        Shape::new(rows, columns)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            House::Row(index) => write!(f, "row {}", index + 1),
            House::Column(index) => write!(f, "column {}", index + 1),
            House::Box(index) => write!(f, "box {}", index + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_boxes_are_square_or_wide() {
        let boxes = |side| Shape::with_side(side).map(|shape| shape.to_string());
        for (side, expected) in [
            (4, "2x2"),
            (6, "2x3"),
            (12, "3x4"),
            (16, "4x4"),
            (24, "4x6"),
            (25, "5x5"),
        ] {
            assert_eq!(boxes(side).as_deref(), Some(expected));
        }
        for side in [0, 1, 3, 7, 23, 26, 36, usize::MAX] {
            assert_eq!(boxes(side), None);
        }
        assert_eq!(Shape::with_cells(81), Some(Shape::CLASSIC));
        assert_eq!(Shape::with_cells(82), None);
    }

    #[test]
    fn houses_and_cells_agree_on_every_shape() {
        assert_eq!(Shape::all().count(), 38);
        for shape in Shape::all() {
            let mut houses_seen = vec![0; shape.cells()];
            for house in shape.houses() {
                for cell in shape.cells_of(house) {
                    assert!(
                        shape.houses_of(cell).contains(&house),
                        "{shape} {house} {cell}"
                    );
                    houses_seen[cell] += 1;
                }
            }
            assert!(houses_seen.iter().all(|&count| count == 3));
        }
    }

    #[test]
    fn box_orientation_matters() {
        let second_box = |text: &str| {
            text.parse::<Shape>()
                .unwrap()
                .cells_of(House::Box(1))
                .collect::<Vec<_>>()
        };
        assert_eq!(second_box("2x3"), [3, 4, 5, 9, 10, 11]);
        assert_eq!(second_box("3x2"), [2, 3, 8, 9, 14, 15]);
    }

    #[test]
    fn bad_boxes_are_refused() {
        assert_eq!("1x4".parse::<Shape>(), Err(ShapeError::Box(1, 4)));
        assert_eq!("9x9".parse::<Shape>(), Err(ShapeError::Box(9, 9)));
        assert_eq!("3".parse::<Shape>(), Err(ShapeError::Syntax("3".into())));
        assert!(Shape::new(usize::MAX, 2).is_err());
    }
}
