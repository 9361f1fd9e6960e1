//! The cells of houses and segments.

use sudoku_core::{HouseTable, Shape};

/// The houses and segments of one shape.
#[derive(Clone, Debug)]
pub(super) struct Geometry {
    pub shape: Shape,
    table: HouseTable,
}

impl Geometry {
    pub fn new(shape: Shape) -> Geometry {
        let table = HouseTable::new(shape);
        Geometry { shape, table }
    }

    /// Step 1: leaves each free cell the candidates that no given of its houses has.
    /// `sets` starts as a copy of `loaded`, in which a cell with one candidate is a given.
    pub fn strike_givens(&self, loaded: &[u32], sets: &mut [u32]) {
        let is_given = |&cell: &usize| loaded[cell].is_power_of_two();
        for house in 0..3 * self.shape.side() {
            let cells = SegmentPart(self.table.cells(house)).cells();
            let givens = cells.clone().filter(is_given);
            let given = givens.fold(0, |given, cell| given | loaded[cell]);
            for cell in cells.filter(|cell| !is_given(cell)) {
                sets[cell] &= !given;
            }
        }
    }

    pub fn segment(&self, pivot: usize) -> Segment<'_> {
        let (houses, places) = (self.table.houses(pivot), self.table.places(pivot));
        let line = |kind: usize, length: usize| {
            let cells = self.table.cells(houses[kind]);
            let (before, rest) = cells.split_at(places[kind] - places[kind] % length);
            let (overlap, after) = rest.split_at(length);
            PivotLine {
                whole: SegmentPart(cells),
                overlap: SegmentPart(overlap),
                outside: [SegmentPart(before), SegmentPart(after)],
            }
        };
        Segment {
            pivot,
            box_: SegmentPart(self.table.cells(houses[2])),
            lines: [
                line(0, self.shape.box_columns()),
                line(1, self.shape.box_rows()),
            ],
        }
    }
}

/// The cells of a house, or some of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct SegmentPart<'a>(&'a [u16]);

impl<'a> SegmentPart<'a> {
    pub fn cells(self) -> impl ExactSizeIterator<Item = usize> + Clone + use<'a> {
        self.0.iter().map(|&cell| usize::from(cell))
    }

    /// The candidates of each cell, out of those of the whole grid.
    pub fn sets(self, sets: &[u32]) -> impl Iterator<Item = u32> + Clone {
        self.cells().map(|cell| sets[cell])
    }
}

/// A pivot's row or column.
#[derive(Clone, Debug)]
pub(super) struct PivotLine<'a> {
    pub whole: SegmentPart<'a>,
    /// The cells that it shares with the pivot's box.
    pub overlap: SegmentPart<'a>,
    outside: [SegmentPart<'a>; 2],
}

impl<'a> PivotLine<'a> {
    /// Its cells outside the pivot's box.
    pub fn rest(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        self.outside[0].cells().chain(self.outside[1].cells())
    }
}

/// A pivot's three parts. They include the filled cells, as cells with one candidate.
#[derive(Clone, Debug)]
pub(super) struct Segment<'a> {
    pub pivot: usize,
    pub box_: SegmentPart<'a>,
    pub lines: [PivotLine<'a>; 2],
}

impl<'a> Segment<'a> {
    /// The row, the column and the box.
    pub fn parts(&self) -> [SegmentPart<'a>; 3] {
        [self.lines[0].whole, self.lines[1].whole, self.box_]
    }

    /// Each cell once.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let [row, column] = &self.lines;
        self.box_.cells().chain(row.rest()).chain(column.rest())
    }
}
