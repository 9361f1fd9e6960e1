//! The regions of a jigsaw: boxes that have traded cells with their neighbours, many times over.

use sudoku_core::Shape;

use super::draft::Regions;
use crate::random::Random;

/// The trades that are tried in one round, for each cell of the grid.
const TRADES_PER_CELL: usize = 5;

pub(super) struct Layout {
    shape: Shape,
    /// Whether a half turn must map the regions on one another.
    is_turned: bool,
    edges: Vec<[usize; 2]>,
    region_of: Vec<u8>,
    /// For each region and each row, the columns that it has there.
    rows: [[u16; 16]; 16],
}

/// A cell's box. A prime side has three bands instead, each cut up along a path that winds through it.
fn first_region(shape: Shape, cell: usize) -> usize {
    if shape.has_boxes() {
        return shape.box_of(cell);
    }
    let (side, row, column) = (shape.side(), shape.row_of(cell), shape.column_of(cell));
    let outer = (side + 1) / 3;
    let bands = [0..outer, outer..side - outer, side - outer..side];
    let band = bands
        .into_iter()
        .find(|it| it.contains(&row))
        .unwrap_or(0..side);
    let down = if column % 2 == 0 {
        row - band.start
    } else {
        band.end - 1 - row
    };
    band.start + (column * band.len() + down) / side
}

impl Layout {
    pub fn new(shape: Shape, is_turned: bool) -> Layout {
        let mut layout = Layout {
            shape,
            is_turned,
            edges: shape.edges(),
            region_of: vec![0; shape.cells()],
            rows: [[0; 16]; 16],
        };
        (0..shape.cells()).for_each(|cell| layout.put(cell, first_region(shape, cell) as u8));
        layout
    }

    pub fn regions(&self) -> Regions {
        Some(self.region_of.iter().copied().map(Some).collect())
    }

    /// Makes a round of trades, and says whether the regions are now irregular. With a grid, only
    /// equal digits are traded, so it stays a solution.
    pub fn scramble(&mut self, grid: Option<&[u8]>, random: &mut Random) -> bool {
        for _ in 0..TRADES_PER_CELL * self.shape.cells() {
            let side_of_edge = random.below(2 * self.edges.len());
            let (edge, end) = (self.edges[side_of_edge / 2], side_of_edge % 2);
            self.trade(edge[end], self.region_of[edge[1 - end]], grid, random);
        }
        self.is_irregular()
    }

    /// Gives a cell to another region in return for one of its own, if both stay in one piece.
    fn trade(&mut self, cell: usize, other: u8, grid: Option<&[u8]>, random: &mut Random) {
        let (own, side, last) = (
            self.region_of[cell],
            self.shape.side(),
            self.shape.cells() - 1,
        );
        if own == other {
            return;
        }
        let partner = match grid {
            Some(grid) => self.cells(other).find(|&it| grid[it] == grid[cell]),
            None => self.cells(other).nth(random.below(side)),
        };
        let partner = partner.expect("a region has a cell for each digit");
        // Most trades fail this way, which is quicker to see. Unlike `Shape::adjacent` it wraps round
        // the edges, which spares a division and lets only a few more through.
        let beside = [
            partner.wrapping_sub(side),
            partner.wrapping_sub(1),
            partner + 1,
            partner + side,
        ];
        if !beside
            .iter()
            .any(|&it| it != cell && self.region_of.get(it) == Some(&own))
        {
            return;
        }
        let pairs = [[cell, partner], [last - cell, last - partner]];
        let pairs = &pairs[..1 + usize::from(self.is_turned)];
        if self.is_turned && pairs[0].iter().any(|it| pairs[1].contains(it)) {
            return;
        }
        // Left to chance, regions become thin snakes, which look odd and seldom have a grid.
        let joins =
            |layout: &Layout| grid.map_or_else(|| layout.joins(own) + layout.joins(other), |_| 0);
        let before = joins(self);
        pairs.iter().for_each(|&pair| self.swap(pair));
        let lost = before.saturating_sub(joins(self));
        let is_kept =
            random.below(1 << lost) == 0 && self.is_connected(own) && self.is_connected(other);
        if !is_kept {
            pairs.iter().for_each(|&pair| self.swap(pair));
        }
    }

    fn swap(&mut self, [one, other]: [usize; 2]) {
        let regions = [self.region_of[one], self.region_of[other]];
        self.put(one, regions[1]);
        self.put(other, regions[0]);
    }

    fn put(&mut self, cell: usize, region: u8) {
        let (row, column) = (self.shape.row_of(cell), self.shape.column_of(cell));
        let before = std::mem::replace(&mut self.region_of[cell], region);
        self.rows[usize::from(before)][row] &= !(1 << column);
        self.rows[usize::from(region)][row] |= 1 << column;
    }

    fn rows(&self, region: u8) -> &[u16] {
        &self.rows[usize::from(region)][..self.shape.side()]
    }

    fn cells(&self, region: u8) -> impl Iterator<Item = usize> {
        let (rows, side) = (self.rows(region).iter().enumerate(), self.shape.side());
        rows.flat_map(move |(row, &set)| sudoku_core::set_bits(set).map(move |it| row * side + it))
    }

    /// How many pairs of its cells share a side.
    fn joins(&self, region: u8) -> u32 {
        let rows = self.rows(region);
        let across = rows.iter().map(|it| (it & it >> 1).count_ones());
        (across.chain(rows.windows(2).map(|it| (it[0] & it[1]).count_ones()))).sum()
    }

    fn is_connected(&self, region: u8) -> bool {
        let rows = self.rows(region);
        let rows = &rows[rows.iter().take_while(|&&it| it == 0).count()..];
        let rows = &rows[..rows.iter().take_while(|&&it| it != 0).count()];
        // It has a spare row at each end.
        let (mut reached, mut count) = ([0u16; 18], 0);
        reached[1] = 1 << rows[0].trailing_zeros();
        loop {
            let before = std::mem::take(&mut count);
            for (row, set) in rows.iter().enumerate() {
                let here = (reached[row] | reached[row + 1] | reached[row + 2]) & set;
                reached[row + 1] = (here | here << 1 | here >> 1) & set;
                count += reached[row + 1].count_ones() as usize;
            }
            if count == before || count == self.shape.side() {
                return count == self.shape.side();
            }
        }
    }

    /// No region is a rectangle, and a fifth of the cells have left their boxes.
    fn is_irregular(&self) -> bool {
        let is_rectangle = |region| {
            let mut rows = self.rows(region).iter().filter(|&&it| it != 0);
            let first = rows.next();
            rows.all(|it| Some(it) == first)
        };
        let has_left =
            |&cell: &usize| usize::from(self.region_of[cell]) != first_region(self.shape, cell);
        !(0..self.shape.side() as u8).any(is_rectangle)
            && 5 * (0..self.shape.cells()).filter(has_left).count() >= self.shape.cells()
    }
}
