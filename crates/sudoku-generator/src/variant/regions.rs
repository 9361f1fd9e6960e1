//! The regions of a jigsaw: boxes that have traded cells with their neighbours, many times over.

use sudoku_core::Shape;

use crate::random::Random;

/// The trades that are tried in one round, for each cell of the grid.
const TRADES_PER_CELL: usize = 12;
const MAX_ROUNDS: usize = 8;

pub(super) struct Layout<'a> {
    shape: Shape,
    /// With a grid, only equal digits are traded, so it stays a solution.
    grid: Option<&'a [u8]>,
    /// Whether a half turn must map the regions on one another.
    is_turned: bool,
    region_of: Vec<u8>,
    /// For each region and each row, the columns that it has there.
    rows: [[u16; 16]; 16],
}

impl<'a> Layout<'a> {
    /// The boxes, which for a prime side are the rows.
    pub fn new(shape: Shape, grid: Option<&'a [u8]>, is_turned: bool) -> Layout<'a> {
        let mut layout = Layout {
            shape,
            grid,
            is_turned,
            region_of: vec![0; shape.cells()],
            rows: [[0; 16]; 16],
        };
        (0..shape.cells()).for_each(|cell| layout.put(cell, shape.box_of(cell) as u8));
        layout
    }

    /// Each cell's region, unless the trades leave them too much like boxes.
    pub fn scramble(mut self, random: &mut Random) -> Option<Vec<Option<u8>>> {
        let edges = self.shape.edges();
        let mut rounds = 0..MAX_ROUNDS;
        rounds.find(|_| {
            for _ in 0..TRADES_PER_CELL * self.shape.cells() {
                let (edge, end) = (edges[random.below(edges.len())], random.below(2));
                self.trade(edge[end], self.region_of[edge[1 - end]], random);
            }
            self.is_irregular()
        })?;
        Some(self.region_of.into_iter().map(Some).collect())
    }

    /// Gives a cell to another region in return for one of its own, if both stay in one piece.
    fn trade(&mut self, cell: usize, other: u8, random: &mut Random) {
        let (own, last) = (self.region_of[cell], self.shape.cells() - 1);
        if own == other {
            return;
        }
        let partner = match self.grid {
            Some(grid) => self.cells(other).find(|&it| grid[it] == grid[cell]),
            None => self.cells(other).nth(random.below(self.shape.side())),
        };
        let partner = partner.expect("a region has a cell for each digit");
        let pairs = [[cell, partner], [last - cell, last - partner]];
        let pairs = &pairs[..1 + usize::from(self.is_turned)];
        if self.is_turned && pairs[0].iter().any(|it| pairs[1].contains(it)) {
            return;
        }
        let before = self.joins(own) + self.joins(other);
        pairs.iter().for_each(|&pair| self.swap(pair));
        // Left to chance, regions become thin snakes, which look odd and seldom have a grid.
        let lost = before.saturating_sub(self.joins(own) + self.joins(other));
        let is_kept = self.is_connected(own)
            && self.is_connected(other)
            && (self.grid.is_some() || random.below(1 << lost) == 0);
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
        let top = rows.iter().take_while(|&&it| it == 0).count();
        // It has a spare row at each end.
        let mut reached = [0u16; 18];
        reached[top + 1] = 1 << rows[top].trailing_zeros();
        loop {
            let before = reached;
            for (row, set) in rows.iter().enumerate().skip(top) {
                let here = reached[row] | reached[row + 1] | reached[row + 2];
                let here = here & set;
                reached[row + 1] = (here | here << 1 | here >> 1) & set;
            }
            if reached == before {
                return reached[1..][..rows.len()] == *rows;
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
        let has_left = |&cell: &usize| usize::from(self.region_of[cell]) != self.shape.box_of(cell);
        !(0..self.shape.side() as u8).any(is_rectangle)
            && 5 * (0..self.shape.cells()).filter(has_left).count() >= self.shape.cells()
    }
}
