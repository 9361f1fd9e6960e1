//! Step 4: joining the fillings of a box, a row and a column into batches.

use super::geometry::{Segment, SegmentPart};
use super::parts::{Fillings, NoFilling, lacking, validate};

/// The rest of a row or column, which takes the digits that the box's filling leaves it.
#[derive(Clone, Debug)]
struct LineRest<'a> {
    fillings: Fillings,
    overlap: SegmentPart<'a>,
    lacking: u32,
}

impl LineRest<'_> {
    /// Writes the first filling that agrees with the box's, if there is one.
    #[inline]
    fn first(&mut self, chosen: &mut [u32], tries: &mut u64) -> bool {
        let taken = self.overlap.sets(chosen).fold(0, |taken, set| taken | set);
        self.fillings.restart(self.lacking & !taken);
        self.fillings.advance(chosen, tries)
    }
}

/// Lists the batches of one candidate of a pivot: for each filling of the box, each of the row
/// that agrees, and for each of those, each of the column.
#[derive(Clone, Debug)]
pub(super) struct Join<'a> {
    box_: Fillings,
    row: LineRest<'a>,
    column: LineRest<'a>,
}

impl<'a> Join<'a> {
    /// Gives the pivot a digit, counted from 0, and validates the segment. The batches will be
    /// written over the candidate sets that this leaves in `sets`.
    pub fn new(
        segment: &Segment<'a>,
        digit: usize,
        sets: &mut [u32],
    ) -> Result<Join<'a>, NoFilling> {
        sets[segment.pivot] = 1 << digit;
        validate(segment, sets)?;
        let mut box_ = Fillings::new(segment.box_.cells(), sets);
        box_.restart(lacking(segment.box_, sets));
        let [row, column] = segment.lines.each_ref().map(|line| LineRest {
            fillings: Fillings::new(line.rest(), sets),
            overlap: line.overlap,
            lacking: lacking(line.whole, sets),
        });
        Ok(Join { box_, row, column })
    }

    /// Writes the next batch, as [`Fillings::advance`] writes a filling.
    #[inline]
    pub fn advance(&mut self, chosen: &mut [u32], tries: &mut u64) -> bool {
        if self.column.fillings.advance(chosen, tries) {
            return true;
        }
        if self.row.fillings.advance(chosen, tries) && self.column.first(chosen, tries) {
            return true;
        }
        while self.box_.advance(chosen, tries) {
            if self.row.first(chosen, tries) && self.column.first(chosen, tries) {
                return true;
            }
        }
        false
    }
}
