//! Which cells a rule is about, where it does not list them.

use super::{Groups, Indexing, Line, Mark, Negative, Rule, Rules};
use crate::{House, Shape};

impl Shape {
    /// The [`step`](Shape::step)s right, down, left and up: each is a quarter turn from the one before.
    pub const STRAIGHT_STEPS: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

    /// The cell so many rows down and columns to the right, if it is on the grid.
    #[inline]
    pub fn step(self, cell: usize, [down, right]: [isize; 2]) -> Option<usize> {
        let moved = |line: usize, by| line.checked_add_signed(by).filter(|&it| it < self.side());
        Some(moved(self.row_of(cell), down)? * self.side() + moved(self.column_of(cell), right)?)
    }

    /// A cell, and those that the same [`step`](Shape::step) leads to again and again.
    pub fn ray(self, cell: usize, step: [isize; 2]) -> Vec<usize> {
        let cells = std::iter::successors(Some(cell), |&cell| self.step(cell, step));
        cells.take(self.side()).collect()
    }

    /// The cells that share a side with a cell, clockwise from its right. Seeded puzzles depend on that order.
    ///
    /// ```
    /// let shape = sudoku_core::Shape::CLASSIC;
    /// assert!(shape.adjacent(10).eq([11, 19, 9, 1]));
    /// assert!(shape.adjacent(8).eq([17, 7]));
    /// assert!(shape.adjacent(72).eq([73, 63]));
    /// ```
    #[inline]
    pub fn adjacent(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column, side) = (self.row_of(cell), self.column_of(cell), self.side());
        (Shape::STRAIGHT_STEPS.into_iter()).filter_map(move |[down, right]| {
            let (row, column) = (
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
            );
            (row < side && column < side).then(|| row * side + column)
        })
    }

    /// Whether two cells share a side.
    pub fn are_adjacent(self, one: usize, other: usize) -> bool {
        let rows = self.row_of(one).abs_diff(self.row_of(other));
        rows + self.column_of(one).abs_diff(self.column_of(other)) == 1
    }

    /// Every two cells that share a side, each pair ascending.
    pub fn edges(self) -> Vec<[usize; 2]> {
        let mut edges = Vec::with_capacity(2 * self.cells());
        self.each_pair(&[[0, 1], [1, 0]], |pair| edges.push(pair));
        edges
    }

    /// Each of these cells with each adjacent cell that is not among them.
    pub fn border(self, cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
        let edges = self.edges().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        edges.filter(|[inner, outer]| cells.contains(inner) && !cells.contains(outer))
    }

    /// Each cell with each cell that one of these steps leads to.
    fn each_pair(self, steps: &[[isize; 2]], mut visit: impl FnMut([usize; 2])) {
        let side = self.side();
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |it| (row, it))) {
            for &[down, right] in steps {
                let to = [
                    row.wrapping_add_signed(down),
                    column.wrapping_add_signed(right),
                ];
                if to[0] < side && to[1] < side {
                    visit([row * side + column, to[0] * side + to[1]]);
                }
            }
        }
    }
}

impl Rules {
    /// A cell's region, or else its box.
    #[inline]
    pub fn region_of(&self, cell: usize) -> Option<usize> {
        match &self.regions {
            Some(regions) => regions[cell].map(usize::from),
            None => Some(self.shape.box_of(cell)),
        }
    }

    /// The cells of each region, or else of each box, in reading order. A region that is not in use has none.
    pub fn region_cells(&self) -> Vec<Vec<usize>> {
        let mut regions = vec![Vec::new(); self.shape.side()];
        for cell in 0..self.shape.cells() {
            if let Some(region) = self.region_of(cell).and_then(|it| regions.get_mut(it)) {
                region.push(cell);
            }
        }
        regions
    }

