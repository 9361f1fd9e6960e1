//! What every puzzle has: the lines of the grid, and digits.

use sudoku_core::{Clues, Rules, Shape, set_bits};
use sudoku_formats::Symbols;

use super::areas::is_connected;
use super::canvas::{CELL, GREY, INK, Layer, Point, centred, circle, ink_pen, pen, square, whole};
use super::sheet::Sheet;

const DIGIT_SIZE: f32 = 60.0;

impl Sheet {
    pub fn grid(&mut self, rules: Option<&Rules>) {
        let (shape, side) = (self.shape, self.shape.side());
        let region = |cell| match rules {
            Some(rules) => rules.region_of(cell),
            None => shape.has_boxes().then(|| shape.box_of(cell)),
        };
        let (unit, far) = (whole(CELL) as usize, whole(CELL) as usize * side);
        let (mut thin, mut thick) = (String::new(), format!("M0 0H{far}V{far}H0z"));
        for line in 1..side {
            let at = line * unit;
            thin += &format!("M0 {at}H{far}M{at} 0V{far}");
            for (along, across) in [(1, side), (side, 1)] {
                let cell = |place| line * across + place * along;
                let is_wall = |it| region(cell(it)) != region(cell(it) - across);
                let mut start = 0;
                for run in Vec::from_iter((0..side).map(is_wall)).chunk_by(|a, b| a == b) {
                    let end = start + run.len() * unit;
                    match (run[0], along) {
                        (false, _) => {}
                        (true, 1) => thick += &format!("M{start} {at}H{end}"),
                        (true, _) => thick += &format!("M{at} {start}V{end}"),
                    }
                    start = end;
                }
            }
        }
        let thin_pen = format!(r#"class="cell-lines" {}"#, pen(GREY, 2));
        self.canvas.path(Layer::Grid, &thin, &thin_pen);
        let thick_pen = format!(r#"class="walls" {} stroke-linecap="square""#, ink_pen(6));
        self.canvas.path(Layer::Grid, &thick, &thick_pen);

        let houses = match rules.and_then(Rules::regions) {
            _ if (0..shape.cells()).all(|it| region(it).is_none()) => "row and column",
            Some(_) => "row, column and outlined region",
            None => "row, column and box",
        };
        let digits = symbol_ranges(shape, self.symbols);
        self.say(format!("Each {houses} holds {digits} once each."));
        if rules.is_some() && side > 9 {
            let ten = self.symbols.symbol(10);
            self.say(format!("{ten} counts as 10, and so on."));
        }
        let regions = rules.map(Rules::region_cells).unwrap_or_default();
        for cells in regions.iter().filter(|it| !is_connected(shape, it)) {
            self.tag_with_new_letter(cells);
            self.say("Pieces of a region have the same letter.");
        }
    }

    /// The givens, and then a solution's digits or else the pencil marks.
    pub fn cells(&mut self, clues: Clues<'_>, solution: Option<&[u8]>) {
        let (all, symbols) = (self.shape.all_digits(), self.symbols);
        let (mut givens, mut solved, mut marks) = (String::new(), String::new(), String::new());
        let across = (self.shape.side() as f32).sqrt().ceil();
        let mark_size = 72.0 / across;
        for (cell, (&given, set)) in clues.givens.cells().iter().zip(clues.sets()).enumerate() {
            let at = self.centre(cell);
            let digit = |digit| centred(at, DIGIT_SIZE, symbols.symbol(digit), "");
            match solution {
                _ if given != 0 => givens += &digit(given),
                Some(solution) => solved += &digit(solution[cell]),
                None if set == all => {}
                None => {
                    for bit in set_bits(set) {
                        let place = Point(bit as f32 % across, (bit as f32 / across).floor());
                        let at = at + (place - Point(across - 1.0, across - 1.0) * 0.5) * mark_size;
                        marks += &centred(at, mark_size, symbols.symbol(bit as u8 + 1), "");
                    }
                    self.say("A cell with small digits holds one of them.");
                }
            }
        }
        let weight = solution.map_or("", |_| r#" font-weight="bold""#);
        for (class, size, look, texts) in [
            ("givens", DIGIT_SIZE, weight, givens),
            ("solved", DIGIT_SIZE, r#" fill-opacity=".72""#, solved),
            ("marks", mark_size, "", marks),
        ] {
            if !texts.is_empty() {
                let size = whole(size);
                let group =
                    format!(r#"<g class="{class}" font-size="{size}" {INK}{look}>{texts}</g>"#);
                self.canvas.markup(Layer::Digits, group);
            }
        }
    }

    pub fn parity(&mut self, cell: usize, is_odd: bool) {
        let (path, sentence) = match is_odd {
            true => (
                circle(self.centre(cell), 37.0),
                "A grey circle holds an odd digit.",
            ),
            false => (
                square(self.centre(cell), 34.0),
                "A grey square holds an even digit.",
            ),
        };
        let look = format!(r#"fill="{GREY}" fill-opacity=".4""#);
        self.canvas.path(Layer::Shading, &path, &look);
        self.say(sentence);
    }
}

/// As `1 to 9 and A to G`.
pub fn symbol_ranges(shape: Shape, symbols: Symbols) -> String {
    let symbols = Vec::from_iter((1..=shape.side() as u8).map(|digit| symbols.symbol(digit)));
    let ranges = symbols.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let name = |range: &[char]| match range {
        [first, .., last] => format!("{first} to {last}"),
        _ => String::from_iter(range),
    };
    Vec::from_iter(ranges.map(name)).join(" and ")
}
