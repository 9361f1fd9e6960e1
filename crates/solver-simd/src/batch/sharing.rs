//! Several lanes on one puzzle, once no puzzle is waiting for a lane.
//!
//! An idle lane takes the oldest alternative from a busy lane's stack, and each lane adds its
//! counters to the puzzle's outcome. A search that runs to its end, with at most one solution, has
//! the same solution and the same sums in any order. Any other search starts again, alone. So
//! sharing changes no answer, no first solution and no counter.

use sudoku_core::Stop;

use super::{BatchCall, Lanes};
use crate::task::Counters;

/// The oldest alternative under a deep stack is a large part, which is worth the cost of moving it.
const DEPTHS_TO_SHARE: [u64; 3] = [3, 2, 1];

impl Lanes {
    /// Gives each idle lane an alternative of a busy one, as far as there are any.
    pub(super) fn share_with_idle_lanes(&mut self, job: &mut BatchCall<'_>) {
        if job.limits.solutions() < 2 {
            return;
        }
        let (mut takers, givers) = (self.idle().iter(), self.busy);
        for least in DEPTHS_TO_SHARE {
            for giver in givers.iter() {
                let depth = self.depth(giver);
                if depth >= least && self.is_likely_to_end(giver, depth) {
                    let Some(taker) = takers.next() else { return };
                    self.share(giver, taker, job);
                }
            }
        }
    }

    /// The alternatives on a lane's stack.
    #[inline]
    fn depth(&self, lane: usize) -> u64 {
        ((self.tops[lane] - self.lanes[lane].bottom) >> self.kernel.lanes().trailing_zeros()).into()
    }

    /// Whether the search is likely to need all its alternatives. Where solutions abound it ends long
    /// before that, and such a search has a deep stack and seldom meets a dead end.
    #[inline]
    fn is_likely_to_end(&self, lane: usize, depth: u64) -> bool {
        const FEW: u64 = 8;
        let (search, counters) = (&self.lanes[lane], self.lanes[lane].counters);
        match counters.solutions {
            _ if search.is_shared => true,
            0 => counters.dead_ends >= 2 && depth <= counters.dead_ends + FEW,
            1 => depth + FEW <= counters.dead_ends,
            _ => false,
        }
    }

    fn share(&mut self, giver: usize, taker: usize, job: &mut BatchCall<'_>) {
        let width = self.kernel.lanes() as u32;
        let search = &mut self.lanes[giver];
        let puzzle = search.puzzle;
        if !std::mem::replace(&mut search.is_shared, true) {
            job.outcomes[puzzle] = std::mem::take(&mut search.counters).outcome(Stop::Exhausted);
        }
        self.nodes[taker] = self.nodes[search.bottom as usize];
        search.bottom += width;
        self.occupy(taker, puzzle, job);
        self.lanes[taker].is_shared = true;
        self.push(taker);
        self.backtrack(taker, job);
    }

    /// Moves a lane's counters to its shared puzzle. Returns whether the sums still hold.
    pub(super) fn add_part(&mut self, lane: usize, job: &mut BatchCall<'_>) -> bool {
        let search = &mut self.lanes[lane];
        let mut total = Counters::of(job.outcomes[search.puzzle]);
        total.add(std::mem::take(&mut search.counters));
        job.outcomes[search.puzzle] = total.outcome(Stop::Exhausted);
        let holds = total.solutions < 2 && total.guesses <= self.most_guesses;
        if !holds {
            self.restarts.push(search.puzzle);
        }
        holds
    }

    /// Frees the lanes of the puzzles that must start again, and answers those.
    pub(super) fn start_again_alone(&mut self, job: &mut BatchCall<'_>) {
        while let Some(puzzle) = self.restarts.pop() {
            self.restarts.retain(|&other| other != puzzle);
            for lane in self.busy.iter() {
                if self.lanes[lane].puzzle == puzzle {
                    self.toggle_busy(lane, job);
                }
            }
            job.solve_alone(puzzle);
        }
    }
}
