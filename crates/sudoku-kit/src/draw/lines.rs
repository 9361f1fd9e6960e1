//! Clues along lines of cells.

use sudoku_core::{Line, Rule, Rules};

use super::canvas::{CELL, GREY, Layer, Point, chevron, circle, diamond, pen, whole};
use super::sheet::Sheet;

const BULB: f32 = 38.0;
const ROUND: &str = r#"stroke-linecap="round""#;

impl Sheet {
    pub fn line(&mut self, line: Line, cells: &[usize], rules: &Rules) {
        let mut points = self.points(cells);
        if matches!(line, Line::SumLoop(_)) {
            points.push(points[0]);
        }
        let number = self.number(line, &points, rules);
        let (path, [first, last]) = (through(&points), [points[0], points[points.len() - 1]]);
        let mut stroke = |layer, path: &str, colour, width, more: &str| {
            let look = format!(r#"{} opacity=".55" {more}"#, pen(colour, width));
            self.canvas.path(layer, path, &look);
        };
        let dashed = |dashes: &str| format!(r#"stroke-dasharray="{dashes}""#);
        let sentence: String = match line {
            Line::Thermo => {
                // The bulb is a ring whose stroke fills it, so one path has no darker overlap.
                let bulb = circle(first, 24.0) + &circle(first, 8.0);
                stroke(Layer::WideLines, &(path + &bulb), "#a0a0a0", 26, ROUND);
                "The digits on a grey thermometer rise from its bulb.".into()
            }
            Line::SlowThermo => {
                let bulb = circle(first, 24.0) + &circle(first, 8.0);
                self.hollow(&(path + &bulb), GREY, 28, 21);
                "The digits on a hollow thermometer never fall from its bulb.".into()
            }
            Line::Whisper(least) => {
                let is_german = usize::from(least) >= self.shape.side().div_ceil(2);
                let (colour, name) = if is_german {
                    ("#12a82e", "green")
                } else {
                    ("#f07000", "orange")
                };
                stroke(Layer::Lines, &path, colour, 13, ROUND);
                format!("Neighbours on a plain {name} line differ by at least {number}.")
            }
            Line::Renban => {
                stroke(Layer::WideLines, &path, "#d67ae6", 36, ROUND);
                "A wide purple band holds consecutive digits in any order, with no repeat.".into()
            }
            Line::Palindrome => {
                let beads = format!("{ROUND} {}", dashed("1 19"));
                stroke(Layer::Lines, &path, GREY, 16, &beads);
                stroke(Layer::Lines, &path, GREY, 3, "");
                "A line of grey beads reads the same from either end.".into()
            }
            Line::RegionSum => {
                self.hollow(&path, "#3d9be9", 22, 11);
                "The thick borders cut a double blue line into pieces with the same sum.".into()
            }
            Line::Modular(_) => {
                stroke(Layer::Lines, &path, "#0fa396", 16, &dashed("36 14"));
                stroke(Layer::Lines, &path, "#0fa396", 3, "");
                format!(
                    "On a dashed teal line, any N digits in a row leave different remainders when divided by N, which is {number}."
                )
            }
            Line::Entropic => {
                let dashes = format!("{ROUND} {}", dashed("44 27 1 28"));
                stroke(Layer::Lines, &path, "#f08c4a", 15, &dashes);
                stroke(Layer::Lines, &path, "#f08c4a", 3, "");
                let side = self.shape.side();
                let (low, high) = ((side + 1) / 3, side + 1 - (side + 1) / 3);
                format!(
                    "Any three in a row on a peach line of dots and dashes are, in any order, a low digit (up to {low}), a middle one and a high one (from {high})."
                )
            }
            Line::Zipper => {
                stroke(Layer::Lines, &path, "#8f6fe8", 24, &dashed("5 7.5"));
                stroke(Layer::Lines, &path, "#8f6fe8", 5, "");
                "On a violet zipper, digits equally far from the middle have the same sum, which is the middle digit if there is one.".into()
            }
            Line::Nabner => {
                stroke(Layer::Lines, &zigzag(&points), "#c79a00", 8, ROUND);
                "No two digits on a yellow zigzag are equal or consecutive.".into()
            }
            Line::Sum(_) | Line::SumLoop(_) => {
                stroke(Layer::Lines, &path, "#b0703c", 7, &dashed("14 8"));
                "A thin dashed brown line can be cut into runs that each add up to the number on it.".into()
            }
            Line::Between => {
                let ends = circle(first, BULB) + &circle(last, BULB);
                self.thin(&(through(&trimmed(&points, BULB, BULB)) + &ends), GREY);
                "The digits on a line that joins two circles lie strictly between those in the circles.".into()
            }
            Line::DoubleArrow => {
                let inner = trimmed(&points, BULB, BULB);
                let back = Vec::from_iter(inner.iter().rev().copied());
                let ends = circle(first, BULB) + &circle(last, BULB) + &head(&inner) + &head(&back);
                self.thin(&(through(&inner) + &ends), GREY);
                "The digits on a double arrow add up to those in the two circles that it points at."
                    .into()
            }
            Line::Lockout(_) => {
                let ends = diamond(first, 46.0) + &diamond(last, 46.0);
                self.thin(&(through(&trimmed(&points, 40.0, 40.0)) + &ends), "#5b7cf0");
                format!(
                    "Two joined diamonds differ by at least {number}, and each digit on their line is below both or above both."
                )
            }
        };
        self.say(sentence);
    }

    /// The words for a line's number. It is written on the line where the words alone would not tell.
    fn number(&mut self, line: Line, points: &[Point], rules: &Rules) -> String {
        let (Line::Whisper(number)
        | Line::Modular(number)
        | Line::Lockout(number)
        | Line::Sum(number)
        | Line::SumLoop(number)) = line
        else {
            return String::new();
        };
        let has_another = |it: &Rule| {
            let kind = std::mem::discriminant;
            matches!(it, Rule::Line(other, _) if kind(other) == kind(&line) && *other != line)
        };
        if matches!(line, Line::Sum(_) | Line::SumLoop(_)) || rules.list().iter().any(has_another) {
            self.plate(label_place(points), &number.to_string());
            return "the number on it".into();
        }
        number.to_string()
    }

    pub fn arrow(&mut self, bulb: &[usize], shaft: &[usize]) {
        let (centres, to) = (self.points(bulb), self.centre(shaft[0]));
        let nearest = centres.iter().min_by_key(|it| whole(it.distance(to)));
        let points = Vec::from_iter(nearest.into_iter().copied().chain(self.points(shaft)));
        let points = trimmed(&points, BULB, -12.0);
        let is_in_line = |step| bulb.len() > 1 && self.shape.ray(bulb[0], step).starts_with(bulb);
        let is_pill = is_in_line([0, 1]) || is_in_line([1, 0]);
        let outline = match is_pill {
            true => pill(centres[0], centres[bulb.len() - 1]),
            false => centres.iter().map(|&it| circle(it, BULB)).collect(),
        };
        self.thin(&(through(&points) + &head(&points) + &outline), GREY);
        self.say(match bulb.len() {
            1 => "The digits on an arrow add up to the digit in its circle.".into(),
            _ if is_pill => "The digits on an arrow from a pill add up to the number in it, read across or down.".into(),
            _ => format!("The circles {} are one number, which their arrow adds up to.", self.names(bulb).join(", ")),
        });
    }

    /// The lines of one table of pairs share a letter.
    pub fn pair_line(&mut self, cells: &[usize], table: &[u32], is_for_all: bool) {
        let allows = |[a, b]: [u8; 2]| table[usize::from(a) - 1] >> (b - 1) & 1 == 1;
        let digits = 1..=table.len() as u8;
        let pairs = digits
            .clone()
            .flat_map(|a| digits.clone().map(move |b| [a, b]));
        let has_order = pairs.clone().any(|[a, b]| allows([a, b]) != allows([b, a]));
        let points = trimmed(&self.points(cells), 18.0, 18.0);
        let tip = if has_order {
            head(&points)
        } else {
            String::new()
        };
        self.thin(&(through(&points) + &tip), "#d9568c");
        let key = (table.to_vec(), is_for_all);
        if let Some(letter) = self.tables.get(&key).cloned() {
            return self.plate(label_place(&points), &letter);
        }
        let letter = self.new_letter();
        self.plate(label_place(&points), &letter);
        self.tables.insert(key, letter.clone());
        let (allowed, banned): (Vec<_>, Vec<_>) =
            (pairs.filter(|[a, b]| has_order || a <= b)).partition(|&it| allows(it));
        let (verb, listed) = match (allowed.len(), banned.len()) {
            (0, _) => ("none", banned),
            (fewer, more) if fewer <= more || more == 0 => ("one", allowed),
            _ => ("none", banned),
        };
        let listed = Vec::from_iter(listed.iter().map(|it| self.spell(it).concat())).join(", ");
        let which = if is_for_all {
            "any later one"
        } else {
            "the next"
        };
        let order = if has_order {
            "in the direction of its arrow"
        } else {
            "in either order"
        };
        self.say(format!(
            "On a thin line marked {letter}, a digit and {which} are, {order}, {verb} of {listed}."
        ));
    }

    fn points(&self, cells: &[usize]) -> Vec<Point> {
        cells.iter().map(|&it| self.centre(it)).collect()
    }

    fn thin(&mut self, path: &str, colour: &str) {
        let look = format!("{} {ROUND}", pen(colour, 5));
        self.canvas.path(Layer::Lines, path, &look);
    }

    fn hollow(&mut self, path: &str, colour: &str, width: u8, inner_width: u8) {
        let inside = format!(r#"class="paper-line" {}"#, pen("#fff", inner_width));
        for look in [pen(colour, width), inside] {
            (self.canvas).path(Layer::HollowLines, path, &format!("{look} {ROUND}"));
        }
    }
}

/// A line that jumps over cells bends, so as to miss their centres.
fn through(points: &[Point]) -> String {
    let piece = |ends: &[Point]| match bend(ends[0], ends[1]) {
        Some(control) => format!("Q{control} {}", ends[1]),
        None => format!("L{}", ends[1]),
    };
    match points {
        [only] => format!("M{only}h1"),
        _ => format!(
            "M{}{}",
            points[0],
            String::from_iter(points.windows(2).map(piece))
        ),
    }
}

fn bend(from: Point, to: Point) -> Option<Point> {
    let aside = from.direction(to).turned() * (0.7 * CELL);
    (from.distance(to) > 1.58 * CELL).then(|| from.halfway(to) + aside)
}

/// The way in which a line leaves one point for its neighbour.
fn heading(from: Point, to: Point, control: Option<Point>) -> Point {
    from.direction(control.unwrap_or(to))
}

/// A line with so much cut from each end.
fn trimmed(points: &[Point], start: f32, end: f32) -> Vec<Point> {
    let mut cut = points.to_vec();
    if let (&[first, second, ..], &[.., before, last]) = (points, points) {
        cut[0] = first + heading(first, second, bend(first, second)) * start;
        cut[points.len() - 1] = last + heading(last, before, bend(before, last)) * end;
    }
    cut
}

/// An arrow's head at the end of a line.
fn head(points: &[Point]) -> String {
    match *points {
        [.., before, last] => chevron(last, heading(last, before, bend(before, last)) * -1.0, 15.0),
        _ => String::new(),
    }
}

/// Halfway along a line's first piece.
fn label_place(points: &[Point]) -> Point {
    match *points {
        [first, second, ..] => {
            let middle = first.halfway(second);
            bend(first, second).map_or(middle, |it| it.halfway(middle))
        }
        _ => points[0] + Point(28.0, -30.0),
    }
}

fn zigzag(points: &[Point]) -> String {
    let mut path = format!("M{}h1", points[0]);
    for ends in points.windows(2) {
        let (length, along) = (ends[0].distance(ends[1]), ends[0].direction(ends[1]));
        let turns = 2 * whole(length / 34.0);
        for turn in 0..turns {
            let aside = along.turned() * if turn % 2 == 0 { 9.0 } else { -9.0 };
            let at = ends[0] + along * (length * (turn as f32 + 0.5) / turns as f32);
            path += &format!("L{}", at + aside);
        }
    }
    path + &format!("L{}", points[points.len() - 1])
}

fn pill(first: Point, last: Point) -> String {
    let (aside, r) = (first.direction(last).turned() * BULB, whole(BULB));
    let [a, b, c, d] = [first + aside, last + aside, last - aside, first - aside];
    format!("M{a}L{b}A{r} {r} 0 0 0 {c}L{d}A{r} {r} 0 0 0 {a}z")
}
