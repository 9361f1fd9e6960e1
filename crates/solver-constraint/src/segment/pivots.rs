//! Step 2: the pivots that promise the fewest batches.

use sudoku_core::Shape;

use super::geometry::{Geometry, Segment, SegmentPart};

/// Roughly how many fillings a part has: Bregman's bound, whose factor for a cell is close to a
/// straight line. Plain arithmetic, unlike `powf`, gives the same pivots on every machine.
pub(super) fn expected_fillings(part: SegmentPart<'_>, sets: &[u32]) -> f64 {
    let factor = |set: u32| 0.6 + 0.4 * f64::from(set.count_ones());
    part.sets(sets).map(factor).product()
}

/// Roughly how many batches a segment has: its parts' fillings, by the chance that they agree.
pub(super) fn expected_batches(segment: &Segment<'_>, sets: &[u32]) -> f64 {
    let fillings = segment.parts().map(|part| expected_fillings(part, sets));
    let shared = segment
        .lines
        .iter()
        .flat_map(|line| line.overlap.sets(sets));
    let ways: f64 = shared
        .map(|set| f64::from(set.count_ones().max(1)))
        .product();
    fillings.iter().product::<f64>() / ways
}

/// Puts one pivot in each box, on distinct rows and columns, in the order of the boxes.
///
/// From a fixed pattern, two pivots of a band swap rows, or two of a stack swap columns, for as
/// long as that lowers the batches expected.
pub(super) fn choose_pivots(geometry: &Geometry, sets: &[u32], pivots: &mut Vec<usize>) {
    let shape = geometry.shape;
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let mut expected = [0.0; Shape::MAX_SIDE * Shape::MAX_SIDE];
    for (cell, slot) in expected[..shape.cells()].iter_mut().enumerate() {
        *slot = expected_batches(&geometry.segment(cell), sets);
    }
    pivots.clear();
    pivots.extend((0..side).map(|box_| box_ * side + box_ % height * width + box_ / height));
    let mut improved = true;
    while improved {
        improved = false;
        for (a, b) in (0..side).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let at = |row_of: usize, column_of: usize| {
                shape.row_of(pivots[row_of]) * side + shape.column_of(pivots[column_of])
            };
            let swapped = if a / height == b / height {
                (at(b, a), at(a, b))
            } else if a % height == b % height {
                (at(a, b), at(b, a))
            } else {
                continue;
            };
            if expected[swapped.0] + expected[swapped.1] < expected[pivots[a]] + expected[pivots[b]]
            {
                (pivots[a], pivots[b]) = swapped;
                improved = true;
            }
        }
    }
}
