//! Step 3: validating a *part* (a pivot's row, column or box), and listing its *fillings* (the ways
//! to give its cells distinct digits).

use sudoku_core::Shape;

use super::geometry::{Segment, SegmentPart};
use crate::bits::{Overlap, at_most_one};

/// The candidates leave no filling.
#[derive(Debug)]
pub(super) struct NoFilling;

/// Validates a segment's three parts, and cascades their singles until none is left.
pub(super) fn validate(segment: &Segment<'_>, sets: &mut [u32]) -> Result<(), NoFilling> {
    let mut changed = true;
    while changed {
        changed = false;
        for part in segment.parts() {
            changed |= apply_singles(part, sets)?;
        }
    }
    let crowded = segment
        .parts()
        .iter()
        .any(|&part| has_too_few_digits(part, sets));
    if crowded { Err(NoFilling) } else { Ok(()) }
}

/// Passes once over a part, and says whether that struck anything.
fn apply_singles(part: SegmentPart<'_>, sets: &mut [u32]) -> Result<bool, NoFilling> {
    let (mut filled, mut possible) = (Overlap::default(), Overlap::default());
    for set in part.sets(sets) {
        filled.add(if at_most_one(set) { set } else { 0 });
        possible.add(set);
    }
    if filled.twice != 0 || possible.once.trailing_ones() as usize != part.cells().len() {
        return Err(NoFilling);
    }
    let mut changed = false;
    for cell in part.cells() {
        let set = sets[cell];
        let only_here = set & !possible.twice;
        if set == 0 || !at_most_one(only_here) {
            return Err(NoFilling);
        } else if !at_most_one(set) {
            sets[cell] = if only_here == 0 {
                set & !filled.once
            } else {
                only_here
            };
            changed |= sets[cell] != set;
        }
    }
    Ok(changed)
}

/// Whether one candidate set occurs in more cells than it has digits.
fn has_too_few_digits(part: SegmentPart<'_>, sets: &[u32]) -> bool {
    let open = part.sets(sets).filter(|&set| !at_most_one(set));
    open.clone()
        .any(|set| open.clone().filter(|&other| other == set).count() > set.count_ones() as usize)
}

/// A cell of a part, in the course of a listing.
#[derive(Clone, Copy, Debug, Default)]
struct PartCell {
    cell: usize,
    set: u32,
    /// The candidates of this cell and of all later ones.
    reach: u32,
    /// The digits that this cell and the later ones must take.
    wanted: u32,
    untried: u32,
}

/// Lists, one at a time, the ways to give some cells of a valid part distinct digits.
#[derive(Clone, Debug)]
pub(super) struct Fillings {
    /// The cells with several candidates, the tightest first.
    places: [PartCell; Shape::MAX_SIDE],
    length: usize,
    /// The place to move next, until the listing ends.
    depth: Option<usize>,
}

impl Fillings {
    /// A listing that has ended: [`restart`](Fillings::restart) it.
    pub fn new(cells: impl Iterator<Item = usize>, sets: &[u32]) -> Fillings {
        let mut places = [PartCell::default(); Shape::MAX_SIDE];
        let mut length = 0;
        for cell in cells.filter(|&cell| !at_most_one(sets[cell])) {
            (places[length].cell, places[length].set) = (cell, sets[cell]);
            length += 1;
        }
        places[..length].sort_by_key(|place| place.set.count_ones());
        let mut reach = 0;
        for place in places[..length].iter_mut().rev() {
            reach |= place.set;
            place.reach = reach;
        }
        Fillings {
            places,
            length,
            depth: None,
        }
    }

    /// Starts again, to place these digits, which are as many as the cells with several candidates.
    #[inline]
    pub fn restart(&mut self, wanted: u32) {
        self.enter(0, wanted);
        self.depth = Some(0);
    }

    #[inline]
    fn enter(&mut self, depth: usize, wanted: u32) {
        let place = &mut self.places[depth];
        place.wanted = wanted;
        place.untried = if wanted & !place.reach == 0 {
            place.set & wanted
        } else {
            0
        };
    }

    /// Writes the next filling into `chosen`, as a set of one digit for each cell.
    ///
    /// Each digit tried takes one from `tries`. Returns false when the fillings or the tries run out.
    #[inline]
    pub fn advance(&mut self, chosen: &mut [u32], tries: &mut u64) -> bool {
        if self.length == 0 {
            return self.depth.take().is_some();
        }
        let mut depth = self.depth.take();
        while let Some(here) = depth.filter(|_| *tries > 0) {
            let place = &mut self.places[here];
            if place.untried == 0 {
                depth = here.checked_sub(1);
                continue;
            }
            *tries -= 1;
            let digit = place.untried & place.untried.wrapping_neg();
            place.untried ^= digit;
            chosen[place.cell] = digit;
            if here + 1 == self.length {
                self.depth = depth;
                return true;
            }
            let wanted = place.wanted ^ digit;
            self.enter(here + 1, wanted);
            depth = Some(here + 1);
        }
        false
    }
}

/// The digits that a valid part has yet to place.
pub(super) fn lacking(part: SegmentPart<'_>, sets: &[u32]) -> u32 {
    let open = part.sets(sets).filter(|&set| !at_most_one(set));
    open.fold(0, |lacking, set| lacking | set)
}
