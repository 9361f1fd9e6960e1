//! Numbers outside the grid.

use sudoku_core::{Outside, Rule, Rules};

use super::canvas::{CELL, Layer, Point, chevron, circle, diamond, ink_pen, square};
use super::sheet::Sheet;

/// How far a number and its frame reach from their centre.
const REACH: f32 = 36.0;

impl Sheet {
    pub fn outside(&mut self, kind: Outside, value: u32, cells: &[usize], rules: &Rules) {
        let (first, text) = (self.centre(cells[0]), value.to_string());
        let is_other_kind = |it: &Rule| matches!(it, Rule::Outside { kind: other, .. } if ![kind, Outside::LittleKiller].contains(other));
        // The numbers are bare, as is usual, unless there are several kinds to tell apart.
        let is_framed = rules.list().iter().any(is_other_kind);
        let highest = self.symbols.symbol(self.shape.side() as u8);
        let (frame, framed, says): (fn(Point) -> String, _, _) = match kind {
            Outside::LittleKiller => return self.little_killer(&text, cells),
            Outside::Sandwich => (
                |_| String::new(),
                "with no frame",
                format!("the sum of the digits between 1 and {highest} in its row or column"),
            ),
            Outside::Skyscraper => (
                |at| square(at, 28.0),
                "in a square",
                "how many digits, seen from there, are larger than all before them".into(),
            ),
            Outside::XSum => (
                |at| circle(at, 31.0),
                "in a circle",
                "the sum of the first X digits from there, where X is the first".into(),
            ),
            Outside::NumberedRoom => (
                |at| diamond(at, 34.0),
                "in a diamond",
                "the Xth digit from there, where X is the first".into(),
            ),
        };
        let outwards = self.centre(cells[1]).direction(first);
        let at = self.make_room(first + outwards * 92.0, outwards);
        self.canvas
            .text(at, if is_framed { 36.0 } else { 46.0 }, &text, "");
        match is_framed {
            true => {
                self.canvas.path(Layer::Labels, &frame(at), &ink_pen(2));
                self.say(format!("A number outside the grid {framed} is {says}."));
            }
            false => self.say(format!("A number outside the grid is {says}.")),
        }
    }

    fn little_killer(&mut self, text: &str, cells: &[usize]) {
        let (first, far) = (self.centre(cells[0]), self.shape.side() as f32 * CELL);
        let step = match cells.get(1) {
            Some(&second) => (self.centre(second) - first) * (1.0 / CELL),
            // A diagonal of one cell cuts a corner off.
            None => Point((first.0 - CELL).signum(), (CELL - first.1).signum()),
        };
        let corner = first - step * (CELL / 2.0);
        let (outwards, offset) = match corner.1 < 1.0 || corner.1 > far - 1.0 {
            true => (Point(0.0, -step.1), Point(25.0 * step.0, 50.0 * step.1)),
            false => (Point(-step.0, 0.0), Point(54.0 * step.0, 26.0 * step.1)),
        };
        let at = self.make_room(corner - offset, outwards);
        let (tail, tip) = (corner - step * 28.0, corner - step * 7.0);
        let arrow = format!("M{tail}L{tip}{}", chevron(tip, tail.direction(tip), 9.0));
        self.canvas.path(Layer::Labels, &arrow, &ink_pen(3));
        self.canvas.text(at, 35.0, text, "");
        self.say(
            "A number with a small arrow is the sum of that diagonal, whose digits may repeat.",
        );
    }

    /// The first free place from a point outwards. The drawing grows to hold it.
    fn make_room(&mut self, mut at: Point, outwards: Point) -> Point {
        while self.outside.iter().any(|it| it.distance(at) < 48.0) {
            at = at + outwards * (2.0 * REACH);
        }
        self.outside.push(at);
        let [from, to] = &mut self.bounds;
        *from = Point(from.0.min(at.0 - REACH), from.1.min(at.1 - REACH));
        *to = Point(to.0.max(at.0 + REACH), to.1.max(at.1 + REACH));
        at
    }
}
