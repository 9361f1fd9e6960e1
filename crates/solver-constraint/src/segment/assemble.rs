//! Step 5: one batch for each pivot, such that all agree.

use sudoku_core::{Algorithm, Candidates, Observer, Puzzle, Search, Shape, Stop, set_bits};

use super::geometry::Geometry;
use super::lister::SegmentLister;
use super::parts::{NoFilling, validate};
use super::pivots::choose_pivots;
use super::table::{BatchTable, Survivors};
use crate::bits::at_most_one;

/// Digits tried in a listing in about the time of a unit of [`Search::work`].
const TRIES_PER_WORK: u64 = 256;

/// The search under some number of guesses. Sets of segments are masks of their pivots' numbers.
#[derive(Default)]
struct SearchLevel {
    sets: Vec<u32>,
    /// The segments whose tables hold their batches.
    listed: u32,
    survivors: Vec<Survivors>,
    /// The cell and the digit, from 0, of the guess that leads to the next level.
    guess: (usize, usize),
    /// How many cells were filled before that guess.
    filled: usize,
}

impl SearchLevel {
    fn batches(&self, segment: usize) -> Option<u64> {
        (self.listed >> segment & 1 == 1).then(|| self.survivors[segment].count())
    }

    fn copy_from(&mut self, other: &SearchLevel) {
        self.sets.clone_from(&other.sets);
        self.listed = other.listed;
        self.survivors
            .resize_with(other.survivors.len(), Survivors::default);
        for segment in set_bits(other.listed) {
            self.survivors[segment].copy_from(&other.survivors[segment]);
        }
    }
}

pub(crate) struct Assembler {
    geometry: Geometry,
    pivots: Vec<usize>,
    /// For each cell, the segments that hold it.
    segments_of: Vec<u32>,
    /// The batches of each segment. A table made under a guess is made anew once that is taken back.
    tables: Vec<BatchTable>,
    /// For each segment, the dead ends that it found, plus one.
    failures: Vec<u64>,
    lister: SegmentLister,
    now: SearchLevel,
    /// The first `depth` of these are the levels to return to. The others keep their memory.
    earlier: Vec<SearchLevel>,
    depth: usize,
    /// The segments in which a candidate was struck since they were last revised.
    stale: u32,
    /// The candidate sets as they were before a revision. At first they are the puzzle's.
    before: Vec<u32>,
    /// The cells filled, in order.
    filled: Vec<usize>,
}

impl Assembler {
    pub fn new(shape: Shape) -> Assembler {
        Assembler {
            geometry: Geometry::new(shape),
            pivots: Vec::new(),
            segments_of: vec![0; shape.cells()],
            tables: (0..shape.side()).map(|_| BatchTable::default()).collect(),
            failures: vec![1; shape.side()],
            lister: SegmentLister::default(),
            now: SearchLevel::default(),
            earlier: Vec::new(),
            depth: 0,
            stale: 0,
            before: Vec::new(),
            filled: Vec::new(),
        }
    }

    fn run<O: Observer>(&mut self, search: &mut Search<'_, O>) -> Result<(), Stop> {
        // On a large grid this starts the clock before the pivots are chosen.
        search.work(self.geometry.shape.cells() as u64 / 4)?;
        self.load(search);
        loop {
            if self.propagate(search)?.is_err() {
                search.dead_end();
            } else if let Some((segment, cell)) = self.tightest_choice() {
                self.guess(segment, cell, search)?;
                continue;
            } else {
                search.solution(|grid| {
                    for (digit, set) in grid.iter_mut().zip(&self.now.sets) {
                        *digit = set.trailing_zeros() as u8 + 1;
                    }
                })?;
            }
            if self.depth == 0 {
                return Ok(());
            }
            self.backtrack(search);
        }
    }

    /// Steps 1 and 2.
    fn load<O: Observer>(&mut self, search: &mut Search<'_, O>) {
        self.now.sets.clone_from(&self.before);
        self.geometry
            .strike_givens(&self.before, &mut self.now.sets);
        choose_pivots(&self.geometry, &self.now.sets, &mut self.pivots);
        self.segments_of.fill(0);
        for (segment, &pivot) in self.pivots.iter().enumerate() {
            let cells = self.geometry.segment(pivot).cells();
            cells.for_each(|cell| self.segments_of[cell] |= 1 << segment);
        }
        self.now.listed = 0;
        self.now
            .survivors
            .resize_with(self.pivots.len(), Survivors::default);
        self.failures.fill(1);
        self.depth = 0;
        self.filled.clear();
        self.note_changes(search);
        self.stale = (1 << self.pivots.len()) - 1;
    }

