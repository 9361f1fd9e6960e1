//! The single kernel: one puzzle in nine vectors, with a box in each lane.

use sudoku_core::Stop;

use crate::band_guess::guess_in_band;
use crate::branching::{INDEX_BITS, PAIR_BONUS, best_scores, conjugates, line_conjugates};
use crate::escalation::{EARLY_DEAD_ENDS, Escalation};
use crate::failures::Failures;
use crate::frame::{ALL_DIGITS, CELLS, CORNERS, Frame, PLACES, box_and_place, cell_at};
use crate::rules::{
    BoxCells, Triads, column, narrow, summarise, supported, three_each, tight, unions,
    unsolved_and_claimed_twice,
};
use crate::task::{Effort, Pending};
use crate::turns::{Method, Turn};
use crate::vector::{BoxLanes, align_stack};

/// A frame in the kernel's layout: by place in the box, then by lane.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct BoxFrame([[u16; 16]; 9]);

impl BoxFrame {
    #[inline(always)]
    pub fn from_frame<V: BoxLanes>(frame: &Frame) -> BoxFrame {
        let mut places = [[0; 16]; 9];
        for (lanes, place) in places.iter_mut().zip(PLACES) {
            *lanes = V::gather(frame, place).to_array();
        }
        BoxFrame(places)
    }

