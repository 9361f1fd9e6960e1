//! Several lanes on one puzzle, once no puzzle is waiting for a lane.
//!
//! An idle lane takes the oldest alternative from a busy lane's stack, and each lane adds its
//! counters to the puzzle's outcome. A search that runs to its end, with at most one solution, has
//! the same solution and the same sums in any order. Any other search starts again, alone. So
//! sharing changes no answer, no first solution and no counter.

use sudoku_core::Stop;

use super::{BatchCall, Lanes, Searches};
use crate::block::LaneSet;
use crate::escalation::EARLY_DEAD_ENDS;
use crate::task::Counters;

/// The oldest alternative under a deep stack is a large part, which is worth the cost of moving it.
const DEPTHS_TO_SHARE: [u16; 3] = [3, 2, 1];

impl Lanes {
    /// Gives each idle lane an alternative of a busy one, as far as there are any.
    pub(super) fn share_with_idle_lanes(&mut self, job: &mut BatchCall<'_>) {
        if job.limits.solutions() < 2 {
            return;
        }
        let (mut takers, givers) = (self.idle().iter(), self.likely_to_end());
        let width = self.kernel.lanes() as u16;
        for least in DEPTHS_TO_SHARE {
            let Searches { tops, bottoms, .. } = &*self.searches;
            let deep = givers.filter(|lane| tops[lane] - bottoms[lane] >= least * width);
            for giver in deep.iter() {
                let Some(taker) = takers.next() else { return };
                self.share(giver, taker, job);
            }
        }
    }

    /// The searches that are likely to need all their alternatives. Where solutions abound a search
    /// ends long before that, and it has a deep stack and seldom meets a dead end.
    fn likely_to_end(&self) -> LaneSet {
        const FEW: u16 = 8;
        let (searches, shift) = (&*self.searches, self.kernel.lanes().trailing_zeros());
        let likely = self.busy.without(searches.shared).filter(|lane| {
            let depth = (searches.tops[lane] - searches.bottoms[lane]) >> shift;
            let (solutions, dead_ends) = (searches.solutions[lane], searches.dead_ends[lane]);
            // Until the hidden subsets are struck, the order of the parts matters.
            (dead_ends >= EARLY_DEAD_ENDS as u16)
                & ((solutions == 0) & (depth <= dead_ends + FEW)
                    | (solutions == 1) & (depth + FEW <= dead_ends))
        });
        likely.or(self.busy.and(searches.shared))
    }

    fn share(&mut self, giver: usize, taker: usize, job: &mut BatchCall<'_>) {
        let searches = &mut *self.searches;
        let puzzle = searches.puzzles[giver];
        if !searches.shared.contains(giver) {
            searches.shared.insert(giver);
            job.outcomes[puzzle] = searches.take_counters(giver).outcome(Stop::Exhausted);
        }
        let node = self.nodes[usize::from(searches.bottoms[giver])];
        self.nodes[taker] = node;
        searches.bottoms[giver] += self.kernel.lanes() as u16;
        searches.shared.insert(taker);
        searches.resumed.insert(taker);
        self.occupy(taker, puzzle, job);
        if node.has_two_more() {
            self.searches.many_ways.insert(taker);
            self.guess_again(taker, job);
        }
    }

    /// Takes the solution that a lane of a shared puzzle has counted.
    pub(super) fn add_solution(&mut self, lane: usize, job: &mut BatchCall<'_>) {
        // This may not be the first solution, and then it must not be written after that one.
        let node = &self.nodes[usize::from(self.searches.tops[lane])];
        node.write_solution(&mut job.solutions[self.searches.puzzles[lane]]);
        if !self.add_part(lane, job) {
            self.toggle_busy(lane, job);
        }
    }

    /// Moves a lane's counters to its shared puzzle. Returns whether the sums still hold.
    #[inline]
    pub(super) fn add_part(&mut self, lane: usize, job: &mut BatchCall<'_>) -> bool {
        let puzzle = self.searches.puzzles[lane];
        let mut total = Counters::of(job.outcomes[puzzle]);
        total.add(self.searches.take_counters(lane));
        job.outcomes[puzzle] = total.outcome(Stop::Exhausted);
        let holds = total.solutions < 2 && total.guesses <= job.guesses_in_lanes().into();
        if !holds {
            self.restarts.push(puzzle);
        }
        holds
    }

    /// Frees the lanes of the puzzles that must start again, and answers those.
    pub(super) fn start_again_alone(&mut self, job: &mut BatchCall<'_>) {
        while let Some(puzzle) = self.restarts.pop() {
            self.restarts.retain(|&other| other != puzzle);
            for lane in self.busy.iter() {
                if self.searches.puzzles[lane] == puzzle {
                    self.toggle_busy(lane, job);
                }
            }
            job.solve_alone(puzzle);
        }
    }
}
