//! `constraint`: a depth-first search, and the learner that takes over when that runs long.

mod depth_first;
mod encode;
mod group_table;
mod lanes;
mod masks;
mod matching;

use fearless_simd::Level;
use sudoku_core::{Algorithm, CLASSIC_ONLY, Candidates, Observer, Puzzle, Search, Shape, Stop};

use crate::learn::{Guide, Learner};
use depth_first::{Board, Clues, DepthFirst, Ending};
use encode::Encoder;
use lanes::LaneBoard;
use masks::MaskBoard;

pub(crate) struct Constraint {
    shape: Shape,
    /// The board of the depth-first search, for the shapes that fit in vectors.
    lanes: Option<LaneBoard>,
    /// The board of the other shapes. The learner needs it for any shape, and builds it on demand.
    masks: Option<MaskBoard>,
    depth_first: DepthFirst,
    /// Built when it is first needed, since most puzzles never need it.
    learner: Option<(Encoder, Learner)>,
}

impl Constraint {
    pub fn new(shape: Shape) -> Constraint {
        // A guess costs the learner several times as much as `masks`, and ten times as much as
        // `lanes`. The larger the grid, the more guesses the learner saves.
        let max_dead_ends = match shape.side() {
            ..=9 => 512,
            10..=16 => 2048,
            _ => 8,
        };
        let lanes = (!CLASSIC_ONLY)
            .then(|| LaneBoard::new(shape, Level::new()))
            .flatten();
        Constraint {
            shape,
            masks: lanes.is_none().then(|| MaskBoard::new(shape)),
            lanes,
            depth_first: DepthFirst {
                path: Vec::new(),
                max_dead_ends,
            },
            learner: None,
        }
    }

    fn run<O: Observer>(
        &mut self,
        input: Clues<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        // On a large grid this starts the clock, which would otherwise start milliseconds late.
        search.work(self.shape.cells() as u64 / 4)?;
        let depth_first = &mut self.depth_first;
        let new_board = || MaskBoard::new(self.shape);
        let ending = match &mut self.lanes {
            Some(lanes) if !CLASSIC_ONLY => depth_first.run(lanes, input, search)?,
            _ => depth_first.run(self.masks.get_or_insert_with(new_board), input, search)?,
        };
        if ending == Ending::Exhausted {
            return Ok(());
        }
        let board = self.masks.get_or_insert_with(new_board);
        if let Some(lanes) = &self.lanes {
            let sets: Vec<u32> = lanes.candidates().collect();
            let loaded = board.load(Clues::Marks(&sets), search);
            assert!(loaded.is_ok(), "the lanes have every rule of the masks");
        }
        let (encoder, learner) = self.learner.get_or_insert_default();
        encoder.encode(board, &depth_first.path, &mut learner.formula);
        // A budget of guesses is a measure of a puzzle, on which the generator's seeds depend. So
        // it always gets the same, unguided search. Up to 9x9 no search is long enough to gain.
        let is_guided = search.limits().guesses().is_none() && self.shape.side() > 9;
        learner.run(is_guided.then(|| Guide::new(self.shape)), search)
    }
}

impl Algorithm for Constraint {
    const TRACES: bool = true;

    fn search<O: Observer>(
        &mut self,
        puzzle: Puzzle<'_>,
        search: &mut Search<'_, O>,
    ) -> Result<(), Stop> {
        self.run(Clues::Givens(puzzle), search)
    }

    fn search_candidates<O: Observer>(
        &mut self,
        candidates: Candidates<'_>,
        search: &mut Search<'_, O>,
    ) -> Option<Result<(), Stop>> {
        Some(self.run(Clues::Marks(candidates.sets()), search))
    }
}

#[cfg(test)]
mod tests {
    use sudoku_core::{Engine, Feature};

    use super::*;

    /// The suite's puzzles are too easy to reach the learner, unless it takes over early.
    fn handing_over_after(max_dead_ends: u64) -> Engine {
        let build = move |shape| {
            let mut solver = Constraint::new(shape);
            solver.depth_first.max_dead_ends = max_dead_ends;
            solver
        };
        let features = [Feature::Candidates, Feature::Visit, Feature::Trace];
        Engine::new(&format!("learner-after-{max_dead_ends}"), "", build).with_features(&features)
    }

    sudoku_testkit::conformance!([0, 1].map(handing_over_after));
}
