//! The single kernel: one puzzle in nine vectors, with a box in each lane.

use std::mem::replace;

use sudoku_core::{Limits, Meter, Outcome, Stop, Visitor};

use crate::branching::{INDEX_BITS, best_in_box, count_open, line_term};
use crate::escalation;
use crate::frame::{CELLS, CORNERS, Frame, PLACES, cell_at};
use crate::rules::{BoxCells, RoundSummary, Triads, narrow, summarise, supported};
use crate::task::{Counters, Task};
use crate::vector::BoxLanes;

/// A frame in the kernel's layout: by place in the box, then by lane.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct BoxFrame([[u16; 16]; 9]);

impl BoxFrame {
    #[inline(always)]
    fn from_frame<V: BoxLanes>(frame: &Frame) -> BoxFrame {
        let mut places = [[0; 16]; 9];
        for (lanes, place) in places.iter_mut().zip(PLACES) {
            *lanes = V::gather(frame, place).to_array();
        }
        BoxFrame(places)
    }

    #[inline(always)]
    fn to_frame(self) -> Frame {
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

/// What the kernel needs to carry a search on to its end.
pub struct Run<'a, 'v> {
    start: &'a [Frame],
    stack: &'a mut Vec<BoxFrame>,
    counters: Counters,
    limits: &'a Limits,
    solution: &'a mut [u8],
    visitor: Option<Visitor<'v>>,
}

/// The kernel on one backend, with its scratch memory.
pub struct Single {
    search: fn(&mut Run<'_, '_>) -> Stop,
    stack: Vec<BoxFrame>,
}

impl Single {
    pub fn new(search: fn(&mut Run<'_, '_>) -> Stop) -> Single {
        Single {
            search,
            stack: Vec::with_capacity(CELLS + 1),
        }
    }

    /// Carries a task on to its end. With a visitor, `solution` receives each solution in turn.
    pub fn finish(
        &mut self,
        task: &Task,
        limits: &Limits,
        solution: &mut [u8],
        visitor: Option<Visitor<'_>>,
    ) -> Outcome {
        let mut run = Run {
            start: &task.stack,
            stack: &mut self.stack,
            counters: task.counters,
            limits,
            solution,
            visitor,
        };
        let stop = (self.search)(&mut run);
        run.counters.outcome(stop)
    }
}

/// Searches every frame of the run's stack, from the top.
#[inline(always)]
pub fn search<V: BoxLanes>(run: &mut Run<'_, '_>) -> Stop {
    run.stack.clear();
    for frame in run.start {
        run.stack.push(BoxFrame::from_frame::<V>(frame));
    }
    let mut meter = Meter::new(run.limits);
    while let Some(frame) = run.stack.pop() {
        if let Err(stop) = descend::<V>(frame.to_vectors(), run, &mut meter) {
            return stop;
        }
    }
    Stop::Exhausted
}

/// Propagates and guesses down to a dead end or a solution.
#[inline(always)]
fn descend<V: BoxLanes>(
    mut cells: BoxCells<V>,
    run: &mut Run<'_, '_>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    meter.work(1)?;
    // A grid whose cells all have a candidate never sums to zero, so one round cannot match this.
    let mut checksum = V::splat(0);
    loop {
        let summary = round(&mut cells);
        if !summary.emptied().is_zero() {
            return run.dead_end();
        }
        if !replace(&mut checksum, summary.checksum)
            .xor(checksum)
            .is_zero()
        {
            continue;
        }
        if !summary.claimed_twice().is_zero() {
            return run.dead_end();
        }
        if summary.unsolved.is_zero() {
            return run.solution(BoxFrame::from_vectors(&cells));
        }
        run.counters.count_guess(run.limits)?;
        let others = guess(&mut cells);
        run.stack.push(BoxFrame::from_vectors(&others));
    }
}

impl Run<'_, '_> {
    #[inline(always)]
    fn dead_end(&mut self) -> Result<(), Stop> {
        self.counters.dead_ends += 1;
        if escalation::is_due(&self.counters) {
            escalation::escalate(self.stack, &self.counters, |frame| frame.to_frame());
        }
        Ok(())
    }

    #[inline(always)]
    fn solution(&mut self, frame: BoxFrame) -> Result<(), Stop> {
        if self.counters.solutions == 0 || self.visitor.is_some() {
            frame.to_frame().write_solution(self.solution);
        }
        let within_limit = self.counters.count_solution(self.limits);
        match self.visitor.as_mut().map(|visitor| visitor(self.solution)) {
            Some(flow) if flow.is_break() => Err(Stop::Cancelled),
            _ => within_limit,
        }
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

/// Leaves the best cell its lowest digit, and returns the cells with its other digits instead.
#[inline(always)]
fn guess<V: BoxLanes>(cells: &mut BoxCells<V>) -> BoxCells<V> {
    let corners = V::from_array(CORNERS);
    let open = count_open(cells);
    let [a, b] = neighbours(open);
    let best = best_by_box(cells, [open, a, b]);
    // Comparing every place with the choice keeps the cells in registers, as indexing would not.
    let from_corner = best.highest().and(V::splat(INDEX_BITS)).sub(corners);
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
    others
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
