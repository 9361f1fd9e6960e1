//! The vector half of the batch kernel: one frame in each lane.

use crate::branching::{INDEX_BITS, best_in_box, count_open, line_term};
use crate::frame::{CHUNKS, Frame, PLACES, cell_at};
use crate::rules::{BoxCells, RoundSummary, Triads, narrow, summarise, supported};
use crate::vector::PuzzleLanes;

/// More rounds leave settled lanes idle; fewer spend the time on transposing. 2 and 4 measure slower.
const ROUNDS_PER_STEP: usize = 3;

/// A vector for each cell.
pub struct Board<V, const N: usize> {
    cells: [[V; 8]; CHUNKS],
    /// By band and stack.
    triads: [[Triads<V>; 3]; 3],
}

/// The lanes that propagation can take no further, one bit a lane.
pub struct Settled {
    pub dead: u32,
    pub solved: u32,
    pub stuck: u32,
}

impl<V: PuzzleLanes<N>, const N: usize> Board<V, N> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Board {
            cells: [[zero; 8]; CHUNKS],
            triads: [[Triads {
                rows: [zero; 3],
                columns: [zero; 3],
            }; 3]; 3],
        }
    }

    #[inline(always)]
    pub fn load(&mut self, frames: &[&mut Frame; N]) {
        for (chunk, cells) in self.cells.iter_mut().enumerate() {
            let mut pieces = [V::splat(0); 8];
            for (first, piece) in pieces.iter_mut().enumerate() {
                *piece = V::load_pieces(frames, first, 8 * chunk);
            }
            *cells = V::transpose(pieces);
        }
        for band in 0..3 {
            for stack in 0..3 {
                self.triads[band][stack] = summarise(&self.read_box(band, stack));
            }
        }
    }

    #[inline(always)]
    pub fn store(&self, frames: &mut [&mut Frame; N]) {
        for (chunk, &cells) in self.cells.iter().enumerate() {
            let pieces = V::transpose(cells);
            for (first, piece) in pieces.iter().enumerate() {
                piece.store_pieces(frames, first, 8 * chunk);
            }
        }
    }

    /// Runs a few rounds, and says which of the `live` lanes have settled.
    #[inline(always)]
    pub fn propagate(&mut self, live: u32) -> Settled {
        let mut checksum = V::splat(0);
        // Few lanes settle in the early rounds. Reading only their checksum lets the compiler drop
        // the rest of their summary.
        for _ in 1..ROUNDS_PER_STEP {
            checksum = self.round().checksum;
        }
        let summary = self.round();
        let dead = live & !summary.emptied().or(summary.claimed_twice()).zero_lanes();
        let fixed = live & !dead & summary.checksum.xor(checksum).zero_lanes();
        let solved = fixed & summary.unsolved.zero_lanes();
        Settled {
            dead,
            solved,
            stuck: fixed & !solved,
        }
    }

    /// Each box sees what the boxes before it found in this round, which saves a quarter of the rounds.
    #[inline(always)]
    fn round(&mut self) -> RoundSummary<V> {
        let mut summary = RoundSummary::none();
        // The boxes of a diagonal share no line, so the CPU overlaps their work.
        for [a, b, c] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            self.update_box([0, 1, 2], [a, b, c], &mut summary);
            self.update_box([1, 2, 0], [b, c, a], &mut summary);
            self.update_box([2, 0, 1], [c, a, b], &mut summary);
        }
        summary
    }

    /// Applies the rules to the box in the first of these bands and the first of these stacks.
    #[inline(always)]
    fn update_box(&mut self, bands: [usize; 3], stacks: [usize; 3], summary: &mut RoundSummary<V>) {
        let (band, stack, triads) = (bands[0], stacks[0], &self.triads);
        let allowed = Triads {
            rows: supported(
                triads[band][stack].rows,
                triads[band][stacks[1]].rows,
                triads[band][stacks[2]].rows,
            ),
            columns: supported(
                triads[band][stack].columns,
                triads[bands[1]][stack].columns,
                triads[bands[2]][stack].columns,
            ),
        };
        let mut cells = self.read_box(band, stack);
        let places = narrow(&mut cells, allowed);
        summary.note(&cells, places);
        self.write_box(band, stack, &cells);
        self.triads[band][stack] = summarise(&cells);
    }

    /// The cell to guess in each lane.
    #[inline(always)]
    pub fn choose(&self) -> [u16; N] {
        let mut open = self.triads;
        for (band, boxes) in open.iter_mut().enumerate() {
            for (stack, counts) in boxes.iter_mut().enumerate() {
                *counts = count_open(&self.read_box(band, stack));
            }
        }
        self.best(&open).and(V::splat(INDEX_BITS)).to_array()
    }

    #[inline(always)]
    fn best(&self, open: &[[Triads<V>; 3]; 3]) -> V {
        let mut lines = open[0];
        for (group, lines) in lines.iter_mut().enumerate() {
            for line in 0..3 {
                let [left, centre, right] = &open[group];
                let row_start = V::splat(cell_at(group, 0, line, 0) as u16);
                lines.rows[line] = line_term(
                    [left.rows[line], centre.rows[line], right.rows[line]],
                    row_start,
                );
                let [top, middle, bottom] = [&open[0][group], &open[1][group], &open[2][group]];
                let column = V::splat(cell_at(0, group, 0, line) as u16);
                lines.columns[line] = line_term(
                    [
                        top.columns[line],
                        middle.columns[line],
                        bottom.columns[line],
                    ],
                    column,
                );
            }
        }
        let mut best = V::splat(0);
        for band in 0..3 {
            for stack in 0..3 {
                let through_box = Triads {
                    rows: lines[band].rows,
                    columns: lines[stack].columns,
                };
                best = best.max(best_in_box(
                    &self.read_box(band, stack),
                    open[band][stack],
                    through_box,
                ));
            }
        }
        best
    }

    #[inline(always)]
    fn read_box(&self, band: usize, stack: usize) -> BoxCells<V> {
        let from_corner = &self.cells.as_flattened()[cell_at(band, stack, 0, 0)..][..=PLACES[8]];
        let mut cells = [[from_corner[0]; 3]; 3];
        for (set, place) in cells.as_flattened_mut().iter_mut().zip(PLACES) {
            *set = from_corner[place];
        }
        cells
    }

    #[inline(always)]
    fn write_box(&mut self, band: usize, stack: usize, cells: &BoxCells<V>) {
        let from_corner =
            &mut self.cells.as_flattened_mut()[cell_at(band, stack, 0, 0)..][..=PLACES[8]];
        for (&set, place) in cells.as_flattened().iter().zip(PLACES) {
            from_corner[place] = set;
        }
    }
}
