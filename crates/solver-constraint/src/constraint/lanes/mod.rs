//! A board of up to 16x16 in SIMD vectors: a vector for each place of a box, and a box in each lane.
//!
//! ```text
//!                box 1   box 2   ...  box 16
//! top left       r1c1    r1c5    ...  r13c13      each a 16-bit set of candidates
//! ...
//! bottom right   r4c4    r4c8    ...  r16c16
//! ```
//!
//! A smaller grid leaves its spare lanes empty. The results are the same on every CPU.

mod choice;
mod rules;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};
use sudoku_core::{Observer, Search, Shape};

use super::depth_first::{Board, Clues, DeadEnd, Guess};
use choice::CellActivity;
use rules::{ApplyRules, Propagation};

const LANES: usize = 16;

/// A word for each cell, by place and lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct CellVectors([[u16; LANES]; LANES]);

impl CellVectors {
    const EMPTY: CellVectors = CellVectors([[0; LANES]; LANES]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, place: usize) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0[place])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, place: usize, words: u16x16<S>) {
        words.store_array(&mut self.0[place]);
    }

    #[inline]
    fn get(&self, slot: u8) -> u16 {
        self.0.as_flattened()[usize::from(slot)]
    }

    #[inline]
    fn get_mut(&mut self, slot: u8) -> &mut u16 {
        &mut self.0.as_flattened_mut()[usize::from(slot)]
    }
}

pub(super) struct LaneBoard {
    level: Level,
    apply_rules: ApplyRules,
    /// For each cell, its *slot* in the vectors: `place * LANES + lane`.
    slots: Vec<u8>,
    /// For each slot, its cell.
    cells: [u8; LANES * LANES],
    sets: CellVectors,
    state: Propagation,
    /// The sets at the start, and then before each guess. Those past `depth` are taken back.
    saved: Vec<CellVectors>,
    depth: usize,
    /// The index of the saved sets that `sets` came from.
    origin: usize,
    activity: CellActivity,
    /// The sets as a trace last saw them.
    shown: CellVectors,
}

impl LaneBoard {
    /// `None` for the shapes that do not run on vectors.
    pub fn new(shape: Shape, level: Level) -> Option<LaneBoard> {
        let apply_rules = rules::for_shape(shape)?;
        let (rows, columns) = (shape.box_rows(), shape.box_columns());
        let slot = |cell| {
            let place = shape.row_of(cell) % rows * columns + shape.column_of(cell) % columns;
            (place * LANES + shape.box_of(cell)) as u8
        };
        let slots: Vec<u8> = (0..shape.cells()).map(slot).collect();
        let mut cells = [0; LANES * LANES];
        for (cell, &slot) in slots.iter().enumerate() {
            cells[usize::from(slot)] = cell as u8;
        }
        Some(LaneBoard {
            level,
            apply_rules,
            slots,
            cells,
            sets: CellVectors::EMPTY,
            state: Propagation::Changing,
            saved: Vec::new(),
            depth: 0,
            origin: 0,
            activity: CellActivity::new(shape.side()),
            shown: CellVectors::EMPTY,
        })
    }

    /// The candidates of each cell.
    pub fn candidates(&self) -> impl Iterator<Item = u32> {
        self.slots.iter().map(|&slot| self.sets.get(slot).into())
    }

    /// Tells a trace of the cells that these sets fill or clear.
    fn show<O: Observer>(&mut self, sets: CellVectors, search: &mut Search<'_, O>) {
        for (cell, &slot) in self.slots.iter().enumerate() {
            let set = sets.get(slot);
            let was_filled = self.shown.get(slot).is_power_of_two();
            match (was_filled, set.is_power_of_two()) {
                (false, true) => search.deduce(cell, set.trailing_zeros() as u8 + 1),
                (true, false) => search.retreat(cell),
                _ => {}
            }
        }
        self.shown = sets;
    }
}

impl Board for LaneBoard {
    fn load<O: Observer>(
        &mut self,
        input: Clues<'_>,
        _: &mut Search<'_, O>,
    ) -> Result<(), DeadEnd> {
        let mut store = |(&slot, set): (&u8, u32)| *self.sets.get_mut(slot) = set as u16;
        let slots = self.slots.iter();
        match input {
            Clues::Givens(puzzle) => slots.zip(puzzle.candidate_sets()).for_each(store),
            Clues::Marks(sets) => slots.zip(sets).for_each(|(slot, &set)| store((slot, set))),
        }
        if O::TRACING {
            self.shown = self.sets;
        }
        self.saved.clear();
        self.saved.push(self.sets);
        (self.depth, self.origin) = (0, 0);
        self.activity.clear();
        Ok(())
    }

    fn propagate<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), DeadEnd> {
        loop {
            let before = O::TRACING.then_some(self.sets);
            self.state = (self.apply_rules)(self.level, &mut self.sets, O::TRACING);
            if self.state == Propagation::DeadEnd {
                break;
            }
            // A round's singles may clash with each other, so they wait until the next one passes them.
            if let Some(sets) = before {
                self.show(sets, search);
            }
            if self.state != Propagation::Changing {
                return Ok(());
            }
        }
        dispatch!(self.level, simd => self.activity.note_dead_end(simd, &self.saved[self.origin], &self.sets));
        Err(DeadEnd)
    }

    fn is_full(&self) -> bool {
        self.state == Propagation::Solved
    }

    fn write_solution(&self, grid: &mut [u8]) {
        for (digit, set) in grid.iter_mut().zip(self.candidates()) {
            *digit = set.trailing_zeros() as u8 + 1;
        }
    }

    fn choose(&self) -> Guess {
        let (place, lane) = dispatch!(self.level, simd => self.activity.choose(simd, &self.sets));
        let cell = usize::from(self.cells[place * LANES + lane]);
        (cell, self.sets.0[place][lane].trailing_zeros() as usize)
    }

    fn guess(&mut self, (cell, digit): Guess) {
        self.depth += 1;
        self.saved.truncate(self.depth);
        self.saved
            .extend_from_slice(std::slice::from_ref(&self.sets));
        self.origin = self.depth;
        *self.sets.get_mut(self.slots[cell]) = 1 << digit;
        *self.shown.get_mut(self.slots[cell]) = 1 << digit;
    }

    fn restore<O: Observer>(&mut self, search: &mut Search<'_, O>) {
        (self.origin, self.depth) = (self.depth, self.depth - 1);
        self.sets = self.saved[self.origin];
        if O::TRACING {
            self.show(self.sets, search);
        }
    }

    fn strike(&mut self, (cell, digit): Guess) {
        self.activity.note_refuted(self.slots[cell]);
        *self.sets.get_mut(self.slots[cell]) ^= 1 << digit;
    }
}