    /// The groups of cells of a pattern.
    pub fn groups(&self, pattern: Groups) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        self.each_group(pattern, &mut |cells| groups.push(cells.to_vec()));
        groups
    }

    fn each_group(&self, pattern: Groups, visit: &mut impl FnMut(&[usize])) {
        let (shape, side) = (self.shape, self.shape.side());
        match pattern {
            Groups::RisingDiagonal => visit(&shape.ray(shape.cells() - side, [-1, 1])),
            Groups::FallingDiagonal => visit(&shape.ray(0, [1, 1])),
            Groups::Windoku => {
                let starts = |size: usize| (1..side - size).step_by(size + 1);
                let corners = starts(shape.box_rows())
                    .flat_map(|row| starts(shape.box_columns()).map(move |it| row * side + it));
                for corner in corners {
                    visit(&Vec::from_iter(
                        shape.cells_of(House::Box(0)).map(|it| corner + it),
                    ));
                }
            }
            Groups::Disjoint => {
                let regions = self.region_cells();
                for place in 0..side {
                    visit(&Vec::from_iter(
                        regions.iter().filter_map(|it| it.get(place).copied()),
                    ));
                }
            }
            Groups::AntiKnight => {
                shape.each_pair(&[[1, -2], [1, 2], [2, -1], [2, 1]], |it| visit(&it))
            }
            Groups::AntiKing => shape.each_pair(&[[1, -1], [1, 1]], |it| visit(&it)),
        }
    }

    /// The edges that a negative is about, and the relations that it bans there.
    pub fn unmarked(&self, negative: Negative) -> (Vec<[usize; 2]>, Vec<Mark>) {
        let marks = self.list.iter().filter_map(|rule| match rule {
            &Rule::Edge(mark, [a, b]) => Some((mark, [a.min(b), a.max(b)])),
            _ => None,
        });
        let is_letter = |mark| matches!(mark, Mark::X | Mark::V);
        let marks =
            Vec::from_iter(marks.filter(|it| is_letter(it.0) == (negative == Negative::Xv)));
        let ratios = marks
            .iter()
            .map(|it| it.0)
            .filter(|it| matches!(it, Mark::Ratio(_)));
        let banned = match (negative, Vec::from_iter(ratios)) {
            (Negative::Difference, _) => vec![Mark::Difference(1)],
            (Negative::Ratio, ratios) if ratios.is_empty() => vec![Mark::Ratio(2)],
            (Negative::Ratio, ratios) => ratios,
            (Negative::Xv, _) => vec![Mark::X, Mark::V],
        };
        let mut edges = self.shape.edges();
        edges.retain(|edge| marks.iter().all(|it| it.1 != *edge));
        (edges, banned)
    }

    /// Visits each group of cells in which a region or a rule lets no digit repeat.
    pub fn each_distinct_group(&self, mut visit: impl FnMut(&[usize])) {
        if self.regions.is_some() {
            self.region_cells().iter().for_each(|cells| visit(cells));
        }
        (self.list.iter()).for_each(|rule| self.each_distinct_group_of(rule, &mut visit));
    }

    /// Visits each group of cells in which one rule lets no digit repeat.
    pub fn each_distinct_group_of(&self, rule: &Rule, visit: &mut impl FnMut(&[usize])) {
        match rule {
            Rule::Cage { cells, .. }
            | Rule::AllDifferent(cells)
            | Rule::Line(Line::Thermo | Line::Renban | Line::Nabner, cells) => visit(cells),
            Rule::Groups(pattern) => self.each_group(*pattern, visit),
            _ => {}
        }
    }

    /// The house that an indexing cell is in. If the cell holds V, the Vth cell of the house holds
    /// the cell's own place there, from 1.
    pub fn indexed(&self, kind: Indexing, cell: usize) -> Vec<usize> {
        let shape = self.shape;
        match kind {
            Indexing::Column => shape.cells_of(House::Row(shape.row_of(cell))).collect(),
            Indexing::Row => shape
                .cells_of(House::Column(shape.column_of(cell)))
                .collect(),
            Indexing::Box => {
                let region = self.region_of(cell);
                (0..shape.cells())
                    .filter(|&it| region.is_some() && self.region_of(it) == region)
                    .collect()
            }
        }
    }
}
