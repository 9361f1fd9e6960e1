//! Symmetries of the pattern of clues, and the clue counts that each allows.

use sudoku_core::Shape;

sudoku_logic::named_enum! {
    /// A symmetry of the pattern of clues.
    #[non_exhaustive]
    pub enum Symmetry {
        /// Any pattern.
        None = "none",
        /// A half turn.
        Rotate180 = "rotate180",
        /// A quarter turn.
        Rotate90 = "rotate90",
        /// Left mirrors right.
        Mirror = "mirror",
        /// Top mirrors bottom.
        Flip = "flip",
        /// Both of those mirrors.
        Mirrors = "mirrors",
        /// A mirror from top left to bottom right.
        Diagonal = "diagonal",
        /// A mirror from top right to bottom left.
        Antidiagonal = "antidiagonal",
        /// Both diagonals.
        Diagonals = "diagonals",
        /// Every turn and mirror of the square.
        Full = "full",
    }
}

impl Symmetry {
    /// The sets of cells that are clues together or blank together, by their first cell.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        (0..shape.cells())
            .map(|cell| (cell, self.orbit(shape, cell)))
            .filter_map(|(cell, orbit)| (orbit[0] == cell).then_some(orbit))
            .collect()
    }

    pub(crate) fn has_half_turn(self) -> bool {
        // No other turn or mirror takes r1c2 to r9c8.
        self.images(Shape::CLASSIC, 1).any(|it| it == 79)
    }

    fn orbit(self, shape: Shape, cell: usize) -> Vec<usize> {
        let mut orbit = Vec::from_iter(self.images(shape, cell));
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// A cell, and where each turn or mirror takes it, in an order that is the same for every cell.
    pub(crate) fn images(self, shape: Shape, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, row, column) = (shape.side(), shape.row_of(cell), shape.column_of(cell));
        let (far_row, far_column) = (side - 1 - row, side - 1 - column);
        let (left, half, right) = ((far_column, row), (far_row, far_column), (column, far_row));
        let (mirror, flip) = ((row, far_column), (far_row, column));
        let (diagonal, antidiagonal) = ((column, row), (far_column, far_row));
        let images: &[(usize, usize)] = match self {
            Symmetry::None => &[],
            Symmetry::Rotate180 => &[half],
            Symmetry::Rotate90 => &[left, half, right],
            Symmetry::Mirror => &[mirror],
            Symmetry::Flip => &[flip],
            Symmetry::Mirrors => &[mirror, flip, half],
            Symmetry::Diagonal => &[diagonal],
            Symmetry::Antidiagonal => &[antidiagonal],
            Symmetry::Diagonals => &[diagonal, antidiagonal, half],
            Symmetry::Full => &[left, half, right, mirror, flip, diagonal, antidiagonal],
        };
        let mut cells = [cell; 8];
        for (cell, (row, column)) in cells[1..].iter_mut().zip(images) {
            *cell = row * side + column;
        }
        cells.into_iter().take(1 + images.len())
    }
}

/// How many orbits there are of 1, 2, 4 and 8 cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct OrbitCounts([usize; 4]);

impl OrbitCounts {
    pub(crate) fn of(orbits: &[Vec<usize>]) -> OrbitCounts {
        let mut counts = OrbitCounts::default();
        for orbit in orbits {
            counts.0[orbit.len().ilog2() as usize] += 1;
        }
        counts
    }

    pub(crate) fn remove(&mut self, orbit: &[usize]) {
        self.0[orbit.len().ilog2() as usize] -= 1;
    }

    /// Whether some of the orbits have exactly this many cells in all.
    pub(crate) fn can_make(self, mut cells: usize) -> bool {
        // Each size divides the next, so taking the largest first never goes wrong.
        for (power, count) in self.0.into_iter().enumerate().rev() {
            cells -= count.min(cells >> power) << power;
        }
        cells == 0
    }
}
