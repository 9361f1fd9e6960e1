//! Cutting a puzzle into pieces whose solutions, taken together, are the puzzle's, each once.

use sudoku_core::{HouseTable, Shape, set_bits};

/// A candidate set for each cell.
pub(super) type Piece = Vec<u32>;

/// How many cells are tried before one is cut.
const CELLS_TRIED: usize = 40;
/// The effort of a search grows about as the number of ways to fill its cells, to this power.
const EFFORT_EXPONENT: f64 = 0.4;

/// Cuts the puzzles of one shape.
pub(super) struct Cutter {
    shape: Shape,
    table: HouseTable,
}

impl Cutter {
    pub fn new(shape: Shape) -> Cutter {
        let table = HouseTable::new(shape);
        Cutter { shape, table }
    }

    /// About `wanted` pieces, the largest first. Those that singles refute are left out.
    pub fn cut(&self, mut whole: Piece, wanted: usize, by_box: bool) -> Vec<Piece> {
        let mut pieces = Vec::from_iter(self.apply_singles(&mut whole).then_some(whole));
        // A chain of cuts that each refute all but one piece must not go on for long.
        for _ in 0..2 * wanted {
            let choose = |largest: &Piece| match by_box {
                true => self.cell_in_fullest_box(largest),
                false => self.cell_of_least_effort(largest),
            };
            let Some(cell) = pieces
                .first()
                .filter(|_| pieces.len() < wanted)
                .and_then(choose)
            else {
                break;
            };
            let largest = pieces.remove(0);
            pieces.extend(self.children(&largest, cell));
            pieces.sort_by(|a, b| log_size(b).total_cmp(&log_size(a)));
        }
        pieces
    }

    /// A piece for each candidate of a cell that singles do not refute.
    fn children(&self, piece: &[u32], cell: usize) -> impl Iterator<Item = Piece> {
        set_bits(piece[cell]).filter_map(move |digit| {
            let mut child = piece.to_vec();
            child[cell] = 1 << digit;
            self.apply_singles(&mut child).then_some(child)
        })
    }

    /// Of the cells with few candidates, the one whose pieces promise the least search in all.
    fn cell_of_least_effort(&self, piece: &[u32]) -> Option<usize> {
        let mut cells =
            Vec::from_iter((0..piece.len()).filter(|&cell| piece[cell].count_ones() > 1));
        cells.sort_by_key(|&cell| piece[cell].count_ones());
        let before = log_size(piece);
        let effort = |child: Piece| ((log_size(&child) - before) * EFFORT_EXPONENT).exp();
        let rate = |&cell: &usize| (self.children(piece, cell).map(effort).sum::<f64>(), cell);
        let rated = cells.iter().take(CELLS_TRIED).map(rate);
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// The tightest cell of the box with the most fillings. `simd` counts by tables, and cuts a
    /// puzzle there itself until they fit. A cut anywhere else has it make some tables twice.
    fn cell_in_fullest_box(&self, piece: &[u32]) -> Option<usize> {
        let side = self.shape.side();
        let cells = |house| self.table.cells(house).iter().map(|&it| usize::from(it));
        let size = |cell: usize| piece[cell].count_ones();
        // Bregman's bound, whose factor for a cell is close to a straight line.
        let fillings = |house| {
            cells(house)
                .map(|it| 0.6 + 0.4 * f64::from(size(it)))
                .product::<f64>()
        };
        let fullest = (2 * side..3 * side).max_by(|&a, &b| fillings(a).total_cmp(&fillings(b)))?;
        cells(fullest)
            .filter(|&it| size(it) > 1)
            .min_by_key(|&it| size(it))
    }

    /// Applies naked and hidden singles until none is left. Returns false at a contradiction.
    fn apply_singles(&self, piece: &mut [u32]) -> bool {
        let (shape, table) = (self.shape, &self.table);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for house in 0..3 * shape.side() {
                let cells = table.cells(house).iter().map(|&cell| usize::from(cell));
                let (mut placed, mut once, mut twice) = (0, 0, 0);
                for set in cells.clone().map(|cell| piece[cell]) {
                    placed |= if set.is_power_of_two() { set } else { 0 };
                    twice |= once & set;
                    once |= set;
                }
                for cell in cells {
                    let set = piece[cell];
                    piece[cell] = match set & !twice {
                        0 if set.is_power_of_two() => set,
                        0 => set & !placed,
                        hidden => hidden,
                    };
                    has_changed |= piece[cell] != set;
                    if piece[cell] == 0 || once != shape.all_digits() {
                        return false;
                    }
                }
            }
        }
        true
    }
}

/// The logarithm of the number of ways to pick a candidate in each cell.
fn log_size(piece: &[u32]) -> f64 {
    let product = |sets: &[u32]| {
        sets.iter()
            .map(|it| f64::from(it.count_ones()))
            .product::<f64>()
    };
    piece.chunks(100).map(|sets| product(sets).ln()).sum()
}
