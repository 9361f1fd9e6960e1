//! The single kernel: one puzzle in nine vectors, with a box in each lane.

use std::mem::replace;

use sudoku_core::Stop;

use crate::branching::{INDEX_BITS, UNIT, best_in_box, count_open, line_term};
use crate::escalation::{Escalation, SPARSE_OPEN_CELLS};
use crate::frame::{CELLS, CORNERS, Frame, PLACES, box_and_place, cell_at};
use crate::rules::{BoxCells, RoundSummary, Triads, narrow, overfull, summarise, supported};
use crate::task::{Pending, Progress};
use crate::vector::BoxLanes;

/// Past this many guesses a search has enough alternatives waiting to fill a block's lanes.
const MOST_GUESSES: u64 = 2048;

/// A frame in the kernel's layout: by place in the box, then by lane.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct BoxFrame([[u16; 16]; 9]);

impl BoxFrame {
    #[inline(always)]
    fn from_frame<V: BoxLanes>(frame: &Frame) -> BoxFrame {
        let mut places = [[0; 16]; 9];
        for (lanes, place) in places.iter_mut().zip(PLACES) {
            *lanes = V::gather(frame, place).to_array();
        }
        BoxFrame(places)
    }

    /// Inlined under AVX-512, this becomes a `vpextrw` to memory that Bochs 2.7 appears to misplace,
    /// which fails `scripts/check-avx512`.
    #[inline(never)]
    fn in_reading_order(&self) -> Frame {
        let mut frame = Frame::BLANK;
        for (place, lanes) in self.0.iter().enumerate() {
            for band in 0..3 {
                for stack in 0..3 {
                    frame.0[cell_at(band, stack, place / 3, place % 3)] = lanes[4 * band + stack];
                }
            }
        }
        frame
    }

    #[inline(always)]
    fn candidates(&self, cell: u8) -> u16 {
        let (index, place) = box_and_place(cell.into());
        self.0[place][index + index / 3]
    }

    #[inline(always)]
    fn from_vectors<V: BoxLanes>(cells: &BoxCells<V>) -> BoxFrame {
        let mut places = [[0; 16]; 9];
        for (lanes, vector) in places.iter_mut().zip(cells.as_flattened()) {
            *lanes = vector.to_array();
        }
        BoxFrame(places)
    }

    #[inline(always)]
    fn to_vectors<V: BoxLanes>(self) -> BoxCells<V> {
        let mut cells = [[V::splat(0); 3]; 3];
        for (vector, &lanes) in cells.as_flattened_mut().iter_mut().zip(&self.0) {
            *vector = V::from_array(lanes);
        }
        cells
    }
}

