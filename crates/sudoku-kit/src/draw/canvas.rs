//! SVG shapes in layers.
//!
//! They are plain shapes with their own attributes, since converters know little CSS. Ink is
//! `currentColor`, and what is white has the class `paper` or `paper-line`, so a page can recolour both.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use sudoku_core::Shape;

/// The width of a cell. Browsers lay out tiny fonts badly.
pub const CELL: f32 = 100.0;
pub const PAPER: &str = r##"class="paper" fill="#fff""##;
pub const INK: &str = r#"fill="currentColor""#;
/// It shows on both white and dark paper.
pub const GREY: &str = "#8a8a8a";

/// Across and down, from the top left corner of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f32, pub f32);

impl Point {
    pub fn centre(shape: Shape, cell: usize) -> Point {
        let [column, row] = [shape.column_of(cell), shape.row_of(cell)].map(|it| it as f32 + 0.5);
        Point(column, row) * CELL
    }

    pub fn of_step([down, right]: [isize; 2]) -> Point {
        Point(right as f32, down as f32)
    }

    pub fn distance(self, to: Point) -> f32 {
        (to.0 - self.0).hypot(to.1 - self.1)
    }

    /// The way to another point, with a length of 1.
    pub fn direction(self, to: Point) -> Point {
        (to - self) * (1.0 / self.distance(to).max(1.0))
    }

    pub fn halfway(self, to: Point) -> Point {
        (self + to) * 0.5
    }

    /// After a quarter turn.
    pub fn turned(self) -> Point {
        Point(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

/// As in a path.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", whole(self.0), whole(self.1))
    }
}

pub fn whole(length: f32) -> i32 {
    length.round() as i32
}

/// From the bottom up. Wide lines lie under narrow ones, so that both show where they share cells.
#[derive(Clone, Copy)]
pub enum Layer {
    HollowLines,
    Shading,
    WideLines,
    Grid,
    Lines,
    Cages,
    Labels,
    Digits,
}

#[derive(Default)]
pub struct Canvas([String; Layer::Digits as usize + 1]);

impl Canvas {
    pub fn markup(&mut self, layer: Layer, markup: impl fmt::Display) {
        write!(self.0[layer as usize], "{markup}").expect("a string takes any text");
    }

    pub fn path(&mut self, layer: Layer, path: &str, look: &str) {
        self.markup(layer, format_args!(r#"<path d="{path}" {look}/>"#));
    }

    /// Text that is centred on a point.
    pub fn text(&mut self, at: Point, size: f32, text: &str, look: &str) {
        let look = format!(r#" font-size="{}" {INK} {look}"#, whole(size));
        self.markup(Layer::Labels, centred(at, size, text, look.trim_end()));
    }

    pub fn into_markup(self) -> String {
        self.0.concat()
    }
}

/// A text element. Not every viewer knows `dominant-baseline`.
pub fn centred(at: Point, size: f32, text: impl fmt::Display, attributes: &str) -> String {
    let (x, y) = (whole(at.0), whole(at.1 + 0.36 * size));
    format!(r#"<text x="{x}" y="{y}"{attributes}>{text}</text>"#)
}

pub fn pen(colour: &str, width: u8) -> String {
    format!(r#"stroke="{colour}" stroke-width="{width}""#)
}

pub fn ink_pen(width: u8) -> String {
    pen("currentColor", width)
}

pub fn circle(centre: Point, radius: f32) -> String {
    let (start, r) = (centre - Point(radius, 0.0), whole(radius));
    format!("M{start}a{r} {r} 0 1 0 {0} 0a{r} {r} 0 1 0 -{0} 0z", 2 * r)
}

pub fn rectangle(from: Point, to: Point) -> String {
    let (left, right, bottom) = (whole(from.0), whole(to.0), whole(to.1));
    format!("M{from}H{right}V{bottom}H{left}z")
}

pub fn square(centre: Point, reach: f32) -> String {
    rectangle(centre - Point(reach, reach), centre + Point(reach, reach))
}

pub fn diamond(centre: Point, reach: f32) -> String {
    let (top, r) = (centre - Point(0.0, reach), whole(reach));
    format!("M{top}l{r} {r} -{r} {r} -{r} -{r}z")
}

/// The head of an arrow, or an inequality sign.
pub fn chevron(tip: Point, direction: Point, size: f32) -> String {
    let (back, aside) = (tip - direction * size, direction.turned() * size);
    format!("M{}L{tip} {}", back + aside, back - aside)
}
