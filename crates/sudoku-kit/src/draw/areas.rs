//! Clues on sets of cells: cages, shaded regions, and groups that a letter ties together.

use sudoku_core::Shape;

use super::canvas::{CELL, GREY, Layer, PAPER, Point, ink_pen, pen, rectangle};
use super::sheet::Sheet;

const TOTAL_SIZE: f32 = 25.0;

pub fn is_connected(shape: Shape, cells: &[usize]) -> bool {
    let mut reached = Vec::from_iter(cells.first().copied());
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        for near in shape.adjacent(cell) {
            if cells.contains(&near) && !reached.contains(&near) {
                reached.push(near);
            }
        }
        next += 1;
    }
    reached.len() == cells.len()
}

impl Sheet {
    pub fn cage(&mut self, cells: &[usize], sum: Option<u32>) {
        self.outline(
            cells,
            &format!(r#"class="cage" {} stroke-dasharray="9 6""#, ink_pen(2)),
        );
        let plain = "No digit repeats in a dashed cage.";
        let summed =
            "The digits in a dashed cage add up to the number in its corner, and do not repeat.";
        self.say(sum.map_or(plain, |_| summed));
        if let Some(sum) = sum {
            self.total(cells, &sum.to_string());
        }
        if !is_connected(self.shape, cells) {
            self.tag_with_new_letter(cells);
            self.say("Pieces of a cage have the same letter.");
        }
    }

    pub fn sum(&mut self, terms: &[(usize, i32)], total: i32) {
        let cells = Vec::from_iter(terms.iter().map(|it| it.0));
        if terms.iter().all(|it| it.1 == 1) && is_connected(self.shape, &cells) {
            let dots = r#"stroke-dasharray="1 7" stroke-linecap="round""#;
            self.outline(&cells, &format!("{} {dots}", ink_pen(4)));
            self.total(&cells, &format!("={total}"));
            return self.say(
                "The digits in a dotted cage add up to the number in its corner, and may repeat.",
            );
        }
        let term = |&(cell, weight): &(usize, i32)| {
            let (sign, name) = (
                if weight < 0 { '−' } else { '+' },
                self.shape.cell_name(cell),
            );
            match weight.unsigned_abs() {
                1 => format!("{sign} {name}"),
                weight => format!("{sign} {weight}×{name}"),
            }
        };
        let terms = Vec::from_iter(terms.iter().map(term)).join(" ");
        let (letter, terms) = (
            self.tag_with_new_letter(&cells),
            terms.trim_start_matches("+ "),
        );
        self.say(format!("In the cells marked {letter}, {terms} = {total}."));
    }

    /// A region in which no digit repeats.
    pub fn extra_region(&mut self, cells: &[usize]) {
        let overlaps = cells.iter().any(|&it| self.cells[it].is_shaded);
        self.shade(cells, GREY);
        cells.iter().for_each(|&it| self.cells[it].is_shaded = true);
        match overlaps || !is_connected(self.shape, cells) {
            true => {
                self.tag_with_new_letter(cells);
                self.say("No digit repeats in shaded cells with the same letter.");
            }
            false => self.say("No digit repeats in a plain shaded region."),
        }
    }

    /// Outlines some groups, and tags each with one letter and its own number. It gives their names.
    pub fn groups(&mut self, groups: &[Vec<usize>]) -> String {
        let letter = self.new_letter();
        for (cells, number) in groups.iter().zip(1..) {
            self.group(cells, &format!("{letter}{number}"));
        }
        let link = if groups.len() == 2 { "and" } else { "to" };
        format!("{letter}1 {link} {letter}{}", groups.len())
    }

    pub fn group(&mut self, cells: &[usize], tag: &str) {
        self.outline(cells, &pen("#d9822b", 3));
        self.tag(cells, tag);
    }

    /// A gap is left round it, which sets it off from a shaded neighbour.
    pub fn shade(&mut self, cells: &[usize], colour: &str) {
        let block = |&cell: &usize| {
            let is_open = |step| {
                self.shape
                    .step(cell, step)
                    .is_some_and(|it| cells.contains(&it))
            };
            let [right, down, left, up] =
                Shape::STRAIGHT_STEPS.map(|it| if is_open(it) { 50.0 } else { 45.0 });
            let centre = self.centre(cell);
            rectangle(centre - Point(left, up), centre + Point(right, down))
        };
        let path = String::from_iter(cells.iter().map(block));
        let look = format!(r#"fill="{colour}" fill-opacity=".27""#);
        self.canvas.path(Layer::Shading, &path, &look);
    }

    /// A line just inside the border of some cells, and inside any that they already have.
    fn outline(&mut self, cells: &[usize], look: &str) {
        let taken = cells
            .iter()
            .fold(0, |set, &it| set | self.cells[it].outlines);
        let depth = taken.trailing_ones().min(3);
        cells
            .iter()
            .for_each(|&it| self.cells[it].outlines |= 1 << depth);
        let inset = 9.0 + 6.0 * depth as f32;
        let inner = |cell, step| self.shape.step(cell, step).filter(|it| cells.contains(it));
        let mut path = String::new();
        for out @ [down, right] in Shape::STRAIGHT_STEPS {
            // Clockwise round the cells.
            let (forwards, backwards) = ([right, -down], [-right, down]);
            let is_on_border = |cell: &usize| inner(*cell, out).is_none();
            let next = |cell, step| inner(cell, step).filter(is_on_border);
            // It stops short of an outer corner, and runs on round an inner one.
            let end = |cell, step| {
                let beyond = inner(cell, step).map_or(-inset, |_| inset);
                self.centre(cell)
                    + Point::of_step(out) * (CELL / 2.0 - inset)
                    + Point::of_step(step) * (CELL / 2.0 + beyond)
            };
            let is_start = |cell: &&usize| is_on_border(cell) && next(**cell, backwards).is_none();
            for &first in cells.iter().filter(is_start) {
                let run = std::iter::successors(Some(first), |&it| next(it, forwards));
                let last = run.last().unwrap_or(first);
                path += &format!("M{}L{}", end(first, backwards), end(last, forwards));
            }
        }
        self.canvas.path(Layer::Cages, &path, look);
    }

    /// A number in the top left corner of the first cell.
    fn total(&mut self, cells: &[usize], text: &str) {
        let first = *cells.iter().min().expect("a clue has a cell");
        let size = Point(0.6 * TOTAL_SIZE * text.len() as f32 + 4.0, TOTAL_SIZE);
        let from = self.centre(first) + Point(self.cells[first].corner - 46.0, -46.0);
        self.cells[first].corner += size.0 + 6.0;
        (self.canvas).path(Layer::Labels, &rectangle(from, from + size), PAPER);
        (self.canvas).text(from + size * 0.5, TOTAL_SIZE, text, r#"class="total""#);
    }
}
