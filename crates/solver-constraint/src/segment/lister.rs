//! Listing as much of a segment as fits the caps: its batches, or failing that its parts' fillings.

use sudoku_core::set_bits;

use super::geometry::{Segment, SegmentPart};
use super::join::Join;
use super::parts::{Fillings, NoFilling, lacking};
use super::pivots::{expected_batches, expected_fillings};
use super::table::BatchTable;

/// The most batches that a segment's table holds. That is at most 3.4 MB, on a 25x25 grid.
const MOST_BATCHES: usize = 16_384;
/// The most fillings expected of a part that is listed alone.
const MOST_FILLINGS: f64 = 2_048.0;
/// The digits that one listing may try: about a millisecond, after which the time-out is checked.
const MOST_TRIES: u64 = 8 * MOST_BATCHES as u64;

#[derive(Default)]
pub(super) struct SegmentLister {
    /// The filling or batch at hand.
    chosen: Vec<u32>,
    /// The candidates that some filling uses.
    supported: Vec<u32>,
    /// The digits tried, until the caller takes the count.
    pub tried: u64,
}

impl SegmentLister {
    /// Lists a segment's batches in a table, and says whether they fit.
    pub fn list_batches(
        &mut self,
        segment: &Segment<'_>,
        sets: &[u32],
        table: &mut BatchTable,
    ) -> bool {
        if expected_batches(segment, sets) > MOST_BATCHES as f64 {
            return false;
        }
        table.reset(segment.box_.cells().len(), segment.cells(), sets);
        let mut tries = MOST_TRIES;
        for digit in set_bits(sets[segment.pivot]) {
            sets.clone_into(&mut self.chosen);
            let Ok(mut join) = Join::new(segment, digit, &mut self.chosen) else {
                continue;
            };
            while table.batches < MOST_BATCHES && join.advance(&mut self.chosen, &mut tries) {
                table.push(&self.chosen);
            }
        }
        self.tried += MOST_TRIES - tries;
        tries > 0 && table.batches < MOST_BATCHES
    }

    /// Strikes the candidates that no filling of a valid part uses, unless the fillings are too many.
    pub fn narrow_part(
        &mut self,
        part: SegmentPart<'_>,
        sets: &mut [u32],
    ) -> Result<(), NoFilling> {
        if expected_fillings(part, sets) > MOST_FILLINGS {
            return Ok(());
        }
        sets.clone_into(&mut self.chosen);
        self.supported.clear();
        self.supported.resize(sets.len(), 0);
        let mut fillings = Fillings::new(part.cells(), sets);
        fillings.restart(lacking(part, sets));
        let mut tries = MOST_TRIES;
        while fillings.advance(&mut self.chosen, &mut tries) {
            part.cells()
                .for_each(|cell| self.supported[cell] |= self.chosen[cell]);
        }
        self.tried += MOST_TRIES - tries;
        if tries > 0 {
            part.cells()
                .for_each(|cell| sets[cell] = self.supported[cell]);
        }
        let has_a_filling = part.sets(sets).next() != Some(0);
        has_a_filling.then_some(()).ok_or(NoFilling)
    }
}