/// Where the kernel starts.
pub enum Start<'a> {
    /// Turning them into candidates here, with the backend's instructions, saves a tenth on easy puzzles.
    Givens(&'a [u8; CELLS]),
    /// Searched from the last to the first.
    Stack(&'a [Pending<Frame>]),
}

/// The alternatives still to try, latest last.
pub type Stack = Vec<Pending<BoxFrame>>;

/// [`search`] on one backend.
pub type SingleKernel = fn(Start<'_>, &mut Stack, &mut Progress<'_, '_>) -> Result<(), Stop>;

/// What a long search has left on its stack, from the bottom.
pub fn left_over(stack: &Stack) -> Vec<Pending<Frame>> {
    let convert = |pending: &Pending<BoxFrame>| Pending {
        frame: pending.frame.in_reading_order(),
        cell: pending.cell,
    };
    stack.iter().map(convert).collect()
}

/// Searches until it must stop, or returns `Ok` once the search has run long.
#[inline(always)]
pub fn search<V: BoxLanes>(
    start: Start<'_>,
    stack: &mut Stack,
    progress: &mut Progress<'_, '_>,
) -> Result<(), Stop> {
    stack.clear();
    match start {
        Start::Givens(digits) => {
            let frame = BoxFrame::from_frame::<V>(&Frame::of_givens(digits));
            stack.push(Pending { frame, cell: None });
        }
        Start::Stack(frames) => {
            for &Pending { ref frame, cell } in frames {
                let frame = BoxFrame::from_frame::<V>(frame);
                stack.push(Pending { frame, cell });
            }
        }
    }
    let mut escalation = Escalation::new();
    while progress.counters.guesses < MOST_GUESSES || stack.is_empty() {
        progress.meter.work(1)?;
        let Pending { frame, cell } = stack.last().ok_or(Stop::Exhausted)?;
        let mut cells = frame.to_vectors::<V>();
        let unfinished = cell.filter(|&cell| !frame.candidates(cell).is_power_of_two());
        stack.pop();
        if let Some(cell) = unfinished {
            progress.count_guess()?;
            guess(&mut cells, V::splat(cell.into()), stack);
        }
        if descend(&mut cells, stack, progress)? {
            if progress.wants_digits() {
                BoxFrame::from_vectors(&cells)
                    .in_reading_order()
                    .write_solution(progress.solution);
            }
            progress.count_solution()?;
        } else {
            progress.counters.dead_ends += 1;
            if escalation.is_due(&progress.counters) {
                escalation.escalate(stack, &progress.counters, |it| it.frame.in_reading_order());
            }
        }
    }
    Ok(())
}

/// Propagates and guesses down to a solution, which returns true, or to a dead end.
#[inline(always)]
fn descend<V: BoxLanes>(
    cells: &mut BoxCells<V>,
    stack: &mut Stack,
    progress: &mut Progress<'_, '_>,
) -> Result<bool, Stop> {
    // A grid whose cells all have a candidate never sums to zero, so one round cannot match this.
    let mut checksum = V::splat(0);
    loop {
        let summary = round(cells);
        if !summary.emptied().is_zero() {
            return Ok(false);
        }
        let previous = replace(&mut checksum, summary.checksum);
        if !previous.xor(checksum).is_zero() {
            continue;
        }
        if !summary.claimed_twice().is_zero() {
            return Ok(false);
        }
        if summary.unsolved.is_zero() {
            return Ok(true);
        }
        if progress.counters.guesses == 0 && is_sparse(cells) && !overfull(cells).is_zero() {
            return Ok(false);
        }
        progress.count_guess()?;
        guess(cells, best_cell(cells), stack);
    }
}

/// For each box, the row triads of the other boxes in its band, and the column triads of those in its stack.
#[inline(always)]
fn neighbours<V: BoxLanes>(own: Triads<V>) -> [Triads<V>; 2] {
    let [mut a, mut b] = [own; 2];
    for line in 0..3 {
        [a.rows[line], b.rows[line]] = own.rows[line].others_in_band();
        [a.columns[line], b.columns[line]] = own.columns[line].others_in_stack();
    }
    [a, b]
}

#[inline(always)]
fn round<V: BoxLanes>(cells: &mut BoxCells<V>) -> RoundSummary<V> {
    let own = summarise(cells);
    let [a, b] = neighbours(own);
    let allowed = Triads {
        rows: supported(own.rows, a.rows, b.rows),
        columns: supported(own.columns, a.columns, b.columns),
    };
    let places = narrow(cells, allowed);
    let mut summary = RoundSummary::none();
    summary.note(cells, places);
    summary
}

#[inline(always)]
fn is_sparse<V: BoxLanes>(cells: &BoxCells<V>) -> bool {
    let mut open = V::sum(count_open(cells).rows);
    let [a, b] = open.others_in_band();
    open = V::sum([open, a, b]);
    let [a, b] = open.others_in_stack();
    usize::from(V::sum([open, a, b]).to_array()[0] / UNIT) >= SPARSE_OPEN_CELLS
}

/// The cell to guess, in every lane.
#[inline(always)]
fn best_cell<V: BoxLanes>(cells: &BoxCells<V>) -> V {
    let open = count_open(cells);
    let [a, b] = neighbours(open);
    let best = best_by_box(cells, [open, a, b]);
    best.highest().and(V::splat(INDEX_BITS))
}

/// Leaves a cell its lowest digit, and pushes the frame with its other digits.
#[inline(always)]
fn guess<V: BoxLanes>(cells: &mut BoxCells<V>, cell: V, stack: &mut Stack) {
    // Comparing every place with the choice keeps the cells in registers, as indexing would not.
    let from_corner = cell.sub(V::from_array(CORNERS));
    let mut others = *cells;
    let places = cells
        .as_flattened_mut()
        .iter_mut()
        .zip(others.as_flattened_mut());
    for ((set, other_set), place) in places.zip(PLACES) {
        let chosen = set.where_zero(from_corner.xor(V::splat(place as u16)));
        let higher_digits = chosen.without_lowest_bit();
        *other_set = set.xor(chosen).or(higher_digits);
        *set = set.xor(higher_digits);
    }
    stack.push(Pending {
        frame: BoxFrame::from_vectors(&others),
        cell: Some(cell.to_array()[0] as u8),
    });
}

/// `open` counts the open cells of each box's triads, and then of its [`neighbours`].
#[inline(always)]
fn best_by_box<V: BoxLanes>(cells: &BoxCells<V>, [open, a, b]: [Triads<V>; 3]) -> V {
    let mut lines = open;
    for line in 0..3 {
        let row_start = V::from_array(CORNERS).add(V::splat(9 * line as u16));
        lines.rows[line] = line_term([open.rows[line], a.rows[line], b.rows[line]], row_start);
        lines.columns[line] = line_term(
            [open.columns[line], a.columns[line], b.columns[line]],
            V::splat(line as u16),
        );
    }
    best_in_box(cells, open, lines)
}
