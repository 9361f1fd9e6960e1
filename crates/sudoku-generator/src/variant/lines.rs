//! Finding thermometers, arrows, whispers and renbans in a full grid.

use std::ops::RangeInclusive;

use sudoku_core::{Line, Rule, Shape};

use crate::random::Random;

const MIN_CELLS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum LineKind {
    Thermo,
    Arrow,
    /// With the least difference between neighbours.
    Whisper(u8),
    Renban,
}

impl LineKind {
    /// The numbers of cells that are sought.
    fn lengths(self, side: usize) -> RangeInclusive<usize> {
        let longest = match self {
            LineKind::Thermo | LineKind::Renban => (2 * side / 3).min(7),
            LineKind::Arrow => (side / 2).min(5),
            LineKind::Whisper(_) => (side - 1).min(9),
        };
        (2 * longest / 3).max(MIN_CELLS)..=longest.max(MIN_CELLS)
    }

    /// Whether a line of this length can start with these digits, given that all but the last can.
    fn can_start(self, digits: &[u8], length: usize) -> bool {
        let [earlier @ .., before, last] = digits else {
            return true;
        };
        match self {
            LineKind::Thermo => before < last,
            LineKind::Whisper(least) => before.abs_diff(*last) >= least,
            LineKind::Arrow => {
                let shaft: u8 = digits[1..].iter().sum();
                shaft <= digits[0] && (shaft == digits[0]) == (digits.len() == length)
            }
            LineKind::Renban => (earlier.iter().chain([before]))
                .all(|it| (1..length).contains(&it.abs_diff(*last).into())),
        }
    }

    fn rule(self, mut cells: Vec<usize>) -> Rule {
        match self {
            LineKind::Thermo => Rule::Line(Line::Thermo, cells),
            LineKind::Whisper(least) => Rule::Line(Line::Whisper(least), cells),
            LineKind::Renban => Rule::Line(Line::Renban, cells),
            LineKind::Arrow => Rule::Arrow {
                shaft: cells.split_off(1),
                bulb: cells,
            },
        }
    }
}

/// Lays lines that share no cell, do not cross, and make no sharp turn.
pub(super) struct LineFinder<'a> {
    shape: Shape,
    solution: &'a [u8],
    /// Whether each line comes with its image under a half turn.
    is_turned: bool,
    is_taken: Vec<bool>,
    /// Every two cells that follow each other on a line, the lesser first.
    pub segments: Vec<[usize; 2]>,
    /// The line that is being laid, and its image.
    paths: [Vec<usize>; 2],
}

impl<'a> LineFinder<'a> {
    pub fn new(shape: Shape, solution: &'a [u8], is_turned: bool) -> LineFinder<'a> {
        LineFinder {
            shape,
            solution,
            is_turned,
            is_taken: vec![false; shape.cells()],
            segments: Vec::new(),
            paths: Default::default(),
        }
    }

    /// One more line, with its image if it needs one, unless there is no room.
    pub fn lay(&mut self, kind: LineKind, random: &mut Random) -> Option<Vec<Rule>> {
        let lengths = kind.lengths(self.shape.side());
        let longest = lengths.start() + random.below(lengths.clone().count());
        let mut starts = Vec::from_iter(0..self.shape.cells());
        let mut steps = [Shape::STRAIGHT_STEPS, [[1, 1], [1, -1], [-1, 1], [-1, -1]]];
        random.shuffle(&mut starts);
        // Steps along a row or a column are tried first, as they are easier to follow.
        steps.iter_mut().for_each(|it| random.shuffle(it));
        let steps = steps.as_flattened();
        (MIN_CELLS..=longest).rev().find(|&length| {
            (starts.iter()).any(|&start| self.extend(start, [0, 0], (kind, length, steps)))
        })?;
        let paths = std::mem::take(&mut self.paths).into_iter();
        Some((paths.filter(|it| !it.is_empty()).map(|it| kind.rule(it))).collect())
    }

    /// Whether the path, which this step has led to a cell, can go on to be the line that is sought.
    fn extend(
        &mut self,
        cell: usize,
        step: [isize; 2],
        sought @ (kind, length, steps): (LineKind, usize, &[[isize; 2]]),
    ) -> bool {
        let cells = [cell, self.shape.cells() - 1 - cell];
        let cells = &cells[..1 + usize::from(self.is_turned)];
        let entered = (0..cells.len())
            .take_while(|&copy| self.enter(copy, cells[copy], kind, length))
            .count();
        let is_found = entered == cells.len()
            && (self.paths[0].len() == length
                || steps.iter().any(|&next| {
                    let is_gentle = step[0] * next[0] + step[1] * next[1] >= 0;
                    let onward = self.shape.step(cell, next).filter(|_| is_gentle);
                    onward.is_some_and(|it| self.extend(it, next, sought))
                }));
        if !is_found {
            (0..entered).for_each(|copy| self.leave(copy));
        }
        is_found
    }

    /// Adds a cell to the path or to its image, if it fits.
    fn enter(&mut self, copy: usize, cell: usize, kind: LineKind, length: usize) -> bool {
        let (path, mut digits) = (&self.paths[copy], [0; 16]);
        for (digit, &cell) in digits.iter_mut().zip(path.iter().chain([&cell])) {
            *digit = self.solution[cell];
        }
        if self.is_taken[cell] || !kind.can_start(&digits[..=path.len()], length) {
            return false;
        }
        if let Some(&last) = path.last() {
            // Only the two diagonals of one square have the same middle and no cell in common.
            let rows = |segment: [usize; 2]| segment.map(|it| self.shape.row_of(it));
            let segment = [last.min(cell), last.max(cell)];
            let crosses =
                |&it: &[usize; 2]| it[0] + it[1] == last + cell && rows(it) == rows(segment);
            if self.segments.iter().any(crosses) {
                return false;
            }
            self.segments.push(segment);
        }
        self.is_taken[cell] = true;
        self.paths[copy].push(cell);
        true
    }

    fn leave(&mut self, copy: usize) {
        let cell = self.paths[copy].pop().expect("it was entered");
        self.is_taken[cell] = false;
        if !self.paths[copy].is_empty() {
            self.segments.pop();
        }
    }
}