    pub fn in_reading_order(&self) -> Frame {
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

    /// Changes a cell's candidates, in the lanes that mirror its box too.
    #[inline]
    pub fn change(&mut self, cell: usize, change: impl Fn(u16) -> u16) {
        let place = box_and_place(cell).1;
        for (set, corner) in self.0[place].iter_mut().zip(CORNERS) {
            if usize::from(corner) + PLACES[place] == cell {
                *set = change(*set);
            }
        }
    }

    #[inline(always)]
    pub fn from_vectors<V: BoxLanes>(cells: BoxCells<V>) -> BoxFrame {
        BoxFrame(bytemuck::cast(cells))
    }

    #[inline(always)]
    pub fn to_vectors<V: BoxLanes>(self) -> BoxCells<V> {
        let mut cells = [[V::splat(0); 3]; 3];
        for (vector, &lanes) in cells.as_flattened_mut().iter_mut().zip(&self.0) {
            *vector = V::from_array(lanes);
        }
        cells
    }
}

impl Pending<BoxFrame> {
    /// Spares the cell of its guess, whose digits are those left to try there.
    fn keep_only(&mut self, allowed: &BoxFrame) {
        let guessed = self.cell.map_or(u16::MAX, u16::from);
        for (place, lanes) in self.frame.0.iter_mut().enumerate() {
            for (lane, set) in lanes.iter_mut().enumerate() {
                let is_spared = CORNERS[lane] + PLACES[place] as u16 == guessed;
                *set &= allowed.0[place][lane] | (ALL_DIGITS * u16::from(is_spared));
            }
        }
    }
}

/// Where the kernel starts.
pub enum Start<'a> {
    /// Turning them into candidates here, with the backend's instructions, saves a tenth on easy puzzles.
    Givens(&'a [u8; CELLS]),
    Marks(&'a Frame),
    /// What a lane or another kernel has left on the stack.
    LeftOver,
}

/// The alternatives still to try, latest last.
pub type Stack = Vec<Pending<BoxFrame>>;

/// What a search keeps from one call of a kernel to the next.
pub struct Frames {
    pub turn: Turn,
    pub stack: Stack,
    /// The node at which a kernel last made a search's first guess.
    pub first_guess: BoxFrame,
}

impl Frames {
    pub fn new() -> Frames {
        Frames {
            turn: Turn::PLAIN,
            // Each guess of a cell on the stack has closed one.
            stack: Stack::with_capacity(CELLS),
            first_guess: BoxFrame([[0; 16]; 9]),
        }
    }

    pub fn keep_only(&mut self, allowed: &BoxFrame) {
        self.stack.iter_mut().for_each(|it| it.keep_only(allowed));
    }

    /// What a long search has left on its stack, from the bottom.
    pub fn left_over(&self) -> Vec<Pending<Frame>> {
        let convert = |pending: &Pending<BoxFrame>| Pending {
            frame: pending.frame.in_reading_order(),
            cell: pending.cell,
        };
        // Hidden subsets can empty a cell, which a node would fill again.
        let is_alive = |pending: &Pending<Frame>| !pending.frame.0[..CELLS].contains(&0);
        self.stack.iter().map(convert).filter(is_alive).collect()
    }
}

/// Why the kernel has returned with alternatives on the stack.
pub enum Pause {
    /// It has met [`EARLY_DEAD_ENDS`].
    ForSubsets,
    RanLong,
}

/// [`search`] on one backend. A `Start` by value would be copied on the way, at a tenth of an easy puzzle's time.
pub type SingleKernel = fn(&Start<'_>, &mut Frames, &mut Effort<'_, '_>) -> Result<Pause, Stop>;

/// Searches until it must stop or pause. It `ADAPTS` for every [`Method`] but the plain one.
#[inline(always)]
pub fn search<V: BoxLanes, const ADAPTS: bool>(
    start: &Start<'_>,
    Frames {
        turn,
        stack,
        first_guess,
    }: &mut Frames,
    progress: &mut Effort<'_, '_>,
) -> Result<Pause, Stop> {
    align_stack::<V>();
    match *start {
        Start::LeftOver => {}
        Start::Givens(digits) => {
            stack.clear();
            let frame = BoxFrame(bytemuck::cast(V::of_givens(digits)));
            stack.push(Pending::whole(frame));
        }
        Start::Marks(frame) => {
            stack.clear();
            stack.push(Pending::whole(BoxFrame::from_frame::<V>(frame)));
        }
    }
    let (mut escalation, mut failures) = (Escalation::new(), Failures::new());
    let Turn(method, last_guess) = if ADAPTS { *turn } else { Turn::PLAIN };
    while progress.counters.guesses < last_guess || stack.is_empty() {
        progress.meter.work(1)?;
        let Pending { frame, cell } = stack.last().ok_or(Stop::Exhausted)?;
        let mut cells = frame.to_vectors::<V>();
        if let Some(cell) = *cell {
            let is_pair = frame.candidates(cell).count_ones() == 2;
            let score = u16::from(cell) + PAIR_BONUS * u16::from(is_pair);
            progress.count_guess()?;
            stack.pop();
            guess(&mut cells, V::splat(score), V::splat(0), None, stack);
        } else {
            stack.pop();
        }
        if descend::<V, ADAPTS>(
            &mut cells,
            method,
            stack,
            first_guess,
            &mut failures,
            progress,
        )? {
            if progress.wants_digits() {
                V::write_solution(bytemuck::cast(cells), progress.solution);
            }
            progress.count_solution()?;
        } else {
            progress.counters.dead_ends += 1;
            if progress.counters.dead_ends == EARLY_DEAD_ENDS && !stack.is_empty() {
                return Ok(Pause::ForSubsets);
            }
            if escalation.is_due(&progress.counters) {
                escalation.escalate(stack, &progress.counters, |it| it.frame.in_reading_order());
                if !ADAPTS {
                    break;
                }
            }
        }
    }
    Ok(Pause::RanLong)
}

/// Propagates and guesses down to a solution, which returns true, or to a dead end.
#[inline(always)]
fn descend<V: BoxLanes, const ADAPTS: bool>(
    cells: &mut BoxCells<V>,
    method: Method,
    stack: &mut Stack,
    first_guess: &mut BoxFrame,
    failures: &mut Failures<V>,
    progress: &mut Effort<'_, '_>,
) -> Result<bool, Stop> {
    while propagate::<V, ADAPTS>(cells, failures) {
        // Otherwise every round saves values that only the code below would use again.
        *cells = std::hint::black_box(*cells);
        let (unsolved, claimed_twice) = unsolved_and_claimed_twice(cells);
        if is_dead::<V, ADAPTS>(claimed_twice, failures) {
            return Ok(false);
        }
        if unsolved.is_zero() {
            return Ok(true);
        }
        let own = unions(cells);
        if !tight(own).is_zero() {
            let (allowed, dead) = three_each(own);
            if is_dead::<V, ADAPTS>(dead.or(narrow(cells, allowed)), failures) {
                break;
            }
            continue;
        }
        if progress.counters.guesses == 0 {
            *first_guess = BoxFrame::from_vectors(*cells);
        }
        progress.count_guess()?;
        if let Method::InBands(freedom) = method {
            let other = guess_in_band(cells, own, freedom);
            stack.push(Pending::whole(BoxFrame::from_vectors(other)));
            continue;
        }
        let conjugates = conjugates(cells);
        if ADAPTS {
            let favoured = shared_conjugates(cells, conjugates);
            let scores = failures.keep_best(best_scores(cells, conjugates, Some(&favoured)));
            guess(cells, scores.highest(), conjugates, Some(&favoured), stack);
        } else {
            let scores = best_scores(cells, conjugates, None);
            guess(cells, scores.highest(), conjugates, None, stack);
        }
    }
    Ok(false)
}

/// Whether a box is flagged, which a search that `ADAPTS` records.
#[inline(always)]
fn is_dead<V: BoxLanes, const ADAPTS: bool>(flags: V, failures: &mut Failures<V>) -> bool {
    let is_dead = !flags.is_zero();
    if ADAPTS && is_dead {
        failures.record(flags);
    }
    is_dead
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

/// Runs rounds to the fixed point, which returns true, or to a dead end.
#[inline(always)]
pub fn propagate<V: BoxLanes, const ADAPTS: bool>(
    cells: &mut BoxCells<V>,
    failures: &mut Failures<V>,
) -> bool {
    let mut own = summarise(cells);
    loop {
        let [a, b] = neighbours(own);
        let allowed = Triads {
            rows: supported(own.rows, a.rows, b.rows),
            columns: supported(own.columns, a.columns, b.columns),
        };
        let checksum = allowed.checksum();
        if is_dead::<V, ADAPTS>(narrow(cells, allowed), failures) {
            return false;
        }
        own = summarise(cells);
        // The allowed triads all support each other. So if the cells struck none of them, another
        // round would change nothing.
        if own.checksum().xor(checksum).is_zero() {
            return true;
        }
    }
}

/// In each cell that has several, the digits with two places in its box, its row or its column.
///
/// The rules do not see a hidden pair, and its cells have too many candidates for the plain score.
#[inline(always)]
fn shared_conjugates<V: BoxLanes>(cells: &BoxCells<V>, in_box: V) -> BoxCells<V> {
    let once = unions(cells);
    let twice = Triads {
        rows: array!(3, |line| V::majority(cells[line])),
        columns: array!(3, |line| V::majority(column(cells, line))),
    };
    let ([a, b], [c, d]) = (neighbours(once), neighbours(twice));
    let (once, twice) = ([once, a, b], [twice, c, d]);
    let rows = array!(3, |line| line_conjugates(
        array!(3, |at| once[at].rows[line]),
        array!(3, |at| twice[at].rows[line])
    ));
    let columns = array!(3, |line| line_conjugates(
        array!(3, |at| once[at].columns[line]),
        array!(3, |at| twice[at].columns[line])
    ));
    array!(3, |row| array!(3, |line| {
        let digits = cells[row][line].and(V::union([in_box, rows[row], columns[line]]));
        digits.where_nonzero(digits.without_lowest_bit())
    }))
}

/// Places a digit in the cell that has this score, and pushes the frame without it. The digit is
/// the lowest, or in a cell with over two, the lowest conjugate, which then takes its other place,
/// or else the lowest that is `favoured`.
#[inline(always)]
fn guess<V: BoxLanes>(
    cells: &mut BoxCells<V>,
    score: V,
    conjugates: V,
    favoured: Option<&BoxCells<V>>,
    stack: &mut Stack,
) {
    // Comparing every place with the choice keeps the cells in registers, as indexing would not.
    let from_corner = score.and(V::splat(INDEX_BITS)).sub(V::from_array(CORNERS));
    let sets = cells.as_flattened_mut();
    let chosen = array!(9, |place| {
        sets[place].where_zero(from_corner.xor(V::splat(PLACES[place] as u16)))
    });
    let digits = V::union(array!(3, |row| V::union(chosen.as_chunks().0[row])));
    let past_second = digits.without_lowest_bit().without_lowest_bit();
    let moved = digits
        .and(conjugates)
        .where_nonzero(past_second)
        .lowest_bit();
    let mut first = digits;
    if let Some(favoured) = favoured {
        let mut found = V::splat(0);
        for (&digits, &chosen) in favoured.as_flattened().iter().zip(&chosen) {
            found = found.or(digits.and(chosen).where_nonzero(past_second));
        }
        first = found.or(digits.where_zero(found));
    }
    let placed = moved.or(first.lowest_bit().where_zero(moved));
    // The last digit leaves the rest of the box, so that the frame is exactly what a lane would push.
    let last = digits.without_lowest_bit().where_zero(past_second);
    let mut others = [[0; 16]; 9];
    for place in 0..9 {
        let other = (sets[place].without(last)).xor(chosen[place].and(placed.or(last)));
        let rivals = V::splat(ALL_DIGITS)
            .xor(moved)
            .where_nonzero(other.and(moved));
        others[place] = other.without(rivals).to_array();
        sets[place] = sets[place].xor(chosen[place].without(placed));
    }
    let score = score.to_array()[0];
    stack.push(Pending {
        frame: BoxFrame(others),
        cell: (score < PAIR_BONUS).then_some((score & INDEX_BITS) as u8),
    });
}
