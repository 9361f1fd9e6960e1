//! The geometry of one shape and symmetry as tables, since dividing by a run-time side is slow.

use std::ops::Range;

use sudoku_core::{HouseTable, Shape, set_bits};

use crate::Symmetry;
use crate::symmetry::OrbitCounts;

/// Where a cell lies, in the forms that the quick check needs.
pub(crate) struct CellPosition {
    /// Its row, column and box, each numbered from 0.
    pub(crate) houses: [u8; 3],
    /// Its place in each of those, as a set with one member.
    pub(crate) places: [u32; 3],
    /// As sets with one member: its row, its column, its box when boxes are numbered along the
    /// bands, and its box when they are numbered down the stacks.
    pub(crate) own: [u32; 4],
    /// The first row of its box, which is also the first box of its band.
    pub(crate) top: u8,
    /// The first column of its box, which is also the first box of its stack.
    pub(crate) left: u8,
}

impl CellPosition {
    fn new(shape: Shape, table: &HouseTable, cell: usize) -> CellPosition {
        let (height, width) = (shape.box_rows(), shape.box_columns());
        let [row, column, r#box] = table.houses(cell).map(|house| house % shape.side());
        let (top, left) = (row - row % height, column - column % width);
        CellPosition {
            houses: [row, column, r#box].map(|house| house as u8),
            places: table.places(cell).map(|place| 1 << place),
            own: [row, column, r#box, left + row / height].map(|house| 1 << house),
            top: top as u8,
            left: left as u8,
        }
    }
}

/// The places of a house, cut into runs of one length, such as a row's places in each box.
pub(crate) struct Runs {
    /// For each set of runs, their places.
    places: Vec<u32>,
    first_run: u32,
    first_places: u32,
}

impl Runs {
    fn new(count: usize, length: usize) -> Runs {
        let first_run = (1 << length) - 1;
        let places = |runs: u32| set_bits(runs).map(|run| first_run << (run * length)).sum();
        Runs {
            places: (0..1 << count).map(places).collect(),
            first_run,
            first_places: (0..count).map(|run| 1 << (run * length)).sum(),
        }
    }

    /// The places of a set of runs. Members past the last run are ignored.
    #[inline]
    pub(crate) fn spread(&self, runs: u32) -> u32 {
        self.places[runs as usize & (self.places.len() - 1)]
    }

    /// These places of the first run, in every run. Members past its end are ignored.
    #[inline]
    pub(crate) fn repeat(&self, places: u32) -> u32 {
        (places & self.first_run) * self.first_places
    }
}

pub(crate) struct Geometry {
    pub(crate) shape: Shape,
    pub(crate) table: HouseTable,
    pub(crate) positions: Vec<CellPosition>,
    /// Runs as long as a box is wide: a row cut into boxes, or a box cut into rows.
    pub(crate) wide: Runs,
    /// Runs as long as a box is tall: a column cut into boxes.
    pub(crate) tall: Runs,
    /// The groups of cells that the symmetry makes clues together or blank together.
    orbits: Vec<Vec<usize>>,
    pub(crate) orbit_counts: OrbitCounts,
}

impl Geometry {
    pub(crate) fn new(shape: Shape, symmetry: Symmetry) -> Geometry {
        let (height, width) = (shape.box_rows(), shape.box_columns());
        let table = HouseTable::new(shape);
        let position = |cell| CellPosition::new(shape, &table, cell);
        let orbits = symmetry.orbits(shape);
        Geometry {
            shape,
            positions: (0..shape.cells()).map(position).collect(),
            table,
            wide: Runs::new(height, width),
            tall: Runs::new(width, height),
            orbit_counts: OrbitCounts::of(&orbits),
            orbits,
        }
    }

    /// The number of each orbit. These are narrow, so that hundreds of removals fit in the cache.
    pub(crate) fn orbits(&self) -> Range<u16> {
        0..self.orbits.len() as u16
    }

    /// The cells of an orbit.
    #[inline]
    pub(crate) fn orbit(&self, orbit: u16) -> &[usize] {
        &self.orbits[usize::from(orbit)]
    }
}