    /// Revises stale segments in turn until all agree, the listed ones first as they cost less.
    fn propagate<O: Observer>(
        &mut self,
        search: &mut Search<'_, O>,
    ) -> Result<Result<(), NoFilling>, Stop> {
        let mut last = self.pivots.len();
        while self.stale != 0 {
            let listed = self.stale & self.now.listed;
            let due = if listed == 0 { self.stale } else { listed };
            last = set_bits(due)
                .find(|&segment| segment > last)
                .unwrap_or(due.trailing_zeros() as usize);
            self.before.clone_from(&self.now.sets);
            let result = self.revise(last);
            let tried = std::mem::take(&mut self.lister.tried);
            search.work(1 + tried / TRIES_PER_WORK)?;
            if O::TRACING {
                let batches = result.as_ref().map_or(Some(0), |()| self.now.batches(last));
                search.segment(self.pivots[last], batches);
            }
            if result.is_err() {
                self.failures[last] += 1;
                return Ok(result);
            }
            self.note_changes(search);
            self.stale &= !(1 << last);
        }
        Ok(Ok(()))
    }

    /// Strikes the candidates that one segment does not support.
    fn revise(&mut self, index: usize) -> Result<(), NoFilling> {
        let (sets, listed) = (&mut self.now.sets, &mut self.now.listed);
        let (table, survivors) = (&mut self.tables[index], &mut self.now.survivors[index]);
        if *listed >> index & 1 == 0 {
            let segment = self.geometry.segment(self.pivots[index]);
            validate(&segment, sets)?;
            if !self.lister.list_batches(&segment, sets, table) {
                return segment.parts().into_iter().try_for_each(|part| {
                    self.lister.narrow_part(part, sets)?;
                    validate(&segment, sets)
                });
            }
            table.start(sets, survivors);
            *listed |= 1 << index;
        }
        table.revise(survivors, sets)
    }

    /// Marks the segments of the cells that differ from `before`, and reports those now filled.
    fn note_changes<O: Observer>(&mut self, search: &mut Search<'_, O>) {
        for cell in 0..self.before.len() {
            if self.now.sets[cell] != self.before[cell] {
                self.note_change(cell, search);
            }
        }
    }

    fn note_change<O: Observer>(&mut self, cell: usize, search: &mut Search<'_, O>) {
        self.stale |= self.segments_of[cell];
        let set = self.now.sets[cell];
        if set.is_power_of_two() {
            self.filled.push(cell);
            search.deduce(cell, set.trailing_zeros() as u8 + 1);
        }
    }

    /// A segment and its cell with the fewest candidates. Segments that often fail go first, so
    /// that the search does not dwell on choices that have nothing to do with its dead ends.
    fn tightest_choice(&self) -> Option<(usize, usize)> {
        let sets = &self.now.sets;
        let choices = self
            .pivots
            .iter()
            .enumerate()
            .filter_map(|(segment, &pivot)| {
                let cells = self.geometry.segment(pivot).cells();
                let free = cells.filter(|&cell| !at_most_one(sets[cell]));
                let (candidates, cell) = free.map(|cell| (sets[cell].count_ones(), cell)).min()?;
                let batches = self.now.batches(segment).unwrap_or(u64::MAX);
                let rank = (u64::from(candidates) << 32) / self.failures[segment];
                Some((rank, batches, segment, cell))
            });
        choices.min().map(|(_, _, segment, cell)| (segment, cell))
    }

    fn guess<O: Observer>(
        &mut self,
        segment: usize,
        cell: usize,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        let digit = self.now.sets[cell].trailing_zeros() as usize;
        search.segment(self.pivots[segment], self.now.batches(segment));
        search.guess(cell, digit as u8 + 1)?;
        if self.earlier.len() == self.depth {
            self.earlier.push(SearchLevel::default());
        }
        let saved = &mut self.earlier[self.depth];
        saved.copy_from(&self.now);
        (saved.guess, saved.filled) = ((cell, digit), self.filled.len());
        self.depth += 1;
        self.now.sets[cell] = 1 << digit;
        self.filled.push(cell);
        self.stale = self.segments_of[cell];
        Ok(())
    }

    /// Takes back the last guess, and strikes it.
    fn backtrack<O: Observer>(&mut self, search: &mut Search<'_, O>) {
        self.depth -= 1;
        std::mem::swap(&mut self.now, &mut self.earlier[self.depth]);
        for cell in self.filled.drain(self.now.filled..).rev() {
            search.retreat(cell);
        }
        let (cell, digit) = self.now.guess;
        self.now.sets[cell] &= !(1 << digit);
        self.stale = 0;
        self.note_change(cell, search);
    }
}

impl Algorithm for Assembler {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        self.before.clear();
        self.before.extend(puzzle.candidate_sets());
        self.run(search)
    }

    fn search_candidates<O: Observer>(
        &mut self,
        candidates: Candidates<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        candidates.sets().clone_into(&mut self.before);
        Some(self.run(search))
    }
}
